// Package evidence holds what the readers of dumps and of live clusters share, so that both give the same objects.
package evidence

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/json"

	"example.com/flightgate/cluster"
)

// DecodeJSON reads one object of a kind. Fields that its type does not have are dropped.
func DecodeJSON(kind cluster.Kind, text []byte) (cluster.Object, error) {
	object := kind.New()
	untyped, ok := object.(*unstructured.Unstructured)
	if !ok {
		return object, json.Unmarshal(text, object)
	}
	if err := json.Unmarshal(text, &untyped.Object); err != nil {
		return nil, err
	}
	// The items of a typed list do not repeat their kind.
	untyped.SetKind(kind.Info().Kind)
	if untyped.GetAPIVersion() == "" {
		untyped.SetAPIVersion(kind.Info().GroupVersionKind().GroupVersion().String())
	}
	return untyped, nil
}

// IsSecret reports whether a kind is one that is never read, whoever asks for it.
func IsSecret(info cluster.KindInfo) bool {
	return info.Group == "" && (info.Kind == "Secret" || info.Resource == "secrets")
}

// SecretCoverage is the coverage of such a kind.
func SecretCoverage() cluster.Coverage {
	return cluster.Coverage{State: cluster.Missing, Cause: "Secrets are never read"}
}
