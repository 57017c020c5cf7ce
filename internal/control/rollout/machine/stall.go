package machine

import (
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/gate"
)

// stallClock holds the time at which something last moved.
type stallClock struct{ moved time.Time }

// outlasts takes one observation, and reports whether nothing has moved for longer than limit.
func (s *stallClock) outlasts(now time.Time, limit time.Duration, moving bool) bool {
	if moving || s.moved.IsZero() {
		s.moved = now
	}
	return now.Sub(s.moved) > limit
}

// stopAtStandstill stops a rollout that nothing holds and in which nothing moves, and reports whether it did.
func (s *stallClock) stopAtStandstill(c *call, turn []*Pool, now progress, moving bool) bool {
	paused := where(turn, func(pool *Pool) bool { return pool.pausedByOthers() && pool.Gate.State == gate.Open })
	limit := max(c.Timing.Settle, c.Timing.RenderTimeout)
	for _, pool := range paused {
		limit = c.Timing.Settle
		c.note("Pool %s has been paused by somebody else, and flightgate lifts only its own pause. While the rollout runs, this lets it go on: `%s`", pool.Name, unpauseCommand(pool))
	}
	switch {
	case !s.outlasts(c.Now, limit, moving || len(now.updating) > 0 || now.building):
		return false
	case len(paused) > 0:
		c.refuse("pool %s has been paused by somebody else: run the same command, and unpause the pool once its gate has opened", checks.List(namesOf(paused)))
	default:
		c.refuse("nothing has moved for %s (%s): look for unavailable nodes, and at the machine-config controller; %s", checks.Duration(limit), now.line, c.Record.waysOn())
	}
	return true
}
