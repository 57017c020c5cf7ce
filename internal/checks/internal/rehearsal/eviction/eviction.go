// Package eviction simulates the eviction API and the controller of PodDisruptionBudgets ("budgets").
package eviction

import (
	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/rehearsal/model"
)

// Controllers is what a hook needs from the owners of pods.
type Controllers interface {
	// Replace has a pod's owner make its replacement.
	Replace(*model.Pod)
	// WhyNotReady explains a pod that will not become ready.
	WhyNotReady(*model.Pod) model.Obstacle
}

// API answers requests to evict in one simulation. Its exported fields are for hooks.
type API struct {
	Model       *model.Model
	State       *model.State
	Controllers Controllers

	hooks        []Hook
	budgetStates []budgetState
	// scalePods counts the pods that each controller has under each budget.
	scalePods map[budgetScale]int32
	// bypassed holds the budgets and hook subjects that stalled a drain, and that the simulation now ignores.
	bypassed map[cluster.Ref]bool
}

// New returns an API that has counted no pod yet. hooks is indexed like the model's pods.
func New(m *model.Model, state *model.State, hooks []Hook, controllers Controllers) *API {
	return &API{
		Model: m, State: state, Controllers: controllers, hooks: hooks,
		budgetStates: make([]budgetState, len(m.Budgets)), scalePods: map[budgetScale]int32{}, bypassed: map[cluster.Ref]bool{},
	}
}

// Answer is the outcome of a request to evict.
type Answer int

const (
	Granted Answer = iota
	// Wait: not now.
	Wait
	// Refused: not ever, whatever else happens.
	Refused
	// Deferred is a hook's answer when it leaves the decision to the budgets.
	Deferred
)

// Hook stands for an operator that blocks a pod's eviction on purpose, and allows it when that is safe.
type Hook interface {
	// Subject names what the operator protects.
	Subject() cluster.Ref
	// Decide answers a request to evict, before the budgets do.
	Decide(api *API, pod *model.Pod) Answer
	// Explain says why the pod is still held when nothing more will happen.
	Explain(api *API, pod *model.Pod) model.Obstacle
	// TemporaryHold names a hold that stands now and should lift by itself, or is "".
	TemporaryHold() string
}

// Ask requests a pod's eviction. An operator's hook answers first, and then the pod's budgets.
func (api *API) Ask(pod *model.Pod) Answer {
	info := pod.Info
	switch {
	case pod.Original && info.Health == model.Stuck:
		return Refused
	case !pod.Active() || pod.CannotStart != nil || pod.NeverReady && info.Status.Phase == corev1.PodPending:
		return Granted
	}
	hook := api.HookFor(info)
	if hook == nil {
		return api.askBudgets(pod)
	}
	if api.bypassed[hook.Subject()] {
		return Granted
	}
	if decision := hook.Decide(api, pod); decision != Deferred {
		return decision
	}
	return api.askBudgets(pod)
}

// HookFor returns the hook that decides when a pod may leave, or nil.
func (api *API) HookFor(info *model.PodInfo) Hook { return api.hooks[info.Index] }

// Bypass ignores a budget or a hook's subject from now on, so that later stalls can be found.
func (api *API) Bypass(subject cluster.Ref) {
	api.bypassed[subject] = true
	if b := api.Model.BudgetNamed[subject]; b != nil {
		api.budgetStates[b.Index].bypassed = true
	}
}
