package rollout

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
	"example.com/flightgate/checks/checktest"
	"example.com/flightgate/internal/checks/pools"
	"example.com/flightgate/internal/control/rollout/machine"
	"example.com/flightgate/internal/control/status"
	"example.com/flightgate/internal/report"
)

func TestNoReportAdvisesOpeningARolloutsGate(t *testing.T) {
	record := machine.Record{Step: machine.Roll, Owner: machine.DefaultOwner, Named: []string{"worker"}, Pools: []string{"worker"}}
	for holder, advice := range map[string]string{"ana@bastion": "\nflightgate status", "": "\nflightgate rollout --pool worker"} {
		fixture := checktest.Load(t, "testdata/two-gates.yaml", pools.Check.Kinds()...)
		post := fixture.Judge(t, pools.Check)
		OnRecord{Record: record, Holder: holder}.Annotate(post, fixture.Snapshot)
		fixes := map[string]string{}
		for _, finding := range post.Findings() {
			fixes[finding.Object.Name] += finding.Fix
		}
		require.Contains(t, fixes["worker"], advice)
		require.NotContains(t, fixes["worker"], "gate open")
		require.Contains(t, fixes["gpu"], "flightgate gate open --pool gpu")
		require.Equal(t, holder != "", strings.HasPrefix(post.Notes[0], "A rollout is running, by ana@bastion"))
	}
}

func TestAGoInTheMiddleOfARolloutIsNotBare(t *testing.T) {
	pre := &checks.Report{Scope: checks.Scope{Phase: checks.Pre}, Verdict: checks.Go}
	status.Of(stuckDrain(t), checks.DefaultSettings()).Qualify(pre)
	var text strings.Builder
	require.NoError(t, report.Write(&text, "text", pre, report.Style{}, false))
	require.Contains(t, text.String(), "GO, a rollout is under way with 1 workload down")
	require.Contains(t, text.String(), "Down now: StatefulSet shop/db")
}

func TestAGateGivesTheReasonThatHoldsNow(t *testing.T) {
	s, workers := scripted(t)
	var reasons []string
	s.before = func(*simRun) {
		reason := workers.gate.Reason
		if workers.nodes[0].busy == 0 || !workers.gate.Paused || len(reasons) > 0 && reasons[len(reasons)-1] == reason {
			return
		}
		reasons = append(reasons, reason)
		s.blocker = len(reasons) == 1
		if s.blocker {
			workers.nodes[0].busy = 20
		}
	}
	require.True(t, s.run(machine.Request{Pools: []string{"worker"}, Stepwise: true}, true).succeeded())
	const waits = "waiting for worker-0 to finish; the next batch is checked after that"
	require.Equal(t, []string{waits, "check no-go (nodes)", waits}, reasons)
}
