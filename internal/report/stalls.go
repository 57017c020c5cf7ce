package report

import (
	"slices"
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
	// Each list has the gravest first.
	onNode, aboutPool := map[string][]*checks.Finding{}, map[string][]*checks.Finding{}
	var recurring []*checks.Finding
	for check, finding := range report.Findings() {
		switch {
		case check == "drain" && finding.Object.Kind == "Pod":
			onNode[finding.Node] = append(onNode[finding.Node], finding)
			if strings.Contains(finding.Message, laterNodes) {
				recurring = append(recurring, finding)
			}
		case check == "pools" && finding.Object.Kind == "MachineConfigPool":
			aboutPool[finding.Object.Name] = append(aboutPool[finding.Object.Name], finding)
		}
	}
	for _, pool := range report.Plan.Pools {
		for i, node := range pool.Nodes {
			if node.Stall == "" {
				continue
			}
			cause := causeOf(node, onNode[node.Name], recurring)
			if i == 0 && pool.Blocked != "" && len(aboutPool[pool.Name]) > 0 {
				cause = stallCause{Anchor: aboutPool[pool.Name][0].ID}
			}
			causes[node.Name] = cause
		}
	}
	return causes
}

// laterNodes begins the sentence in which a finding of drain lists the other nodes that stall for its reason.
const laterNodes = "The same awaits "

func causeOf(node checks.NodePlan, own, recurring []*checks.Finding) stallCause {
	candidates := slices.Clone(own)
	for _, finding := range recurring {
		_, list, _ := strings.Cut(finding.Message, laterNodes)
		list, _, _ = strings.Cut(list, ". ")
		named := slices.Contains(strings.Fields(strings.ReplaceAll(list, ",", "")), node.Name)
		if named || strings.HasSuffix(list, " more") && siblingOn(node, finding) != "" {
			candidates = append(candidates, finding)
		}
	}
	if len(candidates) == 0 {
		return stallCause{Anchor: "findings"}
	}
	finding := slices.MaxFunc(candidates, func(a, b *checks.Finding) int { return a.Severity.Rank() - b.Severity.Rank() })
	switch sibling := siblingOn(node, finding); {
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
