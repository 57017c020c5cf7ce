package rehearsal

import (
	"slices"

	"example.com/flightgate/checks/internal/rehearsal/model"
	"example.com/flightgate/cluster"
)

// outcome is what is kept of a simulation.
type outcome struct {
	stalls  []*Stall
	stallOf map[cluster.Ref]*Stall
	// down marks, by index, the workloads that had an outage.
	down []bool
	// blockingAtStart lists the budgets that allow nothing at the capture. Only a detailed simulation has it.
	blockingAtStart []*Stall
}

// judgeStalls lists each stall once, as the likeliest simulation that had it saw it.
func judgeStalls(outcomes []outcome) []*Stall {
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
	if !slices.ContainsFunc(stalls, func(stall *Stall) bool { return stall.Certain }) && alwaysStalls(outcomes, first) {
		stalls[slices.IndexFunc(stalls, func(stall *Stall) bool { return stall.Doubt == "" })].Certain = true
	}
	return stalls
}

func alwaysStalls(outcomes []outcome, told map[cluster.Ref]*Stall) bool {
	return !slices.ContainsFunc(outcomes, func(run outcome) bool {
		return !slices.ContainsFunc(run.stalls, func(stall *Stall) bool { return told[stall.Subject].Doubt == "" })
	})
}

// needsConfirming reports whether every simulation so far stalled, and the likeliest did so on an unschedulable pod.
func needsConfirming(outcomes []outcome) bool {
	return slices.ContainsFunc(outcomes[0].stalls, func(stall *Stall) bool { return stall.Cause == model.ReplacementUnschedulable }) &&
		!slices.ContainsFunc(outcomes, func(run outcome) bool { return len(run.stalls) == 0 })
}

// usualOutages drops the outages that most simulations avoid: they come from one guess at the scheduler's choice.
func usualOutages(outages []*Outage, outcomes []outcome) []*Outage {
	return slices.DeleteFunc(outages, func(outage *Outage) bool {
		seen := 0
		for _, run := range outcomes {
			if run.down[outage.workload.Index] {
				seen++
			}
		}
		return 2*seen <= len(outcomes)
	})
}
