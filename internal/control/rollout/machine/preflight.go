package machine

import (
	"slices"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/gate"
)

// beginNew drafts a rollout. An upgrade whose workers are held lends it its rules and the gates that it found. It gets a
// baseline of its own, since the last hop's post-flight has passed, and what has broken since is not the upgrade's doing.
func (m *machine) beginNew() {
	request, draft := m.Request, Record{}
	m.startRules()
	if held := m.Record; held.Step == Held {
		draft = Record{Found: held.Found, Ran: held.Ran, RanImages: held.RanImages, RanSources: held.RanSources, Held: held.Held, Expected: held.Expected}
		canary := Canary{Enabled: held.Canary.Enabled, Soak: held.Canary.Soak}
		if !m.keepRules(Rules{Judging: held.Judging, Stepwise: held.Stepwise, Canary: canary, Reason: held.Reason}) {
			return
		}
	}
	if request.To == "" {
		draft.Held = without(draft.Held, request.Pools)
		draft.Pools = union(request.Pools, m.rollable(without(request.Change.Reached, draft.Held)))
	} else if !m.planUpgrade(&draft) {
		return
	}
	draft.Others = m.others(&Record{To: request.To, Pools: draft.Pools, Held: draft.Held})
	m.draft, m.step, m.eager = draft, stepMemory{since: m.Now}, true
	m.phase = checking
	switch {
	case m.hops() || len(draft.Pools) == 0:
	case len(request.Change.Altered) == 0:
		// A hook that has just applied its change may be ahead of MCO.
		m.phase, m.draft.Bulk = awaitingRender, &Bulk{Objects: request.Change.Objects}
	case slices.ContainsFunc(m.Cluster.named(draft.Pools), (*Pool).unrendered):
		m.phase = awaitingRender
	}
}

func (p *Pool) unrendered() bool { return p.Target.Rendered == "" }

func (m *machine) awaitEarlierChange() {
	if m.rendered(&m.draft, "nothing was rolled") {
		m.phase, m.eager = checking, true
	}
}

// preflight adopts the draft on go. Otherwise it closes the gates, as `pre --gate` does, and applies nothing.
func (m *machine) preflight() {
	request, pools := m.Request, m.Cluster.named(m.draft.Pools)
	releasesHeld := m.Record.Step == Held && len(m.draft.Held) < len(m.Record.Held)
	if len(request.Change.Priors) == 0 && !m.hops() && !releasesHeld && !slices.ContainsFunc(pools, (*Pool).pending) {
		m.nothingToRoll(pools, "there is nothing to roll")
		return
	}
	if !m.mayStart(pools) {
		return
	}
	evaluation := m.Evaluation
	switch {
	case !m.fresh(evaluation):
		m.do(Action{Kind: Evaluate, Check: checks.Request{Scope: m.preflightScope(pools), Change: request.Change.Manifests}})
		return
	case evaluation.Report == nil:
		m.end(End{Err: gate.UsageErrorf("%w", evaluation.Err)})
		return
	}
	m.logf("%s", evaluation.summary())
	goesBack := len(request.Change.Manifests) == 0 && !m.hops() && len(goingBack(pools, completedTarget)) > 0
	if !evaluation.passed() && !goesBack && !m.overruled(pools) {
		m.preflightFailed(evaluation)
		return
	}
	if !goesBack && !m.anythingFits(evaluation, pools) {
		return
	}
	// The plan is large, and nothing is compared with it.
	draft, baseline := m.draft, *evaluation.Report
	baseline.Plan = nil
	draft.Bulk, draft.Passing = &Bulk{Baseline: &baseline}, evaluation.passed() && !m.hops()
	if evaluation.passed() {
		m.upgradeGo = evaluation
	}
	m.adopt(&draft)
}

func (m *machine) preflightScope(pools []*Pool) checks.Scope {
	if m.hops() {
		return m.upgradeScope(m.Request.To, m.Request.AllowNotRecommended, m.Request.HoldWorkers)
	}
	updating := slices.ContainsFunc(pools, func(pool *Pool) bool { return pool.anyNode((*Node).Updating) })
	return checks.Scope{Phase: checks.Pre, Pools: m.draft.Pools, Underway: updating}
}

func (m *machine) preflightFailed(evaluation *Evaluation) {
	request, detail := m.Request, m.detail(evaluation.summary())
	detail.Target = request.To
	for i := range m.Cluster.Pools {
		pool := &m.Cluster.Pools[i]
		if slices.Contains(request.Pools, pool.Name) || request.To != "" && !pool.ControlPlane {
			m.move(Hold, pool.Gate, request.Close(detail))
		}
	}
	if request.To != "" {
		m.move(Hold, m.Cluster.Version.Gate, request.Close(detail))
	}
	if request.DryRun {
		m.stop(evaluation, "%s: nothing would be applied, and the gate would close", evaluation.summary())
		return
	}
	m.stop(evaluation, "%s: nothing was applied, and the gate is closed", evaluation.summary())
}

func (m *machine) mayStart(pools []*Pool) bool {
	for _, pool := range pools {
		if !m.Request.MayOpen(pool.Gate) {
			m.refuse("%s is held by %s", pool.Gate, pool.Gate.Holder())
			return false
		}
		if pool.pausedByOthers() {
			m.refuse("%s was paused by somebody else, and flightgate lifts only its own pause: `%s`", pool.Gate, unpauseCommand(pool))
			return false
		}
	}
	if version := m.Cluster.Version.Gate; m.Request.To != "" && !m.Request.MayOpen(version) {
		m.refuse("%s is held by %s", version, version.Holder())
		return false
	}
	return true
}

func unpauseCommand(pool *Pool) string {
	return checks.CommandOn("patch", pool.Gate.Object, "--type=merge", "-p", `{"spec":{"paused":false}}`)
}

// overruled reports whether a person has forced every gate that the verdict would close.
func (m *machine) overruled(pools []*Pool) bool {
	if !m.hops() {
		return allForced(pools)
	}
	return m.Cluster.Version.Gate.Forced() && !slices.ContainsFunc(pools, func(pool *Pool) bool { return len(pool.Nodes) > 0 && !pool.Gate.Forced() })
}

// nothingToRoll removes the holds that this owner left earlier, where that starts nothing, and ends the run.
func (m *machine) nothingToRoll(pools []*Pool, message string) {
	request := m.Request
	own := func(g gate.Gate) bool {
		return g.Owner == request.Owner && !g.Forced() && request.Owner != gate.GuardOwner
	}
	reason := m.detail(message).Reason
	for _, pool := range pools {
		if own(pool.Gate) && !pool.pending() {
			m.move(Restore, pool.Gate, ifPossible(request.Release(pool.Target, reason)))
		}
	}
	if own(m.Cluster.Version.Gate) && len(request.Pools) == 0 {
		m.move(Restore, m.Cluster.Version.Gate, request.Release(gate.Revision{}, reason))
	}
	m.phase = idle
	m.end(End{Message: message + skippedPools(without(request.Change.Reached, namesOf(pools)))})
}
