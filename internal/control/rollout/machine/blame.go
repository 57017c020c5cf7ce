package machine

import (
	"fmt"
	"slices"
	"strings"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/control/findings"
)

// blameChange looks for the sign of a bad change: nodes that took it have broken, and no other has. If it finds that, it
// rewrites the report around it and returns the headline.
func (m *machine) blameChange(report *checks.Report) string {
	if report == nil {
		return ""
	}
	var took []string
	for _, pool := range m.pools {
		for _, node := range pool.Nodes {
			if m.Record.Takers[node.Name].took() {
				took = append(took, node.Name)
			}
		}
	}
	var broken []string
	for check, finding := range report.Findings() {
		if breaksNode(check, finding) {
			broken = union(broken, []string{finding.Node})
		}
	}
	if len(broken) == 0 || len(without(broken, took)) > 0 {
		return ""
	}
	headline := fmt.Sprintf("the change breaks nodes: %s took it and broke, and no node without it did", checks.List(broken))
	root := checks.Finding{
		ID: "rollout-change-breaks-nodes", Reason: findings.ChangeBreaksNodes.Reason, Severity: checks.Block, Baseline: checks.New,
		Object: cluster.NodeRef(broken[0]), Message: headline, Fix: m.fixForHarm(),
	}
	for _, name := range broken[1:] {
		root.Related = append(root.Related, cluster.NodeRef(name))
	}
	m.plan.Report = beneath(root, report)
	m.note("%s%s: %s.", strings.ToUpper(headline[:1]), headline[1:], m.wayOutOfHarm())
	return headline
}

// blameLoss rewrites a report around the nodes that are lost, of which no check knows.
func (m *machine) blameLoss(report *checks.Report, headline string) {
	lost, fix := m.Record.Lost, m.fixForHarm()
	root := checks.Finding{
		ID: "rollout-node-lost", Reason: findings.NodeLost.Reason, Severity: checks.Block, Baseline: checks.New, Object: cluster.NodeRef(lost[0]), Message: headline,
	}
	if m.Record.To != "" {
		fix = checks.Advise("An upgrade cannot be taken back, so find out why.", checks.Command("oc", "get", "events", "-A", "--field-selector", "involvedObject.name="+lost[0]))
	}
	// The command that goes on stays in a comment, so that pasting the whole fix harms no further node.
	root.Fix = fix + "\n" + checks.Advise("If the change is not why, go on with `"+m.acceptCommand()+"`.")
	for _, name := range lost[1:] {
		root.Related = append(root.Related, cluster.NodeRef(name))
	}
	m.plan.Report = beneath(root, report)
}

func (m *machine) acceptCommand() string {
	return m.Record.Command(withReason("--accept-lost", strings.Join(m.Record.Lost, ","))...)
}

func (m *machine) wayOnFromLoss() string {
	if m.Record.To != "" {
		return "find out why, and then go on with `" + m.acceptCommand() + "`"
	}
	return m.wayOutOfHarm() + ", or if the change is not why, go on with `" + m.acceptCommand() + "`"
}

// breaksNode reports whether a finding is a root cause that says that a node does not work.
func breaksNode(check string, finding *checks.Finding) bool {
	return finding.Severity == checks.Block && finding.Node != "" && finding.CausedBy == "" && slices.Contains(findings.NodeHealth, check)
}

func (m *machine) wayOutOfHarm() string {
	switch {
	case m.Record.To != "":
		return "an upgrade cannot be taken back, so fix those nodes and run the same command"
	case m.Record.hasFiles():
		return "take it back with `" + m.Record.AbortCommand() + "`"
	}
	return "revert the change where it was made, and run `" + m.Record.AbortCommand() + "`"
}

func (m *machine) fixForHarm() string {
	switch {
	case m.Record.To != "":
		return checks.Advise("An upgrade cannot be taken back. Fix those nodes, and then go on.", m.Record.Command())
	case m.Record.hasFiles():
		return checks.Advise("Take the change back.", m.Record.AbortCommand())
	}
	return checks.Advise("Revert the change where it was made, and then take the nodes back.", m.Record.AbortCommand())
}

// beneath returns a copy of a report in which root explains the broken nodes and the stalls that are new since the baseline.
// Those stalls lose their fixes: with nodes down, a looser budget would take the last replicas too.
func beneath(root checks.Finding, report *checks.Report) *checks.Report {
	blamed := *report
	blamed.Verdict, blamed.Summary = checks.NoGo, ""
	blamed.Checks = []checks.Result{{
		ID: findings.Harm.Check, Category: "nodes", Question: "Do the nodes that took the change still work?", Status: checks.StatusBlock, Findings: []checks.Finding{root},
	}}
	for _, result := range report.Checks {
		result.Findings = slices.Clone(result.Findings)
		blamed.Checks = append(blamed.Checks, result)
	}
	for check, finding := range blamed.Findings() {
		loosens := slices.ContainsFunc(finding.Remedies, func(remedy checks.Remedy) bool { return remedy.Action == checks.RelaxBudget })
		if check == findings.Drain || loosens {
			finding.Fix, finding.Remedies = checks.Advise("Leave the PodDisruptionBudget as it is: it protects the replicas that the broken nodes have left."), nil
		}
		follows := breaksNode(check, finding) || slices.Contains(findings.Consequences, check) && finding.Baseline != checks.Persisting
		if follows && finding.CausedBy == "" && finding.Severity != checks.Info {
			finding.CausedBy = root.ID
		}
	}
	return &blamed
}
