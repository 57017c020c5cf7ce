package plugin

import (
	"maps"
	"slices"
	"strings"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"example.com/flightgate/cluster"
)

// omissions is the tree of fields that a snapshot leaves out of a kind. A leaf has the field's whole path.
type omissions struct {
	path   string
	fields map[string]*omissions
}

var envValues = &omissions{fields: map[string]*omissions{"value": {path: "env.value"}}}

// omitted lists the fields that the input's objects may lack.
func (in Input) omitted(snapshot *cluster.Snapshot) []string {
	return append(cluster.Omitted(in.Kind), snapshot.Coverage(in.Kind).Dropped...)
}

func omissionsOf(paths []string) *omissions {
	const annotations = "metadata.annotations."
	root := &omissions{}
	for _, path := range paths {
		keys := strings.Split(path, ".")
		if above, key, isAnnotation := strings.Cut(path, annotations); isAnnotation {
			keys = append(strings.Split(above+"metadata.annotations", "."), key)
		}
		node := root
		for _, key := range keys {
			if node.fields == nil {
				node.fields = map[string]*omissions{}
			}
			if node.fields[key] == nil {
				node.fields[key] = &omissions{}
			}
			node = node.fields[key]
		}
		node.path = path
	}
	return root
}

// guard returns a function that makes an object of the input, or a list of them, a CEL value in which to touch an omitted field is an error.
func (in Input) guard(snapshot *cluster.Snapshot) func(any) any {
	if in.Proposed {
		return func(value any) any { return value }
	}
	tree := omissionsOf(in.omitted(snapshot))
	_, untyped := in.Kind.New().(*unstructured.Unstructured)
	return func(value any) any { return guard(value, tree, untyped) }
}

// guard copies what it changes. An untyped object has lost the values of every list named env, wherever it is.
func guard(value any, omitted *omissions, untyped bool) any {
	if omitted == nil && !untyped {
		return value
	}
	switch value := value.(type) {
	case []any:
		elements := slices.Clone(value)
		for i := range elements {
			elements[i] = guard(elements[i], omitted, untyped)
		}
		return elements
	case map[string]any:
		members := maps.Clone(value)
		for key, member := range value {
			var below *omissions
			if omitted != nil {
				below = omitted.fields[key]
			}
			if _, isList := member.([]any); isList && key == "env" && untyped {
				below = envValues
			}
			members[key] = guard(member, below, untyped)
		}
		if omitted == nil {
			return members
		}
		return guardedMap{types.NewStringInterfaceMap(types.DefaultTypeAdapter, members), omitted}
	}
	return value
}

// guardedMap fails has(), `in`, `?.` and plain access alike. CEL drops the error where the result does not depend on it.
type guardedMap struct {
	traits.Mapper
	omitted *omissions
}

func (m guardedMap) refusal(key ref.Val) ref.Val {
	if name, ok := key.(types.String); ok {
		if field := m.omitted.fields[string(name)]; field != nil && field.path != "" {
			return types.NewErr("a snapshot leaves out %s", field.path)
		}
	}
	return nil
}

func (m guardedMap) Find(key ref.Val) (ref.Val, bool) {
	if refusal := m.refusal(key); refusal != nil {
		return refusal, false
	}
	return m.Mapper.Find(key)
}

func (m guardedMap) Get(key ref.Val) ref.Val {
	if refusal := m.refusal(key); refusal != nil {
		return refusal
	}
	return m.Mapper.Get(key)
}

func (m guardedMap) Contains(key ref.Val) ref.Val {
	if refusal := m.refusal(key); refusal != nil {
		return refusal
	}
	return m.Mapper.Contains(key)
}
