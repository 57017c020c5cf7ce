package checks

import (
	"slices"
)

// The rehearsal knows budgets and the scheduler. Other checks find more that holds a drain, and the plan must not contradict them.

// planners are the checks that report what the rehearsal found.
var planners = []string{"drain", "disruption"}

// planOf takes the first plan that a check has set, and adds what the others know of its hops.
func planOf(outcomes []checkOutcome) *Plan {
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
func markStalls(report *Report) {
	if report.Plan == nil {
		return
	}
	gravest, atEveryWidth := map[string]*Finding{}, map[string]Severity{}
	for _, finding := range report.Findings() {
		for _, node := range finding.Stalls {
			if finding.Severity == Info {
				continue
			}
			if known := gravest[node]; known == nil || finding.Severity.Rank() > known.Severity.Rank() {
				gravest[node] = finding
			}
			if !finding.Rehearsed {
				atEveryWidth[node] = graver(atEveryWidth[node], finding.Severity)
			}
		}
	}
	for _, pool := range report.Plan.Pools {
		for i, node := range pool.Nodes {
			if finding := gravest[node.Name]; finding != nil {
				pool.Nodes[i].Stall, pool.Nodes[i].Finding = graver(node.Stall, finding.Severity), finding.ID
			}
		}
		for i := range pool.Options {
			pool.Options[i].countStalls(pool.Nodes, atEveryWidth)
		}
		// A safe width is one up to which nothing stalls.
		if slices.ContainsFunc(pool.Nodes, func(node NodePlan) bool { return atEveryWidth[node.Name] != "" }) {
			pool.callNoWidthSafe()
		}
	}
}

func (o *WidthOption) countStalls(nodes []NodePlan, others map[string]Severity) {
	rehearsed := o.StallOf
	o.Stalls, o.CertainStalls, o.StallOf = 0, 0, nil
	for _, node := range nodes {
		switch graver(rehearsed[node.Name], others[node.Name]) {
		case Block:
			o.Stalls, o.CertainStalls = o.Stalls+1, o.CertainStalls+1
		case Warn:
			o.Stalls++
		}
	}
}

func graver(a, b Severity) Severity {
	if b.Rank() > a.Rank() {
		return b
	}
	return a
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
			pool.callNoWidthSafe()
		}
	}
}

func (p PoolPlan) callNoWidthSafe() {
	for i := range p.Options {
		p.Options[i].WidestSafe = false
	}
}
