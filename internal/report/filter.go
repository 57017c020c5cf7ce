package report

import (
	"cmp"
	"maps"
	"slices"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/teams"
)

// filterChoices is what the page's findings can be filtered by.
type filterChoices struct {
	Namespaces, Teams, Nodes []string
	teams                    map[string]string
}

func filterChoicesOf(report *checks.Report) filterChoices {
	c := filterChoices{teams: teams.ByNamespace(report.Teams)}
	namespaces, owners, nodes := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, result := range report.Checks {
		for _, finding := range slices.Concat(result.Findings, result.Resolved) {
			namespace := namespaceOf(&finding)
			namespaces[namespace], owners[c.teamOf(&finding)], nodes[finding.Node] = true, true, true
		}
	}
	if report.Plan != nil {
		for _, pool := range report.Plan.Pools {
			for _, node := range pool.Nodes {
				nodes[node.Name] = true
			}
		}
	}
	sorted := func(set map[string]bool) []string {
		delete(set, "")
		return slices.Sorted(maps.Keys(set))
	}
	c.Namespaces, c.Teams, c.Nodes = sorted(namespaces), sorted(owners), sorted(nodes)
	return c
}

func (c filterChoices) teamOf(finding *checks.Finding) string {
	return cmp.Or(c.teams[namespaceOf(finding)], namespaceOf(finding))
}

// namespaceOf is that of a finding's object, else that of the first related object which has one.
func namespaceOf(finding *checks.Finding) string {
	namespace := finding.Object.Namespace
	for _, related := range finding.Related {
		namespace = cmp.Or(namespace, related.Namespace)
	}
	return namespace
}
