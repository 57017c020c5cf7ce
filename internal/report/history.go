package report

import (
	"cmp"
	_ "embed"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/rolloutplan"
)

//go:embed page/history.html
var historyTemplate string

// Histories writes the list of past rollouts.
func Histories(w io.Writer, summaries []rolloutplan.Summary) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	// Flush reports a failed write.
	_, _ = fmt.Fprintln(table, "ID\tOUTCOME\tTOOK\tROLLOUT\tBY\tREASON")
	for _, s := range summaries {
		_, _ = fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\n", Safe(s.ID), Safe(string(s.Outcome)), checks.Duration(s.Ended.Sub(s.Began)), Safe(whatRolled(s)), Safe(s.By), Safe(s.Reason))
	}
	return table.Flush()
}

func whatRolled(s rolloutplan.Summary) string {
	if s.To != "" {
		return "upgrade to " + s.To
	}
	return "pool " + checks.List(s.Pools)
}

// outcomeOf is "rollout 20260606-200000 is complete", or "".
func outcomeOf(report *checks.Report) string {
	h := report.History
	switch {
	case h == nil:
		return ""
	case h.Outcome == rolloutplan.Aborted:
		return "rollout " + h.ID + " was aborted"
	}
	return "rollout " + h.ID + " is " + string(h.Outcome)
}

// historyView is a history in words.
type historyView struct {
	Title           string
	Facts, Downtime []string
	Events          []string
	Turns           []turnView
	// Lanes holds the first of the Turns, for the picture.
	Lanes []turnView
}

type turnView struct {
	Node, Pool, Planned, Real string
	PlannedBar, RealBar       *historyBar
}

type historyBar struct{ At, Length string }

// historyOf is nil for a report that ends no rollout.
func historyOf(report *checks.Report) *historyView {
	const mostLanes = 60
	h := report.History
	if h == nil {
		return nil
	}
	v := &historyView{Title: outcomeOf(report)}
	v.Facts = []string{fmt.Sprintf("%s, from %s to %s (%s)", whatRolled(h.Summary), minute(h.Began), minute(h.Ended), checks.Duration(h.Ended.Sub(h.Began)))}
	v.addFact("run by ", h.By)
	v.addFact("reason: ", h.Reason)
	v.addFact("takes back rollout ", h.Reverts)
	for _, written := range h.Objects {
		v.addFact(written.Action+" ", written.Object.String())
	}
	// The day is left out where the rollout has only one.
	layout := "Jan 2 15:04:05"
	if h.Began.UTC().YearDay() == h.Ended.UTC().YearDay() {
		layout = time.TimeOnly
	}
	between := func(start, end time.Time) string {
		switch {
		case start.IsZero() && end.IsZero():
			return "-"
		case start.IsZero():
			return "until " + end.UTC().Format(layout)
		case end.IsZero():
			return "from " + start.UTC().Format(layout) + ", and not back"
		}
		return fmt.Sprintf("%s to %s (%s)", start.UTC().Format(layout), end.UTC().Format(layout), checks.Duration(end.Sub(start)))
	}
	for _, event := range h.Events {
		line := event.At.UTC().Format(layout) + " " + event.Kind
		if event.By != "" {
			line += " by " + event.By
		}
		v.Events = append(v.Events, strings.TrimSuffix(line+": "+event.Text, ": "))
	}
	bar := barsOf(h)
	for _, turn := range h.Turns {
		v.Turns = append(v.Turns, turnView{
			turn.Node, turn.Pool, between(turn.PlannedStart, turn.PlannedEnd), between(turn.Start, turn.End),
			bar(turn.PlannedStart, turn.PlannedEnd), bar(turn.Start, cmp.Or(turn.End, h.Ended)),
		})
	}
	v.Lanes = v.Turns[:min(len(v.Turns), mostLanes)]
	for _, down := range h.Downtime {
		v.Downtime = append(v.Downtime, down.Workload.String()+" was down "+between(down.Start, down.End))
	}
	if h.DowntimeUnseen {
		v.Downtime = append(v.Downtime, "some downtime may not have been seen")
	} else if len(h.Downtime) == 0 {
		v.Downtime = []string{"no workload was seen down"}
	}
	return v
}

func (v *historyView) addFact(label, value string) {
	if value != "" {
		v.Facts = append(v.Facts, label+value)
	}
}

// barsOf places spans on one axis, which holds the plan and what happened.
func barsOf(h *rolloutplan.History) func(start, end time.Time) *historyBar {
	last := h.Ended
	for _, turn := range h.Turns {
		if turn.PlannedEnd.After(last) {
			last = turn.PlannedEnd
		}
	}
	share := func(d time.Duration) float64 { return 100 * d.Seconds() / max(last.Sub(h.Began).Seconds(), 1) }
	return func(start, end time.Time) *historyBar {
		if start.IsZero() {
			return nil
		}
		return &historyBar{fmt.Sprintf("%.2f%%", share(start.Sub(h.Began))), fmt.Sprintf("%.2f%%", max(share(end.Sub(start)), 0.3))}
	}
}

// historyLines tells the history. With most, each long list is cut to so many lines.
func historyLines(report *checks.Report, most int) []string {
	v := historyOf(report)
	if v == nil {
		return nil
	}
	var turns []string
	for _, turn := range v.Turns {
		turns = append(turns, fmt.Sprintf("%s: %s; planned %s", turn.Node, turn.Real, turn.Planned))
	}
	cut := func(lines []string, noun string) []string {
		if most == 0 || len(lines) <= most+1 {
			return lines
		}
		return append(slices.Clip(lines[:most]), fmt.Sprintf("and %s, in `flightgate history %s -o wide`", checks.Count(len(lines)-most, "more "+noun), report.History.ID))
	}
	return slices.Concat([]string{v.Title}, v.Facts, v.Events, cut(turns, "node"), cut(v.Downtime, "outage"))
}
