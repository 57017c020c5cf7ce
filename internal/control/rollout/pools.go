package rollout

import (
	"context"
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/control/rollout/machine"
)

// poolState names the fields of a pool's spec that are the gate's and MCO's, and never a file's.
var poolState = []string{"paused", "configuration"}

func isPool(ref cluster.Ref) bool { return ref == gate.Pool(ref.Name) }

// poolsIn names the pools that a change writes or deletes.
func poolsIn(set change.Set) (names []string) {
	refs := slices.Clone(set.Delete)
	for _, manifest := range set.Apply {
		refs = append(refs, manifest.Ref())
	}
	for _, ref := range refs {
		if isPool(ref) {
			names = append(names, ref.Name)
		}
	}
	return names
}

// refusePoolChange turns down what a rollout cannot do with a pool. --pool must outlast the change and its abort, as both commands name it.
func refusePoolChange(view *gate.View, request Request) error {
	for _, name := range poolsIn(request.Change) {
		if slices.Contains(request.Pools, name) && (view.Pool(name) == nil || slices.Contains(request.Change.Delete, gate.Pool(name))) {
			return gate.UsageErrorf("--pool %s: the change makes or deletes that pool. Name the one that its nodes come from or go to, as in --pool worker", name)
		}
		if g := view.Gate(gate.Pool(name)); g.Paused && !g.PausedByGate && !request.Abort {
			return gate.Refusef("%s was paused by somebody else, and a change to it can send its nodes to a pool that rolls: ask them to unpause it first", g)
		}
	}
	for _, manifest := range request.Change.Apply {
		if paused, _, _ := unstructured.NestedBool(manifest.Object, "spec", "paused"); paused && isPool(manifest.Ref()) {
			return gate.UsageErrorf("-f %s: %s sets spec.paused, which is the rollout's to set. Take that out, and hold the pool afterwards with `flightgate gate close`", manifest.File, manifest.Ref())
		}
	}
	return nil
}

// closeNewPool gives a pool its closed gate in the write that makes it. Otherwise MCO would roll its nodes at once.
func (l *live) closeNewPool(ctx context.Context, object *unstructured.Unstructured) error {
	if !isPool(machine.RefOf(object)) {
		return nil
	}
	unstructured.RemoveNestedField(object.Object, "spec", "configuration")
	return l.runner.Gates.CloseNew(ctx, object, "a rollout is being prepared")
}

// keepUnwritten leaves a pool the fields that its file does not write, as the prediction does. A null takes a field or a label away.
func keepUnwritten(next, wanted, was *unstructured.Unstructured) {
	if !isPool(machine.RefOf(next)) {
		return
	}
	spec, _, _ := unstructured.NestedMap(was.Object, "spec")
	written, _, _ := unstructured.NestedMap(wanted.Object, "spec")
	next.Object["spec"] = spec
	maps.Copy(spec, written)
	labels, _, _ := unstructured.NestedMap(wanted.Object, "metadata", "labels")
	for key, value := range labels {
		if value == nil {
			unstructured.RemoveNestedField(next.Object, "metadata", "labels", key)
		}
	}
}

// keepPoolState keeps a write to a pool from moving its gate or its rendered config.
func keepPoolState(next, was *unstructured.Unstructured) {
	if !isPool(machine.RefOf(next)) {
		return
	}
	paths := [][]string{{"metadata", "annotations", cluster.GateAnnotation}, {"metadata", "annotations", cluster.GateDetailAnnotation}}
	for _, field := range poolState {
		paths = append(paths, []string{"spec", field})
	}
	for _, path := range paths {
		unstructured.RemoveNestedField(next.Object, path...)
		if value, has, _ := unstructured.NestedFieldNoCopy(was.Object, path...); has {
			_ = unstructured.SetNestedField(next.Object, value, path...) // The API server refuses a spec that is no map.
		}
	}
}

// propagationOf keeps a deleted pool's rendered configs. They belong to the pool, and a node degrades when its current one is gone.
func propagationOf(ref cluster.Ref) *metav1.DeletionPropagation {
	if isPool(ref) {
		return new(metav1.DeletePropagationOrphan)
	}
	return nil
}
