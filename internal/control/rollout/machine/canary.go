package machine

import (
	"cmp"
	"slices"
	"time"

	"example.com/flightgate/internal/mco"
)

// The canary is given its config directly, while every pool stays paused. So it is one node whatever maxUnavailable is,
// and stays one if the run is killed.

func (canary *Canary) awaited(pools []*Pool) bool {
	return canary.Enabled && !canary.Passed && !allForced(pools)
}

// startSmall makes a config that has been rendered anew start with one batch again, or with one node, if possible the same.
func (r *Record) startSmall(pools []*Pool) {
	changed := where(pools, func(pool *Pool) bool { return pool.Target != r.checked(pool.Name) })
	if len(changed) == 0 {
		return
	}
	r.Proven = without(r.Proven, namesOf(changed))
	canary := &r.Canary
	canary.Passed = false
	if !slices.ContainsFunc(changed, func(pool *Pool) bool { return pool.anyNode(canary.is) }) {
		canary.Node = ""
	}
}

func (canary *Canary) is(node *Node) bool { return node.Name == canary.Node }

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

// started returns the node that has been given the change, or nil. A node that got it in another way serves as well.
func (canary *Canary) started(pools []*Pool) (started *Node) {
	for _, pool := range pools {
		for i := range pool.Nodes {
			node := &pool.Nodes[i]
			if node.Targeted && (canary.is(node) || started == nil && pool.pending()) {
				started = node
			}
		}
	}
	return started
}

// choose chooses a node that MCO could choose too, from the first pool. It returns nil if there is none yet.
func (canary *Canary) choose(pools []*Pool) (*Pool, *Node) {
	pending := inRolloutOrder(where(pools, (*Pool).pending))
	if len(pending) == 0 || pending[0].Building || pending[0].pausedByOthers() {
		return nil, nil
	}
	pool := pending[0]
	candidates := pool.nodesWhere(func(node *Node) bool { return node.mayBeChosen() && !node.Updating() })
	if pool.full() || len(candidates) == 0 {
		return nil, nil
	}
	return pool, candidates[max(0, slices.IndexFunc(candidates, canary.is))]
}

// watchCanary keeps the soak's clock, which starts again whenever something holds the rollout.
func (s *rollStep) watchCanary(c *call) {
	var canary *Node
	if c.Record.Canary.awaited(c.pools) && s.holding == "" && slices.ContainsFunc(c.pools, (*Pool).pending) {
		canary = c.Record.Canary.started(c.pools)
	}
	switch {
	case canary == nil || canary.Pending || canary.harmed():
		s.soakingSince = time.Time{}
	case s.soakingSince.IsZero():
		s.soakingSince = c.Now
		c.logf("the canary %s has updated; watching it for %s", canary.Name, c.Record.Canary.Soak)
		if soak := c.Record.Canary.Soak; soak > 0 {
			c.hold(c.pools, "the canary "+canary.Name+" is healthy, and soaks until "+c.Now.Add(soak).UTC().Format("15:04 UTC"))
		}
	}
}

// canaryNeedsVerdict reports whether the canary is ready to start, or has soaked for long enough.
func (s *rollStep) canaryNeedsVerdict(c *call) bool {
	if c.Record.Canary.started(c.pools) == nil {
		pool, node := c.Record.Canary.choose(c.pools)
		return node != nil && !s.window(c).excludes(pool)
	}
	since := s.soakingSince
	return !since.IsZero() && c.Now.Sub(since) >= c.Record.Canary.Soak
}

func (s *rollStep) advanceCanary(c *call, notAfter time.Time) {
	if canary := c.Record.Canary.started(c.pools); canary != nil {
		c.logf("the canary %s has passed; the pools follow in turn", canary.Name)
		c.Record.Canary.Node, c.Record.Canary.Passed, s.soakingSince, c.eager = canary.Name, true, time.Time{}, true
		return
	}
	pool, node := c.Record.Canary.choose(c.pools)
	c.logf("the canary is %s, of pool %s", node.Name, pool.Name)
	c.Record.Canary.Node = node.Name
	c.Record.expect(pool.Target.Rendered)
	c.mark(Updating, node)
	c.do(Action{Kind: UpdateNode, Node: node.Name, Revision: pool.Target, NotAfter: s.lastNodeStart(c, notAfter, pool)})
}
