package rollout

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"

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

const unchanged = "unchanged"

// preview has the API server judge every object before any is written.
func (l *live) preview(ctx context.Context) (previewed machine.Change, err error) {
	previewed, l.previewed = machine.Change{Manifests: l.change, Digest: digestOf(l.change)}, nil
	if len(l.change) == 0 {
		return previewed, nil
	}
	snapshot, unread, err := l.readInputs(ctx)
	if err != nil {
		return previewed, err
	} else if unread != "" {
		return previewed, errors.New(unread)
	}
	reached, altered := sets.New[string](), sets.New[string]()
	for i, predicted := range change.Predict(snapshot, change.Set{Apply: l.change}).Objects {
		object, ref := l.change[i], predicted.Ref()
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
	previewed.Reached, previewed.Altered = sets.List(reached), sets.List(altered)
	return previewed, nil
}

// put gives an object the wanted spec, and adds the wanted labels and annotations. When it restores a prior it also drops the
// labels that the rollout has added.
func (l *live) put(ctx context.Context, wanted *unstructured.Unstructured, restoring *restoration, dryRun bool) (was, now *unstructured.Unstructured, action string, err error) {
	client := l.objectsOfKind(wanted.GetKind())
	dry := dryRunOption(dryRun)
	err = kube.RetryOnConflict(func() error {
		was, err = client.Get(ctx, wanted.GetName(), metav1.GetOptions{})
		if apierrors.IsNotFound(err) {
			was, action = nil, "created"
			fresh := wanted.DeepCopy()
			fresh.SetResourceVersion("")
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

func (l *live) apply(ctx context.Context) error {
	for _, object := range l.change {
		_, _, action, err := l.put(ctx, object.Unstructured, nil, l.runner.Gates.DryRun)
		if err != nil {
			return err
		}
		l.did(machine.RefOf(object.Unstructured), action)
	}
	return nil
}

func (l *live) revert(ctx context.Context, priors []machine.Prior) error {
	for _, prior := range priors {
		action, err := l.revertOne(ctx, &restoration{Prior: prior, overwrite: l.overwrite})
		if err != nil {
			return err
		}
		l.did(prior.Object, action)
	}
	return nil
}

func (l *live) revertOne(ctx context.Context, prior *restoration) (action string, err error) {
	dryRun := l.runner.Gates.DryRun
	if prior.Content != nil {
		_, _, action, err = l.put(ctx, prior.Content, prior, dryRun)
		if action != unchanged {
			action = "restored"
		}
		return action, err
	}
	client := l.objectsOfKind(prior.Object.Kind)
	err = kube.RetryOnConflict(func() error {
		now, err := client.Get(ctx, prior.Object.Name, metav1.GetOptions{})
		if err != nil {
			return err
		}
		if err := prior.spare(now); err != nil {
			return err
		}
		return client.Delete(ctx, now.GetName(), metav1.DeleteOptions{DryRun: dryRunOption(dryRun), Preconditions: &metav1.Preconditions{ResourceVersion: new(now.GetResourceVersion())}})
	})
	if apierrors.IsNotFound(err) {
		return unchanged, nil
	}
	return "deleted", err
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
