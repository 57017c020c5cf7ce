package report

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/rolloutplan"
)

func TestEveryFormatTellsWhatThePlanCannotPromise(t *testing.T) {
	for want, change := range map[string]func(*rolloutplan.Plan){
		"it can start no node: it is paused": func(plan *rolloutplan.Plan) { plan.Pools[0].Blocked = "it is paused" },
		"for what was seen":                  func(plan *rolloutplan.Plan) { plan.Incomplete = true },
		"not coming back":                    func(plan *rolloutplan.Plan) { plan.Outages[0].Endless = true },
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

func TestAWidthPromisesOnlyWhatWasRehearsed(t *testing.T) {
	for want, plan := range map[string]struct {
		rolloutplan.Plan
		option rolloutplan.WidthOption
	}{
		"no stall, no downtime (fits)":                                  {},
		"stalls not known, downtime not known (fits if nothing stalls)": {Plan: rolloutplan.Plan{Incomplete: true}},
		"stalls on 40 nodes and may stall on 1 node, downtime not known (fits if nothing stalls)": {
			rolloutplan.Plan{Unrehearsed: []string{"nfs"}}, rolloutplan.WidthOption{Stalls: 41, CertainStalls: 40},
		},
		"no stall, 1 workload down for good and 2 workloads down for 5 min (fits)": {option: rolloutplan.WidthOption{WorkloadsDown: 3, WorkloadsLost: 1, DowntimeSeconds: 300}},
		"can start no node, no downtime":                                           {option: rolloutplan.WidthOption{Blocked: true}},
	} {
		plan.option.MaxUnavailable, plan.option.Seconds = 2, 600
		plan.Pools = []rolloutplan.PoolPlan{{Name: "worker", Options: []rolloutplan.WidthOption{plan.option}}}
		assert.Equal(t, []string{"worker at 2: 10 min, " + want}, widthLines(&checks.Report{Scope: checks.Scope{WindowSeconds: 3600}, Plan: &plan.Plan}))
	}
}
