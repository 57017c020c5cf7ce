package rehearsal

import (
	"maps"
	"reflect"
	"slices"

	corev1 "k8s.io/api/core/v1"
	resourcehelper "k8s.io/component-helpers/resource"
	"k8s.io/utils/ptr"

	"example.com/flightgate/cluster"
)

// shape is a pod as the scheduler, admission and the budgets see it. Replicas share one.
type shape struct {
	*corev1.Pod
	owner    *owner
	priority int32
	demands  []demand
	ports    []corev1.ContainerPort
	budgets  []*budget
	charges  []charge

	// eligible holds the nodes that pass the filters which no rollout changes. It is the intersection of the next three.
	eligible, selected, tolerated, reachable nodeSet
	toleratesCordon                          bool
	// pinned is set when the template names a node, so that no scheduler is asked.
	pinned bool
	neighbours

	// refusal is set when admission will refuse it, and barrier when no node can ever take it.
	refusal, barrier *Obstacle
	unmodelled       string
}

// demand is a request, in one of the model's dimensions.
type demand struct {
	dimension int
	amount    int64
}

// mostShapesTried keeps an owner whose pods all differ, such as a StatefulSet, from costing quadratic time.
const mostShapesTried = 4

func (m *model) shapeOf(r *resident, pod *corev1.Pod) *shape {
	o := r.owner
	needsPlace := o.replaces != never || r.node == nil
	for _, known := range o.shapes[max(0, len(o.shapes)-mostShapesTried):] {
		if (known.eligible != nil) == needsPlace && alike(known.Pod, pod, needsPlace) {
			return known
		}
	}
	s := &shape{Pod: pod, owner: o, demands: m.demandsOf(pod), ports: hostPorts(pod), priority: ptr.Deref(pod.Spec.Priority, 0)}
	if class := cluster.PriorityClasses.Get(m.snapshot, "", pod.Spec.PriorityClassName); class != nil && pod.Spec.Priority == nil {
		s.priority = class.Value
	}
	m.lowestPriority = min(m.lowestPriority, s.priority)
	if needsPlace {
		m.findEligible(s)
		s.refusal, s.unmodelled = m.admit(s), unmodelled(pod)
	}
	o.shapes = append(o.shapes, s)
	m.shapes = append(m.shapes, s)
	return s
}

// alike compares two pods of one owner. Each of a DaemonSet's has an affinity for its own node, which matters only until it is bound.
func alike(a, b *corev1.Pod, needsPlace bool) bool {
	sameRequests := func(a, b corev1.Container) bool {
		return maps.EqualFunc(a.Resources.Requests, b.Resources.Requests, equalQuantities)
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

func (m *model) demandsOf(pod *corev1.Pod) []demand {
	requests := resourcehelper.PodRequests(pod, resourcehelper.PodResourcesOptions{})
	demands := []demand{{dimension: podSlots, amount: 1}}
	for _, name := range slices.Sorted(maps.Keys(requests)) {
		if amount := amountOf(name, requests[name]); amount > 0 {
			if !slices.Contains(m.dimensions, name) {
				m.dimensions = append(m.dimensions, name)
			}
			demands = append(demands, demand{slices.Index(m.dimensions, name), amount})
		}
	}
	return demands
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
		if sidecar := &pod.Spec.InitContainers[i]; ptr.Deref(sidecar.RestartPolicy, "") == corev1.ContainerRestartPolicyAlways {
			add(sidecar)
		}
	}
	for i := range pod.Spec.Containers {
		add(&pod.Spec.Containers[i])
	}
	return ports
}

func unmodelled(pod *corev1.Pod) string {
	switch name := pod.Spec.SchedulerName; {
	case name != "" && name != corev1.DefaultSchedulerName:
		return "the scheduler " + name
	case len(pod.Spec.ResourceClaims) > 0:
		return "resource claims"
	}
	return ""
}
