package eviction

import (
	"fmt"
	"slices"
	"strings"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/rehearsal/model"
)

func deleteBudgets(budgets []*model.Budget) model.Edit {
	var refs []cluster.Ref
	for _, b := range budgets {
		refs = append(refs, b.Ref)
	}
	return func(fork *cluster.Builder) {
		for _, ref := range refs {
			fork.Remove(cluster.Budgets, ref.Namespace, ref.Name)
		}
	}
}

// WhyStuck explains a pod that is stuck Terminating.
func (api *API) WhyStuck(info *model.PodInfo) model.Obstacle {
	obstacle := model.Obstacle{
		Cause: model.StuckTerminating, Object: cluster.NodeRef(info.Spec.NodeName),
		Why:     "it should have gone " + checks.Duration(api.Model.Snapshot.Age(info.DeletionTimestamp.Time)) + " ago and is still Terminating",
		Advice:  "Make sure on the node that its containers have stopped and its volumes are unmounted, then",
		Command: checks.CommandOn("delete", info.Ref(), "--force", "--grace-period=0"),
	}
	if len(info.Finalizers) > 0 {
		obstacle.Why += ", held by the finalizer " + checks.List(info.Finalizers)
		obstacle.Advice = "Find out why the finalizer's controller does not act. If it is gone for good"
		obstacle.Command = checks.CommandOn("patch", info.Ref(), "--type=merge", "-p", `{"metadata":{"finalizers":null}}`)
	}
	return obstacle
}

// WhyOverlapping explains a pod that several budgets select.
func WhyOverlapping(budgets []*model.Budget) model.Obstacle {
	var names []string
	var fixes []model.Fix
	for i, keep := range budgets {
		names = append(names, keep.Name)
		others := slices.Delete(slices.Clone(budgets), i, i+1)
		var commands []string
		for _, other := range others {
			commands = append(commands, checks.CommandOn("delete", other.Ref))
		}
		if i < model.MaxFixAttempts {
			fixes = append(fixes, model.Fix{Advice: "Narrow a selector, or keep only the budget " + keep.Name, Command: strings.Join(commands, "\n"), Edit: deleteBudgets(others)})
		}
	}
	obstacle := model.Obstacle{
		Cause: model.BudgetsOverlap, Object: budgets[len(budgets)-1].Ref,
		Why: "the budgets " + checks.List(names) + " each select it, and the API evicts no pod that has more than one",
	}
	obstacle.SetFixes(append(fixes, model.Fix{Advice: "Leave the pod one budget, and relax that one too: alone, it would still hold the drain"}))
	return obstacle
}

// WhyUncountable explains a budget that is not Countable.
func (api *API) WhyUncountable(b *model.Budget) model.Obstacle {
	why := "it counts by its pods' controllers, and they have none"
	if !b.ByScale {
		why = "it sets neither minAvailable nor maxUnavailable"
	}
	for _, info := range b.Pods {
		scale := info.Owner.Scale
		if b.ByScale && scale != nil && scale.Absent && api.State.Current[info.Index].State != model.PodGone {
			why = fmt.Sprintf("it counts by its pods' controllers, and %s has no scale", scale.Ref)
		}
	}
	return model.Obstacle{Cause: model.BudgetUncountable, Why: why}
}
