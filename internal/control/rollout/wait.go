package rollout

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/control/rollout/machine"
	"example.com/flightgate/internal/kube"
)

// Wait follows a rollout that somebody else has started until it has arrived or stalled, and then lets things settle.
// It writes nothing. If the wait fails, the cluster is still evaluated, and the report says so.
func (r *Runner) Wait(ctx context.Context, request checks.Request) (checks.Evaluation, error) {
	waiting, cancel := context.WithTimeoutCause(ctx, r.Deadline, fmt.Errorf("--deadline %s ran out", r.Deadline))
	defer cancel()
	view, err := r.Gates.Look(waiting)
	switch {
	case errors.Is(err, gate.ErrNoPools):
		err = nil
	case err == nil:
		if err := validateWait(view, request); err != nil {
			return checks.Evaluation{}, err
		}
		err = r.follow(waiting, request.Scope)
	}
	if err == nil {
		var evaluation checks.Evaluation
		if evaluation, err = r.settle(waiting, request); err == nil && waiting.Err() == nil {
			return evaluation, nil
		}
	}
	if waiting.Err() != nil {
		err = context.Cause(waiting)
	}
	evaluation, usageErr := r.Evaluate(ctx, r.withoutDeletedPools(ctx, request))
	if usageErr == nil && err != nil {
		evaluation.Report.Fail(fmt.Errorf("--wait: %w", err))
	}
	return evaluation, usageErr
}

// withoutDeletedPools lets a wait that has lost a pool still end in a report. With no pool left, that covers the whole cluster.
func (r *Runner) withoutDeletedPools(ctx context.Context, request checks.Request) checks.Request {
	ctx, cancel := context.WithTimeout(ctx, closingTime)
	defer cancel()
	if view, err := r.Gates.Look(ctx); err == nil {
		request.Scope.Pools = slices.DeleteFunc(slices.Clone(request.Scope.Pools), func(name string) bool { return view.Pool(name) == nil })
	}
	return request
}

func validateWait(view *gate.View, request checks.Request) error {
	if err := view.Validate(request.Scope); err != nil || request.Baseline == nil {
		return err
	}
	if err := checks.ValidateBaseline(request.Baseline, view.Snapshot); err != nil {
		return fmt.Errorf("the baseline is refused: %w", err)
	}
	return nil
}

func (r *Runner) follow(ctx context.Context, scope checks.Scope) error {
	result := &Result{Result: r.Gates.NewResult("")}
	// As a dry run, the driver stores nothing.
	request := &machine.Request{Pools: scope.Pools, To: scope.To, DryRun: true}
	follower := newDriver(r.newLive(ctx, result), request, r.Timing, machine.Record{}, result, r.Logf)
	follower.next = machine.Follow
	return follower.run(ctx)
}

// settle evaluates until all is well, or the settling time is over.
func (r *Runner) settle(ctx context.Context, request checks.Request) (checks.Evaluation, error) {
	started := time.Now()
	for attempt := 1; ; attempt++ {
		evaluation, err := r.Evaluate(ctx, request)
		if err != nil {
			return evaluation, err
		}
		report := evaluation.Report
		if report.Verdict == checks.Go && len(machine.Unsettled(report)) == 0 || time.Since(started) >= r.Settle {
			return evaluation, nil
		}
		if attempt == 1 {
			r.Logf("%s so far; things have %s to settle", gate.Summary(report), r.Settle)
		}
		if err := kube.Sleep(ctx, r.RecheckInterval()); err != nil {
			return evaluation, err
		}
	}
}
