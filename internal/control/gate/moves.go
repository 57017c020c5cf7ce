package gate

import (
	"cmp"
	"time"
)

// Move says what a gate is to become. It runs again on the fresh gate when a write conflicts.
type Move func(Gate) (Gate, error)

// Actor is the owner on whose behalf gates are moved.
type Actor struct {
	Owner string
	// Yields forbids opening or releasing another owner's hold. It is set for automation, and not for a person.
	Yields bool
}

// MayOpen reports whether the gate is not held against this actor.
func (a Actor) MayOpen(g Gate) bool {
	return g.State != Closed || !a.Yields || g.Owner == a.Owner || g.Owner == GuardOwner
}

// Close closes the gate, unless it is forced. A hold that somebody else has stays theirs.
func (a Actor) Close(detail Detail) Move {
	detail.Owner = a.Owner
	return func(g Gate) (Gate, error) {
		switch {
		case g.Forced():
			return g, nil
		case g.State == Closed && (g.Owner != a.Owner || g.Held):
			return g.closed(g.Detail), nil
		}
		return g.closed(detail), nil
	}
}

// Claim is Close, but takes over any hold that the actor may open.
func (a Actor) Claim(detail Detail) Move {
	detail.Owner = a.Owner
	return func(g Gate) (Gate, error) {
		switch {
		case g.Forced():
			return g, nil
		case !a.MayOpen(g):
			return g.closed(g.Detail), nil
		}
		return g.closed(detail), nil
	}
}

// CloseByHand is Claim, but when a person runs it, it also ends a force.
func (a Actor) CloseByHand(detail Detail) Move {
	return func(g Gate) (Gate, error) {
		if !a.Yields && g.Forced() {
			g.ForcedUntil, g.byHand = time.Time{}, false
		}
		return a.Claim(detail)(g)
	}
}

// Open lets through what was checked: detail.Target is a pool's rendered config, or a release.
func (a Actor) Open(detail Detail) Move {
	detail.Owner = a.Owner
	return func(g Gate) (Gate, error) {
		switch {
		case g.Forced():
			if !g.IsPool() && g.Target != "" {
				g.Target, g.Image = detail.Target, detail.Image
			}
			return g, nil
		case !a.MayOpen(g):
			return g, Refusef("%s is held by %s", g, g.Holder())
		case g.IsPool() && g.WouldRoll() != detail.Revision():
			return g, ErrRenderMoved
		}
		return g.opened(detail), nil
	}
}

// Force opens unchecked, and keeps all automation from closing the gate for a while.
func (a Actor) Force(detail Detail, length time.Duration) Move {
	detail.Owner = a.Owner
	return func(g Gate) (Gate, error) {
		if !a.MayOpen(g) {
			return g, Refusef("%s is held by %s", g, g.Holder())
		}
		forced := detail
		forced.Since = g.timestamp()
		if g.Forced() && g.Reason == detail.Reason && g.ForcedUntil.Sub(g.Since) == length {
			forced.Since = g.Since // Repeating the command does not extend the force.
		}
		forced.ForcedUntil = forced.Since.Add(length)
		if g.IsPool() {
			forced.Target, forced.Image = g.rendered, g.image
		}
		return g.opened(forced), nil
	}
}

// Release removes the gate. An actor that yields removes only its own, and no forced one.
// It fails if a pool's revision is not the one that was seen, unless that is empty.
func (a Actor) Release(seen Revision, reason string) Move {
	return func(g Gate) (Gate, error) {
		if !a.MayRelease(g) {
			return g, nil
		}
		if seen != (Revision{}) && g.PausedByGate && g.WouldRoll() != seen {
			return g, ErrRenderMoved
		}
		g = g.opened(Detail{})
		g.State, g.Detail = Released, Detail{Reason: reason} // Only the Event keeps it.
		return g, nil
	}
}

// MayRelease reports whether Release would remove the gate.
func (a Actor) MayRelease(g Gate) bool {
	return g.State != Released && (!a.Yields || g.Owner == a.Owner && !g.Forced())
}

// Restore puts back the gate that was found, if it is still the actor's. A hold that the actor itself had left is released.
func (a Actor) Restore(found Gate) Move {
	return func(g Gate) (Gate, error) {
		switch {
		case g.State == Released || g.Forced() || g.Owner != a.Owner:
			return g, nil
		case found.Owner == GuardOwner:
			return g.closed(Detail{Owner: GuardOwner, Reason: GuardReason}), nil
		case found.State == Closed && found.Owner != a.Owner:
			return g.closed(found.Detail), nil
		case found.State == Open && found.Owner != a.Owner:
			return g.opened(found.Detail), nil
		}
		return a.Release(Revision{}, "the rollout is over")(g)
	}
}

func (g Gate) closed(detail Detail) Gate {
	if g.IsPool() {
		detail.Target, detail.Image = g.rendered, g.image
		if g.State == Closed && g.Owner == detail.Owner && g.Reason == detail.Reason {
			detail.Target, detail.Image = g.Target, g.Image // A new render alone is no change to a hold.
		}
		g.Paused, g.PausedByGate = true, g.PausedByGate || !g.Paused
	}
	return g.with(Closed, detail)
}

func (g Gate) opened(detail Detail) Gate {
	g.Paused, g.PausedByGate = g.Paused && !g.PausedByGate, false
	return g.with(Open, detail)
}

// with keeps By and Since when nothing else changes, so that repeating a command writes nothing.
func (g Gate) with(state State, detail Detail) Gate {
	signed := detail
	signed.By, signed.Since = g.By, g.Since
	if g.State == state && g.Detail == signed {
		return g
	}
	detail.Since = cmp.Or(detail.Since, g.timestamp())
	g.State, g.Detail, g.byHand = state, detail, false
	return g
}

func (g Gate) timestamp() time.Time { return g.clock().UTC().Truncate(time.Second) }
