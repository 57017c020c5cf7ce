package cluster

import (
	"maps"
	"slices"
	"strconv"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"
)

// Builder gathers objects into a snapshot. It is safe for concurrent use.
type Builder struct {
	mu     sync.Mutex
	drafts map[string]*draft
	// base holds the kinds of a forked snapshot that have not been touched.
	base   map[string]*set
	sharer sharer
}

type draft struct {
	kind     Kind
	objects  map[types.NamespacedName]Object
	coverage Coverage
}

// NewBuilder starts an empty snapshot, in which every kind is Missing.
func NewBuilder() *Builder { return &Builder{drafts: map[string]*draft{}} }

// Fork starts a snapshot that holds what s holds. Copy an object before changing it.
func (s *Snapshot) Fork() *Builder {
	return &Builder{drafts: map[string]*draft{}, base: s.sets}
}

// Add takes over an object, drops the fields that [Omitted] lists, and shares its parts with equal ones of other objects.
// Of two objects with one name, the one with the higher resourceVersion stays, else the later.
func (b *Builder) Add(kind Kind, object Object) {
	if !b.Admit(kind, object) {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	objects := b.draft(kind).objects
	if held, ok := objects[keyOf(object)]; !ok || revision(held) <= revision(object) {
		objects[keyOf(object)] = object
	}
}

// Admit prepares an object as Add does, but does not keep it. It reports false for one that no snapshot may hold.
func (b *Builder) Admit(kind Kind, object Object) bool {
	info := kind.Info()
	if !info.Admits(object.GetNamespace(), object.GetName()) || info.Group == "" && info.Kind == "Secret" {
		return false
	}
	if info.NamesOnly {
		keepName(object)
	}
	Trim(object)
	trimForAdmission(kind, object)
	b.mu.Lock()
	defer b.mu.Unlock()
	b.sharer.share(object)
	return true
}

// Objects returns the objects that have been added for a kind, in no order.
func (b *Builder) Objects(kind Kind) []Object {
	b.mu.Lock()
	defer b.mu.Unlock()
	if draft := b.drafts[kind.Info().ID]; draft != nil {
		return slices.Collect(maps.Values(draft.objects))
	}
	return nil
}

// Forget undoes all that the builder was told of a kind.
func (b *Builder) Forget(kind Kind) {
	b.mu.Lock()
	defer b.mu.Unlock()
	delete(b.drafts, kind.Info().ID)
}

// Adopt is Add for objects that have been through Add or Admit before. It does not change them, so other snapshots may hold them.
func (b *Builder) Adopt(kind Kind, objects ...Object) {
	b.mu.Lock()
	defer b.mu.Unlock()
	held := b.draft(kind).objects
	for _, object := range objects {
		held[keyOf(object)] = object
	}
}

// Remove drops the named object.
func (b *Builder) Remove(kind Kind, namespace, name string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	delete(b.draft(kind).objects, types.NamespacedName{Namespace: namespace, Name: name})
}

// Cover records how complete a kind is. A Missing kind holds no objects.
func (b *Builder) Cover(kind Kind, coverage Coverage) {
	b.mu.Lock()
	defer b.mu.Unlock()
	draft := b.draft(kind)
	draft.coverage = coverage
	if coverage.State == Missing {
		clear(draft.objects)
	}
}

// Build returns the snapshot.
func (b *Builder) Build(source string, captured time.Time) *Snapshot {
	b.mu.Lock()
	defer b.mu.Unlock()
	sets := map[string]*set{}
	maps.Copy(sets, b.base)
	for id, draft := range b.drafts {
		objects := slices.SortedFunc(maps.Values(draft.objects), func(a, b Object) int {
			return compareName(a, b.GetNamespace(), b.GetName())
		})
		sets[id] = &set{kind: draft.kind, objects: objects, coverage: draft.coverage}
	}
	// No nodes is no evidence: every check would pass on it.
	if nodes := sets[Nodes.info.ID]; nodes != nil && nodes.coverage.Whole() && len(nodes.objects) == 0 {
		nodes.coverage = Coverage{State: Missing, Cause: "there are none", Remedy: "check that this is the right cluster"}
	}
	return newSnapshot(source, captured.UTC(), sets)
}

func (b *Builder) draft(kind Kind) *draft {
	id := kind.Info().ID
	if b.drafts[id] == nil {
		fresh := &draft{kind: kind, objects: map[types.NamespacedName]Object{}}
		if forked := b.base[id]; forked != nil {
			fresh.coverage = forked.coverage
			for _, object := range forked.objects {
				fresh.objects[keyOf(object)] = object
			}
		}
		b.drafts[id] = fresh
	}
	return b.drafts[id]
}

func keyOf(object Object) types.NamespacedName {
	return types.NamespacedName{Namespace: object.GetNamespace(), Name: object.GetName()}
}

func revision(object Object) uint64 {
	number, _ := strconv.ParseUint(object.GetResourceVersion(), 10, 64)
	return number
}
