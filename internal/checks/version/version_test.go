package version

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks/checktest"
	"example.com/flightgate/internal/checks/operators"
)

func TestFixtures(t *testing.T) { checktest.Run(t, Check) }

func TestFailingPointsAtTheGravestOperator(t *testing.T) {
	report := checktest.Load(t, "testdata/failing-operators.yaml", Check.Kinds()...).Judge(t, Check, operators.Check)
	root := report.Result("operators").Findings[0]
	require.Equal(t, "network", root.Object.Name)
	require.Equal(t, root.ID, report.Result("version").Findings[0].CausedBy)
}

func TestStuckUpdatePointsAtTheOperatorThatHoldsIt(t *testing.T) {
	report := checktest.Load(t, "testdata/update-stuck.yaml", Check.Kinds()...).Judge(t, Check, operators.Check)
	root := report.Result("operators").Findings[1]
	require.Equal(t, "console", root.Object.Name)
	require.Equal(t, root.ID, report.Result("version").Findings[0].CausedBy)
}

func TestRisksThatNobodyWasAskedAboutAreACaveat(t *testing.T) {
	for name, want := range map[string]bool{"disconnected": true, "declared-risk-misses": false, "healthy-minor": false} {
		report := checktest.Load(t, "testdata/"+name+".yaml", Check.Kinds()...).Judge(t, Check)
		require.Equal(t, want, slices.Contains(report.Caveats, "update risks not checked (--graph-data)"), name)
	}
}
