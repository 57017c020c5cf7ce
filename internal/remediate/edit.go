package remediate

import (
	"maps"

	machinev1beta1 "github.com/openshift/api/machine/v1beta1"
	"k8s.io/apimachinery/pkg/runtime"

	"example.com/flightgate/cluster"
)

// edit is a change to an object's spec. Planning, simulating, applying and undoing all go through it.
type edit struct {
	// read picks out of a spec the values that the change is about.
	read func(spec Values, argument string) Values
	// write returns the fields of the spec to replace so that read gives wanted. A nil one is removed.
	write func(spec Values, argument string, wanted Values) Values
	// subresource, if any, takes the patch.
	subresource []string
}

// editFields edits whole fields. It writes no others, whatever a journal asks for.
func editFields(names ...string) *edit {
	return &edit{
		read: func(spec Values, _ string) Values {
			values := Values{}
			for _, name := range names {
				if spec[name] != nil {
					values[name] = spec[name]
				}
			}
			return values
		},
		write: func(_ Values, _ string, wanted Values) Values {
			fields := Values{}
			for _, name := range names {
				fields[name] = wanted[name]
			}
			return fields
		},
	}
}

// specPath is where the settings of an object are. All that is ever changed of a MachineHealthCheck is an annotation.
func specPath(object cluster.Object) []string {
	if _, is := object.(*machinev1beta1.MachineHealthCheck); is {
		return []string{"metadata", "annotations"}
	}
	return []string{"spec"}
}

// contentOf returns a copy.
func contentOf(object cluster.Object) map[string]any {
	// Only a type that is no API object fails to convert.
	content, _ := runtime.DefaultUnstructuredConverter.ToUnstructured(object)
	return runtime.DeepCopyJSON(content)
}

func specOf(object cluster.Object) Values { return specIn(contentOf(object), specPath(object)) }

// specIn makes the spec if there is none.
func specIn(content map[string]any, path []string) Values {
	for _, key := range path {
		if _, has := content[key].(map[string]any); !has {
			content[key] = map[string]any{}
		}
		content = content[key].(map[string]any)
	}
	return content
}

// applied returns a copy of an object in which the edit's values are the wanted ones.
func (e *edit) applied(kind cluster.Kind, object cluster.Object, argument string, wanted Values) (cluster.Object, error) {
	content := contentOf(object)
	spec := specIn(content, specPath(object))
	maps.Copy(spec, e.write(spec, argument, wanted))
	maps.DeleteFunc(spec, func(_ string, value any) bool { return value == nil })
	edited := kind.New()
	return edited, runtime.DefaultUnstructuredConverter.FromUnstructured(content, edited)
}
