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
	"k8s.io/apimachinery/pkg/util/sets"

	"example.com/flightgate/cluster"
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
func (l *live) preview(ctx context.Context, view *gate.View) (machine.Change, error) {
	change := machine.Change{Manifests: l.change, Digest: l.change.digest()}
	reached, altered := sets.New[string](), sets.New[string]()
	l.previewed = nil
	for _, object := range l.change {
		ref := machine.RefOf(object.Unstructured)
		was, action, err := l.put(ctx, object.Unstructured, false, true)
		if apierrors.IsInvalid(err) || apierrors.IsBadRequest(err) || apierrors.IsNotFound(err) {
			return change, gate.UsageErrorf("-f %s: %w", object.File, err)
		}
		if err != nil {
			return change, err
		}
		pools := reach(object.Unstructured, view.Pools())
		if len(pools) == 0 {
			return change, gate.UsageErrorf("-f %s: %s reaches no pool: look at its role label or its machineConfigPoolSelector", object.File, ref)
		}
		if was != nil {
			pools = append(pools, reach(was, view.Pools())...)
		}
		l.previewed = append(l.previewed, ObjectChange{ref, action})
		reached.Insert(pools...)
		if action != unchanged {
			change.Priors = append(change.Priors, machine.Prior{Object: ref, Content: was})
			altered.Insert(pools...)
		}
	}
	change.Reached, change.Altered = sets.List(reached), sets.List(altered)
	return change, nil
}

// put gives an object the wanted spec. It adds the wanted labels and annotations, or when restoring keeps no others.
func (l *live) put(ctx context.Context, wanted *unstructured.Unstructured, restoring, dryRun bool) (was *unstructured.Unstructured, action string, err error) {
	client := l.client.Dynamic.Resource(resources[wanted.GetKind()])
	dry := dryRunOption(dryRun)
	err = kube.RetryOnConflict(func() error {
		was, err = client.Get(ctx, wanted.GetName(), metav1.GetOptions{})
		if apierrors.IsNotFound(err) {
			was, action = nil, "created"
			fresh := wanted.DeepCopy()
			fresh.SetResourceVersion("")
			_, err = client.Create(ctx, fresh, metav1.CreateOptions{DryRun: dry, FieldManager: "flightgate", FieldValidation: metav1.FieldValidationStrict})
			return err
		}
		if err != nil {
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
		action = "updated"
		if err == nil && same(was, now) {
			action = unchanged
		}
		return err
	})
	if err != nil {
		err = fmt.Errorf("%s: %w", machine.RefOf(wanted), err)
	}
	return was, action, err
}

func same(a, b *unstructured.Unstructured) bool {
	return equality.Semantic.DeepEqual(a.Object["spec"], b.Object["spec"]) &&
		labels.Equals(a.GetLabels(), b.GetLabels()) && labels.Equals(a.GetAnnotations(), b.GetAnnotations())
}

func (l *live) apply(ctx context.Context) error {
	for _, object := range l.change {
		_, action, err := l.put(ctx, object.Unstructured, false, l.runner.Gates.DryRun)
		if err != nil {
			return err
		}
		l.did(machine.RefOf(object.Unstructured), action)
	}
	return nil
}

func (l *live) revert(ctx context.Context, priors []machine.Prior) error {
	for _, prior := range priors {
		action, err := l.revertOne(ctx, prior)
		if err != nil {
			return err
		}
		l.did(prior.Object, action)
	}
	return nil
}

func (l *live) revertOne(ctx context.Context, prior machine.Prior) (action string, err error) {
	dryRun := l.runner.Gates.DryRun
	if prior.Content != nil {
		_, action, err = l.put(ctx, prior.Content, true, dryRun)
		if action != unchanged {
			action = "restored"
		}
		return action, err
	}
	err = l.client.Dynamic.Resource(resources[prior.Object.Kind]).Delete(ctx, prior.Object.Name, metav1.DeleteOptions{DryRun: dryRunOption(dryRun)})
	if apierrors.IsNotFound(err) {
		return unchanged, nil
	}
	return "deleted", err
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
