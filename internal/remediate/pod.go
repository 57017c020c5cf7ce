package remediate

import (
	"context"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/cluster"
)

func simulatePodGone(e evidence, fork *cluster.Builder) {
	fork.Remove(cluster.Pods, e.object.GetNamespace(), e.object.GetName())
}

// deletePod deletes the pod that was checked, provided that it has not changed since.
func deletePod(gracePeriod *int64) func(context.Context, *writer, attempt) error {
	return func(ctx context.Context, w *writer, a attempt) error {
		return w.client.Typed.CoreV1().Pods(a.Object.Namespace).Delete(ctx, a.Object.Name, metav1.DeleteOptions{
			GracePeriodSeconds: gracePeriod,
			Preconditions:      &metav1.Preconditions{UID: &a.UID, ResourceVersion: &a.ResourceVersion},
		})
	}
}

// warnings returns the warning Events of the object, and not those of an earlier object of the same name.
func (e evidence) warnings() []*corev1.Event {
	return slices.DeleteFunc(slices.Clone(cluster.Events.In(e.Snapshot, e.object.GetNamespace())), func(event *corev1.Event) bool {
		return event.Type == corev1.EventTypeNormal || event.InvolvedObject.UID != e.object.GetUID()
	})
}

// mountsStorage reports whether a pod has a volume that is not made on its node.
func mountsStorage(pod *corev1.Pod) bool {
	return slices.ContainsFunc(pod.Spec.Volumes, func(v corev1.Volume) bool {
		return v.EmptyDir == nil && v.HostPath == nil && v.ConfigMap == nil && v.Secret == nil && v.Projected == nil && v.DownwardAPI == nil
	})
}

// lacksNetwork reports whether a node's kubelet is alive and says that it has no CNI configuration.
func lacksNetwork(node *corev1.Node) bool {
	ready := cluster.NodeCondition(node, corev1.NodeReady)
	return ready.Status == corev1.ConditionFalse && strings.Contains(ready.Message, "NetworkPluginNotReady")
}
