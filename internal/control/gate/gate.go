// Package gate holds and releases MachineConfigPools and ClusterVersion. See docs/reference/rollout.md.
package gate

import (
	"encoding/json"
	"fmt"
	"time"

	configv1 "github.com/openshift/api/config/v1"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/checks"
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

	// rendered and image are what the pool would roll if it were unpaused.
	rendered, image string
	// byHand marks a gate that was forced open with oc and has no expiry yet.
	byHand    bool
	reference corev1.ObjectReference
	// at replaces the clock, if it is set.
	at time.Time
}

// Detail says who set a gate and why.
type Detail cluster.GateDetail

// Forced reports whether somebody has forced the gate open, and the time for that has not run out.
func (g Gate) Forced() bool {
	return g.State == Open && (g.byHand || g.clock().Before(g.ForcedUntil))
}

// At returns the gate as seen at a time, with what its pool would roll then. Its methods and moves no longer read the clock.
func (g Gate) At(now time.Time, wouldRoll Revision) Gate {
	g.at, g.rendered, g.image = now, wouldRoll.Rendered, wouldRoll.Image
	return g
}

func (g Gate) clock() time.Time {
	if g.at.IsZero() {
		return time.Now()
	}
	return g.at
}

// HowToRelease is a clause that gives the command which removes a pool's gate and its pause.
func (g Gate) HowToRelease() string {
	command := checks.Command("flightgate", "gate", "release", "--pool", g.Object.Name)
	if g.PendingNodes == 0 {
		return "release it with `" + command + "`"
	}
	return fmt.Sprintf("let %s roll unchecked with `%s --force --reason TEXT`", checks.Count(g.PendingNodes, "node"), command)
}

// IsPool tells a pool's gate from that of ClusterVersion.
func (g Gate) IsPool() bool { return g.Object != Version }

// Stale reports whether the pool has a new rendered config or layered image since its gate was set.
func (g Gate) Stale() bool { return g.IsPool() && g.Revision() != g.WouldRoll() }

// StandsOpenUnchecked reports whether a pool's open gate lets through a config that no check has passed.
func (g Gate) StandsOpenUnchecked() bool {
	forced := g.byHand || !g.ForcedUntil.IsZero()
	return g.IsPool() && g.State == Open && (forced || g.Stale())
}

// Revision is what a pool is to run: a rendered config, and a layered image if it has one.
type Revision struct{ Rendered, Image string }

// RevisionOf is what a pool would roll now.
func RevisionOf(pool *cluster.Pool) Revision { return Revision{pool.Target(), pool.TargetImage()} }

// Revision is what was checked for a pool.
func (d Detail) Revision() Revision { return Revision{d.Target, d.Image} }

// WouldRoll is what the pool would roll if it were unpaused.
func (g Gate) WouldRoll() Revision { return Revision{g.rendered, g.image} }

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
	parsed, err := cluster.ParseGate(meta.Annotations)
	switch {
	case parsed.Open:
		gate.State = Open
	case parsed.Present:
		gate.State = Closed
	}
	if err != nil {
		return gate, UsageErrorf("the gate of %s %w", gate, err)
	}
	gate.Detail, gate.PausedByGate, gate.byHand = Detail(parsed.GateDetail), parsed.OwnsPause, parsed.ForcedByHand
	if gate.byHand {
		gate.Reason = "forced open by hand"
	}
	return gate, nil
}

func (g Gate) annotations() (map[string]any, error) {
	return cluster.Gate{Present: g.State != Released, Open: g.State == Open, OwnsPause: g.PausedByGate, GateDetail: cluster.GateDetail(g.Detail)}.Annotations()
}

// patch sets the annotations and the pause in one write, which fails if the object has changed since from was read.
func (g Gate) patch(from Gate) ([]byte, error) {
	annotations, err := g.annotations()
	if err != nil {
		return nil, err
	}
	patch := map[string]any{"metadata": map[string]any{"resourceVersion": from.reference.ResourceVersion, "annotations": annotations}}
	if g.Paused != from.Paused {
		patch["spec"] = map[string]any{"paused": g.Paused}
	}
	return json.Marshal(patch)
}
