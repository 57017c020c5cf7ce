package machine

import (
	"slices"

	"example.com/flightgate/internal/control/gate"
)

// Early is the part of Next that cannot wait for the checks or for a confirmed observation. The driver calls it on each
// change that a watch shows. It only closes gates and notes who was chosen, so the observation may be out of date.
func Early(state State, input Input) (State, Plan) {
	m := &machine{State: state, Input: input}
	m.pools = m.Cluster.named(m.Record.Pools)
	if m.phase != driving || m.Request.DryRun || m.Superseded || !m.Record.Unfinished() || m.Record.Stopped != nil {
		return state, m.plan
	}
	m.holdNewPools(m.newPools())
	if m.Record.Step != Roll {
		return state, m.plan
	}
	open := where(m.pools, func(pool *Pool) bool { return pool.Gate.State == gate.Open })
	switch {
	case m.moved():
		m.hold(open, uncheckedChange)
	case len(m.Record.Returning) > 0:
	case m.takerIsMissing():
		m.hold(open, "a node that was taking the change has vanished")
	case m.inBatches():
		m.hold(where(open, m.batchChosen), m.closingReason(m.survey(m.pools)))
	}
	for _, pool := range m.pools {
		m.mark(Updating, pool.nodesWhere(func(node *Node) bool { return node.Targeted && m.Record.Takers[node.Name].State == Exposed })...)
	}
	return m.State, m.plan
}

func (m *machine) takerIsMissing() bool {
	for name, taker := range m.Record.Takers {
		has := func(pool Pool) bool { return pool.anyNode(func(node *Node) bool { return node.Name == name }) }
		if taker.took() && taker.State != Healthy && !slices.ContainsFunc(m.Cluster.Pools, has) {
			return true
		}
	}
	return false
}
