package checks

import (
	"errors"
	"fmt"

	"example.com/flightgate/cluster"
)

// ValidateBaseline says why a report cannot be the baseline of a snapshot, or returns nil.
func ValidateBaseline(baseline *Report, snapshot *cluster.Snapshot) error {
	if baseline.Phase != Pre || baseline.Inventory == nil {
		return errors.New("it is not the report of a pre-flight")
	}
	if was, is := baseline.Cluster.ID, snapshot.ID(); was != "" && is != "" && was != is {
		return fmt.Errorf("it is from another cluster: its ID is %s and this cluster's is %s", was, is)
	}
	return nil
}

// compareWithBaseline marks each finding. One that was as severe before was not caused by the rollout, and does not block.
func compareWithBaseline(report, baseline *Report) {
	report.BaselineAt = baseline.CapturedAt
	before := map[string]Severity{}
	for _, finding := range baseline.Findings() {
		before[finding.ID] = finding.Severity
	}
	present := map[string]bool{}
	for _, finding := range report.Findings() {
		present[finding.ID] = true
		finding.Baseline = New
		if before[finding.ID].Rank() >= finding.Severity.Rank() {
			finding.Baseline = Persisting
			if finding.Severity == Block {
				finding.Severity = Warn
			}
		}
	}
	for check, finding := range baseline.Findings() {
		// A check that did not see everything cannot vouch that a finding is gone.
		result := report.Result(check)
		if result == nil || result.Skipped != "" || len(result.Gaps) > 0 || present[finding.ID] || finding.Severity == Info {
			continue
		}
		gone := *finding
		gone.Baseline, gone.CausedBy, gone.Remedies = Resolved, "", nil
		result.Resolved = append(result.Resolved, gone)
	}
}
