// Package cluster holds a snapshot: the objects of one cluster at one moment, and how complete each kind is.
// A snapshot never changes, so any number of checks can read it at once.
package cluster

import (
	"cmp"
	"maps"
	"slices"
	"sort"
	"sync"
	"time"

	configv1 "github.com/openshift/api/config/v1"
	corev1 "k8s.io/api/core/v1"
)

// Snapshot is one cluster at one moment. Make one with a Builder.
type Snapshot struct {
	// Time is the capture time, from which every age is measured.
	Time time.Time
	// Source says where the snapshot came from: a server's address or a dump's path.
	Source string

	sets       map[string]*set
	podsByNode func() map[string][]*corev1.Pod
	pools      func() poolIndex
	topology   func() configv1.TopologyMode
	kindsNamed func() map[string][]*set
	indexes    *sync.Map
}

func newSnapshot(source string, captured time.Time, sets map[string]*set) *Snapshot {
	s := &Snapshot{Time: captured, Source: source, sets: sets, indexes: &sync.Map{}}
	s.podsByNode = sync.OnceValue(s.indexPods)
	s.pools = sync.OnceValue(s.indexPools)
	s.topology = sync.OnceValue(s.findTopology)
	s.kindsNamed = sync.OnceValue(s.indexKinds)
	return s
}

// Age is the time from t to the capture. It is never negative.
func (s *Snapshot) Age(t time.Time) time.Duration { return max(0, s.Time.Sub(t)) }

// Coverage says how complete a kind is.
func (s *Snapshot) Coverage(kind Kind) Coverage {
	if set := s.sets[kind.Info().ID]; set != nil && set.coverage.State != "" {
		return set.coverage
	}
	return Coverage{State: Missing, Cause: "not collected"}
}

// Kinds lists the kinds that the snapshot knows of, by ID.
func (s *Snapshot) Kinds() []Kind {
	kinds := make([]Kind, 0, len(s.sets))
	for _, id := range slices.Sorted(maps.Keys(s.sets)) {
		kinds = append(kinds, s.sets[id].kind)
	}
	return kinds
}

// Objects returns the objects of a kind whose type the caller does not know.
func (s *Snapshot) Objects(kind Kind) []Object {
	if set := s.sets[kind.Info().ID]; set != nil {
		return set.objects
	}
	return nil
}

// Lookup returns the object that ref names, or nil.
func (s *Snapshot) Lookup(ref Ref) Object {
	for _, set := range s.kindsNamed()[ref.Kind] {
		if object := set.get(ref.Namespace, ref.Name); object != nil {
			return object
		}
	}
	return nil
}

func (s *Snapshot) indexKinds() map[string][]*set {
	named := map[string][]*set{}
	for _, kind := range s.Kinds() {
		info := kind.Info()
		named[info.Kind] = append(named[info.Kind], s.sets[info.ID])
	}
	return named
}

// Lacks reports whether the cluster is known to have no object of a kind.
func (s *Snapshot) Lacks(kind Kind) bool {
	return s.Coverage(kind).Whole() && len(s.Objects(kind)) == 0
}

// PodsOn returns the pods bound to a node, finished ones included.
func (s *Snapshot) PodsOn(node string) []*corev1.Pod { return s.podsByNode()[node] }

func (s *Snapshot) indexPods() map[string][]*corev1.Pod {
	byNode := map[string][]*corev1.Pod{}
	for _, pod := range Pods.All(s) {
		byNode[pod.Spec.NodeName] = append(byNode[pod.Spec.NodeName], pod)
	}
	return byNode
}

func compareName(object Object, namespace, name string) int {
	if order := cmp.Compare(object.GetNamespace(), namespace); order != 0 {
		return order
	}
	return cmp.Compare(object.GetName(), name)
}

func (s *set) get(namespace, name string) Object {
	if s == nil {
		return nil
	}
	i, found := sort.Find(len(s.objects), func(i int) int { return -compareName(s.objects[i], namespace, name) })
	if !found {
		return nil
	}
	return s.objects[i]
}

func (s *set) span(namespace string) (first, end int) {
	if s == nil {
		return 0, 0
	}
	first = sort.Search(len(s.objects), func(i int) bool { return s.objects[i].GetNamespace() >= namespace })
	end = sort.Search(len(s.objects), func(i int) bool { return s.objects[i].GetNamespace() > namespace })
	return first, end
}
