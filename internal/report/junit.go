package report

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"example.com/flightgate/checks"
)

// Spyglass cuts a field at 10,000 bytes.
const (
	longestBody    = 8000
	longestMessage = 400
)

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	junitTotals
	Suite junitSuite `xml:"testsuite"`
}

type junitTotals struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
	Time     string `xml:"time,attr"`
}

type junitSuite struct {
	junitTotals
	Skipped    int             `xml:"skipped,attr"`
	Timestamp  string          `xml:"timestamp,attr,omitempty"`
	Properties []junitProperty `xml:"properties>property"`
	Cases      []junitCase     `xml:"testcase"`
}

type junitProperty struct {
	Name  string `xml:"name,attr"`
	Value string `xml:"value,attr"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	Time    string        `xml:"time,attr"`
	Failure *junitOutcome `xml:"failure"`
	Error   *junitOutcome `xml:"error"`
	Skipped *junitOutcome `xml:"skipped"`
	Out     string        `xml:"system-out,omitempty"`
	Err     string        `xml:"system-err,omitempty"`
}

type junitOutcome struct {
	Type    string `xml:"type,attr,omitempty"`
	Message string `xml:"message,attr"`
	Body    string `xml:",chardata"`
}

// JUnit writes one stably named case for each check, and one more when the run itself failed.
// With flakes, a check that warns is a failing and a passing case of one name, which OpenShift CI shows as a flake.
func JUnit(w io.Writer, report *checks.Report, flakes bool) error {
	name := "flightgate." + Safe(string(report.Phase))
	suite := junitSuite{junitTotals: junitTotals{Name: name}, Properties: junitProperties(report)}
	if !report.CapturedAt.IsZero() {
		suite.Timestamp = report.CapturedAt.UTC().Format("2006-01-02T15:04:05")
	}
	causes := map[string]located{}
	for check, finding := range report.Findings() {
		causes[finding.ID] = located{check, finding}
	}
	var took time.Duration
	for _, result := range report.Checks {
		took += result.Took
		c := junitCase{Class: name + "." + Safe(cmp.Or(result.Category, "custom")), Name: Safe(result.ID), Time: seconds(result.Took)}
		body := junitBody(report, result, causes)
		warns := len(result.Findings) > 0 && result.Findings[0].Severity == checks.Warn
		waived := slices.IndexFunc(result.Findings, func(f checks.Finding) bool { return f.Waiver != nil })
		switch {
		case result.Status == checks.StatusBlock || warns && report.Strict:
			c.Failure = junitFailure(result, body)
		case result.Status == checks.StatusUnknown:
			c.fail(strings.Join(distinct(result.Gaps, func(gap checks.Gap) string { return gap.Cause }), "; "), body)
		case result.Status == checks.StatusSkip:
			c.Skipped = &junitOutcome{Message: junitMessage(result.Skipped), Body: Safe(result.Skipped)}
		case !warns && waived >= 0:
			c.Skipped = &junitOutcome{Message: junitMessage(waiverOf(&result.Findings[waived])), Body: body}
		default:
			if warns && flakes {
				flake := c
				flake.Failure = junitFailure(result, body)
				suite.add(flake)
			}
			c.Out = body
		}
		suite.add(c)
	}
	if lines := historyLines(report, 50); len(lines) > 0 {
		suite.add(junitCase{Class: name + ".run", Name: "history", Time: seconds(0), Out: shorten(strings.Join(safeLines(strings.Join(lines, "\n")), "\n"), longestBody)})
	}
	if len(report.Errors) > 0 {
		c, failures := junitCase{Class: name + ".run", Name: "run", Time: seconds(0)}, strings.Join(report.Errors, "; ")
		c.fail(failures, shorten(Safe(failures), longestBody))
		suite.add(c)
	}
	suite.Time = seconds(took)
	document, err := xml.MarshalIndent(junitSuites{junitTotals: suite.junitTotals, Suite: suite}, "", "  ")
	if err != nil {
		return err
	}
	// Only bodies hold line breaks, and there they need no escape.
	_, err = io.WriteString(w, xml.Header+strings.ReplaceAll(string(document), "&#xA;", "\n")+"\n")
	return err
}

// fail marks a case that could not be evaluated. Spyglass shows system-err and not an error's body.
func (c *junitCase) fail(message, body string) {
	c.Error, c.Err = &junitOutcome{Type: "unknown", Message: junitMessage(message), Body: body}, body
}

func (s *junitSuite) add(c junitCase) {
	s.Cases = append(s.Cases, c)
	s.Tests++
	switch {
	case c.Failure != nil:
		s.Failures++
	case c.Error != nil:
		s.Errors++
	case c.Skipped != nil:
		s.Skipped++
	}
}

func junitProperties(report *checks.Report) []junitProperty {
	var properties []junitProperty
	for _, property := range []junitProperty{
		{"verdict", string(report.Verdict)}, {"summary", report.Summary}, {"headline", junitHeadline(report)},
		{"pools", strings.Join(report.Pools, ",")}, {"to", report.To}, {"leftOut", strings.Join(changeOf(report).leftOut(longestBody/8), "; ")},
		{"cluster.id", report.Cluster.ID}, {"cluster.name", report.Cluster.Name}, {"cluster.version", report.Cluster.Version}, {"flightgate.version", report.Tool},
	} {
		if property.Value != "" {
			properties = append(properties, junitProperty{property.Name, Safe(property.Value)})
		}
	}
	return properties
}

// junitHeadline is empty where the verdict says it all.
func junitHeadline(report *checks.Report) string {
	caveats := report.Caveats
	if len(caveats) == 0 {
		return ""
	}
	return strings.ToUpper(string(report.Verdict)) + ", " + strings.Join(caveats, ", ")
}

func junitFailure(result checks.Result, body string) *junitOutcome {
	first := &result.Findings[0]
	message := first.Object.String() + ": " + first.Message
	if len(result.Findings) > 1 {
		message = checks.Count(len(result.Findings), "finding") + ", the first on " + message
	}
	return &junitOutcome{Type: Safe(first.Reason), Message: junitMessage(message), Body: body}
}

// junitBody stands alone, since a CI server shows one case at a time: it names causes that other checks found.
func junitBody(report *checks.Report, result checks.Result, causes map[string]located) string {
	lay := func(style Style) string {
		p := &printer{Style: style}
		p.blindSpots(blindSpotsOf(report.Collect, result))
		if holder := collectHolder(report); holder == result.ID {
			p.collect(report.Collect)
		} else if needsCollect(report, result) {
			p.blank()
			p.prose(0, plain, collectTitle+": see the case "+holder+".")
		}
		for _, e := range flatEntries(result.ID, result.Findings) {
			p.entries([]*entry{e})
			roots := distinct(e.Findings, func(f *checks.Finding) string {
				if cause, ok := causes[f.CausedBy]; ok {
					return cause.check + "/" + cause.Reason + " of " + cause.Object.String()
				}
				return ""
			})
			if len(roots) > 0 {
				p.prose(labelWidth, plain, "Caused by "+checks.List(roots))
			}
		}
		for _, note := range result.Notes {
			p.prose(0, plain, note)
		}
		return strings.TrimLeft(p.out.String(), "\n")
	}
	body := lay(Style{Wide: true})
	if len(body) > longestBody {
		body = lay(Style{})
	}
	if len(body) > longestBody {
		// Half a command is worse than none.
		body = body[:strings.LastIndexByte(body[:longestBody], '\n')+1] + "[cut short: the JSON report has every finding]\n"
	}
	return body
}

func needsCollect(report *checks.Report, result checks.Result) bool {
	return report.Collect != "" && slices.ContainsFunc(result.Gaps, func(gap checks.Gap) bool { return gap.Remedy == report.Collect })
}

// collectHolder names the case that shows the command which completes a dump.
func collectHolder(report *checks.Report) string {
	for _, result := range report.Checks {
		if needsCollect(report, result) {
			return result.ID
		}
	}
	return ""
}

func junitMessage(text string) string { return shorten(Safe(text), longestMessage) }

func shorten(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.3f", d.Seconds()) }
