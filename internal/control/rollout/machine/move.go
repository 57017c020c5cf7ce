package machine

import (
	"fmt"

	"example.com/flightgate/internal/control/gate"
)

// Move says what a gate is to become. The driver applies it to the gate as it stands then, which may be newer than the observation.
type Move struct {
	Verb   Verb
	Actor  gate.Actor
	Detail gate.Detail
	If     Condition
	// Seen is what the pool would have rolled when the move was planned. ReleaseGate and IfUnchanged go by it.
	Seen gate.Revision
	// Found is the gate that RestoreGate puts back.
	Found gate.Gate
}

// Verb names a method of gate.Actor.
type Verb string

// The verbs.
const (
	CloseGate   Verb = "close"
	ClaimGate   Verb = "claim"
	OpenGate    Verb = "open"
	ReleaseGate Verb = "release"
	RestoreGate Verb = "restore"
)

// Condition limits a move. A gate that does not meet it stays as it is.
type Condition string

// The conditions. With none, a move that is refused fails the run.
const (
	IfAllowed    Condition = "if that is allowed"
	IfNotHeld    Condition = "unless it is held already"
	IfOwnAndOpen Condition = "if this owner has left it open"
	IfUnchanged  Condition = "unless its config has changed"
)

// Apply is a gate.Move.
func (m Move) Apply(g gate.Gate) (gate.Gate, error) {
	switch {
	case m.If == IfNotHeld && holds(&g) && g.Owner != gate.GuardOwner,
		m.If == IfOwnAndOpen && (g.State != gate.Open || g.Owner != m.Actor.Owner),
		m.If == IfUnchanged && g.WouldRoll() != m.Seen:
		return g, nil
	}
	after, err := m.unconditional(g)
	if err != nil && m.If == IfAllowed {
		return g, nil
	}
	return after, err
}

func (m Move) unconditional(g gate.Gate) (gate.Gate, error) {
	switch m.Verb {
	case CloseGate:
		return m.Actor.Close(m.Detail)(g)
	case ClaimGate:
		return m.Actor.Claim(m.Detail)(g)
	case OpenGate:
		return m.Actor.Open(m.Detail)(g)
	case ReleaseGate:
		return m.Actor.Release(m.Seen, m.Detail.Reason)(g)
	case RestoreGate:
		return m.Actor.Restore(m.Found)(g)
	}
	return g, fmt.Errorf("there is no move %q", m.Verb)
}

func claim(actor gate.Actor, detail gate.Detail) Move {
	return Move{Verb: ClaimGate, Actor: actor, Detail: detail}
}

func closing(actor gate.Actor, detail gate.Detail) Move {
	return Move{Verb: CloseGate, Actor: actor, Detail: detail}
}

func opening(actor gate.Actor, detail gate.Detail) Move {
	return Move{Verb: OpenGate, Actor: actor, Detail: detail}
}

func (m Move) only(condition Condition) Move {
	m.If = condition
	return m
}

func (m Move) at(seen gate.Revision) Move {
	m.Seen = seen
	return m
}
