package rollout

import (
	"context"
	"errors"
	"slices"
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/gate"
)

const uncheckedChange = "a new rendered config or OS image has not been checked"

// follower follows the nodes through one Roll step.
type follower struct {
	*run
	// pending counts the nodes that were pending at the last check.
	pending   int
	checkedAt time.Time
	// holding says what keeps the gates closed, and heldSince when the time to heal began.
	holding   string
	heldSince time.Time
	// letGo holds, for each pool, how many nodes were pending when its gate last opened.
	letGo map[string]int
	// tolerated holds the warnings that have outlasted one settling time.
	tolerated map[string]bool
}

// roll opens the gates while the checks allow it, until every node has arrived.
func (r *run) roll(ctx context.Context, view *gate.View) (Step, error) {
	if r.record.Back {
		return r.rollBack(ctx, view)
	}
	f := &follower{run: r, letGo: map[string]int{}, tolerated: map[string]bool{}}
	for {
		if r.moved(view) {
			return Render, r.hold(ctx, view, uncheckedChange)
		}
		now := survey(view, r.record.Pools, r.RebootGrace)
		r.progress(now.line)
		if now.arrived {
			return Postflight, nil
		}
		if err := f.tend(ctx, view, now); err != nil {
			return "", err
		}
		wait := r.Poll
		if r.request.Stepwise && len(now.updating) == 0 && f.holding == "" {
			// The pause must come before the batch that is about to start has ended.
			wait = min(wait, time.Second)
		}
		var err error
		if view, err = r.next(ctx, wait); err != nil {
			return "", err
		}
	}
}

func (f *follower) tend(ctx context.Context, view *gate.View, now standing) error {
	gates := view.OfPools(f.record.Pools)
	if err := f.stillOurs(gates); err != nil {
		return err
	}
	if f.request.Stepwise {
		if closed, err := f.closeBehindBatches(ctx, view); closed || err != nil {
			return err
		}
	}
	mayOpen := !f.request.Stepwise || len(now.updating) == 0
	waiting := slices.DeleteFunc(gates, func(g gate.Gate) bool { return g.State == gate.Open || g.PendingNodes == 0 })
	interval := f.CheckInterval
	if f.holding != "" {
		interval = f.recheckInterval()
	}
	progressed := len(now.pending) != f.pending
	if !progressed && time.Since(f.checkedAt) < interval && (f.holding != "" || !mayOpen || len(waiting) == 0) || len(now.pending) == 0 {
		return nil
	}
	if progressed || now.rebooting {
		f.heldSince = time.Now()
	}
	f.pending = len(now.pending)
	if err := f.assess(ctx, view, now); err != nil || f.holding != "" || !mayOpen {
		return err
	}
	return f.open(ctx, waiting)
}

// stillOurs stops a rollout whose gate somebody else has closed.
func (r *run) stillOurs(gates []gate.Gate) error {
	for _, g := range gates {
		if g.State == gate.Closed && g.Owner != r.Gates.Owner && g.Owner != gate.GuardOwner {
			return gate.Refusef("the gate of %s has been closed by %s; %s", g, g.Holder(), r.waysOn())
		}
	}
	return nil
}

// closeBehindBatches pauses each pool of which MCO has chosen nodes. Those finish, and no other begins.
// The last batch holds nothing back, and a pause would leave MCO's UpdateInProgress taint on it.
func (f *follower) closeBehindBatches(ctx context.Context, view *gate.View) (bool, error) {
	started := slices.DeleteFunc(view.OfPools(f.record.Pools), func(g gate.Gate) bool {
		name := g.Object.Name
		pool := survey(view, []string{name}, 0)
		pendingThen, opened := f.letGo[name]
		chosen := len(pool.updating) > 0 || opened && (len(pool.harmed) > 0 || g.PendingNodes != pendingThen)
		return g.State != gate.Open || g.Forced() || !chosen || len(without(pool.pending, pool.updating)) == 0
	})
	return len(started) > 0, f.move(ctx, started, f.Gates.Close(gate.Detail{Reason: f.Gates.Because("the next batch waits for its check")}))
}

// assess runs the checks, and closes the gates on what they find. It stops the rollout once that has had its time to heal.
func (f *follower) assess(ctx context.Context, view *gate.View, now standing) error {
	scope := checks.Scope{Phase: checks.Pre, Pools: f.record.Pools, Held: f.held(view), Underway: true}
	evaluation, err := f.judge(ctx, checks.Request{Scope: scope, Baseline: f.record.bulk.Baseline})
	if err != nil {
		return err
	}
	report := evaluation.Report
	f.checkedAt = time.Now()
	if f.holding == "" {
		f.heldSince = f.checkedAt
	}
	outOfTime := f.holding != "" && time.Since(f.heldSince) >= f.Settle
	warnings := slices.DeleteFunc(unsettled(report), func(id string) bool { return f.tolerated[id] })
	between := f.request.Stepwise && len(now.updating) == 0
	was := f.holding
	switch {
	case gate.AllForced(view.OfPools(f.record.Pools)):
		f.holding = ""
	case report.Verdict != checks.Go:
		f.holding = gate.Summary(report)
	case between && len(now.harmed) > 0:
		f.holding = checks.List(now.harmed) + " did not come back well"
	case between && len(warnings) > 0 && !outOfTime:
		f.holding = "the last batch has not settled"
	default:
		f.holding = ""
		for _, id := range warnings {
			f.tolerated[id] = f.tolerated[id] || between
		}
	}
	if f.holding == "" {
		return nil
	}
	if was == "" {
		f.Logf("%s; it has %s to heal", f.holding, f.Settle)
	}
	if err := f.hold(ctx, view, f.holding); err != nil || !outOfTime {
		return err
	}
	if report.Verdict == checks.Go {
		report.Fail(errors.New(f.holding))
	}
	return f.stop("%s, with %s still to go. The gate is closed: %s", f.holding, checks.Count(len(now.pending), "node"), f.waysOn())
}

func (f *follower) open(ctx context.Context, gates []gate.Gate) error {
	for _, g := range gates {
		f.letGo[g.Object.Name] = g.PendingNodes
	}
	return f.openChecked(ctx, gates, gate.Summary(f.result.Report))
}

// openChecked opens pools on their checked configs. One that has been rendered anew stays closed, for the next look to find.
func (r *run) openChecked(ctx context.Context, gates []gate.Gate, reason string) error {
	return r.Gates.MoveAll(ctx, r.result.Result, gates, func(g gate.Gate) gate.Move {
		checked := r.record.checked(g.Object.Name)
		// Whoever closes the gate during the check is not overruled.
		open := gate.Actor{Owner: r.Gates.Owner, Yields: true}.Open(gate.Detail{Reason: r.Gates.Because(reason), Target: checked.Rendered, Image: checked.Image})
		return func(g gate.Gate) (gate.Gate, error) {
			if opened, err := open(g); err == nil {
				return opened, nil
			}
			return g, nil
		}
	})
}
