package report

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/rolloutplan"
)

// changeView is the change as the formats for people show it.
type changeView struct {
	Title  string
	Groups []poolGroup
	Totals string
	// Skipped has one line, or none.
	Skipped []string
}

// poolGroup is pools in which the same things differ.
type poolGroup struct {
	// Pools has a line for each: "worker: 3 nodes, drain and reboot, about 25 min".
	Pools []string
	Items []changeItem
}

type changeItem struct {
	change.Entry
	Sort string
}

// Line is "+ file /etc/chrony.conf".
func (i changeItem) Line() string {
	line := strings.Join(strings.Fields(actionSigns[i.Action]+" "+i.Sort+" "+i.Name), " ")
	if i.Withheld != "" {
		line += " (not shown: " + i.Withheld + ")"
	}
	return line
}

// DiffLines is empty without --diff.
func (i changeItem) DiffLines() []string {
	if i.Diff == "" {
		return nil
	}
	return safeLines(strings.ReplaceAll(i.Diff, "\t", "    "))
}

var actionSigns = map[string]string{"added": "+", "changed": "~", "removed": "-"}

// changeOf is nil for a report with no change.
func changeOf(report *checks.Report) *changeView {
	summary := report.Change
	if summary == nil {
		return nil
	}
	view := &changeView{Title: "Pending change"}
	judged := distinct(summary.Objects, func(o change.ObjectSummary) string { return strings.TrimSpace(o.Object.String()) })
	if names := append(judged, unjudgedNames(summary)...); len(names) > 0 {
		view.Title = "Change: " + checks.List(names)
	}
	for _, pool := range summary.Pools {
		items := itemsOf(pool)
		i := slices.IndexFunc(view.Groups, func(group poolGroup) bool { return reflect.DeepEqual(group.Items, items) })
		if i < 0 {
			i, view.Groups = len(view.Groups), append(view.Groups, poolGroup{Items: items})
		}
		view.Groups[i].Pools = append(view.Groups[i].Pools, costOf(pool, report.Plan))
	}
	if report.Phase == checks.Lint {
		view.Title = ""
	} else {
		view.Totals = totalsOf(report, view.Groups)
	}
	if line := LeftOut(summary.Skipped); line != "" {
		view.Skipped = []string{line}
	}
	return view
}

// LeftOut says in one line which parts of the files are no part of the change, or is "".
func LeftOut(skipped []change.Skipped) string {
	var phrases []string
	for _, group := range groupBy(skipped, func(s change.Skipped) string { return s.Reason }) {
		count := 0
		for _, entry := range group {
			count += max(1, entry.Count)
		}
		switch kinds := distinct(group, func(s change.Skipped) string { return s.Kind }); {
		case len(kinds) > 3:
			phrases = append(phrases, checks.Count(count, "object")+" of other kinds")
		case len(kinds) > 0:
			phrases = append(phrases, checks.Count(count, "object")+" of other kinds ("+checks.List(kinds)+")")
		case len(group) > 2:
			phrases = append(phrases, fmt.Sprintf("%s and %d more (%s)", group[0].Name, count-1, group[0].Reason))
		default:
			phrases = append(phrases, checks.List(distinct(group, func(s change.Skipped) string { return s.Name }))+" ("+group[0].Reason+")")
		}
	}
	return strings.Join(phrases, "; ")
}

func unjudgedNames(summary *change.Summary) []string {
	return distinct(summary.Unjudged, func(part change.Unjudged) string { return part.Name })
}

func itemsOf(pool change.PoolSummary) (items []changeItem) {
	add := func(sort string, entries []change.Entry) {
		for _, entry := range entries {
			items = append(items, changeItem{entry, sort})
		}
	}
	add("file", pool.Files)
	add("unit", pool.Units)
	add("kernel argument", pool.KernelArguments)
	add("extension", pool.Extensions)
	add("", pool.Keys)
	add("", pool.Others)
	return items
}

func costOf(pool change.PoolSummary, plan *rolloutplan.Plan) string {
	cost := "no drain and no reboot"
	switch {
	case pool.Drain && pool.Reboot:
		cost = "drain and reboot"
	case pool.Drain:
		cost = "drain and no reboot"
	case pool.Reboot:
		cost = "reboot and no drain"
	}
	if pool.Assumed != "" {
		cost += " (assumed: " + pool.Assumed + ")"
	}
	line := fmt.Sprintf("%s: %s, %s", pool.Name, checks.Count(pool.Nodes, "node"), cost)
	if seconds := secondsOf(pool.Name, plan); seconds > 0 {
		line += ", about " + span(seconds)
	}
	return line
}

func secondsOf(pool string, plan *rolloutplan.Plan) (seconds int) {
	if plan == nil {
		return 0
	}
	for _, planned := range plan.Pools {
		if planned.Name == pool {
			seconds += planned.Seconds()
		}
	}
	return seconds
}

// totalsOf is "1 to add, 0 to change, 0 to remove on 4 nodes in 2 pools: 4 drains, 4 reboots, about 25 min".
func totalsOf(report *checks.Report, groups []poolGroup) string {
	if len(groups) == 0 {
		return nothingDiffers(report)
	}
	actions, counted := map[string]int{}, map[string]bool{}
	for _, group := range groups {
		for _, item := range group.Items {
			if key := item.Action + item.Sort + item.Name; !counted[key] {
				counted[key] = true
				actions[item.Action]++
			}
		}
	}
	var nodes, drains, reboots int
	for _, pool := range report.Change.Pools {
		nodes += pool.Nodes
		if pool.Drain {
			drains += pool.Nodes
		}
		if pool.Reboot {
			reboots += pool.Nodes
		}
	}
	totals := fmt.Sprintf("%d to add, %d to change, %d to remove on %s in %s: %s, %s", actions["added"], actions["changed"], actions["removed"],
		checks.Count(nodes, "node"), checks.Count(len(report.Change.Pools), "pool"), checks.Count(drains, "drain"), checks.Count(reboots, "reboot"))
	if report.Plan != nil && report.Plan.EstimatedSeconds > 0 {
		totals += ", about " + span(report.Plan.EstimatedSeconds)
	}
	if unjudged := unjudgedNames(report.Change); len(unjudged) > 0 {
		totals += ", not counting " + checks.List(unjudged)
	}
	return totals
}

// nothingDiffers does not call a change empty that could not be rendered.
func nothingDiffers(report *checks.Report) string {
	result := cmp.Or(report.Result("machineconfig"), &checks.Result{})
	switch {
	case len(result.Gaps) > 0 || len(report.Change.Unjudged) > 0 || len(report.Errors) > 0 || report.Cluster.Nodes == 0:
		return "what would differ is not known"
	case result.Status == checks.StatusBlock:
		return "nothing would be rendered as it stands"
	}
	return "no pool's rendered config would differ, so no node is touched"
}

// change is followed by a blank line.
func (p *printer) change(view *changeView) {
	if view == nil || view.Title == "" {
		return
	}
	p.prose(0, bold, view.Title)
	for _, group := range view.Groups {
		p.blank()
		for _, pool := range group.Pools {
			p.hanging(2, "Pool ", bold, bold, pool)
		}
		for _, item := range group.Items {
			sign, rest, _ := strings.Cut(item.Line(), " ")
			p.hanging(4, sign+" ", signInk(sign), plain, rest)
			for _, line := range item.DiffLines() {
				p.out.WriteString("        " + p.paint(signInk(line), line) + "\n")
			}
		}
	}
	p.blank()
	p.hanging(0, "Plan: ", bold, plain, view.Totals)
	p.blank()
}

func signInk(line string) ink {
	return map[string]ink{"+": green, "-": red, "~": yellow, "@": faint}[line[:min(1, len(line))]]
}

// changeRoom is what the change may take of a Markdown report, so that the findings keep theirs.
const changeRoom = 20_000

func (m *markdown) change(view *changeView) {
	if view == nil || view.Title == "" {
		return
	}
	m.block("", "## %s", view.Title)
	namesRoom, diffsRoom := changeRoom/2, changeRoom/2
	for _, group := range view.Groups {
		for _, pool := range group.Pools {
			m.line("", "- Pool %s", pool)
		}
		m.out.WriteByte('\n')
		var lines []string
		for i, item := range group.Items {
			if namesRoom -= len(item.Line()); namesRoom < 0 {
				lines = append(lines, fmt.Sprintf("# %d more are in the JSON and HTML reports", len(group.Items)-i))
				break
			}
			lines = append(lines, item.Line())
			diff := item.DiffLines()
			size := len(item.Diff) + 4*len(diff)
			if size > diffsRoom {
				const elsewhere = "#   the diff is in the JSON and HTML reports"
				lines, namesRoom = append(lines, elsewhere), namesRoom-len(elsewhere)
				continue
			}
			diffsRoom -= size
			for _, line := range diff {
				// The sign stays in the first column, where it gives the line its colour.
				if strings.HasPrefix(line, "+") || strings.HasPrefix(line, "-") || strings.HasPrefix(line, " ") {
					line = line[:1] + "   " + line[1:]
				}
				lines = append(lines, line)
			}
		}
		m.fence("", "diff", strings.Join(lines, "\n"))
	}
	m.block("", "**Plan:** %s.", view.Totals)
}

// leftOut lists what the files hold beside the change, each line cut at limit unless that is 0.
func (v *changeView) leftOut(limit int) (lines []string) {
	if v == nil {
		return nil
	}
	for _, line := range v.Skipped {
		lines = append(lines, shorten(line, cmp.Or(limit, len(line))))
	}
	return lines
}
