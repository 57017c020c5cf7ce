package model

import (
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"example.com/flightgate/cluster"
)

// Budget is a PodDisruptionBudget. What it allows is worked out as its controller would, and not read from its status.
type Budget struct {
	*policyv1.PodDisruptionBudget
	Index int
	Ref   cluster.Ref
	Pods  []*PodInfo
	// ByScale is set when the expected pods come from their controllers' scale: always, except for an integer minAvailable.
	ByScale bool
	// Unseen is how many more pods its status expects than the scales in the snapshot add up to.
	Unseen int
	// Exhausted is set when it allows nothing even with every pod ready.
	Exhausted bool
}

func (m *Model) linkBudgets(index classIndex) {
	for _, object := range cluster.Budgets.All(m.Snapshot) {
		// With some of its pods unseen, any count would be too low.
		if !m.covered(cluster.Pods, object.Namespace) || m.terminatingNamespace(object.Namespace) {
			continue
		}
		minimum := object.Spec.MinAvailable
		b := &Budget{
			PodDisruptionBudget: object, Index: len(m.Budgets), Ref: cluster.Budgets.Ref(object),
			ByScale: object.Spec.MaxUnavailable != nil || minimum != nil && minimum.Type == intstr.String,
		}
		m.Budgets, m.BudgetNamed[b.Ref] = append(m.Budgets, b), b
		for _, class := range index.matching(object.Namespace, selectorOf(object.Spec.Selector, nil, nil, nil)) {
			class.Budgets = append(class.Budgets, b)
		}
	}
	for _, info := range m.Pods {
		for _, b := range info.Class.Budgets {
			b.Pods = append(b.Pods, info)
		}
		scale := info.Owner.Scale
		if scale != nil && scale.guessed && info.Health != Finished && info.DeletionTimestamp == nil {
			scale.Replicas++
		}
	}
	for _, b := range m.Budgets {
		b.measure()
	}
}

func (b *Budget) measure() {
	var full, expected int
	var guessed []*Scale
	strength, unscalable := map[*Scale]int{}, false
	for _, info := range b.Pods {
		scale := info.Owner.Scale
		if _, seen := strength[scale]; !seen && scale != nil {
			expected, unscalable = expected+scale.Replicas, unscalable || scale.Absent
			strength[scale] = 0
			if scale.guessed {
				guessed = append(guessed, scale)
			}
		}
		// A terminating pod of a StatefulSet or an operator comes back, and a Deployment's surge goes away.
		coming := info.Health != Finished && (info.DeletionTimestamp == nil || info.Owner.Replaces == ReplaceWhenGone)
		if coming && (!info.Owner.Workload.Deploying || strength[scale] < scale.Replicas) {
			strength[scale]++
			full++
		}
	}
	if b.ByScale && len(guessed) > 0 && !unscalable {
		b.learnFromStatus(guessed, expected)
	}
	b.Exhausted = b.Desired(expected+b.Unseen) >= full
}

// learnFromStatus fills in scales that the snapshot lacks from the budget's status. Its controller can read any owner's scale.
func (b *Budget) learnFromStatus(guessed []*Scale, expected int) {
	condition := meta.FindStatusCondition(b.Status.Conditions, policyv1.DisruptionAllowedCondition)
	if condition != nil && condition.Reason == policyv1.SyncFailedReason {
		for _, scale := range guessed {
			scale.Absent = true
		}
	} else if b.Status.ExpectedPods > 0 {
		b.Unseen = int(b.Status.ExpectedPods) - expected
	}
}

// Desired is how many pods must stay ready. Percentages round up, in either field.
func (b *Budget) Desired(expected int) int {
	if b.Spec.MaxUnavailable != nil {
		spare, _ := intstr.GetScaledValueFromIntOrPercent(b.Spec.MaxUnavailable, expected, true)
		return max(0, expected-spare)
	}
	needed, _ := intstr.GetScaledValueFromIntOrPercent(intstr.ValueOrDefault(b.Spec.MinAvailable, intstr.FromInt32(0)), expected, true)
	return needed
}

// AlwaysEvictsUnready reports whether unhealthyPodEvictionPolicy is AlwaysAllow.
func (b *Budget) AlwaysEvictsUnready() bool {
	return ptr.Deref(b.Spec.UnhealthyPodEvictionPolicy, "") == policyv1.AlwaysAllow
}
