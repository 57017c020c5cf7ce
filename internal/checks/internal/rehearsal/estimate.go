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
// so it does without the evidence that is missing. The plan is empty if no node has an update ahead of it.
func Estimate(ctx context.Context, snapshot *cluster.Snapshot, scope checks.Scope, settings checks.Settings) (_ *rolloutplan.Plan, err error) {
	defer panics.Catch(&err)
	m := model.New(&checks.Pass{Context: ctx, Snapshot: snapshot, Scope: scope, Settings: settings})
	if len(m.Queues) == 0 {
		return &rolloutplan.Plan{}, nil
	}
	result, _, err := playLikeliest(m, populate(m), setup{unexplained: true})
	if err != nil {
		return nil, err
	}
	addHops(m, result.Plan)
	return result.Plan, nil
}

// Times is Estimate for a check that has no other use for the rehearsal.
var Times = &checks.Prerequisite[*rolloutplan.Plan]{Compute: func(pass *checks.Pass) (*rolloutplan.Plan, error) {
	return Estimate(pass.Context, pass.Snapshot, pass.Scope, pass.Settings)
}}
