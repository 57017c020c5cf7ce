package cmd

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/pflag"

	"example.com/flightgate/checks"
	"example.com/flightgate/checks/apis"
	"example.com/flightgate/cluster"
)

// judgingTime is what the checks get once the cluster is read, even after a signal or at the deadline,
// so that whatever was read still reaches the report.
const judgingTime = 2 * time.Second

// evaluator holds the flags that say where to read and how to judge. Every command that runs checks has one.
type evaluator struct {
	app    *app
	source sourceFlags
	policy policyFlags
	probe  probeFlags
	// timeout bounds one evaluation.
	timeout time.Duration
	// extraKinds are read beside those that the checks ask for.
	extraKinds []cluster.Kind
	// onGo, when set, sees a go before anything acts on it, and may fail it.
	onGo func(context.Context, *app, *checks.Report)
	// runner is set by prepare.
	runner *checks.Runner
}

func (e *evaluator) addFlags(flags *pflag.FlagSet) {
	e.policy.addFlags(flags)
	e.probe.addFlags(flags)
	flags.DurationVar(&e.timeout, "timeout", 5*time.Minute, "Longest time for reading the cluster and running the checks once")
}

// prepare validates the flags and reads the configuration.
func (e *evaluator) prepare(ctx context.Context) error {
	if e.timeout <= 0 {
		return fmt.Errorf("--timeout %s: want a positive duration, such as 5m", e.timeout)
	}
	if err := e.source.validate(); err != nil {
		return err
	}
	if err := e.probe.validate(e.source.live()); err != nil {
		return err
	}
	var err error
	e.runner, err = e.policy.runner(ctx, e.app, e.source.live())
	return err
}

func (e *evaluator) kinds() []cluster.Kind {
	kinds := e.runner.Kinds()
	for _, extra := range e.extraKinds {
		if !slices.ContainsFunc(kinds, func(kind cluster.Kind) bool { return kind.Info().ID == extra.Info().ID }) {
			kinds = append(kinds, extra)
		}
	}
	return kinds
}

// kindsFor leaves out the API request counts where no check will look at them: they are bulky, and only an upgrade removes APIs.
func (e *evaluator) kindsFor(scope checks.Scope) []cluster.Kind {
	counts := cluster.Kind(cluster.APIRequestCounts)
	readsAnyway := func(check checks.Check) bool {
		return check.ID != apis.Check.ID && slices.Contains(check.Kinds(), counts)
	}
	if scope.Phase == checks.Pre && scope.To != "" || slices.ContainsFunc(e.runner.Checks, readsAnyway) {
		return e.kinds()
	}
	return slices.DeleteFunc(e.kinds(), func(kind cluster.Kind) bool { return kind == counts })
}

// evaluate is a checks.Evaluator.
func (e *evaluator) evaluate(ctx context.Context, request checks.Request) (checks.Evaluation, error) {
	// Reading stops early enough to leave the checks some of the time.
	reading, stopReading := context.WithTimeoutCause(ctx, e.timeout-min(judgingTime, e.timeout/5), fmt.Errorf("--timeout %s ran out", e.timeout))
	defer stopReading()
	judging, stopJudging := context.WithTimeoutCause(context.WithoutCancel(ctx), e.timeout, fmt.Errorf("--timeout %s ran out", e.timeout))
	defer stopJudging()

	defer e.app.log.Progress("reading and checking the cluster")()
	if err := e.policy.refresh(reading, e.app, e.runner); err != nil {
		return checks.Evaluation{}, err
	}
	snapshot, err := e.source.load(reading, e.app, e.kindsFor(request.Scope))
	if err != nil {
		return checks.Evaluation{}, err
	}
	if err := request.Scope.Validate(snapshot); err != nil {
		return checks.Evaluation{}, fmt.Errorf("--pool: %w", err)
	}
	if request.Scope.Phase == checks.Post && request.Scope.Held == nil {
		request.Scope.Held = snapshot.HeldPools()
	}
	if request.Baseline != nil {
		if err := checks.ValidateBaseline(request.Baseline, snapshot); err != nil {
			return checks.Evaluation{}, fmt.Errorf("the baseline is refused: %w", err)
		}
	}
	if e.source.live() {
		snapshot = addAlerts(reading, e.app, snapshot, e.runner.Kinds())
	}
	if snapshot, err = e.probe.addNodeFacts(reading, e, snapshot, request.Scope); err != nil {
		return checks.Evaluation{}, err
	}

	defer context.AfterFunc(ctx, func() { time.AfterFunc(judgingTime, stopJudging) })()
	// The report already says which checks failed.
	report, _ := e.runner.Run(judging, snapshot, request)
	e.policy.source.annotate(report)
	if ctx.Err() != nil {
		report.Fail(fmt.Errorf("the run was cut short: %w", context.Cause(ctx)))
	}
	if e.onGo != nil && report.Verdict == checks.Go {
		e.onGo(ctx, e.app, report)
	}
	return checks.Evaluation{Report: report, Snapshot: snapshot}, nil
}
