package scheduler

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/rehearsal/model"
)

// preemption is a way to make room on one node.
type preemption struct {
	node    int
	victims []*model.Pod
	// violations counts the victims whose budget has none to spare. The scheduler avoids them, but takes them if it must.
	violations int
	highest    int32
}

func (sched *Scheduler) mayPreempt(class *model.EquivalenceClass) bool {
	return class.Priority > sched.model.LowestPriority && !class.Pinned && ptr.Deref(class.Spec.PreemptionPolicy, "") != corev1.PreemptNever
}

// preempt deletes pods of lower priority, and returns the node that it cleared or -1.
func (sched *Scheduler) preempt(pod *model.Pod, among []int, leadsLine bool) int {
	hopeful := pod.Class.Eligible
	if among == nil && len(hopeful) > 1 {
		hopeful = sched.candidates(pod.Class, sched.limitsOf(pod.Class), true)
	}
	nodes := hopeful.All()
	if among != nil {
		nodes = slices.Values(among)
	} else if sched.strategy.rand != nil && !leadsLine {
		// Each node's pods are shuffled, hopeful or not, so that a seed's later choices do not depend on the narrowing.
		nodes = pod.Class.Eligible.All()
	}
	var ways []preemption
	for n := range nodes {
		lower := sched.preemptible(pod.Class, n)
		if len(lower) == 0 || !hopeful.Has(n) {
			continue
		}
		if way, works := sched.preemptionOn(pod.Class, n, lower); works {
			ways = append(ways, way)
			if len(ways) == smallCluster {
				break
			}
		}
	}
	if len(ways) == 0 {
		return -1
	}
	best := slices.MinFunc(ways, func(a, b preemption) int {
		return cmp.Or(a.violations-b.violations, cmp.Compare(a.highest, b.highest), len(a.victims)-len(b.victims))
	})
	if sched.strategy.rand != nil {
		// kube-scheduler breaks the last ties by start times, which the rehearsal cannot know.
		ways = slices.DeleteFunc(ways, func(way preemption) bool { return way.violations > best.violations || way.highest > best.highest })
		best = ways[sched.strategy.rand.IntN(len(ways))]
	}
	for _, victim := range best.victims {
		sched.pods.Preempt(victim)
	}
	return best.node
}

// preemptible returns the pods on a node that one of this class may preempt, in the strategy's order.
func (sched *Scheduler) preemptible(class *model.EquivalenceClass, n int) (lower []*model.Pod) {
	if !sched.schedulable(class, n) {
		return nil
	}
	for _, other := range sched.state.PodsOn[n] {
		if other.Class.Priority < class.Priority && other.Active() && !cluster.MirrorPod(other.Info.Pod) {
			lower = append(lower, other)
		}
	}
	sched.strategy.Order(lower)
	return lower
}

func (sched *Scheduler) preemptionOn(class *model.EquivalenceClass, n int, lower []*model.Pod) (way preemption, works bool) {
	for _, other := range lower {
		sched.setAside(other, true)
	}
	fit := func() bool { return sched.runFilters(class, n, sched.limitsOf(class)) == fits }
	if !fit() {
		for _, other := range lower {
			sched.setAside(other, false)
		}
		return way, false
	}
	// Put back each victim that the new pod can fit beside: first those that a budget protects, and then by priority.
	slices.SortStableFunc(lower, func(a, b *model.Pod) int {
		return cmp.Or(model.FalseFirst(sched.budgets.CanSpare(a), sched.budgets.CanSpare(b)), cmp.Compare(b.Class.Priority, a.Class.Priority))
	})
	way.node = n
	for _, other := range lower {
		sched.setAside(other, false)
		if !fit() {
			sched.setAside(other, true)
			way.victims = append(way.victims, other)
		}
	}
	for i, victim := range way.victims {
		sched.setAside(victim, false)
		if i == 0 || victim.Class.Priority > way.highest {
			way.highest = victim.Class.Priority
		}
		if !sched.budgets.CanSpare(victim) {
			way.violations++
		}
	}
	return way, true
}

func (sched *Scheduler) setAside(pod *model.Pod, aside bool) {
	pod.Aside = aside
	if aside {
		sched.addLoad(pod, -1)
	} else {
		sched.addLoad(pod, 1)
	}
}
