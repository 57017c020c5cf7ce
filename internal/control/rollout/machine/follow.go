package machine

import (
	"slices"

	"example.com/flightgate/checks"
)

// Follow is Next for `post --wait`: it follows a rollout that somebody else has started, until that has arrived or stands
// still. Only the request's Pools count, and with none it follows every pool that is not held across an upgrade.
func Follow(state State, input Input) (State, Plan) {
	c := newCall(state, input, &followStep{})
	c.pools = nil
	for i := range c.Cluster.Pools {
		pool := &c.Cluster.Pools[i]
		named := len(c.Request.Pools) == 0 || slices.Contains(c.Request.Pools, pool.Name)
		if named && (!pool.Gate.Held || !pool.Gate.Paused) {
			c.pools = append(c.pools, pool)
		}
	}
	if gone := without(c.Request.Pools, namesOf(c.Cluster.named(c.Request.Pools))); len(gone) > 0 && c.Interrupt == nil {
		c.refuse("pool %s has been deleted, and MCO moves its nodes to whichever pool selects them now", checks.List(gone))
	} else {
		c.step.run(c)
	}
	// Whoever waits makes the report, and nothing is written.
	c.plan.Actions = nil
	return c.State, c.plan
}

// followStep is the only step of Follow.
type followStep struct {
	stall stallClock
	// arrived is set while only the rendered configs of pools are left to look at.
	arrived bool
	pools   []string
	render  renderWait
}

func (s followStep) clone() step { return &s }

func (s *followStep) run(c *call) {
	if c.Interrupt != nil {
		c.end(End{Err: c.Interrupt})
		return
	}
	now, version := c.survey(c.pools), &c.Cluster.Version
	arrived := now.arrived && version.progressLine() == ""
	// MCO's counts lag behind the nodes, and also cover an image that is being built.
	counting := !now.arrived && len(now.pending) == 0
	moving := c.showProgress(now.line+version.progressLine()) || now.atWork() || counting || version.Upgrading && !version.Failing
	switch {
	case s.stall.outlasts(c.Now, c.Timing.Settle, moving || arrived):
		c.refuse("the rollout has stood still for %s: %s", c.Timing.Settle, c.progress)
	case !arrived:
		s.arrived = false
	case !s.arrived:
		// A change that was applied a moment ago shows in no status yet.
		*s = followStep{arrived: true, pools: namesOf(c.pools), render: renderWait{began: c.Now}}
		c.plan.Wait = 0
	case s.render.done(c, &Record{Pools: s.pools}, "what was applied has not reached the nodes"):
		c.end(End{})
	}
}

func (s *followStep) query(*Record) Query {
	if !s.arrived {
		return Query{}
	}
	return Query{Pools: s.pools}
}
