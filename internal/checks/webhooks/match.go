package webhooks

import (
	"fmt"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"example.com/flightgate/cluster"
)

// likelihood says how sure something is to happen.
type likelihood int

const (
	never likelihood = iota
	possible
	certain
)

// operation is a request that a rollout depends on.
type operation struct {
	verb                               admissionv1.OperationType
	group, resource, subresource, kind string
	clusterWide                        bool
	// user makes the request. It is "" where that depends on the pod's controller.
	user string
	// refused is what happens when the request fails, as in "3 pods cannot be created".
	refused string
}

const drainController = "system:serviceaccount:openshift-machine-config-operator:machine-config-controller"

var (
	createPod  = operation{verb: admissionv1.Create, resource: "pods", kind: "Pod", refused: "created"}
	bindPod    = operation{verb: admissionv1.Create, resource: "pods", subresource: "binding", kind: "Binding", user: "system:kube-scheduler", refused: "scheduled"}
	evictPod   = operation{verb: admissionv1.Create, resource: "pods", subresource: "eviction", kind: "Eviction", user: drainController, refused: "evicted"}
	deletePod  = operation{verb: admissionv1.Delete, resource: "pods", kind: "Pod", user: "system:node:", refused: "deleted"}
	cordonNode = operation{verb: admissionv1.Update, resource: "nodes", kind: "Node", clusterWide: true, user: drainController, refused: "cordoned"}

	operations = []operation{createPod, evictPod, bindPod, deletePod, cordonNode}
)

// webhook is a validating or a mutating webhook.
type webhook struct {
	configuration         cluster.Ref
	name                  string
	index                 int
	mutating, failsClosed bool
	client                admissionv1.WebhookClientConfig
	rules                 []admissionv1.RuleWithOperations
	namespaces            *metav1.LabelSelector
	// inNamespace and ofObject are the compiled selectors.
	inNamespace, ofObject labels.Selector
	conditions            *conditions
}

func (w *webhook) String() string {
	return fmt.Sprintf("webhook %s of %s fails closed", w.name, w.configuration.Name)
}

func webhooksOf(snapshot *cluster.Snapshot) (hooks []*webhook) {
	add := func(configuration cluster.Ref, index int, hook admissionv1.ValidatingWebhook) {
		hooks = append(hooks, &webhook{
			configuration: configuration, name: hook.Name, index: index, client: hook.ClientConfig, rules: hook.Rules,
			mutating: configuration.Kind == cluster.MutatingWebhooks.Info().Kind, failsClosed: hook.FailurePolicy == nil || *hook.FailurePolicy == admissionv1.Fail,
			namespaces: hook.NamespaceSelector, inNamespace: selectorOf(hook.NamespaceSelector), ofObject: selectorOf(hook.ObjectSelector),
			conditions: &conditions{source: hook.MatchConditions},
		})
	}
	for _, configuration := range cluster.ValidatingWebhooks.All(snapshot) {
		for i, hook := range configuration.Webhooks {
			add(cluster.ValidatingWebhooks.Ref(configuration), i, hook)
		}
	}
	for _, configuration := range cluster.MutatingWebhooks.All(snapshot) {
		for i, hook := range configuration.Webhooks {
			add(cluster.MutatingWebhooks.Ref(configuration), i, admissionv1.ValidatingWebhook{
				Name: hook.Name, ClientConfig: hook.ClientConfig, Rules: hook.Rules, FailurePolicy: hook.FailurePolicy,
				NamespaceSelector: hook.NamespaceSelector, ObjectSelector: hook.ObjectSelector, MatchConditions: hook.MatchConditions,
			})
		}
	}
	return hooks
}

// selectorOf matches everything for a selector that is absent, and for an invalid one, which fails every request.
func selectorOf(selector *metav1.LabelSelector) labels.Selector {
	compiled, err := metav1.LabelSelectorAsSelector(selector)
	if selector == nil || err != nil {
		return labels.Everything()
	}
	return compiled
}

func (w *webhook) concernsRollout() bool { return slices.ContainsFunc(operations, w.covers) }

// covers applies the webhook's rules. "pods/*" takes in pods themselves, and "*" no subresource.
func (w *webhook) covers(op operation) bool {
	otherScope := admissionv1.ClusterScope
	if op.clusterWide {
		otherScope = admissionv1.NamespacedScope
	}
	namesResource := func(pattern string) bool {
		resource, subresource, _ := strings.Cut(pattern, "/")
		return (resource == "*" || resource == op.resource) && (subresource == "*" || subresource == op.subresource)
	}
	return slices.ContainsFunc(w.rules, func(rule admissionv1.RuleWithOperations) bool {
		return lists(rule.Operations, op.verb) && lists(rule.APIGroups, op.group) && lists(rule.APIVersions, "v1") &&
			slices.ContainsFunc(rule.Resources, namesResource) && (rule.Scope == nil || *rule.Scope != otherScope)
	})
}

func lists[T ~string](values []T, value T) bool {
	return slices.Contains(values, value) || slices.Contains(values, "*")
}

// intercepts says whether the API server calls the webhook for a covered operation on an object.
func (hc hookCheck) intercepts(hook *webhook, op operation, object *metav1.ObjectMeta) likelihood {
	if !hook.selects(op, object) {
		return never
	}
	if object.Namespace != "" && !hook.inNamespace.Empty() {
		namespaceLabels := hc.labelsOfNamespace(object.Namespace)
		if namespaceLabels == nil {
			if !hc.Need(cluster.Namespaces) {
				return possible
			}
			namespaceLabels = labels.Set{corev1.LabelMetadataName: object.Namespace}
		}
		if !hook.inNamespace.Matches(namespaceLabels) {
			return never
		}
	}
	return hook.conditions.hold(op, object)
}

// selects applies the objectSelector.
func (w *webhook) selects(op operation, object *metav1.ObjectMeta) bool {
	return w.ofObject.Matches(labels.Set(op.labelsOf(object)))
}

// labelsOf returns nil for an eviction or a binding, whose object is not the pod.
func (op operation) labelsOf(object *metav1.ObjectMeta) map[string]string {
	if op.subresource != "" {
		return nil
	}
	return object.Labels
}
