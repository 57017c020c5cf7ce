package machine

import (
	"slices"
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/findings"
	"example.com/flightgate/internal/rolloutplan"
)

// rollStep opens the gates while the checks allow it, until every node has arrived.
type rollStep struct {
	// pending counts the nodes that were pending when the checks last began, and idle says that none was updating then.
	pending int
	idle    bool
	// holding says what keeps the gates closed, and heldSince when the time to clear began.
	holding   string
	heldSince time.Time
	// pendingAtOpen holds, for each pool, how many nodes were pending when its gate last opened.
	pendingAtOpen map[string]int
	// tolerated lists the warnings that have outlasted one settling time.
	tolerated []string
	// soakingSince is when the canary was first seen updated and healthy.
	soakingSince time.Time
	// checked is when the checks last ended.
	checked time.Time
	stall   stallClock

	// These are kept only with --window. plan is the latest. batchBegan holds when each pool's batch was let go, and batchTook how long its last needed.
	plan       *rolloutplan.Plan
	batchBegan map[string]time.Time
	batchTook  map[string]time.Duration
}

func (s rollStep) clone() step { return &s }

func (s *rollStep) run(c *call) {
	if c.rerender() {
		return
	}
	if c.stopAtLoss() {
		return
	}
	s.renewBaseline(c)
	now := c.survey(c.pools)
	progressed := c.showProgress(now.line)
	if now.arrived {
		c.goTo(Postflight)
		return
	}
	if now.rebooting || len(now.pending) != s.pending {
		s.heldSince = c.Now
	}
	s.timeBatches(c)
	secure := c.secure(s.closingReason(now), s.mayStayOpen(c)...)
	if c.plan.End != nil {
		return
	}
	if c.Evaluation != nil {
		s.assess(c, c.Evaluation, now)
	}
	if c.plan.End != nil || !secure || s.stopAtWindow(c, now) || s.standsStill(c, now, progressed) {
		return
	}
	s.watchCanary(c)
	if s.mayGoOn(c, now) {
		s.goOn(c, c.Evaluation)
	} else if s.checkDue(c, now) {
		s.pending, s.idle = len(now.pending), len(now.updating) == 0
		c.evaluate(c.Record.rollScope(c.Cluster))
	}
	if s.inBatches(c) && len(s.turn(c)) > 0 && len(now.updating) == 0 && s.holding == "" {
		// The pause must come before the batch that is about to start has ended.
		c.plan.Wait = min(c.plan.Wait, time.Second)
	}
}

func (r *Record) rollScope(observed *Cluster) checks.Scope {
	return checks.Scope{Phase: checks.Pre, Pools: r.Pools, Held: r.notExpected(observed), Underway: true}
}

// wantsToStart reports whether only a go is lacking for more nodes to start.
func (s *rollStep) wantsToStart(c *call, now progress) bool {
	if s.holding != "" || s.batched(c) && len(now.updating) > 0 {
		return false
	}
	return len(s.waiting(c)) > 0 || c.Record.Canary.awaited(c.pools) && s.canaryNeedsVerdict(c)
}

// mayGoOn is the one place that lets nodes start on a config that they have not run.
func (s *rollStep) mayGoOn(c *call, now progress) bool {
	evaluation := c.Evaluation
	if !s.wantsToStart(c, now) || !c.fresh(evaluation) || !evaluation.passed() {
		return false
	}
	if s.batched(c) && (!s.idle || s.pending != len(now.pending)) {
		return false
	}
	return !slices.ContainsFunc(c.pools, func(pool *Pool) bool { return evaluation.Revisions[pool.Name] != pool.Target })
}

func (s *rollStep) goOn(c *call, evaluation *Evaluation) {
	notAfter := evaluation.At.Add(Freshness)
	if c.Record.Canary.awaited(c.pools) {
		s.advanceCanary(c, notAfter)
		return
	}
	waiting := s.waiting(c)
	s.pendingAtOpen = cloned(s.pendingAtOpen)
	for _, pool := range waiting {
		s.pendingAtOpen[pool.Name] = pool.Gate.PendingNodes
		if pool.anyNode(func(node *Node) bool { return node.Targeted && c.Record.Takers[node.Name].State == Healthy }) {
			c.Record.Proven = union(c.Record.Proven, []string{pool.Name})
		}
		c.open([]*Pool{pool}, evaluation.summary(), s.lastNodeStart(c, notAfter, pool))
	}
}

func (s *rollStep) checkDue(c *call, now progress) bool {
	interval := c.Timing.CheckInterval
	if s.holding != "" {
		interval = c.Timing.RecheckInterval()
	}
	due := len(now.pending) != s.pending || c.Now.Sub(s.checked) >= interval || s.wantsToStart(c, now)
	return due && len(now.pending) > 0
}

// assess closes the gates on what the checks have found, and stops the rollout once that has had its time to clear.
func (s *rollStep) assess(c *call, evaluation *Evaluation, now progress) {
	s.checked = c.Now
	was := s.holding
	if was == "" {
		s.heldSince = c.Now
	}
	outOfTime := was != "" && c.Now.Sub(s.heldSince) >= c.Timing.Settle
	between := s.batched(c) && len(now.updating) == 0
	warnings := without(Unsettled(evaluation.Report), s.tolerated)
	switch {
	case allForced(c.pools):
		s.holding = ""
	case !evaluation.passed():
		s.holding = evaluation.summary()
	case between && len(now.harmed) > 0:
		s.holding = checks.List(now.harmed) + " did not come back well"
	case between && len(warnings) > 0 && !outOfTime:
		s.holding = "the last batch has not settled"
	case between:
		s.holding, s.tolerated = "", slices.Concat(s.tolerated, warnings)
	default:
		s.holding = ""
	}
	if s.holding == "" {
		if was != "" && s.batched(c) && len(now.updating) > 0 {
			// The gates stay closed, and must not go on naming a blocker that has cleared.
			c.hold(c.pools, s.closingReason(now))
		}
		return
	}
	if was == "" {
		c.logf("%s; it has %s to clear", s.holding, c.Timing.Settle)
	}
	c.hold(c.pools, s.holding)
	headline := blameChange(c, evaluation.Report)
	if headline != "" || outOfTime {
		c.noteNewMachines()
	}
	switch {
	case !outOfTime:
	case headline != "":
		c.stop(evaluation, "%s. The gate is closed, with %s still to go: %s", headline, checks.Count(len(now.pending), "node"), c.Record.wayOutOfHarm())
	default:
		c.stop(evaluation, "%s, with %s still to go. The gate is closed: %s", s.holding, checks.Count(len(now.pending), "node"), c.Record.waysOn())
	}
}

// notExpected names the pools that are not expected to arrive.
func (r *Record) notExpected(observed *Cluster) []string {
	held := r.Held
	for i := range observed.Pools {
		pool := &observed.Pools[i]
		if pool.pausedByOthers() && !slices.Contains(r.Pools, pool.Name) {
			held = union(held, []string{pool.Name})
		}
	}
	return held
}

// Unsettled lists the findings that are either the last trace of a reboot or the first of a fault: new warnings,
// and CNI pods that are still within their grace period. Only time tells which.
func Unsettled(report *checks.Report) (ids []string) {
	if report == nil {
		return nil
	}
	for check, finding := range report.Findings() {
		newWarning := finding.Severity == checks.Warn && finding.Baseline == checks.New
		if newWarning && slices.Contains(findings.Settling, check) || findings.CNIStarting.Is(check, finding) {
			ids = append(ids, finding.ID)
		}
	}
	return ids
}

func (s *rollStep) standsStill(c *call, now progress, progressed bool) bool {
	return s.stall.stopAtStandstill(c, s.turn(c), now, progressed || s.holding != "" || !s.soakingSince.IsZero())
}
