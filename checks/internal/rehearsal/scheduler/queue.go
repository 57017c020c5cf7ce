package scheduler

import (
	"slices"

	"example.com/flightgate/checks/internal/rehearsal/model"
)

// schedulingQueue holds the pods that have no node. One that found no place is tried again only where something has changed.
type schedulingQueue struct {
	active, unschedulable []*model.Pod
	// freed lists the nodes that have gained room since the last pass.
	freed []int
	// generation counts the changes to each counter, and cordonGeneration those to the cordons.
	generation         []int
	cordonGeneration   int
	lastPassGeneration int
	totalGeneration    int
	recent             []int
	// cursor is where the next search starts.
	cursor int
}

func (q *schedulingQueue) markFreed(n int) {
	if !slices.Contains(q.freed, n) {
		q.freed = append(q.freed, n)
	}
}

func (q *schedulingQueue) bumpGeneration(pod *model.Pod) {
	for _, counter := range pod.Class.Rules.CountedIn {
		q.generation[counter.Index]++
		q.totalGeneration++
	}
}

// generationOf grows with every change that can affect the inter-pod rules of a class.
func (q *schedulingQueue) generationOf(class *model.EquivalenceClass) int {
	sum := 0
	for _, counters := range [][]*model.Counter{class.Rules.AntiAffinity, class.Rules.Affinity, class.Rules.Mounts} {
		for _, counter := range counters {
			sum += q.generation[counter.Index]
		}
	}
	for _, c := range class.Rules.Spreads {
		sum += q.generation[c.Counter.Index]
		if c.SkipsCordons {
			sum += q.cordonGeneration
		}
	}
	return sum
}

// takeRetryable takes from the queue the pods that a change may have helped.
func (sched *Scheduler) takeRetryable(freed []int) (retryable []*model.Pod) {
	sched.queue.unschedulable = slices.DeleteFunc(sched.queue.unschedulable, func(pod *model.Pod) bool {
		class := pod.Class
		helped := pod.TriedAt != sched.queue.generationOf(class) || slices.ContainsFunc(freed, func(n int) bool {
			return sched.schedulable(class, n) && (sched.mayPreempt(class) || firstShortage(sched.resources.on(n), class.Requests) == nil)
		})
		if helped {
			retryable = append(retryable, pod)
		}
		return helped
	})
	return retryable
}

// Enqueue adds a pod to the next scheduling pass.
func (sched *Scheduler) Enqueue(pod *model.Pod) { sched.queue.active = append(sched.queue.active, pod) }

// Dequeue undoes Enqueue.
func (sched *Scheduler) Dequeue(pod *model.Pod) {
	sched.queue.active = slices.DeleteFunc(sched.queue.active, func(other *model.Pod) bool { return other == pod })
}
