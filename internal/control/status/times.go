package status

import (
	"context"
	"slices"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/rolloutplan"
)

// Estimator is the rehearsal, which this package may not import.
type Estimator struct {
	// Kinds lists what Plan reads. Without them the times are only rougher, so they make no gap.
	Kinds []cluster.Kind
	Plan  func(context.Context, *cluster.Snapshot, checks.Scope, checks.Settings) (*rolloutplan.Plan, error)
}

// AddTimes rehearses what is left of the rollout, so that the times are those of `pre`.
func (s *Status) AddTimes(ctx context.Context, estimator Estimator, snapshot *cluster.Snapshot, settings checks.Settings) {
	if s.State == Idle || len(s.Pools) == 0 {
		return
	}
	plan, err := estimator.Plan(ctx, snapshot, s.Scope(), settings)
	if err != nil {
		s.Gaps = append(s.Gaps, checks.Gap{Cause: "the time left: " + err.Error()})
		return
	}
	s.setTimes(plan)
	if s.State == Stalled {
		s.keepOnlyMovingTimes()
	}
}

// keepOnlyMovingTimes gives no time left for what does not move.
func (s *Status) keepOnlyMovingTimes() {
	s.SecondsLeft = 0
	if s.Upgrade != nil {
		s.Upgrade.SecondsLeft = 0
	}
	for i := range s.Pools {
		if s.Pools[i].State != Rolling {
			s.Pools[i].SecondsLeft = 0
		}
	}
}

// Scope is what is left of the rollout.
func (s *Status) Scope() checks.Scope {
	if s.Upgrade == nil {
		return checks.Scope{Phase: checks.Pre, Underway: true}
	}
	return checks.Scope{Phase: checks.Pre, To: s.Upgrade.To, Underway: !s.Upgrade.beforeNodes}
}

func (s *Status) setTimes(plan *rolloutplan.Plan) {
	if s.Upgrade != nil && len(plan.Hops) > 0 {
		s.Upgrade.SecondsLeft = plan.Hops[0].OperatorSeconds
		s.SecondsLeft = s.Upgrade.SecondsLeft
	}
	for _, planned := range plan.Pools {
		i := slices.IndexFunc(s.Pools, func(pool Pool) bool { return pool.Name == planned.Name })
		if i < 0 {
			continue
		}
		pool, last := &s.Pools[i], planned.Nodes[len(planned.Nodes)-1]
		// The last node is the one that is least likely to have begun.
		pool.SecondsLeft, pool.SecondsPerNode = planned.Seconds(), max(last.Seconds(), planned.RebootSeconds)
		pool.Measured = planned.RebootSource == rolloutplan.FromLastRollout
		if pool.goesOn() {
			s.SecondsLeft = max(s.SecondsLeft, planned.Nodes[0].Start+pool.SecondsLeft)
		}
	}
}

// goesOn is false for a pool that waits for somebody else, or for a later upgrade.
func (p *Pool) goesOn() bool {
	return p.PausedBy == "" || p.PausedBy == ByGate || len(p.Nodes) > 0 && p.State != Paused
}
