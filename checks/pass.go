package checks

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/rolloutplan"
)

// Pass is one run of one check: what it may read, and where it reports.
type Pass struct {
	// Context ends at the run's deadline. A long check looks at it now and then, and on its end reports what it has and returns.
	Context  context.Context
	Snapshot *cluster.Snapshot
	Scope    Scope
	Settings Settings
	// Baseline is the pre-flight report that a post-flight is compared with, or nil.
	Baseline *Report
	// Prediction is what MCO will make of the change, which Snapshot has applied. It is nil without one.
	Prediction *change.Prediction

	check Check
	// mu guards the findings, gaps and notes of result, which the runner reads when it leaves a check behind.
	mu     sync.Mutex
	result Result
	// said holds the gaps and notes of result.
	said   map[any]bool
	plan   *rolloutplan.Plan
	steps  map[string][]rolloutplan.HopStep
	shared *sharedWork
}

// Fork returns a pass for the same request on a snapshot. What is recorded there stays out of the check's result.
func (p *Pass) Fork(snapshot *cluster.Snapshot) *Pass {
	return &Pass{Context: p.Context, Snapshot: snapshot, Scope: p.Scope, Settings: p.Settings, Baseline: p.Baseline, Prediction: p.Prediction, shared: &sharedWork{}}
}

// Report records a finding. Its severity and fix default to the reason's.
func (p *Pass) Report(reason Reason, finding Finding) {
	if !slices.ContainsFunc(p.check.Reasons, func(declared Reason) bool { return declared.Name == reason.Name }) {
		panic(fmt.Sprintf("reason %q is not among the check's Reasons", reason.Name))
	}
	finding.Reason = reason.Name
	finding.Severity = cmp.Or(finding.Severity, reason.Severity)
	if finding.Severity.Rank() == 0 {
		panic(fmt.Sprintf("reason %q has severity %q; want block, warn or info", reason.Name, finding.Severity))
	}
	if finding.Fix == "" && reason.Fix != "" {
		finding.Fix = Advise(reason.Fix)
	}
	finding.ID = findingID(p.check.ID, finding)
	p.record(func(result *Result) { result.Findings = append(result.Findings, finding) })
}

func (p *Pass) record(change func(*Result)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	change(&p.result)
}

// recordOnce makes a change the first time that it is given a key.
func (p *Pass) recordOnce(key any, change func(*Result)) {
	p.record(func(result *Result) {
		if p.said == nil {
			p.said = map[any]bool{}
		}
		if !p.said[key] {
			p.said[key] = true
			change(result)
		}
	})
}

// soFar returns what a check that may still be running has reported.
func (p *Pass) soFar() (copied Result) {
	p.record(func(result *Result) {
		copied = Result{Findings: slices.Clone(result.Findings), Gaps: slices.Clone(result.Gaps), Caveats: slices.Clone(result.Caveats), Notes: slices.Clone(result.Notes)}
	})
	return copied
}

// Need reports whether a kind is whole, in the given namespaces or else everywhere.
// If it is not, the check becomes unknown unless it blocks.
func (p *Pass) Need(kind cluster.Kind, namespaces ...string) bool {
	coverage := p.Snapshot.Coverage(kind)
	uncovered := func(namespace string) bool { return !coverage.Covers(namespace) }
	if coverage.Whole() || len(namespaces) > 0 && !slices.ContainsFunc(namespaces, uncovered) {
		return true
	}
	p.Unknown(Gap{Kind: kind.Info().ID, Cause: coverage.Cause, Remedy: coverage.Remedy})
	return false
}

// Unknown records evidence that the check could not get. The check becomes unknown unless it blocks.
func (p *Pass) Unknown(gap Gap) {
	p.recordOnce(gap, func(result *Result) { result.Gaps = append(result.Gaps, gap) })
}

// Skip says why the check does not apply. Findings and gaps outrank it.
func (p *Pass) Skip(why string) { p.result.Skipped = why }

// SkipUnread is Skip for a check that applies, but whose evidence is out of reach. The check's ID is then a caveat.
func (p *Pass) SkipUnread(why string) { p.result.Skipped, p.result.Unread = why, true }

// Caveat puts something that the check did not look at in the headline, without changing its status.
// It is for evidence that the user must ask for. Evidence that is read by default and could block takes Need.
func (p *Pass) Caveat(caveat Caveat) {
	p.recordOnce(caveat, func(result *Result) { result.Caveats = append(result.Caveats, caveat) })
}

// Note tells the reader how the check judged, without changing its status.
func (p *Pass) Note(text string) {
	p.recordOnce(text, func(result *Result) { result.Notes = append(result.Notes, text) })
}

// SetPlan puts the rehearsed rollout in the report.
func (p *Pass) SetPlan(plan *rolloutplan.Plan) { p.plan = plan }

// BeforeHop adds a step to the plan's hop to a release.
func (p *Pass) BeforeHop(release string, step rolloutplan.HopStep) {
	if p.steps == nil {
		p.steps = map[string][]rolloutplan.HopStep{}
	}
	p.steps[release] = append(p.steps[release], step)
}

// Touched is severity for a node that this rollout touches, and at most Warn for any other.
func (p *Pass) Touched(node string, severity Severity) Severity {
	if severity == Block && !p.Rolls(node) {
		return Warn
	}
	return severity
}

// OnSchedule reports whether MCO is updating a node that is still up, or has been down for no longer than a reboot
// may take. What such a node shows (a cordon, NotReady, unready pods) is no finding.
func (p *Pass) OnSchedule(node *corev1.Node) bool {
	if !cluster.ConfigOf(node).Updating() {
		return false
	}
	down := p.Snapshot.Age(cluster.NodeCondition(node, corev1.NodeReady).LastTransitionTime.Time)
	return cluster.NodeReady(node) || down <= p.Settings.RebootGrace
}
