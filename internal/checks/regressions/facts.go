package regressions

import (
	"fmt"
	"slices"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/nodestate"
)

func (c *comparison) compareFacts() {
	// An export is judged by the facts of any node, since its clients move between nodes in a rollout.
	answered := map[string]bool{}
	for _, was := range c.before.Nodes {
		if was.Facts != nil {
			for export, state := range was.Facts.NFS {
				answered[export] = answered[export] || state == cluster.NFSAnswers
			}
		}
	}
	var unprobed []string
	lost := lostOrigins{}
	defer lost.report(c)
	for _, node := range cluster.Nodes.All(c.Snapshot) {
		was, facts := c.before.Nodes[node.Name].Facts, cluster.NodeFacts.Get(c.Snapshot, "", node.Name)
		switch {
		case c.OnSchedule(node):
		case was == nil && facts != nil:
			c.Note("CNI files and NFS mounts were not compared on nodes of which the baseline has no facts.")
		case was == nil:
		case facts == nil || facts.Unanswered != "":
			if c.Rolls(node.Name) {
				unprobed = append(unprobed, node.Name)
			}
		default:
			c.compareCNI(facts, was)
			c.compareMounts(facts, was, answered)
			c.compareHost(facts, was.Host)
			lost.compare(c, facts, was)
		}
	}
	if len(unprobed) > 0 {
		c.Unknown(checks.Gap{
			Kind:   cluster.NodeFacts.Info().ID,
			Cause:  "the baseline has facts of " + checks.List(unprobed) + ", and this run has none",
			Remedy: "run it with --probe or --node-facts, as the pre-flight was",
		})
	}
}

func (c *comparison) compareCNI(facts *cluster.Facts, was *cluster.FactsRecord) {
	for _, dir := range facts.CNI {
		before, had := was.CNI[dir.Path]
		if dir.Fault == cluster.CNIUnreadable && len(was.CNI) > 0 {
			c.Unknown(checks.Gap{Kind: cluster.NodeFacts.Info().ID, Cause: facts.Name + ": " + dir.Detail})
			continue
		}
		if !had {
			continue
		}
		finding := checks.Finding{
			Identity: facts.Name + dir.Path,
			Message:  fmt.Sprintf("%s had a usable %s, and now %s", facts.Name, dir.PathOf(before), dir.Detail),
			Fix:      checks.Advise(cniChanged.Fix, nodestate.OnHost(facts.Name, "ls", "-l", dir.Path)),
			Causes:   []checks.Cause{{Check: "cni", Node: facts.Name}},
		}
		i := slices.IndexFunc(dir.Files, func(file cluster.CNIFile) bool { return file.Name == dir.Winner })
		if i >= 0 {
			if describe(dir.Files[i]) == describe(before) {
				continue
			}
			finding.Severity = checks.Warn
			finding.Message = fmt.Sprintf("in %s, %s used %s and now uses %s", dir.Path, facts.Name, describe(before), describe(dir.Files[i]))
		}
		c.reportNode(cniChanged, facts.Name, finding)
	}
}

func describe(file cluster.CNIFile) string {
	return fmt.Sprintf("%s (network %s, plugins %v)", file.Name, file.Network, file.Plugins)
}

func (c *comparison) compareMounts(facts *cluster.Facts, was *cluster.FactsRecord, answered map[string]bool) {
	if facts.NFSUnknown != "" && len(was.NFS) > 0 {
		c.Unknown(checks.Gap{Kind: cluster.NodeFacts.Info().ID, Cause: facts.Name + ": " + facts.NFSUnknown})
	}
	for _, mount := range facts.NFS {
		export := mount.Server + ":" + mount.Export
		if mount.State != cluster.NFSSilent || !answered[export] || was.NFS[export] == cluster.NFSSilent {
			continue
		}
		c.reportNode(mountSilent, facts.Name, checks.Finding{
			Identity: facts.Name + "/" + export,
			Message:  nodestate.Join(fmt.Sprintf("%s answered in the baseline, and does not answer %s", export, facts.Name), mount.Detail),
			Fix:      checks.Advise(mountSilent.Fix, nodestate.OnHost(facts.Name, "grep", "nfs", "/proc/mounts")),
			Causes:   []checks.Cause{{Check: "nfs", Node: facts.Name}},
		})
	}
}
