package report

import (
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"slices"
	"strings"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/rolloutplan"
)

var (
	//go:embed page/page.html
	pageTemplate string
	//go:embed page/page.css
	pageStyle string
	//go:embed page/page.js
	pageScript string
)

// page is what page/page.html shows.
type page struct {
	*checks.Report
	Headline, Rollout, Facts string
	GapsTitle                string
	ChangeView               *changeView
	QualifiedGo              bool
	First                    step
	Entries, Chains, Gone    []*entry
	Filter                   filterChoices
	// Blocked puts the findings above the missing evidence.
	Blocked                        bool
	FoldedSpots                    []blindSpot
	BlindSpots                     []blindSpot
	Timeline                       *timeline
	PlanLines, GateLines           []string
	NoteLines                      []string
	Severities                     []severityCount
	New, Persisting, ResolvedCount int

	// Policy lets the browser run the page's own style and script, and load nothing.
	Policy string
	Style  template.CSS
	Script template.JS
}

type severityCount struct {
	Name  checks.Severity
	Count int
}

// shownInstances is an entry's instances as the page shows them: a few, and the rest folded away.
type shownInstances struct {
	Open, Folded []instance
	Summary      string
}

// fills colours the timeline where the style sheet is blocked.
var fills = map[string]string{
	"drain": "#1f5fbf", "reboot": "#a9c4ea", "update": "#a9c4ea", "down": "#8a5a00", "warn": "#8a5a00", "lost": "#b8202b", "block": "#b8202b",
}

// HTML writes one self-contained page.
func HTML(w io.Writer, report *checks.Report) error {
	content := pageOf(report)
	layout, err := template.New("page").Funcs(template.FuncMap{
		"span": span, "minute": minute, "names": namesOf, "waiver": waiverOf, "join": strings.Join, "fold": fold, "where": whereOf,
		"stall":        func(stall rolloutplan.Stall) string { return stallWords[stall] },
		"rest":         func(findings instance) []*checks.Finding { return findings[1:] },
		"collectTitle": func() string { return collectTitle },
		"lines":        safeLines,
		"namespace":    namespaceOf,
		"team":         content.Filter.teamOf,
		"tone":         toneOf,
		"isCommand":    isCommand,
		"widths":       widthsOf,
		"history":      historyOf,
		"about":        content.Filter.about,
		"list":         checks.List,
		"kindsOf":      func(spots []blindSpot) []string { return summaryOf(spots).Kinds },
		"fill":         func(class string) string { return cmp.Or(fills[class], "gray") },
	}).Parse(widthsTemplate + historyTemplate + pageTemplate)
	if err != nil {
		return err
	}
	var document strings.Builder
	if err := layout.Execute(&document, content); err != nil {
		return err
	}
	// The template escapes markup, and leaves control characters.
	_, err = io.WriteString(w, strings.Join(safeLines(document.String()), "\n")+"\n")
	return err
}

func pageOf(report *checks.Report) page {
	entries, history := entriesOf(report), historyCounts(report)
	// A checkout with CRLF must not change the digests.
	style, script := strings.ReplaceAll(pageStyle, "\r", ""), strings.ReplaceAll(pageScript, "\r", "")
	const spotsShown = 3
	spots := blindSpotsOf(report.Collect, report.Checks...)
	shown := min(len(spots), spotsShown)
	return page{
		Report: report, Headline: headline(report), Rollout: scopeOf(report), Facts: clusterOf(report), First: firstStep(report, entries),
		QualifiedGo: qualifiedGo(report), GapsTitle: gapsTitle(report), ChangeView: changeOf(report),
		Entries: entries, Gone: resolvedEntries(report), BlindSpots: spots[:shown], FoldedSpots: spots[shown:],
		Filter: filterChoicesOf(report), Blocked: report.Verdict == checks.NoGo,
		Chains:   slices.DeleteFunc(slices.Clone(entries), func(e *entry) bool { return e.Explained == 0 }),
		Timeline: timelineOf(report), PlanLines: planOf(report), GateLines: gatesOf(report), NoteLines: notesOf(report),
		Severities: severitiesOf(report), New: history[checks.New], Persisting: history[checks.Persisting], ResolvedCount: history[checks.Resolved],
		Policy: "default-src 'none'; base-uri 'none'; form-action 'none'; style-src " + digest(style) + "; script-src " + digest(script),
		Style:  template.CSS(style), Script: template.JS(script), //nolint:gosec // Both are embedded files.
	}
}

func severitiesOf(report *checks.Report) []severityCount {
	count := severityCounts(report)
	var present []severityCount
	for _, severity := range []checks.Severity{checks.Block, checks.Warn, checks.Info} {
		if count[severity] > 0 {
			present = append(present, severityCount{severity, count[severity]})
		}
	}
	return present
}

func fold(e *entry) shownInstances {
	open, rest := e.abridged(instancesShown[e.Severity])
	if len(rest) == 0 {
		return shownInstances{Open: open}
	}
	return shownInstances{open, e.Instances()[len(open):], moreOf(rest)}
}

func digest(source string) string {
	sum := sha256.Sum256([]byte(source))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// toneOf is the class that colours a line of a change by its sign.
func toneOf(line string) string {
	return cmp.Or(map[ink]string{green: "pass", red: "block", yellow: "warn"}[signInk(line)], "info")
}
