package dump

import (
	"path"
	"slices"
	"strings"
)

// carriedFolder is where a must-gather keeps the Insights operator's recent archives.
const carriedFolder = "/insights-data/"

// masked reports whether the Insights operator has replaced a value's letters and digits by x.
func masked(value string) bool { return strings.Trim(value, "x-./:") == "" }

func mayBeCarried(f *file) bool { return !f.named && strings.Contains(f.path, carriedFolder) }

// carried reports whether a file is, or lies in, one of the Insights archives of a must-gather that is being read.
func (r *records) carried(f *file) bool {
	if !mayBeCarried(f) {
		return false
	}
	root, found := r.rootAbove(f.path[:strings.LastIndex(f.path, carriedFolder)+1])
	return found && r.roots[root] == mustGather
}

// settleInsights tells Insights archives from must-gathers, which only all their paths together can do.
// It drops those that a must-gather carries: they are older, and would revive deleted objects.
func (c *collector) settleInsights(records *records) error {
	for _, archive := range records.damaged {
		if !records.carried(archive.file) {
			return archive.problem
		}
	}
	for _, f := range c.files {
		// The operator keeps a few resources under namespaces/ and cluster-scoped-resources/, and under conditional/ too.
		root := strings.TrimSuffix(f.place.root, "/conditional")
		if f.place.layout == mustGather && records.roots[root] == insights && path.Ext(f.path) == ".json" {
			f.place.layout, f.place.root, f.place.extent = insights, root, someObjects
		}
	}
	c.files = slices.DeleteFunc(c.files, func(f *file) bool {
		if !records.carried(f) && !records.strayAlerts(f) {
			return false
		}
		for _, kept := range f.content.kept {
			c.builder.Remove(kept.kind, kept.object.GetNamespace(), kept.object.GetName())
			c.stale[kept.kind.Info().ID] = kept.kind
		}
		return true
	})
	return nil
}
