package change

import (
	"encoding/json"
	"maps"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"example.com/flightgate/cluster"
)

// Following returns the manifest as oc apply sends it after the version that the base has, which may be nil. What that had and
// this lacks is null, so that it is told from what neither has, and the cluster keeps. It matters for a pool, a node and the
// cluster's settings, which others write too.
func (m Manifest) Following(earlier *unstructured.Unstructured) Manifest {
	kind := JudgedKindOf(m.Ref(), m.GetAPIVersion())
	// rollout writes the whole spec of any other kind that it applies.
	if kind == nil || kind.controller != poolController && (!kind.sole || kind.Gate == "") {
		return m
	}
	m.Unstructured, m.merges = m.DeepCopy(), true
	if earlier == nil {
		return m
	}
	for _, path := range [][]string{{"metadata", "labels"}, {"spec"}} {
		found, _, _ := unstructured.NestedFieldNoCopy(earlier.Object, path...)
		had, _ := found.(map[string]any)
		for key := range had {
			if _, stays, _ := unstructured.NestedFieldNoCopy(m.Object, append(path, key)...); !stays {
				setNull(m.Object, append(path, key))
			}
		}
	}
	return m
}

// setNull also fills in a mapping that is written with no value.
func setNull(fields map[string]any, path []string) {
	if len(path) == 1 {
		fields[path[0]] = nil
		return
	}
	if fields[path[0]] == nil {
		fields[path[0]] = map[string]any{}
	}
	if inner, ok := fields[path[0]].(map[string]any); ok {
		setNull(inner, path[1:])
	}
}

// overHeld lays the fields of an object's spec over those of the one that the cluster holds.
func overHeld(held cluster.Object, object *Object) cluster.Object {
	// Both were decoded from JSON.
	fields, _ := runtime.DefaultUnstructuredConverter.ToUnstructured(held)
	spec := map[string]any{}
	for _, source := range []map[string]any{fields, object.Object} {
		written, _ := source["spec"].(map[string]any)
		maps.Copy(spec, written)
	}
	text, _ := json.Marshal(map[string]any{"metadata": map[string]any{"name": object.GetName()}, "spec": spec})
	merged := object.kind.Resource.New()
	_ = json.Unmarshal(text, merged)
	return merged
}
