package rollout

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"k8s.io/client-go/dynamic"

	"example.com/flightgate/internal/change"
)

// digestOf is the same for the same objects, however they are spread over files.
func digestOf(manifests []change.Manifest) string {
	if len(manifests) == 0 {
		return ""
	}
	sum := sha256.New()
	for _, object := range manifests {
		_ = json.NewEncoder(sum).Encode(object.Object) // It was decoded from JSON.
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}

// objectsOfKind reaches the objects of a kind that a change can hold.
func (l *live) objectsOfKind(kind string) dynamic.ResourceInterface {
	return l.client.Dynamic.Resource(change.JudgedKind(kind).Resource.Info().GroupVersionResource())
}
