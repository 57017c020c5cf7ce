package rollout

import (
	"context"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/control/rollout/machine"
)

// revert makes what the rollout had deleted before it deletes what the rollout had made, so that no node is left without a pool.
func (l *live) revert(ctx context.Context, priors []machine.Prior) error {
	for _, prior := range priors {
		if prior.Content == nil {
			continue
		}
		_, _, action, err := l.put(ctx, prior.Content, &restoration{Prior: prior, overwrite: l.overwrite}, l.runner.Gates.DryRun)
		if err != nil {
			return err
		}
		if action != unchanged {
			action = "restored"
		}
		l.did(prior.Object, action)
	}
	for _, prior := range priors {
		if prior.Content != nil {
			continue
		}
		_, action, err := l.remove(ctx, prior.Object, &restoration{Prior: prior, overwrite: l.overwrite}, l.runner.Gates.DryRun)
		if err != nil {
			return err
		}
		l.did(prior.Object, action)
	}
	return nil
}

// restoration is an object that an abort takes back.
type restoration struct {
	machine.Prior
	overwrite bool
}

// spare refuses to undo an edit that was made after the abort had begun.
func (r *restoration) spare(now *unstructured.Unstructured) error {
	if r != nil && !r.overwrite && editedSince(r.Prior, now) {
		return gate.Refusef("%s, so it was not restored: run --abort again for the ways on", editOf(now))
	}
	return nil
}

// labels keeps those that somebody else has added since.
func (r *restoration) labels(now *unstructured.Unstructured) map[string]string {
	kept := now.GetLabels()
	maps.DeleteFunc(kept, func(key, _ string) bool { return slices.Contains(r.Labelled, key) })
	return labels.Merge(kept, r.Content.GetLabels())
}
