package gate

import (
	"context"
	"fmt"
	"slices"
	"time"

	configv1 "github.com/openshift/api/config/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/mco"
)

// SRIOVAnnotation stands on every node that the SR-IOV operator's daemon manages.
const SRIOVAnnotation = "sriovnetwork.openshift.io/state"

// Reader reads the cluster. It is a live.Reader.
type Reader interface {
	// Read returns kinds with every change that was made before since, and why each of the others could not be read.
	// They are at most some seconds old.
	Read(ctx context.Context, kinds []cluster.Kind, since time.Time) (*cluster.Snapshot, map[cluster.Kind]error)
	// Peek returns what its watches show of kinds, which may be out of date, and a channel that is closed when that changes.
	Peek(kinds []cluster.Kind) (*cluster.Snapshot, <-chan struct{})
}

var viewKinds = []cluster.Kind{cluster.MachineConfigPools, cluster.ClusterVersions, cluster.MachineOSConfigs, cluster.Nodes}

// View is a light snapshot, of the nodes, the pools and ClusterVersion, with their gates.
type View struct {
	*cluster.Snapshot
	// Gates lists every pool's by name, and then that of ClusterVersion.
	Gates []Gate
}

// Look reads a View. It refuses a cluster that has nothing to gate.
func (c *Client) Look(ctx context.Context) (*View, error) { return c.LookSince(ctx, time.Now()) }

// LookSince is Look for a caller that has neither written nor waited since then. It is quicker just after another read.
func (c *Client) LookSince(ctx context.Context, since time.Time) (*View, error) {
	snapshot, err := c.readView(ctx, since)
	if err != nil {
		return nil, err
	}
	if len(cluster.MachineConfigPools.All(snapshot)) == 0 {
		return nil, c.whyNoPools(ctx)
	}
	view := &View{Snapshot: snapshot}
	return view, view.readGates()
}

// readView does without MachineOSConfigs under a role that does not grant them. The pools check says so.
func (c *Client) readView(ctx context.Context, since time.Time) (*cluster.Snapshot, error) {
	snapshot, failures := c.Reader.Read(ctx, viewKinds, since)
	for _, kind := range viewKinds {
		switch err := failures[kind]; {
		case err == nil:
		case apierrors.IsNotFound(err) && kind != cluster.Kind(cluster.Nodes):
		case apierrors.IsForbidden(err) && kind == cluster.Kind(cluster.MachineOSConfigs):
		default:
			return nil, fmt.Errorf("reading %s: %w", kind.Info().Resource, err)
		}
	}
	return snapshot, nil
}

func (c *Client) whyNoPools(ctx context.Context) error {
	infrastructure, err := get[configv1.Infrastructure](ctx, c, cluster.Infrastructures, "cluster")
	if err == nil && infrastructure.Status.ControlPlaneTopology == configv1.ExternalTopologyMode {
		return UsageErrorf("a hosted cluster cannot be gated: %w, and its NodePools live in the management cluster", ErrNoPools)
	}
	return UsageErrorf("this cluster cannot be gated: %w", ErrNoPools)
}

func (v *View) readGates() error {
	for _, pool := range v.Pools() {
		gate, err := ofPool(pool.Config, pool.TargetImage())
		if err != nil {
			return err
		}
		gate.PendingNodes = len(pool.Pending())
		v.Gates = append(v.Gates, gate)
	}
	if v.ClusterVersion() == nil {
		return nil
	}
	gate, err := ofVersion(v.ClusterVersion())
	v.Gates = append(v.Gates, gate)
	return err
}

// Gate finds one gate. That of an object which is gone is Released.
func (v *View) Gate(ref cluster.Ref) Gate {
	if i := slices.IndexFunc(v.Gates, func(g Gate) bool { return g.Object == ref }); i >= 0 {
		return v.Gates[i]
	}
	return Gate{Object: ref, State: Released}
}

// OfPools returns the gates of those of the named pools that exist.
func (v *View) OfPools(names []string) []Gate {
	return v.where(func(g Gate) bool { return g.IsPool() && slices.Contains(names, g.Object.Name) })
}

func (v *View) where(keep func(Gate) bool) []Gate {
	return slices.DeleteFunc(slices.Clone(v.Gates), func(g Gate) bool { return !keep(g) })
}

// Validate refuses a scope that names what the cluster does not have.
func (v *View) Validate(scope checks.Scope) error {
	if err := scope.Validate(v.Snapshot); err != nil {
		return UsageErrorf("--pool: %w", err)
	}
	if scope.To != "" && v.ClusterVersion() == nil {
		return UsageErrorf("--to: the cluster has no ClusterVersion")
	}
	return nil
}

// ToClose returns the gates that hold a rollout. A paused master with a change pending degrades the machine-config
// operator and stalls an upgrade, so it is among them only by name, and never for an upgrade.
func (v *View) ToClose(scope checks.Scope) []Gate {
	return v.where(func(g Gate) bool {
		switch {
		case !g.IsPool():
			return scope.To != ""
		case mco.IsControlPlanePool(v.Pool(g.Object.Name).Config):
			return scope.To == "" && slices.Contains(scope.Pools, g.Object.Name)
		}
		return covers(scope, g)
	})
}

// ToOpen is ToClose, and any other pool of the scope that has a gate.
func (v *View) ToOpen(scope checks.Scope) []Gate {
	closable := v.ToClose(scope)
	return v.where(func(g Gate) bool {
		return slices.Contains(closable, g) || g.IsPool() && g.State != Released && covers(scope, g)
	})
}

// Covered returns the gates in a scope. A scope that names no pool covers every gate.
func (v *View) Covered(scope checks.Scope) []Gate {
	return v.where(func(g Gate) bool { return covers(scope, g) })
}

func covers(scope checks.Scope, g Gate) bool {
	if !g.IsPool() && scope.To != "" {
		return true
	}
	return len(scope.Pools) == 0 || g.IsPool() && slices.Contains(scope.Pools, g.Object.Name)
}

// AllForced reports whether a person has overruled the checks for all of these gates.
func AllForced(gates []Gate) bool {
	return len(gates) > 0 && !slices.ContainsFunc(gates, func(g Gate) bool { return !g.Forced() })
}

// UnpausedBySRIOV reports whether the SR-IOV operator manages one of a pool's nodes. It then unpauses the pool after each of
// its own drains, whoever paused it.
func UnpausedBySRIOV(pool *cluster.Pool) bool {
	return slices.ContainsFunc(pool.Nodes, func(node *corev1.Node) bool { return metav1.HasAnnotation(node.ObjectMeta, SRIOVAnnotation) })
}
