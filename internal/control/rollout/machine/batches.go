package machine

import (
	"slices"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/gate"
)

// inBatches reports whether each pool is paused behind its batch. The first always is: a change that breaks nodes then reaches
// no other, even if the run is killed or the broken nodes are deleted.
func (s *rollStep) inBatches(c *call) bool {
	return c.Record.Stepwise || c.rules.Window > 0 || slices.ContainsFunc(s.turn(c), func(pool *Pool) bool {
		return !c.Record.proven(pool) && !pool.Gate.Forced()
	})
}

// turn returns the pools whose nodes may roll now.
func (r *Record) turn(pools []*Pool, window window) []*Pool {
	pending := where(pools, (*Pool).pending)
	switch {
	case !r.Canary.Enabled || len(pending) == 0:
	case r.Canary.awaited(pools):
		return nil
	default:
		pending = inRolloutOrder(pending)[:1]
	}
	return slices.DeleteFunc(pending, window.excludes)
}

func (s *rollStep) turn(c *call) []*Pool { return c.Record.turn(c.pools, s.window(c)) }

// mayStayOpen leaves out a pool that has arrived, since an open gate would let anybody's next change through.
func (s *rollStep) mayStayOpen(c *call) []*Pool {
	if s.holding != "" {
		return nil
	}
	turn, inBatches := s.turn(c), s.inBatches(c)
	return where(c.pools, func(pool *Pool) bool {
		if !pool.pending() {
			return !pool.Counted
		}
		return slices.Contains(turn, pool) && (!inBatches || !s.batchChosen(c, pool))
	})
}

func (s *rollStep) closingReason(now progress) string {
	if s.holding != "" {
		return s.holding
	}
	if len(now.updating) > 0 {
		return "waiting for " + checks.List(now.updating) + " to finish; the next batch is checked after that"
	}
	return "the next batch waits for its check"
}

// batchChosen reports whether MCO has chosen nodes of a pool, and others wait. A pause lets the chosen finish, and no other begin.
// A pause would leave MCO's UpdateInProgress taint on the last batch, which holds nothing back. If that is also the first, it is
// paused behind once it has gone down, so that no machine which replaces it gets the change.
func (s *rollStep) batchChosen(c *call, pool *Pool) bool {
	pendingThen, opened := s.pendingAtOpen[pool.Name]
	chosen := pool.anyNode((*Node).Updating) || opened && (pool.anyNode((*Node).harmed) || pool.Gate.PendingNodes != pendingThen)
	firstIsDown := !c.Record.proven(pool) && pool.anyNode(func(node *Node) bool { return node.Targeted && !node.Ready })
	return chosen && (pool.anyNode((*Node).unstarted) || firstIsDown)
}

func (r *Record) proven(pool *Pool) bool { return slices.Contains(r.Proven, pool.Name) }

// batched reports whether each start waits for the nodes before it.
func (s *rollStep) batched(c *call) bool { return s.inBatches(c) || c.Record.Canary.Enabled }

// waiting returns the pools whose turn it is, and whose gate is still closed.
func (s *rollStep) waiting(c *call) []*Pool {
	return where(s.turn(c), func(pool *Pool) bool { return pool.Gate.State != gate.Open })
}
