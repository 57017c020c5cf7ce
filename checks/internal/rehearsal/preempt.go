package rehearsal

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"example.com/flightgate/cluster"
)

// preemption is a way to make room on one node.
type preemption struct {
	node    int
	victims []*pod
	// breaches counts the victims whose budget has none to spare. The scheduler avoids them, but takes them if it must.
	breaches int
	highest  int32
}

func (p *play) mayPreempt(s *shape) bool {
	return s.priority > p.lowestPriority && !s.pinned && ptr.Deref(s.Spec.PreemptionPolicy, "") != corev1.PreemptNever
}

// preempt deletes pods of lower priority, and returns the node that it cleared or -1.
func (p *play) preempt(x *pod, among []int) int {
	candidates := x.shape.eligible.all()
	if among != nil {
		candidates = slices.Values(among)
	}
	var ways []preemption
	for n := range candidates {
		if way, works := p.preemptionOn(x.shape, n); works {
			if ways = append(ways, way); len(ways) == smallCluster {
				break
			}
		}
	}
	if len(ways) == 0 {
		return -1
	}
	best := slices.MinFunc(ways, func(a, b preemption) int {
		return cmp.Or(a.breaches-b.breaches, cmp.Compare(a.highest, b.highest), len(a.victims)-len(b.victims))
	})
	if p.dice != nil {
		// The last ties go by start times, which a rehearsal cannot know.
		ways = slices.DeleteFunc(ways, func(way preemption) bool { return way.breaches > best.breaches || way.highest > best.highest })
		best = ways[p.dice.IntN(len(ways))]
	}
	for _, victim := range best.victims {
		// A failing Job may have taken it with an earlier victim.
		if victim.active() {
			p.remove(victim)
		}
		p.bury(victim)
	}
	return best.node
}

func (p *play) preemptionOn(s *shape, n int) (way preemption, works bool) {
	if !p.open(s, n) {
		return way, false
	}
	var lower []*pod
	for _, other := range p.podsOn[n] {
		if other.shape.priority < s.priority && other.active() && !cluster.MirrorPod(other.origin.Pod) {
			lower = append(lower, other)
		}
	}
	if len(lower) == 0 {
		return way, false
	}
	for _, other := range lower {
		p.setAside(other, true)
	}
	fit := func() bool { return p.misfitOn(s, n, p.limitsOf(s)) == fits }
	works = fit()
	// Each is spared if the newcomer still fits: first those that a budget protects, and then by priority.
	p.arrange(lower)
	slices.SortStableFunc(lower, func(a, b *pod) int {
		return cmp.Or(falseFirst(p.spare(a), p.spare(b)), cmp.Compare(b.shape.priority, a.shape.priority))
	})
	way.node = n
	for _, other := range lower {
		if p.setAside(other, false); works && !fit() {
			p.setAside(other, true)
			way.victims = append(way.victims, other)
		}
	}
	for i, victim := range way.victims {
		p.setAside(victim, false)
		if i == 0 || victim.shape.priority > way.highest {
			way.highest = victim.shape.priority
		}
		if !p.spare(victim) {
			way.breaches++
		}
	}
	return way, works
}

func (p *play) setAside(x *pod, aside bool) {
	if x.aside = aside; aside {
		p.weigh(x, -1)
	} else {
		p.weigh(x, 1)
	}
}

func (p *play) spare(x *pod) bool {
	return !slices.ContainsFunc(x.budgets, func(b *budget) bool { return !p.allowsOne(b) })
}
