package scheduler

import (
	"example.com/flightgate/checks/internal/rehearsal/model"
)

// updateCounters adds delta to the pod's counters: either to those that count terminating pods, or to the others.
func (sched *Scheduler) updateCounters(member *model.Pod, terminating bool, delta int32) {
	n := member.Node.Index
	for _, counter := range member.Class.Rules.CountedIn {
		domain := counter.Topology.DomainOf[n]
		if counter.CountsTerminating != terminating || domain < 0 || counter.Within != nil && !counter.Within.Has(n) {
			continue
		}
		if sched.counts[counter.Index] == nil {
			sched.counts[counter.Index] = map[int32]int32{}
		}
		if counts := sched.counts[counter.Index]; counts[domain]+delta == 0 {
			delete(counts, domain)
		} else {
			counts[domain] += delta
		}
	}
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
func (sched *Scheduler) NodeCordoned() { sched.queue.cordonGeneration++ }

// NodeReturned offers a node that is back from its update to the pods that wait.
func (sched *Scheduler) NodeReturned(n int) {
	if after := sched.model.Nodes[n].AllocatableAfter; after != nil {
		sched.resources.resize(n, after)
	}
	sched.queue.cordonGeneration++
	sched.queue.markFreed(n)
	sched.queue.recent = append(sched.queue.recent[max(0, len(sched.queue.recent)-recentNodes+1):], n)
}
