package machine

import (
	"slices"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/gate"
)

// preflightStep checks a new rollout, and puts it on record if it passes.
type preflightStep struct {
	draft Record
	// awaitsRender is set while MCO has yet to render what was applied before the run.
	awaitsRender bool
	render       renderWait
}

func (s preflightStep) clone() step { return &s }

func (s *preflightStep) run(c *call) {
	if !s.awaitsRender {
		s.check(c)
	} else if s.render.done(c, &s.draft, "nothing was rolled") {
		s.awaitsRender, c.eager = false, true
	}
}

func (s *preflightStep) query(*Record) Query {
	if !s.awaitsRender {
		return Query{}
	}
	return s.draft.query()
}

// check adopts the draft on go. Otherwise it closes the gates, as `pre --gate` does, and applies nothing.
func (s *preflightStep) check(c *call) {
	request, pools := c.Request, c.Cluster.named(s.draft.Pools)
	releasesHeld := c.Record.Step == Held && len(s.draft.Held) < len(c.Record.Held)
	if len(request.Change.Priors) == 0 && !c.hops() && !releasesHeld && !slices.ContainsFunc(pools, (*Pool).pending) {
		c.nothingToRoll(pools, "there is nothing to roll")
		return
	}
	if !s.mayStart(c, pools) {
		return
	}
	evaluation := c.Evaluation
	switch {
	case !c.fresh(evaluation):
		c.do(Action{Kind: Evaluate, Check: checks.Request{Scope: s.scope(c, pools), Change: request.Change.Set}})
		return
	case evaluation.Report == nil:
		c.end(End{Err: gate.UsageErrorf("%w", evaluation.Err)})
		return
	}
	c.logf("%s", evaluation.summary())
	goesBack := request.Change.Empty() && !c.hops() && len(goingBack(pools, completedTarget)) > 0
	if !evaluation.passed() && !goesBack && !c.overruled(pools) {
		s.fail(c, evaluation)
		return
	}
	if !goesBack && !s.anythingFits(c, evaluation, pools) {
		return
	}
	// The plan is large, and nothing is compared with it.
	draft, baseline := s.draft, *evaluation.Report
	baseline.Plan = nil
	draft.Bulk, draft.Passing = &Bulk{Baseline: &baseline}, evaluation.passed() && !c.hops()
	c.adopt(&draft)
	if evaluation.passed() {
		c.step = &closeStep{preflight: evaluation}
	}
}

func (s *preflightStep) scope(c *call, pools []*Pool) checks.Scope {
	if c.hops() {
		return c.upgradeScope(c.Request.To, c.Request.AllowNotRecommended, c.Request.HoldWorkers)
	}
	updating := slices.ContainsFunc(pools, func(pool *Pool) bool { return pool.anyNode((*Node).Updating) })
	return checks.Scope{Phase: checks.Pre, Pools: s.draft.Pools, Underway: updating}
}

func (s *preflightStep) fail(c *call, evaluation *Evaluation) {
	request, detail := c.Request, c.Request.detail(evaluation.summary())
	detail.Target = request.To
	for i := range c.Cluster.Pools {
		pool := &c.Cluster.Pools[i]
		if slices.Contains(request.Pools, pool.Name) || request.To != "" && !pool.ControlPlane {
			c.move(Hold, pool.Gate, closing(request.Actor, detail))
		}
	}
	if request.To != "" {
		c.move(Hold, c.Cluster.Version.Gate, closing(request.Actor, detail))
	}
	if request.DryRun {
		c.stop(evaluation, "%s: nothing would be applied, and the gate would close", evaluation.summary())
		return
	}
	c.stop(evaluation, "%s: nothing was applied, and the gate is closed", evaluation.summary())
}

func (s *preflightStep) mayStart(c *call, pools []*Pool) bool {
	for _, pool := range pools {
		if !c.Request.MayOpen(pool.Gate) {
			c.refuse("%s is held by %s", pool.Gate, pool.Gate.Holder())
			return false
		}
		if pool.pausedByOthers() {
			c.refuse("%s was paused by somebody else, and flightgate lifts only its own pause: `%s`", pool.Gate, unpauseCommand(pool))
			return false
		}
	}
	if version := c.Cluster.Version.Gate; c.Request.To != "" && !c.Request.MayOpen(version) {
		c.refuse("%s is held by %s", version, version.Holder())
		return false
	}
	return true
}

func unpauseCommand(pool *Pool) string {
	return checks.CommandOn("patch", pool.Gate.Object, "--type=merge", "-p", `{"spec":{"paused":false}}`)
}

// anythingFits ends a run, before it has written anything, whose window is too short for the first node.
func (s *preflightStep) anythingFits(c *call, evaluation *Evaluation, pools []*Pool) bool {
	if c.hops() {
		return c.Cluster.Version.Accepted == c.Request.To || c.upgradeFits(evaluation)
	}
	window := c.window(planOf(evaluation))
	fits := func(pool *Pool) bool {
		return pool.anyNode((*Node).Updating) || pool.Gate.Forced() || window.nodeTime(pool) <= window.left
	}
	if !window.set || len(pools) == 0 || slices.ContainsFunc(pools, fits) {
		return true
	}
	c.endAtWindow(evaluation, window.tooShortFor(pools[0])+": nothing was applied or started. Run it with a longer --window")
	return false
}
