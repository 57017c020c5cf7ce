package rehearsal

import (
	"cmp"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/rehearsal/eviction"
	"example.com/flightgate/internal/checks/internal/rehearsal/model"
)

type stalledNode struct {
	stall *Stall
	node  *model.Node
}

// recordStall notes that a drain cannot evict a pod, and returns what holds it.
func (sim *simulation) recordStall(pod *model.Pod) cluster.Ref {
	subject, explain := sim.holderOf(pod)
	sim.outcome.held[pod.Workload.Index] = true
	stall := sim.outcome.stallOf[subject]
	if stall == nil {
		stall = &Stall{Node: pod.Node.Name, Pod: pod.Info.Pod, Moved: !pod.Original, Subject: subject}
		if !sim.unexplained && sim.explained[subject] == nil {
			explain(stall)
			stall.Doubt = cmp.Or(stall.Doubt, sim.model.Doubt)
		}
		sim.outcome.stallOf[subject] = stall
		sim.outcome.stalls = append(sim.outcome.stalls, stall)
	}
	if pod.Node.Name == stall.Node {
		stall.Held++
	} else if later := (stalledNode{stall, pod.Node}); !sim.laterNodes[later] {
		sim.laterNodes[later] = true
		stall.LaterNodes = append(stall.LaterNodes, pod.Node.Name)
	}
	return subject
}

// holderOf returns what blocks a pod's eviction. The explanation is a function because it is costly: it can examine every node.
func (sim *simulation) holderOf(pod *model.Pod) (subject cluster.Ref, explain func(*Stall)) {
	info, hook := pod.Info, sim.evictions.HookFor(pod.Info)
	switch {
	case pod.Original && info.Health == model.Stuck:
		return info.Ref(), func(stall *Stall) { stall.Obstacle = sim.evictions.WhyStuck(info) }
	case hook != nil && hook.Decide(sim.evictions, pod) != eviction.Deferred:
		return hook.Subject(), func(stall *Stall) { stall.Obstacle = hook.Explain(sim.evictions, pod) }
	}
	b := pod.Budgets[0]
	return b.Ref, func(stall *Stall) {
		stall.Budget, stall.Obstacle = sim.evictions.StatusOf(b), sim.whyNoDisruptions(b, pod)
		deploying := slices.ContainsFunc(b.Pods, func(info *model.PodInfo) bool { return info.Owner.Workload.Deploying })
		if deploying && stall.Cause != model.BudgetExhausted && stall.Cause != model.BudgetsOverlap && stall.Cause != model.ReplacementRefused {
			stall.Doubt = cmp.Or(stall.Doubt, "its Deployment is being rolled out, which may change that")
		}
	}
}

func (sim *simulation) whyNoDisruptions(b *model.Budget, held *model.Pod) model.Obstacle {
	switch {
	case len(held.Budgets) > 1:
		return eviction.WhyOverlapping(held.Budgets)
	case !sim.evictions.Countable(b):
		return sim.evictions.WhyUncountable(b)
	case held.State == model.PodReady && b.Exhausted:
		return model.Obstacle{Cause: model.BudgetExhausted, Why: "so it never allows an eviction"}
	}
	// Explain the pod that is furthest from being ready.
	missing := held
	for _, info := range slices.Concat(b.Pods, held.Info.Owner.Pods) {
		pod := sim.state.Current[info.Index]
		awaited := info.Health != model.Finished && !pod.Replaced && pod.State != model.PodReady && slices.Contains(pod.Budgets, b)
		if awaited && (missing.State == model.PodReady || pod.State < missing.State) {
			missing = pod
		}
	}
	return sim.WhyNotReady(missing)
}

// WhyNotReady explains a pod that is not ready when nothing more will happen.
func (sim *simulation) WhyNotReady(pod *model.Pod) model.Obstacle {
	info := pod.Info
	describe := checks.CommandOn("describe", info.Ref())
	switch {
	case pod.State == model.PodNotCreated && pod.Class.Refusal != nil:
		return *pod.Class.Refusal
	case pod.State == model.PodNotCreated && sim.unreadyLowerOrdinal(pod) != nil:
		obstacle := sim.WhyNotReady(sim.unreadyLowerOrdinal(pod))
		obstacle.Why = fmt.Sprintf("%s will not make %s again before %s is ready, and %s", info.Owner.Ref, info.Name, sim.unreadyLowerOrdinal(pod).Info.Name, obstacle.Why)
		return obstacle
	case pod.State == model.PodNotCreated && sim.quotas.exceeded(pod.Class) != nil:
		return sim.quotas.whyOverQuota(sim.model, pod.Class)
	case pod.State == model.PodPending && pod.NeverReady && pod.Original:
		message := cmp.Or(cluster.PodCondition(info.Pod, corev1.PodScheduled).Message, "the scheduler gives no reason")
		return model.Obstacle{Cause: model.PodsUnhealthy, Object: info.Ref(), Why: info.Name + " has no node: " + message, Advice: "Get it scheduled", Command: describe}
	case pod.State == model.PodPending:
		return sim.whyUnschedulable(pod.Class)
	case pod.State == model.PodGone && info.Owner.Replaces == model.ReplaceWithNode:
		return model.Obstacle{Cause: model.NotReplaced, Object: info.Ref(), Why: info.Name + " returns only with its node", Advice: "Roll one node at a time"}
	case pod.State == model.PodGone:
		return model.Obstacle{Cause: model.NotReplaced, Object: info.Ref(), Why: fmt.Sprintf("nothing replaces %s: %s", info.Name, info.Owner.WhyNot), Advice: "Give the pods a controller"}
	case pod.State == model.PodUnready && pod.CannotStart != nil:
		return *pod.CannotStart
	case pod.State == model.PodTerminating:
		obstacle := sim.evictions.WhyStuck(info)
		obstacle.Cause, obstacle.Why = model.PodsUnhealthy, info.Name+" is not replaced while it is stuck Terminating"
		return obstacle
	case pod.Node != nil && !sim.state.Up.Has(pod.Node.Index):
		node := cluster.NodeRef(pod.Node.Name)
		return model.Obstacle{Cause: model.PodsUnhealthy, Object: node, Why: fmt.Sprintf("%s is on %s, which is not Ready", info.Name, node.Name), Advice: "Bring the node back", Command: checks.CommandOn("describe", node)}
	}
	sample := info
	for _, sibling := range info.Owner.Pods {
		if sample.Health != model.Broken && sibling.Health == model.Broken {
			sample = sibling
		}
	}
	why := fmt.Sprintf("%s is not ready (%s)", sample.Name, model.Symptom(sample.Pod))
	if !pod.Original {
		why += ", nor will a new pod be"
	}
	return model.Obstacle{Cause: model.PodsUnhealthy, Object: sample.Ref(), Why: why, Advice: "Fix the pod", Command: checks.CommandOn("describe", sample.Ref())}
}

func (sim *simulation) whyUnschedulable(class *model.EquivalenceClass) model.Obstacle {
	obstacle, known := sim.unplaceable[class.PlacedLike]
	if !known {
		obstacle = class.Narrow(sim.scheduler.WhyUnschedulable(class))
	}
	if sim.unplaceable != nil {
		sim.unplaceable[class.PlacedLike] = obstacle
	}
	return obstacle
}

// temporaryBlocks reports the budgets that allow nothing now but will once what is under way has finished.
// Between the batches of a rollout that is the rollout's own doing.
func temporaryBlocks(m *model.Model, blockingAtStart []*Stall, outcomes []outcome) []*Stall {
	if m.Undrained || m.Pass.Scope.Underway || slices.ContainsFunc(m.Queues, func(queue *model.PoolQueue) bool { return queue.Underway > 0 }) {
		return nil
	}
	var stalls []*Stall
	for _, blocking := range blockingAtStart {
		if !slices.ContainsFunc(outcomes, func(run outcome) bool { return run.stallOf[blocking.Subject] != nil }) {
			stalls = append(stalls, blocking)
		}
	}
	return stalls
}

// noteBlockingBudgets notes the budgets that allow no eviction at the capture, for a reason that should pass.
func (sim *simulation) noteBlockingBudgets() {
	for _, b := range sim.model.Budgets {
		var first, awaited *model.PodInfo
		for _, info := range b.Pods {
			if info.Health == model.Starting || info.Health == model.Missing || info.Health == model.Terminating && awaited == nil {
				awaited = info
			}
			if info.Rolls() && !info.SkipsDrain && info.Health == model.Healthy && (first == nil || info.Node.Place < first.Node.Place) {
				first = info
			}
		}
		if first == nil {
			continue
		}
		hook := sim.evictions.HookFor(first)
		if hook != nil && hook.TemporaryHold() == "" {
			continue
		}
		stall := &Stall{Node: first.Node.Name, Pod: first.Pod, Held: 1, Subject: b.Ref, Obstacle: model.Obstacle{Cause: model.BudgetBrieflyShut}}
		switch {
		case hook != nil:
			stall.Why = hook.TemporaryHold()
		case awaited != nil && !sim.evictions.AllowsOne(b) && awaited.Owner.Workload.Deploying:
			stall.Why = awaited.Owner.Workload.Ref.String() + " is being rolled out"
		case awaited != nil && !sim.evictions.AllowsOne(b):
			stall.Why = awaited.Owner.Workload.Ref.String() + " is still bringing up a pod"
		case b.Status.ObservedGeneration < b.Generation:
			stall.Why = "its controller has not yet seen its last change"
		default:
			continue
		}
		stall.Budget = sim.evictions.StatusOf(b)
		sim.outcome.blockingAtStart = append(sim.outcome.blockingAtStart, stall)
	}
}
