package remediate

import (
	"context"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	scheduling "k8s.io/component-helpers/scheduling/corev1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
	"k8s.io/klog/v2"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// restartPause is how long a restart is given to work: it is not repeated, and no other node follows until it has.
const restartPause = 15 * time.Minute

var restartCNIPod = &action{
	name: checks.RestartCNIPod, kinds: []cluster.Kind{cluster.Pods},
	unpredictable: true, perform: deletePod(nil), admit: admitOneNode, arrived: networkIsBack,
	propose: func(e evidence, change *Change) error {
		pod := e.pod()
		change.Summary = "restart the CNI " + change.Object.String() + " on " + pod.Spec.NodeName
		node := cluster.Nodes.Get(e.Snapshot, "", pod.Spec.NodeName)
		switch {
		case pod.DeletionTimestamp != nil:
			return alreadyDone("the pod is being deleted")
		case node == nil || cluster.NodeCondition(node, corev1.NodeReady).Status == corev1.ConditionUnknown:
			return refuse("the kubelet of %s does not answer, so the pod would not come back", pod.Spec.NodeName)
		}
		// If the node or the pod recovers after the plan, these differ and the pod is left alone.
		change.Before, change.After = Values{"pod": readiness(cluster.PodReady(pod)), "node": readiness(cluster.NodeReady(node))}, Values{"pod": "new"}
		return refuseUnlessReturns(e, node)
	},
}

func readiness(ready bool) string {
	if ready {
		return "Ready"
	}
	return "not Ready"
}

func refuseUnlessReturns(e evidence, node *corev1.Node) error {
	owner := metav1.GetControllerOf(e.object)
	if owner == nil || owner.Kind != "DaemonSet" {
		return refuse("it belongs to no DaemonSet, so it would not come back")
	}
	if err := refuseUnlessReplaced(e); err != nil {
		return err
	}
	next := &corev1.Pod{Spec: *cluster.DaemonSets.Get(e.Snapshot, e.object.GetNamespace(), owner.Name).Spec.Template.Spec.DeepCopy()}
	if selected, _ := nodeaffinity.GetRequiredNodeAffinity(next).Match(node); !selected {
		return refuse("DaemonSet %s no longer selects the node, so the pod would not come back", owner.Name)
	}
	// The DaemonSet controller adds tolerations of its own, which the running pod shows.
	for _, toleration := range e.pod().Spec.Tolerations {
		if strings.HasPrefix(toleration.Key, "node.kubernetes.io/") {
			next.Spec.Tolerations = append(next.Spec.Tolerations, toleration)
		}
	}
	repels := func(taint *corev1.Taint) bool { return taint.Effect != corev1.TaintEffectPreferNoSchedule }
	if taint, found := scheduling.FindMatchingUntoleratedTaint(klog.Background(), node.Spec.Taints, next.Spec.Tolerations, repels, true); found {
		return refuse("DaemonSet %s does not tolerate the taint %s, so the pod would not come back", owner.Name, taint.Key)
	}
	return nil
}

// admitOneNode holds across runs too, because it goes by the journal.
func admitOneNode(ctx context.Context, w *writer, a attempt, entries []entry) error {
	for _, earlier := range entries {
		age := time.Since(earlier.Time)
		switch {
		case earlier.Action != checks.RestartCNIPod || age > restartPause || earlier.UID == a.UID:
		case earlier.Node == a.Node && earlier.Owner == a.Owner:
			return refuse("it was restarted %s ago, and another restart is unlikely to help; read its log", checks.Duration(age))
		case earlier.Node != a.Node && !networkIsBack(ctx, w, earlier):
			return refuse("%s has not recovered from the restart of its CNI pod %s ago, and only one node is restarted at a time", earlier.Node, checks.Duration(age))
		}
	}
	return nil
}

func networkIsBack(ctx context.Context, w *writer, made entry) bool {
	node, err := w.client.Typed.CoreV1().Nodes().Get(ctx, made.Node, latest)
	if err != nil || !cluster.NodeReady(node) {
		return false
	}
	pods, err := w.client.Typed.CoreV1().Pods(made.Object.Namespace).List(ctx, metav1.ListOptions{FieldSelector: "spec.nodeName=" + made.Node})
	return err == nil && slices.ContainsFunc(pods.Items, func(pod corev1.Pod) bool {
		owner := metav1.GetControllerOf(&pod)
		return owner != nil && owner.UID == made.Owner && pod.UID != made.UID && cluster.PodReady(&pod)
	})
}
