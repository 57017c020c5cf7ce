package dump

import (
	"path"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"

	"example.com/flightgate/cluster"
)

// Of dumps of several times, the newest whole list of a kind wins: an object that it lacks has been deleted.
// To drop an object that still exists could turn no-go into go, so a list that may be a selection drops nothing.

// supersede takes the deleted objects out of the snapshot, and returns the capture time.
func (e *contents) supersede(collector *collector) time.Time {
	captures := e.captures(collector.files)
	kinds := collector.stale
	if len(captures) > 1 {
		for _, kind := range e.options.Kinds {
			kinds[kind.Info().ID] = kind
		}
	}
	history := newHistory(e, captures, kinds)
	for _, kind := range kinds {
		history.rebuild(collector.builder, kind, true)
	}
	if len(kinds) > 0 {
		e.objects = collector.builder.Build("", time.Time{})
	}
	// Nodes and pools show each other whether a newer list is whole.
	for _, kind := range []cluster.Kind{cluster.Nodes, cluster.MachineConfigPools} {
		id := kind.Info().ID
		if e.replaced.Has(id) && !history.vouched.Has(id) && e.doubt(kind.Info()) != "" {
			history.rebuild(collector.builder, kind, false)
			e.replaced.Delete(id)
			e.objects = collector.builder.Build("", time.Time{})
		}
	}
	if len(captures) == 0 {
		return time.Time{}
	}
	return captures[len(captures)-1].time()
}

// history is the captures, oldest first, with the objects of the kinds that have to be settled.
type history struct {
	*contents
	captures []*capture
	// held has the objects of each capture by the ID of their kind.
	held map[*capture]map[string][]kindObject
	// vouched holds the kinds that the report's own command listed anew.
	vouched sets.Set[string]
	// overlapping holds the pairs of captures, older and newer, that were saved by hand and have an object in common.
	overlapping sets.Set[[2]*capture]
}

func newHistory(e *contents, captures []*capture, kinds map[string]cluster.Kind) *history {
	h := &history{
		contents: e, captures: captures, held: map[*capture]map[string][]kindObject{},
		vouched: sets.New[string](), overlapping: sets.New[[2]*capture](),
	}
	for _, c := range captures {
		h.held[c] = map[string][]kindObject{}
		for _, f := range c.files {
			for _, kept := range f.content.kept {
				if id := kept.kind.Info().ID; kinds[id] != nil {
					h.held[c][id] = append(h.held[c][id], kept)
				}
			}
		}
	}
	h.findOverlaps()
	return h
}

// rebuild adds a kind's objects again, oldest first, so that the newer of two copies with one resourceVersion stays.
func (h *history) rebuild(builder *cluster.Builder, kind cluster.Kind, dropDeleted bool) {
	id := kind.Info().ID
	holders := slices.DeleteFunc(slices.Clone(h.captures), func(c *capture) bool { return len(h.held[c][id]) == 0 })
	if len(holders) == 0 {
		return
	}
	for _, c := range holders {
		for _, kept := range h.held[c][id] {
			builder.Remove(kind, kept.object.GetNamespace(), kept.object.GetName())
		}
	}
	for _, c := range holders {
		objects := h.held[c][id]
		for _, newer := range h.captures {
			if dropDeleted && newer.time().After(c.time()) && h.retakes(c, newer) {
				objects = h.survivors(kind, objects, c, newer)
			}
		}
		for _, kept := range objects {
			builder.Add(kind, kept.object)
		}
	}
}

// survivors leaves out the objects that a newer capture would hold if they still existed.
func (h *history) survivors(kind cluster.Kind, objects []kindObject, older, newer *capture) []kindObject {
	info := kind.Info()
	relisted := h.relisted(kind, older, newer)
	if !relisted.whole && relisted.in.Len() == 0 {
		return objects
	}
	if relisted.whole {
		h.replaced.Insert(info.ID)
	}
	present := sets.New[objectID]()
	for _, kept := range h.held[newer][info.ID] {
		present.Insert(kept.id())
	}
	return slices.DeleteFunc(slices.Clone(objects), func(kept kindObject) bool {
		covered := relisted.whole || relisted.in.Has(kept.object.GetNamespace())
		return covered && !present.Has(kept.id()) && !kept.object.GetCreationTimestamp().After(newer.time())
	})
}

// relisted says how much of a kind a newer capture lists whole.
func (h *history) relisted(kind cluster.Kind, older, newer *capture) claim {
	info := kind.Info()
	if len(h.held[newer][info.ID]) == 0 && among(neverEmpty, groupKind(info)) {
		return newClaim()
	}
	if len(newer.byHand) > 0 {
		return h.relistedByHand(info, older, newer)
	}
	alone := *h.contents
	alone.bundled, alone.byHand, alone.saved = newer.bundled, newer.byHand, newer.saved
	if recorded, found := alone.savedCoverage(kind); found {
		// Monitoring that was out of reach is saved as not served.
		whole := recorded.State == cluster.Complete || recorded.State == cluster.NotServed && !info.Gathered
		return claim{whole: whole, in: sets.New(recorded.CompleteIn...)}
	}
	return alone.listedClaim(info)
}

func (h *history) relistedByHand(info cluster.KindInfo, older, newer *capture) claim {
	kind, result := groupKind(info), newClaim()
	if slices.ContainsFunc(newer.byHand, func(f *file) bool { return f.asksFor(info) && f.content.problem == nil && f.content.lists > 0 }) {
		h.vouched.Insert(info.ID)
		result.whole = true
		return result
	}
	if info.OnlyName != "" || slices.ContainsFunc(newer.byHand, func(f *file) bool { return h.broken(f) && h.concerns(f, kind) }) {
		return result
	}
	for _, f := range newer.byHand {
		namespaces := f.content.held[kind]
		switch {
		case namespaces == nil || f.request != "" || f.content.complaint != "":
		case h.printed.Has(f):
			result.whole = true
			h.vouched.Insert(info.ID)
		case f.content.lists == 0 && f.content.objects < 2:
		case h.savedWhole(f, info, older, newer):
			result.whole = true
		case info.Namespaced && namespaces.Len() == 1:
			result.in = result.in.Union(namespaces)
		}
	}
	return result
}

// savedWhole reports whether a list that was saved by hand shows that it was saved with no name, selector or namespace.
func (h *history) savedWhole(f *file, info cluster.KindInfo, older, newer *capture) bool {
	kind, pods := groupKind(info), groupKind(cluster.Pods.Info())
	withNodes := f.content.held[groupKind(cluster.Nodes.Info())] != nil
	switch {
	case !info.Namespaced:
		return withNodes || slices.Contains(h.kinds.namedIn(f.path), kind)
	case withNodes && h.options.Complete, spansNamespaces(f, kind, older), spansNamespaces(f, pods, older):
		return true
	}
	// The same script was run twice, and it lists pods with -A.
	return slices.ContainsFunc(older.byHand, func(before *file) bool { return path.Base(before.path) == path.Base(f.path) }) &&
		slices.ContainsFunc(newer.byHand, func(beside *file) bool { return spansNamespaces(beside, pods, older) })
}

// spansNamespaces reports whether a list was saved with -A. A user's namespace can empty. If it has fewer namespaces
// than before and lacks one of the platform's, it was saved with a selector.
func spansNamespaces(f *file, kind schema.GroupKind, older *capture) bool {
	now, before := f.content.held[kind], sets.New[string]()
	for _, old := range older.files {
		before.Insert(old.content.held[kind].UnsortedList()...)
	}
	lasting := func(namespace string) bool {
		temporary, _ := path.Match("openshift-must-gather-*", namespace)
		return cluster.PlatformNamespace(namespace) && !temporary
	}
	return now.Len() > 1 && (now.Len() >= before.Len() || !slices.ContainsFunc(before.Difference(now).UnsortedList(), lasting))
}

// retakes reports whether a newer capture shows the same things again. Two that were saved by hand and have no object in
// common are parts of one dump, such as a folder for each namespace.
func (h *history) retakes(older, newer *capture) bool {
	return len(older.byHand) == 0 || len(newer.byHand) == 0 || h.overlapping.Has([2]*capture{older, newer}) || newer.printed
}

func (h *history) findOverlaps() {
	holders := map[objectID][]*capture{}
	for _, c := range h.captures {
		if len(c.byHand) == 0 {
			continue
		}
		for _, objects := range h.held[c] {
			for _, kept := range objects {
				for _, older := range holders[kept.id()] {
					h.overlapping.Insert([2]*capture{older, c})
				}
				holders[kept.id()] = append(holders[kept.id()], c)
			}
		}
	}
}
