package scheduler

import (
	"slices"

	"example.com/flightgate/internal/checks/internal/rehearsal/model"
)

// candidates returns the eligible nodes that a pod's rules about other pods may allow, so that a search need not ask
// each node in turn. With preempting set it applies only the rules that no preemption can change.
// The set is valid until the next call.
func (sched *Scheduler) candidates(class *model.EquivalenceClass, limits []spreadLimit, preempting bool) model.NodeSet {
	if class.Pinned {
		return class.Eligible
	}
	nodes := append(sched.scratch[:0], class.Eligible...)
	sched.scratch = nodes
	fixed := func(counter *model.Counter) bool { return !preempting || counter.LowestPriority >= class.Priority }
	for _, counter := range class.Rules.AntiAffinity {
		if fixed(counter) {
			sched.dropAbove(nodes, counter, 0, nil)
		}
	}
	for _, limit := range limits {
		if fixed(limit.spread.Counter) {
			sched.dropAbove(nodes, limit.spread.Counter, limit.most, limit.skipped)
		}
	}
	for _, counters := range [][]*model.Counter{class.Rules.Affinity, class.Rules.Mounts} {
		for _, counter := range counters {
			if fixed(counter) && len(sched.counts[counter.Index]) > 0 {
				sched.keepOccupied(nodes, counter)
			}
		}
	}
	return nodes
}

// dropAbove takes out the nodes whose domain counts more than most, not counting the skipped pods.
func (sched *Scheduler) dropAbove(nodes model.NodeSet, counter *model.Counter, most int32, skipped map[int32]int32) {
	if levels := sched.levelsOf(counter); levels != nil && most >= 0 {
		// Here skipped pods are on cordoned nodes, which take no such pod anyway.
		if int(most) < len(levels) {
			nodes.Drop(levels[most])
		}
		return
	}
	for domain, count := range sched.counts[counter.Index] {
		if count-skipped[domain] > most {
			for _, block := range counter.Topology.Members[domain] {
				nodes[block.Index] &^= block.Nodes
			}
		}
	}
}

func (sched *Scheduler) keepOccupied(nodes model.NodeSet, counter *model.Counter) {
	outside := slices.Clone(nodes)
	sched.dropAbove(outside, counter, 0, nil)
	nodes.Drop(outside)
}

// levels holds a counter's values as sets: the set at index i has the nodes that count more than i.
type levels []model.NodeSet

// levelsOf returns nil unless a counter is by node and spans many. From its first use, updateCounters keeps it up to date.
func (sched *Scheduler) levelsOf(counter *model.Counter) levels {
	counts := sched.counts[counter.Index]
	if sched.levels[counter.Index] == nil && counter.Topology.PerNode && len(counts) > model.BlockSize {
		for n, domain := range counter.Topology.DomainOf {
			for level := range counts[domain] {
				sched.setLevel(counter, level, n, true)
			}
		}
	}
	return sched.levels[counter.Index]
}

func (sched *Scheduler) setLevel(counter *model.Counter, level int32, n int, above bool) {
	if int(level) == len(sched.levels[counter.Index]) {
		sched.levels[counter.Index] = append(sched.levels[counter.Index], make(model.NodeSet, len(sched.state.Up)))
	}
	sched.levels[counter.Index][level].Put(n, above)
}

// lowest is the least that any of some nodes counts.
func (l levels) lowest(nodes model.NodeSet) int32 {
	for level, above := range l {
		if !nodes.Within(above) {
			return int32(level)
		}
	}
	return int32(len(l))
}
