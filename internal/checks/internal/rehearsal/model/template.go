package model

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"
)

// replacementOf returns the pod that would replace a PodInfo. While the template is unchanged that is the running pod,
// which SCCs, injectors and defaults have filled in.
func (m *Model) replacementOf(info *PodInfo) *corev1.Pod {
	if info.Health == Missing || !info.Owner.changedSince(info) {
		return info.Pod
	}
	replacement := info.Owner.podFromTemplate(info.Name)
	replacement.Labels = labels.Merge(info.Labels, replacement.Labels)
	replacement.Spec.Containers = slices.Clone(replacement.Spec.Containers)
	for i := range replacement.Spec.Containers {
		// These came from a LimitRange.
		container, running := &replacement.Spec.Containers[i], containerNamed(info.Pod, replacement.Spec.Containers[i].Name)
		if running != nil &&
			len(container.Resources.Requests)+len(container.Resources.Limits) == 0 {
			container.Resources = running.Resources
		}
	}
	return replacement
}

func (o *Owner) changedSince(info *PodInfo) bool {
	switch {
	case o.Template == nil || o.hashed:
		return false
	case o.StatefulSet != nil:
		revision := info.Labels[appsv1.StatefulSetRevisionLabel]
		return revision != "" && o.StatefulSet.Status.UpdateRevision != "" && revision != o.StatefulSet.Status.UpdateRevision && !o.partitioned(info)
	}
	return differsFromTemplate(&o.Template.Spec, info.Pod)
}

// partitioned reports whether a StatefulSet keeps a pod at its old revision.
func (o *Owner) partitioned(info *PodInfo) bool {
	strategy := o.StatefulSet.Spec.UpdateStrategy.RollingUpdate
	return strategy != nil && info.Ordinal < int(ptr.Deref(strategy.Partition, 0))
}

// differsFromTemplate reports whether a template asks for something that a pod made from it would have.
func differsFromTemplate(template *corev1.PodSpec, pod *corev1.Pod) bool {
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
	i := slices.IndexFunc(pod.Spec.Containers, func(c corev1.Container) bool { return c.Name == name })
	if i >= 0 {
		return &pod.Spec.Containers[i]
	}
	return nil
}

// podFromTemplate makes a pod that no admission plug-in has seen. It has no UID.
func (o *Owner) podFromTemplate(name string) *corev1.Pod {
	pod := &corev1.Pod{ObjectMeta: o.Template.ObjectMeta, Spec: o.Template.Spec}
	pod.Namespace, pod.Name, pod.UID = o.Ref.Namespace, name, ""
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
	if o.StatefulSet != nil {
		pod.Spec.Volumes = slices.Clone(pod.Spec.Volumes)
		for _, claim := range o.StatefulSet.Spec.VolumeClaimTemplates {
			source := &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claim.Name + "-" + name}
			pod.Spec.Volumes = append(pod.Spec.Volumes, corev1.Volume{Name: claim.Name, VolumeSource: corev1.VolumeSource{PersistentVolumeClaim: source}})
		}
	}
	return pod
}
