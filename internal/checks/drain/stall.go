package drain

import (
	"fmt"
	"slices"
	"strings"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/rehearsal"
)

// reportStalls reports each stall, also when the trial of their fixes is cut short.
func reportStalls(pass *checks.Pass, result *rehearsal.Result) error {
	helpful, err := tryFixes(pass, result)
	for _, stall := range result.Stalls {
		reportStall(pass, result, stall, helpful)
	}
	return err
}

func reportStall(pass *checks.Pass, result *rehearsal.Result, stall *rehearsal.Stall, helpful fixes) {
	finding := checks.Finding{
		Severity: result.Severity(stall.Severity()), Node: stall.Node, Object: cluster.Pods.Ref(stall.Pod),
		Message: stallMessage(pass.Snapshot, result, stall), Identity: stall.Subject.String(), Stalls: stall.Nodes(), Rehearsed: true,
	}
	finding.Fix, finding.Remedies = helpful.of(stall)
	for _, ref := range []cluster.Ref{stall.Subject, pass.Snapshot.Workload(stall.Pod), stall.Object} {
		if ref.Name != "" && ref.Kind != "Node" && ref != finding.Object && !slices.Contains(finding.Related, ref) {
			finding.Related = append(finding.Related, ref)
		}
	}
	if stall.Cause == rehearsal.StuckTerminating {
		finding.Causes = []checks.Cause{{Check: "nfs", Object: finding.Object}}
	} else if stall.Object.Name != "" {
		for _, check := range []string{"nodes", "taints", "pods", "storage"} {
			finding.Causes = append(finding.Causes, checks.Cause{Check: check, Object: stall.Object})
		}
		finding.Causes = append(finding.Causes, checks.Cause{Check: "webhooks", Reason: "NoBackend", Object: stall.Object})
	}
	pass.Report(reasons[slices.IndexFunc(reasons, func(reason checks.Reason) bool { return reason.Name == string(stall.Cause) })], finding)
}

// stallMessage is "worker-0 (1st of 3) will stall: budget shop/web needs 1 of 2 pods ready, and the replacement fits nowhere: ...".
func stallMessage(snapshot *cluster.Snapshot, result *rehearsal.Result, stall *rehearsal.Stall) string {
	turn, _ := result.Turn(stall.Node)
	node := fmt.Sprintf("%s (%s of %d)", stall.Node, ordinal(turn.Place), turn.Of)
	if stall.Cause == rehearsal.BudgetBrieflyShut {
		return fmt.Sprintf("%s may have to wait: budget %s allows no eviction while %s", node, stall.Subject.Path(), stall.Why)
	}
	verb := "may stall"
	switch held := cluster.Nodes.Get(snapshot, "", stall.Node); {
	case result.Harmless:
		verb = "would stall"
	case stall.Certain && held != nil && cluster.ConfigOf(held).Draining():
		verb = "is stalled"
	case stall.Certain:
		verb = "will stall"
	}
	sentences := []string{fmt.Sprintf("%s %s: %s", node, verb, cause(stall))}
	if stall.Moved {
		sentences = append(sentences, "The pod held is a replacement that an earlier drain puts on this node")
	}
	if stall.Held > 1 {
		sentences = append(sentences, fmt.Sprintf("%d pods are held there", stall.Held))
	}
	if len(stall.LaterNodes) > 0 {
		sentences = append(sentences, "The same awaits "+checks.List(stall.LaterNodes))
	}
	if stall.Doubt != "" {
		sentences = append(sentences, "But "+stall.Doubt)
	} else if !stall.Certain {
		sentences = append(sentences, fmt.Sprintf("That depends on the scheduler's choices or on timing, and happened in %d of %d rehearsals", stall.Seen, stall.Simulations))
	}
	return strings.Join(sentences, ". ")
}

func cause(stall *rehearsal.Stall) string {
	budget := stall.Budget
	switch {
	case stall.Cause == rehearsal.StuckTerminating || stall.Cause == rehearsal.BudgetsOverlap:
		return fmt.Sprintf("pod %s cannot leave: %s", cluster.Pods.Ref(stall.Pod).Path(), stall.Why)
	case budget == nil:
		return stall.Why
	case stall.Cause == rehearsal.BudgetUncountable:
		return fmt.Sprintf("budget %s allows nothing because %s", stall.Subject.Path(), stall.Why)
	}
	needs := fmt.Sprintf("budget %s needs %d of %s ready", stall.Subject.Path(), budget.Desired, checks.Count(budget.Expected, "pod"))
	if stall.Cause == rehearsal.BudgetExhausted {
		return needs + ", " + stall.Why
	}
	return needs + ", and " + stall.Why
}

func ordinal(n int) string {
	suffix := "th"
	if n%100/10 != 1 && n%10 >= 1 && n%10 <= 3 {
		suffix = []string{"st", "nd", "rd"}[n%10-1]
	}
	return fmt.Sprint(n, suffix)
}
