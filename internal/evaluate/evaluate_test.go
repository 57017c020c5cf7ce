package evaluate

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
)

type silence struct{}

func (silence) Printf(string, ...any) {}

func (silence) Progress(string) func() { return func() {} }

func TestAtTheTimeoutABlockerIsKeptAndMoreTimeIsAdvised(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		bad := checks.Reason{Name: "Bad", Severity: checks.Block}
		slow := checks.Check{ID: "slow", Reasons: []checks.Reason{bad}, Run: func(pass *checks.Pass) error {
			<-pass.Context.Done()
			pass.Report(bad, checks.Finding{})
			return nil
		}}
		e := Evaluator{
			Env:    Env{Catalog: []checks.Check{slow}, Log: silence{}, Stdin: strings.NewReader(`{"apiVersion": "v1", "kind": "Node", "metadata": {"name": "a"}}`)},
			Source: Source{Dumps: []string{"-"}, Complete: true}, Timeout: 5 * time.Minute,
		}
		require.NoError(t, e.Prepare(t.Context()))
		evaluation, err := e.Evaluate(t.Context(), checks.Request{Scope: checks.Scope{Phase: checks.Pre}})
		require.NoError(t, err)
		assert.Equal(t, checks.NoGo, evaluation.Report.Verdict)
		assert.Equal(t, []checks.Gap{{
			Cause: "the check did not finish: --timeout 5m0s ran out", Remedy: "# Run it again with more time, such as --timeout 10m0s", Unfinished: true,
		}}, evaluation.Report.Checks[0].Gaps)
	})
}
