package e2e

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	authorizationv1 "k8s.io/api/authorization/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"example.com/flightgate/checks"
	"example.com/flightgate/test/lab"
)

// blockersOf runs a pre-flight, and returns its blocking findings by check and reason.
func blockersOf(t *testing.T, l *lab.Lab, code int, args ...string) map[string]*checks.Finding {
	t.Helper()
	found := map[string]*checks.Finding{}
	for check, finding := range parseReport(t, l.Flightgate(t, append([]string{"pre", "-o=json"}, args...)...).Require(t, code).Stdout).Findings() {
		if finding.Severity == checks.Block {
			found[check+"/"+finding.Reason] = finding
		}
	}
	return found
}

// serveKind installs a schemaless CRD, and waits until it is served.
func serveKind(t *testing.T, l *lab.Lab, group, version, kind, resource string) {
	t.Helper()
	l.Apply(t, fmt.Sprintf(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: %[4]s.%[1]s},
  spec: {group: %[1]s, scope: Namespaced, names: {kind: %[3]s, plural: %[4]s},
    versions: [{name: %[2]s, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]}}`,
		group, version, kind, resource))
	lab.Eventually(t, func() error {
		_, err := l.Kube.Discovery().ServerResourcesForGroupVersion(group + "/" + version)
		return err
	})
}

func namespaces(names ...string) (manifests string) {
	for _, name := range names {
		manifests += "{apiVersion: v1, kind: Namespace, metadata: {name: " + name + "}}\n---\n"
	}
	return manifests
}

func TestAMinorUpdateIsHeldByWhatAPatchIsNot(t *testing.T) {
	l := healthyCluster(t)
	serveKind(t, l, "operators.coreos.com", "v1alpha1", "ClusterServiceVersion", "clusterserviceversions")
	const operator = `
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata:
  namespace: default
  name: old.v1
  annotations: {olm.properties: '[{"type": "olm.maxOpenShiftVersion", "value": 4.21}]'}
`
	l.Apply(t, namespaces("openshift-config", "openshift-config-managed")+`
{apiVersion: v1, kind: ConfigMap, metadata: {namespace: openshift-config-managed, name: admin-gates}, data: {ack-4.21-example-in-4.22: Read this., ack-4.20-old: Done.}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {namespace: openshift-config, name: admin-acks}}
---`+operator)
	version, err := l.OpenShift.ConfigV1().ClusterVersions().Get(t.Context(), "version", metav1.GetOptions{})
	require.NoError(t, err)
	patch, minor := version.Status.AvailableUpdates[0].Version, version.Status.AvailableUpdates[1].Version
	blockersOf(t, l, 0, "--to", patch)

	l.OC(t, "patch", "clusterversion/version", "--type=merge", "-p",
		`{"spec": {"overrides": [{"group": "apps", "kind": "Deployment", "namespace": "a", "name": "b", "unmanaged": true}]}}`).Require(t, 0)
	blockers := blockersOf(t, l, 1, "--to", minor)
	require.Equal(t, []string{"olm/MaxVersionExceeded", "version/AdminAckMissing", "version/Overrides"}, slices.Sorted(maps.Keys(blockers)))

	w := newWorkdir(t, l)
	require.NoError(t, os.Symlink(lab.Tool(t, "oc"), w.path("bin/oc")))
	for _, finding := range blockers {
		if finding.Reason != "MaxVersionExceeded" {
			w.sh(t, finding.Fix).Require(t, 0)
		}
	}
	l.Delete(t, operator)
	blockersOf(t, l, 0, "--to", minor)
}

// mayGetNamespaces asks the API server what the proxy before 4.14's Thanos Querier asks about a request's token.
func mayGetNamespaces(l *lab.Lab, r *http.Request) bool {
	config := rest.AnonymousClientConfig(l.Config)
	config.BearerToken = strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
	review, err := kubernetes.NewForConfigOrDie(config).AuthorizationV1().SelfSubjectAccessReviews().Create(r.Context(), &authorizationv1.SelfSubjectAccessReview{
		Spec: authorizationv1.SelfSubjectAccessReviewSpec{ResourceAttributes: &authorizationv1.ResourceAttributes{Verb: "get", Resource: "namespaces"}},
	}, metav1.CreateOptions{})
	return err == nil && review.Status.Allowed
}

func TestAlertsAreReadThroughTheRouteAndKeptInASnapshot(t *testing.T) {
	l := healthyCluster(t)
	querier := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !mayGetNamespaces(l, r) {
			w.WriteHeader(http.StatusForbidden)
			return
		}
		_, _ = io.WriteString(w, `{"status": "success", "data": {"alerts": [{"state": "firing", "activeAt": "2026-01-01T00:00:00Z",
			"labels": {"alertname": "etcdNoLeader", "namespace": "openshift-etcd", "severity": "critical"}}]}}`)
	}))
	defer querier.Close()
	absent := parseReport(t, l.Flightgate(t, "pre", "--only=alerts", "-o=json").Require(t, 0).Stdout)
	require.Contains(t, absent.Result("alerts").Skipped, "no monitoring")

	serveKind(t, l, "route.openshift.io", "v1", "Route", "routes")
	l.Apply(t, namespaces("openshift-monitoring", "openshift-config-managed")+fmt.Sprintf(`
{apiVersion: route.openshift.io/v1, kind: Route, metadata: {namespace: openshift-monitoring, name: thanos-querier}, spec: {host: %q}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {namespace: openshift-config-managed, name: default-ingress-cert}, data: {ca-bundle.crt: %q}}`,
		querier.Listener.Addr(), authorityOf(querier)))
	live := blockersOf(t, l, 1)["alerts/CriticalAlert"]
	require.Equal(t, "Alert openshift-etcd/etcdNoLeader", live.Object.String())

	// The shipped role is enough. Without `get` on namespaces the verdict stands, and the headline says what was not seen.
	l.Install(t, "job/accounts/check", "")
	account := "--kubeconfig=" + l.KubeconfigFor(t, "flightgate", "flightgate-check")
	require.Contains(t, blockersOf(t, l, 1, account), "alerts/CriticalAlert")
	role, err := l.Kube.RbacV1().ClusterRoles().Get(t.Context(), "flightgate-read", metav1.GetOptions{})
	require.NoError(t, err)
	role.Rules = slices.DeleteFunc(role.Rules, func(rule rbacv1.PolicyRule) bool { return slices.Equal(rule.Resources, []string{"namespaces"}) })
	_, err = l.Kube.RbacV1().ClusterRoles().Update(t.Context(), role, metav1.UpdateOptions{})
	require.NoError(t, err)
	lab.Eventually(t, func() error {
		if run := l.Flightgate(t, "pre", account); run.Code != 0 || !strings.HasPrefix(run.Stdout, "GO, disks and registries not checked (--probe), alerts not checked, ") {
			return errors.New(run.String())
		}
		return nil
	})

	saved := filepath.Join(t.TempDir(), "saved.json")
	l.Flightgate(t, "snapshot", saved).Require(t, 0)
	querier.Close()
	require.Equal(t, live.ID, blockersOf(t, l, 1, "--from", saved)["alerts/CriticalAlert"].ID)
	blockersOf(t, l, 3, "--only=alerts")
}

func TestThePolicyInTheClusterJudgesALiveRun(t *testing.T) {
	l := healthyCluster(t)
	w := newWorkdir(t, l)
	serveKind(t, l, "example.com", "v1", "Backup", "backups")
	l.Apply(t, namespaces("flightgate")+`{apiVersion: example.com/v1, kind: Backup, metadata: {namespace: default, name: nightly}, spec: {fresh: false}}`)
	publish := func(policy string) {
		l.Apply(t, fmt.Sprintf(`{apiVersion: v1, kind: ConfigMap, metadata: {namespace: flightgate, name: flightgate-policy}, data: {policy.yaml: %q}}`, policy))
	}
	l.Flightgate(t, "pre", "--config=configmap/flightgate-policy").Require(t, 2)

	rule := "rules: [{id: backup, for: {apiVersion: example.com/v1, kind: Backup, resource: backups}, require: object.spec.fresh, severity: block, message: stale}]\n"
	publish(rule)
	require.Contains(t, blockersOf(t, l, 1), "backup/Violated")
	require.Contains(t, blockersOf(t, l, 1, "--only=backup"), "backup/Violated")
	require.Contains(t, l.Flightgate(t, "checks", "--config=configmap/flightgate/flightgate-policy").Require(t, 0).Stdout, "backup")
	blockersOf(t, l, 0, "--config=none")

	publish(rule + "waivers: [{check: backup, name: nightly, justification: known, expires: 2999-01-01}]")
	require.Contains(t, l.Flightgate(t, "pre").Require(t, 0).Stdout, "ConfigMap flightgate/flightgate-policy")

	// A policy that cannot be read may have been stricter.
	unreadable := l.Proxy(t, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if strings.HasSuffix(r.URL.Path, "/flightgate-policy") {
			w.WriteHeader(http.StatusInternalServerError)
		} else {
			server.ServeHTTP(w, r)
		}
	})
	require.Contains(t, l.Flightgate(t, "pre", "--kubeconfig", unreadable).Require(t, 3).Stdout, "cannot read the policy")

	// So may one that the role hides, and a hidden KubeletConfig may be one that MCO refused.
	for hidden, says := range map[string]string{
		"flightgate-policy": "--config none", "kubeletconfigs": "kubeletconfigs", "machineosconfigs": "machineosconfigs", "imagedigestmirrorsets": "imagedigestmirrorsets",
	} {
		narrow := l.Proxy(t, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
			if strings.HasSuffix(r.URL.Path, "/"+hidden) {
				w.WriteHeader(http.StatusForbidden)
			} else {
				server.ServeHTTP(w, r)
			}
		})
		require.Contains(t, l.Flightgate(t, "pre", "--kubeconfig", narrow).Require(t, 3).Stdout, says)
	}

	program := w.write(t, "check.sh", "#!/bin/sh\ntouch \"$0.started\"\necho '{\"apiVersion\": \"flightgate/v1\", \"findings\": []}'\n")
	publish("plugins: [{id: site, program: " + program + ", reasons: {Bad: block}}]")
	blockersOf(t, l, 3)
	require.NoFileExists(t, program+".started")
	blockersOf(t, l, 0, "--allow-plugin", program)
	require.FileExists(t, program+".started")

	publish("\nrules: [{id: a, for: Secret, require: 'true', message: m}]")
	require.Contains(t, l.Flightgate(t, "pre", "--gate", "--pool=worker").Require(t, 2).Stderr, "configmap/flightgate/flightgate-policy:2: rules[0].for: secrets")
	for _, request := range l.Requests(t) {
		if request.User == lab.User {
			require.NotEqual(t, "secrets", request.Resource)
		}
	}
}
