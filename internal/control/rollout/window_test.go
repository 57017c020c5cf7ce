package rollout

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/rollout/machine"
	"example.com/flightgate/internal/rolloutplan"
)

func within(window time.Duration, request machine.Request) machine.Request {
	request.Window = window
	return request
}

func TestAWindowHoldsTheRestForTheNext(t *testing.T) {
	for _, request := range []machine.Request{rollWorkers, {Pools: []string{"worker"}, Canary: true}} {
		s, workers := scripted(t)
		first := s.run(within(3*time.Minute, request), true)
		require.NoError(t, first.err)
		require.Equal(t, checks.Incomplete, first.result.Report.Verdict)
		require.True(t, first.result.OutOfWindow)
		require.Regexp(t, "unfinished, with 2 nodes held for the next window. Go on then with `flightgate rollout --pool worker .*--window 3m0s`", first.result.Message)
		require.Equal(t, 1, s.having(ours))
		require.False(t, s.clock.After(first.request.WindowEnd))
		require.True(t, workers.gate.Paused)
		require.Equal(t, "held for the next maintenance window", workers.gate.Reason)

		// The first run's deadline would fall into the second window.
		s.clock = s.clock.Add(simTiming.Deadline - 3*time.Minute)
		second := s.run(within(time.Hour, request), false)
		require.Equal(t, "the rollout is complete", second.result.Message)
		require.False(t, second.result.OutOfWindow)
		require.False(t, workers.gate.Paused)
	}
}

func TestAWindowThatFitsNothingWritesNothing(t *testing.T) {
	s, workers := scripted(t)
	require.Contains(t, s.run(within(time.Minute, rollWorkers), true).result.Message, "nothing was applied or started")
	require.Contains(t, s.run(within(time.Hour, upgrade), false).result.Message, "the upgrade was not requested")
	require.Equal(t, oldEdit, s.live)
	require.Empty(t, s.wanted)
	require.False(t, workers.gate.Paused || s.record.Unfinished())
}

func TestAWindowGoesByTheRehearsalAndTheLastBatch(t *testing.T) {
	s, _ := scripted(t)
	s.plan = &rolloutplan.Plan{Pools: []rolloutplan.PoolPlan{{Name: "worker", Nodes: []rolloutplan.NodePlan{{End: 60}, {Start: 60, End: 60 + 7200}}}}}
	require.True(t, s.run(within(time.Hour, rollWorkers), true).result.OutOfWindow)
	require.Zero(t, s.having(ours))

	s.plan = &rolloutplan.Plan{Hops: []rolloutplan.Hop{{End: 600}}}
	require.True(t, s.run(within(time.Hour, upgrade), false).succeeded())

	s, workers := scripted(t)
	s.once(nodeHasStarted, func(*simRun) { workers.nodes[0].busy = 80 })
	require.True(t, s.run(within(time.Hour, rollWorkers), true).result.OutOfWindow, "the first node took 40 minutes")
	require.Equal(t, 1, s.having(ours))
}
