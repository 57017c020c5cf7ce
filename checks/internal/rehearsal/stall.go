package rehearsal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// recordStall notes that a drain cannot evict a pod, and returns what holds it.
func (p *play) recordStall(x *pod) cluster.Ref {
	subject, explain := p.holderOf(x)
	stall := p.stallOf[subject]
	if stall == nil {
		stall = &Stall{Node: x.node.Name, Pod: x.origin.Pod, Moved: !x.original, Subject: subject}
		if p.explained[subject] == nil {
			explain(stall)
			stall.Doubt = cmp.Or(stall.Doubt, p.doubt)
		}
		p.stallOf[subject] = stall
		p.stalls = append(p.stalls, stall)
	}
	if x.node.Name == stall.Node {
		stall.Held++
	} else if !slices.Contains(stall.LaterNodes, x.node.Name) {
		stall.LaterNodes = append(stall.LaterNodes, x.node.Name)
	}
	return subject
}

// holderOf puts off the explanation, which can mean a look at every node.
func (p *play) holderOf(x *pod) (subject cluster.Ref, explain func(*Stall)) {
	r := x.origin
	switch {
	case x.original && r.health == stuck:
		return r.ref(), func(stall *Stall) { stall.Obstacle = p.whyStuck(r) }
	case r.keeper != nil && r.keeper.decide(p, x) != deferred:
		return r.keeper.subject(), func(stall *Stall) { stall.Obstacle = r.keeper.explain(p, x) }
	}
	b := x.budgets[0]
	return b.ref, func(stall *Stall) {
		stall.Budget, stall.Obstacle = p.statusOf(b), p.whyShut(b, x)
		deploying := slices.ContainsFunc(b.residents, func(r *resident) bool { return r.owner.workload.deploying })
		if deploying && stall.Cause != BudgetExhausted && stall.Cause != BudgetsOverlap && stall.Cause != ReplacementRefused {
			stall.Doubt = cmp.Or(stall.Doubt, "its Deployment is being rolled out, which may change that")
		}
	}
}

func (m *model) whyStuck(r *resident) Obstacle {
	obstacle := Obstacle{
		Cause: StuckTerminating, Object: cluster.NodeRef(r.Spec.NodeName),
		Why:     "it should have gone " + checks.Duration(m.snapshot.Age(r.DeletionTimestamp.Time)) + " ago and is still Terminating",
		Advice:  "Make sure on the node that its containers have stopped and its volumes are unmounted, then",
		Command: checks.CommandOn("delete", r.ref(), "--force", "--grace-period=0"),
	}
	if len(r.Finalizers) > 0 {
		obstacle.Why += ", held by the finalizer " + checks.List(r.Finalizers)
		obstacle.Advice = "Find out why the finalizer's controller does not act. If it is gone for good"
		obstacle.Command = checks.CommandOn("patch", r.ref(), "--type=merge", "-p", `{"metadata":{"finalizers":null}}`)
	}
	return obstacle
}

func (p *play) whyShut(b *budget, held *pod) Obstacle {
	switch {
	case len(held.budgets) > 1:
		return whyOverlapping(held.budgets)
	case !p.countable(b):
		return p.whyUncountable(b)
	case held.state == ready && b.exhausted:
		return Obstacle{Cause: BudgetExhausted, Why: "so it never allows an eviction"}
	}
	// The pod that is furthest from ready says most.
	missing := held
	for _, r := range slices.Concat(b.residents, held.origin.owner.residents) {
		x := p.current[r.index]
		if r.health != finished && !x.succeeded && x.state != ready && slices.Contains(x.budgets, b) && (missing.state == ready || x.state < missing.state) {
			missing = x
		}
	}
	return p.whyNotReady(missing)
}

func whyOverlapping(budgets []*budget) Obstacle {
	var names []string
	var fixes []Fix
	for i, kept := range budgets {
		names = append(names, kept.Name)
		others := slices.Delete(slices.Clone(budgets), i, i+1)
		var commands []string
		for _, other := range others {
			commands = append(commands, checks.CommandOn("delete", other.ref))
		}
		if i < mostRounds {
			fixes = append(fixes, Fix{Advice: "Narrow a selector, or keep only the budget " + kept.Name, Command: strings.Join(commands, "\n"), Edit: deleting(others)})
		}
	}
	obstacle := Obstacle{
		Cause: BudgetsOverlap, Object: budgets[len(budgets)-1].ref,
		Why: "the budgets " + checks.List(names) + " each select it, and the API evicts no pod that has more than one",
	}
	obstacle.setFixes(append(fixes, Fix{Advice: "Leave the pod one budget, and relax that one too: alone, it would still hold the drain"}))
	return obstacle
}

func (p *play) whyUncountable(b *budget) Obstacle {
	why := "it counts by its pods' controllers, and they have none"
	if !b.byScale {
		why = "it sets neither minAvailable nor maxUnavailable"
	}
	for _, r := range b.residents {
		if scale := r.owner.scale; b.byScale && scale != nil && scale.absent && p.current[r.index].state != gone {
			why = fmt.Sprintf("it counts by its pods' controllers, and %s has no scale", scale.ref)
		}
	}
	return Obstacle{Cause: BudgetUncountable, Why: why}
}

// whyNotReady explains a pod that is not ready when nothing more will happen.
func (p *play) whyNotReady(x *pod) Obstacle {
	r := x.origin
	describe := checks.CommandOn("describe", r.ref())
	switch {
	case x.state == unborn && x.shape.refusal != nil:
		return *x.shape.refusal
	case x.state == unborn && p.unreadyElder(x) != nil:
		obstacle := p.whyNotReady(p.unreadyElder(x))
		obstacle.Why = fmt.Sprintf("%s will not make %s again before %s is ready, and %s", r.owner.ref, r.Name, p.unreadyElder(x).origin.Name, obstacle.Why)
		return obstacle
	case x.state == unborn && p.exceeded(x.shape) != nil:
		return p.whyOverQuota(x.shape)
	case x.state == pending && x.sick && x.original:
		message := cmp.Or(cluster.PodCondition(r.Pod, corev1.PodScheduled).Message, "the scheduler gives no reason")
		return Obstacle{Cause: PodsUnhealthy, Object: r.ref(), Why: r.Name + " has no node: " + message, Advice: "Get it scheduled", Command: describe}
	case x.state == pending:
		return p.whyUnplaced(x.shape)
	case x.state == gone && r.owner.replaces == withNode:
		return Obstacle{Cause: NotReplaced, Object: r.ref(), Why: r.Name + " returns only with its node", Advice: "Roll one node at a time"}
	case x.state == gone:
		return Obstacle{Cause: NotReplaced, Object: r.ref(), Why: fmt.Sprintf("nothing replaces %s: %s", r.Name, r.owner.whyNot), Advice: "Give the pods a controller"}
	case x.state == leaving:
		obstacle := p.whyStuck(r)
		obstacle.Cause, obstacle.Why = PodsUnhealthy, r.Name+" is not replaced while it is stuck Terminating"
		return obstacle
	case x.node != nil && !p.up.has(x.node.index):
		node := cluster.NodeRef(x.node.Name)
		return Obstacle{Cause: PodsUnhealthy, Object: node, Why: fmt.Sprintf("%s is on %s, which is not Ready", r.Name, node.Name), Advice: "Bring the node back", Command: checks.CommandOn("describe", node)}
	}
	sample := r
	for _, sibling := range r.owner.residents {
		if sample.health != broken && sibling.health == broken {
			sample = sibling
		}
	}
	why := fmt.Sprintf("%s is not ready (%s)", sample.Name, symptom(sample.Pod))
	if !x.original {
		why += ", nor will a new pod be"
	}
	return Obstacle{Cause: PodsUnhealthy, Object: sample.ref(), Why: why, Advice: "Mend the pod", Command: checks.CommandOn("describe", sample.ref())}
}

// brieflyShut reports the budgets that allow nothing now but will once what is under way has finished.
// Between the batches of a rollout that is the rollout's own doing.
func (p *play) brieflyShut(outcomes []outcome) []*Stall {
	if p.undrained || p.pass.Scope.Underway || slices.ContainsFunc(p.lanes, func(l *lane) bool { return l.underway > 0 }) {
		return nil
	}
	var stalls []*Stall
	for _, shut := range p.shutAtStart {
		if !slices.ContainsFunc(outcomes, func(played outcome) bool { return played.stallOf[shut.Subject] != nil }) {
			stalls = append(stalls, shut)
		}
	}
	return stalls
}

func (p *play) noteShutBudgets() {
	for _, b := range p.budgets {
		var first, awaited *resident
		for _, r := range b.residents {
			if r.health == settling || r.health == owed || r.health == terminating && awaited == nil {
				awaited = r
			}
			if r.rolls() && !r.stays && r.health == healthy && (first == nil || r.node.place < first.node.place) {
				first = r
			}
		}
		if first == nil || first.keeper != nil && first.keeper.passing() == "" {
			continue
		}
		stall := &Stall{Node: first.node.Name, Pod: first.Pod, Held: 1, Subject: b.ref, Obstacle: Obstacle{Cause: BudgetBrieflyShut}}
		switch {
		case first.keeper != nil:
			stall.Why = first.keeper.passing()
		case awaited != nil && !p.allowsOne(b) && awaited.owner.workload.deploying:
			stall.Why = awaited.owner.workload.ref.String() + " is being rolled out"
		case awaited != nil && !p.allowsOne(b):
			stall.Why = awaited.owner.workload.ref.String() + " is still bringing up a pod"
		case b.Status.ObservedGeneration < b.Generation:
			stall.Why = "its controller has not yet seen its last change"
		default:
			continue
		}
		stall.Budget = p.statusOf(b)
		p.shutAtStart = append(p.shutAtStart, stall)
	}
}
