package drain

import (
	"fmt"
	"slices"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/checks/internal/rehearsal"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/mco"
)

// reportInheritors warns of stalls in the pools that a MachineConfig for the named ones would roll too. With -f they are
// known, and rehearsed as part of the rollout.
func reportInheritors(pass *checks.Pass) error {
	if scope := pass.Scope; scope.Phase != checks.Pre || scope.Underway || scope.To != "" || pass.Snapshot.Prediction() != nil {
		return nil
	}
	roleOf, rolling := map[string]string{}, pass.RollingPools()
	var names []string
	for _, pool := range pass.Snapshot.Pools() {
		i := slices.IndexFunc(rolling, func(named *cluster.Pool) bool { return inherits(pool, named) })
		if i >= 0 && !pass.RollsPool(pool) && !slices.Contains(pass.Scope.Held, pool.Name) {
			roleOf[pool.Name], names = rolling[i].Name, append(names, pool.Name)
		}
	}
	if len(names) == 0 {
		return nil
	}
	stalls, err := rehearsal.CertainStalls(pass, names)
	// Of a pool's findings, the first stays.
	for _, stall := range stalls {
		for _, node := range stall.Nodes() {
			pool := pass.Snapshot.PoolOf(node).Name
			pass.Report(inheritorStalls, checks.Finding{
				Object: cluster.Ref{Kind: "MachineConfigPool", Name: pool}, Related: []cluster.Ref{stall.Subject},
				Message: fmt.Sprintf("pool %s also takes the MachineConfigs of the role %s, and its node %s would stall: %s", pool, roleOf[pool], node, cause(stall)),
				Fix:     checks.Advise("If the change is for that role, check both pools:", checks.Command("flightgate", "pre", "--pool", roleOf[pool]+","+pool)),
			})
		}
	}
	return err
}

// inherits is false for a pool that somebody holds back, and for one that a change which is already rendered has not reached.
func inherits(pool, from *cluster.Pool) bool {
	if pool.Config == nil || len(pool.Nodes) == 0 || pool.Paused() && !pool.PausedByGate() || len(from.Pending()) > 0 && len(pool.Pending()) == 0 {
		return false
	}
	return mco.Selects(pool.Config.Spec.MachineConfigSelector, map[string]string{mcfgv1.MachineConfigRoleLabelKey: from.Name})
}
