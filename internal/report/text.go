package report

import (
	"cmp"
	"io"
	"strings"

	"example.com/flightgate/checks"
)

// Text writes the report for a person: the change if there is one, the verdict and the first step, then each root cause above what it causes.
func Text(w io.Writer, report *checks.Report, style Style) error {
	p := &printer{Style: style}
	entries := entriesOf(report)
	first := firstStep(report, entries)
	p.change(changeOf(report))
	p.opening(report, first)
	for _, failure := range report.Errors {
		p.blank()
		p.labelled(0, "error", plain, failure)
	}
	// Missing evidence is listed after the blockers and before the warnings.
	blockers := 0
	for blockers < len(entries) && entries[blockers].Gravest == checks.Block {
		blockers++
	}
	p.entries(entries[:blockers])
	p.blindSpots(blindSpotsOf(report.Collect, report.Checks...))
	p.collect(report.Collect)
	p.entries(entries[blockers:])
	p.closing(report)
	// The top of a long report has scrolled away by now.
	if strings.Count(p.out.String(), "\n") > screenLines {
		p.blank()
		p.verdict(report)
		p.step(first)
		p.shell(labelWidth, first.Fix)
	}
	_, err := io.WriteString(w, p.out.String())
	return err
}

// labelWidth is the column in which an entry's text starts, after "BLOCK" or "WARN".
const labelWidth = 7

const screenLines = 23

// instancesShown is how many fixes of one entry are spelt out.
var instancesShown = map[checks.Severity]int{checks.Block: 3, checks.Warn: 2, checks.Info: 1}

// printer lays out text. Whatever it is given passes through Safe.
type printer struct {
	Style
	out strings.Builder
	// cut is set once a finding was counted and not shown.
	cut bool
	// given holds the commands shown under this root cause. A consequence does not repeat one.
	given map[string]bool
}

// opening leaves out the first step's fix, which is that of the entry beneath it.
func (p *printer) opening(report *checks.Report, first step) {
	p.verdict(report)
	p.step(first)
	p.prose(0, faint, describeRun(report))
	if comparison := comparisonOf(report); comparison != "" {
		p.prose(0, faint, comparison)
	}
}

func (p *printer) verdict(report *checks.Report) {
	if qualifiedGo(report) {
		p.hanging(0, "GO, ", inks[string(checks.Go)], bold, headline(report))
		return
	}
	p.labelled(0, string(report.Verdict), bold, headline(report))
	if report.Summary != "" {
		p.prose(0, plain, report.Summary)
	}
}

func (p *printer) step(first step) {
	if first.Advice != "" {
		p.hanging(0, "First: ", bold, plain, first.Advice)
	}
}

func (p *printer) entries(entries []*entry) {
	for _, e := range entries {
		p.blank()
		p.given = map[string]bool{}
		p.entry(0, e)
	}
}

func (p *printer) entry(depth int, e *entry) {
	// A long chain stops moving right, or it would leave no room for its text.
	margin := 2 * min(depth, 4)
	label, title := strings.ToUpper(string(e.Severity)), e.Title()+": "+e.Marked()
	if depth > 0 {
		p.hanging(margin-2, pad("└ "+label, 2+labelWidth), inks[string(e.Severity)], bold, title)
	} else {
		p.labelled(0, label, bold, title)
	}
	p.instances(margin+labelWidth, e)
	for _, effect := range e.Effects {
		p.entry(depth+1, effect)
	}
}

func (p *printer) instances(margin int, e *entry) {
	if p.Wide {
		for _, finding := range e.Findings {
			p.instance(margin, e, instance{finding})
		}
		return
	}
	shown, rest := e.abridged(instancesShown[e.Severity])
	for _, findings := range shown {
		p.instance(margin, e, findings)
	}
	if len(rest) > 0 {
		p.cut = true
		p.prose(margin, faint, moreOf(rest))
	}
}

func (p *printer) instance(margin int, e *entry, findings instance) {
	first := findings[0]
	if len(e.Findings) > 1 {
		p.hanging(margin-2, "- ", faint, plain, e.Says(first))
	} else {
		p.prose(margin, plain, first.Message)
	}
	if len(findings) > 1 {
		p.cut = true
		p.prose(margin, faint, "Likewise "+namesOf(findings[1:]))
	}
	if first.Waiver != nil {
		p.prose(margin, faint, waiverOf(first))
		return
	}
	gist := cmp.Or(commandsOf(first.Fix), first.Fix)
	switch {
	case !p.Wide && e.Severity == checks.Info:
		p.cut = true
	case !p.Wide && p.given[gist]:
		p.prose(margin, faint, "The fix is as above.")
	default:
		p.given[gist] = gist != ""
		p.shell(margin, first.Fix)
	}
}

func (p *printer) blindSpots(spots []blindSpot) {
	const margin, spotsShown, remediesShown = len("UNKNOWN  "), 3, 2
	// An account without a role is refused every kind, each in other words.
	if !p.Wide && len(spots) > spotsShown+1 {
		p.cut = true
		spots = append(spots[:spotsShown:spotsShown], summaryOf(spots[spotsShown:]))
	}
	for _, spot := range spots {
		p.blank()
		p.labelled(0, "unknown", bold, strings.Join(spot.Checks, ", "))
		p.prose(margin, plain, spot.Says())
		if p.Wide || len(spot.Remedies) <= remediesShown+1 {
			p.shell(margin, spot.Remedy())
			continue
		}
		p.cut = true
		p.shell(margin, strings.Join(spot.Remedies[:remediesShown], "\n"))
		p.prose(margin, faint, "and "+checks.Count(len(spot.Remedies)-remediesShown, "more command"))
	}
}

func (p *printer) collect(command string) {
	if command != "" {
		p.blank()
		p.prose(0, bold, collectTitle+":")
		p.shell(2, command)
	}
}

func (p *printer) closing(report *checks.Report) {
	p.blank()
	colour := plain
	row := func(label string, lines ...string) {
		for _, line := range lines {
			if line != "" {
				p.hanging(0, pad(label, 10), bold, colour, line)
				label = ""
			}
		}
	}
	most := 10
	if p.Wide {
		most = 0
	}
	row("History", historyLines(report, most)...)
	row("Resolved", resolvedOf(report)...)
	row("Rollout", planOf(report)...)
	row("Widths", widthLines(report)...)
	row("Gate", gatesOf(report)...)
	colour = faint
	row("Passed", strings.Join(checksWith(report, checks.StatusPass), ", "))
	row("Skipped", skipsOf(report)...)
	row("Left out", changeOf(report).leftOut(0)...)
	row("Notes", notesOf(report)...)
	if p.cut {
		row("More", "-o wide leaves nothing out")
	}
}

func (p *printer) blank() { p.out.WriteByte('\n') }

// labelled writes a verdict, status or severity in its colour, and text beside it.
func (p *printer) labelled(margin int, label string, colour ink, text string) {
	p.hanging(margin, pad(strings.ToUpper(label)+"  ", labelWidth), cmp.Or(inks[strings.ToLower(label)], bold), colour, text)
}

func (p *printer) prose(margin int, colour ink, text string) {
	p.hanging(margin, "", plain, colour, text)
}

// hanging wraps text to the right of a label.
func (p *printer) hanging(margin int, label string, labelColour, colour ink, text string) {
	label = Safe(label)
	indent := margin + columns(label)
	lead := strings.Repeat(" ", margin) + p.paint(labelColour, label)
	for _, line := range fill(strings.Fields(Safe(text)), roomIn(p.Width, indent)) {
		p.out.WriteString(lead + p.paint(colour, line) + "\n")
		lead = strings.Repeat(" ", indent)
	}
}

// shell writes lines that can be selected and pasted, so nothing but spaces stands before them.
func (p *printer) shell(margin int, text string) {
	if text == "" {
		return
	}
	for _, line := range layOutShell(text, strings.Repeat(" ", margin), p.Width) {
		colour := faint
		if isCommand(line) {
			colour = cyan
		}
		p.out.WriteString(p.paint(colour, line) + "\n")
	}
}

func pad(text string, width int) string {
	return text + strings.Repeat(" ", max(0, width-columns(text)))
}
