package pools

import (
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/mco"
)

// checkMembership reports the nodes that MCO puts in no pool.
func checkMembership(pass *checks.Pass) {
	for _, node := range cluster.Nodes.All(pass.Snapshot) {
		if pass.Snapshot.PoolOf(node.Name) != nil {
			continue
		}
		custom, current := pass.Snapshot.CustomPoolsOf(node.Name), cluster.ConfigOf(node).Current
		if len(custom) > 1 {
			reportTwoPools(pass, node, custom)
		} else if current != "" && pass.Snapshot.Coverage(cluster.MachineConfigPools).Whole() {
			pass.Report(noPool, checks.Finding{
				Node: node.Name, Object: cluster.NodeRef(node.Name),
				Message: fmt.Sprintf("no pool selects %s, so it stays on %s", node.Name, current),
				Fix:     checks.Advise(noPool.Fix, checks.CommandOn("get", cluster.NodeRef(node.Name), "--show-labels")),
				Causes:  []checks.Cause{{Check: "regressions", Reason: "LabelLost", Node: node.Name}},
			})
		}
	}
}

func reportTwoPools(pass *checks.Pass, node *corev1.Node, custom []string) {
	ref, last := cluster.NodeRef(node.Name), pass.Snapshot.Pool(custom[len(custom)-1])
	finding := checks.Finding{
		Node: node.Name, Object: ref, Severity: checks.Warn,
		Message: fmt.Sprintf("the custom pools %s all select %s, so MCO puts it in none and never updates it", checks.List(custom), node.Name),
		Fix:     checks.Advise(twoCustomPools.Fix, checks.CommandOn("get", ref, "--show-labels")),
	}
	if slices.ContainsFunc(pass.RollingPools(), func(pool *cluster.Pool) bool { return mco.Selects(pool.Config.Spec.NodeSelector, node.Labels) }) {
		finding.Severity = checks.Block
	}
	if keys := slices.Sorted(maps.Keys(last.Config.Spec.NodeSelector.MatchLabels)); len(keys) == 1 {
		finding.Fix = checks.Advise("Take the node out of all but one. This takes it out of "+last.Name+".", checks.CommandOn("label", ref, keys[0]+"-"))
	}
	pass.Report(twoCustomPools, finding)
}

// checkOnlyMasters passes over the empty worker pool of a compact cluster, unless that is all that is meant to roll.
func (c poolCheck) checkOnlyMasters() {
	named := slices.Equal(c.Scope.Pools, []string{c.pool.Name}) && !c.Scope.Underway
	if len(c.pool.Nodes) > 0 || c.pool.Name == "worker" && !named {
		return
	}
	var masters []string
	for _, node := range cluster.Nodes.All(c.Snapshot) {
		if !mco.Selects(c.pool.Config.Spec.NodeSelector, node.Labels) {
			continue
		}
		if home := c.Snapshot.PoolOf(node.Name); home == nil || home.Name != "master" {
			return
		}
		masters = append(masters, node.Name)
	}
	if len(masters) > 0 {
		c.Report(onlyMasters, checks.Finding{
			Object:  c.ref,
			Message: fmt.Sprintf("pool %s selects only %s, which MCO keeps in pool master, so its MachineConfigs reach no node", c.pool.Name, checks.List(masters)),
			Fix:     checks.Advise(onlyMasters.Fix, checks.CommandOn("describe", c.ref)),
		})
	}
}
