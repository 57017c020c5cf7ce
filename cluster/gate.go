package cluster

import "encoding/json"

// The annotations that stand on a gated MachineConfigPool or ClusterVersion.
const (
	GateAnnotation       = "flightgate/gate"
	GateDetailAnnotation = "flightgate/gate-detail"
)

// PausedByGate reports whether the pool's pause is flightgate's own, and so no finding.
// A pause that somebody else made before the gate closed is not flightgate's.
func (p *Pool) PausedByGate() bool { return p.Paused() && p.gateDetail().Paused }

// HeldPools names the pools that flightgate keeps back across the hops of an upgrade.
func (s *Snapshot) HeldPools() []string {
	var names []string
	for _, pool := range s.Pools() {
		if pool.Paused() && pool.gateDetail().Held {
			names = append(names, pool.Name)
		}
	}
	return names
}

func (p *Pool) gateDetail() (detail struct{ Paused, Held bool }) {
	if p.Config.Annotations[GateAnnotation] != "" {
		// A detail that cannot be read claims nothing.
		_ = json.Unmarshal([]byte(p.Config.Annotations[GateDetailAnnotation]), &detail)
	}
	return detail
}
