package rollout

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/control/rollout/machine"
	"example.com/flightgate/internal/kube"
)

// ObjectChange says what a run did to one object of the change.
type ObjectChange struct {
	Object cluster.Ref `json:"object"`
	// Action is created, updated, unchanged, restored or deleted.
	Action string `json:"action"`
}

const (
	unchanged = "unchanged"
	deleted   = "deleted"
	// finalizerTime is how long the cluster's controllers get to let go of a deleted object.
	finalizerTime = time.Minute
)

// preview has the API server judge every object before any is written.
func (l *live) preview(ctx context.Context) (previewed machine.Change, err error) {
	previewed, l.previewed = machine.Change{Set: l.change, Digest: digestOf(l.change)}, nil
	if l.change.Empty() {
		return previewed, nil
	}
	snapshot, unread, err := l.readInputs(ctx)
	if err != nil {
		return previewed, err
	} else if unread != "" {
		return previewed, errors.New(unread)
	}
	reached, altered := sets.New[string](), sets.New[string]()
	prediction := change.Predict(snapshot, l.change)
	for i, predicted := range prediction.Objects {
		object, ref := l.change.Apply[i], predicted.Ref()
		was, now, action, err := l.put(ctx, object.Unstructured, nil, true)
		if apierrors.IsInvalid(err) || apierrors.IsBadRequest(err) || apierrors.IsNotFound(err) {
			return previewed, gate.UsageErrorf("-f %s: %w", object.File, err)
		}
		if err != nil {
			return previewed, err
		}
		if len(predicted.Pools) == 0 {
			return previewed, gate.UsageErrorf("-f %s: %s reaches no pool: look at its role label or its machineConfigPoolSelector", object.File, ref)
		}
		pools := slices.Concat(predicted.Pools, predicted.Before)
		l.previewed = append(l.previewed, ObjectChange{ref, action})
		reached.Insert(pools...)
		stored := object.DeepCopy()
		if spec, has := now.Object["spec"]; has {
			stored.Object["spec"] = spec
		}
		previewed.Objects = append(previewed.Objects, stored)
		if action != unchanged {
			previewed.Priors = append(previewed.Priors, machine.Prior{Object: ref, Content: was, Written: []string{specDigest(now)}, Labelled: slices.Sorted(maps.Keys(object.GetLabels()))})
			altered.Insert(pools...)
		}
	}
	for _, predicted := range prediction.Deleted {
		ref, pools := predicted.Ref(), slices.Concat(predicted.Pools, predicted.Before)
		was, action, err := l.remove(ctx, ref, nil, true)
		if err != nil {
			return previewed, err
		}
		l.previewed = append(l.previewed, ObjectChange{ref, action})
		reached.Insert(pools...)
		if action != unchanged {
			previewed.Priors = append(previewed.Priors, machine.Prior{Object: ref, Content: was, Written: []string{deleted}})
			altered.Insert(pools...)
		}
	}
	previewed.Reached, previewed.Altered = sets.List(reached), sets.List(altered)
	return previewed, nil
}

// put gives an object the wanted spec, and adds the wanted labels and annotations. When it restores a prior it also drops the
// labels that the rollout has added.
func (l *live) put(ctx context.Context, wanted *unstructured.Unstructured, restoring *restoration, dryRun bool) (was, now *unstructured.Unstructured, action string, err error) {
	client := l.objectsOfKind(wanted.GetKind())
	dry := dryRunOption(dryRun)
	err = kube.RetryOnConflict(func() error {
		was, err = l.getSettled(ctx, machine.RefOf(wanted))
		if apierrors.IsNotFound(err) {
			was, action = nil, "created"
			fresh := wanted.DeepCopy()
			fresh.SetResourceVersion("")
			if restoring != nil {
				// They name what MCO had generated from the deleted object.
				fresh.SetFinalizers(nil)
			}
			if err := l.closeNewPool(ctx, fresh); err != nil {
				return err
			}
			now, err = client.Create(ctx, fresh, metav1.CreateOptions{DryRun: dry, FieldManager: fieldManager, FieldValidation: metav1.FieldValidationStrict})
			return err
		}
		if err != nil {
			return err
		}
		if err := restoring.spare(was); err != nil {
			return err
		}
		was.SetManagedFields(nil)
		next := wanted.DeepCopy()
		next.Object["metadata"] = was.DeepCopy().Object["metadata"]
		if restoring != nil {
			next.SetLabels(restoring.labels(was))
		} else if len(wanted.GetLabels()) > 0 {
			next.SetLabels(labels.Merge(was.GetLabels(), wanted.GetLabels()))
		}
		// MCO keeps its own bookkeeping in annotations, so none is ever dropped.
		if len(wanted.GetAnnotations()) > 0 {
			next.SetAnnotations(labels.Merge(was.GetAnnotations(), wanted.GetAnnotations()))
		}
		if restoring == nil {
			keepUnwritten(next, wanted, was)
		}
		keepPoolState(next, was)
		now, err = client.Update(ctx, next, metav1.UpdateOptions{DryRun: dry, FieldManager: fieldManager, FieldValidation: metav1.FieldValidationStrict})
		action = "updated"
		if err == nil && same(was, now) {
			action = unchanged
		}
		return err
	})
	if err != nil {
		err = fmt.Errorf("%s: %w", machine.RefOf(wanted), err)
	}
	return was, now, action, err
}

func same(a, b *unstructured.Unstructured) bool {
	return equality.Semantic.DeepEqual(a.Object["spec"], b.Object["spec"]) &&
		labels.Equals(a.GetLabels(), b.GetLabels()) && labels.Equals(a.GetAnnotations(), b.GetAnnotations())
}

// remove deletes an object, and waits until it is gone.
func (l *live) remove(ctx context.Context, ref cluster.Ref, restoring *restoration, dryRun bool) (was *unstructured.Unstructured, action string, err error) {
	err = kube.RetryOnConflict(func() error {
		if was, err = l.getSettled(ctx, ref); err != nil {
			return err
		}
		if err := restoring.spare(was); err != nil {
			return err
		}
		was.SetManagedFields(nil)
		return l.objectsOfKind(ref.Kind).Delete(ctx, ref.Name, metav1.DeleteOptions{
			DryRun: dryRunOption(dryRun), PropagationPolicy: propagationOf(ref), Preconditions: &metav1.Preconditions{ResourceVersion: new(was.GetResourceVersion())},
		})
	})
	if apierrors.IsNotFound(err) {
		return nil, unchanged, nil
	}
	if err == nil && !dryRun {
		_, err = l.getSettled(ctx, ref)
	}
	if err != nil && !apierrors.IsNotFound(err) {
		return nil, "", fmt.Errorf("%s: %w", ref, err)
	}
	return was, deleted, nil
}

// getSettled waits for an object that is being deleted to go, since whatever is written to it goes with it.
func (l *live) getSettled(ctx context.Context, ref cluster.Ref) (*unstructured.Unstructured, error) {
	for began := time.Now(); ; {
		object, err := l.objectsOfKind(ref.Kind).Get(ctx, ref.Name, metav1.GetOptions{})
		if err != nil || object.GetDeletionTimestamp() == nil {
			return object, err
		}
		if time.Since(began) > finalizerTime {
			return nil, gate.Refusef("it is being deleted, and still has the finalizer %s: see that its controller runs, and run the same command again", checks.List(object.GetFinalizers()))
		}
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-time.After(min(l.runner.Poll, time.Second)):
		}
	}
}

// apply deletes last, so that no node is left without a pool.
func (l *live) apply(ctx context.Context) error {
	for _, object := range l.change.Apply {
		_, _, action, err := l.put(ctx, object.Unstructured, nil, l.runner.Gates.DryRun)
		if err != nil {
			return err
		}
		l.did(machine.RefOf(object.Unstructured), action)
	}
	for _, ref := range l.change.Delete {
		_, action, err := l.remove(ctx, ref, nil, l.runner.Gates.DryRun)
		if err != nil {
			return err
		}
		l.did(ref, action)
	}
	return nil
}

func dryRunOption(dryRun bool) []string {
	if dryRun {
		return []string{metav1.DryRunAll}
	}
	return nil
}

func (l *live) did(ref cluster.Ref, action string) {
	if slices.ContainsFunc(l.result.Objects, func(known ObjectChange) bool { return known.Object == ref }) {
		return
	}
	l.result.Objects = append(l.result.Objects, ObjectChange{ref, action})
	if l.runner.Gates.DryRun {
		action += " (dry run)"
	}
	l.runner.Logf("%s %s", ref, action)
}
