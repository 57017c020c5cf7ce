package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
	"example.com/flightgate/test/lab"
)

const inRelease = `annotations: {include.release.openshift.io/self-managed-high-availability: "true"}`

// widgets is a CRD whose last version is the one that it stores.
func widgets(scope string, versions ...string) string {
	for i, name := range versions {
		versions[i] = fmt.Sprintf("{name: %s, served: true, storage: %t, schema: {openAPIV3Schema: {type: object}}}", name, i == len(versions)-1)
	}
	return fmt.Sprintf(`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com, %s}
spec: {group: example.com, scope: %s, names: {kind: Widget, plural: widgets}, versions: [%s]}
`, inRelease, scope, strings.Join(versions, ", "))
}

func TestAReleaseThatDropsAStoredVersionIsAGoAfterTheMigration(t *testing.T) {
	l := oneMaster(t, 1).Lab
	w, release := newWorkdir(t, l), newWorkdir(t, l)
	l.Apply(t, widgets("Namespaced", "v1beta1"))
	defer l.Delete(t, widgets("Namespaced", "v1"))
	widget := w.write(t, "widget.yaml", "apiVersion: example.com/v1beta1\nkind: Widget\nmetadata: {namespace: default, name: one}\n")
	lab.Until(t, func() bool { return l.OC(t, "create", "-f", widget).Code == 0 })
	l.Apply(t, widgets("Namespaced", "v1beta1", "v1"))
	l.Install(t, "job/trial", "")
	l.OC(t, "create", "clusterrolebinding", "cvo", "--clusterrole=cluster-admin", "--serviceaccount=openshift-cluster-version:default").Require(t, 0)
	account := "--kubeconfig=" + l.KubeconfigFor(t, "flightgate", jobPod(t, l, "pre").Spec.ServiceAccountName)

	release.write(t, "release-metadata", `{"version": "4.21.6"}`)
	release.write(t, "new.yaml", "apiVersion: v1\nkind: ConfigMap\nmetadata: {namespace: default, name: new, "+inRelease+"}\n")
	crd := release.write(t, "crd.yaml", widgets("Namespaced", "v1"))
	pre := func(code int, more ...string) *checks.Report {
		return parseReport(t, l.Flightgate(t, append([]string{"pre", "--to=4.21.6", "--only=version", "-o=json", account}, more...)...).Require(t, code).Stdout)
	}
	blocker := func(more ...string) checks.Finding {
		findings := pre(1, more...).Result("version").Findings
		require.NotEmpty(t, findings)
		return findings[0]
	}
	manifests := "--release-manifests=" + release.dir
	assert.Contains(t, pre(0).Outcome(), "manifests not checked (--release-manifests)")
	dropped := blocker(manifests, "--kubeconfig="+l.AdminKubeconfig)
	require.Equal(t, "StoredVersionDropped", dropped.Reason)
	assert.Contains(t, l.OC(t, "apply", "--dry-run=server", "-f", crd).Require(t, 1).Stderr, "status.storedVersions[0]")
	l.Flightgate(t, "snapshot", w.path("saved.json"), "--only=version", account).Require(t, 0)
	assert.Equal(t, dropped.Message, blocker(manifests, "--from", w.path("saved.json")).Message)

	revision := func() string {
		return l.OC(t, "get", "widgets.example.com", "one", "-n", "default", "-o=jsonpath={.metadata.resourceVersion}").Require(t, 0).Stdout
	}
	before := revision()
	require.NoError(t, os.Symlink(lab.Tool(t, "oc"), w.path("bin/oc")))
	assert.Equal(t, 3, strings.Count(dropped.Fix, "--context"), "each command names the cluster")
	w.sh(t, dropped.Fix).Require(t, 0)
	assert.NotEqual(t, before, revision(), "the object was not stored again")
	l.ForgetRequests(t)
	assert.NotContains(t, pre(0, manifests, "--trial").Outcome(), "manifests")
	assert.Empty(t, l.Writes(t))
	l.OC(t, "apply", "--dry-run=server", "-f", crd).Require(t, 0)

	release.write(t, "crd.yaml", widgets("Cluster", "v1"))
	assert.Contains(t, blocker(manifests, "--trial").Message, "spec.scope: field is immutable")
}
