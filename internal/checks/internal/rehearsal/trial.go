package rehearsal

import (
	"context"
	"slices"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/rehearsal/model"
	"example.com/flightgate/internal/checks/internal/rehearsal/scheduler"
)

// trialBudget is the number of pods, summed over simulations, that one round of trials may spend.
const trialBudget = 30_000

// FirstHelpful returns, for each stall, the first of its fixes with which the rehearsed rollout gets past it.
//
// Each round tries the next fix of every stall that has none yet: one at a time while trialBudget allows, and otherwise
// all together. So a large cluster pays for at most MaxFixAttempts more simulations, however many stalls it has.
// With an error it returns the fixes found until then.
func (r *Result) FirstHelpful(pass *checks.Pass, fixesOf func(*Stall) []model.Fix) (map[*Stall]*model.Fix, error) {
	helpful, fixes, known := map[*Stall]*model.Fix{}, map[*Stall][]model.Fix{}, map[cluster.Ref]*Stall{}
	for _, stall := range r.Stalls {
		fixes[stall], known[stall.Subject] = fixesOf(stall), stall
	}
	for round := range model.MaxFixAttempts + 1 {
		var open []*Stall
		for _, stall := range r.Stalls {
			switch {
			case helpful[stall] != nil || round >= len(fixes[stall]):
			case fixes[stall][round].Edit == nil:
				helpful[stall] = &fixes[stall][round]
			case round < model.MaxFixAttempts:
				open = append(open, stall)
			}
		}
		together := 1
		if len(open)*scheduler.FixedStrategies*podCount(pass) > trialBudget {
			together = max(1, len(open))
		}
		for group := range slices.Chunk(open, together) {
			var edits []model.Edit
			var numbers []int
			for _, stall := range group {
				edits, numbers = append(edits, fixes[stall][round].Edit), append(numbers, stall.firstSimulation)
			}
			outcomes, err := simulateEdited(pass, edits, known, numbers)
			if err != nil {
				return helpful, err
			}
			// A new stall counts against a fix only when that fix was tried alone.
			if len(group) == 1 && causesNewStall(outcomes, known) {
				continue
			}
			for _, stall := range group {
				if eased(stall, outcomes) {
					helpful[stall] = &fixes[stall][round]
				}
			}
		}
	}
	return helpful, nil
}

// StallsAfter rehearses the rollout once with all of the edits made, and returns what holds a drain in the likeliest simulation.
func StallsAfter(pass *checks.Pass, edits []model.Edit) (map[cluster.Ref]*Stall, error) {
	outcomes, err := simulateEdited(pass, edits, map[cluster.Ref]*Stall{}, nil)
	if len(outcomes) == 0 {
		return nil, err
	}
	return outcomes[0].stallOf, nil
}

func podCount(pass *checks.Pass) int { return len(pass.Snapshot.Objects(cluster.Pods)) + 1 }

// simulateEdited simulates an edited copy of the cluster. It runs the likeliest strategy and then, as far as trialBudget
// allows, the strategies asked for and the other fixed ones.
func simulateEdited(pass *checks.Pass, edits []model.Edit, known map[cluster.Ref]*Stall, asked []int) ([]outcome, error) {
	if pass.Context.Err() != nil {
		return nil, context.Cause(pass.Context)
	}
	fork := pass.Snapshot.Fork()
	for _, edit := range edits {
		edit(fork)
	}
	// A fresh Pass keeps evidence that only the copy needs out of the report.
	m := model.New(pass.Fork(fork.Build(pass.Snapshot.Source, pass.Snapshot.Time)))
	if len(m.Queues) == 0 {
		return nil, nil
	}
	hooks := populate(m)
	numbers := []int{0}
	for _, number := range slices.Concat(asked, []int{1, 2, 3}) {
		if !slices.Contains(numbers, number) && (len(numbers)+1)*podCount(pass) <= trialBudget {
			numbers = append(numbers, number)
		}
	}
	var outcomes []outcome
	for _, number := range numbers {
		sim := newSimulation(m, hooks, scheduler.NewStrategy(number), setup{explained: known})
		if err := sim.run(pass.Context); err != nil {
			return nil, err
		}
		outcomes = append(outcomes, sim.outcome)
	}
	return outcomes, nil
}

func timesStalled(outcomes []outcome, subject cluster.Ref) (times int) {
	for _, run := range outcomes {
		if run.stallOf[subject] != nil {
			times++
		}
	}
	return times
}

// eased reports whether a stall is gone, or has gone from every simulation to a minority of them.
func eased(stall *Stall, outcomes []outcome) bool {
	times := timesStalled(outcomes, stall.Subject)
	return times == 0 || stall.Seen == stall.Simulations && outcomes[0].stallOf[stall.Subject] == nil && 2*times < len(outcomes)
}

// causesNewStall reports whether the likeliest simulation, and most others, stall on something that no simulation did before.
func causesNewStall(outcomes []outcome, known map[cluster.Ref]*Stall) bool {
	return len(outcomes) > 0 && slices.ContainsFunc(outcomes[0].stalls, func(stall *Stall) bool {
		return known[stall.Subject] == nil && 2*timesStalled(outcomes, stall.Subject) > len(outcomes)
	})
}
