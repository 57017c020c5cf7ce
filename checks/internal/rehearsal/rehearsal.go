// Package rehearsal plays a whole rollout on a model of the snapshot: MCO's order, each eviction, each replacement and
// its placement. It plays several times, with different choices by the scheduler and different winners of each race,
// to tell a stall that must happen from one that may. See docs/rehearsal.md.
package rehearsal

import (
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/panics"
)

// Kinds lists what the rehearsal reads beside nodes and pods. A check that gets the result Uses them.
var Kinds = []cluster.Kind{
	cluster.Budgets, cluster.Deployments, cluster.ReplicaSets, cluster.StatefulSets, cluster.DaemonSets, cluster.Jobs,
	cluster.ReplicationControllers, cluster.ResourceQuotas, cluster.LimitRanges, cluster.ServiceAccounts, cluster.PriorityClasses,
	cluster.PersistentVolumeClaims, cluster.PersistentVolumes, cluster.VolumeAttachments, cluster.ValidatingWebhooks,
	cluster.MachineConfigs, cluster.MachineConfigurations,
	virtualMachines, kubeVirts, longhornReplicas, longhornDrainPolicy,
}

// Rollout is the rehearsal, played once for all the checks of a run.
var Rollout = &checks.Prerequisite[*Result]{Compute: rehearse}

const (
	// playBudget is the number of pods, summed over plays, that a rehearsal spends on exploring choices.
	playBudget = 60_000
	mostPlays  = 256
	// confirmingPlays must all stall before a stall that hangs on placement is called certain, however large the cluster.
	confirmingPlays = 12
)

func rehearse(pass *checks.Pass) (*Result, error) {
	m := newModel(pass)
	if len(m.lanes) == 0 {
		return &Result{}, nil
	}
	m.populate()
	likely := newPlay(m, temperamentOf(0), nil)
	if err := likely.run(pass.Context); err != nil {
		return nil, err
	}
	result := likely.result()
	outcomes := []outcome{likely.outcome}
	plays := min(mostPlays, max(len(temperaments), playBudget/(len(m.residents)+1)))
	outcomes, err := replay(m, outcomes, plays)
	if err == nil && needsConfirming(outcomes) {
		outcomes, err = replay(m, outcomes, confirmingPlays)
	}
	if err != nil {
		return nil, err
	}
	result.Stalls = slices.Concat(judgeStalls(outcomes), likely.brieflyShut(outcomes))
	result.Outages = usualOutages(likely.outages, outcomes)
	result.markPlan()
	return result, nil
}

// replay adds plays until there are as many as wanted.
func replay(m *model, outcomes []outcome, wanted int) ([]outcome, error) {
	played := len(outcomes)
	outcomes = append(outcomes, make([]outcome, max(0, wanted-played))...)
	var group errgroup.Group
	// Each play holds a copy of the cluster's state.
	group.SetLimit(min(4, runtime.GOMAXPROCS(0)))
	for i := played; i < len(outcomes); i++ {
		group.Go(func() (err error) {
			defer panics.Catch(&err)
			p := newPlay(m, temperamentOf(i), outcomes[0].stallOf)
			err = p.run(m.pass.Context)
			outcomes[i] = p.outcome
			return err
		})
	}
	return outcomes, group.Wait()
}
