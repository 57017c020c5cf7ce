package report

import (
	"fmt"
	"slices"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/rolloutplan"
)

// mostRows keeps the picture of one pool, or of the downtime, on one screen.
const mostRows = 20

// timeline is the rehearsed rollout as rows of bars on one time axis.
type timeline struct {
	Ticks    []tick
	Sections []section
	// Stalls says in words what the marks show. The page folds FoldedStalls away.
	Stalls, FoldedStalls []stallGroup
	seconds              int
	causes               map[string]stallCause
}

type tick struct{ At, Label string }

type section struct {
	Title string
	Rows  []row
}

type row struct {
	Label string
	Bars  []bar
	// Stalls are drawn over the bars at a fixed size, so that one node in 500 still shows. The certain ones lie on top.
	Stalls []mark
}

// mark stands for one stall, or several, and links to the finding of the first.
type mark struct{ Class, At, Title, Anchor string }

// bar is placed in per cent of the whole rollout.
type bar struct{ Class, At, Length, Title string }

// timelineOf returns nil when nothing was rehearsed.
func timelineOf(report *checks.Report) *timeline {
	plan := report.Plan
	if plan == nil || len(plan.Pools) == 0 {
		return nil
	}
	t := &timeline{seconds: max(plan.EstimatedSeconds, 1), causes: stallCauses(report)}
	const stallsShown = 8
	if t.Stalls = stallGroups(plan, t.causes); len(t.Stalls) > stallsShown+1 {
		t.Stalls, t.FoldedStalls = t.Stalls[:stallsShown], t.Stalls[stallsShown:]
	}
	for _, pool := range plan.Pools {
		for _, node := range pool.Nodes {
			t.seconds = max(t.seconds, node.End)
		}
	}
	for _, outage := range plan.Outages {
		t.seconds = max(t.seconds, outage.End)
	}
	// A label at the very end would run off the page.
	for at, step := 0, tickStep(t.seconds); at < t.seconds*9/10; at += step {
		t.Ticks = append(t.Ticks, tick{t.share(at), span(at)})
	}
	if rows := t.operatorRows(plan.Hops); len(rows) > 0 {
		t.Sections = append(t.Sections, section{"Operators", rows})
	}
	for _, pool := range plan.Pools {
		title := "Pool " + paceOf(pool)
		if pool.Release != "" {
			title += " (to " + pool.Release + ")"
		}
		t.Sections = append(t.Sections, section{title, t.poolRows(pool)})
	}
	if len(plan.Outages) > 0 {
		t.Sections = append(t.Sections, section{"Workloads with no replica up", t.outageRows(plan.Outages)})
	}
	return t
}

func tickStep(seconds int) int {
	const mostTicks = 8
	for _, minutes := range []int{1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720} {
		if seconds <= minutes*60*mostTicks {
			return minutes * 60
		}
	}
	const day = 24 * 3600
	return (seconds/(day*mostTicks) + 1) * day
}

func (t *timeline) operatorRows(hops []rolloutplan.Hop) (rows []row) {
	for _, hop := range hops {
		if hop.OperatorSeconds > 0 {
			rows = append(rows, row{Label: "to " + hop.To, Bars: []bar{t.bar("update", "The operators", hop.Start, hop.Start+hop.OperatorSeconds)}})
		}
	}
	return rows
}

// poolRows gives each node a row. In a large pool a row is one batch, or several.
func (t *timeline) poolRows(pool rolloutplan.PoolPlan) []row {
	var rows []row
	if len(pool.Nodes) <= mostRows {
		for _, node := range pool.Nodes {
			r := row{Label: node.Name, Stalls: t.stalls(node)}
			t.addTurn(&r, fmt.Sprintf("%s, batch %d", node.Name, node.Batch), node)
			rows = append(rows, r)
		}
		return rows
	}
	batches := groupBy(pool.Nodes, func(node rolloutplan.NodePlan) int { return node.Batch })
	for chunk := range slices.Chunk(batches, (len(batches)+mostRows-1)/mostRows) {
		first, last := chunk[0][0].Batch, chunk[len(chunk)-1][0].Batch
		r := row{Label: fmt.Sprintf("batches %d–%d", first, last)}
		if first == last {
			r.Label = fmt.Sprintf("batch %d", first)
		}
		nodes := slices.Concat(chunk...)
		r.Label += ", " + checks.Count(len(nodes), "node")
		r.Stalls = t.stalls(nodes...)
		for _, batch := range chunk {
			names := distinct(batch, func(node rolloutplan.NodePlan) string { return node.Name })
			t.addTurn(&r, fmt.Sprintf("batch %d, %s", batch[0].Batch, checks.List(names)), batch...)
		}
		rows = append(rows, r)
	}
	return rows
}

// addTurn draws nodes that update together as one drain and one reboot.
func (t *timeline) addTurn(r *row, who string, nodes ...rolloutplan.NodePlan) {
	start, drained, end := nodes[0].Start, nodes[0].Drained, nodes[0].End
	for _, node := range nodes {
		start, drained, end = min(start, node.Start), max(drained, node.Drained), max(end, node.End)
	}
	r.Bars = append(r.Bars, t.bar("drain", who, start, drained), t.bar("reboot", who, drained, end))
}

// stalls marks the drains that stall. Those too close to tell apart share a mark.
func (t *timeline) stalls(nodes ...rolloutplan.NodePlan) []mark {
	const mostMarks = 40
	var marks []mark
	for _, stall := range []rolloutplan.Stall{rolloutplan.MayStall, rolloutplan.WillStall} {
		rest := slices.DeleteFunc(slices.Clone(nodes), func(node rolloutplan.NodePlan) bool { return node.Stall != stall })
		for len(rest) > 0 {
			start, anchor := rest[0].Start, t.Cause(rest[0].Name).Anchor
			var names []string
			for ; len(rest) > 0 && rest[0].Start-start <= t.seconds/mostMarks; rest = rest[1:] {
				name := rest[0].Name
				if pod := t.Cause(name).Pod; pod != "" {
					name += " (" + pod + ")"
				}
				names = append(names, name)
			}
			marks = append(marks, mark{Class: string(stall), At: t.share(start), Anchor: anchor, Title: "The drain of " + checks.List(names) + " " + stallWords[stall]})
		}
	}
	return marks
}

// Cause explains a node's stall.
func (t *timeline) Cause(node string) stallCause { return t.causes[node] }

func (t *timeline) outageRows(outages []rolloutplan.Outage) []row {
	workloads := groupBy(outages, func(outage rolloutplan.Outage) string { return outage.Workload.String() })
	var rows []row
	for i, workload := range workloads {
		if i < mostRows {
			rows = append(rows, row{Label: workload[0].Workload.Path()})
		} else {
			rows[mostRows-1].Label = checks.Count(len(workloads)-mostRows+1, "more workload")
		}
		last := &rows[len(rows)-1]
		for _, outage := range workload {
			who := outage.Workload.String() + ", with " + outage.Node
			drawn := t.bar("down", who, outage.Start, outage.End)
			if outage.Endless {
				drawn.Class, drawn.Title = "lost", fmt.Sprintf("%s: down from %s, and not coming back", who, span(outage.Start))
			}
			last.Bars = append(last.Bars, drawn)
		}
	}
	return rows
}

func (t *timeline) bar(class, who string, start, end int) bar {
	return bar{class, t.share(start), t.share(max(end-start, 0)), fmt.Sprintf("%s: %s from %s to %s", who, class, span(start), span(end))}
}

func (t *timeline) share(seconds int) string {
	return fmt.Sprintf("%.3f%%", 100*float64(seconds)/float64(t.seconds))
}
