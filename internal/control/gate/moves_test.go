package gate

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// Whatever anyone does in whatever order, the gate's promises hold.
func TestMovesKeepTheirPromises(t *testing.T) {
	actors := []Actor{{}, {Owner: "rollout"}, {Owner: "job", Yields: true}, {Owner: GuardOwner, Yields: true}}
	rapid.Check(t, func(t *rapid.T) {
		foreignPause := rapid.Bool().Draw(t, "paused by another")
		g := Gate{Object: Pool("worker"), State: Released, Paused: foreignPause, rendered: "a"}
		for range 12 {
			g.rendered = rapid.SampledFrom([]string{"a", "b"}).Draw(t, "rendered")
			actor, detail := rapid.SampledFrom(actors).Draw(t, "actor"), Detail{Reason: "why", Target: "a"}
			name := rapid.SampledFrom([]string{"close", "claim", "shut", "open", "force", "release"}).Draw(t, "move")
			move := map[string]Move{
				"close": actor.Close(detail), "claim": actor.Claim(detail), "shut": actor.CloseByHand(detail),
				"open": actor.Open(detail), "force": actor.Force(detail, time.Hour), "release": actor.Release(Revision{Rendered: "a"}, "why"),
			}[name]
			before := g
			after, err := move(before)
			if err != nil {
				require.Equal(t, before, after, "a refused move changes nothing")
				continue
			}
			g = after

			require.Equal(t, foreignPause || g.State == Closed, g.Paused, "closed is paused, and only flightgate's pause is lifted")
			if before.Paused && !g.Paused && name != "force" {
				require.Equal(t, "a", g.rendered, "only what was checked is let go")
			}
			if actor.Yields && before.State == Closed && before.Owner != actor.Owner && before.Owner != GuardOwner {
				require.Equal(t, before, g, "automation leaves another's hold alone")
			}
			if before.Forced() && (actor.Yields || name == "close" || name == "claim") {
				require.True(t, g.Forced(), "a force binds automation")
			}
			again, err := move(g)
			require.NoError(t, err)
			require.Equal(t, g, again, "a repeated move writes nothing")
		}
	})
}

func TestRestorePutsBackWhatWasFound(t *testing.T) {
	rollout, free := Actor{Owner: "rollout"}, Gate{Object: Pool("worker"), State: Released, rendered: "a"}
	after := func(g Gate, move Move) Gate {
		moved, err := move(g)
		require.NoError(t, err)
		return moved
	}
	for name, found := range map[string]Gate{
		"released": free,
		"frozen":   after(free, Actor{}.Close(Detail{Reason: "change freeze"})),
		"open":     after(free, Actor{}.Open(Detail{Reason: "pre-flight go", Target: "a"})),
		"guarded":  after(free, Actor{Owner: GuardOwner}.Close(Detail{Reason: GuardReason})),
	} {
		left := after(after(found, rollout.Claim(Detail{Reason: "rolling"})), rollout.Restore(found))
		if left.Since = found.Since; left.State == Released {
			left.Reason = ""
		}
		require.Equal(t, found, left, name)
	}
	ownHold := after(free, rollout.Close(Detail{Reason: "pre-flight no-go"}))
	require.Equal(t, Released, after(ownHold, rollout.Restore(ownHold)).State)
}

func TestAGateOpensOnlyOnTheLayeredImageThatWasChecked(t *testing.T) {
	closed := Gate{Object: Pool("worker"), State: Closed, Paused: true, PausedByGate: true, rendered: "a", image: "second"}
	_, err := Actor{}.Open(Detail{Target: "a", Image: "first"})(closed)
	require.ErrorIs(t, err, ErrRenderMoved)
	_, err = Actor{}.Release(Revision{Rendered: "a", Image: "first"}, "why")(closed)
	require.ErrorIs(t, err, ErrRenderMoved)

	open, err := Actor{}.Open(Detail{Target: "a", Image: "second"})(closed)
	require.NoError(t, err)
	require.False(t, open.Stale())
	open.image = "third"
	require.True(t, open.Stale())
}
