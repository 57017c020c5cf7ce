package remediate

import (
	"context"
	"encoding/json"
	"maps"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/uuid"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/kube"
)

// changeTimeout bounds one change, which once begun is finished even after a signal.
const changeTimeout = 2 * time.Minute

var latest = metav1.GetOptions{}

// Cluster is a live cluster to write to.
type Cluster struct {
	Config *rest.Config
	// StateNamespace holds the journal.
	StateNamespace string
	// Logf, if set, is told of progress.
	Logf func(format string, args ...any)
}

// writer makes single changes.
type writer struct {
	client *kube.Client
	logf   func(format string, args ...any)
}

func (c Cluster) writer() (*writer, error) {
	client, err := kube.New(c.Config, c.StateNamespace)
	if err != nil {
		return nil, err
	}
	w := &writer{client: client, logf: c.Logf}
	if w.logf == nil {
		w.logf = func(string, ...any) {}
	}
	return w, nil
}

func (w *writer) resource(kind cluster.Kind, namespace string) dynamic.ResourceInterface {
	return w.client.Dynamic.Resource(kind.Info().GroupVersionResource()).Namespace(namespace)
}

func (w *writer) get(ctx context.Context, kind cluster.Kind, namespace, name string) (cluster.Object, error) {
	untyped, err := w.resource(kind, namespace).Get(ctx, name, latest)
	if err != nil {
		return nil, err
	}
	object := kind.New()
	return object, runtime.DefaultUnstructuredConverter.FromUnstructured(untyped.Object, object)
}

// getSame reads an object, and leaves it alone if it is gone or has been replaced by another of the same name.
func (w *writer) getSame(ctx context.Context, kind cluster.Kind, ref cluster.Ref, uid types.UID) (cluster.Object, error) {
	object, err := w.get(ctx, kind, ref.Namespace, ref.Name)
	switch {
	case apierrors.IsNotFound(err):
		return nil, alreadyDone("it is gone")
	case err != nil:
		return nil, err
	case object.GetUID() != uid:
		return nil, alreadyDone("it is gone, and another has its name")
	}
	return object, nil
}

// attempt is one try at a change, on the object as it has just been read.
type attempt struct {
	entry
	object cluster.Object
}

// apply judges a planned change again on fresh objects, journals it and makes it.
func (w *writer) apply(ctx context.Context, planned step) (made entry, err error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), changeTimeout)
	defer cancel()
	err = kube.RetryOnConflict(func() error {
		fresh, err := w.refresh(ctx, planned)
		if err != nil {
			return err
		}
		again := Change{Remedy: planned.Remedy}
		if err := planned.action.propose(fresh, &again); err != nil {
			return err
		}
		if !again.Before.equal(planned.Before) {
			return refuse("it has changed since the plan was made")
		}
		made = w.newEntry(ctx, planned.Change, fresh.object)
		if made.Temporary {
			made.Pools = planned.pools
		}
		return w.write(ctx, planned.action, attempt{made, fresh.object})
	})
	return made, err
}

// refresh reads again what an action's preconditions depend on.
func (w *writer) refresh(ctx context.Context, planned step) (evidence, error) {
	fresh := planned.evidence
	var err error
	fresh.object, err = w.getSame(ctx, planned.action.kindOf(planned.Object), planned.Object, fresh.object.GetUID())
	if err != nil {
		return fresh, err
	}
	fork := fresh.Fork()
	if pod, isPod := fresh.object.(*corev1.Pod); isPod && pod.Spec.NodeName != "" {
		fork.Remove(cluster.Nodes, "", pod.Spec.NodeName)
		if node, err := w.get(ctx, cluster.Nodes, "", pod.Spec.NodeName); err == nil {
			fork.Add(cluster.Nodes, node)
		} else if !apierrors.IsNotFound(err) {
			return fresh, err
		}
	}
	for _, kind := range planned.action.relist {
		if fresh.Coverage(kind).State == cluster.Complete {
			if err := w.relist(ctx, kind, fork); err != nil {
				return fresh, err
			}
		}
	}
	fresh.Snapshot = fork.Build(fresh.Source, time.Now())
	return fresh, nil
}

func (w *writer) relist(ctx context.Context, kind cluster.Kind, fork *cluster.Builder) error {
	list, err := w.resource(kind, "").List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	// Missing empties the kind.
	fork.Cover(kind, cluster.Coverage{State: cluster.Missing})
	fork.Cover(kind, cluster.Coverage{State: cluster.Complete})
	for _, item := range list.Items {
		object := kind.New()
		if err := runtime.DefaultUnstructuredConverter.FromUnstructured(item.Object, object); err != nil {
			return err
		}
		fork.Add(kind, object)
	}
	return nil
}

func (w *writer) newEntry(ctx context.Context, change Change, object cluster.Object) entry {
	made := entry{
		ID: string(uuid.NewUUID()), Time: time.Now().UTC().Truncate(time.Second), User: w.client.User(ctx), Pending: true,
		Remedy: change.Remedy, UID: object.GetUID(), ResourceVersion: object.GetResourceVersion(),
		Summary: change.Summary, Before: change.Before, After: change.After, Reversible: change.Reversible, Temporary: change.Temporary,
	}
	if pod, isPod := object.(*corev1.Pod); isPod {
		made.Node = pod.Spec.NodeName
		if owner := metav1.GetControllerOf(pod); owner != nil {
			made.Owner = owner.UID
		}
	}
	return made
}

// write journals a change and then makes it. The entry stays Pending unless the API server says what came of the write.
func (w *writer) write(ctx context.Context, act *action, a attempt) error {
	err := w.updateJournal(ctx, func(entries []entry) ([]entry, error) {
		if act.admit != nil {
			if err := act.admit(ctx, w, a, entries); err != nil {
				return nil, err
			}
		}
		return append(entries, a.entry), nil
	})
	if err != nil {
		return err
	}
	if act.edit != nil {
		err = w.patch(ctx, act, a, a.After)
	} else {
		err = act.perform(ctx, w, a)
	}
	switch {
	case err == nil:
		w.warn(w.confirmEntry(ctx, a.ID))
		w.event(ctx, a.entry, "Remediated", a.Summary)
	case kube.IsRejected(err):
		w.warn(w.dropEntry(ctx, a.ID))
		if apierrors.IsNotFound(err) {
			return alreadyDone("it is gone")
		}
	}
	return err
}

// patch sets an edit's values on the object that was read, provided that it has not changed since.
func (w *writer) patch(ctx context.Context, act *action, a attempt, wanted Values) error {
	fields := map[string]any{"metadata": map[string]any{"uid": a.object.GetUID(), "resourceVersion": a.object.GetResourceVersion()}}
	maps.Copy(specIn(fields, specPath(a.object)), act.edit.write(specOf(a.object), a.Argument, wanted))
	patch, err := json.Marshal(fields)
	if err != nil {
		return err
	}
	_, err = w.resource(act.kindOf(a.Object), a.Object.Namespace).
		Patch(ctx, a.Object.Name, types.MergePatchType, patch, metav1.PatchOptions{FieldManager: "flightgate"}, act.edit.subresource...)
	return err
}

func (w *writer) event(ctx context.Context, made entry, reason, message string) {
	object := corev1.ObjectReference{
		APIVersion: actionNamed(made.Action).kindOf(made.Object).Info().GroupVersionKind().GroupVersion().String(),
		Kind:       made.Object.Kind, Namespace: made.Object.Namespace, Name: made.Object.Name, UID: made.UID,
	}
	w.warn(w.client.Event(ctx, object, corev1.EventTypeNormal, reason, message))
}

// warn logs a failure in the bookkeeping of a change, which stands all the same.
func (w *writer) warn(err error) {
	if err != nil {
		w.logf("warning: %v", err)
	}
}

func (w *writer) log(change Change) {
	if change.Reason == "" {
		w.logf("%s: %s", change.Status, change.Summary)
	} else {
		w.logf("%s: %s: %s", change.Status, change.Summary, change.Reason)
	}
}
