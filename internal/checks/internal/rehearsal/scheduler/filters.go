package scheduler

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/internal/checks/internal/rehearsal/model"
)

// filterReason is why a node is rejected for a pod. A higher value means that the pod came closer to fitting.
type filterReason int

const (
	fits filterReason = iota
	draining
	tainted
	selectorMismatch
	volumeElsewhere
	notReady
	cordoned
	insufficientResources
	portTaken
	skewed
	affinityUnmet
	antiAffinityConflict
	volumeBusy
)

func clash(a, b corev1.ContainerPort) bool {
	const anyAddress = "0.0.0.0"
	addressA, addressB := cmp.Or(a.HostIP, anyAddress), cmp.Or(b.HostIP, anyAddress)
	return a.HostPort == b.HostPort && cmp.Or(a.Protocol, corev1.ProtocolTCP) == cmp.Or(b.Protocol, corev1.ProtocolTCP) &&
		(addressA == addressB || addressA == anyAddress || addressB == anyAddress)
}

func (sched *Scheduler) count(counter *model.Counter, n int) int32 {
	return sched.counts[counter.Index][counter.Topology.DomainOf[n]]
}

func (sched *Scheduler) violatesAntiAffinity(class *model.EquivalenceClass, n int) bool {
	return slices.ContainsFunc(class.Rules.AntiAffinity, func(counter *model.Counter) bool { return sched.count(counter, n) > 0 })
}

func (sched *Scheduler) satisfiesAffinity(class *model.EquivalenceClass, n int) bool {
	matched, first := true, class.Rules.MatchesOwnAffinity
	for _, counter := range class.Rules.Affinity {
		if counter.Topology.DomainOf[n] < 0 {
			return false
		}
		matched, first = matched && sched.count(counter, n) > 0, first && len(sched.counts[counter.Index]) == 0
	}
	return matched || first
}

func (sched *Scheduler) volumesFree(class *model.EquivalenceClass, n int) bool {
	return !slices.ContainsFunc(class.Rules.Mounts, func(counter *model.Counter) bool {
		return len(sched.counts[counter.Index]) > 0 && sched.count(counter, n) == 0
	})
}

// portInUse returns a host port of the class that a pod on the node holds, or 0.
func (sched *Scheduler) portInUse(class *model.EquivalenceClass, n int) int32 {
	for _, wanted := range class.Ports {
		for _, other := range sched.state.PodsOn[n] {
			if other.HoldsResources() && slices.ContainsFunc(other.Class.Ports, func(held corev1.ContainerPort) bool { return clash(wanted, held) }) {
				return wanted.HostPort
			}
		}
	}
	return 0
}

func (sched *Scheduler) schedulable(class *model.EquivalenceClass, n int) bool {
	return class.Eligible.Has(n) && sched.state.Up.Has(n) && (class.ToleratesCordon || !sched.state.Cordoned.Has(n))
}

// runFilters applies the filters that depend on other pods.
func (sched *Scheduler) runFilters(class *model.EquivalenceClass, n int, limits []spreadLimit) filterReason {
	switch {
	case firstShortage(sched.resources.on(n), class.Requests) != nil:
		return insufficientResources
	case sched.portInUse(class, n) != 0:
		return portTaken
	case class.Pinned:
		return fits
	case slices.ContainsFunc(limits, func(limit spreadLimit) bool { return !sched.withinLimit(limit, n) }):
		return skewed
	case !sched.satisfiesAffinity(class, n):
		return affinityUnmet
	case sched.violatesAntiAffinity(class, n):
		return antiAffinityConflict
	case !sched.volumesFree(class, n):
		return volumeBusy
	}
	return fits
}
