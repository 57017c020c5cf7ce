package report

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/teams"
)

// filterChoices is what the page's findings can be filtered by.
type filterChoices struct {
	Namespaces, Teams, Nodes []string
	teams                    map[string]string
	// stalled lists, by a finding's ID, the nodes and pods that the plan has waiting for it.
	stalled map[string][]string
}

func filterChoicesOf(report *checks.Report) filterChoices {
	c := filterChoices{teams: teams.ByNamespace(report.Teams), stalled: map[string][]string{}}
	namespaces, owners, nodes := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, result := range report.Checks {
		for _, finding := range slices.Concat(result.Findings, result.Resolved) {
			namespace := namespaceOf(&finding)
			namespaces[namespace], owners[c.teamOf(&finding)], nodes[finding.Node] = true, true, true
			for _, ref := range objectsOf(&finding) {
				if ref.Kind == "Node" {
					nodes[ref.Name] = true
				}
			}
		}
	}
	if report.Plan != nil {
		for _, pool := range report.Plan.Pools {
			for _, node := range pool.Nodes {
				nodes[node.Name] = true
				if node.Finding == "" {
					continue
				}
				c.stalled[node.Finding] = append(c.stalled[node.Finding], "node/"+node.Name)
				if node.HeldPod != "" {
					c.stalled[node.Finding] = append(c.stalled[node.Finding], "pod/"+node.HeldPod)
				}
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

// about names all that a finding concerns as oc does, since its message may fold some into "and 34 more".
func (c filterChoices) about(finding *checks.Finding) string {
	var names []string
	for _, ref := range objectsOf(finding) {
		kind := strings.ToLower(ref.Kind)
		names = append(names, kind+"/"+ref.Path(), kind+"/"+ref.Name)
	}
	return strings.Join(distinct(append(names, c.stalled[finding.ID]...), func(name string) string { return name }), " ")
}

func objectsOf(finding *checks.Finding) []cluster.Ref {
	refs := append([]cluster.Ref{finding.Object}, finding.Related...)
	for _, node := range finding.Stalls {
		refs = append(refs, cluster.NodeRef(node))
	}
	return refs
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
