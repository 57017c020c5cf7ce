package admission

import (
	"slices"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
)

// coversPods reports whether a rule takes in the creation of a pod.
func coversPods(rule admissionv1.RuleWithOperations) bool {
	pods := func(pattern string) bool { return slices.Contains([]string{"pods", "pods/*", "*", "*/*"}, pattern) }
	return lists(rule.Operations, admissionv1.Create) && lists(rule.APIGroups, "") && lists(rule.APIVersions, "v1") &&
		slices.ContainsFunc(rule.Resources, pods) && (rule.Scope == nil || *rule.Scope != admissionv1.ClusterScope)
}

// selectors are a namespaceSelector and an objectSelector.
type selectors struct{ namespace, object labels.Selector }

func selectorsOf(namespace, object *metav1.LabelSelector) selectors {
	compile := func(selector *metav1.LabelSelector) labels.Selector {
		if selector == nil {
			return labels.Everything()
		}
		compiled, err := metav1.LabelSelectorAsSelector(selector)
		if err != nil {
			return labels.Nothing()
		}
		return compiled
	}
	return selectors{compile(namespace), compile(object)}
}

func (s selectors) match(request Request) bool {
	own := labels.Set(request.Namespace.Labels)
	if !own.Has(corev1.LabelMetadataName) {
		own = labels.Merge(own, labels.Set{corev1.LabelMetadataName: request.Namespace.Name})
	}
	return s.namespace.Matches(own) && s.object.Matches(labels.Set(request.Pod.Labels))
}

// resources is what a policy or its binding applies to.
type resources struct {
	selectors
	included, excluded []admissionv1.NamedRuleWithOperations
}

// resourcesOf returns nil if no pod's creation is among them.
func resourcesOf(match *admissionv1.MatchResources) *resources {
	if match == nil {
		match = &admissionv1.MatchResources{}
	}
	onPods := func(rules []admissionv1.NamedRuleWithOperations) []admissionv1.NamedRuleWithOperations {
		return slices.DeleteFunc(slices.Clone(rules), func(rule admissionv1.NamedRuleWithOperations) bool { return !coversPods(rule.RuleWithOperations) })
	}
	r := &resources{selectorsOf(match.NamespaceSelector, match.ObjectSelector), onPods(match.ResourceRules), onPods(match.ExcludeResourceRules)}
	if len(r.included) == 0 && len(match.ResourceRules) > 0 {
		return nil
	}
	return r
}

func (r *resources) include(request Request) bool {
	names := func(rule admissionv1.NamedRuleWithOperations) bool {
		return len(rule.ResourceNames) == 0 || slices.Contains(rule.ResourceNames, request.Pod.Name)
	}
	return r.match(request) && !slices.ContainsFunc(r.excluded, names) && (len(r.included) == 0 || slices.ContainsFunc(r.included, names))
}
