package rollout

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/control/rollout/machine"
	"example.com/flightgate/internal/control/webhook"
)

func (r *simRun) events() (events []webhook.Event) {
	for _, message := range r.messages {
		events = append(events, message.Event)
	}
	return events
}

func TestTheWebhookHearsOfEachStartStopAndEnd(t *testing.T) {
	s, _ := scripted(t)
	require.Empty(t, s.run(machine.Request{Pools: []string{"worker"}, DryRun: true}, false).events())
	s.blocker = true
	require.Equal(t, []webhook.Event{webhook.Stopped}, s.run(rollWorkers, true).events())

	s.blocker = false
	s.once(nodeHasStarted, hangUp)
	interrupted := s.run(rollWorkers, true)
	require.Equal(t, []webhook.Event{webhook.Started, webhook.Stopped}, interrupted.events())
	require.Contains(t, interrupted.messages[1].Message, "hangup")
	require.Equal(t, "flightgate rollout --pool worker", interrupted.messages[1].Command)

	s.once(func(*simRun) bool { return s.having(ours) > 1 }, func(*simRun) { panic(sigkill{}) })
	require.Equal(t, []webhook.Event{webhook.Started}, s.run(rollWorkers, true).events())
	closed := s.run(machine.Request{Actor: gate.Actor{Owner: gate.GuardOwner, Yields: true}, CloseOnly: true}, false)
	require.Equal(t, []webhook.Event{webhook.Stopped}, closed.events(), "guard tells of the run that was killed")

	require.Equal(t, []webhook.Event{webhook.Started, webhook.Ended}, s.run(rollWorkers, true).events())
	require.Empty(t, s.run(rollWorkers, true).events(), "there is nothing to roll")
}
