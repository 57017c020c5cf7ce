package status

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// Hold is what keeps a pod on a node that drains.
type Hold string

// The holds, the firmest first.
const (
	HoldBudget Hold = "budget"
	// HoldFinalizer and HoldKubelet keep a pod whose grace period is over.
	HoldFinalizer Hold = "finalizer"
	HoldKubelet   Hold = "kubelet"
	// HoldUnknown: the budgets were not read.
	HoldUnknown Hold = "unknown"
	// HoldGrace: the pod is shutting down.
	HoldGrace Hold = "grace"
	HoldNone  Hold = "none"
)

var firmness = []Hold{HoldBudget, HoldFinalizer, HoldKubelet, HoldUnknown, HoldGrace, HoldNone}

// Pod is one that a drain has yet to remove.
type Pod struct {
	Pod     cluster.Ref   `json:"pod"`
	Hold    Hold          `json:"hold"`
	Budgets []cluster.Ref `json:"budgets,omitempty"`
	// Message stays the same while the hold does, so a log can say it once.
	Message string `json:"message"`
	// Deadline is the end of a deleted pod's grace period.
	Deadline time.Time `json:"deadline,omitzero"`
}

func (p Pod) held() bool {
	return p.Hold == HoldBudget || p.Hold == HoldFinalizer || p.Hold == HoldKubelet
}

func podsToLeave(snapshot *cluster.Snapshot, node *corev1.Node, settings checks.Settings) []Pod {
	var pods []Pod
	for _, pod := range snapshot.PodsOn(node.Name) {
		owner := metav1.GetControllerOfNoCopy(pod)
		if cluster.MirrorPod(pod) || owner != nil && owner.Kind == "DaemonSet" && !cluster.PodFinished(pod) {
			continue
		}
		p := Pod{Pod: cluster.Pods.Ref(pod)}
		if pod.DeletionTimestamp != nil {
			p.Deadline = pod.DeletionTimestamp.Time
			p.Hold, p.Message = deletionHold(snapshot, pod, node, settings)
		} else {
			p.Hold, p.Budgets, p.Message = evictionHold(snapshot, pod)
		}
		pods = append(pods, p)
	}
	slices.SortStableFunc(pods, func(a, b Pod) int {
		return cmp.Or(slices.Index(firmness, a.Hold)-slices.Index(firmness, b.Hold), b.Deadline.Compare(a.Deadline))
	})
	return pods
}

func deletionHold(snapshot *cluster.Snapshot, pod *corev1.Pod, node *corev1.Node, settings checks.Settings) (Hold, string) {
	overdue := snapshot.Age(pod.DeletionTimestamp.Time)
	switch {
	case overdue == 0:
		return HoldGrace, "it is shutting down, within its grace period"
	case len(pod.Finalizers) > 0:
		return HoldFinalizer, "it is deleted, and kept by the finalizer " + checks.List(pod.Finalizers)
	case !cluster.NodeReady(node):
		return HoldKubelet, "it is deleted, and its node is not Ready to confirm that"
	case overdue > settings.TerminatingGrace:
		return HoldKubelet, "its grace period is long over, and the kubelet has not removed it; a volume may not unmount"
	}
	return HoldGrace, "its grace period is over, and the kubelet is removing it"
}

// evictionHold answers as the eviction API would, from each budget's own status.
func evictionHold(snapshot *cluster.Snapshot, pod *corev1.Pod) (Hold, []cluster.Ref, string) {
	const free = "no PodDisruptionBudget holds it; if it stays, a webhook may refuse its eviction"
	if cluster.PodFinished(pod) || pod.Status.Phase == corev1.PodPending {
		return HoldNone, nil, free
	}
	var budgets []*policyv1.PodDisruptionBudget
	var refs []cluster.Ref
	var names []string
	for _, budget := range cluster.Budgets.In(snapshot, pod.Namespace) {
		if selectorOf(budget).Matches(labels.Set(pod.Labels)) {
			budgets, refs, names = append(budgets, budget), append(refs, cluster.Budgets.Ref(budget)), append(names, budget.Name)
		}
	}
	switch {
	case len(budgets) > 1:
		return HoldBudget, refs, fmt.Sprintf("the PodDisruptionBudgets %s each select it, and a pod under more than one cannot be evicted", checks.List(names))
	case len(budgets) == 1 && refuses(budgets[0], pod):
		return HoldBudget, refs, fmt.Sprintf("%s allows no disruption: %s", refs[0], whyRefused(snapshot, budgets[0]))
	case !snapshot.Coverage(cluster.Budgets).Covers(pod.Namespace):
		return HoldUnknown, nil, "its PodDisruptionBudgets could not be read"
	}
	return HoldNone, nil, free
}

func selectorOf(budget *policyv1.PodDisruptionBudget) labels.Selector {
	selector, err := metav1.LabelSelectorAsSelector(budget.Spec.Selector)
	if err != nil {
		return labels.Nothing()
	}
	return selector
}

func refuses(budget *policyv1.PodDisruptionBudget, pod *corev1.Pod) bool {
	policy, status := budget.Spec.UnhealthyPodEvictionPolicy, budget.Status
	unhealthyMayGo := policy != nil && *policy == policyv1.AlwaysAllow || status.DesiredHealthy > 0 && status.CurrentHealthy >= status.DesiredHealthy
	if !cluster.PodReady(pod) && unhealthyMayGo {
		return false
	}
	return status.DisruptionsAllowed <= 0 || status.ObservedGeneration < budget.Generation
}

func whyRefused(snapshot *cluster.Snapshot, budget *policyv1.PodDisruptionBudget) string {
	status := budget.Status
	allowed := meta.FindStatusCondition(status.Conditions, policyv1.DisruptionAllowedCondition)
	switch {
	case allowed != nil && allowed.Reason == policyv1.SyncFailedReason:
		return "its controller cannot count its pods: " + allowed.Message
	case status.ObservedGeneration < budget.Generation:
		return "its controller has not yet seen its last change"
	}
	why := fmt.Sprintf("it needs %d of %s ready, and has %d", status.DesiredHealthy, checks.Count(int(status.ExpectedPods), "pod"), status.CurrentHealthy)
	selector := selectorOf(budget)
	for _, peer := range cluster.Pods.In(snapshot, budget.Namespace) {
		if peer.DeletionTimestamp == nil && !cluster.PodReady(peer) && !cluster.PodFinished(peer) && selector.Matches(labels.Set(peer.Labels)) {
			return why + "; " + whyUnready(peer)
		}
	}
	return why
}

// whyUnready is "pod web-2 has no node: 0/3 nodes are available".
func whyUnready(pod *corev1.Pod) string {
	switch {
	case pod.DeletionTimestamp != nil:
		return fmt.Sprintf("pod %s is shutting down", pod.Name)
	case pod.Spec.NodeName == "":
		// The scheduler's second sentence says the same of preemption.
		message, _, _ := strings.Cut(cluster.PodCondition(pod, corev1.PodScheduled).Message, " preemption:")
		return strings.TrimSuffix(fmt.Sprintf("pod %s has no node: %s", pod.Name, strings.TrimSuffix(message, ".")), ": ")
	}
	for _, container := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		if container.State.Waiting != nil && container.State.Waiting.Reason != "" {
			return fmt.Sprintf("pod %s on %s is in %s", pod.Name, pod.Spec.NodeName, container.State.Waiting.Reason)
		}
	}
	return fmt.Sprintf("pod %s on %s is not ready", pod.Name, pod.Spec.NodeName)
}
