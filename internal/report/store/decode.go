package store

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"example.com/flightgate/checks"
)

// Decode reads a report that Load has returned.
func Decode(text []byte) (*checks.Report, error) {
	var stored checks.Report
	if err := json.Unmarshal(text, &stored); err != nil {
		return nil, err
	}
	if stored.APIVersion != checks.APIVersion {
		return nil, fmt.Errorf("its format is %q and this flightgate reads %s", stored.APIVersion, checks.APIVersion)
	}
	migrate(&stored)
	return &stored, nil
}

// migrate fills in the fields that an earlier release did not write.
func migrate(report *checks.Report) {
	for i := range report.Checks {
		result := &report.Checks[i]
		if by, off := strings.CutPrefix(result.Skipped, "switched off by "); off {
			result.SwitchedOffBy = by
		}
	}
	drain := report.Result("drain")
	if report.Plan == nil || drain == nil {
		return
	}
	gravest := map[string]checks.Finding{}
	for _, finding := range slices.Backward(drain.Findings) {
		gravest[finding.Node] = finding
	}
	for _, pool := range report.Plan.Pools {
		for i := range pool.Nodes {
			node := &pool.Nodes[i]
			if finding, found := gravest[node.Name]; found && node.Stall != "" && node.Finding == "" {
				node.Finding = finding.ID
				if finding.Object.Kind == "Pod" {
					node.HeldPod = finding.Object.Path()
				}
			}
		}
	}
}
