package report

import (
	"io"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/change"
)

type sarifLog struct {
	Schema  string     `json:"$schema"`
	Version string     `json:"version"`
	Runs    []sarifRun `json:"runs"`
}

type sarifRun struct {
	Tool struct {
		Driver struct {
			Name    string      `json:"name"`
			Version string      `json:"version,omitempty"`
			Rules   []sarifRule `json:"rules"`
		} `json:"driver"`
	} `json:"tool"`
	Invocations []sarifInvocation `json:"invocations"`
	ColumnKind  string            `json:"columnKind"`
	Results     []sarifResult     `json:"results"`
}

type sarifText struct {
	Text string `json:"text"`
}

// linkText matches the brackets of [text](target), which SARIF shows as a link. Others stay, since a fix has them in its commands.
var linkText = regexp.MustCompile(`\\*\[[^\[]*\]\(|\\*\]\(`)

var linkEscaper = strings.NewReplacer(`\`, `\\`, `[`, `\[`, `]`, `\]`)

// sarifMessage keeps text from a cluster from becoming a link.
func sarifMessage(text string) sarifText {
	return sarifText{linkText.ReplaceAllStringFunc(text, linkEscaper.Replace)}
}

type sarifRule struct {
	ID               string    `json:"id"`
	Name             string    `json:"name"`
	ShortDescription sarifText `json:"shortDescription"`
	Help             sarifText `json:"help"`
}

type sarifInvocation struct {
	Successful    bool                `json:"executionSuccessful"`
	Notifications []sarifNotification `json:"toolExecutionNotifications,omitempty"`
}

type sarifNotification struct {
	Level   string    `json:"level"`
	Message sarifText `json:"message"`
}

type sarifResult struct {
	RuleID       string             `json:"ruleId"`
	RuleIndex    int                `json:"ruleIndex"`
	Level        string             `json:"level"`
	Message      sarifText          `json:"message"`
	Locations    []sarifLocation    `json:"locations"`
	Fingerprints map[string]string  `json:"partialFingerprints"`
	Suppressions []sarifSuppression `json:"suppressions,omitempty"`
}

type sarifSuppression struct {
	Kind          string `json:"kind"`
	Justification string `json:"justification"`
}

type sarifLocation struct {
	Physical *sarifPlace   `json:"physicalLocation,omitempty"`
	Logical  []sarifObject `json:"logicalLocations"`
}

type sarifObject struct {
	Name string `json:"fullyQualifiedName"`
	Kind string `json:"kind"`
}

type sarifPlace struct {
	Artifact struct {
		URI string `json:"uri"`
	} `json:"artifactLocation"`
	Region struct {
		Line   int `json:"startLine"`
		Column int `json:"startColumn,omitempty"`
	} `json:"region"`
}

var sarifLevels = map[checks.Severity]string{checks.Block: "error", checks.Warn: "warning", checks.Info: "note"}

// SARIF writes the findings as SARIF 2.1.0, which code scanning shows beside the lines of a pull request.
func SARIF(w io.Writer, report *checks.Report) error {
	run := sarifRun{ColumnKind: "unicodeCodePoints", Results: []sarifResult{}, Invocations: []sarifInvocation{sarifInvocationOf(report)}}
	driver := &run.Tool.Driver
	driver.Name, driver.Version, driver.Rules = "flightgate", report.Tool, []sarifRule{}
	for check, finding := range report.Findings() {
		result := sarifResultOf(report, check, finding)
		result.RuleIndex = slices.IndexFunc(driver.Rules, func(rule sarifRule) bool { return rule.ID == result.RuleID })
		if result.RuleIndex < 0 {
			result.RuleIndex = len(driver.Rules)
			driver.Rules = append(driver.Rules, sarifRule{
				ID: result.RuleID, Name: finding.Reason, ShortDescription: sarifText{result.RuleID},
				Help: sarifText{"`flightgate checks " + check + "` explains this reason and its fix."},
			})
		}
		run.Results = append(run.Results, result)
	}
	return JSON(w, sarifLog{Schema: "https://json.schemastore.org/sarif-2.1.0.json", Version: "2.1.0", Runs: []sarifRun{run}})
}

func sarifResultOf(report *checks.Report, check string, finding *checks.Finding) sarifResult {
	message, place := finding.Message, finding.Location
	if place != nil {
		message = strings.TrimPrefix(message, place.String()+": ")
	} else if report.Change != nil && len(report.Change.Objects) > 0 {
		// Code scanning refuses a result with no file, so a finding about the cluster stands at the start of the change.
		place = report.Change.Objects[0].Location
	}
	lines := safeLines(finding.Object.String() + ": " + message + "\n" + finding.Fix)
	result := sarifResult{
		RuleID: check + "/" + finding.Reason, Level: sarifLevels[finding.Severity], Message: sarifMessage(strings.Join(lines, "\n")),
		Locations:    []sarifLocation{{Physical: sarifPlaceOf(place), Logical: []sarifObject{{finding.Object.String(), "resource"}}}},
		Fingerprints: map[string]string{"flightgateId/v1": finding.ID},
	}
	if finding.Waiver != nil {
		result.Suppressions = []sarifSuppression{{"external", waiverOf(finding)}}
	}
	return result
}

func sarifPlaceOf(location *change.Location) *sarifPlace {
	if location == nil {
		return nil
	}
	uri := url.URL{Path: filepath.ToSlash(filepath.Clean(location.File))}
	if filepath.IsAbs(location.File) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	}
	place := &sarifPlace{}
	place.Artifact.URI, place.Region.Line, place.Region.Column = uri.String(), max(1, location.Line), location.Column
	return place
}

// sarifInvocationOf keeps a run that could not see from looking like one that found nothing.
func sarifInvocationOf(report *checks.Report) sarifInvocation {
	var notifications []sarifNotification
	add := func(level, text string) {
		notifications = append(notifications, sarifNotification{level, sarifMessage(Safe(text))})
	}
	for _, failure := range report.Errors {
		add("error", failure)
	}
	for _, spot := range blindSpotsOf(report.Collect, report.Checks...) {
		add("error", strings.Join(spot.Checks, ", ")+": "+spot.Says())
	}
	successful := len(notifications) == 0
	for _, line := range historyLines(report, 50) {
		add("note", "History: "+line)
	}
	for _, caveat := range report.Caveats {
		add("note", "Caveat: "+caveat)
	}
	for _, skipped := range changeOf(report).leftOut(0) {
		add("note", "Left out: "+skipped)
	}
	return sarifInvocation{successful, notifications}
}
