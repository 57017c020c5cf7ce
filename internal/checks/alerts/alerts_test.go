package alerts

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
	"example.com/flightgate/checks/checktest"
)

func TestFixtures(t *testing.T) { checktest.Run(t, Check) }

func TestRequiredAlertsAreUnknownWhenUnread(t *testing.T) {
	runner := checks.Runner{Checks: []checks.Check{Check}, Settings: checks.Settings{RequireAlerts: true}}
	for _, path := range []string{"testdata/dump.yaml", "testdata/out-of-reach.yaml"} {
		report, err := runner.Run(t.Context(), checktest.Load(t, path, Check.Kinds()...).Snapshot, checks.Request{})
		require.NoError(t, err)
		require.Equal(t, checks.Incomplete, report.Verdict, path)
	}
}
