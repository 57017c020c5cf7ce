package cmd

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"example.com/flightgate/checks"
	"example.com/flightgate/checks/checktest"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/evidence/dump"
	"example.com/flightgate/internal/evidence/probe"
	"example.com/flightgate/internal/probeplan"
)

// afterSnapshot is the cluster as `snapshot` saves it and --from reads it.
func afterSnapshot(t *testing.T, snapshot *cluster.Snapshot) *cluster.Snapshot {
	reduced, err := snapshot.Reduced()
	require.NoError(t, err)
	var saved strings.Builder
	require.NoError(t, dump.SaveAs(&saved, "", reduced, ""))
	read, err := dump.Load(t.Context(), dump.Options{Paths: []string{"-"}, Stdin: strings.NewReader(saved.String()), Kinds: snapshot.Kinds()})
	require.NoError(t, err)
	return read.Fork().Build(snapshot.Source, read.Time)
}

// bareDisk is what the probe finds on a node that has next to nothing, so that whatever a config needs of it is missing.
func bareDisk(t *testing.T) *cluster.Facts {
	root := t.TempDir()
	for _, dir := range []string{"etc/systemd/system", "usr/bin", "usr/local/bin", "var"} {
		require.NoError(t, os.MkdirAll(filepath.Join(root, dir), 0o755))
	}
	return probe.Inspect(t.Context(), "", root, time.Minute, probeplan.Request{})
}

// withFacts gives the facts to each node that has none.
func withFacts(snapshot *cluster.Snapshot, facts *cluster.Facts) *cluster.Snapshot {
	fork := snapshot.Fork()
	fork.Cover(cluster.NodeFacts, cluster.Coverage{State: cluster.Complete})
	for _, node := range cluster.Nodes.All(snapshot) {
		if cluster.NodeFacts.Get(snapshot, "", node.Name) == nil {
			own := *facts
			own.Name = node.Name
			fork.Add(cluster.NodeFacts, &own)
		}
	}
	return fork.Build(snapshot.Source, snapshot.Time)
}

// withoutWaysToCollect leaves out why a kind is missing and how to get it, which each source says in its own way.
func withoutWaysToCollect(t *testing.T, report *checks.Report) string {
	report.Collect, report.Summary = "", ""
	for _, result := range report.Checks {
		for i, gap := range result.Gaps {
			if gap.Kind != "" {
				result.Gaps[i] = checks.Gap{Kind: gap.Kind}
			}
		}
	}
	text, err := yaml.Marshal(report)
	require.NoError(t, err)
	return string(text)
}

// requireSameAfterSnapshot judges a fixture with its change still to be applied, and then with it rendered. It returns the last report.
func requireSameAfterSnapshot(t *testing.T, fixture *checktest.Fixture, facts *cluster.Facts) (report *checks.Report) {
	if len(cluster.Nodes.All(fixture.Snapshot)) == 0 {
		fork := withANode(fixture.Snapshot).Fork()
		fork.Cover(cluster.Nodes, cluster.Coverage{State: cluster.Complete})
		fixture.Snapshot = fork.Build(fixture.Snapshot.Source, fixture.Snapshot.Time)
	}
	original := withFacts(fixture.Snapshot, facts)
	compare := func(snapshot *cluster.Snapshot, set change.Set) {
		fixture.Snapshot, fixture.Change = afterSnapshot(t, snapshot), set
		saved := fixture.Judge(t, builtInChecks()...)
		fixture.Snapshot = snapshot
		report = fixture.Judge(t, builtInChecks()...)
		require.Equal(t, withoutWaysToCollect(t, report), withoutWaysToCollect(t, saved))
	}
	set := fixture.Change
	if compare(original, set); !set.Empty() {
		compare(change.Predict(original, set).Apply(original), change.Set{})
	}
	return report
}

func TestASnapshotGivesTheReportOfItsCluster(t *testing.T) {
	facts := bareDisk(t)
	eachFixture(t, func(t *testing.T, _ checks.Check, fixture *checktest.Fixture) {
		requireSameAfterSnapshot(t, fixture, facts)
	})
}

func TestASnapshotKnowsWhatAUnitAndTheRuntimeNeed(t *testing.T) {
	fixture := checktest.Load(t, "../internal/checks/machineconfig/testdata/cluster/two-pools.yaml", (&checks.Runner{Checks: builtInChecks()}).Kinds()...)
	manifest := change.Manifest{Unstructured: &unstructured.Unstructured{}}
	require.NoError(t, yaml.Unmarshal([]byte(`{kind: MachineConfig, metadata: {name: 60-a, labels: {machineconfiguration.openshift.io/role: infra}}, spec: {config: {
  ignition: {version: 3.4.0},
  storage: {files: [{path: /etc/crio/crio.conf.d/60-a, contents: {source: "data:,%5Bcrio.runtime%5D%0Adefault_runtime%3D'own'%0A%5Bcrio.runtime.runtimes.own%5D%0Aruntime_path%3D'/usr/bin/own'"}}]},
  systemd: {units: [{name: a.service, enabled: true, contents: "[Service]\nExecStartPre=-/usr/bin/optional\nExecStart=/usr/bin/needed\n[Install]\nRequiredBy=kubelet.service"}]}}}}`), &manifest.Object))
	fixture.Change.Apply = []change.Manifest{manifest}
	var blockers []string
	for _, finding := range requireSameAfterSnapshot(t, fixture, bareDisk(t)).Result("host").Findings {
		if finding.Severity == checks.Block && strings.HasSuffix(finding.Reason, "Missing") {
			blockers = append(blockers, finding.Message)
		}
	}
	require.Len(t, blockers, 2)
	assert.Regexp(t, "/usr/bin/needed.*/usr/bin/own", strings.Join(blockers, " "))
}

func TestASnapshotWithTheFirstOutlinesIsStillJudged(t *testing.T) {
	judge := func(args ...string) string {
		return outputOf(t, append([]string{"pre", "-o", "wide", "--only", "machineconfig", "--from", "testdata/8ec8d27/outlines.json"}, args...)...)
	}
	pending := judge()
	assert.Contains(t, pending, "/etc/crio/crio.conf.d/50-site is not valid TOML")
	assert.Contains(t, pending, "which changes 1 file (/etc/crio/crio.conf.d/50-site); that takes a drain and a reboot")
	assert.Contains(t, pending, "Save it again")

	correction := filepath.Join(t.TempDir(), "50-site.yaml")
	require.NoError(t, os.WriteFile(correction, []byte(`{apiVersion: machineconfiguration.openshift.io/v1, kind: MachineConfig,
  metadata: {name: 50-site, labels: {machineconfiguration.openshift.io/role: worker}},
  spec: {config: {ignition: {version: 3.4.0}, storage: {files: [{path: /etc/crio/crio.conf.d/50-site, contents: {source: "data:,%5Bcrio%5D"}}]}}}}`), 0o600))
	corrected := judge("-f", correction)
	assert.Contains(t, corrected, "0 to add, 1 to change, 0 to remove")
	assert.NotContains(t, corrected, "NO-GO")
}
