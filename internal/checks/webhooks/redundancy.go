package webhooks

import (
	"slices"

	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/rehearsal"
)

// fragility is a LosesAllBackends finding that waits for its fix to be rehearsed.
type fragility struct {
	hook     *webhook
	backends backends
	finding  checks.Finding
}

// reportFragile tries the fixes of all such findings in one rehearsal, since a new budget can stall a drain.
func (hc hookCheck) reportFragile(found []fragility) error {
	var edits []rehearsal.Edit
	rehearsed := make([]bool, len(found))
	for i := range found {
		fix, edit := hc.addRedundancy(found[i].backends)
		found[i].finding.Fix = fix
		if edit != nil {
			edits, rehearsed[i] = append(edits, edit), true
		}
	}
	var stalls map[cluster.Ref]*rehearsal.Stall
	var err error
	if len(edits) > 0 {
		stalls, err = rehearsal.StallsAfter(hc.Pass, edits)
	}
	for i, f := range found {
		if err != nil && rehearsed[i] {
			// The reason's general advice stands in for a command that may stall a drain.
			f.finding.Fix = ""
		}
		if stall := stalls[newBudgetOf(f.backends)]; stall != nil {
			f.finding.Fix = checks.Advise("First let its backends move. A PodDisruptionBudget over them would stall the drain of " + stall.Node + ", as " + stall.Why)
		}
		hc.report(losesBackends, f.hook, f.backends, f.finding)
	}
	return err
}

func newBudgetOf(b backends) cluster.Ref {
	return cluster.Ref{Kind: "PodDisruptionBudget", Namespace: b.service.Namespace, Name: b.service.Name}
}

// addRedundancy returns no edit for advice that changes nothing by itself.
func (hc hookCheck) addRedundancy(b backends) (string, rehearsal.Edit) {
	workload := hc.Snapshot.Workload(b.ready[0])
	look := checks.CommandOn("get", workload, "-o", "yaml")
	if workload.Kind == "Pod" || workload.Kind == "DaemonSet" {
		return checks.Advise("Run it from a Deployment with two replicas on different nodes:", look), nil
	}
	var commands []string
	var scale rehearsal.Edit
	if len(b.ready) == 1 {
		if shared := hc.Snapshot.SharedStorage(workload); shared != "" {
			return checks.Advise("A second replica would share "+shared+". Plan for the wait, or narrow what the webhook matches:", look), nil
		}
		if object := hc.Snapshot.Lookup(workload); object != nil && len(object.GetOwnerReferences()) > 0 {
			owner := object.GetOwnerReferences()[0]
			return checks.Advise("Ask for two replicas under a PodDisruptionBudget through "+owner.Kind+" "+owner.Name+", which would scale it back:", look), nil
		}
		commands, scale = append(commands, checks.CommandOn("scale", workload, "--replicas=2")), rehearsal.Scaling(hc.Snapshot, b.ready[0], 2)
	}
	// The API evicts no pod that has two budgets.
	budgets := cluster.Budgets.In(hc.Snapshot, b.service.Namespace)
	if i := slices.IndexFunc(budgets, b.selectedBy); i >= 0 {
		return checks.Advise("Run two replicas, and have their PodDisruptionBudget keep one up:", append(commands, checks.CommandOn("edit", cluster.Budgets.Ref(budgets[i])))...), nil
	}
	budget := newBudgetOf(b)
	commands = append(commands, checks.CommandOn("create", budget, "--selector="+labels.Set(b.selector).String(), "--max-unavailable=1"))
	return checks.Advise("Keep one backend up through the drains:", commands...), func(fork *cluster.Builder) {
		if scale != nil {
			scale(fork)
		}
		fork.Add(cluster.Budgets, &policyv1.PodDisruptionBudget{
			ObjectMeta: metav1.ObjectMeta{Namespace: budget.Namespace, Name: budget.Name},
			Spec:       policyv1.PodDisruptionBudgetSpec{MaxUnavailable: new(intstr.FromInt32(1)), Selector: &metav1.LabelSelector{MatchLabels: b.selector}},
		})
	}
}

func (b backends) selectedBy(budget *policyv1.PodDisruptionBudget) bool {
	selector, err := metav1.LabelSelectorAsSelector(budget.Spec.Selector)
	return err == nil && selector.Matches(labels.Set(b.ready[0].Labels))
}
