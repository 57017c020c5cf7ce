package rehearsal

import (
	"slices"

	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"example.com/flightgate/cluster"
)

// budget is a PodDisruptionBudget. What it allows is worked out as its controller would, and not read from its status.
type budget struct {
	*policyv1.PodDisruptionBudget
	index     int
	ref       cluster.Ref
	residents []*resident
	// byScale is set when it counts from its pods' controllers, as all do but a whole number in minAvailable.
	byScale bool
	// unseen is what its status expects beyond the scales that can be read.
	unseen int
	// exhausted is set when it allows nothing even with every pod ready.
	exhausted bool
}

type budgetState struct {
	healthy, members int
	// scaled sums the scales of the members' controllers, and unscalable counts the members whose controller has none.
	scaled, unscalable int
}

type budgetScale struct {
	budget *budget
	scale  *scale
}

func (m *model) linkBudgets(index shapeIndex) {
	for _, object := range cluster.Budgets.All(m.snapshot) {
		// With some of its pods unseen, any count would be too low.
		if !m.covered(cluster.Pods, object.Namespace) || m.terminatingNamespace(object.Namespace) {
			continue
		}
		minimum := object.Spec.MinAvailable
		b := &budget{
			PodDisruptionBudget: object, index: len(m.budgets), ref: cluster.Budgets.Ref(object),
			byScale: object.Spec.MaxUnavailable != nil || minimum != nil && minimum.Type == intstr.String,
		}
		m.budgets = append(m.budgets, b)
		for _, s := range index.matching(object.Namespace, selectorOf(object.Spec.Selector, nil, nil, nil)) {
			s.budgets = append(s.budgets, b)
		}
	}
	for _, r := range m.residents {
		for _, b := range r.shape.budgets {
			b.residents = append(b.residents, r)
		}
		if scale := r.owner.scale; scale != nil && scale.guessed && r.health != finished && r.DeletionTimestamp == nil {
			scale.replicas++
		}
	}
	for _, b := range m.budgets {
		b.measure()
	}
}

func (b *budget) measure() {
	var full, expected int
	var guessed []*scale
	strength, unscalable := map[*scale]int{}, false
	for _, r := range b.residents {
		scale := r.owner.scale
		if _, seen := strength[scale]; !seen && scale != nil {
			expected, unscalable = expected+scale.replicas, unscalable || scale.absent
			if strength[scale] = 0; scale.guessed {
				guessed = append(guessed, scale)
			}
		}
		// A terminating pod of a StatefulSet or an operator comes back, and a Deployment's surge goes away.
		coming := r.health != finished && (r.DeletionTimestamp == nil || r.owner.replaces == whenGone)
		if coming && (!r.owner.workload.deploying || strength[scale] < scale.replicas) {
			strength[scale]++
			full++
		}
	}
	if b.byScale && len(guessed) > 0 && !unscalable {
		b.learnFromStatus(guessed, expected)
	}
	b.exhausted = b.desired(expected+b.unseen) >= full
}

// learnFromStatus takes from the budget's controller, which can ask any owner for its scale, what the snapshot lacks.
func (b *budget) learnFromStatus(guessed []*scale, expected int) {
	condition := meta.FindStatusCondition(b.Status.Conditions, policyv1.DisruptionAllowedCondition)
	if condition != nil && condition.Reason == policyv1.SyncFailedReason {
		for _, scale := range guessed {
			scale.absent = true
		}
	} else if b.Status.ExpectedPods > 0 {
		b.unseen = int(b.Status.ExpectedPods) - expected
	}
}

// desired is how many pods must stay ready. Percentages round up, in either field.
func (b *budget) desired(expected int) int {
	if b.Spec.MaxUnavailable != nil {
		spare, _ := intstr.GetScaledValueFromIntOrPercent(b.Spec.MaxUnavailable, expected, true)
		return max(0, expected-spare)
	}
	needed, _ := intstr.GetScaledValueFromIntOrPercent(intstr.ValueOrDefault(b.Spec.MinAvailable, intstr.FromInt32(0)), expected, true)
	return needed
}

// enrol counts a pod into its budgets when it is created, and out when it is gone.
func (p *play) enrol(x *pod, delta int) {
	scale := x.origin.owner.scale
	for _, b := range x.budgets {
		state := &p.budgetStates[b.index]
		state.members += delta
		switch key := (budgetScale{b, scale}); {
		case !b.byScale || scale == nil:
		case scale.absent:
			state.unscalable += delta
		default:
			before := p.scalePods[key]
			if p.scalePods[key] += int32(delta); before == 0 || before+int32(delta) == 0 {
				state.scaled += delta * scale.replicas
			}
		}
	}
}

func (p *play) expected(b *budget) int {
	switch state := p.budgetStates[b.index]; {
	case b.byScale:
		return state.scaled + b.unseen
	case b.Spec.MinAvailable != nil:
		return state.members
	}
	// A budget with neither field expects nothing, and so allows nothing.
	return 0
}

func (p *play) countable(b *budget) bool {
	return p.budgetStates[b.index].unscalable == 0 && p.expected(b) > 0
}

func (p *play) allowsOne(b *budget) bool {
	return p.countable(b) && p.budgetStates[b.index].healthy > b.desired(p.expected(b))
}

func (p *play) askBudgets(x *pod) answer {
	if len(x.budgets) == 0 {
		return granted
	}
	if len(x.budgets) > 1 {
		return refused
	}
	b := x.budgets[0]
	desired := b.desired(p.expected(b))
	sparesUnready := b.alwaysEvictsUnready() || p.countable(b) && p.budgetStates[b.index].healthy >= desired && desired > 0
	switch {
	case x.state != ready && sparesUnready:
		return granted
	case x.state == ready && b.exhausted:
		return refused
	case p.allowsOne(b) || p.overruled[b.ref]:
		return granted
	}
	return waits
}

func (b *budget) alwaysEvictsUnready() bool {
	return ptr.Deref(b.Spec.UnhealthyPodEvictionPolicy, "") == policyv1.AlwaysAllow
}

func (p *play) statusOf(b *budget) *BudgetStatus {
	status := &BudgetStatus{PodDisruptionBudget: b.PodDisruptionBudget, Healthy: p.budgetStates[b.index].healthy, Expected: p.expected(b)}
	status.Desired = b.desired(status.Expected)
	var standing int
	for _, r := range b.residents {
		if r.health != finished && r.DeletionTimestamp == nil {
			standing++
		}
		if ref := r.owner.workload.ref; !slices.Contains(status.Workloads, ref) {
			status.Workloads = append(status.Workloads, ref)
		}
	}
	// A user counts the pods that there should be, and not those that happen to exist at the stall.
	if !b.byScale {
		status.Expected = standing
	}
	return status
}
