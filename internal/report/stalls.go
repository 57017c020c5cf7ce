package report

import (
	"cmp"
	"strings"

	"example.com/flightgate/checks"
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
	// An older report's plan names no finding. The gravest of drain on the node then stands in.
	byID, onNode := map[string]*checks.Finding{}, map[string]*checks.Finding{}
	for check, finding := range report.Findings() {
		byID[finding.ID] = finding
		if check == "drain" && onNode[finding.Node] == nil {
			onNode[finding.Node] = finding
		}
	}
	for _, pool := range report.Plan.Pools {
		for _, node := range pool.Nodes {
			if node.Stall != "" {
				causes[node.Name] = causeOf(node, cmp.Or(byID[node.Finding], onNode[node.Name]))
			}
		}
	}
	return causes
}

func causeOf(node checks.NodePlan, finding *checks.Finding) stallCause {
	if finding == nil {
		return stallCause{Anchor: "findings"}
	}
	switch sibling := siblingOn(node, finding); {
	case finding.Object.Kind != "Pod":
		return stallCause{Anchor: finding.ID}
	case finding.Node == node.Name:
		return stallCause{"pod " + finding.Object.Path(), finding.ID}
	case sibling != "":
		return stallCause{"pod " + sibling, finding.ID}
	}
	return stallCause{"a pod like " + finding.Object.Path(), finding.ID}
}

// siblingOn names a pod that a node's drain evicts, and whose name differs from that of a finding's pod only in its last part.
func siblingOn(node checks.NodePlan, finding *checks.Finding) string {
	stem := func(pod string) string { return pod[:max(strings.LastIndex(pod, "-"), 0)] }
	for _, move := range node.Moves {
		if strings.HasPrefix(move.Pod, finding.Object.Namespace+"/") && stem(move.Pod) == stem(finding.Object.Path()) {
			return move.Pod
		}
	}
	return ""
}
