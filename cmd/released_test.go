package cmd

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
)

// The first release wrote both files. Its snapshots hold only digests of a MachineConfig's files and units.
func TestTheFirstReleasesSnapshotAndBaselineStillAgree(t *testing.T) {
	const snapshot, baseline = "testdata/9011767/snapshot.json.gz", "testdata/9011767/report.json"
	findingsOf := func(text string) map[string]checks.History {
		var report checks.Report
		require.NoError(t, json.Unmarshal([]byte(text), &report))
		found := map[string]checks.History{}
		for _, finding := range report.Findings() {
			found[finding.ID] = finding.Baseline
		}
		return found
	}
	then := findingsOf(readAll(t, baseline))
	require.Len(t, then, 3)
	require.Equal(t, then, findingsOf(outputOf(t, "pre", "--from", snapshot, "--pool", "worker", "-o", "json")))

	after := findingsOf(outputOf(t, "post", "--from", snapshot, "--pool", "worker", "--baseline", baseline, "-o", "json"))
	require.NotEmpty(t, after)
	for id, history := range after {
		require.Equal(t, checks.Persisting, history, id)
	}
}
