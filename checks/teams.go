package checks

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/teams"
)

// teamsOf lists the teams that the report's namespaces name, by name.
func teamsOf(report *Report, snapshot *cluster.Snapshot, settings Settings) []teams.Team {
	mentioned := map[string]bool{}
	for _, result := range report.Checks {
		for _, finding := range slices.Concat(result.Findings, result.Resolved) {
			mentioned[finding.Object.Namespace] = true
			for _, related := range finding.Related {
				mentioned[related.Namespace] = true
			}
		}
	}
	if report.Plan != nil {
		for _, outage := range report.Plan.Outages {
			mentioned[outage.Workload.Namespace] = true
		}
	}
	namespaces := slices.DeleteFunc(slices.Clone(cluster.Namespaces.All(snapshot)), func(namespace *corev1.Namespace) bool { return !mentioned[namespace.Name] })
	return teams.Of(namespaces, settings.TeamLabel, settings.TeamAnnotation)
}
