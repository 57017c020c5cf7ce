package rehearsal

import (
	"cmp"
	"slices"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/rehearsal/model"
	"example.com/flightgate/internal/checks/internal/rehearsal/scheduler"
)

// outcome is what is kept of a simulation.
type outcome struct {
	// finished is unset for a simulation that was cut short, or never began.
	finished bool
	stalls   []*Stall
	stallOf  map[cluster.Ref]*Stall
	// down marks, by index, the workloads that had an outage.
	down []bool
	// lost marks those that were still down at the end, and held those with a pod that stalled a drain.
	lost, held []bool
	// blockingAtStart lists the budgets that allow nothing at the capture. Only a detailed simulation has it.
	blockingAtStart []*Stall
}

// mergeStalls lists each stall once, as the likeliest simulation that had it saw it.
func mergeStalls(outcomes []outcome) []*Stall {
	var stalls []*Stall
	first := map[cluster.Ref]*Stall{}
	for number, run := range outcomes {
		for _, stall := range run.stalls {
			if first[stall.Subject] == nil {
				first[stall.Subject], stall.firstSimulation = stall, number
				stalls = append(stalls, stall)
			}
			first[stall.Subject].Seen++
		}
	}
	for _, stall := range stalls {
		stall.Simulations = len(outcomes)
		stall.Certain = stall.Seen == stall.Simulations && stall.Doubt == ""
	}
	// When workloads compete for one place, chance decides which of them stalls, but one always does.
	if len(stalls) > 0 && !slices.ContainsFunc(stalls, func(stall *Stall) bool { return stall.Certain }) && alwaysStalls(outcomes, first) {
		stalls[slices.IndexFunc(stalls, func(stall *Stall) bool { return stall.Doubt == "" })].Certain = true
	}
	return stalls
}

// mergeUnfinished is mergeStalls for a rehearsal that was cut short. A stall is certain only if no choice of the scheduler
// has a part in it, or if as many simulations have had it as would do for a large cluster.
func mergeUnfinished(outcomes []outcome) []*Stall {
	done := finished(outcomes)
	begun := slices.DeleteFunc(slices.Clone(outcomes), func(run outcome) bool { return !run.finished && len(run.stalls) == 0 })
	stalls := mergeStalls(begun)
	for _, stall := range stalls {
		enough := scheduler.FixedStrategies
		if stall.Cause == model.ReplacementUnschedulable {
			enough = confirmingSimulations
		}
		always := timesStalled(done, stall.Subject) == len(done)
		inevitable := !stall.Moved && (stall.Cause == model.BudgetExhausted || stall.Cause == model.BudgetsOverlap || stall.Cause == model.StuckTerminating)
		stall.Certain = stall.Doubt == "" && always && (inevitable || len(done) >= enough)
		if always && !stall.Certain {
			stall.Doubt = cmp.Or(stall.Doubt, "the rehearsal was cut short before it could tell whether that depends on the scheduler's choices or on timing")
		}
	}
	return stalls
}

func finished(outcomes []outcome) []outcome {
	return slices.DeleteFunc(slices.Clone(outcomes), func(run outcome) bool { return !run.finished })
}

func alwaysStalls(outcomes []outcome, told map[cluster.Ref]*Stall) bool {
	return !slices.ContainsFunc(outcomes, func(run outcome) bool {
		return !slices.ContainsFunc(run.stalls, func(stall *Stall) bool { return told[stall.Subject].Doubt == "" })
	})
}

// needsConfirming reports whether every simulation so far stalled, and the likeliest did so on an unschedulable pod,
// or every one lost a workload.
func needsConfirming(outages []*Outage, outcomes []outcome) bool {
	stalls := slices.ContainsFunc(outcomes[0].stalls, func(stall *Stall) bool { return stall.Cause == model.ReplacementUnschedulable }) &&
		!slices.ContainsFunc(outcomes, func(run outcome) bool { return len(run.stalls) == 0 })
	return stalls || slices.ContainsFunc(outages, func(outage *Outage) bool { return outage.lostInAll(outcomes) })
}

func (o *Outage) lostInAll(outcomes []outcome) bool {
	return o.stranded && !slices.ContainsFunc(outcomes, func(run outcome) bool { return !run.lost[o.workload.Index] || run.held[o.workload.Index] })
}

// filterOutages keeps the outages that are reported. It takes finished simulations, and whether they are enough to be sure.
func (r *Result) filterOutages(m *model.Model, outcomes []outcome, enough bool) {
	// The rehearsal forces its way past a stall. How long the workload is then down depends on how the stall is fixed.
	stalled := map[cluster.Ref]bool{}
	for _, stall := range r.Stalls {
		if stall.Certain {
			stalled[m.Snapshot.Workload(stall.Pod)] = true
		}
	}
	r.Outages = slices.DeleteFunc(r.Outages, func(outage *Outage) bool {
		outage.Inevitable = enough && m.Doubt == "" && !outage.workload.Deploying && outage.lostInAll(outcomes)
		// A Job serves nobody, and only starts again.
		return !outage.usual(outcomes) || !outage.Endless && (stalled[outage.Workload] || outage.Workload.Kind == "Job")
	})
}

// usual is false for an outage that most simulations avoid: it comes from one guess at the scheduler's choice.
func (o *Outage) usual(outcomes []outcome) bool {
	seen := 0
	for _, run := range outcomes {
		if run.down[o.workload.Index] {
			seen++
		}
	}
	return 2*seen > len(outcomes)
}
