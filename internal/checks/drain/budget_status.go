package drain

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/rehearsal"
)

// releasingOperators keep a PodDisruptionBudget at zero on purpose and release it for a drain. Their domains mark such a budget.
var releasingOperators = []string{"kubevirt.io", "cnpg.io", "enterprisedb.io", "pg.ibm.com", "longhorn.io", "rook.io", "rook-ceph", "strimzi.io"}

// reportBudgetStatus judges the budgets whose pods were not collected, as in an Insights archive, by their own status.
func reportBudgetStatus(pass *checks.Pass, result *rehearsal.Result) {
	pods, stalled := pass.Snapshot.Coverage(cluster.Pods), map[cluster.Ref]bool{}
	for _, stall := range result.Stalls {
		stalled[stall.Subject] = true
	}
	// A budget's pods may be on any node, so they are sure to be drained only if every pool rolls.
	allRoll := len(pass.Scope.Pools) == 0 && len(pass.RollingPools()) == len(pass.Snapshot.Pools()) && len(pass.Scope.Held) == 0
	for _, budget := range cluster.Budgets.All(pass.Snapshot) {
		ref, status := cluster.Budgets.Ref(budget), budget.Status
		blocking := status.DisruptionsAllowed == 0 && status.ExpectedPods > 0 && status.ObservedGeneration >= budget.Generation
		if !blocking || pods.Covers(budget.Namespace) || releasedByOperator(budget) || guardsDaemons(pass.Snapshot, budget) || stalled[ref] {
			continue
		}
		since := budget.CreationTimestamp.Time
		condition := meta.FindStatusCondition(status.Conditions, policyv1.DisruptionAllowedCondition)
		if condition != nil {
			since = condition.LastTransitionTime.Time
		} else if status.DesiredHealthy < status.ExpectedPods {
			// Nothing says that this is more than a pod that is starting.
			since = pass.Snapshot.Time
		}
		age := pass.Snapshot.Age(since)
		cause, lasting := rehearsal.BudgetExhausted, age > pass.Settings.NotReadyGrace
		why := "so it allows no eviction even with every pod ready"
		if status.DesiredHealthy < status.ExpectedPods {
			cause, lasting = rehearsal.PodsUnhealthy, age > drainTimeout && status.CurrentHealthy > 0
			why = fmt.Sprintf("has %d, and allows no eviction", status.CurrentHealthy)
			if age <= pass.Settings.NotReadyGrace {
				cause = rehearsal.BudgetBrieflyShut
			}
		}
		severity := checks.Warn
		if lasting && allRoll && pass.Scope.Phase == checks.Pre {
			severity = checks.Block
		}
		reason := reasons[slices.IndexFunc(reasons, func(reason checks.Reason) bool { return reason.Name == string(cause) })]
		pass.Report(reason, checks.Finding{
			Severity: result.Severity(severity), Object: ref, Identity: ref.String(),
			Message: fmt.Sprintf("by its own status, budget %s needs %d of %s ready, %s. Its pods were not collected, so the node whose drain it stalls is not known",
				ref.Path(), status.DesiredHealthy, checks.Count(int(status.ExpectedPods), "pod"), why),
			Fix: checks.Advise("See which pods it holds, and where they run:", podsCommand(budget)),
		})
	}
}

func podsCommand(budget *policyv1.PodDisruptionBudget) string {
	words := []string{"oc", "get", "pods", "-n", budget.Namespace, "-o", "wide"}
	selector, err := metav1.LabelSelectorAsSelector(budget.Spec.Selector)
	if err == nil && selector.String() != "" {
		words = append(words, "-l", selector.String())
	}
	return checks.Command(words...)
}

func releasedByOperator(budget *policyv1.PodDisruptionBudget) bool {
	marks := slices.AppendSeq([]string{budget.Name}, maps.Keys(budget.Labels))
	if budget.Spec.Selector != nil {
		marks = slices.AppendSeq(marks, maps.Keys(budget.Spec.Selector.MatchLabels))
	}
	for _, owner := range budget.OwnerReferences {
		marks = append(marks, owner.APIVersion)
	}
	all := strings.Join(marks, " ")
	return slices.ContainsFunc(releasingOperators, func(domain string) bool { return strings.Contains(all, domain) })
}

// guardsDaemons reports whether a budget selects a DaemonSet's pods, which a drain leaves alone.
func guardsDaemons(snapshot *cluster.Snapshot, budget *policyv1.PodDisruptionBudget) bool {
	selector, err := metav1.LabelSelectorAsSelector(budget.Spec.Selector)
	return err == nil && slices.ContainsFunc(cluster.DaemonSets.In(snapshot, budget.Namespace), func(set *appsv1.DaemonSet) bool {
		return selector.Matches(labels.Set(set.Spec.Template.Labels))
	})
}
