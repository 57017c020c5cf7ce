package cluster

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
)

// ConfigMapNames says which ConfigMaps exist, and nothing of what they hold.
var ConfigMapNames = Typed[metav1.PartialObjectMetadata](KindInfo{
	ID: "configmaps/names", Version: "v1", Kind: "ConfigMap", Resource: "configmaps", Namespaced: true, NamesOnly: true,
})

func keepName(object Object) {
	if named, ok := object.(*metav1.PartialObjectMetadata); ok {
		named.ObjectMeta = nameOnly(&named.ObjectMeta)
	}
}

// trimEnvironment keeps only the references to ConfigMaps that a container cannot start without, one variable for each.
// Like drop, it writes only if there is something to drop.
func trimEnvironment(container *corev1.Container) {
	var variables []corev1.EnvVar
	for _, variable := range container.Env {
		if variable.ValueFrom == nil || variable.Value != "" {
			continue
		}
		ref := variable.ValueFrom.ConfigMapKeyRef
		same := func(kept corev1.EnvVar) bool { return kept.ValueFrom.ConfigMapKeyRef.Name == ref.Name }
		if ref != nil && !ptr.Deref(ref.Optional, false) && !slices.ContainsFunc(variables, same) {
			variables = append(variables, variable)
		}
	}
	var sources []corev1.EnvFromSource
	for _, source := range container.EnvFrom {
		if source.ConfigMapRef != nil && !ptr.Deref(source.ConfigMapRef.Optional, false) {
			sources = append(sources, source)
		}
	}
	narrow(&container.Env, variables)
	narrow(&container.EnvFrom, sources)
}

func narrow[T any](list *[]T, kept []T) {
	if kept == nil {
		drop(list)
	} else if len(kept) < len(*list) {
		*list = kept
	}
}
