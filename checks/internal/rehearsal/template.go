package rehearsal

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"
)

// successorOf returns the pod that would replace a resident. While the template is unchanged that is the running pod,
// which SCCs, injectors and defaults have filled in.
func (m *model) successorOf(r *resident) *corev1.Pod {
	if r.health == owed || !r.owner.changedSince(r) {
		return r.Pod
	}
	successor := r.owner.podFromTemplate(r.Name)
	successor.Labels = labels.Merge(r.Labels, successor.Labels)
	successor.Spec.Containers = slices.Clone(successor.Spec.Containers)
	for i := range successor.Spec.Containers {
		// These came from a LimitRange.
		if container, running := &successor.Spec.Containers[i], containerNamed(r.Pod, successor.Spec.Containers[i].Name); running != nil &&
			len(container.Resources.Requests)+len(container.Resources.Limits) == 0 {
			container.Resources = running.Resources
		}
	}
	return successor
}

func (o *owner) changedSince(r *resident) bool {
	switch {
	case o.template == nil || o.hashed:
		return false
	case o.set != nil:
		revision := r.Labels[appsv1.StatefulSetRevisionLabel]
		return revision != "" && o.set.Status.UpdateRevision != "" && revision != o.set.Status.UpdateRevision && !o.partitioned(r)
	}
	return departs(&o.template.Spec, r.Pod)
}

// partitioned reports whether a StatefulSet keeps a pod at its old revision.
func (o *owner) partitioned(r *resident) bool {
	strategy := o.set.Spec.UpdateStrategy.RollingUpdate
	return strategy != nil && r.ordinal < int(ptr.Deref(strategy.Partition, 0))
}

// departs reports whether a template asks for something that a pod made from it would have.
func departs(template *corev1.PodSpec, pod *corev1.Pod) bool {
	spec := &pod.Spec
	if !labels.SelectorFromValidatedSet(template.NodeSelector).Matches(labels.Set(spec.NodeSelector)) ||
		!equality.Semantic.DeepDerivative(template.Affinity, spec.Affinity) ||
		!equality.Semantic.DeepDerivative(template.TopologySpreadConstraints, spec.TopologySpreadConstraints) ||
		!equality.Semantic.DeepDerivative(template.PriorityClassName, spec.PriorityClassName) {
		return true
	}
	return slices.ContainsFunc(template.Containers, func(wanted corev1.Container) bool {
		running := containerNamed(pod, wanted.Name)
		return running == nil || !equality.Semantic.DeepDerivative(wanted.Resources.Requests, running.Resources.Requests)
	})
}

func containerNamed(pod *corev1.Pod, name string) *corev1.Container {
	if i := slices.IndexFunc(pod.Spec.Containers, func(c corev1.Container) bool { return c.Name == name }); i >= 0 {
		return &pod.Spec.Containers[i]
	}
	return nil
}

// podFromTemplate makes a pod that no admission plug-in has seen. It has no UID.
func (o *owner) podFromTemplate(name string) *corev1.Pod {
	pod := &corev1.Pod{ObjectMeta: o.template.ObjectMeta, Spec: o.template.Spec}
	pod.Namespace, pod.Name, pod.UID = o.ref.Namespace, name, ""
	pod.Spec.Containers = slices.Clone(pod.Spec.Containers)
	for i := range pod.Spec.Containers {
		// The API server requests whatever has only a limit.
		resources := &pod.Spec.Containers[i].Resources
		requests := resources.Limits.DeepCopy()
		for resource, amount := range resources.Requests {
			if requests == nil {
				requests = corev1.ResourceList{}
			}
			requests[resource] = amount
		}
		resources.Requests = requests
	}
	if o.set != nil {
		pod.Spec.Volumes = slices.Clone(pod.Spec.Volumes)
		for _, claim := range o.set.Spec.VolumeClaimTemplates {
			source := &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claim.Name + "-" + name}
			pod.Spec.Volumes = append(pod.Spec.Volumes, corev1.Volume{Name: claim.Name, VolumeSource: corev1.VolumeSource{PersistentVolumeClaim: source}})
		}
	}
	return pod
}
