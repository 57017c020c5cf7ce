package scheduler

import (
	"example.com/flightgate/internal/checks/internal/rehearsal/model"
)

// updateCounters adds delta, 1 or -1, to the pod's counters: either to those that count terminating pods, or to the others.
func (sched *Scheduler) updateCounters(member *model.Pod, terminating bool, delta int32) {
	n := member.Node.Index
	for _, counter := range member.Class.Rules.CountedIn {
		domain := counter.Topology.DomainOf[n]
		if counter.CountsTerminating != terminating || domain < 0 || counter.Within != nil && !counter.Within.Has(n) {
			continue
		}
		after := addCount(sched.counts, counter, n, delta)
		if sched.levels[counter.Index] != nil {
			sched.setLevel(counter, min(after-delta, after), n, delta > 0)
		}
		if counter.SkipsCordons && sched.cordons.nodes.Has(n) {
			addCount(sched.cordons.counts, counter, n, delta)
		}
	}
}

// addCount changes a counter's value in a node's domain, and returns the new one.
func addCount(all []map[int32]int32, counter *model.Counter, n int, delta int32) int32 {
	if all[counter.Index] == nil {
		all[counter.Index] = map[int32]int32{}
	}
	counts, domain := all[counter.Index], counter.Topology.DomainOf[n]
	after := counts[domain] + delta
	if after == 0 {
		delete(counts, domain)
	} else {
		counts[domain] = after
	}
	return after
}

// addLoad adds a running pod to its node's resources and to its counters (1), or takes it off (-1).
func (sched *Scheduler) addLoad(pod *model.Pod, delta int32) {
	sched.resources.take(pod.Node.Index, pod.Class.Requests, int64(delta))
	sched.updateCounters(pod, false, delta)
	sched.updateCounters(pod, true, delta)
}

// LoadRunning accounts for a pod that is on its node at the capture.
func (sched *Scheduler) LoadRunning(pod *model.Pod) { sched.addLoad(pod, 1) }

// LoadTerminating accounts for a pod that is terminating at the capture.
func (sched *Scheduler) LoadTerminating(pod *model.Pod) {
	sched.resources.take(pod.Node.Index, pod.Class.Requests, 1)
	sched.updateCounters(pod, true, 1)
}

// PodBound accounts for a pod that has just got its node.
func (sched *Scheduler) PodBound(pod *model.Pod) {
	sched.addLoad(pod, 1)
	sched.queue.bumpGeneration(pod)
}

// PodTerminating stops counting a pod for anti-affinity and spread. It keeps its resources until PodDeleted.
func (sched *Scheduler) PodTerminating(pod *model.Pod) {
	sched.updateCounters(pod, false, -1)
	sched.queue.bumpGeneration(pod)
}

// PodDeleted frees what a terminating pod held.
func (sched *Scheduler) PodDeleted(pod *model.Pod) {
	sched.resources.take(pod.Node.Index, pod.Class.Requests, -1)
	sched.updateCounters(pod, true, -1)
	sched.queue.bumpGeneration(pod)
	sched.queue.markFreed(pod.Node.Index)
}

// NodeCordoned retries the pods whose spread ignores cordoned nodes.
func (sched *Scheduler) NodeCordoned(n int) {
	sched.cordons.set(n, true, sched.state.PodsOn[n])
	sched.queue.cordonGeneration++
}

// NodeReturned offers a node that is back from its update to the pods that wait.
func (sched *Scheduler) NodeReturned(n int) {
	if after := sched.model.Nodes[n].AllocatableAfter; after != nil {
		sched.resources.resize(n, after)
	}
	sched.cordons.set(n, false, sched.state.PodsOn[n])
	sched.queue.cordonGeneration++
	sched.queue.markFreed(n)
	sched.queue.recent = append(sched.queue.recent[max(0, len(sched.queue.recent)-recentNodes+1):], n)
}
