package remediate

import (
	"maps"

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

func specOf(object cluster.Object) Values {
	// Only a type that is no API object fails to convert.
	content, _ := runtime.DefaultUnstructuredConverter.ToUnstructured(object)
	spec, _ := content["spec"].(map[string]any)
	return spec
}

// applied returns a copy of an object in which the edit's values are the wanted ones.
func (e *edit) applied(kind cluster.Kind, object cluster.Object, argument string, wanted Values) (cluster.Object, error) {
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(object)
	if err != nil {
		return nil, err
	}
	spec := content["spec"].(map[string]any)
	maps.Copy(spec, e.write(spec, argument, wanted))
	edited := kind.New()
	return edited, runtime.DefaultUnstructuredConverter.FromUnstructured(content, edited)
}
