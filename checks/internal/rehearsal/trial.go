package rehearsal

import (
	"slices"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

const (
	// trialBudget is the number of pods, summed over plays, that one round of trials may spend.
	trialBudget = 30_000
	// mostRounds bounds the fixes that are tried for one stall.
	mostRounds = 3
)

// Fix is a way past an obstacle.
type Fix struct {
	Advice, Command string
	// Edit is what Command does. It is nil when the outcome is not the rehearsal's to judge, as for "mend the pod".
	Edit Edit
	// Remedy is the fix as data, if `flightgate remediate` can carry it out.
	Remedy *checks.Remedy
}

// FirstHelpful returns, for each stall, the first of its fixes with which the rehearsed rollout gets past it.
//
// Each round tries the next fix of every stall that has none yet: one at a time while trialBudget allows, and else
// all in one rehearsal. So a large cluster pays for at most mostRounds more plays, however many stalls it has.
func (r *Result) FirstHelpful(pass *checks.Pass, fixesOf func(*Stall) []Fix) (map[*Stall]*Fix, error) {
	helpful, fixes, known := map[*Stall]*Fix{}, map[*Stall][]Fix{}, map[cluster.Ref]*Stall{}
	for _, stall := range r.Stalls {
		fixes[stall], known[stall.Subject] = fixesOf(stall), stall
	}
	for round := range mostRounds + 1 {
		var open []*Stall
		for _, stall := range r.Stalls {
			switch {
			case helpful[stall] != nil || round >= len(fixes[stall]):
			case fixes[stall][round].Edit == nil:
				helpful[stall] = &fixes[stall][round]
			case round < mostRounds:
				open = append(open, stall)
			}
		}
		together := 1
		if len(open)*len(temperaments)*podCount(pass) > trialBudget {
			together = max(1, len(open))
		}
		for group := range slices.Chunk(open, together) {
			var edits []Edit
			var numbers []int
			for _, stall := range group {
				edits, numbers = append(edits, fixes[stall][round].Edit), append(numbers, stall.firstPlay)
			}
			outcomes, err := playEdited(pass, edits, known, numbers)
			if err != nil {
				return nil, err
			}
			// Among many fixes, none can be blamed for a new stall.
			if len(group) == 1 && stallsAnew(outcomes, known) {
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

// StallsAfter rehearses the rollout once with all of the edits made, and returns what holds a drain in the likeliest play.
func StallsAfter(pass *checks.Pass, edits []Edit) (map[cluster.Ref]*Stall, error) {
	outcomes, err := playEdited(pass, edits, map[cluster.Ref]*Stall{}, nil)
	if len(outcomes) == 0 {
		return nil, err
	}
	return outcomes[0].stallOf, nil
}

func podCount(pass *checks.Pass) int { return len(pass.Snapshot.Objects(cluster.Pods)) + 1 }

// playEdited plays a copy of the cluster: in the likeliest way, and then as far as trialBudget allows in the plays
// that are asked for and the other fixed ones.
func playEdited(pass *checks.Pass, edits []Edit, known map[cluster.Ref]*Stall, asked []int) ([]outcome, error) {
	fork := pass.Snapshot.Fork()
	for _, edit := range edits {
		edit(fork)
	}
	// What the copy lacks is no gap in the report.
	m := newModel(&checks.Pass{
		Context: pass.Context, Snapshot: fork.Build(pass.Snapshot.Source, pass.Snapshot.Time),
		Scope: pass.Scope, Settings: pass.Settings, Baseline: pass.Baseline,
	})
	if len(m.lanes) == 0 {
		return nil, nil
	}
	m.populate()
	numbers := []int{0}
	for _, number := range slices.Concat(asked, []int{1, 2, 3}) {
		if !slices.Contains(numbers, number) && (len(numbers)+1)*podCount(pass) <= trialBudget {
			numbers = append(numbers, number)
		}
	}
	var outcomes []outcome
	for _, number := range numbers {
		p := newPlay(m, temperamentOf(number), known)
		if err := p.run(pass.Context); err != nil {
			return nil, err
		}
		outcomes = append(outcomes, p.outcome)
	}
	return outcomes, nil
}

func timesStalled(outcomes []outcome, subject cluster.Ref) (times int) {
	for _, played := range outcomes {
		if played.stallOf[subject] != nil {
			times++
		}
	}
	return times
}

// eased reports whether a stall is gone, or has become a rare mishap after being in every play.
func eased(stall *Stall, outcomes []outcome) bool {
	times := timesStalled(outcomes, stall.Subject)
	return times == 0 || stall.Seen == stall.Plays && outcomes[0].stallOf[stall.Subject] == nil && 2*times < len(outcomes)
}

// stallsAnew reports whether the likeliest play, and most others, stall on something that no play did before.
func stallsAnew(outcomes []outcome, known map[cluster.Ref]*Stall) bool {
	return len(outcomes) > 0 && slices.ContainsFunc(outcomes[0].stalls, func(stall *Stall) bool {
		return known[stall.Subject] == nil && 2*timesStalled(outcomes, stall.Subject) > len(outcomes)
	})
}
