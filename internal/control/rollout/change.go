package rollout

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"k8s.io/client-go/dynamic"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/change"
)

// digestOf is the same for the same objects, however they are spread over files.
func digestOf(set change.Set) string {
	if set.Empty() {
		return ""
	}
	sum := sha256.New()
	for _, object := range set.Apply {
		_ = json.NewEncoder(sum).Encode(object.Object) // It was decoded from JSON.
	}
	byName := func(a, b cluster.Ref) int { return strings.Compare(a.String(), b.String()) }
	for _, ref := range slices.SortedFunc(slices.Values(set.Delete), byName) {
		_, _ = fmt.Fprintln(sum, "delete", ref)
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}

// objectsOfKind reaches the objects of a kind that a change can hold.
func (l *live) objectsOfKind(kind string) dynamic.ResourceInterface {
	return l.client.Dynamic.Resource(change.JudgedKind(kind).Resource.Info().GroupVersionResource())
}
