package machine

import "slices"

// checkStep decides which way the nodes go.
type checkStep struct{}

func (s checkStep) clone() step { return &s }

func (s *checkStep) run(c *call) {
	if c.rerender() || !c.secure(uncheckedChange) {
		return
	}
	if c.Record.Aborting {
		s.checkAbort(c)
		return
	}
	c.Record.Returning = namesOf(goingBack(c.pools, c.wayBack().includes))
	switch {
	case len(c.Record.Returning) > 0:
		c.logf("the pools are going back to what they ran, which no finding holds")
	case !slices.ContainsFunc(c.pools, (*Pool).pending):
		if c.Record.To == "" {
			c.logf("the rendered configs have not changed")
		}
		c.goTo(Postflight)
		return
	}
	c.goTo(Roll)
}

// checkAbort opens the way only for pools whose nodes have to go back, and only to a config that they have run.
func (s *checkStep) checkAbort(c *call) {
	returning, diverted := c.wayBack().sortForAbort()
	c.Record.Returning = namesOf(returning)
	switch {
	case len(returning) > 0:
		c.Record.WentBack = true
		c.goTo(Roll)
	case len(diverted) > 0:
		c.refuseDiverted(diverted)
	case c.Record.WentBack:
		c.goTo(Postflight)
	default:
		c.goTo(Finish)
	}
}
