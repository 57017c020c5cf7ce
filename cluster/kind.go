package cluster

import (
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Object is anything that a snapshot holds. Objects in a snapshot are shared and must not be changed.
type Object = metav1.Object

// KindInfo says where the API serves a kind.
type KindInfo struct {
	// ID names the kind in snapshots and messages, such as "pods" or "deployments.apps".
	ID         string
	Group      string
	Version    string
	Kind       string
	Resource   string
	Namespaced bool
	// FieldSelector leaves objects out of a live read, as LabelSelector does.
	FieldSelector string
	// OnlyNamespace and OnlyName narrow the kind to one namespace or one object.
	OnlyNamespace string
	OnlyName      string
	// LabelSelector spares the API server and the network objects that no check wants. A dump may still hold them.
	LabelSelector string
	// NamesOnly keeps nothing of an object but its name. A live read asks only for metadata.
	NamesOnly bool
	// Gathered marks evidence that is not listed from the API, such as alerts and node facts.
	Gathered bool
}

// GroupVersionResource is the kind's address in the API.
func (i KindInfo) GroupVersionResource() schema.GroupVersionResource {
	return schema.GroupVersionResource{Group: i.Group, Version: i.Version, Resource: i.Resource}
}

// GroupVersionKind is the kind's name in a manifest.
func (i KindInfo) GroupVersionKind() schema.GroupVersionKind {
	return schema.GroupVersionKind{Group: i.Group, Version: i.Version, Kind: i.Kind}
}

// Admits reports whether an object of this kind is among those that the kind is narrowed to.
func (i KindInfo) Admits(namespace, name string) bool {
	return (i.OnlyNamespace == "" || i.OnlyNamespace == namespace) && (i.OnlyName == "" || i.OnlyName == name)
}

// Kind is a sort of object that a check can ask for.
type Kind interface {
	Info() KindInfo
	// New returns an empty object to decode into.
	New() Object
}

// Of is a Kind whose objects are *T. It reads them from a snapshot: cluster.Pods.All(snapshot).
type Of[T any] struct {
	info *KindInfo
	// read lists the fields that a saved snapshot keeps, or is nil.
	read *[]string
}

func declare[T any](info KindInfo) Of[T] {
	if info.ID == "" {
		info.ID = info.GroupVersionResource().GroupResource().String()
	}
	return Of[T]{info: &info}
}

func namespaced[T any](group, version, kind, resource string) Of[T] {
	return declare[T](KindInfo{Group: group, Version: version, Kind: kind, Resource: resource, Namespaced: true})
}

func clusterWide[T any](group, version, kind, resource string) Of[T] {
	return declare[T](KindInfo{Group: group, Version: version, Kind: kind, Resource: resource})
}

// Custom declares a kind that this package has no type for, such as an operator's custom resource.
// Secrets are never read, whoever declares them.
func Custom(info KindInfo) Of[unstructured.Unstructured] {
	kind := declare[unstructured.Unstructured](info)
	for _, builtIn := range BuiltIn() {
		if builtIn.Info().ID == kind.info.ID {
			kind.info.ID += "/untyped"
		}
	}
	return kind
}

// Typed declares a kind whose objects are *T, a struct that embeds metav1.TypeMeta and metav1.ObjectMeta and has only
// the fields that a check reads. Give it an ID that no other declaration of the same resource has.
func Typed[T any](info KindInfo) Of[T] { return declare[T](info) }

// Reading names the fields that are read, as dotted paths in which lists are transparent, such as "spec.replicas".
// [Snapshot.Reduced] keeps only those, and the metadata without its annotations.
func (k Of[T]) Reading(paths ...string) Of[T] {
	k.read = &paths
	return k
}

func (k Of[T]) fieldsRead() *[]string { return k.read }

// Info implements Kind.
func (k Of[T]) Info() KindInfo { return *k.info }

// New implements Kind.
func (k Of[T]) New() Object { return any(new(T)).(Object) }

// Ref names an object of this kind.
func (k Of[T]) Ref(object *T) Ref {
	meta := any(object).(Object)
	return Ref{Kind: k.info.Kind, Namespace: meta.GetNamespace(), Name: meta.GetName()}
}

// All returns the snapshot's objects of this kind, by namespace and then name.
func (k Of[T]) All(s *Snapshot) []*T {
	set := s.sets[k.info.ID]
	if set == nil {
		return nil
	}
	set.typedOnce.Do(func() {
		typed := make([]*T, len(set.objects))
		for i, object := range set.objects {
			typed[i] = any(object).(*T)
		}
		set.typed = typed
	})
	return set.typed.([]*T)
}

// In returns the objects of this kind in one namespace, by name.
func (k Of[T]) In(s *Snapshot, namespace string) []*T {
	first, end := s.sets[k.info.ID].span(namespace)
	return k.All(s)[first:end:end]
}

// Get returns the named object, or nil. The namespace of a cluster-wide kind is "".
func (k Of[T]) Get(s *Snapshot, namespace, name string) *T {
	object, _ := any(s.sets[k.info.ID].get(namespace, name)).(*T)
	return object
}

// set holds the objects of one kind, sorted.
type set struct {
	kind      Kind
	objects   []Object
	coverage  Coverage
	typedOnce sync.Once
	typed     any
}
