package machine

import (
	"slices"

	"example.com/flightgate/checks"
)

// Follow is Next for `post --wait`: it follows a rollout that somebody else has started, until that has arrived or stands
// still. Only the request's Pools count, and with none it follows every pool that is not held across an upgrade.
func Follow(state State, input Input) (State, Plan) {
	m := &machine{State: state, Input: input, plan: Plan{Wait: input.Timing.Poll}}
	for i := range m.Cluster.Pools {
		pool := &m.Cluster.Pools[i]
		named := len(m.Request.Pools) == 0 || slices.Contains(m.Request.Pools, pool.Name)
		if named && (!pool.Gate.Held || !pool.Gate.Paused) {
			m.pools = append(m.pools, pool)
		}
	}
	if gone := without(m.Request.Pools, namesOf(m.Cluster.named(m.Request.Pools))); len(gone) > 0 && m.Interrupt == nil {
		m.refuse("pool %s has been deleted, and MCO moves its nodes to whichever pool selects them now", checks.List(gone))
	} else {
		m.follow()
	}
	// Whoever waits makes the report, and nothing is written.
	m.plan.Actions = nil
	return m.State, m.plan
}

func (m *machine) follow() {
	if m.Interrupt != nil {
		m.end(End{Err: m.Interrupt})
		return
	}
	now, version := m.survey(m.pools), &m.Cluster.Version
	arrived := now.arrived && version.progressLine() == ""
	// MCO's counts lag behind the nodes, and also cover an image that is being built.
	counting := !now.arrived && len(now.pending) == 0
	moving := m.showProgress(now.line+version.progressLine()) || now.atWork() || counting || version.Upgrading && !version.Failing
	switch {
	case m.stalled(m.Timing.Settle, moving || arrived):
		m.refuse("the rollout has stood still for %s: %s", m.Timing.Settle, m.progress)
	case !arrived:
		m.phase = starting
	case m.phase != awaitingRender:
		// A change that was applied a moment ago shows in no status yet.
		m.phase, m.draft, m.plan.Wait = awaitingRender, Record{Pools: namesOf(m.pools)}, 0
		m.step = stepMemory{since: m.Now}
	case m.rendered(&m.draft, "what was applied has not reached the nodes"):
		m.end(End{})
	}
}
