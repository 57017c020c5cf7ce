package cluster

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// PodCondition finds a pod's condition. An absent one has an empty Status.
func PodCondition(pod *corev1.Pod, kind corev1.PodConditionType) corev1.PodCondition {
	for _, condition := range pod.Status.Conditions {
		if condition.Type == kind {
			return condition
		}
	}
	return corev1.PodCondition{}
}

// PodReady reports whether a pod is Ready and neither finished nor being deleted.
func PodReady(pod *corev1.Pod) bool {
	return pod.DeletionTimestamp == nil && !PodFinished(pod) && PodCondition(pod, corev1.PodReady).Status == corev1.ConditionTrue
}

// PodFinished reports whether a pod has Succeeded or Failed.
func PodFinished(pod *corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed
}

// MirrorPod reports whether a pod stands for a kubelet's static pod.
func MirrorPod(pod *corev1.Pod) bool {
	_, mirror := pod.Annotations[corev1.MirrorPodAnnotationKey]
	return mirror
}

// Workload names what a user would call a pod's owner: its Deployment or DeploymentConfig, else its controller, else the pod itself.
func (s *Snapshot) Workload(pod *corev1.Pod) Ref {
	owner := metav1.GetControllerOfNoCopy(pod)
	if owner == nil || MirrorPod(pod) {
		return Pods.Ref(pod)
	}
	var parent *metav1.OwnerReference
	switch owner.Kind {
	case "ReplicaSet":
		if set := ReplicaSets.Get(s, pod.Namespace, owner.Name); set != nil {
			parent = metav1.GetControllerOfNoCopy(set)
		}
	case "ReplicationController":
		if controller := ReplicationControllers.Get(s, pod.Namespace, owner.Name); controller != nil {
			parent = metav1.GetControllerOfNoCopy(controller)
		}
	}
	if parent != nil {
		owner = parent
	}
	return Ref{Kind: owner.Kind, Namespace: pod.Namespace, Name: owner.Name}
}
