package drain

import (
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/rehearsal"
)

// drainTimeout is how long MCO lets a drain take before it marks the node Degraded.
const drainTimeout = time.Hour

// ownFinalizers are removed by Kubernetes' own controllers.
var ownFinalizers = []string{"batch.kubernetes.io/job-tracking", metav1.FinalizerDeleteDependents, metav1.FinalizerOrphanDependents}

// reportRisks reports, once for each workload, what can block a drain but cannot be simulated.
func reportRisks(pass *checks.Pass, result *rehearsal.Result) {
	stalled := map[cluster.Ref]bool{}
	for _, stall := range result.Stalls {
		stalled[pass.Snapshot.Workload(stall.Pod)] = true
	}
	report := func(reason checks.Reason, e *rehearsal.Eviction, message string, stalls ...string) {
		pass.Report(reason, checks.Finding{
			Severity: result.Severity(reason.Severity), Node: e.Pod.Spec.NodeName, Object: cluster.Pods.Ref(e.Pod),
			Message: message, Related: []cluster.Ref{e.Workload}, Identity: e.Workload.String(), Stalls: stalls,
		})
	}
	for _, e := range result.Evictions {
		finalizers := foreignFinalizers(e.Pod)
		if len(finalizers) > 0 && (e.Pod.DeletionTimestamp == nil || !stalled[e.Workload]) {
			report(unknownFinalizer, e, fmt.Sprintf("%s will wait until the finalizer %s is removed from pod %s, and flightgate cannot tell whether anything will",
				e.Pod.Spec.NodeName, checks.List(finalizers), cluster.Pods.Ref(e.Pod).Path()), e.Pod.Spec.NodeName)
		}
		if e.Fate == rehearsal.Finished {
			continue
		}
		grace := time.Duration(min(ptr.Deref(e.Pod.Spec.TerminationGracePeriodSeconds, 0), 1<<30)) * time.Second
		if grace >= drainTimeout && !cluster.PlatformNamespace(e.Pod.Namespace) && e.Fate != rehearsal.Migrates {
			report(longGracePeriod, e, fmt.Sprintf("a pod of %s may take %s to stop, and MCO gives a drain an hour", e.Workload, checks.Duration(grace)))
		}
		if e.Budgeted && e.Unmodelled != "" && !stalled[e.Workload] {
			report(notModelled, e, fmt.Sprintf("%s uses %s, which the rehearsal does not model", e.Workload, e.Unmodelled))
		}
	}
}

// reportSlowMigrations names the nodes whose own machines take too long to leave.
func reportSlowMigrations(pass *checks.Pass, result *rehearsal.Result) {
	for _, e := range slices.Backward(result.Evictions) {
		node := e.Pod.Spec.NodeName
		turn, rolls := result.Turn(node)
		if e.Fate != rehearsal.Migrates || !rolls || turn.NodePlan == nil {
			continue
		}
		if time.Duration(e.At-turn.Start)*time.Second >= drainTimeout {
			pass.Report(slowMigrations, checks.Finding{
				Severity: result.Severity(slowMigrations.Severity), Node: node, Object: cluster.NodeRef(node), Identity: node,
				Message: fmt.Sprintf("the virtual machines of %s take about %s to migrate, and MCO gives a drain an hour", node, length(e.At-turn.Start)),
			})
		}
	}
}

func foreignFinalizers(pod *corev1.Pod) []string {
	return slices.DeleteFunc(slices.Clone(pod.Finalizers), func(name string) bool { return slices.Contains(ownFinalizers, name) })
}
