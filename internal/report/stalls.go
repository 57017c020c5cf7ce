package report

import (
	"example.com/flightgate/checks"
	"example.com/flightgate/internal/rolloutplan"
)

// stallCause is what a stall's mark says, and where it leads.
type stallCause struct {
	// Pod is "pod shop/web-1", or "" if no finding names one.
	Pod    string
	Anchor string
}

// stallCauses finds the finding behind each node that the plan marks as stalling.
func stallCauses(report *checks.Report) map[string]stallCause {
	causes := map[string]stallCause{}
	if report.Plan == nil {
		return causes
	}
	byID := map[string]*checks.Finding{}
	for _, finding := range report.Findings() {
		byID[finding.ID] = finding
	}
	for _, pool := range report.Plan.Pools {
		for _, node := range pool.Nodes {
			if node.Stall != "" {
				causes[node.Name] = causeOf(node, byID[node.Finding])
			}
		}
	}
	return causes
}

func causeOf(node rolloutplan.NodePlan, finding *checks.Finding) stallCause {
	switch {
	case finding == nil:
		return stallCause{Anchor: "findings"}
	case node.HeldPod != "":
		return stallCause{"pod " + node.HeldPod, finding.ID}
	case finding.Object.Kind == "Pod":
		return stallCause{"a pod like " + finding.Object.Path(), finding.ID}
	}
	return stallCause{Anchor: finding.ID}
}

// stallGroup is the nodes that stall for one cause.
type stallGroup struct {
	stallCause
	Stall rolloutplan.Stall
	Nodes []string
}

// Abridged reports whether a list of the nodes ends in "and 34 more".
func (g stallGroup) Abridged() bool { return abridges(g.Nodes) }

// stallGroups puts the certain stalls first.
func stallGroups(plan *rolloutplan.Plan, causes map[string]stallCause) (groups []stallGroup) {
	for _, stall := range []rolloutplan.Stall{rolloutplan.WillStall, rolloutplan.MayStall} {
		var names []string
		for _, pool := range plan.Pools {
			for _, node := range pool.Nodes {
				if node.Stall == stall {
					names = append(names, node.Name)
				}
			}
		}
		// On an EUS path a node has a turn in each hop.
		names = distinct(names, func(name string) string { return name })
		for _, nodes := range groupBy(names, func(name string) stallCause { return causes[name] }) {
			groups = append(groups, stallGroup{causes[nodes[0]], stall, nodes})
		}
	}
	return groups
}
