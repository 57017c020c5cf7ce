package machine

import (
	"slices"
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/gate"
)

// startStep decides between the rollout on record and a new one.
type startStep struct {
	// cleared says that no earlier run has a gate open any more.
	cleared bool
}

func (s startStep) clone() step { return &s }

func (s *startStep) run(c *call) {
	request, stored := c.Request, &c.Record
	if id := c.Cluster.Version.ClusterID; stored.Unfinished() && stored.Cluster != "" && id != stored.Cluster && !request.CloseOnly {
		c.refuse("the rollout on record is of cluster %s, and this is %s: if the state namespace was copied here, delete its ConfigMap flightgate-rollout", stored.Cluster, id)
		return
	}
	if stored.Unfinished() && stored.Step != Held {
		c.trackNodes()
		if request.CloseOnly {
			c.Record.forgetExposed(c.pools)
		}
	}
	if !s.cleared && stored.Unfinished() && !request.Abort && !request.CloseOnly && c.Record.overtaken(c.Request, c.Cluster) {
		c.logf("dropping the unfinished `%s`, which has been overtaken", stored.Command())
		c.Record, c.pools = Record{}, nil
	}
	if !s.cleared && s.closeAfterDeadRun(c) {
		s.cleared, c.eager = true, true
		return
	}
	switch {
	case request.CloseOnly && !s.cleared:
		c.end(End{Message: "no gate was left open"})
	case request.CloseOnly:
		c.end(End{Message: "a rollout's Lease has run out, so its gates have been closed"})
	case stored.Unfinished() && request.Yields && stored.Owner != request.Owner:
		c.refuse("a rollout by %s is unfinished, at step %s: %s", stored.Owner, stored.Step, stored.Command())
	case stored.bulk().Unreadable != nil:
		c.end(End{Err: stored.Bulk.Unreadable})
	case request.Abort:
		s.beginAbort(c)
	case !stored.Unfinished() || stored.Step == Held:
		s.beginNew(c)
	case c.Record.resumedBy(c.Request):
		s.resume(c)
	case stored.To == "" && !request.Change.Empty():
		s.correct(c)
	default:
		c.refuse("a rollout is unfinished, at step %s: resume it with `%s`, take it back with --abort, or drop it with `flightgate gate release`", stored.Step, stored.Command())
	}
}

// closeAfterDeadRun closes the gates that an earlier run left open, whatever this one goes on to do. After a takeover it
// also rewrites the closed gates and the record, so that a write which the old run still has in flight conflicts.
func (s *startStep) closeAfterDeadRun(c *call) bool {
	stored, deadRun := &c.Record, c.Request.DeadRun
	if c.Request.DryRun || deadRun == "" && stored.Unfinished() && c.Record.resumedBy(c.Request) && !c.Request.CloseOnly {
		return false
	}
	owner, pools := stored.Owner, c.pools
	if !stored.Unfinished() {
		if !c.Request.CloseOnly {
			return false
		}
		owner = DefaultOwner
		for i := range c.Cluster.Pools {
			pools = append(pools, &c.Cluster.Pools[i])
		}
	}
	reason := "the run that held it has died"
	if deadRun != "" {
		reason = "the Lease of " + deadRun + " has run out"
	}
	acted := c.closeFor(owner, pools, reason)
	if stored.Unfinished() && stored.Step != Held && (acted || deadRun != "") {
		stored.Takeovers++
		stored.Stopped = &Stop{At: c.Now.UTC().Truncate(time.Second), Reason: reason}
		return true
	}
	return acted
}

// resumedBy reports whether the request is the one on record. Once the files are applied they need not be named again.
func (r *Record) resumedBy(request *Request) bool {
	digest := request.Change.Digest
	applied := r.Step != Close && r.Step != Apply
	sameFiles := digest == r.Digest && !r.Aborting || digest == "" && (applied || r.Aborting)
	return r.Step != Held && r.To == request.To && slices.Equal(r.Named, union(request.Pools)) && sameFiles
}

// overtaken reports whether the rollout on record no longer matters: an upgrade has come since, somebody has removed all
// its gates, it has arrived with nobody watching or, if it is guard's, another owner wants to roll. One that may have harmed
// a node is dropped only by a person, since a new rollout would take the next batch.
func (r *Record) overtaken(request *Request, observed *Cluster) bool {
	resumes := r.resumedBy(request)
	switch {
	case len(r.Lost) > 0 || r.hasTaker(Broken):
	case r.To == "" && len(r.Held) == 0 && r.Release != observed.Version.Current:
		return true
	case r.Owner == gate.GuardOwner && request.Owner != gate.GuardOwner && (!resumes || request.Yields):
		return true
	case resumes && (r.Step == Close || r.Step == Finish):
		return false
	case !resumes && r.arrivedUnwatched(observed):
		return true
	}
	return r.Ungated(observed)
}

// arrivedUnwatched reports whether every node has arrived through gates that the rollout no longer holds.
// Another change must not take over such a rollout: its abort would also undo this one, however long ago that was.
func (r *Record) arrivedUnwatched(observed *Cluster) bool {
	unfinished := func(pool *Pool) bool {
		held := pool.Gate.State == gate.Closed && pool.Gate.Owner == r.Owner
		return held || pool.pending() && pool.Target == r.checked(pool.Name)
	}
	return len(r.Held) == 0 && !observed.Version.Upgrading && len(r.Checked) > 0 && !slices.ContainsFunc(observed.named(r.Pools), unfinished)
}

func (s *startStep) resume(c *call) {
	stored := &c.Record
	otherwise := c.Request.HoldWorkers && len(stored.Pools) > 0 || !c.Request.HoldWorkers && len(stored.Held) > 0
	if stored.To != "" && !stored.Aborting && otherwise {
		c.refuse("this upgrade was started otherwise: resume it with `%s`", stored.Command())
		return
	}
	if !c.keepRules(stored.Rules) {
		return
	}
	c.logf("resuming at step %s", stored.Step)
	c.baselineIsOld = stored.Passing && stored.unharmed() && !stored.Aborting
	step := stored.Step
	switch {
	case stored.Diverted:
		c.logf("the abort could not take the nodes back, so what is still pending is checked and rolled")
		stored.Aborting, stored.Diverted, stored.Digest, stored.Bulk = false, false, "", &Bulk{Baseline: stored.bulk().Baseline}
		step = Render
	case len(c.Request.Change.Priors) > 0 && stored.To == "":
		// The cluster's objects differ from the files, as when somebody has edited or deleted one.
		c.adoptChange(stored)
		if step != Apply {
			step = Close
		}
	case stored.ResumeAt != "":
		step = stored.ResumeAt
	}
	c.takeOver(step, "an unfinished rollout would be resumed")
}

// correct puts other files in the place of those that stopped a rollout. The damage is checked for only after they render.
func (s *startStep) correct(c *call) {
	stored := &c.Record
	if len(without(c.Request.Pools, stored.Pools)) > 0 {
		c.refuse("a rollout of other pools is unfinished, at step %s: resume it with `%s`, or take it back with --abort", stored.Step, stored.Command())
		return
	}
	if !c.keepRules(stored.Rules) || !s.correctionIsSound(c) {
		return
	}
	if len(stored.Lost) > 0 && slices.ContainsFunc(c.Request.Change.Priors, func(prior Prior) bool { return stored.bulk().priorOf(prior.Object) >= 0 }) {
		c.note("These files correct the change under which %s was lost, so the rollout goes on.", checks.List(stored.Lost))
		stored.Lost = nil
	}
	c.logf("these files take over the rollout that stopped at step %s", stored.Step)
	stored.Correcting, stored.Aborting, stored.Diverted = true, false, false
	stored.Pools = union(stored.Pools, c.Cluster.rollable(without(c.Request.Change.Reached, stored.Held)))
	c.adopt(stored)
}

// correctionIsSound stops at a problem in the files themselves. The damage that they are to fix does not count.
func (s *startStep) correctionIsSound(c *call) bool {
	evaluation := c.Evaluation
	if evaluation == nil {
		scope := checks.Scope{Phase: checks.Pre, Pools: c.Record.Pools, Underway: true}
		c.do(Action{Kind: Evaluate, Check: checks.Request{Scope: scope, Change: c.Request.Change.Set}})
		s.cleared = true
		return false
	}
	if evaluation.Report == nil {
		c.end(End{Err: gate.UsageErrorf("%w", evaluation.Err)})
		return false
	}
	for _, finding := range evaluation.Report.Findings() {
		if finding.Severity == checks.Block && finding.Location != nil {
			c.stop(evaluation, "%s: nothing was applied", evaluation.summary())
			return false
		}
	}
	return true
}

// beginNew drafts a rollout. An upgrade whose workers are held lends it its rules and the gates that it found. It gets a
// baseline of its own, since the last hop's post-flight has passed, and what has broken since is not the upgrade's doing.
func (s *startStep) beginNew(c *call) {
	request, draft := c.Request, Record{}
	c.rules = rulesOf(request)
	if held := c.Record; held.Step == Held {
		draft = Record{Found: held.Found, Ran: held.Ran, RanImages: held.RanImages, RanSources: held.RanSources, Held: held.Held, Expected: held.Expected}
		canary := Canary{Enabled: held.Canary.Enabled, Soak: held.Canary.Soak}
		if !c.keepRules(Rules{Judging: held.Judging, Stepwise: held.Stepwise, Canary: canary, Reason: held.Reason}) {
			return
		}
	}
	if request.To == "" {
		draft.Held = without(draft.Held, request.Pools)
		draft.Pools = union(request.Pools, c.Cluster.rollable(without(request.Change.Reached, draft.Held)))
	} else if !s.planUpgrade(c, &draft) {
		return
	}
	draft.Others = (&Record{To: request.To, Pools: draft.Pools, Held: draft.Held}).others(&c.Input)
	next := &preflightStep{draft: draft, render: renderWait{began: c.Now}}
	c.step, c.considered, c.eager = next, draft.Pools, true
	switch {
	case c.hops() || len(draft.Pools) == 0:
	case len(request.Change.Altered) == 0:
		// A hook that has just applied its change may be ahead of MCO.
		next.awaitsRender, next.draft.Bulk = true, &Bulk{Objects: request.Change.Objects, Deleted: request.Change.Delete}
	case slices.ContainsFunc(c.Cluster.named(draft.Pools), (*Pool).unrendered):
		next.awaitsRender = true
	}
}

// planUpgrade names the pools that roll after the control plane, or with --hold-workers are held. It reports whether the run goes on.
func (s *startStep) planUpgrade(c *call, draft *Record) bool {
	var workers []string
	for _, pool := range c.Cluster.Pools {
		switch {
		case !pool.ControlPlane:
			workers = append(workers, pool.Name)
		case pool.Gate.PausedByGate:
			c.refuse("the gate of pool %s is closed, which would stall the upgrade: `flightgate gate release --pool %[1]s`", pool.Name)
			return false
		}
	}
	draft.Pools, draft.Held = c.Cluster.rollable(workers), nil
	if c.Request.HoldWorkers {
		draft.Pools, draft.Held = nil, draft.Pools
	}
	return true
}
