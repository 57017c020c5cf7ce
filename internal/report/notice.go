package report

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/redact"
	"example.com/flightgate/internal/rolloutplan"
	"example.com/flightgate/internal/teams"
)

// everyone gets the notice about a cluster of one node.
const everyone = "everyone"

// Notice tells one team, in Markdown, what a rollout will cost it.
type Notice struct{ Team, Text string }

// impact is what a rollout does to one team, and what of the team holds it up.
type impact struct {
	namespaces      []string
	outages         []rolloutplan.Outage
	losses, holders []*checks.Finding
}

// Notices returns one for each team that loses something or holds the rollout up, by team.
// Times are in the zone of start. With a zero start they are counted from the beginning.
func Notices(report *checks.Report, start time.Time) []Notice {
	report = redact.Value(report)
	impacts := impactsOf(report)
	var notices []Notice
	for _, team := range slices.Sorted(maps.Keys(impacts)) {
		n := &noticeWriter{report: report, start: start, impact: impacts[team]}
		n.write(team)
		notices = append(notices, Notice{team, n.out.String()})
	}
	return notices
}

// NoticeDoubt says why a report's notices may leave something out, or is "".
func NoticeDoubt(report *checks.Report) string {
	for _, id := range []string{"disruption", "drain"} {
		result := report.Result(id)
		switch {
		case result == nil:
		case len(result.Gaps) > 0:
			return "the check " + id + " did not see everything"
		case result.SwitchedOffBy != "":
			return "the check " + id + " was " + result.Skipped
		}
	}
	return ""
}

func impactsOf(report *checks.Report) map[string]*impact {
	teamOf, impacts := teams.ByNamespace(report.Teams), map[string]*impact{}
	of := func(namespace string) *impact {
		team := cmp.Or(teamOf[namespace], namespace, everyone)
		if impacts[team] == nil {
			impacts[team] = &impact{}
		}
		if namespace != "" && !slices.Contains(impacts[team].namespaces, namespace) {
			impacts[team].namespaces = append(impacts[team].namespaces, namespace)
		}
		return impacts[team]
	}
	drains := report.Plan == nil || !report.Plan.NeedsNoDrain
	for check, finding := range report.Findings() {
		// A waiver lets the rollout go ahead, and spares the team nothing.
		counts := finding.Severity != checks.Info || finding.Waiver != nil || finding.LoweredFrom != ""
		namespace := finding.Object.Namespace
		switch {
		case check == "disruption" && (counts || drains && namespace != ""):
			of(namespace).losses = append(of(namespace).losses, finding)
		case namespace != "" && (finding.Severity == checks.Block || check == "drain" && counts):
			of(namespace).holders = append(of(namespace).holders, finding)
		}
	}
	if report.Plan != nil {
		for _, outage := range report.Plan.Outages {
			s := of(outage.Workload.Namespace)
			s.outages = append(s.outages, outage)
		}
	}
	return impacts
}

type noticeWriter struct {
	markdown
	*impact
	report *checks.Report
	start  time.Time
}

func (n *noticeWriter) write(team string) {
	n.block("", "# Maintenance notice for %s", team)
	n.introduce()
	n.downtime()
	var losses []string
	for _, finding := range n.losses {
		listed := slices.ContainsFunc(n.outages, func(outage rolloutplan.Outage) bool { return outage.Workload == finding.Object })
		if finding.Reason != "Outage" || !listed {
			losses = append(losses, n.dated(finding))
		}
	}
	n.section("What is lost", losses)
	var blockers, delays []string
	for _, finding := range n.holders {
		text := finding.Object.String() + ": " + finding.Message
		if finding.Severity == checks.Block {
			blockers = append(blockers, text)
		} else {
			delays = append(delays, text)
		}
	}
	n.section("What blocks the rollout", blockers)
	n.section("What may hold it up", delays)
	n.advise()
	n.block("", "%s.", describeRun(n.report))
}

func (n *noticeWriter) introduce() {
	name := "the cluster"
	if n.report.Cluster.Name != "" {
		name = "cluster " + n.report.Cluster.Name
	}
	what := "nodes of " + name + " are to be updated"
	if n.report.To != "" {
		what = "upgrade of " + name + " to " + n.report.To + " is to run"
	}
	when := ""
	switch plan := n.report.Plan; {
	case plan != nil && !n.start.IsZero():
		when = " from " + n.start.Format("Mon 2 Jan 2006 15:04") + " " + zoneOf(n.start) + ", ending " + n.clock(plan.EstimatedSeconds)
	case plan != nil:
		early, late := n.bounds(plan.EstimatedSeconds)
		when = ", which takes " + span(max(early, 60)) + " to " + span(late)
	case !n.start.IsZero():
		when = " from " + n.start.Format("Mon 2 Jan 2006 15:04") + " " + zoneOf(n.start)
	}
	n.block("", "The %s. The times are estimates: a slow node delays those after it.", what+when)
	if len(n.namespaces) > 0 {
		n.block("", "Your namespaces that it affects: %s.", strings.Join(slices.Sorted(slices.Values(n.namespaces)), ", "))
	}
	if blockers := severityCounts(n.report)[checks.Block]; blockers > 0 {
		n.block("", "The rollout has %s today, so it may start later than planned.", checks.Count(blockers, "blocker"))
	}
	if doubt := NoticeDoubt(n.report); doubt != "" {
		n.block("", "**This notice may leave something out:** %s.", doubt)
	}
}

func zoneOf(t time.Time) string {
	if _, offset := t.Zone(); offset == 0 {
		return "UTC"
	}
	return t.Format("UTC-07:00")
}

// bounds widens a time by a fifth where the plan rests on what the cluster has done before, and by half where it rests on a default.
// It rounds outwards to five minutes.
func (n *noticeWriter) bounds(seconds int) (early, late int) {
	const step = 5 * 60
	plan, margin := n.report.Plan, seconds/5
	if slices.ContainsFunc(plan.Hops, func(hop rolloutplan.Hop) bool { return hop.OperatorSource == rolloutplan.FromDefault }) ||
		slices.ContainsFunc(plan.Pools, func(pool rolloutplan.PoolPlan) bool { return pool.RebootSource == rolloutplan.FromDefault }) {
		margin = seconds / 2
	}
	return (seconds - margin) / step * step, (seconds + margin + step - 1) / step * step
}

// clock is "between Mon 1 Jun 22:05 and 22:20", or "5 min to 20 min after the start".
func (n *noticeWriter) clock(seconds int) string {
	const day, hour = "Mon 2 Jan ", "15:04"
	early, late := n.bounds(seconds)
	// One offset holds throughout, also across a change of the clocks.
	_, offset := n.start.Zone()
	at := func(seconds int) time.Time {
		return n.start.Add(time.Duration(seconds) * time.Second).In(time.FixedZone("", offset))
	}
	switch {
	case n.start.IsZero() && late == 0:
		return "the start"
	case n.start.IsZero() && early == 0:
		return "within " + span(late) + " of the start"
	case n.start.IsZero():
		return span(early) + " to " + span(late) + " after the start"
	case late == 0:
		return at(0).Format(day + hour)
	case at(early).YearDay() == at(late).YearDay():
		return "between " + at(early).Format(day+hour) + " and " + at(late).Format(hour)
	}
	return "between " + at(early).Format(day+hour) + " and " + at(late).Format(day+hour)
}

func (n *noticeWriter) downtime() {
	if len(n.outages) == 0 {
		return
	}
	n.block("", "## Downtime")
	n.line("", "| Workload | No replica is up from | For | With node |\n|---|---|---|---|")
	for _, outage := range n.outages {
		length := "about " + span(max(outage.End-outage.Start, 1))
		if outage.Endless {
			length = "it does not come back by itself"
		}
		n.line("", "| %s | %s | %s | %s |", outage.Workload.String(), n.clock(outage.Start), length, outage.Node)
	}
	n.line("", "")
	if len(n.holders) > 0 {
		n.block("", "This assumes that a drain which your pods hold is forced through. Fixing the cause may avoid some of it.")
	}
}

// dated puts the time of its node's turn before a finding's message.
func (n *noticeWriter) dated(finding *checks.Finding) string {
	if n.report.Plan == nil {
		return finding.Message
	}
	for _, pool := range n.report.Plan.Pools {
		for _, node := range pool.Nodes {
			if node.Name == finding.Node {
				return "At its node's turn (" + n.clock(node.Start) + "), " + finding.Message
			}
		}
	}
	return finding.Message
}

func (n *noticeWriter) section(heading string, items []string) {
	if len(items) == 0 {
		return
	}
	n.block("", "## %s", heading)
	for _, item := range items {
		n.line("", "- %s", item)
	}
	n.line("", "")
}

func (n *noticeWriter) advise() {
	n.block("", "## What you can do")
	fixable := slices.DeleteFunc(slices.Concat(n.holders, n.losses), func(finding *checks.Finding) bool { return finding.Fix == "" })
	if len(fixable) == 0 {
		n.block("", "Plan for the above, or ask the cluster's administrators for another time.")
	}
	for _, alike := range groupBy(fixable, func(finding *checks.Finding) string { return finding.Fix }) {
		objects := checks.List(distinct(alike, func(finding *checks.Finding) string { return finding.Object.String() }))
		fix := alike[0].Fix
		if advice, commands := splitFix(fix); commands == "" {
			n.block("", "For %s: %s", objects, advice)
			continue
		}
		n.block("", "For %s:", objects)
		n.fence("", "sh", fix)
	}
}
