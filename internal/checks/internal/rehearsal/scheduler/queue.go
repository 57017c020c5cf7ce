package scheduler

import (
	"slices"

	"example.com/flightgate/internal/checks/internal/rehearsal/model"
)

// schedulingQueue holds the pods that have no node. One that found no place is tried again only where something has changed.
type schedulingQueue struct {
	active, unschedulable []*model.Pod
	// waiting has the unschedulable pods by their PlacedLike.
	waiting map[*model.EquivalenceClass]*replicas
	// freed lists the nodes that have gained room since the last pass.
	freed   []int
	isFreed model.NodeSet
	// generation counts the changes to each counter, and cordonGeneration those to the cordons.
	generation         []int
	cordonGeneration   int
	lastPassGeneration int
	totalGeneration    int
	recent             []int
	// cursor is where the next search starts.
	cursor int
}

// mostQueuedReplicas is how many like pods are each retried. Beyond that they wait in a line, and only its first is
// retried: where that finds no node, neither would the others.
const mostQueuedReplicas = 16

// replicas are unschedulable pods that the scheduler cannot tell apart.
type replicas struct {
	// queued counts those in the queue's own list.
	queued int
	// first is nil unless they wait in a line.
	first  *model.Pod
	behind []*model.Pod
}

func (q *schedulingQueue) markFreed(n int) {
	if !q.isFreed.Has(n) {
		q.isFreed.Put(n, true)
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
			sched.queue.waiting[class.PlacedLike].queued--
		}
		return helped
	})
	return retryable
}

// park puts back a pod that found no node, with those that wait behind it.
func (q *schedulingQueue) park(pod *model.Pod, behind []*model.Pod) {
	like := pod.Class.PlacedLike
	if q.waiting[like] == nil {
		q.waiting[like] = &replicas{}
	}
	w := q.waiting[like]
	pod.TriedAt = q.generationOf(pod.Class)
	if w.first != nil {
		w.behind = append(append(w.behind, pod), behind...)
		return
	}
	q.unschedulable = append(q.unschedulable, pod)
	w.queued++
	if len(behind) == 0 && w.queued <= mostQueuedReplicas {
		return
	}
	if w.queued == 1 {
		w.first, w.behind = pod, behind
		return
	}
	q.unschedulable = slices.DeleteFunc(q.unschedulable, func(other *model.Pod) bool {
		switch {
		case other.Class.PlacedLike != like:
			return false
		case w.first == nil:
			w.first = other
			return false
		}
		w.behind = append(w.behind, other)
		return true
	})
	w.queued, w.behind = 1, append(w.behind, behind...)
}

// takeBehind returns the pods that wait behind one which is about to be tried.
func (q *schedulingQueue) takeBehind(pod *model.Pod) (behind []*model.Pod) {
	if w := q.waiting[pod.Class.PlacedLike]; w != nil && w.first == pod {
		behind, w.first, w.behind = w.behind, nil, nil
	}
	return behind
}

// Enqueue adds a pod to the next scheduling pass.
func (sched *Scheduler) Enqueue(pod *model.Pod) { sched.queue.active = append(sched.queue.active, pod) }

// Dequeue undoes Enqueue for the pods that a function picks.
func (sched *Scheduler) Dequeue(picks func(*model.Pod) bool) {
	sched.queue.active = slices.DeleteFunc(sched.queue.active, picks)
}
