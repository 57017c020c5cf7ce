package checks

import (
	"fmt"
	"slices"
	"strings"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/mco"
)

// Phase says whether the rollout lies ahead or behind.
type Phase string

// The phases.
const (
	Pre  Phase = "pre"
	Post Phase = "post"
	// Lint is the phase of a report on files alone.
	Lint Phase = "lint"
)

// Scope says which rollout is being checked.
type Scope struct {
	Phase Phase `json:"phase"`
	// Pools names the pools that roll. Empty means every pool.
	Pools []string `json:"pools,omitempty"`
	// To is the target version of a cluster upgrade.
	To string `json:"to,omitempty"`
	// ToImage names the release's image where the cluster is not offered it.
	ToImage string `json:"-"`
	// AllowNotRecommended accepts the risks of a target that is not recommended for this cluster.
	AllowNotRecommended bool `json:"allowNotRecommended,omitempty"`
	// Held names pools that are kept back on purpose, as in an EUS upgrade. They count as arrived.
	Held []string `json:"held,omitempty"`
	// Underway is set between the batches of a rollout that flightgate follows: that update is no finding,
	// and neither is its not having arrived.
	Underway bool `json:"underway,omitempty"`
	// HoldWorkers limits an upgrade to the control plane. The runner adds every other pool to Held.
	HoldWorkers bool `json:"holdWorkers,omitempty"`
	// WindowSeconds is the length of the maintenance window that the rollout must fit, or 0.
	WindowSeconds int `json:"windowSeconds,omitempty"`
	// MaxUnavailable, a number or a percentage, is rehearsed in place of the own value of each pool outside the control plane.
	MaxUnavailable string `json:"maxUnavailable,omitempty"`
	// CompareWidths asks for each pool's Options in the plan.
	CompareWidths bool `json:"-"`
}

// BeforeUpgrade reports whether this is the pre-flight of a cluster upgrade.
func (s Scope) BeforeUpgrade() bool { return s.Phase == Pre && s.To != "" }

func (s Scope) holds(pool *cluster.Pool) bool {
	return s.HoldWorkers && pool != nil && pool.Config != nil && !mco.IsControlPlanePool(pool.Config)
}

func (s Scope) withHeldWorkers(snapshot *cluster.Snapshot) Scope {
	for _, pool := range snapshot.Pools() {
		if s.holds(pool) && len(pool.Nodes) > 0 && !slices.Contains(s.Held, pool.Name) {
			s.Held = append(slices.Clip(s.Held), pool.Name)
		}
	}
	return s
}

// Validate refuses a pool that the cluster is known not to have, since checking no node would pass.
func (s Scope) Validate(snapshot *cluster.Snapshot) error {
	if !poolsKnown(snapshot) {
		return nil
	}
	for _, name := range s.Pools {
		if snapshot.Pool(name) == nil {
			var known []string
			for _, pool := range snapshot.Pools() {
				known = append(known, pool.Name)
			}
			return fmt.Errorf("the cluster has no pool %q; it has: %s", name, strings.Join(known, ", "))
		}
	}
	return nil
}

func poolsKnown(snapshot *cluster.Snapshot) bool {
	return snapshot.Coverage(cluster.MachineConfigPools).Whole() && len(cluster.Nodes.All(snapshot)) > 0
}

// RollingPools returns the pools that this rollout touches, which with -f are those that the change gives a new config.
// When a named pool was not collected, any may be it.
func (p *Pass) RollingPools() []*cluster.Pool {
	return slices.DeleteFunc(slices.Clone(p.Snapshot.Pools()), func(pool *cluster.Pool) bool { return !p.RollsPool(pool) })
}

// Rolls reports whether this rollout touches a node. With no pool named it touches every node.
func (p *Pass) Rolls(node string) bool { return p.RollsPool(p.Snapshot.PoolOf(node)) }

// RollsPool reports whether a pool is among the RollingPools.
func (p *Pass) RollsPool(pool *cluster.Pool) bool {
	if p.Scope.holds(pool) {
		return false
	}
	if prediction := p.Prediction; prediction != nil && p.Scope.To == "" && poolsKnown(p.Snapshot) {
		return pool != nil && p.movedBy(prediction, pool)
	}
	uncollected := slices.ContainsFunc(p.Scope.Pools, func(name string) bool { return p.Snapshot.Pool(name) == nil })
	return len(p.Scope.Pools) == 0 || uncollected || pool != nil && slices.Contains(p.Scope.Pools, pool.Name)
}

// movedBy counts a pool that the change reaches whether or not it is named, since MCO will roll it all the same.
func (p *Pass) movedBy(prediction *change.Prediction, pool *cluster.Pool) bool {
	outcome := prediction.Pool(pool.Name)
	if outcome == nil {
		return slices.Contains(p.Scope.Pools, pool.Name) && len(pool.Pending()) > 0
	}
	return outcome.Rendered != nil || outcome.Current == nil || len(pool.Pending()) > 0
}
