package checks

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.com/flightgate/cluster"
)

// requesterAnnotation names the user who asked OpenShift for a project.
const requesterAnnotation = "openshift.io/requester"

// Team is who answers for some namespaces.
type Team struct {
	Name       string   `json:"name"`
	Namespaces []string `json:"namespaces"`
}

// TeamsByNamespace maps each namespace of Teams to its team. Any other namespace is a team by itself.
func (r *Report) TeamsByNamespace() map[string]string {
	teams := map[string]string{}
	for _, team := range r.Teams {
		for _, namespace := range team.Namespaces {
			teams[namespace] = team.Name
		}
	}
	return teams
}

// teamsOf lists the teams that the report's namespaces name, by name.
func teamsOf(report *Report, snapshot *cluster.Snapshot, settings Settings) []Team {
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
	owned := map[string][]string{}
	for _, namespace := range cluster.Namespaces.All(snapshot) {
		name := cmp.Or(strings.TrimSpace(namespace.Labels[settings.TeamLabel]), strings.TrimSpace(namespace.Annotations[settings.TeamAnnotation]),
			strings.TrimSpace(namespace.Annotations[requesterAnnotation]))
		if name != "" && mentioned[namespace.Name] {
			owned[name] = append(owned[name], namespace.Name)
		}
	}
	var teams []Team
	for _, name := range slices.Sorted(maps.Keys(owned)) {
		teams = append(teams, Team{Name: name, Namespaces: owned[name]})
	}
	return teams
}
