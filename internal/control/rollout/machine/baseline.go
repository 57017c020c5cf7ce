package machine

import (
	"maps"
	"slices"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/findings"
)

// baseline is the one on record without the workers that are gone. The checks cannot tell a node that was retired from one that
// the change has killed, and the record can.
func (c *call) baseline() *checks.Report {
	stored := c.Record.bulk().Baseline
	if stored == nil || stored.Inventory == nil {
		return stored
	}
	gone := maps.Clone(stored.Inventory.Nodes)
	for _, name := range c.Cluster.Unpooled {
		delete(gone, name)
	}
	for _, pool := range c.Cluster.Pools {
		for _, node := range pool.Nodes {
			delete(gone, node.Name)
		}
	}
	for name, was := range gone {
		if pool := c.Cluster.Pool(was.Pool); pool != nil && pool.ControlPlane {
			delete(gone, name)
		}
	}
	if len(gone) == 0 {
		return stored
	}
	c.departed = union(c.departed, slices.Collect(maps.Keys(gone)))
	baseline, inventory := *stored, *stored.Inventory
	baseline.Inventory, inventory.Nodes = &inventory, maps.Clone(inventory.Nodes)
	for name := range gone {
		delete(inventory.Nodes, name)
	}
	return &baseline
}

// renewBaseline keeps a rollout that had stopped with all well from answering for what others have done since, unless that shows
// on a node which has the change. The findings of the first pre-flight stay: a newer one would excuse today's blockers.
func (s *rollStep) renewBaseline(c *call) {
	evaluation, bulk := c.Evaluation, c.Record.bulk()
	if !c.baselineIsOld || evaluation == nil || evaluation.Report == nil || evaluation.Report.Inventory == nil || bulk.Baseline == nil {
		return
	}
	regressions := evaluation.Report.Result(findings.Regressions)
	if regressions == nil || len(regressions.Gaps) > 0 {
		return
	}
	c.baselineIsOld = false
	onTaker := func(finding checks.Finding) bool {
		return finding.Severity == checks.Block && c.Record.Takers[finding.Node].took()
	}
	if !c.Record.unharmed() || slices.ContainsFunc(regressions.Findings, onTaker) {
		return
	}
	// Otherwise a run that dies after its first write would never get further.
	if len(regressions.Findings) == 0 && evaluation.Report.CapturedAt.Sub(bulk.Baseline.CapturedAt) <= Freshness {
		return
	}
	baseline := *bulk.Baseline
	baseline.Inventory, baseline.CapturedAt = evaluation.Report.Inventory, evaluation.Report.CapturedAt
	bulk.Baseline = &baseline
	c.Record.Bulk = &bulk
	if len(regressions.Findings) > 0 {
		c.note("%s arose while the rollout stood still, on no node that has the change, so the cluster as it is now is the baseline.", checks.Count(len(regressions.Findings), "regression"))
		c.Evaluation = nil
	}
}
