package rollout

import (
	"context"
	"slices"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/control/findings"
	"example.com/flightgate/internal/control/gate"
)

// validate refuses a request that does not fit the cluster.
func (r *run) validate(ctx context.Context, view *gate.View) error {
	if err := view.Validate(checks.Scope{Pools: r.request.Pools, To: r.request.To}); err != nil || r.request.Abort {
		return err
	}
	p, err := r.preview(ctx, view)
	if missed := without(r.request.Pools, p.reached); err == nil && len(p.reached) > 0 && len(missed) == len(r.request.Pools) {
		return gate.UsageErrorf("the files reach %s, and not --pool %s", checks.List(p.reached), checks.List(missed))
	}
	return err
}

// begin decides between the rollout on record and a new one. It leaves no record when there is nothing to do.
func (r *run) begin(ctx context.Context) error {
	view, err := r.Gates.Look(ctx)
	if err != nil {
		return err
	}
	stored, err := r.loadRecord(ctx)
	if err != nil {
		return err
	}
	if stored != nil && !r.request.Abort && r.abandoned(stored, view) {
		r.Logf("dropping the unfinished `%s`, which has been overtaken", stored)
		if stored = nil; !r.Gates.DryRun {
			if err := r.forget(ctx); err != nil {
				return err
			}
		}
	}
	if stored != nil {
		if r.Gates.Yields && stored.Owner != r.Gates.Owner {
			return gate.Refusef("a rollout by %s is unfinished, at step %s: %s", stored.Owner, stored.Step, stored)
		}
		if err := r.loadBulk(ctx, stored); err != nil {
			return err
		}
	}
	switch {
	case r.request.Abort:
		return r.beginAbort(ctx, view, stored)
	case stored == nil || stored.Step == Held:
		return r.beginNew(ctx, view, stored)
	case r.resumes(stored):
		return r.resume(ctx, view, stored)
	case stored.To == "" && len(r.request.Change) > 0:
		return r.mend(ctx, view, stored)
	}
	return gate.Refusef("a rollout is unfinished, at step %s: resume it with `%s`, take it back with --abort, or drop it with `flightgate gate release`", stored.Step, stored)
}

// resumes reports whether the request is the one on record. Once the files are applied they need not be named again.
func (r *run) resumes(stored *record) bool {
	digest, applied := r.request.Change.digest(), stored.Step != Close && stored.Step != Apply
	sameFiles := digest == stored.Digest && !stored.Aborting || digest == "" && (applied || stored.Aborting)
	return stored.Step != Held && stored.To == r.request.To && slices.Equal(stored.Named, union(r.request.Pools)) && sameFiles
}

// abandoned reports whether a rollout has been overtaken: by an upgrade, by somebody who has removed all its gates,
// by its own arrival with nobody watching or, if it is guard's, by any other rollout.
func (r *run) abandoned(stored *record, view *gate.View) bool {
	switch resumes := r.resumes(stored); {
	case stored.To == "" && len(stored.Held) == 0 && stored.Release != view.Version():
		return true
	case stored.Owner == gate.GuardOwner && r.Gates.Owner != gate.GuardOwner && (!resumes || r.Gates.Yields):
		return true
	case resumes && (stored.Step == Close || stored.Step == Finish):
		return false
	case !resumes && stored.ranOut(view):
		return true
	}
	return stored.ungated(view)
}

// ranOut reports whether every node has arrived through gates that the rollout no longer holds.
// Another change must not take over such a rollout: its abort would also undo this one, however long ago that was.
func (c *record) ranOut(view *gate.View) bool {
	holds := slices.ContainsFunc(view.OfPools(c.Pools), func(g gate.Gate) bool { return g.State == gate.Closed && g.Owner == c.Owner })
	return !holds && len(c.Held) == 0 && !view.Upgrading() && len(c.Checked) > 0 && !slices.ContainsFunc(c.Pools, func(name string) bool {
		pool := view.Pool(name)
		return pool != nil && len(pool.Pending()) > 0 && gate.RevisionOf(pool) == c.checked(name)
	})
}

// ungated reports whether none of the rollout's gates is left.
func (c *record) ungated(view *gate.View) bool {
	return !slices.ContainsFunc(c.Found, func(found gate.Gate) bool {
		now := view.Gate(found.Object)
		return now.State != gate.Released && (now.Owner != gate.GuardOwner || c.Owner == gate.GuardOwner)
	})
}

// DropUngated deletes the record of a rollout whose gates have all been released, unless that rollout is running.
// Otherwise the next gate on those pools would bring it back to life.
func (r *Runner) DropUngated(ctx context.Context) error {
	stored, err := r.loadRecord(ctx)
	if stored == nil {
		return err
	}
	view, err := r.Gates.Look(ctx)
	if err != nil || !stored.ungated(view) {
		return err
	}
	ctx, release, err := r.holdLease(ctx)
	if err != nil {
		return err
	}
	defer release()
	r.Logf("dropping the unfinished `%s`", stored)
	return r.forget(ctx)
}

func (r *run) resume(ctx context.Context, view *gate.View, stored *record) error {
	r.Logf("resuming at step %s", stored.Step)
	r.record, r.result.Step, r.result.Changed = stored, stored.Step, true
	if r.Gates.DryRun {
		r.result.Message = "an unfinished rollout would be resumed"
		return nil
	}
	if stored.To != "" && r.request.HoldWorkers != (len(stored.Held) > 0) {
		return gate.Refusef("this upgrade was started otherwise: resume it with `%s`", stored)
	}
	// A person who runs it again means it to go on, whoever has held it since.
	previous := stored.Owner
	stored.Owner = r.Gates.Owner
	for _, g := range view.OfPools(stored.Pools) {
		if stored.Step != Finish && g.Owner != r.Gates.Owner && (g.State == gate.Closed || g.Owner == previous) {
			if err := r.move(ctx, []gate.Gate{g}, r.Gates.Claim(gate.Detail{Reason: r.Gates.Because("a rollout is being resumed")})); err != nil {
				return err
			}
		}
	}
	return nil
}

// mend puts other files in the place of those that stopped a rollout. The damage is checked for only after they render.
func (r *run) mend(ctx context.Context, view *gate.View, stored *record) error {
	p, err := r.preview(ctx, view)
	if err != nil {
		return err
	}
	if len(without(r.request.Pools, stored.Pools)) > 0 {
		return gate.Refusef("a rollout of other pools is unfinished, at step %s: resume it with `%s`, or take it back with --abort", stored.Step, stored)
	}
	if err := r.judgeCorrection(ctx, stored.Pools); err != nil {
		return err
	}
	r.Logf("these files take over the rollout that stopped at step %s", stored.Step)
	stored.Mending, stored.Aborting, stored.Back = true, false, false
	r.adopt(view, stored, p, union(stored.Pools, rolling(view, without(p.reached, stored.Held))))
	r.rehearse(p)
	return nil
}

// beginNew runs the pre-flight. A rollout whose workers are held, if there is one, lends its baseline and the gates that it found.
func (r *run) beginNew(ctx context.Context, view *gate.View, held *record) error {
	next := &record{Version: recordVersion, Ran: map[string]string{}}
	if held != nil {
		next.Found, next.Ran, next.Held = held.Found, held.Ran, held.Held
		next.setBulk(bulk{Baseline: held.bulk.Baseline})
	}
	p, err := r.preview(ctx, view)
	if err != nil {
		return err
	}
	var pools []string
	if r.request.To != "" {
		pools, err = r.planUpgrade(view, next)
	} else {
		next.Held = without(next.Held, r.request.Pools)
		pools = union(r.request.Pools, rolling(view, without(p.reached, next.Held)))
	}
	if err != nil {
		return err
	}
	// A hook that has just applied its change may be ahead of MCO.
	if len(p.altered) == 0 && !r.hops(view) {
		if view, err = r.awaitRender(ctx, view, rendering{pools: pools}); err != nil {
			return r.renderFailed(ctx, err, pools, "nothing was rolled")
		}
	}
	r.result.Note(view.OfPools(pools)...)
	releasesHeld := held != nil && len(next.Held) < len(held.Held)
	if len(p.priors) == 0 && !r.hops(view) && !releasesHeld && len(survey(view, pools, 0).pending) == 0 {
		return r.nothingToRoll(ctx, view, pools, p)
	}
	if err := r.mayStart(view, pools); err != nil {
		return err
	}
	baseline, err := r.preflight(ctx, view, next, pools)
	if err != nil {
		return err
	}
	if next.bulk.Baseline == nil {
		next.setBulk(bulk{Baseline: baseline})
	}
	r.adopt(view, next, p, pools)
	r.rehearse(p)
	return nil
}

// rolling leaves out the pools that somebody else has paused: they stay as they are.
func rolling(view *gate.View, pools []string) []string {
	return slices.DeleteFunc(slices.Clone(pools), func(name string) bool { return pausedByOthers(view.Pool(name)) })
}

func pausedByOthers(pool *cluster.Pool) bool { return pool.Paused() && !pool.PausedByGate() }

func (r *run) nothingToRoll(ctx context.Context, view *gate.View, pools []string, p preview) error {
	r.result.Step, r.result.Objects, r.result.Message = Done, p.objects, "there is nothing to roll"
	if r.Gates.Owner == gate.GuardOwner {
		return nil
	}
	return r.releaseOwn(ctx, view, pools)
}

// releaseOwn removes the holds that this owner left earlier, where that starts nothing.
func (r *run) releaseOwn(ctx context.Context, view *gate.View, pools []string) error {
	own := slices.DeleteFunc(append(view.OfPools(pools), view.Gate(gate.Version)), func(g gate.Gate) bool {
		return g.Owner != r.Gates.Owner || g.Forced() || g.PendingNodes > 0 || !g.IsPool() && len(r.request.Pools) > 0
	})
	reason := r.Gates.Because(r.result.Message)
	return r.Gates.MoveAll(ctx, r.result.Result, own, func(g gate.Gate) gate.Move {
		if g.IsPool() {
			return r.Gates.Release(gate.RevisionOf(view.Pool(g.Object.Name)), reason)
		}
		return r.Gates.Release(gate.Revision{}, reason)
	})
}

func (r *run) mayStart(view *gate.View, pools []string) error {
	for _, g := range r.gatesOf(view, pools) {
		if !r.Gates.MayOpen(g) {
			return gate.Refusef("%s is held by %s", g, g.Holder())
		}
		if g.Paused && !g.PausedByGate {
			return gate.Refusef("%s was paused by somebody else, and flightgate lifts only its own pause: %s", g,
				checks.CommandOn("patch", g.Object, "--type=merge", "-p", `{"spec":{"paused":false}}`))
		}
	}
	return nil
}

// gatesOf returns the gates of some pools, and in an upgrade that of ClusterVersion.
func (r *run) gatesOf(view *gate.View, pools []string) []gate.Gate {
	if r.request.To == "" {
		return view.OfPools(pools)
	}
	return append(view.OfPools(pools), view.Gate(gate.Version))
}

// preflight returns the baseline. On anything but go it closes the gates, as `pre --gate` does, and applies nothing.
func (r *run) preflight(ctx context.Context, view *gate.View, next *record, pools []string) (*checks.Report, error) {
	scope := checks.Scope{Phase: checks.Pre, Pools: pools, Underway: len(survey(view, pools, 0).updating) > 0}
	if r.hops(view) {
		// Before the first hop the workers are rehearsed too.
		scope = checks.Scope{Phase: checks.Pre, To: r.request.To, Held: view.HeldPools(), Underway: r.accepted(view, r.request.To)}
		scope.AllowNotRecommended = r.request.AllowNotRecommended
	}
	evaluation, err := r.judge(ctx, checks.Request{Scope: scope, Change: r.request.Change})
	if err != nil {
		return nil, err
	}
	report := evaluation.Report
	r.Logf("%s", gate.Summary(report))
	closable := view.ToClose(checks.Scope{Pools: r.request.Pools, To: r.request.To})
	wayBack := len(r.request.Change) == 0 && !r.hops(view) && goesBack(view, pools, next.Ran)
	if report.Verdict == checks.Go || wayBack || r.request.Change.cures(report) || r.overruled(view, pools) {
		// The plan is large, and nothing is compared with it.
		baseline := *report
		baseline.Plan = nil
		return &baseline, nil
	}
	if err := r.move(ctx, closable, r.Gates.Close(gate.Detail{Reason: r.Gates.Because(gate.Summary(report)), Target: r.request.To})); err != nil {
		return nil, err
	}
	if r.Gates.DryRun {
		return nil, r.stop("%s: nothing would be applied, and the gate would close", gate.Summary(report))
	}
	return nil, r.stop("%s: nothing was applied, and the gate is closed", gate.Summary(report))
}

// cures reports whether a pre-flight's only objection is to objects that MCO refused and that these files replace.
func (c Change) cures(report *checks.Report) bool {
	for check, finding := range report.Findings() {
		objects := finding.Severity == checks.Block || report.Strict && finding.Severity == checks.Warn
		replaced := findings.ConfigRefused.Is(check, finding) && slices.ContainsFunc(c, func(object cluster.Manifest) bool { return refOf(object.Unstructured) == finding.Object })
		if objects && !replaced {
			return false
		}
	}
	return len(report.Errors) == 0 && !slices.ContainsFunc(report.Checks, func(result checks.Result) bool { return len(result.Gaps) > 0 })
}

// overruled reports whether a person has forced every gate that the verdict would close.
func (r *run) overruled(view *gate.View, pools []string) bool {
	if r.hops(view) {
		return gate.AllForced(r.gatesOf(view, slices.DeleteFunc(slices.Clone(pools), func(name string) bool { return len(view.Pool(name).Nodes) == 0 })))
	}
	return gate.AllForced(view.OfPools(pools))
}

// adopt makes the request the rollout on record, from its first write on.
func (r *run) adopt(view *gate.View, next *record, p preview, pools []string) {
	next.Step, next.Owner, next.Pools = Close, r.Gates.Owner, pools
	next.Named, next.Digest, next.To = union(r.request.Pools), r.request.Change.digest(), r.request.To
	next.Release = view.Version()
	next.Image = view.ReleaseImage(r.request.To, r.request.Image)
	if next.Ran == nil {
		next.Ran = map[string]string{}
	}
	for _, g := range r.gatesOf(view, union(pools, next.Held)) {
		if !next.found(g.Object) {
			next.Found = append(next.Found, g)
			if g.IsPool() {
				next.Ran[g.Object.Name] = view.Pool(g.Object.Name).Config.Status.Configuration.Name
			}
		}
	}
	next.Awaited = targets(view, p.altered)
	// An abort goes back to the very first content.
	priors := next.bulk.Priors
	for _, was := range p.priors {
		if !slices.ContainsFunc(priors, func(known prior) bool { return known.Object == was.Object }) {
			priors = append(priors, was)
		}
	}
	next.setBulk(bulk{Baseline: next.bulk.Baseline, Priors: priors})
	r.record, r.result.Changed = next, true
}

// rehearse gives a dry run the result that the real one would have.
func (r *run) rehearse(p preview) {
	if !r.Gates.DryRun {
		return
	}
	for _, object := range p.objects {
		r.did(object.Object, object.Action)
	}
	r.result.Message = "the rollout would go ahead"
}

func targets(view *gate.View, pools []string) map[string]string {
	rendered := map[string]string{}
	for _, name := range pools {
		if pool := view.Pool(name); pool != nil {
			rendered[name] = pool.Target()
		}
	}
	return rendered
}
