// Package gate holds and releases MachineConfigPools and ClusterVersion. See docs/machineconfig.md.
package gate

import (
	"encoding/json"
	"fmt"
	"time"

	configv1 "github.com/openshift/api/config/v1"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/cluster"
)

// State is the value of the gate annotation, or Released where there is none.
type State string

// The states of a gate.
const (
	Open     State = "open"
	Closed   State = "closed"
	Released State = "released"
)

const (
	// GuardOwner owns the holds that `guard` keeps at rest. Any other owner may take those over.
	GuardOwner = "guard"
	// GuardReason is the reason on those holds.
	GuardReason = "every change is checked first"
	// DefaultForce is how long a forced gate stays so, unless the user says otherwise.
	DefaultForce = time.Hour

	detailVersion = 1
	// forcedByHand is the whole detail that the oc command of manifests/policy writes.
	forcedByHand = "forced"
)

// Version names the gate of a cluster upgrade.
var Version = cluster.Ref{Kind: "ClusterVersion", Name: "version"}

// Pool names the gate of a pool.
func Pool(name string) cluster.Ref { return cluster.Ref{Kind: "MachineConfigPool", Name: name} }

// Gate is one gate as it stands.
type Gate struct {
	Object cluster.Ref `json:"object"`
	State  State       `json:"state"`
	// Paused is the pool's spec.paused, whoever set it.
	Paused       bool `json:"paused"`
	PausedByGate bool `json:"pausedByGate"`
	// PendingNodes counts the nodes that have yet to reach the pool's rendered config or layered image.
	PendingNodes int `json:"pendingNodes"`
	Detail

	// rendered and image are what the pool would roll if it were let go.
	rendered, image string
	// byHand is set from the oc command's write until flightgate's next, which gives the force its end.
	byHand    bool
	reference corev1.ObjectReference
}

// Detail says who set a gate and why. manifests/policy looks for "target" and "image" in its JSON.
type Detail struct {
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

// storedDetail is the value of the detail annotation.
type storedDetail struct {
	Version int `json:"v"`
	Detail
	// Paused says that the pause is flightgate's.
	Paused bool `json:"paused,omitempty"`
}

// Forced reports whether somebody has forced the gate open, and the time for that has not run out.
func (g Gate) Forced() bool {
	return g.State == Open && (g.byHand || time.Now().Before(g.ForcedUntil))
}

// IsPool tells a pool's gate from that of ClusterVersion.
func (g Gate) IsPool() bool { return g.Object != Version }

// Stale reports whether the pool has a new rendered config or layered image since its gate was set.
func (g Gate) Stale() bool { return g.IsPool() && g.Revision() != g.revision() }

// Revision is what a pool is to run: a rendered config, and a layered image if it has one.
type Revision struct{ Rendered, Image string }

// RevisionOf is what a pool would roll now.
func RevisionOf(pool *cluster.Pool) Revision { return Revision{pool.Target(), pool.TargetImage()} }

// Revision is what was checked for a pool.
func (d Detail) Revision() Revision { return Revision{d.Target, d.Image} }

func (g Gate) revision() Revision { return Revision{g.rendered, g.image} }

// String is "pool worker" or "the cluster version".
func (g Gate) String() string {
	if g.IsPool() {
		return "pool " + g.Object.Name
	}
	return "the cluster version"
}

// Holder says who has closed the gate, and why.
func (g Gate) Holder() string {
	holder := g.Owner
	if holder == "" {
		holder = g.By
	}
	if holder == "" {
		return "somebody"
	}
	return fmt.Sprintf("%s (%s)", holder, g.Reason)
}

func ofPool(pool *mcfgv1.MachineConfigPool, image string) (Gate, error) {
	gate, err := parse(Pool(pool.Name), mcfgv1.GroupVersion.String(), &pool.ObjectMeta)
	gate.Paused, gate.rendered, gate.image = pool.Spec.Paused, pool.Spec.Configuration.Name, image
	gate.PausedByGate = gate.PausedByGate && gate.Paused
	return gate, err
}

func ofVersion(version *configv1.ClusterVersion) (Gate, error) {
	return parse(Version, configv1.GroupVersion.String(), &version.ObjectMeta)
}

func parse(ref cluster.Ref, apiVersion string, meta *metav1.ObjectMeta) (Gate, error) {
	gate := Gate{Object: ref, State: Released, reference: corev1.ObjectReference{
		APIVersion: apiVersion, Kind: ref.Kind, Name: ref.Name, UID: meta.UID, ResourceVersion: meta.ResourceVersion,
	}}
	value, gated := meta.Annotations[cluster.GateAnnotation]
	if !gated {
		return gate, nil
	}
	// As in the policies, a gate that is not plainly open is closed.
	if gate.State = Closed; value == string(Open) {
		gate.State = Open
	}
	text := meta.Annotations[cluster.GateDetailAnnotation]
	if gate.byHand = text == forcedByHand && gate.State == Open; gate.byHand {
		gate.Reason = "forced open by hand"
	}
	// A detail that somebody wrote by hand claims nothing, not even the pause.
	var stored storedDetail
	err := json.Unmarshal([]byte(text), &stored)
	if stored.Version > detailVersion {
		return gate, Wrongf("the gate of %s has format %d, and this flightgate reads up to %d: use a newer flightgate", gate, stored.Version, detailVersion)
	}
	if err == nil {
		gate.Detail, gate.PausedByGate = stored.Detail, stored.Paused
	}
	return gate, nil
}

// patch sets the annotations and the pause in one write, which fails if the object is no longer as it was in from.
func (g Gate) patch(from Gate) ([]byte, error) {
	annotations := map[string]any{cluster.GateAnnotation: nil, cluster.GateDetailAnnotation: nil}
	if g.State != Released {
		detail, err := json.Marshal(storedDetail{Version: detailVersion, Detail: g.Detail, Paused: g.PausedByGate})
		if err != nil {
			return nil, err
		}
		annotations[cluster.GateAnnotation], annotations[cluster.GateDetailAnnotation] = g.State, string(detail)
	}
	patch := map[string]any{"metadata": map[string]any{"resourceVersion": from.reference.ResourceVersion, "annotations": annotations}}
	if g.Paused != from.Paused {
		patch["spec"] = map[string]any{"paused": g.Paused}
	}
	return json.Marshal(patch)
}
