package report

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/change"
)

func withChange(files ...change.Entry) *checks.Report {
	report := troubled()
	report.Change = &change.Summary{
		Objects: []change.ObjectSummary{{Object: cluster.Ref{Kind: "MachineConfig", Name: "50-site"}, Location: &change.Location{File: "./my site/50.yaml", Line: 3}}},
		Pools:   []change.PoolSummary{{Name: "a", Nodes: 2, Files: files}, {Name: "b", Nodes: 3, Drain: true, Files: files}},
	}
	return report
}

func TestPoolsThatDifferAlikeShareOneList(t *testing.T) {
	text := render(t, textIn(Style{}), withChange(change.Entry{Name: "/etc/motd", Action: "removed"}))
	require.Contains(t, text, "  Pool a: 2 nodes, no drain and no reboot\n  Pool b: 3 nodes, drain and no reboot\n    - file /etc/motd\n")
	require.Contains(t, text, "Plan: 0 to add, 0 to change, 1 to remove on 5 nodes in 2 pools: 3 drains, 0 reboots")
}

func TestALargeChangeLeavesRoomForTheVerdictInAComment(t *testing.T) {
	var files []change.Entry
	for i := range 2000 {
		files = append(files, change.Entry{Name: fmt.Sprint("/etc/", i), Action: "added", Diff: strings.Repeat("+line\n", 100)})
	}
	document := render(t, Markdown, withChange(files...))
	require.Less(t, len(document), 65_536)
	require.Contains(t, document, "more are in the JSON and HTML reports")
	require.NotContains(t, document, "Cut short")
}

func TestAChangesTextStaysText(t *testing.T) {
	for _, poison := range hostile {
		report := withChange(change.Entry{Name: poison, Action: "added", Diff: "+" + poison})
		for _, format := range []func(io.Writer, *checks.Report) error{textIn(Style{}), Markdown, HTML, SARIF} {
			require.False(t, strings.ContainsAny(render(t, format, report), "\x00\a\b\r\x1b\x7f\u009b\u202e"), "%q", poison)
		}
		require.NotContains(t, render(t, HTML, report), "<script>window")
		require.NotContains(t, render(t, textIn(Style{}), report), "\nGO")
	}
}

func TestSARIFPlacesEveryFindingInAFile(t *testing.T) {
	report := withChange()
	report.Errors = []string{"a write failed"}
	var log sarifLog
	require.NoError(t, json.Unmarshal([]byte(render(t, SARIF, report)), &log))
	run := log.Runs[0]
	require.False(t, run.Invocations[0].Successful)
	require.NotEmpty(t, run.Results)
	for _, result := range run.Results {
		require.Equal(t, result.RuleID, run.Tool.Driver.Rules[result.RuleIndex].ID)
		require.Equal(t, "my%20site/50.yaml", result.Locations[0].Physical.Artifact.URI)
	}
}
