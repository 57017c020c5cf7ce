package machineconfig

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"example.com/flightgate/checks"
	"example.com/flightgate/checks/checktest"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/mco/ignition"
)

func manifests(t *testing.T, texts ...string) (change []cluster.Manifest) {
	t.Helper()
	for _, text := range texts {
		object := &unstructured.Unstructured{}
		require.NoError(t, yaml.Unmarshal([]byte(text), &object.Object))
		change = append(change, cluster.Manifest{Unstructured: object})
	}
	return change
}

func machineConfig(name, role, spec string) string {
	return fmt.Sprintf("{kind: MachineConfig, metadata: {name: %s, labels: {machineconfiguration.openshift.io/role: %s}}, spec: {%s}}", name, role, spec)
}

func ignitionOf(body string) string { return "config: {ignition: {version: 3.4.0}, " + body + "}" }

func generator(kind, spec string) string {
	return fmt.Sprintf("{kind: %s, metadata: {name: site}, spec: {machineConfigPoolSelector: {matchLabels: {pool: worker}}, %s}}", kind, spec)
}

// summary is one line a pool, such as "worker: drain reboot added /etc/a".
func summary(change *checks.Change) (lines []string) {
	for _, pool := range change.Pools {
		words := []string{pool.Name + ":"}
		if pool.Drain {
			words = append(words, "drain")
		}
		if pool.Reboot {
			words = append(words, "reboot")
		}
		for _, entry := range slices.Concat(pool.Files, pool.Units, pool.KernelArguments, pool.Extensions, pool.Keys, pool.Others) {
			words = append(words, entry.Action, entry.Name)
		}
		lines = append(lines, strings.Join(words, " "))
	}
	return lines
}

// saved passes the MachineConfigs through JSON, as a saved snapshot does.
func saved(t *testing.T, snapshot *cluster.Snapshot) *cluster.Snapshot {
	t.Helper()
	fork := snapshot.Fork()
	for _, config := range cluster.MachineConfigs.All(snapshot) {
		text, err := json.Marshal(config)
		require.NoError(t, err)
		read := &mcfgv1.MachineConfig{}
		require.NoError(t, json.Unmarshal(text, read))
		fork.Add(cluster.MachineConfigs, read)
	}
	return fork.Build(snapshot.Source, snapshot.Time)
}

// withoutSources is a dump that holds only the rendered configs.
func withoutSources(snapshot *cluster.Snapshot) *cluster.Snapshot {
	fork := snapshot.Fork()
	fork.Remove(cluster.MachineConfigs, "", "00-worker")
	return fork.Build(snapshot.Source, snapshot.Time)
}

func TestTheChangeIsRenderedForEachPool(t *testing.T) {
	both := func(line string) []string { return []string{"infra:" + line, "worker:" + line} }
	file := ignitionOf(`storage: {files: [{path: /etc/site.conf, contents: {source: "data:,a"}}]}`)
	mirrors := func(kind, field string) string {
		return fmt.Sprintf("{kind: %s, metadata: {name: site}, spec: {%s: [{source: a.example, mirrors: [m.example]}]}}", kind, field)
	}
	for name, test := range map[string]struct {
		manifest string
		want     []string
	}{
		"what is already there": {machineConfig("50-site", "worker", "kernelArguments: [quiet], "+file), nil},
		"an edit that removes":  {machineConfig("50-site", "worker", ""), both(" drain reboot removed /etc/site.conf removed quiet")},
		"another role": {
			machineConfig("50-site", "infra", "kernelArguments: [quiet], "+file), []string{"worker: drain reboot removed /etc/site.conf removed quiet"},
		},
		"a custom pool wins whatever the name": {
			machineConfig("00-a", "infra", strings.Replace(file, ",a", ",b", 1)), []string{"infra: drain reboot changed /etc/site.conf"},
		},
		"a drop-in": {
			machineConfig("60-a", "worker", ignitionOf(`systemd: {units: [{name: kubelet.service, dropins: [{name: a.conf, contents: "[Service]"}]}]}`)),
			both(" drain reboot changed kubelet.service"),
		},
		"a kernel": {machineConfig("60-a", "infra", "kernelType: realtime"), []string{"infra: drain reboot changed kernelType: realtime"}},
		"an SSH key": {
			machineConfig("60-a", "infra", ignitionOf("passwd: {users: [{name: core, sshAuthorizedKeys: [a]}]}")), []string{"infra: added SSH key ac8d8342 of core"},
		},
		"maxPods stays with the workers": {
			generator("KubeletConfig", "kubeletConfig: {maxPods: 300}"), []string{"worker: drain reboot changed /etc/kubernetes/kubelet.conf"},
		},
		"systemReserved does not": {
			generator("KubeletConfig", "kubeletConfig: {systemReserved: {cpu: 1500m}}"), both(" drain reboot added /etc/node-sizing-enabled.env"),
		},
		"the release's own value": {generator("KubeletConfig", "kubeletConfig: {maxPods: 250}"), nil},
		"a runtime limit": {
			generator("ContainerRuntimeConfig", "containerRuntimeConfig: {pidsLimit: 2048}"), both(" drain reboot added /etc/crio/crio.conf.d/01-ctrcfg-pidsLimit"),
		},
		"a digest mirror": {mirrors("ImageDigestMirrorSet", "imageDigestMirrors"), both(" changed /etc/containers/registries.conf")},
		"a tag mirror":    {mirrors("ImageTagMirrorSet", "imageTagMirrors"), both(" drain changed /etc/containers/registries.conf")},
	} {
		t.Run(name, func(t *testing.T) {
			fixture := checktest.Load(t, "testdata/cluster/two-pools.yaml", Check.Kinds()...)
			fixture.Change = manifests(t, test.manifest)
			whole := fixture.Snapshot
			for form, snapshot := range map[string]*cluster.Snapshot{"whole": whole, "saved": saved(t, whole), "partial": withoutSources(whole)} {
				fixture.Snapshot = snapshot
				report := fixture.Judge(t, Check)
				assert.Equal(t, test.want, summary(report.Change), form)
				assert.Equal(t, checks.StatusPass, report.Checks[0].Status, form)
			}
			// A rollout relies on this to tell that MCO has rendered the whole change.
			for _, pool := range whole.WithChange(fixture.Change).WithChange(fixture.Change).Prediction().Pools {
				assert.Nil(t, pool.Rendered, "pool %s would be rendered again", pool.Name)
			}
		})
	}
}

func TestASavedSnapshotGivesTheSameFindings(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.yaml")
	require.NoError(t, err)
	for _, path := range paths {
		fixture := checktest.Load(t, path, Check.Kinds()...)
		want := fixture.Judge(t, Check).Checks[0].Findings
		fixture.Snapshot = saved(t, fixture.Snapshot)
		assert.Equal(t, want, fixture.Judge(t, Check).Checks[0].Findings, path)
	}
}

func TestACorrectionIsNotHeldByTheFaultThatItFixes(t *testing.T) {
	fixture := checktest.Load(t, "testdata/cluster/two-pools.yaml", Check.Kinds()...)
	faulty := machineConfig("60-a", "worker", ignitionOf(`storage: {files: [{path: /etc/a, mode: 644, contents: {source: "data:,a"}}]}`))
	fork := fixture.Snapshot.Fork()
	applied := &mcfgv1.MachineConfig{}
	require.NoError(t, yaml.Unmarshal([]byte(faulty), applied))
	fork.Add(cluster.MachineConfigs, applied)
	pool := cluster.MachineConfigPools.Get(fixture.Snapshot, "", "worker").DeepCopy()
	pool.Status.Conditions = []mcfgv1.MachineConfigPoolCondition{
		{Type: mcfgv1.MachineConfigPoolRenderDegraded, Status: corev1.ConditionTrue}, {Type: mcfgv1.MachineConfigPoolDegraded, Status: corev1.ConditionTrue},
	}
	fork.Add(cluster.MachineConfigPools, pool)
	degraded := fork.Build("", checktest.Now)

	corrected := degraded.WithChange(manifests(t, strings.Replace(faulty, "644", "420", 1)))
	assert.Empty(t, corrected.Pool("worker").Config.Status.Conditions)
	rendered := cluster.MachineConfigs.Get(corrected, "", corrected.Pool("worker").Target())
	assert.Equal(t, 0o644, ignition.Mode(ignition.Of(rendered).File("/etc/a")))

	unrelated := degraded.WithChange(manifests(t, machineConfig("50-site", "worker", "")))
	assert.Len(t, unrelated.Pool("worker").Config.Status.Conditions, 2)
}

func TestLintRunsTheRulesThatNeedNoCluster(t *testing.T) {
	change := manifests(t,
		machineConfig("50-fips", "worker", "fips: true"),
		machineConfig("50-path", "infra", ignitionOf(`storage: {files: [{path: /usr/a, contents: {source: "data:,"}}]}`)),
		machineConfig("50-stat", "master", "extensions: [sysstat]"),
		generator("KubeletConfig", "kubeletConfig: {systemReserved: {cpu: many}}"),
	)
	for release, more := range map[string][]string{"": nil, "4.17": {"block UnsupportedExtension 50-stat"}} {
		runner := checks.Runner{Checks: []checks.Check{Lint(change, release)}}
		report, err := runner.Run(t.Context(), cluster.NewBuilder().Build("", checktest.Now), checks.Request{})
		require.NoError(t, err)
		var found []string
		for _, finding := range report.Findings() {
			found = append(found, fmt.Sprint(finding.Severity, " ", finding.Reason, " ", finding.Object.Name))
		}
		assert.ElementsMatch(t, append(more, "warn Irreconcilable 50-fips", "block UnwritablePath 50-path", "block KubeletRefuses site"), found)
	}
}

func TestLintKnowsWhichReleasesNameTheSystemsCgroup(t *testing.T) {
	change := manifests(t, generator("KubeletConfig", "kubeletConfig: {enforceNodeAllocatable: [pods, system-reserved]}"))
	for release, want := range map[string]checks.Verdict{"4.21": checks.NoGo, "4.22": checks.Go} {
		runner := checks.Runner{Checks: []checks.Check{Lint(change, release)}}
		report, err := runner.Run(t.Context(), cluster.NewBuilder().Build("", checktest.Now), checks.Request{})
		require.NoError(t, err)
		assert.Equal(t, want, report.Verdict, release)
	}
}
