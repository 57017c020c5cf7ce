package machine

import (
	"slices"

	"example.com/flightgate/internal/control/gate"
)

// Early is the part of Next that cannot wait for the checks or for a confirmed observation. The driver calls it on each
// change that a watch shows. It only closes gates and notes who was chosen, so the observation may be out of date.
func Early(state State, input Input) (State, Plan) {
	c := &call{State: state, Input: input}
	c.pools = c.Cluster.named(c.Record.Pools)
	if c.phase != driving || c.Request.DryRun || c.Superseded || !c.Record.Unfinished() || c.Record.Stopped != nil {
		return state, c.plan
	}
	c.holdNewPools(c.Record.newPools(&c.Input))
	if c.Record.Step != Roll {
		return state, c.plan
	}
	roll, rollsForward := c.step.(*rollStep)
	open := where(c.pools, func(pool *Pool) bool { return pool.Gate.State == gate.Open })
	switch {
	case c.Record.moved(c.pools):
		c.hold(open, uncheckedChange)
	case !rollsForward:
	case c.Record.takerIsMissing(c.Cluster):
		c.hold(open, "a node that was taking the change has vanished")
	case roll.inBatches(c):
		chosen := where(open, func(pool *Pool) bool { return roll.batchChosen(c, pool) })
		c.hold(chosen, roll.closingReason(c.survey(c.pools)))
	}
	for _, pool := range c.pools {
		c.mark(Updating, pool.nodesWhere(func(node *Node) bool { return node.Targeted && c.Record.Takers[node.Name].State == Exposed })...)
	}
	return c.State, c.plan
}

func (r *Record) takerIsMissing(observed *Cluster) bool {
	for name, taker := range r.Takers {
		has := func(pool Pool) bool { return pool.anyNode(func(node *Node) bool { return node.Name == name }) }
		if taker.took() && taker.State != Healthy && !slices.ContainsFunc(observed.Pools, has) {
			return true
		}
	}
	return false
}
