package remediate

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// world is a judged snapshot, real or simulated, with its findings by ID.
type world struct {
	checks.Evaluation
	findings map[string]*checks.Finding
	checkOf  map[string]string
}

func newWorld(evaluation checks.Evaluation) *world {
	w := &world{Evaluation: evaluation, findings: map[string]*checks.Finding{}, checkOf: map[string]string{}}
	for check, finding := range evaluation.Report.Findings() {
		w.findings[finding.ID], w.checkOf[finding.ID] = finding, check
	}
	return w
}

// eases reports whether another world's finding is gone from this one, or is less grave.
func (w *world) eases(finding *checks.Finding) bool {
	same := w.findings[finding.ID]
	return same == nil || same.Severity.Rank() < finding.Severity.Rank()
}

// count is the number of findings that are at least so grave.
func (w *world) count(severity checks.Severity) int {
	count := 0
	for _, finding := range w.findings {
		if finding.Severity.Rank() >= severity.Rank() {
			count++
		}
	}
	return count
}

// newAreRemediable reports whether each finding that is at least so grave, and that an earlier world lacks, has a remedy.
func (w *world) newAreRemediable(earlier *world, severity checks.Severity) bool {
	for id, finding := range w.findings {
		if finding.Severity.Rank() >= severity.Rank() && earlier.findings[id] == nil && len(finding.Remedies) == 0 {
			return false
		}
	}
	return true
}

// obstacles lists the findings that make the verdict a no-go.
func (w *world) obstacles() []*checks.Finding {
	var found []*checks.Finding
	for _, finding := range w.Report.Findings() {
		if finding.Severity == checks.Block || w.Report.Strict && finding.Severity == checks.Warn {
			found = append(found, finding)
		}
	}
	return found
}

// simulate judges a copy of a snapshot in which the steps are made. It assumes nothing of kubelets and operators.
func (r *Remediator) simulate(ctx context.Context, snapshot *cluster.Snapshot, steps []step) *world {
	fork := snapshot.Fork()
	edited := map[cluster.Ref]cluster.Object{}
	for _, s := range steps {
		kind, after := s.action.kindOf(s.Object), s.evidence
		if after.object = edited[s.Object]; after.object == nil {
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
		if s.action.foresee != nil {
			s.action.foresee(after, fork)
		}
	}
	copied := fork.Build(snapshot.Source, snapshot.Time)
	// The report already says which checks failed.
	report, _ := r.Runner.Run(ctx, copied, r.Request)
	return newWorld(checks.Evaluation{Report: report, Snapshot: copied})
}

func (p *planner) prediction() *Prediction { return p.predict(p.world, p.steps) }

// predict describes the world that some steps lead to.
func (p *planner) predict(after *world, steps []step) *Prediction {
	prediction := &Prediction{Verdict: after.Report.Verdict}
	// hopeful reports whether a step treats a finding, and either clears it or has an outcome that is open.
	hopeful := func(id string) bool {
		return slices.ContainsFunc(steps, func(s step) bool {
			return s.Finding == id && (s.action.unforeseeable || after.findings[id] == nil)
		})
	}
	mayClear := sets.New[string]()
	for id := range after.findings {
		if hopeful(id) || slices.ContainsFunc(p.ancestors(id), hopeful) {
			mayClear.Insert(id)
			// A cause that only the copy has is the gap until a controller acts: a taint is gone, and its DaemonSet has no pod yet.
			if cause := after.findings[id].CausedBy; p.start.findings[cause] == nil {
				mayClear.Insert(cause)
			}
		}
	}
	obstacles := after.obstacles()
	for _, finding := range after.Report.Findings() {
		remaining := Remaining{ID: finding.ID, Severity: finding.Severity, Object: finding.Object, Message: finding.Message}
		if slices.Contains(obstacles, finding) {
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
