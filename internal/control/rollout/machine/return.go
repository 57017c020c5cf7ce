package machine

import (
	"slices"
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/gate"
)

// returnStep is Roll for nodes that go back. It asks no check, and stops only when the nodes that are left need a person.
type returnStep struct {
	stall stallClock
}

func (s returnStep) clone() step { return &s }

func (s *returnStep) run(c *call) {
	if c.rerender() {
		return
	}
	pools := c.Cluster.named(c.Record.Returning)
	if slices.ContainsFunc(pools, func(pool *Pool) bool { return !c.wayBack().includes(pool) }) {
		c.goTo(Check)
		return
	}
	if !c.secure("another pool is going back", pools...) {
		return
	}
	now := c.survey(pools)
	if now.arrived {
		c.Recovery = nil
		s.afterReturn(c)
		return
	}
	c.open(where(pools, func(pool *Pool) bool { return pool.Gate.State == gate.Closed && pool.pending() }), "the way back", time.Time{})
	steps := recovery(pools)
	c.showRecovery(steps)
	moving := c.showProgress(now.line) || now.atWork()
	switch {
	case len(steps) > 0 && s.stall.outlasts(c.Now, c.Timing.Settle, moving):
		c.refuse("MCO cannot take %s back: follow the recovery steps, and run the same command", checks.Count(len(steps), "node"))
	case len(steps) == 0:
		s.stall.stopAtStandstill(c, c.Record.turn(c.pools, c.window(nil)), now, moving)
	}
}

func (s *returnStep) afterReturn(c *call) {
	if _, diverted := c.wayBack().sortForAbort(); c.Record.Aborting && len(diverted) > 0 {
		c.refuseDiverted(diverted)
		return
	}
	c.goTo(Postflight)
}
