package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
	"example.com/flightgate/test/lab"
)

// nodeFlight runs the checks of nodes, and returns the report with its findings by "check/Reason".
func nodeFlight(t *testing.T, l *lab.Lab, args ...string) (*checks.Report, map[string]*checks.Finding) {
	t.Helper()
	result := l.Flightgate(t, append(args, "-o", "json", "--only", "cni,taints,csr,nodes,machines,pools,etcd,pods,storage,regressions")...)
	var report checks.Report
	require.NoError(t, json.Unmarshal([]byte(result.Stdout), &report), result.Stderr)
	findings := map[string]*checks.Finding{}
	for check, finding := range report.Findings() {
		findings[check+"/"+finding.Reason] = finding
	}
	return &report, findings
}

func TestNodeChecksPassWhenHealthyAndTheirFixesCanBePasted(t *testing.T) {
	l := healthyCluster(t)
	baseline := filepath.Join(t.TempDir(), "pre.json")
	l.OC(t, "label", "node", "worker-2", "rack=one").Require(t, 0)
	report, findings := nodeFlight(t, l, "pre", "--json", baseline)
	require.Equal(t, checks.Go, report.Verdict)
	require.Empty(t, findings)

	l.OC(t, "adm", "cordon", "worker-0").Require(t, 0)
	l.OC(t, "adm", "taint", "node", "worker-1", "NodeWithImpairedVolumes=true:NoSchedule").Require(t, 0)
	l.OC(t, "label", "node", "worker-2", "rack-").Require(t, 0)
	report, findings = nodeFlight(t, l, "post", "--baseline", baseline)
	require.Equal(t, checks.NoGo, report.Verdict)
	path := "PATH=" + filepath.Dir(lab.Tool(t, "oc")) + string(os.PathListSeparator) + os.Getenv("PATH")
	for _, name := range []string{"pools/NoCapacity", "taints/ImpairedVolumes", "regressions/LabelLost"} {
		require.Contains(t, findings, name)
		l.Background(t, "env", path, "sh", "-ec", findings[name].Fix).Result(t).Require(t, 0)
	}
	report, findings = nodeFlight(t, l, "post", "--baseline", baseline)
	assert.Equal(t, checks.Go, report.Verdict)
	assert.Empty(t, findings)
}

func TestNodeThatReturnsWithoutCNIIsOneStory(t *testing.T) {
	l := healthyCluster(t)
	l.Apply(t, lab.MachineConfig("50-breaks-cni", "worker", lab.FaultNoCNI))
	lab.Eventually(t, func() error {
		_, findings := nodeFlight(t, l, "post", "--pool", "worker")
		chain := []string{"cni/ConfigMissing", "nodes/NotReady", "pools/NoCapacity", "pools/NotArrived"}
		for i, name := range chain {
			finding := findings[name]
			if finding == nil || finding.Severity != checks.Block || i > 0 && finding.CausedBy != findings[chain[i-1]].ID {
				return fmt.Errorf("%s is not a blocker that follows from the one before: %+v", name, finding)
			}
		}
		return nil
	})
}
