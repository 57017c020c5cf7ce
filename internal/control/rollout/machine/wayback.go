package machine

import (
	"maps"
	"slices"
	"strings"
)

// wayBack says what counts as back for a rollout's pools. No finding holds nodes that go back.
type wayBack struct {
	record *Record
	pools  []*Pool
}

func (c *call) wayBack() wayBack { return wayBack{&c.Record, c.pools} }

// atStart reports whether a pool's target is what it ran when the rollout began. A pool that has joined since ran nothing,
// and is back when the others are, if it adds no MachineConfig of its own but those that MCO makes for every pool.
func (w wayBack) atStart(pool *Pool) bool {
	record := w.record
	if _, known := record.Ran[pool.Name]; known {
		return record.ran(pool.Name, pool.Target.Rendered, pool.Target.Image)
	}
	if slices.ContainsFunc(w.pools, func(other *Pool) bool { _, known := record.Ran[other.Name]; return known && !w.atStart(other) }) {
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

// includes reports whether a pool's target needs no check. A config that the pool has completed since the start is the change
// itself, so it is a way back only for nodes that have gone beyond it, and not for one that joins on an older config.
func (w wayBack) includes(pool *Pool) bool {
	if w.atStart(pool) {
		return true
	}
	completed := pool.Target.Rendered == pool.Completed && (pool.Target.Image == "" || pool.Target.Image == w.record.RanImages[pool.Name])
	return completed && !pool.anyNode(func(node *Node) bool {
		return node.Pending && (!w.record.Takers[node.Name].took() || w.record.ranAtStart(node))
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

// sortForAbort splits the pools whose nodes still have the change by whether their target is the way back.
func (w wayBack) sortForAbort() (returning, diverted []*Pool) {
	for _, pool := range w.pools {
		ran, known := w.record.Ran[pool.Name]
		image, imageKnown := w.record.RanImages[pool.Name]
		touched := pool.anyNode(func(node *Node) bool {
			if !known {
				return node.Desired != "" && !w.record.ranAtStart(node)
			}
			newImage := imageKnown && node.DesiredImage != image || !imageKnown && !w.record.hasFiles() && pool.Layered && node.Targeted
			return node.Desired != "" && (node.Desired != ran || node.Current != ran) || newImage
		})
		switch {
		case !touched:
		case known && !w.record.hasFiles() && (pool.Target.Rendered != ran || pool.Layered && pool.Target.Image != image):
			diverted = append(diverted, pool)
		case !pool.pending():
		case w.includes(pool):
			returning = append(returning, pool)
		default:
			diverted = append(diverted, pool)
		}
	}
	return returning, diverted
}
