package drain

import (
	"encoding/json"
	"fmt"
	"slices"

	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/rehearsal"
)

// fixes holds, for each stall, what the rehearsal shows to help: a fix of its cause, and a change to its PodDisruptionBudget.
type fixes struct {
	causeFixes, relaxations map[*rehearsal.Stall]*rehearsal.Fix
	// untried is set when the trials were cut short.
	untried bool
}

func tryFixes(pass *checks.Pass, result *rehearsal.Result) (fixes, error) {
	free := freeVolumes(pass.Snapshot)
	causeFixes, err := result.FirstHelpful(pass, func(stall *rehearsal.Stall) []rehearsal.Fix {
		return append(moreReplicas(pass, stall, free), stall.Fixes()...)
	})
	if err != nil {
		return fixes{causeFixes: causeFixes, untried: true}, err
	}
	gone := neverReturning(result)
	relaxations, err := result.FirstHelpful(pass, func(stall *rehearsal.Stall) []rehearsal.Fix { return relaxationsOf(stall, gone) })
	return fixes{causeFixes, relaxations, err != nil}, err
}

// of returns the fix to print for a stall. It prefers one that removes the cause, since a relaxed budget protects less.
func (f fixes) of(stall *rehearsal.Stall) (string, []checks.Remedy) {
	switch stall.Cause {
	case rehearsal.StuckTerminating:
		return checks.Advise(stall.Advice, stall.Command), []checks.Remedy{{Action: checks.ForceDeletePod, Object: cluster.Pods.Ref(stall.Pod)}}
	case rehearsal.BudgetBrieflyShut:
		return checks.Advise("Wait until it allows a disruption", checks.CommandOn("get", stall.Subject, "--watch")), nil
	}
	causeFix, relaxed := f.causeFixes[stall], f.relaxations[stall]
	var remedies []checks.Remedy
	for _, fix := range []*rehearsal.Fix{causeFix, relaxed} {
		if fix != nil && fix.Remedy != nil {
			remedies = append(remedies, *fix.Remedy)
		}
	}
	switch {
	case causeFix == nil && relaxed == nil && f.untried:
		return checks.Advise("The run ended before a fix was rehearsed. Start from", checks.CommandOn("describe", stall.Subject)), nil
	case causeFix == nil && relaxed == nil:
		return checks.Advise("No single change that was rehearsed gets the drain past this. Start from", checks.CommandOn("describe", stall.Subject)), nil
	case causeFix == nil:
		return checks.Advise(relaxed.Advice, relaxed.Command), remedies
	case relaxed != nil && (causeFix.Command == "" || relaxed.Remedy.Argument == evictUnready):
		return checks.Advise(causeFix.Advice+". Or:", checks.Advise(relaxed.Advice, relaxed.Command)), remedies
	case causeFix.Command == "":
		return checks.Advise(causeFix.Advice), remedies
	}
	return checks.Advise(causeFix.Advice, causeFix.Command), remedies
}

// relaxationsOf lists changes to a stall's budget, from the smallest that may work to one that protects no pod.
func relaxationsOf(stall *rehearsal.Stall, gone map[cluster.Ref]int) []rehearsal.Fix {
	// Where the nodes come back too small, or a new pod cannot start, the budget is all that keeps the workload up.
	if stall.Budget == nil || stall.Shrunk || stall.Cause == rehearsal.ReplacementCannotStart || stall.Cause == rehearsal.BudgetsOverlap || stall.Cause == rehearsal.BudgetBrieflyShut {
		return nil
	}
	var list []rehearsal.Fix
	add := func(patch, effect string) {
		if !slices.ContainsFunc(list, func(fix rehearsal.Fix) bool { return fix.Remedy.Argument == patch }) {
			list = append(list, relaxing(stall, patch, effect))
		}
	}
	most := mostToKeep(stall.Budget, gone)
	add(relaxation(stall, most))
	add(relaxation(stall, min(most, stall.Budget.Desired-1, stall.Budget.Healthy-stall.Held)-1))
	add(`{"spec":{"maxUnavailable":null,"minAvailable":0,`+alwaysAllow+`}}`, "let it go down to 0 ready pods")
	return list
}

func relaxing(stall *rehearsal.Stall, patch, effect string) rehearsal.Fix {
	advice := "For the rollout, " + effect
	if owner := metav1.GetControllerOf(stall.Budget); owner != nil {
		advice += fmt.Sprintf(" (through %s %s, which would revert this)", owner.Kind, owner.Name)
	}
	return rehearsal.Fix{
		Advice: advice, Command: checks.CommandOn("patch", stall.Subject, "--type=merge", "-p", patch),
		Remedy: &checks.Remedy{Action: checks.RelaxBudget, Object: stall.Subject, Argument: patch},
		Edit: rehearsal.Changing(cluster.Budgets, stall.Budget.PodDisruptionBudget, func(budget *policyv1.PodDisruptionBudget) {
			// For these fields, decoding over the object is a merge patch. One that failed would show as no help.
			_ = json.Unmarshal([]byte(patch), budget)
		}),
	}
}

const (
	alwaysAllow  = `"unhealthyPodEvictionPolicy":"AlwaysAllow"`
	evictUnready = `{"spec":{` + alwaysAllow + `}}`
)

// relaxation is the smallest change to a budget that lets the rollout finish. It never keeps more than most pods.
func relaxation(stall *rehearsal.Stall, most int) (patch, effect string) {
	budget := stall.Budget
	guardsUnready := ptr.Deref(budget.Spec.UnhealthyPodEvictionPolicy, "") != policyv1.AlwaysAllow
	if stall.Cause == rehearsal.PodsUnhealthy && (!cluster.PodReady(stall.Pod) || budget.Healthy == 0) && guardsUnready {
		return evictUnready, "let pods that are not ready be evicted"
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

// mostToKeep is the highest minAvailable that still allows one eviction after the pods that never return are gone.
func mostToKeep(budget *rehearsal.BudgetStatus, gone map[cluster.Ref]int) int {
	left := max(budget.Expected, budget.Healthy) - 1
	for _, workload := range budget.Workloads {
		left -= gone[workload]
	}
	return left
}

// neverReturning counts each workload's pods that the rollout removes for good.
func neverReturning(result *rehearsal.Result) map[cluster.Ref]int {
	gone := map[cluster.Ref]int{}
	for _, e := range result.Evictions {
		if e.Fate == rehearsal.Lost || e.Fate == rehearsal.Stranded {
			gone[e.Workload]++
		}
	}
	return gone
}
