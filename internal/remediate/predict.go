package remediate

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// state is a judged snapshot, real or simulated, with its findings by ID.
type state struct {
	checks.Evaluation
	findings map[string]*checks.Finding
	checkOf  map[string]string
}

func newState(evaluation checks.Evaluation) *state {
	w := &state{Evaluation: evaluation, findings: map[string]*checks.Finding{}, checkOf: map[string]string{}}
	for check, finding := range evaluation.Report.Findings() {
		w.findings[finding.ID], w.checkOf[finding.ID] = finding, check
	}
	return w
}

// improves reports whether a finding of another state is gone from this one, or is less severe.
func (w *state) improves(finding *checks.Finding) bool {
	same := w.findings[finding.ID]
	return same == nil || same.Severity.Rank() < finding.Severity.Rank()
}

// count is the number of findings that are at least that severe.
func (w *state) count(severity checks.Severity) int {
	count := 0
	for _, finding := range w.findings {
		if finding.Severity.Rank() >= severity.Rank() {
			count++
		}
	}
	return count
}

// newAreRemediable reports whether each finding that is at least that severe, and that an earlier state lacks, has a remedy.
func (w *state) newAreRemediable(earlier *state, severity checks.Severity) bool {
	for id, finding := range w.findings {
		if finding.Severity.Rank() >= severity.Rank() && earlier.findings[id] == nil && len(finding.Remedies) == 0 {
			return false
		}
	}
	return true
}

// blockers lists the findings that make the verdict a no-go.
func (w *state) blockers() []*checks.Finding {
	var found []*checks.Finding
	for _, finding := range w.Report.Findings() {
		if finding.Severity == checks.Block || w.Report.Strict && finding.Severity == checks.Warn {
			found = append(found, finding)
		}
	}
	return found
}

// simulate judges a copy of a snapshot in which the steps are made. It assumes nothing of kubelets and operators.
func (r *Remediator) simulate(ctx context.Context, snapshot *cluster.Snapshot, steps []step) *state {
	fork := snapshot.Fork()
	edited := map[cluster.Ref]cluster.Object{}
	for _, s := range steps {
		kind, after := s.action.kindOf(s.Object), s.evidence
		after.object = edited[s.Object]
		if after.object == nil {
			after.object = find(snapshot, kind, s.Object)
		}
		if after.object == nil {
			continue
		}
		if s.action.edit != nil {
			object, err := s.action.edit.applied(kind, after.object, s.Argument, s.After)
			if err != nil {
				// The API server would refuse it too, so the finding rightly stays.
				continue
			}
			after.object, edited[s.Object] = object, object
			fork.Add(kind, object)
		}
		if s.action.simulate != nil {
			s.action.simulate(after, fork)
		}
	}
	copied := fork.Build(snapshot.Source, snapshot.Time)
	// The report already says which checks failed.
	report, _ := r.Runner.Run(ctx, copied, r.Request)
	return newState(checks.Evaluation{Report: report, Snapshot: copied})
}

func (p *planner) prediction() *Prediction { return p.predict(p.current, p.steps) }

// predict describes the state that some steps lead to.
func (p *planner) predict(after *state, steps []step) *Prediction {
	prediction := &Prediction{Verdict: after.Report.Verdict}
	// mayFix reports whether a step addresses a finding, and either clears it or has an unpredictable outcome.
	mayFix := func(id string) bool {
		return slices.ContainsFunc(steps, func(s step) bool {
			return s.Finding == id && (s.action.unpredictable || after.findings[id] == nil)
		})
	}
	mayClear := sets.New[string]()
	for id := range after.findings {
		if mayFix(id) || slices.ContainsFunc(p.ancestors(id), mayFix) {
			mayClear.Insert(id)
			// A cause that only the copy has lasts until a controller acts: a taint is gone, and its DaemonSet has no pod yet.
			if cause := after.findings[id].CausedBy; p.start.findings[cause] == nil {
				mayClear.Insert(cause)
			}
		}
	}
	blockers := after.blockers()
	for _, finding := range after.Report.Findings() {
		remaining := Remaining{ID: finding.ID, Severity: finding.Severity, Object: finding.Object, Message: finding.Message}
		if slices.Contains(blockers, finding) {
			remaining.MayClear = mayClear.Has(finding.ID)
			prediction.Remaining = append(prediction.Remaining, remaining)
		} else if finding.Severity == checks.Warn && p.start.findings[finding.ID] == nil {
			prediction.NewWarnings = append(prediction.NewWarnings, remaining)
		}
	}
	for _, result := range after.Report.Checks {
		if len(result.Gaps) > 0 {
			prediction.Unknown = append(prediction.Unknown, result.ID)
		}
	}
	return prediction
}
