package evaluate

import (
	"context"
	"fmt"
	"slices"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// Snapshot gathers the evidence for every check that is switched on, and runs none.
func (e *Evaluator) Snapshot(ctx context.Context) (*cluster.Snapshot, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, e.Timeout, fmt.Errorf("--timeout %s ran out", e.Timeout))
	defer cancel()
	defer e.Env.Log.Progress("reading the cluster")()
	if err := e.Policy.refresh(ctx, e.Env, e.Runner); err != nil {
		return nil, err
	}
	snapshot, err := e.loadForChecks(ctx, e.kinds())
	if err != nil {
		return nil, err
	}
	e.Release.Saving = true
	e.GraphData.EveryTarget = true
	return e.gather(ctx, snapshot, checks.Request{Scope: checks.Scope{Phase: checks.Pre}})
}

// Read lists just these kinds, and brings the Runner's policy up to date.
func (e *Evaluator) Read(ctx context.Context, kinds []cluster.Kind) (*cluster.Snapshot, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, e.Timeout, fmt.Errorf("--timeout %s ran out", e.Timeout))
	defer cancel()
	if err := e.Policy.refresh(ctx, e.Env, e.Runner); err != nil {
		return nil, err
	}
	snapshot, err := e.Source.Load(ctx, e.Env, kinds)
	if err != nil || !hasKind(kinds, e.history.Kind()) {
		return snapshot, err
	}
	return e.history.Gather(ctx, snapshot, e.run(checks.Request{}))
}

// Whole reports whether a snapshot holds all of every kind that the API must give.
func (e *Evaluator) Whole(snapshot *cluster.Snapshot) bool {
	// What only node facts call for takes a role of its own, and a report that lacks it says so.
	needed := withKinds(e.Runner.KindsFor(checks.Scope{Phase: checks.Pre, To: "any release"}, false), e.ExtraKinds)
	return !slices.ContainsFunc(needed, func(kind cluster.Kind) bool { return !snapshot.Coverage(kind).Whole() && !kind.Info().Gathered })
}
