package change

import (
	"maps"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"example.com/flightgate/cluster"
)

// held returns the cluster's object of a kind and a name, or nil.
func (p *predictor) held(kind *Kind, name string) cluster.Object {
	objects := p.snapshot.Objects(kind.Resource)
	if i := slices.IndexFunc(objects, func(object cluster.Object) bool { return object.GetName() == name }); i >= 0 {
		return objects[i]
	}
	return nil
}

// addedToHeld lays a manifest of one of the cluster's settings over the object that is there, as ACM does for musthave.
func (p *predictor) addedToHeld(manifest Manifest) Manifest {
	kind := JudgedKindOf(manifest.Ref(), manifest.GetAPIVersion())
	if !manifest.Adds || kind == nil || !kind.sole || p.held(kind, manifest.GetName()) == nil {
		return manifest
	}
	fields, _ := runtime.DefaultUnstructuredConverter.ToUnstructured(p.held(kind, manifest.GetName())) // It was decoded from JSON.
	manifest.Unstructured = &unstructured.Unstructured{Object: maps.Clone(manifest.Object)}
	manifest.Object["spec"] = union(fields["spec"], manifest.Object["spec"])
	return manifest
}

func union(held, wanted any) any {
	switch wanted := wanted.(type) {
	case map[string]any:
		fields, _ := held.(map[string]any)
		merged := map[string]any{}
		maps.Copy(merged, fields)
		for key, value := range wanted {
			merged[key] = union(fields[key], value)
		}
		return merged
	case []any:
		items, _ := held.([]any)
		return slices.Concat(items, without(wanted, func(item any) bool {
			return slices.ContainsFunc(items, func(known any) bool { return reflect.DeepEqual(known, item) })
		}))
	}
	return wanted
}

// noteAbsent catches a misspelt name, with which a deletion would read as harmless.
func (p *predictor) noteAbsent(named []cluster.Ref) {
	for _, object := range p.Deleted {
		kind := object.kind
		if kind != nil && kind.Only == nil && slices.Contains(named, object.Ref()) && p.snapshot.Coverage(kind.Resource).Whole() && p.held(kind, object.GetName()) == nil {
			object.remark(NoEffect, "metadata.name", "Correct the name after --delete.", "the cluster has no %s, so there is nothing to delete", object.Ref())
		}
	}
}
