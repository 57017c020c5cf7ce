package cni

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
	"example.com/flightgate/checks/checktest"
)

func TestFixtures(t *testing.T) { checktest.Run(t, Check) }

func TestConfiguredDaemonSetIsJudged(t *testing.T) {
	fixture := checktest.Load(t, "testdata/unrecognised.yaml", Check.Kinds()...)
	runner := checks.Runner{Checks: []checks.Check{Check}, Settings: checks.DefaultSettings()}
	runner.Settings.CNIDaemonSets = []string{"net/agent"}
	report, err := runner.Run(t.Context(), fixture.Snapshot, checks.Request{Scope: fixture.Scope})
	require.NoError(t, err)
	require.Len(t, report.Checks[0].Findings, 1)
	assert.Equal(t, podMissing.Name, report.Checks[0].Findings[0].Reason)
}

func TestSaysWhatItDidNotJudge(t *testing.T) {
	notes := checktest.Load(t, "testdata/unrecognised.yaml", Check.Kinds()...).Judge(t, Check).Checks[0].Notes
	assert.Regexp(t, "No CNI DaemonSet was recognised.*from the API alone", notes)
}

func TestNeverRestartsAPodThatCannotReturn(t *testing.T) {
	for fixture, offered := range map[string]bool{"after-a-rollout": true, "doomed-pod": false} {
		var remedies []checks.Remedy
		for _, finding := range checktest.Load(t, "testdata/"+fixture+".yaml", Check.Kinds()...).Judge(t, Check).Findings() {
			remedies = append(remedies, finding.Remedies...)
		}
		assert.Equal(t, offered, len(remedies) > 0, fixture)
	}
}
