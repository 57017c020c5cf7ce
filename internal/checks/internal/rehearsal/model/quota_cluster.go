package model

import (
	"encoding/json"
	"fmt"
	"maps"

	quotav1 "github.com/openshift/api/quota/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/rehearsal/admission"
)

// quotas lists every quota, and those of each namespace. A ClusterResourceQuota is a ResourceQuota with no namespace.
func (m *Model) quotas() (all []*corev1.ResourceQuota, in map[string][]*corev1.ResourceQuota) {
	in = map[string][]*corev1.ResourceQuota{}
	for _, quota := range cluster.ResourceQuotas.All(m.Snapshot) {
		all, in[quota.Namespace] = append(all, quota), append(in[quota.Namespace], quota)
	}
	for _, shared := range cluster.ClusterResourceQuotas.All(m.Snapshot) {
		quota := &corev1.ResourceQuota{ObjectMeta: metav1.ObjectMeta{Name: shared.Name}, Spec: shared.Spec.Quota}
		all = append(all, quota)
		selects := projectsOf(shared.Spec.Selector)
		for _, namespace := range cluster.Namespaces.All(m.Snapshot) {
			if selects(namespace) && !admission.Exempt(namespace) {
				in[namespace.Name] = append(in[namespace.Name], quota)
			}
		}
	}
	return all, in
}

func projectsOf(selector quotav1.ClusterResourceQuotaSelector) func(*corev1.Namespace) bool {
	byLabel, byAnnotation := labels.Everything(), labels.SelectorFromValidatedSet(selector.AnnotationSelector)
	var err error
	if selector.LabelSelector != nil {
		byLabel, err = metav1.LabelSelectorAsSelector(selector.LabelSelector)
	}
	valid := err == nil && (selector.LabelSelector != nil || len(selector.AnnotationSelector) > 0)
	return func(namespace *corev1.Namespace) bool {
		return valid && byLabel.Matches(labels.Set(namespace.Labels)) && byAnnotation.Matches(labels.Set(namespace.Annotations))
	}
}

// Ref names the limit's quota.
func (l *QuotaLimit) Ref() cluster.Ref {
	if l.Quota.Namespace == "" {
		return cluster.Ref{Kind: cluster.ClusterResourceQuotas.Info().Kind, Name: l.Quota.Name}
	}
	return cluster.ResourceQuotas.Ref(l.Quota)
}

// Raising is the fix that sets some of the limits of a quota.
func (m *Model) Raising(limit *QuotaLimit, raised corev1.ResourceList) Fix {
	hard, _ := json.Marshal(raised)
	patching := func(format string) string {
		return checks.CommandOn("patch", limit.Ref(), "--type=merge", "-p", fmt.Sprintf(format, hard))
	}
	if limit.Quota.Namespace != "" {
		return Fix{
			Advice: "Raise the quota to what the namespace runs", Command: patching(`{"spec":{"hard":%s}}`),
			Edit: Changing(cluster.ResourceQuotas, limit.Quota, func(q *corev1.ResourceQuota) { maps.Copy(q.Spec.Hard, raised) }),
		}
	}
	shared := cluster.ClusterResourceQuotas.Get(m.Snapshot, "", limit.Quota.Name)
	return Fix{
		Advice: "Raise the quota to what its namespaces run", Command: patching(`{"spec":{"quota":{"hard":%s}}}`),
		Edit: Changing(cluster.ClusterResourceQuotas, shared, func(q *quotav1.ClusterResourceQuota) { maps.Copy(q.Spec.Quota.Hard, raised) }),
	}
}

// QuotaScope is the namespace in which a pod's leaving can make room for one of this class, or "" for several.
func (class *EquivalenceClass) QuotaScope() string {
	for _, c := range class.Charges {
		if c.Limit.Quota.Namespace == "" {
			return ""
		}
	}
	return class.Namespace
}
