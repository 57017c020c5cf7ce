package rehearsal

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	resourcehelper "k8s.io/component-helpers/resource"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// ledger is one line of a ResourceQuota, in thousandths.
type ledger struct {
	index int
	quota *corev1.ResourceQuota
	name  corev1.ResourceName
	hard  int64
	// needed is what today's pods add up to.
	needed int64
}

// charge is what one pod costs in one ledger.
type charge struct {
	*ledger
	amount int64
}

func (m *model) linkQuotas() {
	ledgers := map[*corev1.ResourceQuota][]*ledger{}
	for _, quota := range cluster.ResourceQuotas.All(m.snapshot) {
		for _, name := range slices.Sorted(maps.Keys(quota.Spec.Hard)) {
			hard := quota.Spec.Hard[name]
			m.ledgers = append(m.ledgers, &ledger{index: len(m.ledgers), quota: quota, name: name, hard: thousandths(hard)})
			ledgers[quota] = append(ledgers[quota], m.ledgers[len(m.ledgers)-1])
		}
	}
	for _, s := range m.shapes {
		var cost func(corev1.ResourceName) int64
		for _, quota := range cluster.ResourceQuotas.In(m.snapshot, s.Namespace) {
			if !inScope(quota, s.Pod) {
				continue
			}
			if cost == nil {
				cost = costOf(s.Pod)
			}
			for _, l := range ledgers[quota] {
				if amount := cost(l.name); amount > 0 {
					s.charges = append(s.charges, charge{l, amount})
				}
				if s.refusal == nil && s.eligible != nil {
					s.refusal = m.unstated(s, l)
				}
			}
		}
	}
	for _, r := range m.residents {
		for _, c := range r.next.charges {
			if r.health != finished && r.DeletionTimestamp == nil {
				c.needed += c.amount
			}
		}
	}
}

// thousandths caps a quota that is too large to count so finely, which is as good as none.
func thousandths(quantity resource.Quantity) int64 {
	if quantity.CmpInt64(resource.MaxMilliValue) > 0 {
		return resource.MaxMilliValue * 1000
	}
	return quantity.MilliValue()
}

func costOf(pod *corev1.Pod) func(corev1.ResourceName) int64 {
	options := resourcehelper.PodResourcesOptions{}
	requests, limits := resourcehelper.PodRequests(pod, options), resourcehelper.PodLimits(pod, options)
	return func(name corev1.ResourceName) int64 {
		if name == corev1.ResourcePods || name == "count/pods" {
			return 1000
		}
		if limited, isLimit := strings.CutPrefix(string(name), "limits."); isLimit {
			// Quota counts the limits of Kubernetes' own resources only.
			if strings.Contains(limited, "/") {
				return 0
			}
			return thousandths(limits[corev1.ResourceName(limited)])
		}
		return thousandths(requests[corev1.ResourceName(strings.TrimPrefix(string(name), "requests."))])
	}
}

func inScope(quota *corev1.ResourceQuota, pod *corev1.Pod) bool {
	var scopes []corev1.ScopedResourceSelectorRequirement
	for _, scope := range quota.Spec.Scopes {
		scopes = append(scopes, corev1.ScopedResourceSelectorRequirement{ScopeName: scope, Operator: corev1.ScopeSelectorOpExists})
	}
	if quota.Spec.ScopeSelector != nil {
		scopes = append(scopes, quota.Spec.ScopeSelector.MatchExpressions...)
	}
	return !slices.ContainsFunc(scopes, func(scope corev1.ScopedResourceSelectorRequirement) bool { return !matchesScope(scope, pod) })
}

func matchesScope(scope corev1.ScopedResourceSelectorRequirement, pod *corev1.Pod) bool {
	switch class := pod.Spec.PriorityClassName; scope.ScopeName {
	case corev1.ResourceQuotaScopeTerminating, corev1.ResourceQuotaScopeNotTerminating:
		return (pod.Spec.ActiveDeadlineSeconds != nil) == (scope.ScopeName == corev1.ResourceQuotaScopeTerminating)
	case corev1.ResourceQuotaScopeBestEffort, corev1.ResourceQuotaScopeNotBestEffort:
		cost := costOf(pod)
		return (cost("cpu")+cost("memory")+cost("limits.cpu")+cost("limits.memory") == 0) == (scope.ScopeName == corev1.ResourceQuotaScopeBestEffort)
	case corev1.ResourceQuotaScopePriorityClass:
		return map[corev1.ScopeSelectorOperator]bool{
			corev1.ScopeSelectorOpExists: class != "", corev1.ScopeSelectorOpDoesNotExist: class == "",
			corev1.ScopeSelectorOpIn: slices.Contains(scope.Values, class), corev1.ScopeSelectorOpNotIn: !slices.Contains(scope.Values, class),
		}[scope.Operator]
	}
	return false
}

// unstated refuses a pod that leaves out a request or limit of CPU or memory which a quota counts and no LimitRange gives.
func (m *model) unstated(s *shape, l *ledger) *Obstacle {
	bare, isLimit := strings.CutPrefix(strings.TrimPrefix(string(l.name), "requests."), "limits.")
	name := corev1.ResourceName(bare)
	if name != corev1.ResourceCPU && name != corev1.ResourceMemory || s.Spec.Resources != nil || m.defaulted(s.Namespace, name, isLimit) {
		return nil
	}
	for _, container := range slices.Concat(s.Spec.InitContainers, s.Spec.Containers) {
		_, limited := container.Resources.Limits[name]
		if _, requested := container.Resources.Requests[name]; limited || requested && !isLimit {
			continue
		}
		quota := cluster.ResourceQuotas.Ref(l.quota)
		return &Obstacle{
			Cause: ReplacementRefused, Object: quota,
			Why:    fmt.Sprintf("the replacement will be refused: %s counts %s, which its container %s does not state", quota, l.name, container.Name),
			Advice: fmt.Sprintf("State %s in %s, or give the namespace a LimitRange with a default", l.name, s.owner.workload.ref), Command: checks.CommandOn("edit", s.owner.workload.ref),
		}
	}
	return nil
}

func (m *model) defaulted(namespace string, name corev1.ResourceName, limit bool) bool {
	for _, limits := range cluster.LimitRanges.In(m.snapshot, namespace) {
		for _, item := range limits.Spec.Limits {
			_, hasLimit := item.Default[name]
			if _, hasRequest := item.DefaultRequest[name]; hasLimit || hasRequest && !limit {
				return true
			}
		}
	}
	return !m.covered(cluster.LimitRanges, namespace)
}

func (p *play) charge(x *pod, times int64) {
	for _, c := range x.shape.charges {
		p.used[c.index] += times * c.amount
	}
}

// exceeded returns a ledger that has no room for one more pod of this shape, or nil.
func (p *play) exceeded(s *shape) *ledger {
	for _, c := range s.charges {
		if p.used[c.index]+c.amount > c.hard {
			return c.ledger
		}
	}
	return nil
}

func (p *play) whyOverQuota(s *shape) Obstacle {
	l := p.exceeded(s)
	hard, quota := l.quota.Spec.Hard[l.name], cluster.ResourceQuotas.Ref(l.quota)
	amount := func(milli int64) string { return resource.NewMilliQuantity(milli, hard.Format).String() }
	// The pod may be over several of the quota's limits, and raising one would only show the next.
	raised := corev1.ResourceList{}
	for _, c := range s.charges {
		if wanted := max(c.needed, p.used[c.index]+c.amount); c.quota == l.quota && wanted > c.hard {
			raised[c.name] = *resource.NewMilliQuantity(wanted, l.quota.Spec.Hard[c.name].Format)
		}
	}
	limits, _ := json.Marshal(raised)
	return Obstacle{
		Cause: ReplacementRefused, Object: quota,
		Why:     fmt.Sprintf("the replacement will be refused: %s limits %s to %s, and the other pods use %s", quota, l.name, hard.String(), amount(p.used[l.index])),
		Advice:  "Raise the quota to what the namespace runs",
		Command: checks.CommandOn("patch", quota, "--type=merge", "-p", fmt.Sprintf(`{"spec":{"hard":%s}}`, limits)),
		edit:    Changing(cluster.ResourceQuotas, l.quota, func(q *corev1.ResourceQuota) { maps.Copy(q.Spec.Hard, raised) }),
	}
}
