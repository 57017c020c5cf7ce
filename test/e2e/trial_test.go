package e2e

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	admissionv1 "k8s.io/api/admission/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/test/lab"
)

// trialRules has a policy that needs a container's environment, which no snapshot holds, and a quota that is full.
const trialRules = `---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: no-plain-env}
spec:
  matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]}
  validations: [{expression: "object.spec.containers.all(c, !has(c.env))", messageExpression: "'it sets ' + object.spec.containers[0].env[0].value"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: no-plain-env}
spec: {policyName: no-plain-env, validationActions: [Deny], matchResources: {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: data}}}}
---
{apiVersion: v1, kind: ResourceQuota, metadata: {namespace: full, name: pods}, spec: {hard: {pods: "2"}}}
`

const trialStatefulSet = `---
{apiVersion: v1, kind: Namespace, metadata: {name: data}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {namespace: data, name: db}
spec:
  replicas: 2
  podManagementPolicy: Parallel
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec: {containers: [{name: db, image: registry.example.com/db:1, env: [{name: A, value: planted-value}]}]}
---
{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {namespace: data, name: db}, spec: {minAvailable: 1, selector: {matchLabels: {app: db}}}}
`

// refusingWebhook refuses the ReplicaSet controller's pods in the namespace shop, and gives those in blog a selector that no node meets.
func refusingWebhook(w http.ResponseWriter, r *http.Request) {
	var review admissionv1.AdmissionReview
	if err := json.NewDecoder(r.Body).Decode(&review); err != nil {
		return
	}
	request := review.Request
	review.Response = &admissionv1.AdmissionResponse{UID: request.UID, Allowed: true}
	if request.Namespace == "shop" && request.UserInfo.Username == "system:serviceaccount:kube-system:replicaset-controller" {
		review.Response.Allowed, review.Response.Result = false, &metav1.Status{Message: "the image is not signed"}
	}
	if request.Namespace == "blog" {
		review.Response.PatchType, review.Response.Patch = new(admissionv1.PatchTypeJSONPatch), []byte(`[{"op":"add","path":"/spec/nodeSelector","value":{"tier":"none"}}]`)
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(review)
}

func TestATrialNamesWhatTheAPIServerRefusesAndWritesNothing(t *testing.T) {
	l := oneMaster(t, 3).Lab
	server := httptest.NewTLSServer(http.HandlerFunc(refusingWebhook))
	defer server.Close()
	for _, namespace := range []string{"shop", "blog", "full"} {
		l.Apply(t, lab.Workload(namespace, "web", 2, 1))
	}
	l.Apply(t, trialStatefulSet)
	l.OC(t, "create", "rolebinding", "system:deployers", "--clusterrole=view", "--serviceaccount=shop:deployer", "-n", "shop").Require(t, 0)
	l.OC(t, "create", "rolebinding", "site-viewers", "--clusterrole=view", "--user=planted-person", "-n", "shop").Require(t, 0)
	l.Install(t, "job/trial", "")
	l.Install(t, "job/accounts/check", "")
	guard := l.OC(t, "kustomize", lab.Overlay(t, "guard", "components: [$MANIFESTS/guard/trial]")).Require(t, 0).Stdout
	assert.Regexp(t, `(?s)name: flightgate-rollout-trial\n.*- --trial\n`, guard)
	job := jobPod(t, l, "pre")
	require.Contains(t, job.Spec.Containers[0].Args, "--trial")
	l.Settle(t)

	client := fmt.Sprintf("{url: '%s', caBundle: %s}", server.URL, base64.StdEncoding.EncodeToString(authorityOf(server)))
	rules := strings.Replace(webhookConfiguration("images", coreRule("CREATE", "pods", ""), client), "Validating", "Mutating", 1) + trialRules
	l.Apply(t, rules)
	defer l.Delete(t, rules)
	lab.Eventually(t, func() error {
		create := func(namespace string) (*corev1.Pod, error) {
			spec := corev1.PodSpec{Containers: []corev1.Container{{Name: "a", Image: "a", Env: []corev1.EnvVar{{Name: "A", Value: "a"}}}}}
			return l.Kube.CoreV1().Pods(namespace).Create(t.Context(), &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "a"}, Spec: spec}, metav1.CreateOptions{DryRun: []string{"All"}})
		}
		moved, _ := create("blog")
		_, denied := create("data")
		if _, over := create("full"); len(moved.Spec.NodeSelector) == 0 || denied == nil || !strings.Contains(fmt.Sprint(over), "exceeded quota") {
			return fmt.Errorf("the rules are not in force: %v, %w, %w", moved.Spec.NodeSelector, denied, over)
		}
		return nil
	})
	as := func(account string, code int, args ...string) lab.Result {
		return l.Flightgate(t, append(args, "--only=drain", "--kubeconfig="+l.KubeconfigFor(t, "flightgate", account))...).Require(t, code)
	}
	pre := func(account string, code int, more ...string) *checks.Report {
		return parseReport(t, as(account, code, append([]string{"pre", "--pool=worker", "-o=json"}, more...)...).Stdout)
	}
	blockers := func(report *checks.Report) map[string]string {
		said := map[string]string{}
		for _, finding := range report.Result("drain").Findings {
			assert.Equal(t, checks.Block, finding.Severity, finding.Message)
			said[finding.Object.Namespace] = finding.Message
		}
		return said
	}

	assert.Contains(t, pre(job.Spec.ServiceAccountName, 0).Outcome(), "webhooks' answers and admission policies not checked (--trial)")
	assert.Contains(t, pre("flightgate-check", 3, "--trial").Result("drain").Gaps[0].Remedy, "flightgate-trial")

	l.ForgetRequests(t)
	said := blockers(pre(job.Spec.ServiceAccountName, 1, "--trial"))
	assert.Len(t, said, 3)
	assert.Contains(t, said["shop"], `admission webhook "images.example.test" denied the request: the image is not signed`)
	assert.Contains(t, said["data"], "ValidatingAdmissionPolicy 'no-plain-env'")
	assert.Contains(t, said["blog"], "came back with the node selector tier=none")
	var tried []string
	for _, request := range l.Requests(t) {
		if request.Verb == "create" {
			assert.Contains(t, request.URI, "dryRun=All")
			tried = append(tried, request.Namespace)
		}
	}
	assert.ElementsMatch(t, []string{"shop", "blog", "full", "data"}, tried)

	w := newWorkdir(t, l)
	as(job.Spec.ServiceAccountName, 0, "snapshot", w.path("saved.json"), "--trial")
	saved := w.read(t, "saved.json")
	assert.Contains(t, saved, "site-viewers")
	assert.NotRegexp(t, "planted-value|planted-person|system:deployers", saved)
	assert.Equal(t, said, blockers(pre("flightgate-check", 1, "--from", w.path("saved.json"))))
	assert.Empty(t, l.Writes(t))
}
