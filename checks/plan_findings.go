package checks

import (
	"slices"
	"strings"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/rolloutplan"
)

// The rehearsal knows budgets and the scheduler. Other checks find more that holds a drain, and the plan must not contradict them.

// planners are the checks that report what the rehearsal found.
var planners = []string{"drain", "disruption"}

// planOf takes the first plan that a check has set, and adds what the others know of its hops.
func planOf(outcomes []checkOutcome) *rolloutplan.Plan {
	i := slices.IndexFunc(outcomes, func(outcome checkOutcome) bool { return outcome.plan != nil })
	if i < 0 {
		return nil
	}
	plan := *outcomes[i].plan
	plan.Incomplete = plan.Incomplete || len(outcomes[i].result.Gaps) > 0 || outcomes[i].unfinished
	plan.Hops, plan.Pools = slices.Clone(plan.Hops), slices.Clone(plan.Pools)
	for i := range plan.Pools {
		plan.Pools[i].Nodes, plan.Pools[i].Options = slices.Clone(plan.Pools[i].Nodes), slices.Clone(plan.Pools[i].Options)
	}
	for h := range plan.Hops {
		hop := &plan.Hops[h]
		for _, outcome := range outcomes {
			hop.Before = slices.Concat(hop.Before, outcome.steps[hop.To])
		}
	}
	return &plan
}

// markStalls gives the plan the stalls of every check. It comes before the policy, since a waived stall still stalls.
func markStalls(report *Report, snapshot *cluster.Snapshot) {
	if report.Plan == nil {
		return
	}
	gravest, atEveryWidth := map[string]*Finding{}, map[string]rolloutplan.Stall{}
	for _, finding := range report.Findings() {
		for _, node := range finding.Stalls {
			if finding.Severity == Info {
				continue
			}
			if known := gravest[node]; known == nil || finding.Severity.Rank() > known.Severity.Rank() {
				gravest[node] = finding
			}
			if !finding.Rehearsed {
				atEveryWidth[node] = atEveryWidth[node].Or(rolloutplan.Stall(finding.Severity))
			}
		}
	}
	for _, pool := range report.Plan.Pools {
		for i := range pool.Nodes {
			node := &pool.Nodes[i]
			if finding := gravest[node.Name]; finding != nil {
				node.Stall = node.Stall.Or(rolloutplan.Stall(finding.Severity))
				node.Finding, node.HeldPod = finding.ID, heldPod(node, finding, snapshot)
			}
		}
		for i := range pool.Options {
			countStalls(&pool.Options[i], pool.Nodes, atEveryWidth)
		}
		// A safe width is one up to which nothing stalls.
		if slices.ContainsFunc(pool.Nodes, func(node rolloutplan.NodePlan) bool { return atEveryWidth[node.Name] != "" }) {
			callNoWidthSafe(pool)
		}
	}
}

// heldPod is the finding's pod on its own node, and on any other the evicted pod of the same workload.
func heldPod(node *rolloutplan.NodePlan, finding *Finding, snapshot *cluster.Snapshot) string {
	if finding.Object.Kind != "Pod" {
		return ""
	}
	if finding.Node == node.Name {
		return finding.Object.Path()
	}
	workload := workloadOf(snapshot, finding.Object)
	for _, move := range node.Moves {
		namespace, name, _ := strings.Cut(move.Pod, "/")
		if workloadOf(snapshot, cluster.Ref{Kind: "Pod", Namespace: namespace, Name: name}) == workload {
			return move.Pod
		}
	}
	return ""
}

func countStalls(o *rolloutplan.WidthOption, nodes []rolloutplan.NodePlan, others map[string]rolloutplan.Stall) {
	rehearsed := o.StallOf
	o.Stalls, o.CertainStalls, o.StallOf = 0, 0, nil
	for _, node := range nodes {
		switch rehearsed[node.Name].Or(others[node.Name]) {
		case rolloutplan.WillStall:
			o.Stalls, o.CertainStalls = o.Stalls+1, o.CertainStalls+1
		case rolloutplan.MayStall:
			o.Stalls++
		}
	}
}

// markUnrehearsed keeps the plan from calling a width safe while something that it leaves out blocks, or was not seen.
func markUnrehearsed(report *Report) {
	plan := report.Plan
	if plan == nil {
		return
	}
	for _, result := range report.Checks {
		if result.Status == StatusBlock && !slices.Contains(planners, result.ID) {
			plan.Unrehearsed = append(plan.Unrehearsed, result.ID)
		}
	}
	if plan.Incomplete || len(plan.Unrehearsed) > 0 {
		for _, pool := range plan.Pools {
			callNoWidthSafe(pool)
		}
	}
}

func callNoWidthSafe(p rolloutplan.PoolPlan) {
	for i := range p.Options {
		p.Options[i].WidestSafe = false
	}
}
