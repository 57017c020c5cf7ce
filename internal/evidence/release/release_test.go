package release

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	configv1 "github.com/openshift/api/config/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/yaml"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/evidence/release/payload"
	"example.com/flightgate/internal/nodeconfig/pull"
)

const profile = `include.release.openshift.io/self-managed-high-availability: "true"`

func object(t *testing.T, text string) (fields map[string]any) {
	require.NoError(t, yaml.Unmarshal([]byte(text), &fields))
	return fields
}

func TestManifestsAreSelectedAsTheCVOSelects(t *testing.T) {
	text := `{apiVersion: config.openshift.io/v1, kind: FeatureGate, status: {featureGates: [{enabled: [{name: A}]}]},
  metadata: {name: cluster, annotations: {include.release.openshift.io/self-managed-high-availability: not-for-the-cvo}}}`
	for name, note := range map[string]string{
		"plain": "", "preview": "release.openshift.io/feature-set: 'TechPreviewNoUpgrade,CustomNoUpgrade'", "default": "release.openshift.io/feature-set: Default",
		"console": "capability.openshift.io/name: Build+Console", "gated": "release.openshift.io/feature-gate: 'A,-B'", "ungated": "release.openshift.io/feature-gate: -A",
		"five": "release.openshift.io/major-version: '5'", "not-five": "release.openshift.io/major-version: '-5'",
	} {
		text += fmt.Sprintf("\n---\napiVersion: v1\nkind: ConfigMap\nmetadata:\n  namespace: ns\n  name: %s\n  annotations:\n    %s\n    %s", name, profile, note)
	}
	files := &payload.Payload{Version: "4.21.6"}
	require.NoError(t, files.Add("all.yaml", []byte("# A comment.\n---\n"+text)))
	names := func(selector pull.Selector) (names []string) {
		for _, m := range files.Select(selector) {
			names = append(names, m.GetName())
		}
		return names
	}
	assert.ElementsMatch(t, []string{"plain", "default", "console", "gated", "not-five"}, names(pull.Selector{}))
	assert.ElementsMatch(t, []string{"preview", "not-five"}, names(pull.Selector{
		FeatureSet: "CustomNoUpgrade", Gates: map[string]bool{"B": true}, Disabled: []string{"Console"},
		Unmanaged: []configv1.ComponentOverride{{Kind: "ConfigMap", Namespace: "ns", Name: "plain"}},
	}))
	assert.Empty(t, names(pull.Selector{Hosted: true}))
}

func TestAFolderThatIsNoReleaseIsRefused(t *testing.T) {
	const metadata = `{"version": "4.21.6"}`
	for want, files := range map[string][2]string{
		"names no version":              {"{}", ""},
		"or the manifests":              {metadata, ""},
		"a.yaml is neither YAML":        {metadata, "password: [planted"},
		"a document with no kind or no": {metadata, "password: planted"},
		"larger than 16 MiB":            {metadata, strings.Repeat(" ", payload.MaxFile+1)},
	} {
		dir := t.TempDir()
		assert.ErrorContains(t, (&Source{Path: dir}).Validate(), "oc adm release extract")
		require.NoError(t, os.WriteFile(filepath.Join(dir, payload.Metadata), []byte(files[0]), 0o600))
		require.NoError(t, os.WriteFile(filepath.Join(dir, "a.yaml"), []byte(files[1]), 0o600))
		_, err := read(dir)
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "planted")
	}
}

func TestViolationsNameTheFieldAndNoValue(t *testing.T) {
	schema := object(t, `properties:
  spec:
    type: object
    required: [needed, defaulted]
    x-kubernetes-validations:
    - {rule: "!has(self.size) || self.size < 3", message: too big}
    - {rule: "self == oldSelf"}
    - {rule: "!has(self.dropped)"}
    properties:
      needed: {type: string}
      defaulted: {type: string, default: a}
      size: {type: integer}
      modes: {type: array, items: {type: string, enum: [a]}}`)
	assert.Empty(t, violationsOf(schema, object(t, "spec: {needed: a, size: 2, dropped: 1, modes: null}")))
	assert.Equal(t, []cluster.SchemaViolation{
		{Field: "spec", Rule: `breaks the rule "too big"`},
		{Field: "spec.modes[1]", Rule: "has a value that is no longer supported"},
		{Field: "spec.needed", Rule: "is required", Absent: true},
	}, violationsOf(schema, object(t, "spec: {size: 3, modes: [a, planted]}")))
}

func TestOnlyAnObjectThatChangesIsSent(t *testing.T) {
	const live = "{kind: Service, metadata: {name: a, uid: u, labels: {own: b}}, spec: {clusterIP: None, ports: [{port: 1, protocol: TCP}]}}"
	service := &payload.Manifest{Object: object(t, live)}
	assert.False(t, update(service, &payload.Manifest{Object: object(t, "{kind: Service, metadata: {name: a}, spec: {ports: [{port: 1}]}}")}))
	assert.True(t, update(service, &payload.Manifest{Object: object(t, "{kind: Service, metadata: {name: a}, spec: {ports: [{port: 2}]}}")}))
	assert.Equal(t, object(t, strings.Replace(live, "port: 1, protocol: TCP", "port: 2", 1)), service.Object)
}

func TestWhatAQuotaAsksOfAWorkload(t *testing.T) {
	of := func(spec string) *cluster.ReleasePod {
		return podOf(&payload.Manifest{Object: object(t, "{apiVersion: apps/v1, kind: Deployment, spec: {"+spec+" template: {spec: {containers: [{resources: {requests: {cpu: 10m}}}]}}}}")})
	}
	assert.Equal(t, []corev1.ResourceName{"limits.cpu", "limits.memory", "requests.memory"}, of("").Unset)
	assert.Equal(t, "10m", of("").Surge.Name(corev1.ResourceRequestsCPU, "").String())
	assert.Empty(t, of("strategy: {type: Recreate},").Surge)
	assert.Empty(t, of("replicas: 4,").Surge)
}
