// Package reference describes checks: as JSON, for a terminal, and as the manual's page.
package reference

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/report"
)

const textWidth = 100

// Document is the JSON form of a list of checks.
type Document struct {
	APIVersion string  `json:"apiVersion"`
	Kind       string  `json:"kind"`
	Checks     []entry `json:"checks"`
}

type entry struct {
	ID       string   `json:"id"`
	Category string   `json:"category,omitempty"`
	Question string   `json:"question,omitempty"`
	Doc      string   `json:"doc,omitempty"`
	Reads    []string `json:"reads"`
	Reasons  []reason `json:"reasons"`
}

type reason struct {
	Name     string          `json:"name"`
	Severity checks.Severity `json:"severity"`
	Doc      string          `json:"doc,omitempty"`
	Fix      string          `json:"fix,omitempty"`
}

// Catalog describes checks for programs.
func Catalog(list []checks.Check) Document {
	document := Document{APIVersion: checks.APIVersion, Kind: "CheckList", Checks: []entry{}}
	for _, check := range list {
		reasons := make([]reason, len(check.Reasons))
		for i, declared := range check.Reasons {
			reasons[i] = reason{declared.Name, declared.Severity, declared.Doc, declared.Fix}
		}
		document.Checks = append(document.Checks, entry{check.ID, check.Category, check.Question, check.Doc, reads(check), reasons})
	}
	return document
}

// reads names the kinds that a check reads, as a user knows them.
func reads(check checks.Check) []string {
	names := []string{}
	for _, kind := range check.Kinds() {
		info := kind.Info()
		if info.OnlyName != "" {
			names = append(names, info.Kind+" "+strings.TrimPrefix(info.OnlyNamespace+"/"+info.OnlyName, "/"))
		} else {
			names = append(names, info.Kind)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// List writes one line for each check.
func List(w io.Writer, list []checks.Check) error {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, "ID\tCATEGORY\tQUESTION")
	for _, check := range list {
		_, _ = fmt.Fprintf(table, "%s\t%s\t%s\n", check.ID, check.Category, report.Safe(check.Question))
	}
	_ = table.Flush()
	_, err := io.WriteString(w, text.String())
	return err
}

// Explain writes all that there is to say of one check.
func Explain(w io.Writer, check checks.Check) error {
	var text strings.Builder
	text.WriteString(wrap(check.ID+": "+check.Question, "") + "\n")
	for paragraph := range strings.SplitSeq(strings.TrimSpace(check.Doc), "\n\n") {
		// A list or a table keeps its lines.
		if strings.HasPrefix(paragraph, "- ") || strings.HasPrefix(paragraph, "|") || strings.Contains(paragraph, "\n- ") {
			for line := range strings.Lines(paragraph) {
				text.WriteString(report.Safe(strings.TrimSuffix(line, "\n")) + "\n")
			}
			text.WriteString("\n")
		} else if paragraph != "" {
			text.WriteString(wrap(paragraph, "") + "\n")
		}
	}
	for _, declared := range check.Reasons {
		fmt.Fprintf(&text, "%s (%s)\n%s", declared.Name, declared.Severity, wrap(declared.Doc, "    "))
		if declared.Fix != "" {
			text.WriteString(wrap("Fix: "+declared.Fix, "    "))
		}
	}
	text.WriteString("\n" + wrap("Reads: "+strings.Join(reads(check), ", "), ""))
	_, err := io.WriteString(w, text.String())
	return err
}

func wrap(paragraph, indent string) string {
	var text, line string
	for word := range strings.FieldsSeq(paragraph) {
		if line != "" && len(indent)+len(line)+len(word) > textWidth {
			text, line = text+indent+strings.TrimSpace(line)+"\n", ""
		}
		line += report.Safe(word) + " "
	}
	if line != "" {
		text += indent + strings.TrimSpace(line) + "\n"
	}
	return text
}

const preamble = `# Checks

<!-- Generated: go run ./cmd/flightgate checks -o markdown > docs/reference/checks.md -->

Each reason is listed with its usual severity. A finding can be more or less severe, as its text says, and a
[policy](configuration.md) can change or waive it. The same help is in ` + "`flightgate checks ID`" + `.

| Check | Question |
|---|---|
`

// Markdown writes the manual's page.
func Markdown(w io.Writer, list []checks.Check) error {
	cell := strings.NewReplacer("|", `\|`, "\n", " ").Replace
	var text strings.Builder
	text.WriteString(preamble)
	for _, check := range list {
		fmt.Fprintf(&text, "| [`%s`](#%[1]s) | %s |\n", check.ID, cell(check.Question))
	}
	for _, check := range list {
		fmt.Fprintf(&text, "\n## %s\n\n%s\n\n%s\n\n", check.ID, check.Question, strings.TrimSpace(check.Doc))
		text.WriteString("| Reason | Severity | What is wrong | Fix |\n|---|---|---|---|\n")
		for _, declared := range check.Reasons {
			fmt.Fprintf(&text, "| `%s` | %s | %s | %s |\n", declared.Name, declared.Severity, cell(declared.Doc), cell(declared.Fix))
		}
		fmt.Fprintf(&text, "\nReads: %s.\n", strings.Join(reads(check), ", "))
	}
	_, err := io.WriteString(w, text.String())
	return err
}
