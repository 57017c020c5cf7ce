package plugin

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/change"
)

// proposedObject is an object of -f as it is written, with its files decoded.
type proposedObject struct {
	*unstructured.Unstructured
	manifest change.Manifest
}

func (in Input) proposedObjects(prediction *change.Prediction) (objects []cluster.Object) {
	if prediction == nil {
		return nil
	}
	for _, object := range prediction.Objects {
		if object.GetKind() == in.Kind.Info().Kind && (in.Name == "" || in.Name == object.GetName()) {
			objects = append(objects, proposedObject{object.WithText(), object.Manifest})
		}
	}
	return objects
}
