// Package evaluate makes one evaluation: it reads the policy, gathers the evidence and runs the checks.
package evaluate

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"k8s.io/client-go/rest"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/evidence"
	"example.com/flightgate/internal/evidence/alerts"
	"example.com/flightgate/internal/evidence/graph"
	"example.com/flightgate/internal/evidence/history"
	"example.com/flightgate/internal/evidence/live"
	"example.com/flightgate/internal/evidence/probe"
	"example.com/flightgate/internal/evidence/release"
	"example.com/flightgate/internal/evidence/trial"
)

// judgingTime is what the checks get once the cluster is read, even after a signal or at the deadline,
// so that whatever was read still reaches the report.
const judgingTime = 2 * time.Second

// Env is what an evaluation takes from the program around it.
type Env struct {
	// Catalog holds the compiled-in checks. A policy may add others.
	Catalog []checks.Check
	// PluginKinds, if set, lists what those of a runner's checks read that are not built in.
	PluginKinds func(*checks.Runner) []cluster.Kind
	// Version is flightgate's own, for the report.
	Version string
	// RESTConfig finds the cluster. It is called only when the cluster is needed.
	RESTConfig     func() (*rest.Config, error)
	StateNamespace string
	Stdin          io.Reader
	Log            Logger
}

// Logger shows progress.
type Logger interface {
	Printf(format string, args ...any)
	// Progress shows that work is under way, until stop is called.
	Progress(what string) (stop func())
}

// Evaluator says where to read and how to judge. Call Prepare first.
type Evaluator struct {
	Env       Env
	Source    Source
	Policy    Policy
	GraphData graph.Source
	NodeFacts probe.Source
	Trial     trial.Source
	Release   release.Source
	// Timeout bounds one evaluation.
	Timeout time.Duration
	// ExtraKinds are read beside those that the checks ask for.
	ExtraKinds []cluster.Kind
	// Unjudged and Skipped are what the files of a request's Change hold beside it.
	Unjudged []change.Unjudged
	Skipped  []change.Skipped
	// ReadWithoutPolicy says that the policy could not be had when those files were read.
	ReadWithoutPolicy bool
	// OnGo, when set, is called with a go report before anything acts on it, and may fail that report.
	OnGo func(context.Context, *checks.Report)
	// Runner is set by Prepare, and updated in place when the policy in the cluster changes.
	Runner *checks.Runner

	history history.Source
}

// Prepare validates the options and reads the policy.
func (e *Evaluator) Prepare(ctx context.Context) error {
	if err := e.NodeFacts.Validate(e.Source.Live()); err != nil {
		return err
	}
	if err := e.Trial.Validate(e.Source.Live()); err != nil {
		return err
	}
	e.history.Namespace = e.Env.StateNamespace
	if err := e.Release.Validate(); err != nil {
		return err
	}
	var err error
	e.Runner, err = e.Policy.runner(ctx, e.Env, e.Source.Live())
	return err
}

// Settings returns those of the policy as it stands now, or as it was last read. Evaluate reports a policy that is wrong.
func (e *Evaluator) Settings(ctx context.Context) checks.Settings {
	ctx, cancel := context.WithTimeout(ctx, e.Timeout)
	defer cancel()
	_ = e.Policy.refresh(ctx, e.Env, e.Runner)
	return e.Runner.Settings
}

func (e *Evaluator) kinds() []cluster.Kind { return withKinds(e.Runner.Kinds(), e.ExtraKinds) }

func hasKind(kinds []cluster.Kind, wanted cluster.Kind) bool {
	return slices.ContainsFunc(kinds, func(kind cluster.Kind) bool { return kind.Info().ID == wanted.Info().ID })
}

func withKinds(kinds, more []cluster.Kind) []cluster.Kind {
	for _, extra := range more {
		if !hasKind(kinds, extra) {
			kinds = append(kinds, extra)
		}
	}
	return kinds
}

func (e *Evaluator) run(request checks.Request) evidence.Run {
	run := evidence.Run{Runner: e.Runner, Request: request, Logf: e.Env.Log.Printf}
	if e.Source.Live() {
		run.RESTConfig = e.Env.RESTConfig
	}
	return run
}

// gather adds the evidence that the API does not list, and that a check reads.
func (e *Evaluator) gather(ctx context.Context, snapshot *cluster.Snapshot, request checks.Request) (_ *cluster.Snapshot, err error) {
	run := e.run(request)
	e.Release.Load = func(ctx context.Context, kinds []cluster.Kind) (*cluster.Snapshot, error) {
		once := e.Source
		once.Watcher = nil
		return once.Load(ctx, e.Env, kinds)
	}
	if e.Release.TrialRate = 0; e.Trial.Wanted {
		e.Release.TrialRate = e.Trial.Rate
	}
	for _, gatherer := range []evidence.Gatherer{alerts.Monitoring{}, alerts.NodeMetrics{}, &e.GraphData, &e.history, &e.NodeFacts, &e.Trial, &e.Release} {
		if !hasKind(e.kinds(), gatherer.Kind()) {
			continue
		}
		if snapshot, err = gatherer.Gather(ctx, snapshot, run); err != nil {
			return nil, err
		}
	}
	return snapshot, nil
}

// loadForChecks reads the old rendered configs only for a plug-in, which may look at any MachineConfig.
func (e *Evaluator) loadForChecks(ctx context.Context, kinds []cluster.Kind) (*cluster.Snapshot, error) {
	everyConfig := e.Env.PluginKinds != nil && slices.Contains(e.Env.PluginKinds(e.Runner), cluster.Kind(cluster.MachineConfigs))
	return e.Source.load(ctx, e.Env, live.Options{Kinds: kinds, EveryConfig: everyConfig})
}

// Evaluate is a checks.Evaluator.
func (e *Evaluator) Evaluate(ctx context.Context, request checks.Request) (checks.Evaluation, error) {
	// Reading stops early enough to leave the checks some of the time.
	reading, stopReading := context.WithTimeoutCause(ctx, e.Timeout-min(judgingTime, e.Timeout/5), fmt.Errorf("--timeout %s ran out", e.Timeout))
	defer stopReading()
	judging, stopJudging := context.WithTimeoutCause(context.WithoutCancel(ctx), e.Timeout, fmt.Errorf("--timeout %s ran out", e.Timeout))
	defer stopJudging()

	defer e.Env.Log.Progress("reading and checking the cluster")()
	if err := e.Policy.refresh(reading, e.Env, e.Runner); err != nil {
		return checks.Evaluation{}, err
	}
	// A saved snapshot can bring facts of its own.
	kinds := withKinds(e.Runner.KindsFor(request.Scope, e.NodeFacts.Wanted() || !e.Source.Live()), e.ExtraKinds)
	if request.Scope.BeforeUpgrade() {
		kinds = withKinds(kinds, e.Release.Kinds())
	}
	if !request.Change.Empty() || request.Change.Idle || request.Diff {
		// Every check sees the rendered change, also when machineconfig is switched off.
		kinds = withKinds(kinds, change.AllInputs())
	}
	snapshot, err := e.loadForChecks(reading, kinds)
	if err != nil {
		return checks.Evaluation{}, err
	}
	if err := request.Scope.Validate(snapshot); err != nil {
		return checks.Evaluation{}, fmt.Errorf("--pool: %w", err)
	}
	if request.Scope.Phase == checks.Post && request.Scope.Held == nil {
		request.Scope.Held = heldPools(snapshot, request.Baseline)
	}
	snapshot, notes, err := withMaxUnavailable(snapshot, request.Scope)
	if err != nil {
		return checks.Evaluation{}, err
	}
	if request.Baseline != nil {
		if err := checks.ValidateBaseline(request.Baseline, snapshot); err != nil {
			return checks.Evaluation{}, fmt.Errorf("the baseline is refused: %w", err)
		}
	}
	request = request.Predicted(snapshot)
	snapshot, err = e.gather(reading, snapshot, request)
	if err != nil {
		return checks.Evaluation{}, err
	}
	snapshot, outlived := dropOutlived(&e.NodeFacts, snapshot, &request)

	defer context.AfterFunc(ctx, func() { time.AfterFunc(judgingTime, stopJudging) })()
	request.Change.Unjudged, request.Change.Skipped = e.Unjudged, e.Skipped
	// The report already says which checks failed.
	report, _ := e.Runner.Run(judging, snapshot, request)
	if ctx.Err() == nil {
		adviseMoreTime(report, e.Timeout)
	}
	report.Notes = append(report.Notes, notes...)
	noteOutlived(report, outlived)
	e.Policy.Source.annotate(report)
	if e.ReadWithoutPolicy && len(e.Runner.Settings.Exclude) > 0 {
		report.Fail(errors.New("the policy excludes files, and could not be read when they were; run it again"))
	}
	if ctx.Err() != nil {
		report.Fail(fmt.Errorf("the run was cut short: %w", context.Cause(ctx)))
	}
	if e.OnGo != nil && report.Verdict == checks.Go {
		e.OnGo(ctx, report)
	}
	return checks.Evaluation{Report: report, Snapshot: snapshot}, nil
}

// adviseMoreTime gives a remedy to the checks that the timeout cut short.
func adviseMoreTime(report *checks.Report, timeout time.Duration) {
	for _, result := range report.Checks {
		for i, gap := range result.Gaps {
			if gap.Unfinished {
				result.Gaps[i].Remedy = checks.Advise(fmt.Sprintf("Run it again with more time, such as --timeout %s", max(2*timeout, time.Minute)))
			}
		}
	}
}

// skipping stands in for a check that does not apply to this run.
func skipping(check checks.Check, why string) checks.Check {
	return checks.Check{ID: check.ID, Category: check.Category, Question: check.Question, Run: func(pass *checks.Pass) error {
		pass.Skip(why)
		return nil
	}}
}

// Skipped is the report of a run that needed no check, for a caller that expects a report file anyway.
func Skipped(ctx context.Context, env Env, scope checks.Scope, why string) *checks.Report {
	runner := checks.Runner{Tool: env.Version}
	for _, check := range env.Catalog {
		runner.Checks = append(runner.Checks, skipping(check, strings.TrimSuffix("no check ran: "+why, ": ")))
	}
	// No check runs, so none fails.
	report, _ := runner.Run(ctx, cluster.NewBuilder().Build("", time.Now()), checks.Request{Scope: scope})
	report.Inventory = nil
	return report
}
