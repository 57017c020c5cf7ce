package machineconfig

import (
	"encoding/json"
	"fmt"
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
	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/nodeconfig"
)

func manifests(t *testing.T, texts ...string) (set change.Set) {
	t.Helper()
	for _, text := range texts {
		object := &unstructured.Unstructured{}
		require.NoError(t, yaml.Unmarshal([]byte(text), &object.Object))
		set.Apply = append(set.Apply, change.Manifest{Unstructured: object})
	}
	return set
}

func with(snapshot *cluster.Snapshot, set change.Set) *cluster.Snapshot {
	return change.Predict(snapshot, set).Apply(snapshot)
}

func linted(t *testing.T, set change.Set, release string) *checks.Report {
	t.Helper()
	check := Check
	check.Subject, check.Requires = nil, nil
	check.Run = func(pass *checks.Pass) error {
		pass.Prediction = change.PredictAlone(mco.ReleaseOf(release), set.Apply)
		return Check.Run(pass)
	}
	runner := checks.Runner{Checks: []checks.Check{check}}
	report, err := runner.Run(t.Context(), cluster.NewBuilder().Build("", checktest.Now), checks.Request{Scope: checks.Scope{Phase: checks.Lint}})
	require.NoError(t, err)
	return report
}

func machineConfig(name, role, spec string) string {
	return fmt.Sprintf("{kind: MachineConfig, metadata: {name: %s, labels: {machineconfiguration.openshift.io/role: %s}}, spec: {%s}}", name, role, spec)
}

func ignitionOf(body string) string { return "config: {ignition: {version: 3.4.0}, " + body + "}" }

func generator(kind, spec string) string {
	return fmt.Sprintf("{kind: %s, metadata: {name: site}, spec: {machineConfigPoolSelector: {matchLabels: {pool: worker}}, %s}}", kind, spec)
}

// summary is one line a pool, such as "worker: drain reboot added /etc/a".
func summary(of *change.Summary) (lines []string) {
	for _, pool := range of.Pools {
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
			for _, pool := range change.Predict(with(whole, fixture.Change), fixture.Change).Pools {
				assert.Nil(t, pool.Rendered, "pool %s would be rendered again", pool.Name)
			}
		})
	}
}

func TestADeletionTakesAwayWhatTheObjectBrought(t *testing.T) {
	for manifest, want := range map[string]string{
		machineConfig("60-a", "infra", "kernelArguments: [nosmt]"):                                                         "infra: drain reboot removed nosmt",
		generator("KubeletConfig", "kubeletConfig: {maxPods: 300}"):                                                        "worker: drain reboot changed /etc/kubernetes/kubelet.conf",
		"{kind: ImageDigestMirrorSet, metadata: {name: a}, spec: {imageDigestMirrors: [{source: a.io, mirrors: [b.io]}]}}": "worker: drain changed /etc/containers/registries.conf",
	} {
		fixture, set := checktest.Load(t, "testdata/cluster/two-pools.yaml", Check.Kinds()...), manifests(t, manifest)
		applied := with(fixture.Snapshot, set)
		// The nodes have taken it, under a name of the cluster's own.
		fork := applied.Fork()
		for _, pool := range applied.Pools() {
			config, rolled := cluster.MachineConfigs.Get(applied, "", pool.Target()).DeepCopy(), pool.Config.DeepCopy()
			config.Name, rolled.Spec.Configuration.Name = "rolled-"+pool.Name, "rolled-"+pool.Name
			fork.Adopt(cluster.MachineConfigs, config)
			fork.Adopt(cluster.MachineConfigPools, rolled)
			for _, node := range pool.Nodes {
				fork.Remove(cluster.Nodes, "", node.Name)
			}
		}
		before, deletion := fork.Build("", checktest.Now), change.Set{Delete: []cluster.Ref{set.Apply[0].Ref()}}
		prediction := change.Predict(before, deletion)
		assert.Contains(t, summary(change.Summarize(prediction.Apply(before), prediction, false)), want)
		assert.Nil(t, prediction.Apply(before).Lookup(deletion.Delete[0]))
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

	corrected := with(degraded, manifests(t, strings.Replace(faulty, "644", "420", 1)))
	assert.Empty(t, corrected.Pool("worker").Config.Status.Conditions)
	rendered := cluster.MachineConfigs.Get(corrected, "", corrected.Pool("worker").Target())
	assert.Equal(t, 0o644, nodeconfig.Of(rendered).File("/etc/a").Permissions())

	unrelated := with(degraded, manifests(t, machineConfig("50-site", "worker", "")))
	assert.Len(t, unrelated.Pool("worker").Config.Status.Conditions, 2)
}

func TestLintRunsTheRulesThatNeedNoCluster(t *testing.T) {
	set := manifests(t,
		machineConfig("50-fips", "worker", "fips: true"),
		machineConfig("50-path", "infra", ignitionOf(`storage: {files: [{path: /usr/a, contents: {source: "data:,"}}]}`)),
		machineConfig("50-stat", "master", "extensions: [sysstat]"),
		generator("KubeletConfig", "kubeletConfig: {systemReserved: {cpu: many}}"),
	)
	for release, more := range map[string][]string{"": nil, "4.17": {"block UnsupportedExtension 50-stat"}} {
		report := linted(t, set, release)
		var found []string
		for _, finding := range report.Findings() {
			found = append(found, fmt.Sprint(finding.Severity, " ", finding.Reason, " ", finding.Object.Name))
		}
		assert.ElementsMatch(t, append(more, "warn Irreconcilable 50-fips", "block UnwritablePath 50-path", "block KubeletRefuses site"), found)
	}
}

func TestLintKnowsWhichReleasesNameTheSystemsCgroup(t *testing.T) {
	set := manifests(t, generator("KubeletConfig", "kubeletConfig: {enforceNodeAllocatable: [pods, system-reserved]}"))
	for release, want := range map[string]checks.Verdict{"4.21": checks.NoGo, "4.22": checks.Go} {
		report := linted(t, set, release)
		assert.Equal(t, want, report.Verdict, release)
	}
}
