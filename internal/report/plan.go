package report

import (
	_ "embed"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/rolloutplan"
)

//go:embed page/widths.html
var widthsTemplate string

var sourceWords = map[rolloutplan.Source]string{
	rolloutplan.FromDefault: "the default", rolloutplan.FromPolicy: "from the policy",
	rolloutplan.FromHistory: "from the update history", rolloutplan.FromLastRollout: "from the last rollout",
	rolloutplan.FromPastMigrations: "from past migrations", rolloutplan.FromBandwidthLimit: "KubeVirt's bandwidth limit",
}

var hopActionWords = map[rolloutplan.HopAction]string{
	rolloutplan.SetChannel: "change to channel", rolloutplan.Acknowledge: "acknowledge", rolloutplan.UpdateOperator: "update operator",
}

// planOf describes the rehearsed rollout: a line for the whole, then its parts in order. It is empty without one.
func planOf(report *checks.Report) []string {
	plan := report.Plan
	if plan == nil || len(plan.Pools) == 0 {
		return nil
	}
	lines, reboots := []string{estimateOf(report)}, rebootLines(plan)
	if len(reboots) == 1 {
		lines[0], reboots = lines[0]+"; "+reboots[0], nil
	}
	if plan.Incomplete && rehearsalOutOfTime(report) {
		lines = append(lines, "time ran out, so drains may take longer than this, or stall")
	} else if plan.Incomplete {
		lines = append(lines, "evidence is missing, so drains may take longer than this, or stall")
	}
	// This is why the table of widths does not know.
	if len(plan.Unrehearsed) > 0 && len(plan.Pools[0].Options) > 0 {
		lines = append(lines, "not rehearsed: what blocks in "+checks.List(plan.Unrehearsed)+", which may stall drains or take more down")
	}
	pools := plan.Pools
	for i, hop := range plan.Hops {
		lines = append(lines, hopLines(hop, i > 0)...)
		for ; len(pools) > 0 && pools[0].Release == hop.To; pools = pools[1:] {
			lines = append(lines, poolLine(pools[0], true))
		}
	}
	for _, pool := range pools {
		lines = append(lines, poolLine(pool, len(plan.Hops) > 0))
	}
	if report.HoldWorkers && len(report.Held) > 0 {
		lines = append(lines, "held, and not rehearsed: "+checks.List(report.Held))
	}
	return slices.Concat(lines, reboots, dataLines(plan), downtimeLines(plan))
}

// rehearsalOutOfTime reports whether the checks that make the plan lacked time, and no evidence.
func rehearsalOutOfTime(report *checks.Report) bool {
	planners := slices.DeleteFunc(slices.Clone(report.Checks), func(r checks.Result) bool { return r.ID != "drain" && r.ID != "disruption" })
	return onlyOutOfTime(&checks.Report{Checks: planners})
}

func estimateOf(report *checks.Report) string {
	plan := report.Plan
	line := "about " + span(plan.EstimatedSeconds)
	if report.WindowSeconds > 0 {
		line += " for a window of " + span(report.WindowSeconds)
	}
	stalls := slices.ContainsFunc(plan.Pools, func(pool rolloutplan.PoolPlan) bool {
		return slices.ContainsFunc(pool.Nodes, func(node rolloutplan.NodePlan) bool { return node.Stall != "" })
	})
	switch {
	case plan.Incomplete:
		line += ", for what was seen"
	case slices.ContainsFunc(plan.Pools, func(pool rolloutplan.PoolPlan) bool { return pool.Blocked != "" }):
		line += ", once every pool can start, and if nothing stalls"
	case stalls, len(plan.Unrehearsed) > 0:
		line += ", if nothing stalls"
	}
	return line
}

func hopLines(hop rolloutplan.Hop, later bool) (lines []string) {
	var steps []string
	for _, step := range hop.Before {
		steps = append(steps, hopActionWords[step.Action]+" "+step.Name)
	}
	if later {
		steps = append(steps, "check again, for the acknowledgements that the last hop brings")
	}
	if len(steps) > 0 {
		lines = append(lines, "before "+hop.To+": "+strings.Join(steps, "; "))
	}
	if hop.OperatorSeconds > 0 {
		lines = append(lines, fmt.Sprintf("operators to %s: %s (%s)", hop.To, span(hop.OperatorSeconds), sourceWords[hop.OperatorSource]))
	}
	return lines
}

// poolLine gives the pool's own time in an upgrade, where the parts add up.
func poolLine(pool rolloutplan.PoolPlan, inTurn bool) string {
	if inTurn && pool.Blocked == "" {
		return "then " + paceOf(pool) + ", " + span(pool.Seconds()) + stallsOf(pool.Nodes)
	}
	return paceOf(pool) + stallsOf(pool.Nodes)
}

func stallsOf(nodes []rolloutplan.NodePlan) (text string) {
	for _, stall := range []rolloutplan.Stall{rolloutplan.WillStall, rolloutplan.MayStall} {
		names := distinct(nodes, func(node rolloutplan.NodePlan) string {
			if node.Stall != stall {
				return ""
			}
			return node.Name
		})
		if len(names) > 0 {
			text += "; " + stallWords[stall] + " on " + checks.List(names)
		}
	}
	return text
}

func paceOf(pool rolloutplan.PoolPlan) string {
	pace := fmt.Sprintf("%s: %s, %d at a time", pool.Name, checks.Count(len(pool.Nodes), "node"), pool.Width)
	if pool.Blocked != "" {
		pace += ", but it can start no node: " + pool.Blocked
	}
	return pace
}

func rebootLines(plan *rolloutplan.Plan) (lines []string) {
	rebooting := slices.DeleteFunc(slices.Clone(plan.Pools), func(pool rolloutplan.PoolPlan) bool { return pool.RebootSource == "" })
	groups := groupBy(rebooting, func(pool rolloutplan.PoolPlan) string { return span(pool.RebootSeconds) + string(pool.RebootSource) })
	for _, pools := range groups {
		where := ""
		if len(groups) > 1 {
			where = " in " + checks.List(distinct(pools, func(pool rolloutplan.PoolPlan) string { return pool.Name }))
		}
		lines = append(lines, fmt.Sprintf("a reboot%s takes %s (%s)", where, span(pools[0].RebootSeconds), sourceWords[pools[0].RebootSource]))
	}
	return lines
}

// dataLines says what is assumed of the data that has to move.
func dataLines(plan *rolloutplan.Plan) (lines []string) {
	if m := plan.Migrations; m != nil {
		whose := "each"
		if m.Source == rolloutplan.FromDefault {
			whose = "a node"
		}
		lines = append(lines, fmt.Sprintf("%s, %d at a time from a node and %d in all, at %.3g Gbit/s %s (%s)",
			checks.Count(m.Count, "live migration"), m.PerNode, m.PerCluster, float64(m.BytesPerSecond)*8/1e9, whose, sourceWords[m.Source]))
	}
	if plan.CephRecoverySeconds > 0 {
		lines = append(lines, fmt.Sprintf("Ceph recovers for %s between storage nodes (%s)", span(plan.CephRecoverySeconds), sourceWords[rolloutplan.FromDefault]))
	}
	return lines
}

func downtimeLines(plan *rolloutplan.Plan) (lines []string) {
	lost := map[string]bool{}
	for _, outage := range plan.Outages {
		lost[outage.Workload.Path()] = lost[outage.Workload.Path()] || outage.Endless
	}
	names := distinct(plan.Outages, func(outage rolloutplan.Outage) string { return outage.Workload.Path() })
	if back := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return lost[name] }); len(back) > 0 {
		lines = append(lines, "downtime for "+checks.List(back))
	}
	if gone := slices.DeleteFunc(names, func(name string) bool { return !lost[name] }); len(gone) > 0 {
		lines = append(lines, "down, and not coming back: "+checks.List(gone))
	}
	return lines
}

// widthRow is one pool at one maxUnavailable.
type widthRow struct {
	Pool, Value, Time, Total, Stalls, Downtime, Remarks string
}

func widthsOf(report *checks.Report) (rows []widthRow) {
	if report.Plan == nil {
		return nil
	}
	for _, pool := range report.Plan.Pools {
		for _, option := range pool.Options {
			row := widthRow{
				Pool: pool.Name, Value: strconv.Itoa(option.MaxUnavailable), Time: span(option.Seconds), Total: span(option.TotalSeconds),
				Stalls: stallsAt(option, report.Plan), Downtime: downtimeAt(option, report.Plan), Remarks: remarksOn(option, report),
			}
			rows = append(rows, row)
		}
	}
	return rows
}

// vouches reports whether what a plan does not show will not happen.
func vouches(plan *rolloutplan.Plan) bool { return !plan.Incomplete && len(plan.Unrehearsed) == 0 }

func stallsAt(option rolloutplan.WidthOption, plan *rolloutplan.Plan) string {
	var parts []string
	if option.Blocked {
		parts = append(parts, "can start no node")
	}
	if option.CertainStalls > 0 {
		parts = append(parts, "stalls on "+checks.Count(option.CertainStalls, "node"))
	}
	if uncertain := option.Stalls - option.CertainStalls; uncertain > 0 {
		parts = append(parts, "may stall on "+checks.Count(uncertain, "node"))
	}
	switch {
	case len(parts) > 0:
		return strings.Join(parts, " and ")
	case vouches(plan):
		return "no stall"
	}
	return "stalls not known"
}

func downtimeAt(option rolloutplan.WidthOption, plan *rolloutplan.Plan) string {
	var parts []string
	if option.WorkloadsLost > 0 {
		parts = append(parts, checks.Count(option.WorkloadsLost, "workload")+" down for good")
	}
	if back := option.WorkloadsDown - option.WorkloadsLost; back > 0 && option.DowntimeSeconds > 0 {
		parts = append(parts, checks.Count(back, "workload")+" down for "+span(option.DowntimeSeconds))
	} else if back > 0 {
		parts = append(parts, checks.Count(back, "workload")+" down")
	}
	switch {
	case len(parts) > 0:
		return strings.Join(parts, " and ")
	case vouches(plan):
		return "no downtime"
	}
	return "downtime not known"
}

func remarksOn(option rolloutplan.WidthOption, report *checks.Report) string {
	var remarks []string
	if option.Planned {
		remarks = append(remarks, "planned")
	}
	if option.WidestSafe && !report.Plan.Incomplete {
		remarks = append(remarks, "widest safe")
	}
	switch {
	case report.WindowSeconds == 0 || option.TotalSeconds > report.WindowSeconds || option.Blocked:
	case option.Stalls == 0 && vouches(report.Plan):
		remarks = append(remarks, "fits")
	default:
		remarks = append(remarks, "fits if nothing stalls")
	}
	return strings.Join(remarks, ", ")
}

// askedForWidths keeps the comparison out of a text that was only written beside a page.
func askedForWidths(report *checks.Report) bool {
	return report.WindowSeconds > 0 || report.MaxUnavailable != ""
}

func widthLines(report *checks.Report) (lines []string) {
	if !askedForWidths(report) {
		return nil
	}
	for _, row := range widthsOf(report) {
		line := fmt.Sprintf("%s at %s: %s, %s, %s", row.Pool, row.Value, row.Time, row.Stalls, row.Downtime)
		if row.Remarks != "" {
			line += " (" + row.Remarks + ")"
		}
		lines = append(lines, line)
	}
	return lines
}

func (m *markdown) widths(report *checks.Report) {
	rows := widthsOf(report)
	if !askedForWidths(report) || len(rows) == 0 {
		return
	}
	m.line("", "| Pool | maxUnavailable | Time | Whole rollout | Stalls | Downtime | |\n|---|---|---|---|---|---|---|")
	for _, row := range rows {
		m.line("", "| %s | %s | %s | %s | %s | %s | %s |", row.Pool, row.Value, row.Time, row.Total, row.Stalls, row.Downtime, row.Remarks)
	}
	m.out.WriteByte('\n')
}
