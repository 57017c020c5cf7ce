package rollout

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/gate"
)

// Wait follows a rollout that somebody else has started until it has arrived or stalled, and then lets things settle.
// It writes nothing. If the wait fails, the cluster is still evaluated, and the report says so.
func (r *Runner) Wait(ctx context.Context, request checks.Request) (checks.Evaluation, error) {
	waiting, cancel := context.WithTimeoutCause(ctx, r.Deadline, fmt.Errorf("--deadline %s ran out", r.Deadline))
	defer cancel()
	watcher := &run{Runner: r}
	view, err := r.Gates.Look(waiting)
	switch {
	case errors.Is(err, gate.ErrNoPools):
		err = nil
	case err == nil:
		if err := view.Validate(request.Scope); err != nil {
			return checks.Evaluation{}, err
		}
		if request.Baseline != nil {
			if err := checks.ValidateBaseline(request.Baseline, view.Snapshot); err != nil {
				return checks.Evaluation{}, fmt.Errorf("the baseline is refused: %w", err)
			}
		}
		err = r.retryTransient(waiting, func() error { return watcher.awaitArrival(waiting, request.Scope) })
	}
	if err == nil {
		evaluation, err := r.settle(waiting, request, r.Evaluate)
		if waiting.Err() == nil {
			return evaluation, err
		}
	} else if waiting.Err() != nil {
		err = context.Cause(waiting)
	}
	evaluation, wrong := r.Evaluate(ctx, request)
	if wrong == nil && err != nil {
		evaluation.Report.Fail(fmt.Errorf("--wait: %w", err))
	}
	return evaluation, wrong
}

func (r *run) awaitArrival(ctx context.Context, scope checks.Scope) error {
	view, err := r.Gates.Look(ctx)
	for still := new(standstill); err == nil; view, err = r.next(ctx, r.Poll) {
		pools := awaited(view, scope)
		now := survey(view, pools, r.RebootGrace)
		upgrade, upgrading := upgradeUnderway(view)
		moving := now.line+upgrade != r.lastProgress || expectsProgress(view, now) || view.Upgrading() && !failing(view)
		r.progress(now.line + upgrade)
		if still.exceeds(r.Settle, moving || now.arrived && !upgrading) {
			return gate.Refusef("the rollout has stood still for %s: %s", r.Settle, r.lastProgress)
		}
		if !now.arrived || upgrading {
			continue
		}
		// A change that was applied a moment ago shows in no status yet.
		if view, err = r.awaitRender(ctx, view, rendering{pools: pools}); err != nil {
			if _, failed := errors.AsType[renderFailure](err); failed {
				return gate.Refusef("%w", err)
			}
			return err
		}
		if _, upgrading := upgradeUnderway(view); !upgrading && survey(view, pools, 0).arrived {
			return nil
		}
	}
	return err
}

// expectsProgress reports whether something is at work that may be silent for long: a drain, a reboot or an image build.
func expectsProgress(view *gate.View, now standing) bool {
	building := now.building || !now.arrived && len(now.pending) == 0
	draining := slices.ContainsFunc(now.updating, func(name string) bool { return nodeUp(view, name) })
	return building || draining || now.rebooting
}

// awaited names the scope's pools, less those that are held across an upgrade.
func awaited(view *gate.View, scope checks.Scope) []string {
	pools := scope.Pools
	if len(pools) == 0 {
		for _, pool := range view.Pools() {
			pools = append(pools, pool.Name)
		}
	}
	return without(pools, view.HeldPools())
}
