package pools

import (
	"slices"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// checkNodesOfUncollectedPools reports what a node says of itself when its pool was not saved.
func checkNodesOfUncollectedPools(pass *checks.Pass) {
	for _, node := range cluster.Nodes.All(pass.Snapshot) {
		config := cluster.ConfigOf(node)
		if pool := pass.Snapshot.PoolOf(node.Name); !config.Failing() || pool != nil && pool.Config != nil {
			continue
		}
		name, severity := cluster.PoolOfRendered(config.Desired), checks.Block
		if name != "" && pass.Scope.To == "" && len(pass.Scope.Pools) > 0 && !slices.Contains(pass.Scope.Pools, name) {
			severity = checks.Warn
		}
		pool := poolCheck{Pass: pass, pool: &cluster.Pool{Name: name}, ref: cluster.Ref{Kind: "MachineConfigPool", Name: name}}
		if name == "" {
			pool.pool.Name, pool.ref = "unknown", cluster.NodeRef(node.Name)
		}
		pool.reportDegradedNode(node, severity)
	}
}
