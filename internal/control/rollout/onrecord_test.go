package rollout

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	coordinationv1 "k8s.io/api/coordination/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/rollout/machine"
	"example.com/flightgate/internal/control/status"
	"example.com/flightgate/internal/report"
)

func TestNoReportAdvisesOpeningARolloutsGate(t *testing.T) {
	record := machine.Record{Step: machine.Roll, Owner: machine.DefaultOwner, Named: []string{"worker"}, Pools: []string{"worker"}}
	open := func(pool string) checks.Finding {
		return checks.Finding{Fix: checks.Advise("The gate holds the pool.", "flightgate gate open --pool "+pool)}
	}
	for holder, advice := range map[string]string{"ana@bastion": "\nflightgate status", "": "\nflightgate rollout --pool worker"} {
		post := &checks.Report{Checks: []checks.Result{{Findings: []checks.Finding{open("worker"), open("worker-gpu")}}}}
		OnRecord{Record: record, Holder: holder}.Annotate(post)
		require.Contains(t, post.Checks[0].Findings[0].Fix, advice)
		require.Equal(t, open("worker-gpu"), post.Checks[0].Findings[1])
		require.Equal(t, holder != "", strings.HasPrefix(post.Notes[0], "A rollout is running, by ana@bastion"))
	}
}

func TestALeaseThatHasRunOutHasNoHolder(t *testing.T) {
	renewed := metav1.NowMicro()
	lease := coordinationv1.LeaseSpec{HolderIdentity: new("ana"), LeaseDurationSeconds: new(int32(30)), RenewTime: &renewed}
	require.Equal(t, "ana", holderAt(lease, renewed.Add(time.Second)))
	require.Empty(t, holderAt(lease, renewed.Add(time.Minute)))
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
