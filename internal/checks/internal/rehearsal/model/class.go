package model

import (
	"maps"
	"reflect"
	"slices"

	corev1 "k8s.io/api/core/v1"
	resourcehelper "k8s.io/component-helpers/resource"
	"k8s.io/utils/ptr"

	"example.com/flightgate/cluster"
)

// EquivalenceClass stands for the pods of one owner that look the same to the scheduler, admission and the budgets.
type EquivalenceClass struct {
	*corev1.Pod
	Owner    *Owner
	Priority int32
	Requests []Request
	Ports    []corev1.ContainerPort
	Budgets  []*Budget
	Charges  []QuotaCharge

	// Eligible holds the nodes that pass the filters which no rollout changes. It is the intersection of the next three.
	Eligible, Selected, Tolerated, Reachable NodeSet
	ToleratesCordon                          bool
	// Pinned is set when the template names a node, so that no scheduler is asked.
	Pinned bool
	Rules  InterPodRules
	// PlacedLike is the first class of its owner that the scheduler cannot tell from this one, which may be itself.
	// Each pod of a StatefulSet has a class of its own, for its labels and claims.
	PlacedLike *EquivalenceClass

	// Refusal is set when admission will refuse such a pod, and Unschedulable when no node can ever take it.
	Refusal, Unschedulable *Obstacle
	Unmodelled             string
	lacksImage             []imageLack
	// Narrowed is set when admission gives it a node selector or requests that the running pod lacks.
	Narrowed *Obstacle
}

// Request is the amount of one resource that a pod requests. Dimension is an index into Model.Dimensions.
type Request struct {
	Dimension int
	Amount    int64
}

// maxClassesCompared keeps an owner whose pods all differ, such as a StatefulSet, from costing quadratic time.
const maxClassesCompared = 4

func (m *Model) classOf(info *PodInfo, pod *corev1.Pod) *EquivalenceClass {
	o := info.Owner
	needsPlace := o.Replaces != ReplaceNever || info.Node == nil
	for _, known := range o.classes[max(0, len(o.classes)-maxClassesCompared):] {
		if (known.Eligible != nil) == needsPlace && equivalent(known.Pod, pod, needsPlace) {
			return known
		}
	}
	return m.newClass(o, pod, needsPlace)
}

func (m *Model) newClass(o *Owner, pod *corev1.Pod, needsPlace bool) *EquivalenceClass {
	class := &EquivalenceClass{Pod: pod, Owner: o, Requests: m.requestsOf(pod), Ports: hostPorts(pod), Priority: ptr.Deref(pod.Spec.Priority, 0)}
	priorityClass := cluster.PriorityClasses.Get(m.Snapshot, "", pod.Spec.PriorityClassName)
	if priorityClass != nil && pod.Spec.Priority == nil {
		class.Priority = priorityClass.Value
	}
	m.LowestPriority = min(m.LowestPriority, class.Priority)
	if needsPlace {
		m.findEligible(class)
		class.Refusal, class.Unmodelled = m.admit(class), unmodelled(pod)
	}
	o.classes = append(o.classes, class)
	m.classes = append(m.classes, class)
	return class
}

// equivalent compares two pods of one owner. Each of a DaemonSet's has an affinity for its own node, which matters only until it is bound.
func equivalent(a, b *corev1.Pod, needsPlace bool) bool {
	sameRequests := func(a, b corev1.Container) bool {
		return a.Image == b.Image && maps.EqualFunc(a.Resources.Requests, b.Resources.Requests, equalQuantities)
	}
	sameClaim := func(a, b corev1.Volume) bool {
		return ptr.Equal(a.PersistentVolumeClaim, b.PersistentVolumeClaim)
	}
	return (a.UID == "") == (b.UID == "") && maps.Equal(a.Labels, b.Labels) && maps.Equal(a.Spec.NodeSelector, b.Spec.NodeSelector) &&
		ptr.Equal(a.Spec.Priority, b.Spec.Priority) && len(a.Spec.Tolerations) == len(b.Spec.Tolerations) &&
		slices.EqualFunc(a.Spec.Containers, b.Spec.Containers, sameRequests) &&
		slices.EqualFunc(a.Spec.InitContainers, b.Spec.InitContainers, sameRequests) &&
		slices.EqualFunc(a.Spec.Volumes, b.Spec.Volumes, sameClaim) &&
		(!needsPlace || a.Spec.Affinity == b.Spec.Affinity || reflect.DeepEqual(a.Spec.Affinity, b.Spec.Affinity))
}

func (o *Owner) groupByPlacement() {
	var groups []*EquivalenceClass
	for _, class := range o.classes {
		recent := groups[max(0, len(groups)-maxClassesCompared):]
		i := slices.IndexFunc(recent, func(first *EquivalenceClass) bool { return placedAlike(first, class) })
		if i >= 0 {
			class.PlacedLike = recent[i]
		} else {
			class.PlacedLike, groups = class, append(groups, class)
		}
	}
}

func placedAlike(a, b *EquivalenceClass) bool {
	sameSpread := func(a, b *Spread) bool {
		return a.Counter == b.Counter && a.MaxSkew == b.MaxSkew && a.MinDomains == b.MinDomains && a.SelfMatch == b.SelfMatch && a.SkipsCordons == b.SkipsCordons
	}
	return a.Priority == b.Priority && ptr.Equal(a.Spec.PreemptionPolicy, b.Spec.PreemptionPolicy) && a.Pinned == b.Pinned &&
		a.Unschedulable == b.Unschedulable && a.Unmodelled == b.Unmodelled && a.ToleratesCordon == b.ToleratesCordon &&
		slices.Equal(a.Selected, b.Selected) && slices.Equal(a.Tolerated, b.Tolerated) && slices.Equal(a.Reachable, b.Reachable) &&
		slices.Equal(a.Requests, b.Requests) && slices.Equal(a.Ports, b.Ports) &&
		slices.Equal(a.Rules.AntiAffinity, b.Rules.AntiAffinity) && slices.Equal(a.Rules.Mounts, b.Rules.Mounts) &&
		slices.Equal(a.Rules.Affinity, b.Rules.Affinity) && a.Rules.MatchesOwnAffinity == b.Rules.MatchesOwnAffinity &&
		slices.EqualFunc(a.Rules.Spreads, b.Rules.Spreads, sameSpread)
}

func (m *Model) requestsOf(pod *corev1.Pod) []Request {
	amounts := resourcehelper.PodRequests(pod, resourcehelper.PodResourcesOptions{})
	m.addAttachments(amounts, pod)
	requests := []Request{{Dimension: PodSlots, Amount: 1}}
	for _, name := range slices.Sorted(maps.Keys(amounts)) {
		if amount := amountOf(name, amounts[name]); amount > 0 {
			if !slices.Contains(m.Dimensions, name) {
				m.Dimensions = append(m.Dimensions, name)
			}
			requests = append(requests, Request{slices.Index(m.Dimensions, name), amount})
		}
	}
	return requests
}

func hostPorts(pod *corev1.Pod) []corev1.ContainerPort {
	var ports []corev1.ContainerPort
	add := func(container *corev1.Container) {
		for _, port := range container.Ports {
			if pod.Spec.HostNetwork {
				port.HostPort = port.ContainerPort
			}
			if port.HostPort > 0 {
				ports = append(ports, port)
			}
		}
	}
	for i := range pod.Spec.InitContainers {
		sidecar := &pod.Spec.InitContainers[i]
		if ptr.Deref(sidecar.RestartPolicy, "") == corev1.ContainerRestartPolicyAlways {
			add(sidecar)
		}
	}
	for i := range pod.Spec.Containers {
		add(&pod.Spec.Containers[i])
	}
	return ports
}

func unmodelled(pod *corev1.Pod) string {
	name := pod.Spec.SchedulerName
	switch {
	case name != "" && name != corev1.DefaultSchedulerName:
		return "the scheduler " + name
	case len(pod.Spec.ResourceClaims) > 0:
		return "resource claims"
	}
	return ""
}
