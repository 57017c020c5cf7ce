package cluster

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/sets"

	"example.com/flightgate/internal/redact"
)

// Operators copy whole pod specs into annotations, so a saved snapshot keeps only the values that are read.
// Every key stays, for the checks that only ask whether an annotation is set.

var (
	readAnnotations = []string{machineAnnotation, "openshift.io/requester", "openshift.io/scc", "sriovnetwork.openshift.io/state"}
	readPrefixes    = []string{mcoPrefix, "flightgate/"}
	// admissionPrefixes are those by which OpenShift admits a pod.
	admissionPrefixes = []string{
		"openshift.io/sa.scc.", "openshift.io/required-scc", "security.openshift.io/validated-scc-subject-type", "openshift.io/node-selector",
		"scheduler.alpha.kubernetes.io/node-selector", "seccomp.security.alpha.kubernetes.io/", "container.seccomp.security.alpha.kubernetes.io/",
	}
)

// annotationsRead returns a test of whether a check, an admission policy, a webhook's matchCondition or a quota's selector reads an annotation's value.
func (s *Snapshot) annotationsRead() func(key string) bool {
	var conditions strings.Builder
	note := func(list []admissionv1.MatchCondition) {
		for _, condition := range list {
			if strings.Contains(condition.Expression, "annotations") {
				conditions.WriteString(condition.Expression + "\n")
			}
		}
	}
	for _, config := range ValidatingWebhooks.All(s) {
		for _, hook := range config.Webhooks {
			note(hook.MatchConditions)
		}
	}
	for _, config := range MutatingWebhooks.All(s) {
		for _, hook := range config.Webhooks {
			note(hook.MatchConditions)
		}
	}
	for _, policy := range AdmissionPolicies.All(s) {
		// A variable can hold the annotations, and another expression name the key.
		if text := policy.Spec.String(); strings.Contains(text, "annotations") {
			conditions.WriteString(text + "\n")
		}
	}
	selected := sets.New[string]()
	for _, quota := range ClusterResourceQuotas.All(s) {
		selected.Insert(slices.Collect(maps.Keys(quota.Spec.Selector.AnnotationSelector))...)
	}
	prefixes := slices.Concat(readPrefixes, admissionPrefixes)
	return func(key string) bool {
		return slices.Contains(readAnnotations, key) || strings.Contains(conditions.String(), key) || selected.Has(key) ||
			slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(key, prefix) })
	}
}

// withAnnotations returns a copy in which the values that are not read are masked, or the object itself if it has none.
func withAnnotations(object Object, isRead func(string) bool, dropped sets.Set[string]) Object {
	mask := func(annotations map[string]string, at string) (masked map[string]string) {
		for key, value := range annotations {
			if value == "" || isRead(key) {
				continue
			}
			if masked == nil {
				masked = maps.Clone(annotations)
			}
			masked[key] = redact.Mark
			dropped.Insert(at + "metadata.annotations." + key)
		}
		return masked
	}
	if template := templateOf(object); template != nil {
		if masked := mask(template.Annotations, "spec.template."); masked != nil {
			object = object.(runtime.Object).DeepCopyObject().(Object)
			templateOf(object).Annotations = masked
		}
	}
	if masked := mask(object.GetAnnotations(), ""); masked != nil {
		object = shallowCopy(object)
		object.SetAnnotations(masked)
	}
	return object
}

// shallowCopy has metadata of its own, and shares the rest, as replicas share their spec.
func shallowCopy(object Object) Object {
	if untyped, ok := object.(runtime.Unstructured); ok {
		return untyped.DeepCopyObject().(Object)
	}
	copied := reflect.New(reflect.TypeOf(object).Elem())
	copied.Elem().Set(reflect.ValueOf(object).Elem())
	return copied.Interface().(Object)
}
