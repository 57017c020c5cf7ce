package plugin

import (
	"strings"

	"github.com/coreos/ignition/v2/config/v3_5/types"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/mco/ignition"
)

// proposedObject is an object of -f as it is written, with its files decoded.
type proposedObject struct {
	*unstructured.Unstructured
	manifest cluster.Manifest
}

func (in Input) proposedObjects(snapshot *cluster.Snapshot) (objects []cluster.Object) {
	prediction := snapshot.Prediction()
	if prediction == nil {
		return nil
	}
	for _, object := range prediction.Objects {
		if object.GetKind() == in.Kind.Info().Kind && (in.Name == "" || in.Name == object.GetName()) {
			objects = append(objects, proposedObject{withText(object.DeepCopy()), object.Manifest})
		}
	}
	return objects
}

// withText gives each file that can be decoded a contents.text.
func withText(object *unstructured.Unstructured) *unstructured.Unstructured {
	found, _, _ := unstructured.NestedFieldNoCopy(object.Object, "spec", "config", "storage", "files")
	files, _ := found.([]any)
	for _, entry := range files {
		fields, ok := entry.(map[string]any)
		if !ok {
			continue
		}
		var file types.File
		if source, _, _ := unstructured.NestedString(fields, "contents", "source"); source != "" {
			file.Contents.Source = &source
		}
		compression, _, _ := unstructured.NestedString(fields, "contents", "compression")
		file.Contents.Compression = &compression
		if content, err := ignition.Content(&file); err == nil {
			// It fails where contents is no mapping, which the machineconfig check reports.
			_ = unstructured.SetNestedField(fields, strings.ToValidUTF8(string(content), "\ufffd"), "contents", "text")
		}
	}
	return object
}
