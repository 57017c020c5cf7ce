package report

import (
	"encoding/json"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/rolloutplan"
)

func finished(t *testing.T) *checks.Report {
	text, err := os.ReadFile("../control/rollout/history/testdata/history-v1.json")
	require.NoError(t, err)
	var entry struct{ Report *checks.Report }
	require.NoError(t, json.Unmarshal(text, &entry))
	return entry.Report
}

func TestEveryFormatTellsWhatHappened(t *testing.T) {
	report := finished(t)
	requireGolden(t, "history.txt", render(t, textIn(Style{Width: 100}), report))
	report.History.Outcome, report.History.Events[0].By = rolloutplan.Aborted, "<script>\x1b[2J"
	for name, write := range map[string]func(io.Writer, *checks.Report) error{
		"text": textIn(Style{}), "markdown": Markdown, "html": HTML, "sarif": SARIF,
		"junit": func(w io.Writer, report *checks.Report) error { return JUnit(w, report, false) },
	} {
		written := strings.ReplaceAll(render(t, write, report), `\`, "")
		for _, said := range []string{"was aborted", "CHG-1234", "the volume is detached", "(9m)", "(6m)", "shop/cart was down"} {
			assert.Contains(t, written, said, name)
		}
		assert.NotContains(t, written, "\x1b", name)
	}
	assert.NotContains(t, render(t, HTML, report), "by <script>")
}

func TestAPlannedStopIsNoError(t *testing.T) {
	report := &checks.Report{Verdict: checks.Incomplete, OutOfWindow: true, Errors: []string{"no node fits in what is left of the window"}}
	assert.Equal(t, "stopped as planned, since nothing more fits in the window", headline(report))
}
