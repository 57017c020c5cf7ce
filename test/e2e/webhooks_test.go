package e2e

import (
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	admissionv1 "k8s.io/api/admission/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/test/lab"
)

func coreRule(operation, resource, more string) string {
	return fmt.Sprintf(`rules: [{apiGroups: [""], apiVersions: [v1], operations: [%q], resources: [%q], %s}]`, operation, resource, more)
}

func webhookConfiguration(name, members, client string) string {
	return fmt.Sprintf(`---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: %s},
 webhooks: [{name: %[1]s.example.test, admissionReviewVersions: [v1], sideEffects: None, %s, clientConfig: %s}]}
`, name, members, client)
}

func authorityOf(server *httptest.Server) []byte {
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
}

// Each webhook is first live, to see whether a real drain calls it, and then dead in a dump. It must block exactly if it was called.
func TestADeadWebhookBlocksExactlyWhenADrainCallsIt(t *testing.T) {
	const drainer = "system:serviceaccount:openshift-machine-config-operator:machine-config-controller"
	creates, evicts := coreRule("CREATE", "pods", ""), coreRule("CREATE", "pods/eviction", "")
	when := func(expression string) string {
		return fmt.Sprintf(", matchConditions: [{name: c, expression: %q}]", expression)
	}
	hooks := map[string]string{
		"create": creates, "evict": evicts,
		"bind":            coreRule("CREATE", "pods/binding", ""),
		"delete":          coreRule("DELETE", "pods", ""),
		"cordon":          coreRule("UPDATE", "nodes", ""),
		"subresources":    coreRule("CREATE", "pods/*", ""),
		"any-resource":    coreRule("CREATE", "*", ""),
		"exec":            coreRule("CONNECT", "pods/exec", ""),
		"cluster-scope":   coreRule("CREATE", "pods", "scope: Cluster"),
		"namespace":       creates + ", namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: shop}}",
		"other-namespace": creates + ", namespaceSelector: {matchExpressions: [{key: inject, operator: Exists}]}",
		"cordon-anywhere": coreRule("UPDATE", "nodes", "") + ", namespaceSelector: {matchLabels: {never: set}}",
		"label":           creates + ", objectSelector: {matchLabels: {app: web}}",
		"other-label":     creates + ", objectSelector: {matchLabels: {app: db}}",
		"evict-label":     evicts + ", objectSelector: {matchLabels: {app: web}}",
		"delete-label":    coreRule("DELETE", "pods", "") + ", objectSelector: {matchLabels: {app: web}}",
		"condition":       creates + when("object.metadata.labels.app == 'web'"),
		"other-condition": creates + when("request.namespace.startsWith('team-')"),
		"user":            evicts + when("request.userInfo.username == '"+drainer+"'"),
		"other-user":      evicts + when("!request.userInfo.username.startsWith('system:')"),
	}
	var called sync.Map
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var review admissionv1.AdmissionReview
		if err := json.NewDecoder(r.Body).Decode(&review); err != nil {
			return
		}
		called.Store(r.URL.Path[1:], true)
		review.Response = &admissionv1.AdmissionResponse{UID: review.Request.UID, Allowed: true}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(review)
	}))
	defer server.Close()
	live := func(name, members string) string {
		return webhookConfiguration(name, members, fmt.Sprintf("{url: '%s/%s', caBundle: %s}", server.URL, name, base64.StdEncoding.EncodeToString(authorityOf(server))))
	}

	l := oneMaster(t, 3).Lab
	l.Apply(t, lab.Workload("shop", "web", 1, 0))
	l.Settle(t)
	w := newWorkdir(t, l)
	before := l.OC(t, "get", "nodes,mcp,namespaces,pods,replicasets", "-A", "-o", "json").Require(t, 0).Stdout
	var alive, dead string
	for name, members := range hooks {
		alive += live(name, members)
		dead += webhookConfiguration(name, members, "{service: {namespace: gone, name: gone}}")
	}
	alive += live("last", coreRule("CREATE", "configmaps", ""))
	l.Apply(t, alive)
	defer l.Delete(t, alive)
	lab.Eventually(t, func() error {
		_, err := l.Kube.CoreV1().ConfigMaps("shop").Create(t.Context(), &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "a"}}, metav1.CreateOptions{DryRun: []string{"All"}})
		if _, inForce := called.Load("last"); !inForce {
			return errors.Join(errors.New("the webhooks are not in force"), err)
		}
		return nil
	})
	called.Clear()
	pods, err := l.Kube.CoreV1().Pods("shop").List(t.Context(), metav1.ListOptions{})
	require.NoError(t, err)
	l.OC(t, "adm", "drain", pods.Items[0].Spec.NodeName, "--ignore-daemonsets", "--as", drainer, "--as-group", "system:masters").Require(t, 0)
	lab.Eventually(t, func() error {
		if _, bound := called.Load("bind"); !bound {
			return errors.New("the replacement has not been scheduled")
		}
		return nil
	})
	l.Settle(t)

	run := l.Flightgate(t, "pre", "--pool=worker", "--only=webhooks", "-o=json", "--complete", "--from", w.write(t, "cluster.json", before), "--from", w.write(t, "hooks.yaml", dead))
	findings := parseReport(t, run.Require(t, 1).Stdout).Result("webhooks").Findings
	require.Len(t, findings, len(hooks))
	var blockers int
	for _, finding := range findings {
		_, want := called.Load(finding.Object.Name)
		assert.Equal(t, want, finding.Severity == checks.Block, finding.Message)
		if want {
			blockers++
		}
	}
	assert.Equal(t, 13, blockers)
}
