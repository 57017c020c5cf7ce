package checks

import (
	"slices"
	"strings"

	"example.com/flightgate/cluster"
)

// platformChecks say whether the platform is fit to start.
var platformChecks = []string{"nodes", "pools", "operators", "version"}

// collectCommand returns the command that completes a dump, if a gap calls for it.
func collectCommand(report *Report, snapshot *cluster.Snapshot) string {
	for _, kind := range snapshot.Kinds() {
		coverage := snapshot.Coverage(kind)
		if !coverage.Collects {
			continue
		}
		for _, result := range report.Checks {
			if slices.ContainsFunc(result.Gaps, func(gap Gap) bool { return gap.Remedy == coverage.Remedy }) {
				return coverage.Remedy
			}
		}
	}
	return ""
}

// summaryOf says what a dump of the platform's namespaces, such as a default must-gather, does and does not show.
func summaryOf(report *Report, snapshot *cluster.Snapshot) string {
	pods := snapshot.Coverage(cluster.Pods)
	users := slices.DeleteFunc(slices.Clone(pods.CompleteIn), cluster.PlatformNamespace)
	if report.Verdict != Incomplete || pods.State != cluster.Partial || len(users) == len(pods.CompleteIn) {
		return ""
	}
	// No default must-gather holds the MachineOSConfigs.
	otherGap := func(gap Gap) bool { return gap.Kind != cluster.MachineOSConfigs.Info().ID }
	var buildsUnseen bool
	for _, id := range platformChecks {
		result := report.Result(id)
		if result == nil || result.Status == StatusSkip || slices.ContainsFunc(result.Gaps, otherGap) {
			return ""
		}
		buildsUnseen = buildsUnseen || len(result.Gaps) > 0
	}
	var summary strings.Builder
	summary.WriteString("The platform is fit: nothing blocks in its nodes, pools, operators or version. Users' workloads were not seen")
	users = slices.DeleteFunc(users, func(namespace string) bool { return namespace == "default" })
	if len(users) > 0 {
		summary.WriteString(" outside " + List(users))
	}
	summary.WriteString(", so whether every node will drain is not known.")
	if buildsUnseen {
		summary.WriteString(" Nor were the builds of layered images, if the cluster has any.")
	}
	return summary.String()
}
