package checks

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/probeplan"
)

// Kinds lists the kinds that this runner may read, each once.
func (r *Runner) Kinds() []cluster.Kind { return r.kinds(Check.Kinds) }

// KindsFor is Kinds without those that every check omits in a scope. probed says whether there may be node facts.
func (r *Runner) KindsFor(scope Scope, probed bool) []cluster.Kind {
	return r.kinds(func(check Check) []cluster.Kind {
		if check.Omits == nil {
			return check.Kinds()
		}
		omitted := check.Omits(scope, probed)
		return slices.DeleteFunc(check.Kinds(), func(kind cluster.Kind) bool { return slices.Contains(omitted, kind) })
	})
}

func (r *Runner) kinds(of func(Check) []cluster.Kind) []cluster.Kind {
	kinds := cluster.Essentials()
	for _, check := range r.Checks {
		if r.Off[check.ID] == "" {
			kinds = append(kinds, of(check)...)
		}
	}
	kinds = append(kinds, r.Settings.RuleKinds()...)
	seen := map[string]bool{}
	return slices.DeleteFunc(kinds, func(kind cluster.Kind) bool {
		id := kind.Info().ID
		repeated := seen[id]
		seen[id] = true
		return repeated
	})
}

// PlanProbes returns the nodes that the rollout touches, and what the checks that run want to know of them.
func (r *Runner) PlanProbes(ctx context.Context, snapshot *cluster.Snapshot, request Request) (nodes []*corev1.Node, plans []probeplan.Plan) {
	request = request.Predicted(snapshot)
	pass := &Pass{Context: ctx, Snapshot: request.prediction.Apply(snapshot), Scope: request.Scope, Settings: r.Settings, Prediction: request.prediction}
	for _, check := range r.Checks {
		if check.Probe != nil && r.Off[check.ID] == "" {
			plans = append(plans, check.Probe(pass))
		}
	}
	return slices.DeleteFunc(slices.Clone(cluster.Nodes.All(snapshot)), func(node *corev1.Node) bool { return !pass.Rolls(node.Name) }), plans
}
