package rollout

import (
	"slices"
	"strings"
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/control/rollout/machine"
)

// The invariants. A violation starts with one of these.
const (
	opensOnlyOnGo     = "nothing starts without a fresh go, a force, or a config that the pool has completed"
	completeIsTrue    = "what a run claims has happened"
	closesOnExit      = "a run ends with its gates closed and its outcome stated"
	pausesAreDeclared = "a run says what it leaves paused, and how to release it"
	finishesInTheEnd  = "once the faults stop, the same command finishes"
	onlyHolderWrites  = "only the holder of the Lease writes"
	keepsToWindow     = "nothing starts that would end after the window"
	harmIsBounded     = "a change that breaks nodes reaches one batch, or its canary"
	healthyMayLeave   = "a node that came back healthy and was scaled away stops nothing"
	newPoolIsHeld     = "a pool that is made in mid-rollout takes nothing unchecked"
	keepsItsRules     = "a resumed rollout goes by the rules that it began with"
	keepsItsRecord    = "a run that did not end in go keeps its record, and does not say complete"
	sparesOthersEdits = "an abort overwrites no edit of somebody else's unasked"
)

// watchdog is what the invariants remember beyond one run. It takes nothing from the machine's own memory.
type watchdog struct {
	// began is the command that began the rollout on record, and windowEnd the end of the window that it is in.
	began      *machine.Request
	windowEnd  time.Time
	windowUsed bool
	// harmed counts, for each pool, the nodes that were given a config which breaks them.
	harmed map[string]int
	// meddled says that somebody else has let nodes roll, or changed what they roll.
	meddled bool
	// scaledAway names the nodes that were on record as healthy when they began to leave.
	scaledAway []string
}

func (s *simulation) noteStart(request *machine.Request) {
	if request.Abort || request.AcceptLost != nil {
		s.harmed = nil
	}
	if request.Window > 0 && (request.Reason != "" || s.windowUsed && s.clock.After(s.windowEnd)) {
		s.windowEnd = request.WindowEnd
	}
}

// noteRecord is called before a record is stored.
func (r *simRun) noteRecord(next *machine.Record) {
	switch {
	case !next.Unfinished() || next.Step == machine.Held:
		r.began = nil
	case r.began == nil && r.driver.state.Active():
		r.began, r.windowEnd, r.windowUsed = &r.request, r.request.WindowEnd, false
	}
	r.windowUsed = r.windowUsed || next.Stopped != nil && strings.Contains(next.Stopped.Reason, "held for the next window")
	if gone := slices.IndexFunc(next.Lost, func(name string) bool { return slices.Contains(r.scaledAway, name) }); gone >= 0 && !r.meddled {
		r.violate(healthyMayLeave, "%s counts as lost", next.Lost[gone])
	}
}

// checkChoice is called when MCO, or a run, gives a node a config.
func (s *simulation) checkChoice(pool *simPool, node *simNode, target config) {
	alive := s.holder != nil && !s.holder.killed
	if pool.seenBy != nil && pool.seenBy == s.holder && alive && pool.gate.State == gate.Released && target&s.change != 0 && s.record.Step != machine.Finish {
		s.violate(newPoolIsHeld, "%s was given %s", node.name, pool.nameOf(target))
	}
	if target&s.breaks == 0 || node.desired&s.breaks != 0 {
		return
	}
	// Nothing holds a pool that a killed run has left open, or one that no run has had the time to see.
	if !alive || pool.gate.State == gate.Released {
		s.meddled = true
	}
	if s.harmed == nil {
		s.harmed = map[string]int{}
	}
	s.harmed[pool.name]++
	tooMany := s.harmed[pool.name] > pool.width || s.began != nil && s.began.Canary && (len(s.harmed) > 1 || s.harmed[pool.name] > 1)
	if tooMany && !s.meddled {
		s.violate(harmIsBounded, "%s is one too many: %v", node.name, s.harmed)
	}
}

func (r *simRun) checkRules() {
	if r.began != nil && r.driver.state.Active() && r.began.Judging.Strict && !r.judging.Strict {
		r.violate(keepsItsRules, "the checks ran without --strict")
	}
}

func (r *simRun) checkEnd() {
	message, state := r.result.Message, &r.driver.state
	claimsChange := !r.request.Change.Empty() && (strings.HasPrefix(message, "the rollout is complete") || message == "there is nothing to roll")
	if claimsChange && r.lacking {
		r.violate(completeIsTrue, "%q, and a node lacks the change", message)
	}
	if strings.HasPrefix(message, "the rollout has been taken back") && r.keeping {
		r.violate(completeIsTrue, "%q, and a node has the change", message)
	}
	failed := r.result.Report != nil && r.result.Report.Verdict != checks.Go
	if failed && state.Active() && state.Record.Refusal == "" && (!state.Record.Unfinished() || strings.Contains(message, "is complete")) {
		r.violate(keepsItsRecord, "%q", message)
	}
	if message == "" {
		r.violate(closesOnExit, "the run said nothing")
	}
	// A run that is stopped before it has taken anything on has no gates.
	if !state.Active() && r.driver.input.Interrupt != nil {
		return
	}
	for _, pool := range r.pools {
		_, g := r.gateOf(pool.gate.Object)
		its := slices.Contains(state.Record.Pools, pool.name) || slices.Contains(r.wrote, pool.name)
		if its && g.State == gate.Open && g.Owner == machine.DefaultOwner {
			r.violate(closesOnExit, "pool %s is open", pool.name)
		}
		holds := g.PausedByGate && g.Owner != "" && g.Owner != gate.GuardOwner && (its && state.Active() || slices.Contains(r.wrote, pool.name))
		if holds && !strings.Contains(strings.Join(r.result.Notes, ""), "flightgate gate release --pool "+pool.name) {
			r.violate(pausesAreDeclared, "pool %s is paused", pool.name)
		}
	}
}

func (r *simRun) checkMove(before, after gate.Gate) {
	pool := r.pool(after.Object.Name)
	opens := before.State != gate.Open && after.State == gate.Open || before.Paused && !after.Paused
	if pool == nil || !opens || pool.pending() == 0 || r.leadsBack(pool) {
		return
	}
	if slices.ContainsFunc(pool.nodes, func(node simNode) bool { return node.desired != pool.target && node.busy == 0 }) {
		r.checkWindow(pool.name)
	}
	if !r.hasFreshGo() || r.passed.Revisions[pool.name] != pool.revision() {
		r.violate(opensOnlyOnGo, "pool %s was opened on %s", pool.name, pool.revision().Rendered)
	}
}

// leadsBack is false for a config that the pool has completed in this rollout, if it would take a node from what the pool ran before.
func (r *simRun) leadsBack(pool *simPool) bool {
	if pool.inherits != "" && r.record.Ran[pool.name] == "" && pool.target == r.pool(pool.inherits).completedBefore {
		return true
	}
	lagging := slices.ContainsFunc(r.lastSeen.Pool(pool.name).Nodes, func(node machine.Node) bool { return node.Desired == pool.nameOf(pool.completedBefore) })
	return pool.target == pool.completedBefore || pool.target == pool.completed && !lagging
}

func (r *simRun) checkWindow(started string) {
	if r.began != nil && r.began.Window > 0 && r.clock.Add(simNodeTime).After(r.windowEnd) {
		r.violate(keepsToWindow, "%s was let go", started)
	}
}

func (r *simRun) hasFreshGo() bool {
	return r.passed != nil && r.clock.Sub(r.passed.At) <= machine.Freshness
}
