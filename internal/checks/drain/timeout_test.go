package drain

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
	"example.com/flightgate/checks/checktest"
)

// countdown is a context that ends once it has been asked a number of times.
type countdown struct {
	context.Context
	end  context.CancelCauseFunc
	left atomic.Int64
}

func (c *countdown) Err() error {
	if c.left.Add(-1) < 0 {
		c.end(errors.New("time is up"))
	}
	return c.Context.Err()
}

// cutShort judges a fixture again and again, each time stopping later, and returns the reports that were not finished.
func cutShort(t *testing.T, name string) (reports []*checks.Report) {
	t.Helper()
	fixture := checktest.Load(t, "testdata/"+name, Check.Kinds()...)
	runner := checks.Runner{Checks: []checks.Check{Check}, Settings: checks.DefaultSettings()}
	for asks := int64(0); ; asks += 1 + asks {
		ctx := &countdown{}
		ctx.Context, ctx.end = context.WithCancelCause(t.Context())
		ctx.left.Store(asks)
		report, err := runner.Run(ctx, fixture.Snapshot, checks.Request{Scope: fixture.Scope})
		ctx.end(nil)
		if err == nil {
			return reports
		}
		require.NotEqual(t, checks.Go, report.Verdict)
		require.Equal(t, []checks.Gap{{Cause: "the check did not finish: time is up", Unfinished: true}}, report.Checks[0].Gaps)
		require.True(t, report.Plan == nil || report.Plan.Incomplete)
		reports = append(reports, report)
	}
}

func TestAStallThatNoChoiceAvoidsBlocksAsSoonAsItIsFound(t *testing.T) {
	reports := cutShort(t, "budgets-that-allow-nothing.yaml")
	assert.Equal(t, checks.Incomplete, reports[0].Verdict)
	withoutPlan := 0
	for _, report := range reports[1:] {
		assert.Equal(t, checks.NoGo, report.Verdict)
		assert.Empty(t, report.Checks[0].Skipped)
		if report.Plan == nil {
			withoutPlan++
			assert.Contains(t, report.Checks[0].Findings[0].Fix, "The run ended before a fix was rehearsed")
			assert.Empty(t, report.Checks[0].Findings[0].Remedies)
		}
	}
	assert.NotZero(t, withoutPlan, "no run ended within the first simulation")
}

func TestAStallOnPlacementWarnsUntilEnoughSimulationsHaveHadIt(t *testing.T) {
	reports := cutShort(t, "filter-room-cpu.yaml")
	for _, report := range reports {
		if findings := report.Checks[0].Findings; len(findings) > 0 {
			assert.Equal(t, checks.Incomplete, report.Verdict)
			assert.Contains(t, findings[0].Message, "the rehearsal was cut short")
			break
		}
	}
	assert.Equal(t, checks.NoGo, reports[len(reports)-1].Verdict)
}
