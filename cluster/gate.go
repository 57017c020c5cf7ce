package cluster

import (
	"encoding/json"
	"fmt"
	"time"
)

// The annotations that stand on a gated MachineConfigPool or ClusterVersion.
const (
	GateAnnotation       = "flightgate/gate"
	GateDetailAnnotation = "flightgate/gate-detail"
)

const (
	gateDetailVersion = 1
	// forcedByHand is the whole detail that the oc command of manifests/policy writes.
	forcedByHand = "forced"
)

// Gate is what the gate annotations of one object say.
type Gate struct {
	// Present is false for an object that has no gate.
	Present, Open bool
	// ForcedByHand marks a gate that was forced open with oc, and so has no detail.
	ForcedByHand bool
	// OwnsPause says that flightgate paused the pool.
	OwnsPause bool
	GateDetail
}

// GateDetail says who set a gate and why. manifests/policy looks for "target" and "image" in its JSON.
type GateDetail struct {
	Owner  string `json:"owner,omitempty"`
	By     string `json:"by,omitempty"`
	Reason string `json:"reason,omitempty"`
	// Target is the rendered config or the release that was checked, and Image the pool's layered image or that release's pull spec.
	Target      string    `json:"target,omitempty"`
	Image       string    `json:"image,omitempty"`
	Since       time.Time `json:"since,omitzero"`
	ForcedUntil time.Time `json:"forcedUntil,omitzero"`
	// Held marks a pool that is kept back across the hops of an upgrade.
	Held bool `json:"held,omitempty"`
}

// storedGateDetail is the value of the detail annotation.
type storedGateDetail struct {
	Version int `json:"v"`
	GateDetail
	Paused bool `json:"paused,omitempty"`
}

// ParseGate reads an object's annotations. It fails only on a detail of a newer format, and then still returns the state.
func ParseGate(annotations map[string]string) (Gate, error) {
	state, present := annotations[GateAnnotation]
	if !present {
		return Gate{}, nil
	}
	// As in the admission policies, any value but "open" means closed.
	gate := Gate{Present: true, Open: state == "open"}
	text := annotations[GateDetailAnnotation]
	gate.ForcedByHand = gate.Open && text == forcedByHand
	var stored storedGateDetail
	err := json.Unmarshal([]byte(text), &stored)
	if stored.Version > gateDetailVersion {
		return gate, fmt.Errorf("has format %d, and this flightgate reads up to %d: use a newer flightgate", stored.Version, gateDetailVersion)
	}
	// A detail that does not parse was written by hand, so the pause is not flightgate's.
	if err == nil {
		gate.GateDetail, gate.OwnsPause = stored.GateDetail, stored.Paused
	}
	return gate, nil
}

// Annotations is the inverse of ParseGate, for a merge patch: the values are nil for a gate that is not present.
func (g Gate) Annotations() (map[string]any, error) {
	if !g.Present {
		return map[string]any{GateAnnotation: nil, GateDetailAnnotation: nil}, nil
	}
	state := "closed"
	if g.Open {
		state = "open"
	}
	detail, err := json.Marshal(storedGateDetail{Version: gateDetailVersion, GateDetail: g.GateDetail, Paused: g.OwnsPause})
	return map[string]any{GateAnnotation: state, GateDetailAnnotation: string(detail)}, err
}

// PausedByGate reports whether the pool's pause is flightgate's own, and so no finding.
// A pool that somebody else had paused before its gate closed stays theirs.
func (p *Pool) PausedByGate() bool { return p.Paused() && p.gate().OwnsPause }

// HeldPools names the pools that flightgate keeps back across the hops of an upgrade.
func (s *Snapshot) HeldPools() []string {
	var names []string
	for _, pool := range s.Pools() {
		if pool.Paused() && pool.gate().Held {
			names = append(names, pool.Name)
		}
	}
	return names
}

func (p *Pool) gate() Gate {
	gate, _ := ParseGate(p.Config.Annotations) // A newer format has no detail that we can rely on.
	return gate
}
