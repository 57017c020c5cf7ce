package dump

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"example.com/flightgate/cluster"
)

// oneGather is how far apart the timestamps of a must-gather and of a tree within it can be.
const oneGather = time.Hour

// capture is the files that were saved together: a bundle, a snapshot, or a folder of files saved by hand.
type capture struct {
	// recorded is the time that it states for itself, and newest the latest in its objects.
	recorded, newest time.Time
	// files holds all that have objects. The other three are as in evidence.
	files, bundled, byHand, saved []*file
	// printed says that the report's own command made it.
	printed bool
}

func (c *capture) time() time.Time { return cmp.Or(c.recorded, c.newest) }

// objectID tells objects of all kinds apart.
type objectID struct{ kind, namespace, name string }

func (k kindObject) id() objectID {
	return objectID{k.kind.Info().ID, k.object.GetNamespace(), k.object.GetName()}
}

// captures groups the files by when they were saved, oldest first.
func (e *contents) captures(files []*file) []*capture {
	var all []*capture
	byKey, byPath := map[string]*capture{}, map[string]*capture{}
	join := func(f *file, key string, recorded time.Time) *capture {
		if byKey[key] == nil {
			byKey[key] = &capture{recorded: recorded}
			all = append(all, byKey[key])
		}
		byPath[f.path] = byKey[key]
		return byKey[key]
	}
	joinBundle := func(f *file) *capture {
		root, found := e.records.rootAbove(f.path)
		if !found {
			root = f.path
		}
		root, started := e.records.start(root)
		return join(f, "bundle "+root, started)
	}
	for _, f := range e.saved {
		c := join(f, f.path, f.content.saved.CapturedAt)
		c.saved = append(c.saved, f)
	}
	for _, f := range e.bundled {
		c := joinBundle(f)
		c.bundled = append(c.bundled, f)
	}
	repeats := e.repeats()
	for _, f := range e.byHand {
		key, recorded := f.path, time.Time{}
		if folder := path.Dir(f.path); !repeats.Has(f) {
			key, recorded = folder+"/", e.records.savedAt(folder)
		}
		c := join(f, key, recorded)
		c.byHand, c.printed = append(c.byHand, f), c.printed || e.printed.Has(f)
	}
	for _, f := range files {
		c := byPath[f.path]
		if c == nil {
			c = joinBundle(f)
		}
		c.files = append(c.files, f)
		if f.content.newest.After(c.newest) {
			c.newest = f.content.newest
		}
	}
	slices.SortStableFunc(all, func(a, b *capture) int { return a.time().Compare(b.time()) })
	return all
}

// repeats finds the lists that hold another version of an object in their folder, such as monday.yaml and tuesday.yaml.
func (e *contents) repeats() sets.Set[*file] {
	type slot struct{ folder, kind string }
	holders := map[slot][]*file{}
	for _, f := range e.byHand {
		for kind := range f.content.held {
			if !e.printed.Has(f) && (f.content.lists > 0 || f.content.objects > 1) {
				at := slot{path.Dir(f.path), kind.Kind}
				holders[at] = append(holders[at], f)
			}
		}
	}
	repeats := sets.New[*file]()
	for at, files := range holders {
		if len(files) < 2 {
			continue
		}
		type copyIn struct {
			file   *file
			object cluster.Object
		}
		first := map[objectID]copyIn{}
		for _, f := range files {
			for _, kept := range f.content.kept {
				if kept.kind.Info().Kind != at.kind {
					continue
				}
				other := first[kept.id()]
				if other.file != nil && other.file != f && changed(other.object, kept.object) {
					repeats.Insert(f, other.file)
				}
				first[kept.id()] = copyIn{f, kept.object}
			}
		}
	}
	return repeats
}

// changed reports whether two copies of an object were read at different times. Equal ones can be parts of one dump.
func changed(a, b cluster.Object) bool {
	heartbeat := func(object cluster.Object) (at time.Time) {
		if node, ok := object.(*corev1.Node); ok {
			at = cluster.NodeCondition(node, corev1.NodeReady).LastHeartbeatTime.Time
		}
		return at
	}
	return a.GetResourceVersion() != b.GetResourceVersion() || !heartbeat(a).Equal(heartbeat(b))
}

// printedFiles finds the files that the report's own command wrote. Each starts with its request. Those of the first
// release's command lie in a folder more, named for their resource and its group, which people do not add.
func (e *contents) printedFiles(files []*file) sets.Set[*file] {
	resources, folders := sets.New[string](), sets.New[string]()
	for _, info := range e.kinds.known {
		resources.Insert(resourceName(info))
	}
	named := slices.DeleteFunc(slices.Clone(files), func(f *file) bool {
		return f.place.layout != loose || f.request != "" || !resources.Has(stem(f.path)) || !strings.HasPrefix(path.Base(path.Dir(f.path)), "more")
	})
	for _, f := range named {
		if strings.Contains(stem(f.path), ".") {
			folders.Insert(path.Dir(f.path))
		}
	}
	printed := sets.New(slices.DeleteFunc(named, func(f *file) bool { return !folders.Has(path.Dir(f.path)) })...)
	return printed.Insert(slices.DeleteFunc(slices.Clone(files), func(f *file) bool { return f.request == "" })...)
}

// start finds the top folder of the gather that made a bundle, and when it began. The time is zero if none is recorded.
func (r *records) start(root string) (top string, started time.Time) {
	top, started = root, r.timestamps[root].first
	if r.roots[root] != mustGather {
		return top, started
	}
	for folder := root; path.Dir(folder) != folder; {
		folder = path.Dir(folder)
		outer := r.timestamps[folder].first
		if outer.IsZero() || !started.IsZero() && started.Sub(outer).Abs() > oneGather {
			continue
		}
		top = folder
		if started.IsZero() || outer.Before(started) {
			started = outer
		}
	}
	return top, started
}

// savedAt is the time in a folder's own timestamp file, unless that is a bundle's, beside which files were put later.
func (r *records) savedAt(folder string) time.Time {
	for root := range r.roots {
		if strings.HasPrefix(root+"/", folder+"/") {
			return time.Time{}
		}
	}
	return r.timestamps[folder].first
}
