package drain

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
	"example.com/flightgate/checks/checktest"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/rolloutplan"
)

func planWith(t *testing.T, reboot time.Duration) *rolloutplan.Plan {
	t.Helper()
	fixture := checktest.Load(t, "testdata/plan.yaml", Check.Kinds()...)
	runner := checks.Runner{Checks: []checks.Check{Check}, Settings: checks.DefaultSettings()}
	runner.Settings.RebootTime = reboot
	report, err := runner.Run(t.Context(), fixture.Snapshot, checks.Request{Scope: fixture.Scope})
	require.NoError(t, err)
	require.NotNil(t, report.Plan)
	return report.Plan
}

func TestTheNextNodeStartsWhenAnyOneReturns(t *testing.T) {
	pool := planWith(t, 5*time.Minute).Pools[0]
	require.Len(t, pool.Nodes, 3)
	slow, quick, next := pool.Nodes[0], pool.Nodes[1], pool.Nodes[2]
	assert.Equal(t, []int{1, 1, 2}, []int{slow.Batch, quick.Batch, next.Batch})
	assert.Equal(t, quick.End, next.Start)
	assert.Less(t, next.Start, slow.End)
	assert.Equal(t, []rolloutplan.Move{{Pod: "shop/web-0", To: "worker-0"}}, slow.Moves)
	assert.Equal(t, rolloutplan.WillStall, next.Stall)
	assert.Empty(t, slow.Stall)
}

func TestThePlanNamesThePodThatEachStalledDrainWaitsFor(t *testing.T) {
	fixture := checktest.Load(t, "testdata/budgets-that-allow-nothing.yaml", Check.Kinds()...)
	report := fixture.Judge(t, Check)
	require.False(t, report.Plan.NeedsNoDrain)
	later := 0
	for _, node := range report.Plan.Pools[0].Nodes {
		for _, finding := range report.Findings() {
			if finding.ID != node.Finding {
				continue
			}
			namespace, name, _ := strings.Cut(node.HeldPod, "/")
			pod := cluster.Pods.Get(fixture.Snapshot, namespace, name)
			require.NotNil(t, pod, node.Name)
			assert.Equal(t, node.Name, pod.Spec.NodeName)
			assert.Contains(t, finding.Related, fixture.Snapshot.Workload(pod))
			if finding.Node != node.Name {
				later++
			}
		}
	}
	require.Positive(t, later, "no finding stands for a second node")
}

func TestThePlanSaysThatAChangeNeedsNoDrain(t *testing.T) {
	require.True(t, checktest.Load(t, "testdata/no-reboot.yaml", Check.Kinds()...).Judge(t, Check).Plan.NeedsNoDrain)
}

func TestTheEstimateAddsGracePeriodsAndReboots(t *testing.T) {
	const grace = 600
	assert.Equal(t, grace+60, planWith(t, time.Minute).EstimatedSeconds)
	assert.Equal(t, grace+120, planWith(t, 2*time.Minute).EstimatedSeconds)
}
