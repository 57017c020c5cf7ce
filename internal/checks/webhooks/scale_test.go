package webhooks

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/checks/checktest"
	"example.com/flightgate/cluster"
)

func TestAnAnswerIsReusedOnlyForAPodThatAConditionCannotTellApart(t *testing.T) {
	pod := func(word, owner string) *metav1.ObjectMeta {
		return &metav1.ObjectMeta{
			Name: word, Namespace: word, Labels: map[string]string{word: word}, Annotations: map[string]string{word: word},
			OwnerReferences: []metav1.OwnerReference{{Kind: owner, Controller: new(true)}},
		}
	}
	for expression, owner := range map[string]string{
		"request.name == 'a'": "Job", "request.namespace == 'a'": "Job", "'a' in object.metadata.labels": "Job", "object.?metadata.?annotations.a.hasValue()": "Job",
		"object['metadata']['name'] == 'a'": "Job", "object.metadata['name'] == 'a'": "Job", "request.userInfo.username.endsWith('job-controller')": "ReplicaSet",
	} {
		c := &conditions{source: []admissionv1.MatchCondition{{Expression: expression}}}
		assert.Equal(t, certain, c.hold(createPod, pod("a", "Job")), expression)
		assert.Equal(t, never, c.hold(createPod, pod("b", owner)), expression)
	}
}

// BenchmarkManyWebhooks has a dead webhook for every ten namespaces. Each matches all but its own.
func BenchmarkManyWebhooks(b *testing.B) {
	for _, namespaces := range []int{200, 2000} {
		b.Run(fmt.Sprint(namespaces), func(b *testing.B) {
			runner := checks.Runner{Checks: []checks.Check{Check}, Settings: checks.DefaultSettings()}
			builder := cluster.NewBuilder()
			for _, kind := range runner.Kinds() {
				builder.Cover(kind, cluster.Coverage{State: cluster.Complete})
			}
			builder.Add(cluster.Nodes, &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: "worker"}})
			for i := range namespaces {
				name := fmt.Sprint("team-", i)
				builder.Add(cluster.Namespaces, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}})
				for replica := range 5 {
					meta := metav1.ObjectMeta{Namespace: name, Name: fmt.Sprint("web-", replica), OwnerReferences: []metav1.OwnerReference{{Kind: "ReplicaSet", Controller: new(true)}}}
					builder.Add(cluster.Pods, &corev1.Pod{ObjectMeta: meta, Spec: corev1.PodSpec{NodeName: "worker"}})
				}
				if i%10 == 0 {
					builder.Add(cluster.ValidatingWebhooks, webhookOutside(name))
				}
			}
			snapshot := builder.Build("generated", checktest.Now)
			for b.Loop() {
				report, err := runner.Run(b.Context(), snapshot, checks.Request{Scope: checks.Scope{Phase: checks.Pre}})
				require.NoError(b, err)
				require.Len(b, report.Checks[0].Findings, namespaces/10)
			}
		})
	}
}

func webhookOutside(namespace string) *admissionv1.ValidatingWebhookConfiguration {
	all := []string{"*"}
	return &admissionv1.ValidatingWebhookConfiguration{ObjectMeta: metav1.ObjectMeta{Name: namespace}, Webhooks: []admissionv1.ValidatingWebhook{{
		Name: "policy.example.com", ClientConfig: admissionv1.WebhookClientConfig{Service: &admissionv1.ServiceReference{Namespace: namespace, Name: "policy"}},
		Rules: []admissionv1.RuleWithOperations{{
			Operations: []admissionv1.OperationType{admissionv1.Create}, Rule: admissionv1.Rule{APIGroups: all, APIVersions: all, Resources: all},
		}},
		NamespaceSelector: &metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{{
			Key: corev1.LabelMetadataName, Operator: metav1.LabelSelectorOpNotIn, Values: []string{namespace},
		}}},
	}}}
}
