package rollout

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/control/rollout/history"
	"example.com/flightgate/internal/control/rollout/machine"
	"example.com/flightgate/internal/rolloutplan"
)

// Reversal is the change that takes a finished rollout back.
type Reversal struct {
	Pools []string
	// Manifests holds the earlier objects as a file would, and Delete names those that the rollout made.
	Manifests []byte
	Delete    []cluster.Ref
}

// Reverse refuses to undo an edit that was made after the rollout, unless it is told to.
func (r *Runner) Reverse(ctx context.Context, id string, overwrite bool) (reversal Reversal, err error) {
	env := &live{client: r.Gates.Kube()}
	entry, err := history.NewStore(env.client).Load(ctx, id)
	if isContentError(err) {
		return reversal, gate.UsageErrorf("--revert %s: %w", id, err)
	} else if err != nil {
		return reversal, fmt.Errorf("reading the history of rollout %s: %w", id, err)
	}
	switch past := entry.Report.History; {
	case past.To != "":
		return reversal, gate.UsageErrorf("--revert %s: OpenShift cannot take back an upgrade", id)
	case past.Outcome != rolloutplan.Complete:
		return reversal, gate.UsageErrorf("--revert %s: that rollout is %s, and only a complete one is reverted; --abort takes back one that is unfinished", id, past.Outcome)
	case len(entry.Priors) == 0:
		return reversal, gate.UsageErrorf("--revert %s: that rollout applied nothing itself, so revert its change where it was made", id)
	}
	edits, err := env.findEdits(ctx, &machine.Record{Bulk: &machine.Bulk{Priors: entry.Priors}})
	if err != nil {
		return reversal, err
	}
	if len(edits) > 0 && !overwrite {
		return reversal, gate.Refusef("%s has been edited since rollout %s, so nothing was reverted. Save it with `%s`, and overwrite it with --force --reason TEXT",
			edits[0].Object, id, checks.CommandOn("get", edits[0].Object, "-o", "yaml"))
	}
	var manifests bytes.Buffer
	for _, prior := range entry.Priors {
		if prior.Content == nil {
			reversal.Delete = append(reversal.Delete, prior.Object)
			continue
		}
		manifests.WriteString("---\n")
		_ = json.NewEncoder(&manifests).Encode(manifestOf(prior).Object) // It was decoded from JSON.
	}
	reversal.Pools, reversal.Manifests = entry.Named, manifests.Bytes()
	return reversal, nil
}

// manifestOf is an earlier object as a person would write it. A null takes away what the rollout had added to a pool.
func manifestOf(prior machine.Prior) *unstructured.Unstructured {
	was := prior.Content.DeepCopy()
	manifest := &unstructured.Unstructured{Object: map[string]any{"apiVersion": was.GetAPIVersion(), "kind": was.GetKind(), "spec": was.Object["spec"]}}
	manifest.SetName(was.GetName())
	manifest.SetLabels(was.GetLabels())
	if !isPool(prior.Object) {
		manifest.SetAnnotations(was.GetAnnotations())
		return manifest
	}
	spec, _ := was.Object["spec"].(map[string]any)
	for _, field := range poolState {
		delete(spec, field)
	}
	for _, field := range []string{"machineConfigSelector", "nodeSelector", "maxUnavailable", "pinnedImageSets"} {
		if _, had := spec[field]; !had && spec != nil {
			spec[field] = nil
		}
	}
	for _, key := range prior.Labelled {
		if _, had := was.GetLabels()[key]; !had {
			_ = unstructured.SetNestedField(manifest.Object, nil, "metadata", "labels", key) // Both are maps.
		}
	}
	return manifest
}
