package nodestate_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
	"example.com/flightgate/checks/checktest"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/cni"
	"example.com/flightgate/internal/checks/csr"
	"example.com/flightgate/internal/checks/etcd"
	"example.com/flightgate/internal/checks/machines"
	"example.com/flightgate/internal/checks/nodes"
	"example.com/flightgate/internal/checks/pods"
	"example.com/flightgate/internal/checks/pools"
	"example.com/flightgate/internal/checks/regressions"
	"example.com/flightgate/internal/checks/storage"
	"example.com/flightgate/internal/checks/taints"
)

var nodeChecks = []checks.Check{
	cni.Check, taints.Check, csr.Check, nodes.Check, machines.Check, pools.Check, etcd.Check, pods.Check, storage.Check, regressions.Check,
}

func runnerOf(list ...checks.Check) *checks.Runner {
	return &checks.Runner{Checks: list, Settings: checks.DefaultSettings()}
}

// story maps each finding to its cause, both as "check/Reason".
func story(t *testing.T, fixture string) map[string]string {
	report := checktest.Load(t, filepath.Join("testdata", fixture), runnerOf(nodeChecks...).Kinds()...).Judge(t, nodeChecks...)
	names, causes := map[string]string{}, map[string]string{}
	for check, finding := range report.Findings() {
		names[finding.ID] = check + "/" + finding.Reason
	}
	for _, finding := range report.Findings() {
		causes[names[finding.ID]] = names[finding.CausedBy]
	}
	return causes
}

func TestTaintIsTheRootOfALostNetwork(t *testing.T) {
	assert.Equal(t, map[string]string{
		"taints/ImpairedVolumes": "",
		"cni/PodCannotReturn":    "taints/ImpairedVolumes",
		"cni/ConfigMissing":      "cni/PodCannotReturn",
		"nodes/NotReady":         "cni/ConfigMissing",
		"csr/ServingPending":     "nodes/NotReady",
		"taints/LifecycleTaint":  "nodes/NotReady",
		"pools/NoCapacity":       "nodes/NotReady",
	}, story(t, "taint-keeps-cni-away.yaml"))
}

func TestCertificateIsTheRootOfASilentNode(t *testing.T) {
	assert.Equal(t, map[string]string{
		"csr/ClientPending":     "",
		"nodes/NotReady":        "csr/ClientPending",
		"taints/LifecycleTaint": "nodes/NotReady",
		"pools/NoCapacity":      "nodes/NotReady",
	}, story(t, "certificate-expired.yaml"))
}

func TestLessEvidenceNeverTurnsNoGoIntoGo(t *testing.T) {
	for _, check := range nodeChecks {
		runner := runnerOf(check)
		paths, err := filepath.Glob(filepath.Join("..", "..", check.ID, "testdata", "*.yaml"))
		require.NoError(t, err)
		require.NotEmpty(t, paths)
		for _, path := range paths {
			fixture := checktest.Load(t, path, check.Kinds()...)
			whole := fixture.Judge(t, check)
			for _, kind := range runner.Kinds() {
				// Node facts are asked for or not, and the report says which.
				if whole.Verdict != checks.NoGo || kind.Info().Gathered && check.ID == "cni" {
					continue
				}
				less := *fixture
				fork := fixture.Snapshot.Fork()
				fork.Cover(kind, cluster.Coverage{State: cluster.Missing, Cause: "forbidden"})
				less.Snapshot = fork.Build(path, checktest.Now)
				assert.NotEqual(t, checks.Go, less.Judge(t, check).Verdict, fmt.Sprintf("%s without %s", path, kind.Info().ID))
			}
		}
	}
}
