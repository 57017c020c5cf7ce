package machine

import (
	"cmp"
	"slices"
	"time"

	"example.com/flightgate/internal/mco"
)

// The canary is given its config directly, while every pool stays paused. So it is one node whatever maxUnavailable is,
// and stays one if the run is killed.

func (m *machine) awaitsCanary() bool {
	return m.Record.Canary.Enabled && !m.Record.Canary.Passed && !allForced(m.pools)
}

// startSmall makes a config that has been rendered anew start with one batch again, or with one node, if possible the same.
func (m *machine) startSmall() {
	changed := where(m.pools, func(pool *Pool) bool { return pool.Target != m.Record.checked(pool.Name) })
	if len(changed) == 0 {
		return
	}
	m.Record.Proven = without(m.Record.Proven, namesOf(changed))
	canary := &m.Record.Canary
	canary.Passed = false
	if !slices.ContainsFunc(changed, func(pool *Pool) bool { return pool.anyNode(m.isCanary) }) {
		canary.Node = ""
	}
}

func (m *machine) isCanary(node *Node) bool { return node.Name == m.Record.Canary.Node }

// inRolloutOrder puts the ordinary workers first, and the control plane last with the arbiter after the masters.
func inRolloutOrder(pools []*Pool) []*Pool {
	rank := func(pool *Pool) int {
		switch {
		case pool.Name == mco.ArbiterPool:
			return 3
		case pool.ControlPlane:
			return 2
		case pool.Name == mco.WorkerPool:
			return 0
		}
		return 1
	}
	sorted := slices.Clone(pools)
	slices.SortStableFunc(sorted, func(a, b *Pool) int { return cmp.Compare(rank(a), rank(b)) })
	return sorted
}

// startedCanary returns the node that has been given the change, or nil. A node that got it in another way serves as well.
func (m *machine) startedCanary() (canary *Node) {
	for _, pool := range m.pools {
		for i := range pool.Nodes {
			node := &pool.Nodes[i]
			if node.Targeted && (m.isCanary(node) || canary == nil && pool.pending()) {
				canary = node
			}
		}
	}
	return canary
}

// nextCanary chooses a node that MCO could choose too, from the first pool. It returns nil if there is none yet.
func (m *machine) nextCanary() (*Pool, *Node) {
	pending := inRolloutOrder(where(m.pools, (*Pool).pending))
	if len(pending) == 0 || pending[0].Building || pending[0].pausedByOthers() {
		return nil, nil
	}
	pool := pending[0]
	candidates := pool.nodesWhere(func(node *Node) bool { return node.mayBeChosen() && !node.Updating() })
	if pool.full() || len(candidates) == 0 {
		return nil, nil
	}
	return pool, candidates[max(0, slices.IndexFunc(candidates, m.isCanary))]
}

// watchCanary keeps the soak's clock, which starts again whenever something holds the rollout.
func (m *machine) watchCanary() {
	memory := &m.step.roll
	var canary *Node
	if m.awaitsCanary() && memory.holding == "" && slices.ContainsFunc(m.pools, (*Pool).pending) {
		canary = m.startedCanary()
	}
	switch {
	case canary == nil || canary.Pending || canary.harmed():
		memory.soakingSince = time.Time{}
	case memory.soakingSince.IsZero():
		memory.soakingSince = m.Now
		m.logf("the canary %s has updated; watching it for %s", canary.Name, m.Record.Canary.Soak)
	}
}

// canaryNeedsVerdict reports whether the canary is ready to start, or has soaked for long enough.
func (m *machine) canaryNeedsVerdict() bool {
	if m.startedCanary() == nil {
		pool, node := m.nextCanary()
		return node != nil && !m.outOfWindow(pool)
	}
	since := m.step.roll.soakingSince
	return !since.IsZero() && m.Now.Sub(since) >= m.Record.Canary.Soak
}

func (m *machine) advanceCanary(notAfter time.Time) {
	if canary := m.startedCanary(); canary != nil {
		m.logf("the canary %s has passed; the pools follow in turn", canary.Name)
		m.Record.Canary.Node, m.Record.Canary.Passed, m.step.roll.soakingSince, m.eager = canary.Name, true, time.Time{}, true
		return
	}
	pool, node := m.nextCanary()
	m.logf("the canary is %s, of pool %s", node.Name, pool.Name)
	m.Record.Canary.Node = node.Name
	m.expect(pool.Target.Rendered)
	m.mark(Updating, node)
	m.do(Action{Kind: UpdateNode, Node: node.Name, Revision: pool.Target, NotAfter: m.lastNodeStart(notAfter, pool)})
}
