package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/findings"
	"example.com/flightgate/internal/rolloutplan"
)

// The sentences here are shared by the formats. They hold raw cluster text, which each format makes safe in its own way.

// headline follows the verdict: "2 blockers, 1 check unknown, 3 warnings".
func headline(report *checks.Report) string {
	if harm := harmOf(report); harm != nil {
		return harm.Message
	}
	count := severityCounts(report)
	var parts []string
	add := func(n int, noun, more string) {
		if n > 0 {
			parts = append(parts, checks.Count(n, noun)+more)
		}
	}
	failures := len(report.Errors)
	if report.OutOfWindow {
		parts, failures = []string{"stopped as planned, since nothing more fits in the window"}, failures-1
	}
	add(count[checks.Block], "blocker", "")
	add(failures, "error", "")
	// A check that blocks may lack evidence too.
	blind, unfinished := gapCounts(report)
	add(blind, "check", " could not tell")
	add(unfinished, "check", " ran out of time")
	if report.Strict {
		add(count[checks.Warn], "warning", " under --strict")
	} else {
		add(count[checks.Warn], "warning", "")
	}
	caveats := slices.Clone(report.Caveats)
	if report.Verdict != checks.Go {
		return strings.Join(append(parts, caveats...), ", ")
	}
	add(len(checksWith(report, checks.StatusPass)), "check", " passed")
	if outcome := outcomeOf(report); outcome != "" {
		caveats = append(caveats, outcome)
	} else if len(caveats) == 0 {
		caveats = []string{"nothing blocks"}
	}
	return strings.Join(append(caveats, parts...), ", ")
}

// gapCounts counts the checks that lack evidence, and those that did not finish. A check can be both.
func gapCounts(report *checks.Report) (blind, unfinished int) {
	for _, result := range report.Checks {
		if slices.ContainsFunc(result.Gaps, func(gap checks.Gap) bool { return !gap.Unfinished }) {
			blind++
		}
		if slices.ContainsFunc(result.Gaps, func(gap checks.Gap) bool { return gap.Unfinished }) {
			unfinished++
		}
	}
	return blind, unfinished
}

// onlyOutOfTime reports whether checks did not finish, and none lacks evidence.
func onlyOutOfTime(report *checks.Report) bool {
	blind, unfinished := gapCounts(report)
	return blind == 0 && unfinished > 0
}

// gapsTitle heads the list of blind spots.
func gapsTitle(report *checks.Report) string {
	blind, unfinished := gapCounts(report)
	switch {
	case unfinished == 0:
		return "Missing evidence"
	case blind == 0:
		return "Out of time"
	}
	return "Missing evidence, and out of time"
}

// harmOf returns a rollout's finding that its change breaks nodes, or nil. Nothing else in such a report matters as much.
func harmOf(report *checks.Report) *checks.Finding {
	for check, finding := range report.Findings() {
		if findings.Harm.Is(check, finding) {
			return finding
		}
	}
	return nil
}

// qualifiedGo reports whether the headline starts with a caveat, which a comma then ties to the verdict: "GO, 1 blocker waived".
func qualifiedGo(report *checks.Report) bool {
	return report.Verdict == checks.Go && len(report.Caveats) > 0
}

func severityCounts(report *checks.Report) map[checks.Severity]int {
	count := map[checks.Severity]int{}
	for _, finding := range report.Findings() {
		count[finding.Severity]++
	}
	return count
}

func checksWith(report *checks.Report, status checks.Status) []string {
	var ids []string
	for _, result := range report.Checks {
		if result.Status == status {
			ids = append(ids, result.ID)
		}
	}
	return ids
}

// describeRun is "Pre-flight of pool worker: OpenShift 4.20.1, 6 nodes, 2026-06-01 12:00 UTC".
func describeRun(report *checks.Report) string {
	return strings.TrimSuffix(scopeOf(report)+": "+clusterOf(report), ": ")
}

// scopeOf is "Pre-flight of pool worker".
func scopeOf(report *checks.Report) string {
	if report.Phase == checks.Lint && report.Change != nil {
		return "Lint of " + checks.Count(len(report.Change.Objects), "object")
	}
	phase := "Pre-flight"
	if report.Phase == checks.Post {
		phase = "Post-flight"
	}
	var what []string
	if report.To != "" {
		what = append(what, "the upgrade to "+report.To)
	}
	if report.Change != nil && len(report.Change.Objects) > 0 && len(report.Pools) == 0 {
		what = append(what, "the change")
	}
	switch len(report.Pools) {
	case 0:
	case 1:
		what = append(what, "pool "+report.Pools[0])
	default:
		what = append(what, "pools "+checks.List(report.Pools))
	}
	return phase + " of " + cmp.Or(strings.Join(what, ", "), "every pool")
}

// clusterOf is "OpenShift 4.20.1, 6 nodes, 2026-06-01 12:00 UTC".
func clusterOf(report *checks.Report) string {
	var parts []string
	if report.Cluster.Name != "" {
		parts = append(parts, report.Cluster.Name)
	}
	if report.Cluster.Version != "" {
		parts = append(parts, "OpenShift "+report.Cluster.Version)
	}
	if report.Cluster.Nodes > 0 {
		parts = append(parts, checks.Count(report.Cluster.Nodes, "node"))
	}
	if !report.CapturedAt.IsZero() {
		parts = append(parts, minute(report.CapturedAt))
	}
	return strings.Join(parts, ", ")
}

func minute(t time.Time) string { return t.UTC().Format("2006-01-02 15:04 UTC") }

const collectTitle = "One command collects what the dump lacks"

// step is what to do first. Fix is shell text.
type step struct{ Advice, Fix string }

// firstStep is empty on a go.
func firstStep(report *checks.Report, entries []*entry) step {
	if harm := harmOf(report); harm != nil {
		advice, commands := splitFix(harm.Fix)
		command, _, _ := strings.Cut(commands, "\n")
		return step{strings.TrimSuffix(advice, ".") + ": " + command, harm.Fix}
	}
	if report.Verdict == checks.NoGo && len(entries) > 0 {
		root := entries[0]
		first := root.Instances()[0]
		advice := "fix " + subjectOf(first) + " (" + root.Reason + ")"
		if root.Explained > 0 && len(first) == len(root.Findings) {
			advice += ", which explains " + checks.Count(root.Explained, "more finding")
		}
		return step{advice, first[0].Fix}
	}
	if len(report.Errors) > 0 {
		return step{Advice: "fix the error, then run again"}
	}
	if report.Verdict == checks.Incomplete && onlyOutOfTime(report) {
		return step{Advice: "run again with a longer --timeout"}
	}
	if report.Verdict == checks.Incomplete && report.Collect != "" {
		return step{Advice: "collect the rest with the one command in this report, then run again with --from more"}
	}
	if report.Verdict == checks.Incomplete {
		return step{Advice: "supply the missing evidence, then run again"}
	}
	return step{}
}

func subjectOf(findings []*checks.Finding) string {
	first := findings[0]
	subject := first.Object.String()
	objects := distinct(findings, func(f *checks.Finding) string { return f.Object.String() })
	if len(objects) > 1 {
		subject = checks.Count(len(objects), "object")
		kinds := distinct(findings, func(f *checks.Finding) string { return f.Object.Kind })
		if len(kinds) == 1 {
			subject = fmt.Sprint(len(objects), " ", plural(kinds[0]))
		}
	}
	nodes := distinct(findings, func(f *checks.Finding) string {
		if f.Object.Kind == "Node" {
			return ""
		}
		return f.Node
	})
	switch len(nodes) {
	case 0:
		return subject
	case 1:
		return subject + " on " + nodes[0]
	}
	return subject + " on " + checks.Count(len(nodes), "node")
}

func plural(kind string) string {
	switch {
	case strings.HasSuffix(kind, "ss"):
		return kind + "es"
	case strings.HasSuffix(kind, "s"):
		return kind
	case strings.HasSuffix(kind, "cy"):
		return strings.TrimSuffix(kind, "y") + "ies"
	}
	return kind + "s"
}

// namesOf lists the first few findings by object, or by node where they share the object.
func namesOf(findings []*checks.Finding) string {
	names := distinct(findings, func(f *checks.Finding) string { return f.Object.Path() })
	nodes := distinct(findings, func(f *checks.Finding) string { return f.Node })
	if len(names) == 1 && len(nodes) > 1 {
		return names[0] + " on " + checks.List(nodes)
	}
	return checks.List(names)
}

func waiverOf(finding *checks.Finding) string {
	if finding.Waiver == nil {
		return ""
	}
	return fmt.Sprintf("Waived until %s: %s", finding.Waiver.Expires.UTC().Format(time.DateOnly), finding.Waiver.Justification)
}

// comparisonOf is empty without a baseline.
func comparisonOf(report *checks.Report) string {
	if report.BaselineAt.IsZero() {
		return ""
	}
	count := historyCounts(report)
	return fmt.Sprintf("Since %s: %d new, %d as before, %d resolved",
		minute(report.BaselineAt), count[checks.New], count[checks.Persisting], count[checks.Resolved])
}

func historyCounts(report *checks.Report) map[checks.History]int {
	count := map[checks.History]int{}
	for _, result := range report.Checks {
		for _, finding := range slices.Concat(result.Findings, result.Resolved) {
			count[finding.Baseline]++
		}
	}
	return count
}

func moreOf(rest []*checks.Finding) string {
	return fmt.Sprintf("%d more like these: %s", len(rest), namesOf(rest))
}

func resolvedOf(report *checks.Report) []string {
	var lines []string
	for _, e := range resolvedEntries(report) {
		lines = append(lines, e.Title()+": "+e.Subject())
	}
	return lines
}

// gatesOf is "MachineConfigPool worker is closed and paused", for each gate.
func gatesOf(report *checks.Report) []string {
	var lines []string
	for _, gate := range report.Gates {
		verb := " is "
		if gate.DryRun {
			verb = " would be "
		}
		line := gate.Object.String() + verb + gate.State
		if gate.Paused {
			line += " and paused"
		}
		if !gate.Changed {
			line += " (no change)"
		}
		lines = append(lines, line)
	}
	return lines
}

var stallWords = map[rolloutplan.Stall]string{rolloutplan.WillStall: "stalls", rolloutplan.MayStall: "may stall"}

// span is "45 s", "12 min" or "2 h 5 min".
func span(seconds int) string {
	minutes := (seconds + 30) / 60
	switch {
	case seconds > 0 && seconds < 60:
		return fmt.Sprintf("%d s", seconds)
	case minutes < 60:
		return fmt.Sprintf("%d min", minutes)
	case minutes%60 == 0:
		return fmt.Sprintf("%d h", minutes/60)
	}
	return fmt.Sprintf("%d h %d min", minutes/60, minutes%60)
}

// notesOf gathers the report's notes and its checks'.
func notesOf(report *checks.Report) []string {
	notes := slices.Clone(report.Notes)
	for _, result := range report.Checks {
		for _, note := range result.Notes {
			notes = append(notes, result.ID+": "+note)
		}
	}
	return notes
}

// skipsOf is "alerts and olm (switched off by --skip)", for each reason.
func skipsOf(report *checks.Report) []string {
	skipped := slices.DeleteFunc(slices.Clone(report.Checks), func(r checks.Result) bool { return r.Status != checks.StatusSkip })
	var lines []string
	for _, group := range groupBy(skipped, func(r checks.Result) string { return r.Skipped }) {
		lines = append(lines, strings.Join(distinct(group, func(r checks.Result) string { return r.ID }), ", ")+" ("+group[0].Skipped+")")
	}
	return lines
}
