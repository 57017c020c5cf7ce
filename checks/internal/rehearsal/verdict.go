package rehearsal

import (
	"slices"

	"example.com/flightgate/cluster"
)

// outcome is what is kept of a play.
type outcome struct {
	stalls  []*Stall
	stallOf map[cluster.Ref]*Stall
	// down marks, by index, the workloads that had an outage.
	down []bool
}

// judgeStalls lists each stall once, as the likeliest play that had it saw it.
func judgeStalls(outcomes []outcome) []*Stall {
	var stalls []*Stall
	first := map[cluster.Ref]*Stall{}
	for number, played := range outcomes {
		for _, stall := range played.stalls {
			if first[stall.Subject] == nil {
				first[stall.Subject], stall.firstPlay = stall, number
				stalls = append(stalls, stall)
			}
			first[stall.Subject].Seen++
		}
	}
	for _, stall := range stalls {
		stall.Plays = len(outcomes)
		stall.Certain = stall.Seen == stall.Plays && stall.Doubt == ""
	}
	// Workloads that compete for one place stall in turn: which one is chance, but that one does is not.
	if !slices.ContainsFunc(stalls, func(stall *Stall) bool { return stall.Certain }) && alwaysStalls(outcomes, first) {
		stalls[slices.IndexFunc(stalls, func(stall *Stall) bool { return stall.Doubt == "" })].Certain = true
	}
	return stalls
}

func alwaysStalls(outcomes []outcome, told map[cluster.Ref]*Stall) bool {
	return !slices.ContainsFunc(outcomes, func(played outcome) bool {
		return !slices.ContainsFunc(played.stalls, func(stall *Stall) bool { return told[stall.Subject].Doubt == "" })
	})
}

// needsConfirming reports whether every play so far stalled, the likeliest for want of a place.
func needsConfirming(outcomes []outcome) bool {
	return slices.ContainsFunc(outcomes[0].stalls, func(stall *Stall) bool { return stall.Cause == ReplacementUnschedulable }) &&
		!slices.ContainsFunc(outcomes, func(played outcome) bool { return len(played.stalls) == 0 })
}

// usualOutages drops the outages that most plays avoid: they come from one guess at the scheduler's choice.
func usualOutages(outages []*Outage, outcomes []outcome) []*Outage {
	return slices.DeleteFunc(outages, func(outage *Outage) bool {
		seen := 0
		for _, played := range outcomes {
			if played.down[outage.workload.index] {
				seen++
			}
		}
		return 2*seen <= len(outcomes)
	})
}
