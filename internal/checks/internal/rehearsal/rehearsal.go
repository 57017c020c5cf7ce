// Package rehearsal simulates a whole rollout on a model of the snapshot: MCO's order, each eviction, each replacement
// and its placement. It runs several simulations, with different choices by the scheduler and different winners of
// each race, to tell a stall that must happen from one that may. See docs/dev/rehearsal.md.
//
// This package holds the simulation's loop, MCO's drain, the pods' controllers and the verdict. The subpackages model,
// admission, eviction, scheduler and operators hold the rest.
package rehearsal

import (
	"context"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/ceph"
	"example.com/flightgate/internal/checks/internal/rehearsal/eviction"
	"example.com/flightgate/internal/checks/internal/rehearsal/model"
	"example.com/flightgate/internal/checks/internal/rehearsal/operators"
	"example.com/flightgate/internal/checks/internal/rehearsal/scheduler"
	"example.com/flightgate/internal/panics"
	"example.com/flightgate/internal/rolloutplan"
)

// Kinds lists what the rehearsal reads beside nodes and pods. A check that gets the result Uses them.
var Kinds = slices.Concat(model.AdmissionKinds, []cluster.Kind{
	cluster.Budgets, cluster.Deployments, cluster.ReplicaSets, cluster.StatefulSets, cluster.DaemonSets, cluster.Jobs,
	cluster.ReplicationControllers, cluster.ResourceQuotas, cluster.LimitRanges, cluster.ServiceAccounts, cluster.PriorityClasses,
	cluster.PersistentVolumeClaims, cluster.PersistentVolumes, cluster.VolumeAttachments, cluster.ValidatingWebhooks,
	cluster.MachineConfigs, cluster.MachineConfigurations, cluster.ClusterVersions, cluster.Events,
	operators.VirtualMachines, operators.KubeVirts, operators.LonghornReplicas, operators.LonghornDrainPolicy,
	cluster.ConfigMapNames, cluster.NodeFacts, cluster.CSINodes, operators.Migrations, ceph.Clusters,
	cluster.Machines, model.MachineSets, model.MachineAutoscalers, model.ClusterAutoscalers, rolloutplan.PastRollouts,
})

// Rollout is the rehearsal, computed once for all the checks of a run. When the run's context ends first, its error
// comes with a Result that holds the stalls found until then, and no plan unless the likeliest simulation had finished.
var Rollout = &checks.Prerequisite[*Result]{Compute: rehearse}

const (
	// simulationBudget is the number of pods, summed over simulations, that a rehearsal spends on exploring choices.
	simulationBudget = 60_000
	maxSimulations   = 256
	// confirmingSimulations is how many must all stall before an unschedulable pod is a certain stall, however large the cluster.
	confirmingSimulations = 12
	// maxReplays bounds how often the likeliest simulation is played again to take the stalls out of its times.
	maxReplays = 2
)

func rehearse(pass *checks.Pass) (*Result, error) {
	m := model.New(pass)
	if len(m.Queues) == 0 {
		return &Result{}, nil
	}
	hooks := populate(m)
	result, first, err := playLikeliest(m, hooks, setup{detailed: true})
	if err != nil {
		weighAutoscaler(m, []outcome{first}, nil)
		return &Result{Harmless: m.Harmless, Undrained: m.Undrained, Stalls: mergeUnfinished([]outcome{first}), turns: turnsOf(m)}, err
	}
	simulations := min(maxSimulations, max(scheduler.FixedStrategies, simulationBudget/(len(m.Pods)+1)))
	outcomes, err := simulateMore(m, hooks, []outcome{first}, simulations)
	if err == nil && needsConfirming(result.Outages, outcomes) {
		outcomes, err = simulateMore(m, hooks, outcomes, confirmingSimulations)
	}
	weighAutoscaler(m, outcomes, result.Evictions)
	if err == nil {
		result.Stalls = slices.Concat(mergeStalls(outcomes), temporaryBlocks(m, first.blockingAtStart, outcomes))
	} else {
		result.Stalls = mergeUnfinished(outcomes)
	}
	result.filterOutages(m, finished(outcomes), err == nil)
	result.markPlan()
	result.SCCChanges = m.SCCChanges
	if err == nil && pass.Scope.CompareWidths {
		err = compareWidths(m, hooks, result)
	}
	addHops(m, result.Plan)
	return result, err
}

// CertainStalls rehearses a rollout of other pools than the run's, and returns what is sure to stall it.
func CertainStalls(pass *checks.Pass, pools []string) ([]*Stall, error) {
	// A fresh Pass keeps evidence that only those pools need out of the report.
	other := &checks.Pass{Context: pass.Context, Snapshot: pass.Snapshot, Scope: checks.Scope{Phase: checks.Pre, Pools: pools}, Settings: pass.Settings}
	// A certain stall is in every simulation, so one spares most clusters the others.
	if outcomes, err := simulateEdited(other, nil, nil, nil); len(outcomes) == 0 || len(outcomes[0].stalls) == 0 {
		return nil, err
	}
	result, err := rehearse(other)
	return slices.DeleteFunc(result.Stalls, func(stall *Stall) bool { return !stall.Certain || result.Harmless }), err
}

// playLikeliest runs the likeliest simulation, and returns what it did and what stalled it. The latter comes with an error too.
//
// A stall shows only once nothing else can happen, which may be when another pool has finished. That wait is no part of
// the rollout, so the result comes from a replay in which each stall is fixed by the time that its node begins.
func playLikeliest(m *model.Model, hooks []eviction.Hook, purpose setup) (*Result, outcome, error) {
	play := func(purpose setup) (*simulation, error) {
		sim := newSimulation(m, hooks, scheduler.NewStrategy(0), purpose)
		return sim, sim.run(m.Pass.Context)
	}
	sim, err := play(purpose)
	first, fixed := sim.outcome, map[*model.Node][]cluster.Ref{}
	for replays := 0; err == nil && len(sim.deadlocks) > 0 && replays < maxReplays; replays++ {
		for node, subjects := range sim.deadlocks {
			fixed[node] = append(fixed[node], subjects...)
		}
		sim, err = play(setup{detailed: true, unexplained: true, fixed: fixed})
	}
	if err != nil {
		return nil, first, err
	}
	result := sim.result()
	if m.Harmless {
		// The findings show what a drain would meet, but the time is that of the change as it is.
		if sim, err = play(setup{unexplained: true, undrained: true}); err != nil {
			return nil, first, err
		}
		result.Plan = sim.result().Plan
	}
	return result, first, nil
}

// populate completes a model, and returns the eviction hook of each pod.
func populate(m *model.Model) []eviction.Hook {
	// A hook can change how its pod is replaced, and so what evidence is needed.
	hooks := operators.Populate(m)
	m.NeedEvidence()
	return hooks
}

// simulateMore adds simulations until there are as many as wanted.
func simulateMore(m *model.Model, hooks []eviction.Hook, outcomes []outcome, wanted int) ([]outcome, error) {
	done := len(outcomes)
	outcomes = append(outcomes, make([]outcome, max(0, wanted-done))...)
	var group errgroup.Group
	// Each simulation holds a copy of the cluster's state.
	group.SetLimit(min(4, runtime.GOMAXPROCS(0)))
	for i := done; i < len(outcomes); i++ {
		group.Go(func() (err error) {
			defer panics.Catch(&err)
			if m.Pass.Context.Err() != nil {
				return context.Cause(m.Pass.Context)
			}
			sim := newSimulation(m, hooks, scheduler.NewStrategy(i), setup{explained: outcomes[0].stallOf})
			err = sim.run(m.Pass.Context)
			outcomes[i] = sim.outcome
			return err
		})
	}
	return outcomes, group.Wait()
}
