package checktest

import (
	"cmp"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"

	"example.com/flightgate/cluster"
)

func fillDefaults(object cluster.Object) {
	if object.GetCreationTimestamp().Time.IsZero() {
		object.SetCreationTimestamp(metav1.NewTime(Now.Add(-24 * time.Hour)))
	}
	object.SetUID(cmp.Or(object.GetUID(), types.UID("uid-"+object.GetName())))
	owners := object.GetOwnerReferences()
	for i := range owners {
		owners[i].UID = cmp.Or(owners[i].UID, types.UID("uid-"+owners[i].Name))
		if len(owners) == 1 && owners[i].Controller == nil {
			owners[i].Controller = new(true)
		}
	}
	object.SetOwnerReferences(owners)
	switch typed := object.(type) {
	case *corev1.Node:
		fillNode(typed)
	case *corev1.Pod:
		fillPod(typed)
	}
}

func fillNode(node *corev1.Node) {
	node.Labels = labels.Merge(labels.Set{corev1.LabelHostname: node.Name, corev1.LabelOSStable: "linux"}, node.Labels)
	if cluster.NodeCondition(node, corev1.NodeReady).Status == "" {
		node.Status.Conditions = append(node.Status.Conditions,
			corev1.NodeCondition{Type: corev1.NodeReady, Status: corev1.ConditionTrue, LastTransitionTime: node.CreationTimestamp})
	}
	if node.Status.Allocatable == nil {
		node.Status.Allocatable = corev1.ResourceList{}
	}
	for name, amount := range map[corev1.ResourceName]string{corev1.ResourceCPU: "8", corev1.ResourceMemory: "32Gi", corev1.ResourcePods: "250"} {
		if _, set := node.Status.Allocatable[name]; !set {
			node.Status.Allocatable[name] = resource.MustParse(amount)
		}
	}
}

func fillPod(pod *corev1.Pod) {
	if pod.Spec.NodeName == "" {
		pod.Status.Phase = cmp.Or(pod.Status.Phase, corev1.PodPending)
	}
	pod.Status.Phase = cmp.Or(pod.Status.Phase, corev1.PodRunning)
	if pod.Status.Phase == corev1.PodRunning && cluster.PodCondition(pod, corev1.PodReady).Status == "" {
		pod.Status.Conditions = append(pod.Status.Conditions,
			corev1.PodCondition{Type: corev1.PodReady, Status: corev1.ConditionTrue, LastTransitionTime: pod.CreationTimestamp})
	}
}
