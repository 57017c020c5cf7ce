package remediate

import (
	"context"
	"slices"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/control/findings"
)

// maxRepeats bounds how often one temporary change is taken further for one finding.
const maxRepeats = 10

// addTemporary plans one temporary remedy. Such a change has a price, so it is kept only if its finding goes away.
func (p *planner) addTemporary(ctx context.Context) bool {
	for check, finding := range p.current.Report.Findings() {
		var best []step
		var outcome *state
		for _, option := range p.options(check, finding) {
			if !option[0].action.temporary {
				if best != nil {
					break
				}
				// The temporary remedies listed before this one have not helped, so addPermanent takes over.
				return true
			}
			steps, trial := p.repeat(ctx, finding, option)
			why := refuse("it would not clear the way")
			if loss := trial.permanentLoss(finding); loss != nil {
				why = refuse("the rollout would then do lasting harm (waive disruption/%s to accept it): %s", loss.Reason, loss.Message)
			} else if trial.improves(finding) {
				if trial.count(finding.Severity) < p.current.count(finding.Severity) {
					best, outcome = steps, trial
					break
				}
				// One that uncovers another finding is the last resort, and only if that one has a remedy in turn.
				if best == nil && trial.newAreRemediable(p.current, finding.Severity) {
					best, outcome = steps, trial
				}
			}
			for _, s := range option {
				p.tried[s.asked] = true
				p.withhold(finding, s.Remedy, why)
			}
		}
		if best != nil {
			p.addMerging(best)
			p.moveTo(outcome)
			return true
		}
	}
	return false
}

// repeat tries some steps, and takes them further while the finding stays and asks for more of the same:
// a budget relaxed enough for one node can still hold the next.
func (p *planner) repeat(ctx context.Context, finding *checks.Finding, steps []step) ([]step, *state) {
	trial := p.simulate(ctx, p.current.Snapshot, steps)
	for range maxRepeats {
		if trial.improves(finding) {
			break
		}
		same := trial.findings[finding.ID]
		i := slices.IndexFunc(same.Remedies, func(remedy checks.Remedy) bool {
			return remedy.Action == steps[0].Action && remedy.Object == steps[0].Object
		})
		if i < 0 {
			break
		}
		next, err := p.propose(trial, same, same.Remedies[i])
		if err != nil {
			break
		}
		steps, trial = append(slices.Clip(steps), next), p.simulate(ctx, trial.Snapshot, []step{next})
	}
	return steps, trial
}

// permanentLoss returns the finding, if any, that says that a workload which another finding is about would not come back.
// Its budget is then all that keeps it running.
func (w *state) permanentLoss(of *checks.Finding) *checks.Finding {
	about := func(ref cluster.Ref) bool { return ref == of.Object || slices.Contains(of.Related, ref) }
	for check, finding := range w.Report.Findings() {
		lasting := findings.NeverReturns.Is(check, finding) || findings.PodLost.Is(check, finding)
		if lasting && finding.Severity != checks.Info && (about(finding.Object) || slices.ContainsFunc(finding.Related, about)) {
			return finding
		}
	}
	return nil
}

// addMerging folds a second edit of one object into the first, so that the plan shows one before and one after.
func (p *planner) addMerging(steps []step) {
	for _, next := range steps {
		p.tried[next.asked] = true
		if i := slices.IndexFunc(p.steps, next.sameTarget); i >= 0 {
			next.Before, next.evidence = p.steps[i].Before, p.steps[i].evidence
			p.steps[i] = next
		} else {
			p.steps = append(p.steps, next)
		}
	}
}
