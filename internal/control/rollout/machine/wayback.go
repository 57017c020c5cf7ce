package machine

import (
	"maps"
	"slices"
	"strings"
)

// No finding holds nodes that go back. This file says what counts as back.

// atStart reports whether a pool's target is what it ran when the rollout began. A pool that has joined since ran nothing,
// and is back when the others are, if it adds no MachineConfig of its own but those that MCO makes for every pool.
func (m *machine) atStart(pool *Pool) bool {
	record := &m.Record
	if _, known := record.Ran[pool.Name]; known {
		return record.ran(pool.Name, pool.Target.Rendered, pool.Target.Image)
	}
	if slices.ContainsFunc(m.pools, func(other *Pool) bool { _, known := record.Ran[other.Name]; return known && !m.atStart(other) }) {
		return false
	}
	added := without(pool.Sources, slices.Concat(slices.Collect(maps.Values(record.RanSources))...))
	return !slices.ContainsFunc(added, func(name string) bool {
		return !strings.HasPrefix(name, "97-"+pool.Name+"-generated-") && !strings.HasPrefix(name, "98-"+pool.Name+"-generated-")
	})
}

func (r *Record) ran(pool, rendered, image string) bool {
	ranImage, known := r.RanImages[pool]
	return r.Ran[pool] == rendered && (!known || ranImage == image)
}

// ranAtStart reports whether a node is on, or on its way to, what some pool ran when the rollout began.
func (r *Record) ranAtStart(node *Node) bool {
	for pool := range r.Ran {
		if r.ran(pool, node.Desired, node.DesiredImage) {
			return true
		}
	}
	return false
}

// isWayBack reports whether a pool's target needs no check. A config that the pool has completed since the start is the change
// itself, so it is a way back only for nodes that have gone beyond it, and not for one that joins on an older config.
func (m *machine) isWayBack(pool *Pool) bool {
	if m.atStart(pool) {
		return true
	}
	completed := pool.Target.Rendered == pool.Completed && (pool.Target.Image == "" || pool.Target.Image == m.Record.RanImages[pool.Name])
	return completed && !pool.anyNode(func(node *Node) bool {
		return node.Pending && (!m.Record.Takers[node.Name].took() || m.Record.ranAtStart(node))
	})
}

// goingBack returns the pools with pending nodes if each of them only returns, from another config of its own, to one that isBack.
func goingBack(pools []*Pool, isBack func(*Pool) bool) []*Pool {
	pending := where(pools, (*Pool).pending)
	for _, pool := range pending {
		target := pool.Target.Rendered
		strayed := pool.anyNode(func(node *Node) bool { return sibling(node.Current, target) || sibling(node.Desired, target) })
		if !strayed || !isBack(pool) {
			return nil
		}
	}
	return pending
}

// completedTarget is all that is known of the way back before a rollout is on record.
func completedTarget(pool *Pool) bool { return pool.Target.Rendered == pool.Completed }
