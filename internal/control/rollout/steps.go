package rollout

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/gate"
)

func (r *run) close(ctx context.Context, view *gate.View) (Step, error) {
	reason := "a rollout is being prepared"
	if r.record.Aborting {
		reason = "a rollout is being aborted"
	}
	err := r.move(ctx, view.OfPools(r.record.Pools), r.Gates.Claim(gate.Detail{Reason: r.Gates.Because(reason)}))
	held := gate.Detail{Reason: r.Gates.Because("held until the last hop of the upgrade"), Held: true}
	return Apply, errors.Join(err, r.move(ctx, view.OfPools(r.record.Held), r.Gates.Claim(held)))
}

// check fixes which rendered configs this rollout is about. They are judged before their gates open.
func (r *run) check(ctx context.Context, view *gate.View) (Step, error) {
	r.record.Checked = targets(view, r.record.Pools)
	r.record.CheckedImages = map[string]string{}
	for name := range r.record.Checked {
		if image := view.Pool(name).TargetImage(); image != "" {
			r.record.CheckedImages[name] = image
		}
	}
	pending := len(survey(view, r.record.Pools, 0).pending) > 0
	r.record.Back = goesBack(view, r.record.Pools, r.record.Ran)
	switch {
	case r.record.Aborting:
		return r.checkAbort(view, pending)
	case r.record.Back:
		r.Logf("the pools are going back to what they ran, which no finding holds")
	case !pending && r.record.To == "":
		r.Logf("the rendered configs have not changed")
	}
	if !pending {
		return Postflight, nil
	}
	return Roll, nil
}

// postflight lets things settle. If they do not, the gates stay closed and the rollout can still be aborted.
func (r *run) postflight(ctx context.Context, view *gate.View) (Step, error) {
	request := checks.Request{Baseline: r.record.bulk.Baseline, Scope: checks.Scope{Phase: checks.Post, To: r.record.To, Held: r.held(view)}}
	if r.record.To == "" {
		request.Scope.Pools = r.record.Pools
	}
	// A change that somebody makes in the meantime is not this rollout's, and must not slip through its open gate.
	if r.moved(view) {
		return Render, r.hold(ctx, view, uncheckedChange)
	}
	if err := r.closeOpen(ctx, view, "the post-flight is running"); err != nil {
		return "", err
	}
	evaluation, err := r.settle(ctx, request, r.judge)
	if err != nil {
		return "", err
	}
	if view, err = r.look(ctx); err != nil {
		return "", err
	}
	report := evaluation.Report
	switch {
	case r.moved(view):
		return Render, nil
	case report.Verdict == checks.Go || r.record.Back || r.record.Aborting || gate.AllForced(view.OfPools(r.record.Pools)):
		return Finish, nil
	}
	if err := r.hold(ctx, view, gate.Summary(report)); err != nil {
		return "", err
	}
	return "", r.stop("%s, after every node has arrived: %s", gate.Summary(report), r.waysOn())
}

func (r *run) closeOpen(ctx context.Context, view *gate.View, reason string) error {
	open := slices.DeleteFunc(view.OfPools(r.record.Pools), func(g gate.Gate) bool { return g.State != gate.Open || g.Forced() })
	return r.move(ctx, open, r.Gates.Close(gate.Detail{Reason: r.Gates.Because(reason)}))
}

// finish leaves the gates as they were found, unless that would start something.
func (r *run) finish(ctx context.Context, view *gate.View) (Step, error) {
	var kept []string
	for _, found := range r.record.Found {
		g := view.Gate(found.Object)
		if g.State == gate.Released || g.IsPool() && slices.Contains(r.record.Held, g.Object.Name) {
			continue
		}
		if g.PausedByGate && g.PendingNodes > 0 && (found.State != gate.Closed || found.Owner == r.Gates.Owner) {
			kept = append(kept, g.String())
			continue
		}
		if err := r.move(ctx, []gate.Gate{g}, r.Gates.Restore(found)); err != nil {
			return "", err
		}
	}
	r.result.Message = r.outcome()
	if len(kept) > 0 {
		r.result.Message += fmt.Sprintf("; %s stays closed, since another change is pending there", checks.List(kept))
	}
	if len(r.record.Held) > 0 {
		r.record.Found = slices.DeleteFunc(r.record.Found, func(g gate.Gate) bool { return !g.IsPool() || !slices.Contains(r.record.Held, g.Object.Name) })
		return Held, nil
	}
	if err := r.Cleanup(ctx); err != nil {
		if _, outage := r.Gates.Look(ctx); outage != nil {
			return "", outage
		}
		return "", fmt.Errorf("%s, but remediate's temporary changes are still in place (see `flightgate remediate --undo`, and run the same command): %w", r.result.Message, err)
	}
	return Done, nil
}

func (r *run) outcome() string {
	switch {
	case r.record.Aborting:
		return "the rollout has been taken back"
	case r.record.To != "" && len(r.record.Held) > 0:
		return fmt.Sprintf("the cluster is at %s, and holds %s: take the next hop, or let the workers go with `flightgate rollout --to %[1]s`", r.record.To, checks.List(r.record.Held))
	case r.record.To != "":
		return "the cluster is at " + r.record.To
	}
	return "the rollout is complete"
}

func (r *run) waysOn() string {
	switch {
	case r.record.To != "":
		return "run the same command to go on"
	case len(r.record.bulk.Priors) == 0:
		return "mend that or revert the change, and run the same command"
	}
	return "run the same command to go on, or add --abort to go back"
}

// held names the pools that are not expected to arrive.
func (r *run) held(view *gate.View) []string {
	held := r.record.Held
	for _, pool := range view.Pools() {
		if pausedByOthers(pool) && !slices.Contains(r.record.Pools, pool.Name) {
			held = union(held, []string{pool.Name})
		}
	}
	return held
}

// moved reports whether a pool has a new rendered config or layered image since the check.
func (r *run) moved(view *gate.View) bool {
	for name := range targets(view, r.record.Pools) {
		if r.record.checked(name) != gate.RevisionOf(view.Pool(name)) {
			return true
		}
	}
	return false
}
