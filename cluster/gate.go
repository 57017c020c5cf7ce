package cluster

// The annotations that stand on a gated MachineConfigPool or ClusterVersion.
const (
	GateAnnotation       = "flightgate/gate"
	GateDetailAnnotation = "flightgate/gate-detail"
)

// PausedByGate reports whether the pool's pause is flightgate's own, and so no finding.
func (p *Pool) PausedByGate() bool {
	return p.Paused() && p.Config.Annotations[GateAnnotation] == "closed"
}
