// Package plugin turns a site's CEL rules and programs into checks.
package plugin

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/runtime"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

const category = "custom"

// Input is a kind that a plug-in reads, perhaps narrowed to a namespace or a name.
type Input struct {
	Kind            cluster.Kind
	Namespace, Name string
	// Proposed selects the objects of the change, and not the cluster's.
	Proposed bool
}

// whole reports whether the snapshot has all of the input. If not, the check is unknown unless it blocks.
func (in Input) whole(pass *checks.Pass) bool {
	if in.Proposed {
		return true
	}
	if in.Namespace != "" {
		return pass.Need(in.Kind, in.Namespace)
	}
	return pass.Need(in.Kind)
}

func (in Input) objects(pass *checks.Pass) []cluster.Object {
	if in.Proposed {
		return in.proposedObjects(pass.Prediction)
	}
	narrowed := cluster.KindInfo{OnlyNamespace: in.Namespace, OnlyName: in.Name}
	return slices.DeleteFunc(slices.Clone(pass.Snapshot.Objects(in.Kind)), func(object cluster.Object) bool {
		return !narrowed.Admits(object.GetNamespace(), object.GetName())
	})
}

// fields returns an object as the API would write it. Only the top level may be changed.
func (in Input) fields(object cluster.Object) (fields map[string]any, err error) {
	if untyped, ok := object.(runtime.Unstructured); ok {
		fields = maps.Clone(untyped.UnstructuredContent())
	} else if fields, err = runtime.DefaultUnstructuredConverter.ToUnstructured(object); err != nil {
		return nil, err
	}
	apiVersion, kind := in.Kind.Info().GroupVersionKind().ToAPIVersionAndKind()
	if fields["apiVersion"] == nil {
		fields["apiVersion"] = apiVersion
	}
	fields["kind"] = kind
	return fields, nil
}

func kindsOf(inputs map[string]Input) (kinds []cluster.Kind) {
	for _, name := range slices.Sorted(maps.Keys(inputs)) {
		kinds = append(kinds, inputs[name].Kind)
	}
	return kinds
}

// allWhole asks for every input, so that the report lists everything to collect.
func allWhole(pass *checks.Pass, inputs map[string]Input) bool {
	whole := true
	for _, name := range slices.Sorted(maps.Keys(inputs)) {
		whole = inputs[name].whole(pass) && whole
	}
	return whole
}

// scope tells a plug-in which rollout is being checked.
func scope(pass *checks.Pass) map[string]any {
	pools, nodes := []string{}, []string{}
	for _, pool := range pass.RollingPools() {
		pools = append(pools, pool.Name)
	}
	for _, node := range cluster.Nodes.All(pass.Snapshot) {
		if pass.Rolls(node.Name) {
			nodes = append(nodes, node.Name)
		}
	}
	return map[string]any{
		"phase": string(pass.Scope.Phase), "version": pass.Snapshot.Version(), "to": pass.Scope.To,
		"underway": pass.Scope.Underway, "pools": pools, "nodes": nodes,
	}
}
