package rollout

import (
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/kube"
)

// ObjectChange says what a run did to one object of the change.
type ObjectChange struct {
	Object cluster.Ref `json:"object"`
	// Action is created, updated, unchanged, restored or deleted.
	Action string `json:"action"`
}

const unchanged = "unchanged"

// prior is an object as it was before the rollout. Content is nil if there was none.
type prior struct {
	Object  cluster.Ref                `json:"object"`
	Content *unstructured.Unstructured `json:"content,omitempty"`
}

// preview is what applying the change would do.
type preview struct {
	objects []ObjectChange
	priors  []prior
	// reached names the pools that the objects go into, and altered those whose rendered config is to change.
	reached, altered []string
}

// preview has the API server judge every object before any is written.
func (r *run) preview(ctx context.Context, view *gate.View) (preview, error) {
	var p preview
	for _, object := range r.request.Change {
		ref := refOf(object.Unstructured)
		was, action, err := r.write(ctx, object.Unstructured, false, true)
		if apierrors.IsInvalid(err) || apierrors.IsBadRequest(err) || apierrors.IsNotFound(err) {
			return p, gate.UsageErrorf("-f %s: %w", object.File, err)
		}
		if err != nil {
			return p, err
		}
		pools := reach(object.Unstructured, view.Pools())
		if len(pools) == 0 {
			return p, gate.UsageErrorf("-f %s: %s reaches no pool: look at its role label or its machineConfigPoolSelector", object.File, ref)
		}
		if was != nil {
			pools = append(pools, reach(was, view.Pools())...)
		}
		p.objects, p.reached = append(p.objects, ObjectChange{ref, action}), union(p.reached, pools)
		if action != unchanged {
			p.priors, p.altered = append(p.priors, prior{ref, was}), union(p.altered, pools)
		}
	}
	return p, nil
}

// write gives an object the wanted spec. It adds the wanted labels and annotations, or when restoring keeps no others.
func (r *run) write(ctx context.Context, wanted *unstructured.Unstructured, restoring, dryRun bool) (was *unstructured.Unstructured, action string, err error) {
	client := r.Kube.Dynamic.Resource(resources[wanted.GetKind()])
	var dry []string
	if dryRun {
		dry = []string{metav1.DryRunAll}
	}
	err = kube.RetryOnConflict(func() error {
		if was, err = client.Get(ctx, wanted.GetName(), metav1.GetOptions{}); apierrors.IsNotFound(err) {
			was, action = nil, "created"
			fresh := wanted.DeepCopy()
			fresh.SetResourceVersion("")
			_, err = client.Create(ctx, fresh, metav1.CreateOptions{DryRun: dry, FieldManager: "flightgate", FieldValidation: metav1.FieldValidationStrict})
			return err
		} else if err != nil {
			return err
		}
		was.SetManagedFields(nil)
		next := wanted.DeepCopy()
		next.Object["metadata"] = was.DeepCopy().Object["metadata"]
		if restoring {
			next.SetLabels(wanted.GetLabels())
		} else if len(wanted.GetLabels()) > 0 {
			next.SetLabels(labels.Merge(was.GetLabels(), wanted.GetLabels()))
		}
		// MCO keeps its own bookkeeping in annotations, so none is ever dropped.
		if len(wanted.GetAnnotations()) > 0 {
			next.SetAnnotations(labels.Merge(was.GetAnnotations(), wanted.GetAnnotations()))
		}
		now, err := client.Update(ctx, next, metav1.UpdateOptions{DryRun: dry, FieldManager: "flightgate", FieldValidation: metav1.FieldValidationStrict})
		if action = "updated"; err == nil && same(was, now) {
			action = unchanged
		}
		return err
	})
	if err != nil {
		err = fmt.Errorf("%s: %w", refOf(wanted), err)
	}
	return was, action, err
}

func same(a, b *unstructured.Unstructured) bool {
	return equality.Semantic.DeepEqual(a.Object["spec"], b.Object["spec"]) &&
		labels.Equals(a.GetLabels(), b.GetLabels()) && labels.Equals(a.GetAnnotations(), b.GetAnnotations())
}

func (r *run) apply(ctx context.Context, view *gate.View) (Step, error) {
	switch {
	case r.record.To != "":
		return r.requestUpgrade(ctx, view)
	case r.record.Aborting:
		return Render, r.restore(ctx)
	}
	for _, object := range r.request.Change {
		_, action, err := r.write(ctx, object.Unstructured, false, false)
		if err != nil {
			return "", err
		}
		r.did(refOf(object.Unstructured), action)
	}
	return Render, nil
}

func (r *run) restore(ctx context.Context) error {
	for _, was := range r.record.bulk.Priors {
		var action string
		var err error
		if was.Content != nil {
			if _, action, err = r.write(ctx, was.Content, true, false); action != unchanged {
				action = "restored"
			}
		} else {
			action, err = "deleted", r.Kube.Dynamic.Resource(resources[was.Object.Kind]).Delete(ctx, was.Object.Name, metav1.DeleteOptions{})
			if apierrors.IsNotFound(err) {
				action, err = unchanged, nil
			}
		}
		if err != nil {
			return err
		}
		r.did(was.Object, action)
	}
	return nil
}

func (r *run) did(ref cluster.Ref, action string) {
	if slices.ContainsFunc(r.result.Objects, func(known ObjectChange) bool { return known.Object == ref }) {
		return
	}
	r.result.Objects = append(r.result.Objects, ObjectChange{ref, action})
	r.result.Changed = r.result.Changed || action != unchanged
	if r.Gates.DryRun {
		action += " (dry run)"
	}
	r.Logf("%s %s", ref, action)
}

func union(lists ...[]string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(lists...))))
}

func without(list, others []string) []string {
	return slices.DeleteFunc(slices.Clone(list), func(name string) bool { return slices.Contains(others, name) })
}
