package cmd

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// confidential has the word hunter2 in fields that no check reads.
const confidential = `
{apiVersion: v1, kind: Node, metadata: {name: a}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {namespace: shop, name: settings, labels: {a: hunter2}}, data: {password: hunter2}}
---
apiVersion: kubevirt.io/v1
kind: VirtualMachineInstance
metadata: {namespace: shop, name: vm, annotations: {note: hunter2}}
spec: {evictionStrategy: LiveMigrate, volumes: [{cloudInitNoCloud: {userData: "password: hunter2"}}]}
---
apiVersion: machine.openshift.io/v1beta1
kind: Machine
metadata: {namespace: openshift-machine-api, name: a}
spec: {providerSpec: {value: {password: hunter2}}}
status: {phase: Running, providerStatus: {token: hunter2}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: share}
spec: {mountOptions: [soft, "user=a,password=hunter2"], csi: {volumeAttributes: {server: nfs.example.com, key: hunter2}}}
---
apiVersion: v1
kind: Pod
metadata: {namespace: shop, name: web}
spec: {volumes: [{name: a, flexVolume: {options: {password: hunter2}}}]}
---
apiVersion: v1
kind: Pod
metadata: {namespace: shop, name: probed, annotations: {example.com/spec: hunter2, example.com/inject: wanted}}
spec: {containers: [{name: a, readinessProbe: {httpGet: {port: 80, path: "/ready?k=hunter2"}}}]}
---
apiVersion: v1
kind: Pod
metadata: {namespace: shop, name: crashed}
status: {containerStatuses: [{name: a, lastState: {terminated: {exitCode: 1, message: hunter2}}}]}
---
{apiVersion: v1, kind: Event, metadata: {namespace: shop, name: a}, reason: Unhealthy, message: "Get /ready?k=hunter2"}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {namespace: shop, name: a}, spec: {template: {metadata: {annotations: {spec: hunter2}}}}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: a}
webhooks:
- name: a
  clientConfig: {url: "https://example.com/hunter2"}
  matchConditions: [{name: a, expression: "object.metadata.annotations['example.com/inject'] == 'yes'"}]
---
{apiVersion: config.openshift.io/v1, kind: ClusterVersion, metadata: {name: version}, spec: {upstream: "https://example.com/hunter2"}}
---
{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: a}, parameters: {restuserkey: hunter2}}
---
{apiVersion: storage.k8s.io/v1, kind: VolumeAttachment, metadata: {name: a}, status: {attachmentMetadata: {chap: hunter2}}}
---
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata: {namespace: shop, name: a, annotations: {alm-examples: hunter2, olm.properties: "[]"}}
`

const providerRule = `
apiVersion: flightgate/v1
kind: Policy
rules:
- {id: provider, for: Machine, require: "has(object.spec.providerSpec.value)", message: none}
`

func TestASnapshotKeepsOnlyWhatIsRead(t *testing.T) {
	folder := t.TempDir()
	dump, policy, saved := filepath.Join(folder, "dump.yaml"), filepath.Join(folder, "policy.yaml"), filepath.Join(folder, "saved.json")
	require.NoError(t, os.WriteFile(dump, []byte(confidential), 0o600))
	require.NoError(t, os.WriteFile(policy, []byte(providerRule), 0o600))
	ruleOn := func(path string) string {
		return outputOf(t, "pre", "--from", path, "--config", policy, "--only", "provider")
	}
	assert.Regexp(t, "^GO", ruleOn(dump))

	text := outputOf(t, "snapshot", "-", "--from", dump)
	assert.NotContains(t, text, "hunter2")
	for _, read := range []string{"LiveMigrate", `"mountOptions":["soft"]`, "nfs.example.com", "olm.properties", "Running", `"/ready"`, "wanted", `"name":"settings"`} {
		assert.Contains(t, text, read)
	}
	require.NoError(t, os.WriteFile(saved, []byte(text), 0o600))
	assert.Contains(t, strings.Join(strings.Fields(ruleOn(saved)), " "), "a snapshot leaves out spec.providerSpec")

	outputOf(t, "snapshot", saved, "--from", dump, "--config", policy)
	assert.Regexp(t, "^GO", ruleOn(saved), "a plug-in's kind is saved whole")
}

func TestEveryUntypedKindNamesTheFieldsThatAreRead(t *testing.T) {
	for _, kind := range (&checks.Runner{Checks: builtInChecks()}).Kinds() {
		object, untyped := kind.New().(*unstructured.Unstructured)
		if !untyped {
			continue
		}
		object.Object = map[string]any{"unread": true}
		object.SetNamespace(kind.Info().OnlyNamespace)
		object.SetName(kind.Info().OnlyName)
		builder := cluster.NewBuilder()
		builder.Add(kind, object)
		builder.Cover(kind, cluster.Coverage{State: cluster.Complete})
		reduced, err := builder.Build("", object.GetCreationTimestamp().Time).Reduced()
		require.NoError(t, err)
		assert.Equal(t, []string{"unread"}, reduced.Coverage(kind).Dropped, "declare %s with Reading", kind.Info().ID)
	}
}
