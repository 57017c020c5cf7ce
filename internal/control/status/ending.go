package status

// Ending tells, from one status after another, when a rollout is over.
type Ending struct {
	begun, idle bool
}

// Seen is true on the second idle status in a row after one that was not. MCO takes a moment to begin on a new config.
func (e *Ending) Seen(s *Status) bool {
	busy := s.State != Idle && s.State != Unknown || s.Run != nil && s.Run.Runner == Alive
	wasIdle := e.idle
	e.begun, e.idle = e.begun || busy, !busy && s.State == Idle
	return e.begun && wasIdle && e.idle
}
