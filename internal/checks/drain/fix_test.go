package drain

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	policyv1 "k8s.io/api/policy/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/checks/checktest"
	"example.com/flightgate/cluster"
)

func TestARelaxedBudgetBlocksNoMore(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join("testdata", "*.yaml"))
	require.NoError(t, err)
	tried := 0
	for _, path := range paths {
		fixture := checktest.Load(t, path, Check.Kinds()...)
		relaxed := relaxBudgets(t, fixture)
		if len(relaxed) == 0 {
			continue
		}
		tried += len(relaxed)
		for _, finding := range fixture.Judge(t, Check).Findings() {
			if finding.Severity == checks.Block {
				assert.False(t, slices.ContainsFunc(finding.Related, func(ref cluster.Ref) bool { return relaxed[ref] }), "%s: %s", path, finding.Message)
			}
		}
	}
	assert.NotZero(t, tried)
}

// relaxBudgets gives the fixture a snapshot with every proposed patch applied, and returns the budgets that changed.
func relaxBudgets(t *testing.T, fixture *checktest.Fixture) map[cluster.Ref]bool {
	t.Helper()
	relaxed, fork := map[cluster.Ref]bool{}, fixture.Snapshot.Fork()
	for _, finding := range fixture.Judge(t, Check).Findings() {
		for _, remedy := range finding.Remedies {
			if remedy.Action != checks.RelaxBudget {
				continue
			}
			budget := cluster.Budgets.Get(fixture.Snapshot, remedy.Object.Namespace, remedy.Object.Name).DeepCopy()
			// For these fields, decoding over the object is a merge patch.
			require.NoError(t, json.Unmarshal([]byte(remedy.Argument), budget))
			budget.Status = policyv1.PodDisruptionBudgetStatus{}
			fork.Add(cluster.Budgets, budget)
			relaxed[remedy.Object] = true
		}
	}
	fixture.Snapshot = fork.Build("relaxed", checktest.Now)
	return relaxed
}
