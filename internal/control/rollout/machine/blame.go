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
func blameChange(c *call, report *checks.Report) string {
	if report == nil {
		return ""
	}
	var took []string
	for _, pool := range c.pools {
		for _, node := range pool.Nodes {
			if c.Record.Takers[node.Name].took() {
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
	var others []string
	for _, pool := range c.pools {
		others = union(others, c.Record.foreignSources(pool))
	}
	if len(others) > 0 && c.Record.To == "" {
		c.note("The change brings MachineConfig %s, which this rollout did not apply. `flightgate status` says who wrote it last.", checks.List(others))
	}
	root := checks.Finding{
		ID: "rollout-change-breaks-nodes", Reason: findings.ChangeBreaksNodes.Reason, Severity: checks.Block, Baseline: checks.New,
		Object: cluster.NodeRef(broken[0]), Message: headline, Fix: c.Record.fixForHarm(),
	}
	for _, name := range broken[1:] {
		root.Related = append(root.Related, cluster.NodeRef(name))
	}
	c.plan.Report = withRootCause(root, report)
	c.note("%s%s: %s.", strings.ToUpper(headline[:1]), headline[1:], c.Record.wayOutOfHarm())
	return headline
}

// blameLoss rewrites a report around the nodes that are lost, of which no check knows.
func blameLoss(c *call, report *checks.Report, headline string) {
	lost, fix := c.Record.Lost, c.Record.fixForHarm()
	root := checks.Finding{
		ID: "rollout-node-lost", Reason: findings.NodeLost.Reason, Severity: checks.Block, Baseline: checks.New, Object: cluster.NodeRef(lost[0]), Message: headline,
	}
	if c.Record.To != "" {
		fix = checks.Advise("An upgrade cannot be taken back, so find out why.", checks.Command("oc", "get", "events", "-A", "--field-selector", "involvedObject.name="+lost[0]))
	}
	// The command that goes on stays in a comment, so that pasting the whole fix harms no further node.
	root.Fix = fix + "\n" + checks.Advise("If the change is not why, go on with `"+c.Record.acceptCommand()+"`.")
	for _, name := range lost[1:] {
		root.Related = append(root.Related, cluster.NodeRef(name))
	}
	c.plan.Report = withRootCause(root, report)
}

func (r *Record) acceptCommand() string {
	return r.Command(withReason("--accept-lost", strings.Join(r.Lost, ","))...)
}

func (r *Record) wayOnFromLoss() string {
	if r.To != "" {
		return "find out why, and then go on with `" + r.acceptCommand() + "`"
	}
	return r.wayOutOfHarm() + ", or if the change is not why, go on with `" + r.acceptCommand() + "`"
}

// breaksNode reports whether a finding is a root cause that says that a node does not work.
func breaksNode(check string, finding *checks.Finding) bool {
	return finding.Severity == checks.Block && finding.Node != "" && finding.CausedBy == "" && slices.Contains(findings.NodeHealth, check)
}

func (r *Record) wayOutOfHarm() string {
	switch {
	case r.To != "":
		return "an upgrade cannot be taken back, so fix those nodes and run the same command"
	case r.hasFiles():
		return "take it back with `" + r.AbortCommand() + "`"
	}
	return "revert the change where it was made, and run `" + r.AbortCommand() + "`"
}

func (r *Record) fixForHarm() string {
	switch {
	case r.To != "":
		return checks.Advise("An upgrade cannot be taken back. Fix those nodes, and then go on.", r.Command())
	case r.hasFiles():
		return checks.Advise("Take the change back.", r.AbortCommand())
	}
	return checks.Advise("Revert the change where it was made, and then take the nodes back.", r.AbortCommand())
}

// withRootCause returns a copy of a report in which root explains the broken nodes and the stalls that are new since the baseline.
// Those stalls lose their fixes: with nodes down, a looser budget would take the last replicas too.
func withRootCause(root checks.Finding, report *checks.Report) *checks.Report {
	blamed := *report
	blamed.Checks = []checks.Result{{
		ID: findings.Harm.Check, Category: "nodes", Question: "Do the nodes that took the change still work?", Findings: []checks.Finding{root},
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
	blamed.Conclude()
	return &blamed
}
