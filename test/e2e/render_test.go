package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/evidence/live"
	"example.com/flightgate/internal/nodeconfig"
	"example.com/flightgate/test/lab"
)

// pausedPools adds a custom pool, and keeps every node where it is while configs are rendered.
const pausedPools = `
{apiVersion: machineconfiguration.openshift.io/v1, kind: MachineConfigPool, metadata: {name: master}, spec: {paused: true}}
---
{apiVersion: machineconfiguration.openshift.io/v1, kind: MachineConfigPool, metadata: {name: worker}, spec: {paused: true}}
---
apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfigPool
metadata: {name: infra}
spec:
  machineConfigSelector: {matchExpressions: [{key: machineconfiguration.openshift.io/role, operator: In, values: [worker, infra]}]}
  nodeSelector: {matchLabels: {node-role.kubernetes.io/infra: ""}}`

func TestThePredictedRenderIsTheOneThatFollows(t *testing.T) {
	g := newPausedLab(t)
	read := func() *cluster.Snapshot {
		snapshot, err := live.Load(t.Context(), g.Config, live.Options{Kinds: append(cluster.Essentials(), change.Inputs()...)})
		require.NoError(t, err)
		return snapshot
	}
	snapshot := read()
	for _, step := range []struct{ pools, manifest string }{
		{"infra worker", ignitionConfig("50-motd", "worker", motd("one")+`, systemd: {units: [{name: a.service, contents: "[Service]"}]}`)},
		{"infra", ignitionConfig("40-motd", "infra", motd("two")+`, systemd: {units: [{name: kubelet.service, dropins: [{name: a.conf, contents: "[Service]"}]}]}`)},
		{"infra worker", ignitionConfig("50-motd", "worker", motd("three")+`, systemd: {units: []}`)},
		{"infra worker", ignitionConfig("45-overridden", "worker", motd("four")+`, systemd: {units: [{name: b.service, mask: true}]}`)},
		{"worker", forWorkers("KubeletConfig", "pods", "kubeletConfig: {maxPods: 300, noSuchKey: 1}")},
		{"infra worker", forWorkers("KubeletConfig", "reserved", "logLevel: 4, kubeletConfig: {systemReserved: {memory: 2Gi}}")},
		{"infra worker", forWorkers("ContainerRuntimeConfig", "crio", "containerRuntimeConfig: {logLevel: debug, overlaySize: 8G}")},
		{"infra worker", forWorkers("ContainerRuntimeConfig", "crio", "containerRuntimeConfig: {logLevel: warn, overlaySize: 8G, pidsLimit: 2048}")},
		{"infra master worker", mirrors("ImageDigestMirrorSet", "digests", "imageDigestMirrors", "a", "")},
		{"infra master worker", mirrors("ImageTagMirrorSet", "tags", "imageTagMirrors", "b", "mirrorSourcePolicy: NeverContactSource")},
		{"infra master worker", mirrors("ImageContentSourcePolicy", "legacy", "repositoryDigestMirrors", "a", "")},
		{"infra master worker", mirrors("ImageDigestMirrorSet", "digests", "imageDigestMirrors", "c", "")},
	} {
		manifest := change.Manifest{Unstructured: &unstructured.Unstructured{}, File: "change.yaml"}
		require.NoError(t, yaml.Unmarshal([]byte(step.manifest), manifest.Unstructured))
		set := change.Set{Apply: []change.Manifest{manifest}}
		prediction := change.Predict(snapshot, set)
		predicted, rendered := map[string]map[string]string{}, map[string]map[string]string{}
		for _, pool := range prediction.Pools {
			if pool.Rendered == nil {
				continue
			}
			predicted[pool.Name] = map[string]string{}
			difference := nodeconfig.Diff(pool.Current, pool.Rendered)
			for _, entry := range append(difference.Files, difference.Units...) {
				predicted[pool.Name][entry.Name] = entry.Action
			}
		}

		before := g.targets()
		g.Apply(t, step.manifest)
		g.awaitRender(before, strings.Fields(step.pools)...)
		for pool, config := range g.targets() {
			if config != before[pool] {
				rendered[pool] = changedEntries(g.entriesOf(before[pool]), g.entriesOf(config))
			}
		}
		assert.Equal(t, rendered, predicted, step.manifest)
		for name := range prediction.Configs {
			g.entriesOf(name) // The lab gave its MachineConfig the same name.
		}
		snapshot = read()
		for _, pool := range change.Predict(snapshot, set).Pools {
			assert.True(t, pool.Rendered == nil, "pool %s has rendered this, and is predicted to render again:\n%s", pool.Name, step.manifest)
		}
	}
}

func TestTheLabRefusesAsMCODoes(t *testing.T) {
	g := newPausedLab(t)
	// rendersAnother shows that the render controller has run since, and returns what it left each pool with.
	rendersAnother := func(name string) map[string]string {
		g.Apply(t, lab.MachineConfig(name, "infra", name))
		g.awaitPending("infra", name)
		return g.targets()
	}
	before := g.targets()
	refused := forWorkers("KubeletConfig", "driver", "kubeletConfig: {cgroupDriver: cgroupfs}")
	g.Apply(t, refused)
	g.OC(t, "wait", "kubeletconfig/driver", "--for=condition=Failure=False", "--timeout", lab.Patience.String()).Require(t, 0)
	g.Apply(t, lab.MachineConfig("50-quiet", "worker", "quiet"))
	require.Equal(t, before["worker"], rendersAnother("first")["worker"])
	g.OC(t, "wait", "mcp/worker", "--for=condition=RenderDegraded=False", "--timeout=0").Require(t, 0)
	g.Delete(t, refused)
	g.awaitPending("worker", "50-quiet")

	before = g.targets()
	g.Apply(t, mirrors("ImageDigestMirrorSet", "open", "imageDigestMirrors", "a", ""))
	g.awaitRender(before, "master", "worker")
	before = g.targets()
	g.Apply(t, mirrors("ImageTagMirrorSet", "closed", "imageTagMirrors", "a", "mirrorSourcePolicy: NeverContactSource"))
	g.Apply(t, strings.Replace(lab.MachineConfig("60-lost", "worker", "lost"), "metadata:", "metadata:\n  annotations: {"+lab.Ignored+": ''}", 1))
	rendersAnother("second")
	require.Equal(t, before["worker"], rendersAnother("third")["worker"])

	g.Apply(t, ignitionConfig("70-decimal", "worker", "storage: {files: [{path: /etc/motd, mode: 644}]}"))
	g.OC(t, "wait", "mcp/worker", "--for=condition=RenderDegraded", "--timeout", lab.Patience.String()).Require(t, 0)
}

func newPausedLab(t *testing.T) gatedLab {
	g := newGatedLab(t, lab.Cluster{Masters: 1, Workers: 1})
	g.Apply(t, pausedPools)
	g.awaitRender(nil, "infra")
	return g
}

func ignitionConfig(name, role, content string) string {
	return fmt.Sprintf(`apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata: {name: %s, labels: {machineconfiguration.openshift.io/role: %s}}
spec: {config: {ignition: {version: 3.4.0}, %s}}`, name, role, content)
}

func motd(text string) string {
	return fmt.Sprintf(`storage: {files: [{path: /etc/motd, mode: 420, contents: {source: "data:,%s"}}]}`, text)
}

func forWorkers(kind, name, settings string) string {
	return fmt.Sprintf(`apiVersion: machineconfiguration.openshift.io/v1
kind: %s
metadata: {name: %s}
spec: {machineConfigPoolSelector: {matchLabels: {pools.operator.machineconfiguration.openshift.io/worker: ""}}, %s}`, kind, name, settings)
}

func mirrors(kind, name, field, source, policy string) string {
	version := "config.openshift.io/v1"
	if kind == "ImageContentSourcePolicy" {
		version = "operator.openshift.io/v1alpha1"
	}
	return fmt.Sprintf(`apiVersion: %s
kind: %s
metadata: {name: %s}
spec: {%s: [{source: registry.example.com/%s, mirrors: [mirror.example.com/%[3]s], %[6]s}]}`, version, kind, name, field, source, policy)
}

// targets maps each pool to its newest rendered config.
func (g gatedLab) targets() map[string]string {
	pools, err := g.MachineConfig.MachineconfigurationV1().MachineConfigPools().List(g.t.Context(), metav1.ListOptions{})
	require.NoError(g.t, err)
	targets := map[string]string{}
	for _, pool := range pools.Items {
		targets[pool.Name] = pool.Spec.Configuration.Name
	}
	return targets
}

func (g gatedLab) awaitRender(before map[string]string, pools ...string) {
	g.t.Helper()
	lab.Eventually(g.t, func() error {
		targets := g.targets()
		for _, pool := range pools {
			if targets[pool] == before[pool] {
				return fmt.Errorf("pool %s has no new rendered config", pool)
			}
		}
		return nil
	})
}

// entriesOf reads the files and units of a MachineConfig without flightgate's code.
func (g gatedLab) entriesOf(name string) map[string]any {
	config, err := g.MachineConfig.MachineconfigurationV1().MachineConfigs().Get(g.t.Context(), name, metav1.GetOptions{})
	require.NoError(g.t, err)
	var content struct {
		Storage struct{ Files []map[string]any }
		Systemd struct{ Units []map[string]any }
	}
	require.NoError(g.t, json.Unmarshal(config.Spec.Config.Raw, &content))
	entries := map[string]any{}
	for _, file := range content.Storage.Files {
		entries[fmt.Sprint(file["path"])] = file
	}
	for _, unit := range content.Systemd.Units {
		entries[fmt.Sprint(unit["name"])] = unit
	}
	return entries
}

func changedEntries(was, is map[string]any) map[string]string {
	actions := map[string]string{}
	for name, entry := range is {
		if was[name] == nil {
			actions[name] = nodeconfig.Added
		} else if !assert.ObjectsAreEqual(was[name], entry) {
			actions[name] = nodeconfig.Changed
		}
	}
	for name := range was {
		if is[name] == nil {
			actions[name] = nodeconfig.Removed
		}
	}
	return actions
}
