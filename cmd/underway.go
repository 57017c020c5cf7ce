package cmd

import (
	"context"
	"slices"
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/control/rollout"
	"example.com/flightgate/internal/control/status"
	"example.com/flightgate/internal/evaluate"
)

// mentionRollout adds to the report of `pre` or `post` that nodes are updating, and which rollout is on record.
func (e *evaluator) mentionRollout(ctx context.Context, evaluation checks.Evaluation) {
	if evaluation.Snapshot == nil {
		return
	}
	now := status.Of(evaluation.Snapshot, e.Runner.Settings)
	now.Qualify(evaluation.Report)
	if !e.source.Live() || !now.Moving() && !slices.ContainsFunc(evaluation.Snapshot.Pools(), (*cluster.Pool).PausedByGate) {
		return
	}
	if client, err := e.app.kubeClient(); err == nil {
		rollout.ReadOnRecord(ctx, client).Annotate(evaluation.Report, evaluation.Snapshot)
	}
}

// gateStatus shows the gates, and the rollout that moves them.
func (a *app) gateStatus(ctx context.Context, order *gate.Command) error {
	unfinished := rollout.ReadOnRecord(ctx, order.Client.Kube())
	if err := order.Status(ctx, unfinished.Holds); err != nil || !unfinished.Record.Unfinished() {
		return err
	}
	order.Result.Message += "\n" + unfinished.String()
	if !unfinished.Running() {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	// The gates are shown also to an account that may not read the pods.
	if snapshot, err := (evaluate.Source{}).Load(ctx, a.env(), status.Kinds()); err == nil {
		for _, line := range status.Of(snapshot, checks.DefaultSettings()).SlowDrains(0) {
			order.Result.Message += "\n" + line
		}
	}
	return nil
}
