package scheduler

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"example.com/flightgate/checks/internal/rehearsal/model"
	"example.com/flightgate/cluster"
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
func (sched *Scheduler) preempt(pod *model.Pod, among []int) int {
	candidates := pod.Class.Eligible.All()
	if among != nil {
		candidates = slices.Values(among)
	}
	var ways []preemption
	for n := range candidates {
		if way, works := sched.preemptionOn(pod.Class, n); works {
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

func (sched *Scheduler) preemptionOn(class *model.EquivalenceClass, n int) (way preemption, works bool) {
	if !sched.schedulable(class, n) {
		return way, false
	}
	var lower []*model.Pod
	for _, other := range sched.state.PodsOn[n] {
		if other.Class.Priority < class.Priority && other.Active() && !cluster.MirrorPod(other.Info.Pod) {
			lower = append(lower, other)
		}
	}
	if len(lower) == 0 {
		return way, false
	}
	for _, other := range lower {
		sched.setAside(other, true)
	}
	fit := func() bool { return sched.runFilters(class, n, sched.limitsOf(class)) == fits }
	works = fit()
	// Put back each victim that the new pod can fit beside: first those that a budget protects, and then by priority.
	sched.strategy.Order(lower)
	slices.SortStableFunc(lower, func(a, b *model.Pod) int {
		return cmp.Or(model.FalseFirst(sched.budgets.CanSpare(a), sched.budgets.CanSpare(b)), cmp.Compare(b.Class.Priority, a.Class.Priority))
	})
	way.node = n
	for _, other := range lower {
		sched.setAside(other, false)
		if works && !fit() {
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
	return way, works
}

func (sched *Scheduler) setAside(pod *model.Pod, aside bool) {
	pod.Aside = aside
	if aside {
		sched.addLoad(pod, -1)
	} else {
		sched.addLoad(pod, 1)
	}
}
