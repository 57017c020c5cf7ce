package drain

import (
	"fmt"
	"slices"
	"strconv"

	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/rehearsal"
)

// fixFor prefers a fix that removes the cause. Relaxing the budget always works, but costs what the budget protects.
func fixFor(snapshot *cluster.Snapshot, result *rehearsal.Result, stall *rehearsal.Stall) (string, []checks.Remedy) {
	pod := cluster.Pods.Ref(stall.Pod)
	switch {
	case stall.Cause == rehearsal.StuckTerminating:
		return checks.Advise(stall.Advice, stall.Command), []checks.Remedy{{Action: checks.ForceDeletePod, Object: pod}}
	case stall.Cause == rehearsal.BudgetBrieflyShut:
		return checks.Advise("Wait until it allows a disruption", checks.CommandOn("get", stall.Subject, "--watch")), nil
	case stall.Budget == nil || stall.Cause == rehearsal.BudgetsOverlap:
		return checks.Advise(stall.Advice, stall.Command), nil
	}

	patch, effect := relaxation(stall, mostToKeep(result, stall.Budget))
	remedies := []checks.Remedy{{Action: checks.RelaxBudget, Object: stall.Subject, Argument: patch}}
	if workload, replicas := oneMoreReplica(snapshot, stall); replicas != "" {
		scale := checks.CommandOn("scale", workload, "--replicas="+replicas)
		return checks.Advise("Add a replica, if the workload can run more", scale), append([]checks.Remedy{{Action: checks.AddReplica, Object: workload, Argument: replicas}}, remedies...)
	}
	if stall.Command != "" && effect != evictUnready {
		return checks.Advise(stall.Advice, stall.Command), remedies
	}
	advice, command := "For the rollout, "+effect, checks.CommandOn("patch", stall.Subject, "--type=merge", "-p", patch)
	if owner := metav1.GetControllerOf(stall.Budget); owner != nil {
		advice = fmt.Sprintf("For the rollout, %s (through %s %s, which would revert this)", effect, owner.Kind, owner.Name)
	}
	if stall.Advice != "" {
		return checks.Advise(stall.Advice+". Or:", checks.Advise(advice, command)), remedies
	}
	return checks.Advise(advice, command), remedies
}

const (
	evictUnready = "let pods that are not ready be evicted"
	alwaysAllow  = `"unhealthyPodEvictionPolicy":"AlwaysAllow"`
)

// relaxation is the smallest change to a budget that lets the rollout finish. It never keeps more than most pods.
func relaxation(stall *rehearsal.Stall, most int) (patch, effect string) {
	budget := stall.Budget
	guardsUnready := ptr.Deref(budget.Spec.UnhealthyPodEvictionPolicy, "") != policyv1.AlwaysAllow
	if stall.Cause == rehearsal.PodsUnhealthy && (!cluster.PodReady(stall.Pod) || budget.Healthy == 0) && guardsUnready {
		return `{"spec":{` + alwaysAllow + `}}`, evictUnready
	}
	keep := max(0, min(most, budget.Healthy-stall.Held))
	switch stall.Cause {
	case rehearsal.BudgetExhausted:
		keep = max(0, min(most, budget.Desired-1, budget.Expected-1))
	case rehearsal.BudgetUncountable:
		keep = max(0, min(most, budget.Healthy-1))
		return fmt.Sprintf(`{"spec":{"maxUnavailable":null,"minAvailable":%d}}`, keep), "give the budget a whole number to keep"
	}
	effect = fmt.Sprintf("let it go down to %s", checks.Count(keep, "ready pod"))
	fields := fmt.Sprintf(`"minAvailable":%d`, keep)
	if budget.Spec.MaxUnavailable != nil {
		fields = fmt.Sprintf(`"maxUnavailable":%d`, budget.Expected-keep)
	}
	// A budget that asks for no pod still holds an unready one once no ready pod is left.
	if stall.Cause == rehearsal.PodsUnhealthy && keep == 0 && guardsUnready {
		fields += "," + alwaysAllow
	}
	return `{"spec":{` + fields + `}}`, effect
}

// mostToKeep is what a budget may ask for if, once the pods that never return are gone, one more is to be free to move.
func mostToKeep(result *rehearsal.Result, budget *rehearsal.BudgetStatus) int {
	left := max(budget.Expected, budget.Healthy) - 1
	for _, e := range result.Evictions {
		if (e.Fate == rehearsal.Lost || e.Fate == rehearsal.Stranded) && slices.Contains(budget.Workloads, e.Workload) {
			left--
		}
	}
	return left
}

// oneMoreReplica returns the size at which one workload satisfies a budget's whole number and has a pod to spare, or "".
func oneMoreReplica(snapshot *cluster.Snapshot, stall *rehearsal.Stall) (cluster.Ref, string) {
	budget := stall.Budget
	minimum := budget.Spec.MinAvailable
	if stall.Cause != rehearsal.BudgetExhausted || minimum == nil || minimum.Type != intstr.Int || len(budget.Workloads) != 1 {
		return cluster.Ref{}, ""
	}
	workload := budget.Workloads[0]
	switch workload.Kind {
	case "Deployment", "StatefulSet", "ReplicaSet", "ReplicationController":
		// An operator would scale it back.
		if object := snapshot.Lookup(workload); object == nil || metav1.GetControllerOfNoCopy(object) != nil {
			return cluster.Ref{}, ""
		}
	case "DeploymentConfig":
	default:
		return cluster.Ref{}, ""
	}
	return workload, strconv.Itoa(budget.Desired + 1)
}
