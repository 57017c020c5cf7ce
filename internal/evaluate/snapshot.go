package evaluate

import (
	"context"
	"fmt"
	"slices"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/images"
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
	snapshot = e.Source.addAlerts(ctx, e.Env, snapshot, e.kinds())
	return e.NodeFacts.add(ctx, e.Env, snapshot, checks.Request{Scope: checks.Scope{Phase: checks.Pre}}, e.Runner)
}

// Read lists just these kinds, and brings the Runner's policy up to date.
func (e *Evaluator) Read(ctx context.Context, kinds []cluster.Kind) (*cluster.Snapshot, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, e.Timeout, fmt.Errorf("--timeout %s ran out", e.Timeout))
	defer cancel()
	if err := e.Policy.refresh(ctx, e.Env, e.Runner); err != nil {
		return nil, err
	}
	return e.Source.Load(ctx, e.Env, kinds)
}

// Whole reports whether a snapshot holds all of every kind that the API must give.
func Whole(snapshot *cluster.Snapshot) bool {
	return !slices.ContainsFunc(snapshot.Kinds(), func(kind cluster.Kind) bool {
		// The signatures take a role of their own, and matter only to an upgrade with node facts, whose report then says so.
		return !snapshot.Coverage(kind).Whole() && !kind.Info().Gathered && !slices.Contains(images.SignatureKinds(), kind)
	})
}
