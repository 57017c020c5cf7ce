package rehearsal

import (
	"context"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/rehearsal/model"
	"example.com/flightgate/internal/panics"
	"example.com/flightgate/internal/rolloutplan"
)

// Estimate returns the times of Rollout's plan, from the likeliest simulation alone. It is for those who want no verdict,
// so it does without the evidence that is missing. With no node to update, only an upgrade's operators take time.
func Estimate(ctx context.Context, snapshot *cluster.Snapshot, scope checks.Scope, settings checks.Settings) (*rolloutplan.Plan, error) {
	return estimate(&checks.Pass{Context: ctx, Snapshot: snapshot, Scope: scope, Settings: settings})
}

func estimate(pass *checks.Pass) (_ *rolloutplan.Plan, err error) {
	defer panics.Catch(&err)
	m, plan := model.New(pass), &rolloutplan.Plan{}
	if len(m.Queues) > 0 {
		result, _, err := playLikeliest(m, populate(m), setup{unexplained: true})
		if err != nil {
			return nil, err
		}
		plan = result.Plan
	}
	addHops(m, plan)
	return plan, nil
}

// Times is Estimate for a check that has no other use for the rehearsal.
var Times = &checks.Prerequisite[*rolloutplan.Plan]{Compute: func(pass *checks.Pass) (*rolloutplan.Plan, error) {
	return estimate(pass.Fork(pass.Snapshot))
}}
