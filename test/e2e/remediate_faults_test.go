package e2e

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	authorizationv1 "k8s.io/api/authorization/v1"
	certificatesv1 "k8s.io/api/certificates/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/remediate"
	"example.com/flightgate/test/lab"
)

// remediator is the user who remediates. It has the shipped roles and no more.
const remediator = "remediator"

// remediationLab is a healthy cluster to break and remediate.
type remediationLab struct {
	*lab.Lab
	// config has graces so short that a fault counts at once.
	config string
}

func newRemediationLab(t *testing.T) remediationLab {
	t.Helper()
	w := remediationLab{healthyCluster(t), filepath.Join(t.TempDir(), "flightgate.yaml")}
	require.NoError(t, os.WriteFile(w.config, []byte(`
apiVersion: flightgate/v1
kind: Policy
thresholds: {csrGrace: 1ms, terminatingGrace: 1ms, taintGrace: 1ms}
`), 0o600))
	w.Apply(t, `{apiVersion: v1, kind: Namespace, metadata: {name: shop}}`)
	for _, file := range []string{"read/role", "remediate/role", "store/namespace", "store/role"} {
		manifests, err := os.ReadFile(filepath.Join(lab.Root(t), "manifests/rbac", file+".yaml"))
		require.NoError(t, err)
		w.Apply(t, string(manifests))
	}
	const binding = `{apiVersion: rbac.authorization.k8s.io/v1, kind: %[1]sBinding, metadata: {%[2]s name: remediator-%[3]s},
  roleRef: {apiGroup: rbac.authorization.k8s.io, kind: %[1]s, name: flightgate-%[3]s}, subjects: [{kind: User, name: ` + remediator + `}]}`
	w.Apply(t, fmt.Sprintf(binding, "Role", "namespace: flightgate,", "store"))
	for _, role := range []string{"read", "remediate", "remediate-named"} {
		w.Apply(t, fmt.Sprintf(binding, "ClusterRole", "", role))
	}
	// A binding takes a moment to count.
	for _, right := range []authorizationv1.ResourceAttributes{{Verb: "create", Resource: "podtemplates"}, {Verb: "update", Resource: "configmaps", Namespace: "flightgate"}} {
		lab.Eventually(t, func() error {
			review, err := w.Kube.AuthorizationV1().SubjectAccessReviews().Create(t.Context(),
				&authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{User: remediator, ResourceAttributes: &right}}, metav1.CreateOptions{})
			if err == nil && !review.Status.Allowed {
				err = fmt.Errorf("%s may not %s %s yet", remediator, right.Verb, right.Resource)
			}
			return err
		})
	}
	return w
}

func (w remediationLab) command(args ...string) []string {
	args = append([]string{"remediate", "-o", "json", "--as", remediator}, args...)
	if slices.Contains(args, "--undo") {
		return args
	}
	return append(args, "--config", w.config)
}

func (w remediationLab) remediate(t *testing.T, code int, args ...string) *remediate.Result {
	t.Helper()
	return remediationOf(t, w.Flightgate(t, w.command(args...)...).Require(t, code))
}

func remediationOf(t *testing.T, run lab.Result) *remediate.Result {
	t.Helper()
	result := &remediate.Result{}
	require.NoError(t, json.Unmarshal([]byte(run.Stdout), result), run.String())
	return result
}

// outcomes is "STATUS ACTION NAME" for each change.
func outcomes(result *remediate.Result) []string {
	var all []string
	for _, change := range result.Changes {
		all = append(all, fmt.Sprint(change.Status, " ", change.Action, " ", change.Object.Name))
	}
	return all
}

// awaitPlan plans until every named object has a change or a refusal, since the controllers take a moment to show a fault.
func (w remediationLab) awaitPlan(t *testing.T, names []string, args ...string) (plan *remediate.Result) {
	t.Helper()
	lab.Eventually(t, func() error {
		plan = w.remediate(t, 0, args...)
		for _, name := range names {
			if !slices.ContainsFunc(plan.Changes, func(c remediate.Change) bool { return c.Object.Name == name }) &&
				!slices.ContainsFunc(plan.Withheld, func(held remediate.Withheld) bool { return held.Object.Name == name }) {
				return fmt.Errorf("the plan says nothing of %s: %+v %+v", name, plan.Changes, plan.Prediction)
			}
		}
		return nil
	})
	return plan
}

func requireWithheld(t *testing.T, result *remediate.Result, action checks.Action, name, why string) {
	t.Helper()
	i := slices.IndexFunc(result.Withheld, func(held remediate.Withheld) bool { return held.Action == action && held.Object.Name == name })
	require.GreaterOrEqual(t, i, 0, "%s on %s is not withheld: %+v", action, name, result.Withheld)
	require.Contains(t, result.Withheld[i].Reason+" "+result.Withheld[i].Needs, why)
}

func (w remediationLab) node(t *testing.T, name string) *corev1.Node {
	t.Helper()
	node, err := w.Kube.CoreV1().Nodes().Get(t.Context(), name, metav1.GetOptions{})
	require.NoError(t, err)
	return node
}

func (w remediationLab) taintKeys(t *testing.T, node string) (keys []string) {
	t.Helper()
	for _, taint := range w.node(t, node).Spec.Taints {
		keys = append(keys, taint.Key)
	}
	return keys
}

func (w remediationLab) pods(t *testing.T, namespace string, options metav1.ListOptions) []corev1.Pod {
	t.Helper()
	list, err := w.Kube.CoreV1().Pods(namespace).List(t.Context(), options)
	require.NoError(t, err)
	return list.Items
}

func (w remediationLab) minAvailable(t *testing.T, budget string) string {
	t.Helper()
	held, err := w.Kube.PolicyV1().PodDisruptionBudgets("shop").Get(t.Context(), budget, metav1.GetOptions{})
	require.NoError(t, err)
	return held.Spec.MinAvailable.String()
}

const (
	impairedVolumes = `{key: NodeWithImpairedVolumes, value: "true", effect: NoSchedule}`
	noCNIConfig     = "NetworkReady=false reason:NetworkPluginNotReady message:no CNI configuration file in /etc/kubernetes/cni/net.d/"
)

func (w remediationLab) setNodeSpec(t *testing.T, node, spec string) {
	t.Helper()
	w.Apply(t, fmt.Sprintf(`{apiVersion: v1, kind: Node, metadata: {name: %s}, spec: {%s}}`, node, spec))
}

func (w remediationLab) setNodeReady(t *testing.T, node, status, message string) {
	t.Helper()
	w.Apply(t, fmt.Sprintf(`{apiVersion: v1, kind: Node, metadata: {name: %s},
  status: {conditions: [{type: Ready, status: %q, reason: Kubelet, message: %q, lastTransitionTime: "2020-01-01T00:00:00Z"}]}}`, node, status, message))
}

// stickPod leaves a pod Terminating, with its container in some state.
func (w remediationLab) stickPod(t *testing.T, name, node, state string) {
	t.Helper()
	w.Apply(t, fmt.Sprintf(`
apiVersion: v1
kind: Pod
metadata: {namespace: shop, name: %s, annotations: {%s: "1", %s: "1"}}
spec: {nodeName: %s, containers: [{name: app, image: registry.example.com/app:1}]}
status: {containerStatuses: [{name: app, image: app, imageID: "", ready: false, restartCount: 0, state: {%s: {}}}]}
`, name, lab.StuckTerminating, lab.Unmanaged, node, state))
	require.NoError(t, w.Kube.CoreV1().Pods("shop").Delete(t.Context(), name, metav1.DeleteOptions{GracePeriodSeconds: new(int64(1))}))
}

// rejectPod does what a kubelet does to a pod that it will not admit.
func (w remediationLab) rejectPod(t *testing.T, name string) {
	t.Helper()
	pods := w.Kube.CoreV1().Pods("shop")
	lab.Eventually(t, func() error {
		pod, err := pods.Get(t.Context(), name, metav1.GetOptions{})
		if err != nil || pod.Status.Phase != corev1.PodRunning {
			return fmt.Errorf("%s is not running yet (%w)", name, err)
		}
		pod.Status = corev1.PodStatus{Phase: corev1.PodFailed, Reason: "NodeAffinity", Message: "Pod was rejected: Predicate NodeAffinity failed", QOSClass: pod.Status.QOSClass}
		_, err = pods.UpdateStatus(t.Context(), pod, metav1.UpdateOptions{})
		return err
	})
}

func (w remediationLab) rejectBarePod(t *testing.T, name, moreSpec string) {
	t.Helper()
	w.Apply(t, fmt.Sprintf(`{apiVersion: v1, kind: Pod, metadata: {namespace: shop, name: %s, labels: {bare: %[1]s}},
  spec: {containers: [{name: app, image: registry.example.com/app:1, env: [{name: PASSWORD, value: hunter2}]}], %s}}`, name, moreSpec))
	w.rejectPod(t, name)
}

// kubeletRequest asks for a serving certificate if it has an address, and else for a client's.
type kubeletRequest struct {
	name, node, requester, address string
	organisations                  []string
}

func (w remediationLab) requestCertificate(t *testing.T, r kubeletRequest) {
	t.Helper()
	asked := &x509.CertificateRequest{Subject: pkix.Name{CommonName: "system:node:" + r.node, Organization: append(r.organisations, "system:nodes")}}
	spec := certificatesv1.CertificateSigningRequestSpec{
		SignerName: certificatesv1.KubeAPIServerClientKubeletSignerName,
		Usages:     []certificatesv1.KeyUsage{certificatesv1.UsageDigitalSignature, certificatesv1.UsageClientAuth},
	}
	config := rest.CopyConfig(w.Config)
	config.Impersonate.UserName = r.requester
	if r.address != "" {
		asked.IPAddresses, config.Impersonate.Groups = []net.IP{net.ParseIP(r.address)}, []string{"system:nodes"}
		spec.SignerName, spec.Usages[1] = certificatesv1.KubeletServingSignerName, certificatesv1.UsageServerAuth
	}
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(t, err)
	der, err := x509.CreateCertificateRequest(rand.Reader, asked, key)
	require.NoError(t, err)
	spec.Request = pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE REQUEST", Bytes: der})
	// The requester's role may take a moment to count.
	lab.Eventually(t, func() error {
		_, err := kubernetes.NewForConfigOrDie(config).CertificatesV1().CertificateSigningRequests().Create(t.Context(),
			&certificatesv1.CertificateSigningRequest{ObjectMeta: metav1.ObjectMeta{Name: r.name}, Spec: spec}, metav1.CreateOptions{})
		return err
	})
}
