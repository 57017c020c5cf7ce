package cluster

import (
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/labels"
)

// PodsLabelled returns, by name, the pods that a Service with this selector would have. An empty selector has none.
func (s *Snapshot) PodsLabelled(namespace string, selector map[string]string) []*corev1.Pod {
	return labelled(s, Pods, namespace, selector)
}

// EndpointSlicesOf returns a Service's EndpointSlices.
func (s *Snapshot) EndpointSlicesOf(namespace, service string) []*discoveryv1.EndpointSlice {
	return labelled(s, EndpointSlices, namespace, map[string]string{discoveryv1.LabelServiceName: service})
}

func labelled[T any](s *Snapshot, kind Of[T], namespace string, selector map[string]string) []*T {
	var fewest []*T
	for key, value := range selector {
		byValue := indexed(s, kind, namespace, "label "+key, func(object *T) (string, bool) {
			value, has := any(object).(Object).GetLabels()[key]
			return value, has
		})
		if len(byValue[value]) == 0 {
			return nil
		}
		if fewest == nil || len(byValue[value]) < len(fewest) {
			fewest = byValue[value]
		}
	}
	matcher := labels.SelectorFromValidatedSet(selector)
	return slices.DeleteFunc(slices.Clone(fewest), func(object *T) bool { return !matcher.Matches(labels.Set(any(object).(Object).GetLabels())) })
}

type indexName struct{ kind, namespace, by string }

// indexed groups one namespace's objects of a kind by a key, and leaves out those that have none. The index is built
// when it is first asked for, so by must name keyOf.
func indexed[T any, K comparable](s *Snapshot, kind Of[T], namespace, by string, keyOf func(*T) (K, bool)) map[K][]*T {
	build, _ := s.indexes.LoadOrStore(indexName{kind.info.ID, namespace, by}, sync.OnceValue(func() map[K][]*T {
		index := map[K][]*T{}
		for _, object := range kind.In(s, namespace) {
			if key, has := keyOf(object); has {
				index[key] = append(index[key], object)
			}
		}
		return index
	}))
	return build.(func() map[K][]*T)()
}
