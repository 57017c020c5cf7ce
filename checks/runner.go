package checks

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/hashicorp/go-multierror"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/panics"
	"example.com/flightgate/internal/redact"
	"example.com/flightgate/internal/rolloutplan"
)

// windDown is what a check gets, once the run's context has ended, to report what it has found.
const windDown = time.Second

// Runner judges snapshots.
type Runner struct {
	Checks []Check
	// Off maps the ID of each check that is switched off to what did that, such as "--skip". It is still listed, as skipped.
	Off      map[string]string
	Settings Settings
	Policy   Policy
	// Strict makes a warning a no-go.
	Strict bool
	// Tool is flightgate's version, for the report.
	Tool string
}

// Request says what to judge.
type Request struct {
	Scope Scope
	// Baseline is the pre-flight report to compare with, or nil.
	Baseline *Report
	// Change is not applied yet. The cluster is judged as it would be with it.
	Change change.Set
	// Diff puts the text of what differs in the report.
	Diff bool

	prediction *change.Prediction
}

// Predicted renders the change, unless that has been done, so that all who share the request share one prediction.
func (r Request) Predicted(snapshot *cluster.Snapshot) Request {
	r.Scope = r.Scope.withHeldWorkers(snapshot)
	if r.prediction == nil && (!r.Change.Empty() || r.Change.Idle) {
		r.prediction = change.Predict(snapshot, r.Change)
	}
	return r
}

// Evaluation is a report and the snapshot that it judged.
type Evaluation struct {
	Report   *Report
	Snapshot *cluster.Snapshot
}

// Evaluator reads the cluster afresh and judges it. It fails only on a wrong request or input file:
// a cluster that cannot be read gives an incomplete report.
type Evaluator func(context.Context, Request) (Evaluation, error)

// Run runs the checks side by side until ctx ends. It always returns a report. A check that fails, panics or
// runs out of time keeps its findings and is unknown unless it blocks, and the error gathers those causes.
func (r *Runner) Run(ctx context.Context, snapshot *cluster.Snapshot, request Request) (*Report, error) {
	request = request.Predicted(snapshot)
	report := &Report{
		APIVersion: APIVersion, Kind: ReportKind, Scope: request.Scope, Strict: r.Strict, Tool: r.Tool, CapturedAt: snapshot.Time,
		Cluster: ClusterInfo{ID: snapshot.ID(), Name: snapshot.Name(), Version: snapshot.Version(), Source: snapshot.Source, Nodes: len(cluster.Nodes.All(snapshot))},
		Checks:  make([]Result, len(r.Checks)),
	}
	// The inventory is the baseline of the post-flight, so it is of the cluster as it is.
	actual := snapshot
	snapshot = request.prediction.Apply(actual)
	shared := &sharedWork{}
	outcomes := make([]checkOutcome, len(r.Checks))
	var running sync.WaitGroup
	for i, check := range r.Checks {
		pass := &Pass{
			Context: ctx, Snapshot: snapshot, Scope: request.Scope, Settings: r.Settings,
			Baseline: request.Baseline, Prediction: request.prediction, check: check, shared: shared,
		}
		running.Go(func() { outcomes[i] = r.runCheck(pass) })
	}
	if request.Scope.Phase == Pre {
		report.Inventory = actual.Inventory()
	}
	report.Change = request.summary(snapshot)
	running.Wait()

	var failures *multierror.Error
	for i, outcome := range outcomes {
		check, result := r.Checks[i], outcome.result
		result.ID, result.Category, result.Question = check.ID, check.Category, check.Question
		result.Findings = distinct(result.Findings)
		if outcome.err != nil {
			failures = multierror.Append(failures, fmt.Errorf("check %s: %w", check.ID, outcome.err))
			result.Gaps = append(result.Gaps, outcome.gap())
		}
		report.Checks[i] = result
	}
	report.Plan = planOf(outcomes)
	markStalls(report, snapshot)
	unaccounted := r.accountFor(report, request.Change.Unjudged)
	r.finish(report, snapshot, request.Baseline)
	if unaccounted != nil {
		report.Fail(unaccounted)
	}
	if request.prediction != nil {
		failIfUnrendered(report, actual)
	}
	return redact.Value(report), failures.ErrorOrNil()
}

func (r *Runner) finish(report *Report, snapshot *cluster.Snapshot, baseline *Report) {
	linkCauses(report)
	r.Policy.apply(report, snapshot)
	if baseline != nil {
		compareWithBaseline(report, baseline)
	}
	report.Conclude()
	markUnrehearsed(report)
	report.Summary, report.Collect = summaryOf(report, snapshot), collectCommand(report, snapshot)
	report.Teams = teamsOf(report, snapshot, r.Settings)
}

type checkOutcome struct {
	result Result
	plan   *rolloutplan.Plan
	steps  map[string][]rolloutplan.HopStep
	err    error
	// unfinished is set when the run's context ended first.
	unfinished bool
}

func (o checkOutcome) gap() Gap {
	if o.unfinished {
		return Gap{Cause: o.err.Error(), Unfinished: true}
	}
	return Gap{Cause: "the check failed: " + o.err.Error()}
}

func (r *Runner) runCheck(pass *Pass) checkOutcome {
	check := pass.check
	if by := r.Off[check.ID]; by != "" {
		return checkOutcome{result: Result{Skipped: "switched off by " + by, SwitchedOffBy: by}}
	}
	if check.Subject != nil && pass.Snapshot.Lacks(check.Subject) {
		return checkOutcome{result: Result{Skipped: "the cluster has no " + check.Subject.Info().Resource}}
	}
	runnable := true
	for _, kind := range check.required() {
		if !pass.Need(kind) && pass.Snapshot.Coverage(kind).State == cluster.Missing {
			runnable = false
		}
	}
	if !runnable {
		return checkOutcome{result: pass.result}
	}

	done := make(chan checkOutcome, 1)
	go func() {
		started := time.Now()
		err := runRecovering(pass)
		pass.result.Took = time.Since(started)
		// A check that returns late may have stopped early without saying so.
		done <- checkOutcome{pass.result, pass.plan, pass.steps, err, pass.Context.Err() != nil}
	}()
	outcome := await(pass, done)
	if outcome.unfinished {
		outcome.err = fmt.Errorf("the check did not finish: %w", context.Cause(pass.Context))
	}
	return outcome
}

// await leaves behind a check that ignores its context.
func await(pass *Pass, done <-chan checkOutcome) checkOutcome {
	select {
	case outcome := <-done:
		return outcome
	case <-pass.Context.Done():
	}
	select {
	case outcome := <-done:
		return outcome
	case <-time.After(windDown):
		return checkOutcome{result: pass.soFar(), unfinished: true}
	}
}

func runRecovering(pass *Pass) (err error) {
	defer panics.Catch(&err)
	return pass.check.Run(pass)
}

// distinct keeps one finding for each ID: the first of the gravest.
func distinct(findings []Finding) []Finding {
	kept := make([]Finding, 0, len(findings))
	place := map[string]int{}
	for _, finding := range findings {
		if i, seen := place[finding.ID]; !seen {
			place[finding.ID] = len(kept)
			kept = append(kept, finding)
		} else if finding.Severity.Rank() > kept[i].Severity.Rank() {
			kept[i] = finding
		}
	}
	return kept
}
