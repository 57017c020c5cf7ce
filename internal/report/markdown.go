package report

import (
	"fmt"
	"io"
	"regexp"
	"strings"

	"example.com/flightgate/checks"
)

// markdownRoom is what findings may take of a GitHub comment's 65,536 characters.
const markdownRoom = 50_000

var markdownSigns = map[string]string{
	"go": "✅", "pass": "✅", "no-go": "⛔", "block": "⛔", "incomplete": "❓", "unknown": "❓", "warn": "⚠️", "info": "ℹ️", "skip": "➖",
}

// Markdown writes the report for a pull request or a CI job's summary.
func Markdown(w io.Writer, report *checks.Report) error {
	m := &markdown{}
	entries := entriesOf(report)
	change := changeOf(report)
	m.change(change)
	heading := "## %s %s: %s"
	if qualifiedGo(report) {
		heading = "## %s %s, %s"
	}
	m.block("", heading, markdownSigns[string(report.Verdict)], strings.ToUpper(string(report.Verdict)), headline(report))
	if report.Summary != "" {
		m.block("", "%s", report.Summary)
	}
	m.block("", "%s", describeRun(report))
	if comparison := comparisonOf(report); comparison != "" {
		m.block("", "%s", comparison)
	}
	if first := firstStep(report, entries); first.Advice != "" {
		m.block("", "**First:** %s.", first.Advice)
		m.fence("", "sh", first.Fix)
	}
	m.list("Errors", report.Errors)
	m.list("What happened", historyLines(report, 50))
	if len(entries) > 0 {
		m.block("", "### Findings")
	}
	for _, e := range entries {
		m.entry("", "", e)
	}
	for i, spot := range blindSpotsOf(report.Collect, report.Checks...) {
		if i == 0 {
			m.block("", "### %s", gapsTitle(report))
		}
		m.block("", "- **%s**: %s", strings.Join(spot.Checks, ", "), spot.Says())
		m.fence("  ", "sh", spot.Remedy())
	}
	if report.Collect != "" {
		m.block("", "%s:", collectTitle)
		m.fence("", "sh", report.Collect)
	}
	m.list("Resolved", resolvedOf(report))
	m.list("Rollout", planOf(report))
	m.widths(report)
	m.list("Gate", gatesOf(report))
	m.list("Left out", change.leftOut(changeRoom/20))
	m.list("Notes", notesOf(report))
	m.checks(report)
	_, err := io.WriteString(w, m.out.String())
	return err
}

// markdown builds a document. Formats are markup; arguments are text, and are escaped.
type markdown struct {
	out strings.Builder
	cut bool
}

func (m *markdown) entry(indent, link string, e *entry) {
	if m.full() {
		return
	}
	m.block(indent, "- %s "+link+"**%s**: %s", markdownSigns[string(e.Severity)], e.Title(), e.Marked())
	indent += "  "
	shown, rest := e.abridged(instancesShown[e.Severity])
	for _, findings := range shown {
		m.block(indent, "%s", e.Says(findings[0]))
		if len(findings) > 1 {
			m.block(indent, "Likewise %s", namesOf(findings[1:]))
		}
		if e.Waived {
			m.block(indent, "%s", waiverOf(findings[0]))
		} else {
			m.fence(indent, "sh", findings[0].Fix)
		}
	}
	if len(rest) > 0 {
		m.block(indent, "%s", moreOf(rest))
	}
	for _, effect := range e.Effects {
		m.entry(indent, "causes ", effect)
	}
}

// full says so in the document, once, when there is no room for another entry.
func (m *markdown) full() bool {
	if !m.cut && m.out.Len() > markdownRoom {
		m.cut = true
		m.block("", "Cut short: the JSON and HTML reports have every finding.")
	}
	return m.cut
}

func (m *markdown) checks(report *checks.Report) {
	m.block("", "### Checks")
	m.line("", "| Check | Status | Question |\n|---|---|---|")
	for _, result := range report.Checks {
		status := string(result.Status)
		if result.Skipped != "" {
			status += ": " + result.Skipped
		}
		m.line("", "| %s | %s %s | %s |", result.ID, markdownSigns[string(result.Status)], status, result.Question)
	}
}

func (m *markdown) list(heading string, items []string) {
	if len(items) == 0 {
		return
	}
	m.block("", "### %s", heading)
	for _, item := range items {
		m.line("", "- %s", item)
	}
	m.out.WriteByte('\n')
}

func (m *markdown) block(indent, format string, texts ...string) {
	m.line(indent, format+"\n", texts...)
}

func (m *markdown) line(indent, format string, texts ...string) {
	escaped := make([]any, len(texts))
	for i, text := range texts {
		escaped[i] = escapeMarkdown(text)
	}
	m.out.WriteString(indent + fmt.Sprintf(format, escaped...) + "\n")
}

func (m *markdown) fence(indent, language, code string) {
	if code == "" {
		return
	}
	lines := safeLines(code)
	fence := backticksBeyond(strings.Join(lines, "\n"), 3)
	m.out.WriteString(indent + fence + language + "\n" + indent + strings.Join(lines, "\n"+indent) + "\n" + indent + fence + "\n\n")
}

// inertWord is a word that no dialect of Markdown reads as markup, a link, a mention or an emoji.
var inertWord = regexp.MustCompile(`^(\(?--)?[("']?[\pL\pN\pM\p{So}][\pL\pN\pM\p{So}/.,;'"%=+?()-]*(:(\d\d)?)?[,.;)]*$`)

// opensList is a word that would make a list of the line that it starts.
var opensList = regexp.MustCompile(`^\d+[.)]$`)

// escapeMarkdown sets every doubtful word as code. A backslash would not stop GitHub from making links and mentions.
func escapeMarkdown(text string) string {
	words := strings.Fields(Safe(text))
	for i, word := range words {
		inert := inertWord.MatchString(word) && !strings.Contains(strings.ToLower(word), "www.")
		if inert && (i > 0 || !opensList.MatchString(word)) {
			continue
		}
		// A bar ends a table's cell even inside code.
		word = strings.ReplaceAll(word, "|", "¦")
		ticks := backticksBeyond(word, 1)
		if len(ticks) > 1 {
			word = " " + word + " "
		}
		words[i] = ticks + word + ticks
	}
	return strings.Join(words, " ")
}

// backticksBeyond returns a run of backticks that text does not hold.
func backticksBeyond(text string, least int) string {
	run := 0
	for _, r := range text {
		if run++; r != '`' {
			run = 0
		}
		least = max(least, run+1)
	}
	return strings.Repeat("`", least)
}
