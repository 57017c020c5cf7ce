package report

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/flightgate/checks"
)

func TestTimeThatRanOutIsNotCalledMissingEvidence(t *testing.T) {
	gap := checks.Gap{Cause: "the check did not finish: --timeout 1s ran out", Remedy: "# Give it more time", Unfinished: true}
	report := &checks.Report{Verdict: checks.Incomplete, Plan: planFor(2, 1), Checks: []checks.Result{{ID: "drain", Status: checks.StatusUnknown, Gaps: []checks.Gap{gap}}}}
	report.Plan.Incomplete = true
	for _, format := range []func(io.Writer, *checks.Report) error{textIn(Style{Width: 200}), Markdown, HTML} {
		text := render(t, format, report)
		assert.Contains(t, text, "1 check ran out of time")
		assert.Contains(t, text, "Give it more time")
		assert.NotContains(t, strings.ToLower(text), "missing evidence")
		assert.NotContains(t, text, "evidence is missing")
	}
}
