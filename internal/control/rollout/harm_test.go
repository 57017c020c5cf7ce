package rollout

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/control/rollout/machine"
)

// withLostNode is a rollout that has stopped because a health check has deleted worker-0.
func withLostNode(t *testing.T, request machine.Request) (*simulation, *simPool) {
	s, workers := scripted(t)
	s.breaks, s.healthCheck, s.neverReturns = added, true, true
	require.Contains(t, s.run(request, true).result.Message, "worker-0 vanished before it had come back healthy")
	return s, workers
}

func TestOnlyAPersonTakesARolloutOnFromALostNode(t *testing.T) {
	for name, takeOn := range map[string]func(*simulation, *simPool) *simRun{
		"by name": func(s *simulation, _ *simPool) *simRun {
			return s.run(machine.Request{Pools: []string{"worker"}, AcceptLost: []string{"worker-0"}}, false)
		},
		"by force": func(s *simulation, workers *simPool) *simRun {
			s.moveByHand(workers, gate.Actor{}.Force(gate.Detail{Reason: "it was the cloud"}, time.Hour))
			return s.run(rollWorkers, false)
		},
		"with files that correct the change": func(s *simulation, _ *simPool) *simRun {
			request := rollWorkers
			s.live &^= newEdit
			request.Change = s.preview()
			request.Change.Digest = "corrected"
			return s.run(request, false)
		},
	} {
		s, workers := withLostNode(t, rollWorkers)
		s.live |= foreignA
		for _, again := range []machine.Request{rollWorkers, {Pools: []string{"worker"}, Reason: "again", AcceptLost: []string{"worker-1"}}} {
			require.Equal(t, checks.NoGo, s.run(again, true).result.Verdict, "neither a new config nor a reason is a person's word")
		}
		require.Zero(t, s.having(added))
		s.breaks = 0
		require.Equal(t, "the rollout is complete", takeOn(s, workers).result.Message, name)
	}
}

func TestGuardsRecordOfALossOutlastsOtherAutomationAndNotARevert(t *testing.T) {
	guard := machine.Request{Pools: []string{"worker"}, Actor: gate.Actor{Owner: gate.GuardOwner, Yields: true}}
	s, workers := scripted(t)
	s.moveByHand(workers, guard.Close(gate.Detail{}))
	s.live, s.breaks, s.healthCheck = s.live|added, added, true
	s.step(true)
	s.run(guard, false)
	for range healthCheckSteps + 2 {
		s.step(true)
	}
	require.ErrorContains(t, s.run(machine.Request{Pools: []string{"worker"}, Actor: gate.Actor{Owner: "argocd", Yields: true}}, false).err, "a rollout by guard is unfinished")
	require.Contains(t, s.run(guard, false).result.Message, "vanished")
	require.Equal(t, 1, s.harmed["worker"])

	s.live &^= added
	s.step(true)
	require.Equal(t, "every node is back on the config that its pool had completed", s.run(guard, false).result.Message)
	require.False(t, s.record.Unfinished())
}

func TestACanaryMayBeScaledAwayOnlyInSight(t *testing.T) {
	canary := machine.Request{Pools: []string{"worker"}, Canary: true, Soak: 10 * time.Minute}
	soaks := func(r *simRun) bool { return r.record.Takers["worker-0"].State == machine.Healthy }

	s, _ := scripted(t)
	s.once(soaks, func(*simRun) { s.remove("worker-0") })
	require.True(t, s.run(canary, true).succeeded())
	require.Contains(t, s.log(), "the canary worker-1 has passed")

	s, _ = scripted(t)
	s.once(soaks, hangUp)
	s.run(canary, true)
	s.remove("worker-0")
	require.Contains(t, s.run(canary, true).result.Message, "worker-0 vanished")
}

func TestANodeThatAKilledRunLeftOpenToMCOCountsAsLost(t *testing.T) {
	s, workers := scripted(t)
	s.once(func(*simRun) bool { return workers.gate.State == gate.Open }, func(*simRun) { panic(sigkill{}) })
	s.run(rollWorkers, true)
	s.step(true)
	s.remove("worker-0")
	require.Contains(t, s.run(rollWorkers, true).result.Message, "worker-0 vanished")
}

func TestAnAbortTakesBackAPoolThatHasJoined(t *testing.T) {
	s, workers := scripted(t)
	var extra *simPool
	s.once(nodeHasStarted, func(*simRun) {
		extra = s.makePool()
		s.once(func(*simRun) bool { return extra.nodes[0].desired&added != 0 }, hangUp)
	})
	s.run(rollWorkers, true)
	require.Equal(t, "the rollout has been taken back", s.run(abort, false).result.Message)
	require.Zero(t, s.having(ours))
	require.False(t, workers.gate.Paused || extra.gate.Paused)
}

// crashing is a run whose checks find a regression on a node unless the baseline was taken after the crash.
type crashing struct {
	*simRun
	node  string
	since time.Time
}

func (c crashing) evaluate(ctx context.Context, request checks.Request) *machine.Evaluation {
	evaluation := c.simRun.evaluate(ctx, request)
	report, regressions := evaluation.Report, checks.Result{ID: "regressions"}
	report.CapturedAt, report.Inventory = c.clock, &cluster.Inventory{}
	if request.Baseline != nil && request.Baseline.CapturedAt.Before(c.since) {
		report.Verdict, regressions.Findings = checks.NoGo, []checks.Finding{{Severity: checks.Block, Node: c.node}}
	}
	report.Checks = append(report.Checks, regressions)
	return evaluation
}

func TestTheNextWindowAnswersOnlyForNodesThatHaveTheChange(t *testing.T) {
	for node, goesOn := range map[string]bool{"worker-2": true, "worker-0": false} {
		s, _ := scripted(t)
		require.True(t, s.run(within(3*time.Minute, rollWorkers), true).result.OutOfWindow)
		s.clock = s.clock.Add(48 * time.Hour)
		crashed := s.clock.Add(-time.Hour)
		s.once(func(*simRun) bool { return true }, func(r *simRun) { r.driver.env = crashing{r, node, crashed} })
		require.Equal(t, goesOn, s.run(within(time.Hour, rollWorkers), false).succeeded(), node)
	}
}
