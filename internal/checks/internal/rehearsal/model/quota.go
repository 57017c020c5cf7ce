package model

import (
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

// QuotaLimit is one line of a ResourceQuota or a ClusterResourceQuota, in thousandths.
type QuotaLimit struct {
	Index int
	Quota *corev1.ResourceQuota
	Name  corev1.ResourceName
	Hard  int64
	// Needed is what today's pods add up to.
	Needed int64
}

// QuotaCharge is what one pod costs in one quota limit.
type QuotaCharge struct {
	Limit  *QuotaLimit
	Amount int64
}

func (m *Model) linkQuotas() {
	limits := map[*corev1.ResourceQuota][]*QuotaLimit{}
	all, quotasIn := m.quotas()
	for _, quota := range all {
		for _, name := range slices.Sorted(maps.Keys(quota.Spec.Hard)) {
			hard := quota.Spec.Hard[name]
			m.QuotaLimits = append(m.QuotaLimits, &QuotaLimit{Index: len(m.QuotaLimits), Quota: quota, Name: name, Hard: thousandths(hard)})
			limits[quota] = append(limits[quota], m.QuotaLimits[len(m.QuotaLimits)-1])
		}
	}
	for _, class := range m.classes {
		var cost func(corev1.ResourceName) int64
		for _, quota := range quotasIn[class.Namespace] {
			if !inScope(quota, class.Pod) {
				continue
			}
			if cost == nil {
				cost = costOf(class.Pod)
			}
			for _, limit := range limits[quota] {
				if amount := cost(limit.Name); amount > 0 {
					class.Charges = append(class.Charges, QuotaCharge{limit, amount})
				}
				if class.Refusal == nil && class.Eligible != nil {
					class.Refusal = m.unstated(class, limit)
				}
			}
		}
	}
	for _, info := range m.Pods {
		for _, c := range info.NextClass.Charges {
			if info.Health != Finished && info.DeletionTimestamp == nil {
				c.Limit.Needed += c.Amount
			}
		}
	}
}

// thousandths converts a quantity, and caps one that would overflow.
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
	priorityClass := pod.Spec.PriorityClassName
	switch scope.ScopeName {
	case corev1.ResourceQuotaScopeTerminating, corev1.ResourceQuotaScopeNotTerminating:
		return (pod.Spec.ActiveDeadlineSeconds != nil) == (scope.ScopeName == corev1.ResourceQuotaScopeTerminating)
	case corev1.ResourceQuotaScopeBestEffort, corev1.ResourceQuotaScopeNotBestEffort:
		cost := costOf(pod)
		return (cost("cpu")+cost("memory")+cost("limits.cpu")+cost("limits.memory") == 0) == (scope.ScopeName == corev1.ResourceQuotaScopeBestEffort)
	case corev1.ResourceQuotaScopePriorityClass:
		return map[corev1.ScopeSelectorOperator]bool{
			corev1.ScopeSelectorOpExists: priorityClass != "", corev1.ScopeSelectorOpDoesNotExist: priorityClass == "",
			corev1.ScopeSelectorOpIn: slices.Contains(scope.Values, priorityClass), corev1.ScopeSelectorOpNotIn: !slices.Contains(scope.Values, priorityClass),
		}[scope.Operator]
	}
	return false
}

// unstated refuses a pod that omits a CPU or memory request or limit which a quota counts and no LimitRange defaults.
func (m *Model) unstated(class *EquivalenceClass, limit *QuotaLimit) *Obstacle {
	bare, isLimit := strings.CutPrefix(strings.TrimPrefix(string(limit.Name), "requests."), "limits.")
	name := corev1.ResourceName(bare)
	if name != corev1.ResourceCPU && name != corev1.ResourceMemory || class.Spec.Resources != nil || m.defaulted(class.Namespace, name, isLimit) {
		return nil
	}
	for _, container := range slices.Concat(class.Spec.InitContainers, class.Spec.Containers) {
		_, limited := container.Resources.Limits[name]
		_, requested := container.Resources.Requests[name]
		if limited || requested && !isLimit {
			continue
		}
		quota := limit.Ref()
		return &Obstacle{
			Cause: ReplacementRefused, Object: quota,
			Why:    fmt.Sprintf("the replacement will be refused: %s counts %s, which its container %s does not state", quota, limit.Name, container.Name),
			Advice: fmt.Sprintf("State %s in %s, or give the namespace a LimitRange with a default", limit.Name, class.Owner.Workload.Ref), Command: checks.CommandOn("edit", class.Owner.Workload.Ref),
		}
	}
	return nil
}

func (m *Model) defaulted(namespace string, name corev1.ResourceName, limit bool) bool {
	for _, limits := range cluster.LimitRanges.In(m.Snapshot, namespace) {
		for _, item := range limits.Spec.Limits {
			_, hasLimit := item.Default[name]
			_, hasRequest := item.DefaultRequest[name]
			if hasLimit || hasRequest && !limit {
				return true
			}
		}
	}
	return !m.covered(cluster.LimitRanges, namespace)
}
