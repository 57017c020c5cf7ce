package eviction

import (
	"slices"

	policyv1 "k8s.io/api/policy/v1"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/rehearsal/model"
)

type budgetState struct {
	healthy, members int
	// scaled sums the scales of the members' controllers, and unscalable counts the members whose controller has none.
	scaled, unscalable int
	bypassed           bool
}

type budgetScale struct {
	budget *model.Budget
	scale  *model.Scale
}

// BudgetStatus is a budget as it stands at a stall.
type BudgetStatus struct {
	*policyv1.PodDisruptionBudget
	Healthy, Desired, Expected int
	// Workloads are those whose pods it selects.
	Workloads []cluster.Ref
}

// CountPod counts a pod into its budgets when it is created, and out when it is gone.
func (api *API) CountPod(pod *model.Pod, delta int) {
	scale := pod.Info.Owner.Scale
	for _, b := range pod.Budgets {
		state := &api.budgetStates[b.Index]
		state.members += delta
		key := (budgetScale{b, scale})
		switch {
		case !b.ByScale || scale == nil:
		case scale.Absent:
			state.unscalable += delta
		default:
			before := api.scalePods[key]
			api.scalePods[key] += int32(delta)
			if before == 0 || before+int32(delta) == 0 {
				state.scaled += delta * scale.Replicas
			}
		}
	}
}

func (api *API) expected(b *model.Budget) int {
	state := api.budgetStates[b.Index]
	switch {
	case b.ByScale:
		return state.scaled + b.Unseen
	case b.Spec.MinAvailable != nil:
		return state.members
	}
	// A budget with neither field expects nothing, and so allows nothing.
	return 0
}

// Countable reports whether a budget's controller can work out how many pods to expect.
func (api *API) Countable(b *model.Budget) bool {
	return api.budgetStates[b.Index].unscalable == 0 && api.expected(b) > 0
}

// AllowsOne reports whether a budget allows a disruption now.
func (api *API) AllowsOne(b *model.Budget) bool {
	return api.Countable(b) && api.budgetStates[b.Index].healthy > b.Desired(api.expected(b))
}

func (api *API) askBudgets(pod *model.Pod) Answer {
	if len(pod.Budgets) == 0 {
		return Granted
	}
	if len(pod.Budgets) > 1 {
		return Refused
	}
	b := pod.Budgets[0]
	switch {
	case pod.State != model.PodReady && api.sparesUnready(b):
		return Granted
	case pod.State == model.PodReady && b.Exhausted:
		return Refused
	case api.AllowsOne(b) || api.budgetStates[b.Index].bypassed:
		return Granted
	}
	return Wait
}

func (api *API) sparesUnready(b *model.Budget) bool {
	desired := b.Desired(api.expected(b))
	return b.AlwaysEvictsUnready() || api.Countable(b) && api.budgetStates[b.Index].healthy >= desired && desired > 0
}

// StatusOf describes a budget as it stands now.
func (api *API) StatusOf(b *model.Budget) *BudgetStatus {
	status := &BudgetStatus{PodDisruptionBudget: b.PodDisruptionBudget, Healthy: api.budgetStates[b.Index].healthy, Expected: api.expected(b)}
	status.Desired = b.Desired(status.Expected)
	standing, listed := 0, map[*model.Workload]bool{}
	for _, info := range b.Pods {
		if info.Health != model.Finished && info.DeletionTimestamp == nil {
			standing++
		}
		if w := info.Owner.Workload; !listed[w] {
			listed[w], status.Workloads = true, append(status.Workloads, w.Ref)
		}
	}
	// Report the pods that there should be, not those that happen to exist at the stall.
	if !b.ByScale {
		status.Expected = standing
	}
	return status
}

// SwapBudgets follows two pods that exchange their role labels.
func (api *API) SwapBudgets(a, b *model.Pod) {
	count := func(delta int) {
		for _, pod := range []*model.Pod{a, b} {
			api.CountPod(pod, delta)
			if pod.State == model.PodReady {
				api.CountReady(pod, delta)
			}
		}
	}
	count(-1)
	a.Budgets, b.Budgets = b.Budgets, a.Budgets
	count(1)
}

// CanSpare reports whether each budget of a pod allows a disruption now.
func (api *API) CanSpare(pod *model.Pod) bool {
	return !slices.ContainsFunc(pod.Budgets, func(b *model.Budget) bool { return !api.AllowsOne(b) })
}

// CountReady tells a pod's budgets that it has become ready (1) or stopped being ready (-1).
func (api *API) CountReady(pod *model.Pod, delta int) {
	for _, b := range pod.Budgets {
		api.budgetStates[b.Index].healthy += delta
	}
}
