package evaluate

import (
	"maps"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/evidence/probe"
)

// dropOutlived leaves out the facts that a rollout has put out of date itself, by rebooting their nodes, and those of nodes that
// joined on the way. Nobody gathers them again in mid-rollout, so they are no gap. It names those nodes.
func dropOutlived(source *probe.Source, snapshot *cluster.Snapshot, request *checks.Request) (_ *cluster.Snapshot, nodes []string) {
	if !source.ForRollout || source.Probe || request.Baseline == nil || len(cluster.NodeFacts.All(snapshot)) == 0 {
		return snapshot, nil
	}
	fork, baseline, inventory := snapshot.Fork(), *request.Baseline, *request.Baseline.Inventory
	baseline.Inventory, inventory.Nodes = &inventory, maps.Clone(inventory.Nodes)
	for _, facts := range cluster.NodeFacts.All(snapshot) {
		was, known := inventory.Nodes[facts.Name]
		if facts.Unanswered == "" || facts.Unanswered != probe.AnotherBoot && was.Facts != nil {
			continue
		}
		fork.Remove(cluster.NodeFacts, "", facts.Name)
		if nodes = append(nodes, facts.Name); known {
			was.Facts = nil
			inventory.Nodes[facts.Name] = was
		}
	}
	request.Baseline = &baseline
	return fork.Build(snapshot.Source, snapshot.Time), nodes
}

// noteOutlived puts what dropOutlived has left out into the headline.
func noteOutlived(report *checks.Report, nodes []string) {
	for i := range report.Checks {
		if result := &report.Checks[i]; len(nodes) > 0 && result.Status != checks.StatusSkip {
			result.Caveats = append(result.Caveats, checks.Caveat{Subject: "disks of rebooted nodes", Flag: "--probe"})
			report.Conclude()
			report.Notes = append(report.Notes, "--node-facts holds nothing from the present boot of "+checks.List(nodes)+".")
			return
		}
	}
}
