package report

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
)

func TestEveryFormatTellsWhatThePlanCannotPromise(t *testing.T) {
	for want, change := range map[string]func(*checks.Plan){
		"it can start no node: it is paused": func(plan *checks.Plan) { plan.Pools[0].Blocked = "it is paused" },
		"for what was seen":                  func(plan *checks.Plan) { plan.Incomplete = true },
		"not coming back":                    func(plan *checks.Plan) { plan.Outages[0].Endless = true },
	} {
		report := troubled()
		report.Plan = planFor(3, 1)
		change(report.Plan)
		var text, markdown, page strings.Builder
		require.NoError(t, Text(&text, report, Style{}))
		require.NoError(t, Markdown(&markdown, report))
		require.NoError(t, HTML(&page, report))
		for _, out := range []string{text.String(), markdown.String(), page.String()} {
			assert.Contains(t, strings.Join(strings.Fields(out), " "), want)
		}
	}
}

func TestALostPodIsNotDrawnAsComingBack(t *testing.T) {
	report := troubled()
	report.Plan = planFor(3, 1)
	report.Plan.Outages[0].Endless = true
	var page strings.Builder
	require.NoError(t, HTML(&page, report))
	assert.Contains(t, page.String(), `<rect class="lost"`)
	assert.NotContains(t, page.String(), `<rect class="down"`)
	assert.Contains(t, page.String(), "does not come back</td>")
}
