package drain

import (
	"fmt"
	"slices"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/rehearsal"
	"example.com/flightgate/internal/mco"
)

// reportLaterStalls warns of stalls in pools that this run leaves out, and that will roll all the same.
func reportLaterStalls(pass *checks.Pass) error {
	switch scope := pass.Scope; {
	case scope.Phase != checks.Pre || scope.Underway:
		return nil
	case scope.HoldWorkers:
		return eachStallIn(pass, scope.Held, func(pool, node string, stall *rehearsal.Stall) {
			pass.Report(heldPoolStalls, checks.Finding{
				Object: cluster.Ref{Kind: "MachineConfigPool", Name: pool}, Related: []cluster.Ref{stall.Subject},
				Message: fmt.Sprintf("pool %s is held, and once it is let go its node %s would stall: %s", pool, node, cause(stall)),
				Fix:     checks.Advise("Fix it before the workers' turn. This shows how:", checks.Command("flightgate", "pre", "--pool", pool)),
			})
		})
	case scope.To == "" && pass.Prediction == nil:
		return reportInheritors(pass)
	}
	return nil
}

// reportInheritors covers the pools that a MachineConfig for the named ones would roll too. With -f they are known, and
// rehearsed as part of the rollout.
func reportInheritors(pass *checks.Pass) error {
	roleOf, rolling := map[string]string{}, pass.RollingPools()
	var names []string
	for _, pool := range pass.Snapshot.Pools() {
		i := slices.IndexFunc(rolling, func(named *cluster.Pool) bool { return inherits(pool, named) })
		if i >= 0 && !pass.RollsPool(pool) && !slices.Contains(pass.Scope.Held, pool.Name) {
			roleOf[pool.Name], names = rolling[i].Name, append(names, pool.Name)
		}
	}
	return eachStallIn(pass, names, func(pool, node string, stall *rehearsal.Stall) {
		pass.Report(inheritorStalls, checks.Finding{
			Object: cluster.Ref{Kind: "MachineConfigPool", Name: pool}, Related: []cluster.Ref{stall.Subject},
			Message: fmt.Sprintf("pool %s also takes the MachineConfigs of the role %s, and its node %s would stall: %s", pool, roleOf[pool], node, cause(stall)),
			Fix:     checks.Advise("If the change is for that role, check both pools:", checks.Command("flightgate", "pre", "--pool", roleOf[pool]+","+pool)),
		})
	})
}

// eachStallIn rehearses the pools by themselves. Of the findings that are reported on one pool, the first stays.
func eachStallIn(pass *checks.Pass, pools []string, report func(pool, node string, stall *rehearsal.Stall)) error {
	if len(pools) == 0 {
		return nil
	}
	stalls, err := rehearsal.CertainStalls(pass, pools)
	for _, stall := range stalls {
		for _, node := range stall.Nodes() {
			report(pass.Snapshot.PoolOf(node).Name, node, stall)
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
