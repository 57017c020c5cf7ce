package machine

import (
	"slices"
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/findings"
	"example.com/flightgate/internal/control/gate"
)

// rollMemory is what one Roll step remembers.
type rollMemory struct {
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
	window       windowMemory
}

// roll opens the gates while the checks allow it, until every node has arrived.
func (m *machine) roll() {
	if m.rerender() {
		return
	}
	if len(m.Record.Returning) > 0 {
		m.rollBack()
		return
	}
	if m.stopAtLoss() {
		return
	}
	m.renewBaseline()
	now := m.survey(m.pools)
	progressed := m.showProgress(now.line)
	if now.arrived {
		m.goTo(Postflight)
		return
	}
	memory := &m.step.roll
	if now.rebooting || len(now.pending) != memory.pending {
		memory.heldSince = m.Now
	}
	m.timeBatches()
	secure := m.secure(m.closingReason(now), m.mayStayOpen()...)
	if m.plan.End != nil {
		return
	}
	if m.Evaluation != nil {
		m.assess(m.Evaluation, now)
	}
	if m.plan.End != nil || !secure || m.stopAtWindow(now) || m.standsStill(now, progressed) {
		return
	}
	m.watchCanary()
	if m.mayGoOn(now) {
		m.goOn(m.Evaluation)
	} else if m.checkDue(now) {
		memory.pending, memory.idle = len(now.pending), len(now.updating) == 0
		m.evaluate(m.rollScope())
	}
	if m.inBatches() && len(m.turn()) > 0 && len(now.updating) == 0 && memory.holding == "" {
		// The pause must come before the batch that is about to start has ended.
		m.plan.Wait = min(m.plan.Wait, time.Second)
	}
}

func (m *machine) rollScope() checks.Scope {
	return checks.Scope{Phase: checks.Pre, Pools: m.Record.Pools, Held: m.notExpected(), Underway: true}
}

// inBatches reports whether each pool is paused behind its batch. The first always is: a change that breaks nodes then reaches
// no other, even if the run is killed or the broken nodes are deleted.
func (m *machine) inBatches() bool {
	return m.Record.Stepwise || m.hasWindow() || slices.ContainsFunc(m.turn(), func(pool *Pool) bool {
		return !m.proven(pool) && !pool.Gate.Forced()
	})
}

// turn returns the pools whose nodes may roll now.
func (m *machine) turn() []*Pool {
	pending := where(m.pools, (*Pool).pending)
	switch {
	case !m.Record.Canary.Enabled || len(pending) == 0:
	case m.awaitsCanary():
		return nil
	default:
		pending = inRolloutOrder(pending)[:1]
	}
	return slices.DeleteFunc(pending, m.outOfWindow)
}

// mayStayOpen leaves out a pool that has arrived, since an open gate would let anybody's next change through.
func (m *machine) mayStayOpen() []*Pool {
	if m.step.roll.holding != "" {
		return nil
	}
	turn, inBatches := m.turn(), m.inBatches()
	return where(m.pools, func(pool *Pool) bool {
		if !pool.pending() {
			return !pool.Counted
		}
		return slices.Contains(turn, pool) && (!inBatches || !m.batchChosen(pool))
	})
}

func (m *machine) closingReason(now progress) string {
	if holding := m.step.roll.holding; holding != "" {
		return holding
	}
	if len(now.updating) > 0 {
		return "waiting for " + checks.List(now.updating) + " to finish; the next batch is checked after that"
	}
	return "the next batch waits for its check"
}

// batchChosen reports whether MCO has chosen nodes of a pool, and others wait. A pause lets the chosen finish, and no other begin.
// A pause would leave MCO's UpdateInProgress taint on the last batch, which holds nothing back. If that is also the first, it is
// paused behind once it has gone down, so that no machine which replaces it gets the change.
func (m *machine) batchChosen(pool *Pool) bool {
	pendingThen, opened := m.step.roll.pendingAtOpen[pool.Name]
	chosen := pool.anyNode((*Node).Updating) || opened && (pool.anyNode((*Node).harmed) || pool.Gate.PendingNodes != pendingThen)
	firstIsDown := !m.proven(pool) && pool.anyNode(func(node *Node) bool { return node.Targeted && !node.Ready })
	return chosen && (pool.anyNode((*Node).unstarted) || firstIsDown)
}

func (m *machine) proven(pool *Pool) bool { return slices.Contains(m.Record.Proven, pool.Name) }

// batched reports whether each start waits for the nodes before it.
func (m *machine) batched() bool { return m.inBatches() || m.Record.Canary.Enabled }

// waiting returns the pools whose turn it is, and whose gate is still closed.
func (m *machine) waiting() []*Pool {
	return where(m.turn(), func(pool *Pool) bool { return pool.Gate.State != gate.Open })
}

// wantsToStart reports whether only a go is lacking for more nodes to start.
func (m *machine) wantsToStart(now progress) bool {
	if m.step.roll.holding != "" || m.batched() && len(now.updating) > 0 {
		return false
	}
	return len(m.waiting()) > 0 || m.awaitsCanary() && m.canaryNeedsVerdict()
}

// mayGoOn is the one place that lets nodes start on a config that they have not run.
func (m *machine) mayGoOn(now progress) bool {
	evaluation, memory := m.Evaluation, &m.step.roll
	if !m.wantsToStart(now) || !m.fresh(evaluation) || !evaluation.passed() {
		return false
	}
	if m.batched() && (!memory.idle || memory.pending != len(now.pending)) {
		return false
	}
	return !slices.ContainsFunc(m.pools, func(pool *Pool) bool { return evaluation.Revisions[pool.Name] != pool.Target })
}

func (m *machine) goOn(evaluation *Evaluation) {
	notAfter := evaluation.At.Add(Freshness)
	if m.awaitsCanary() {
		m.advanceCanary(notAfter)
		return
	}
	waiting, memory := m.waiting(), &m.step.roll
	memory.pendingAtOpen = cloned(memory.pendingAtOpen)
	for _, pool := range waiting {
		memory.pendingAtOpen[pool.Name] = pool.Gate.PendingNodes
		if pool.anyNode(func(node *Node) bool { return node.Targeted && m.Record.Takers[node.Name].State == Healthy }) {
			m.Record.Proven = union(m.Record.Proven, []string{pool.Name})
		}
		m.open([]*Pool{pool}, evaluation.summary(), m.lastNodeStart(notAfter, pool))
	}
}

func (m *machine) checkDue(now progress) bool {
	interval := m.Timing.CheckInterval
	if m.step.roll.holding != "" {
		interval = m.Timing.RecheckInterval()
	}
	due := len(now.pending) != m.step.roll.pending || m.Now.Sub(m.step.checked) >= interval || m.wantsToStart(now)
	return due && len(now.pending) > 0
}

// assess closes the gates on what the checks have found, and stops the rollout once that has had its time to clear.
func (m *machine) assess(evaluation *Evaluation, now progress) {
	memory := &m.step.roll
	m.step.checked = m.Now
	was := memory.holding
	if was == "" {
		memory.heldSince = m.Now
	}
	outOfTime := was != "" && m.Now.Sub(memory.heldSince) >= m.Timing.Settle
	between := m.batched() && len(now.updating) == 0
	warnings := without(Unsettled(evaluation.Report), memory.tolerated)
	switch {
	case allForced(m.pools):
		memory.holding = ""
	case !evaluation.passed():
		memory.holding = evaluation.summary()
	case between && len(now.harmed) > 0:
		memory.holding = checks.List(now.harmed) + " did not come back well"
	case between && len(warnings) > 0 && !outOfTime:
		memory.holding = "the last batch has not settled"
	case between:
		memory.holding, memory.tolerated = "", slices.Concat(memory.tolerated, warnings)
	default:
		memory.holding = ""
	}
	if memory.holding == "" {
		if was != "" && m.batched() && len(now.updating) > 0 {
			// The gates stay closed, and must not go on naming a blocker that has cleared.
			m.hold(m.pools, m.closingReason(now))
		}
		return
	}
	if was == "" {
		m.logf("%s; it has %s to clear", memory.holding, m.Timing.Settle)
	}
	m.hold(m.pools, memory.holding)
	headline := m.blameChange(evaluation.Report)
	if headline != "" || outOfTime {
		m.noteNewMachines()
	}
	switch {
	case !outOfTime:
	case headline != "":
		m.stop(evaluation, "%s. The gate is closed, with %s still to go: %s", headline, checks.Count(len(now.pending), "node"), m.wayOutOfHarm())
	default:
		m.stop(evaluation, "%s, with %s still to go. The gate is closed: %s", memory.holding, checks.Count(len(now.pending), "node"), m.waysOn())
	}
}

// noteNewMachines warns that MCO's server gives new machines a pool's target as soon as one node has reached it.
func (m *machine) noteNewMachines() {
	for _, pool := range m.pools {
		if pool.pending() && pool.Gate.PendingNodes < len(pool.Nodes) {
			m.note("A machine that joins pool %s now boots %s, although the gate is closed. Add none, and watch the autoscaler and MachineHealthChecks, until the change is fixed or taken back.",
				pool.Name, pool.Target.Rendered)
		}
	}
}

// standsStill stops a rollout that nothing holds and in which nothing moves, and reports whether it did.
func (m *machine) standsStill(now progress, progressed bool) bool {
	paused := where(m.turn(), func(pool *Pool) bool { return pool.pausedByOthers() && pool.Gate.State == gate.Open })
	limit := max(m.Timing.Settle, m.Timing.RenderTimeout)
	for _, pool := range paused {
		limit = m.Timing.Settle
		m.note("Pool %s has been paused by somebody else, and flightgate lifts only its own pause. While the rollout runs, this lets it go on: `%s`", pool.Name, unpauseCommand(pool))
	}
	busy := len(now.updating) > 0 || now.building || m.step.roll.holding != "" || !m.step.roll.soakingSince.IsZero()
	switch {
	case !m.stalled(limit, progressed || busy):
		return false
	case len(paused) > 0:
		m.refuse("pool %s has been paused by somebody else: run the same command, and unpause the pool once its gate has opened", checks.List(namesOf(paused)))
	default:
		m.refuse("nothing has moved for %s (%s): look for unavailable nodes, and at the machine-config controller; %s", checks.Duration(limit), now.line, m.waysOn())
	}
	return true
}

// notExpected names the pools that are not expected to arrive.
func (m *machine) notExpected() []string {
	held := m.Record.Held
	for i := range m.Cluster.Pools {
		pool := &m.Cluster.Pools[i]
		if pool.pausedByOthers() && !slices.Contains(m.Record.Pools, pool.Name) {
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
