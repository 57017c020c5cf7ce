package nodestate

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/cluster"
)

// DaemonPods returns the best pod that a DaemonSet has for each node: a ready one, else the newest.
func DaemonPods(s *cluster.Snapshot, namespace, name string) map[string]*corev1.Pod {
	pods := map[string]*corev1.Pod{}
	for _, pod := range cluster.Pods.In(s, namespace) {
		owner := metav1.GetControllerOfNoCopy(pod)
		if owner == nil || owner.Kind != "DaemonSet" || owner.Name != name {
			continue
		}
		node := NodeOf(pod)
		held := pods[node]
		if held == nil || cluster.PodReady(pod) || !cluster.PodReady(held) && held.CreationTimestamp.Before(&pod.CreationTimestamp) {
			pods[node] = pod
		}
	}
	return pods
}

// NodeOf names the node that a pod is bound to, else the one that its DaemonSet made it for, else "".
func NodeOf(pod *corev1.Pod) string {
	if pod.Spec.NodeName != "" {
		return pod.Spec.NodeName
	}
	for _, term := range RequiredTerms(&pod.Spec) {
		for _, field := range term.MatchFields {
			if field.Key == metav1.ObjectNameField && field.Operator == corev1.NodeSelectorOpIn && len(field.Values) == 1 {
				return field.Values[0]
			}
		}
	}
	return ""
}

// RequiredTerms returns a pod's required node affinity.
func RequiredTerms(spec *corev1.PodSpec) []corev1.NodeSelectorTerm {
	if spec.Affinity == nil || spec.Affinity.NodeAffinity == nil || spec.Affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution == nil {
		return nil
	}
	return spec.Affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution.NodeSelectorTerms
}
