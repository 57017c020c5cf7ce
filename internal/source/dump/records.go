package dump

import (
	"encoding/json"
	"io"
	"path"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/kubernetes/scheme"

	"example.com/flightgate/cluster"
)

// records is what bundles say of themselves, beside their objects.
type records struct {
	// roots holds the top folder of each bundle.
	roots map[string]layout
	// started is the earliest line of a timestamp file.
	started time.Time
	// clusterIDs maps each ID that a bundle states to the file that states it.
	clusterIDs map[string]string
	// groups holds the API groups that are served, and definitions the names of the CustomResourceDefinitions.
	groups, definitions sets.Set[string]
	// discovered says that groups is the API server's own list.
	discovered bool
}

func newRecords() *records {
	return &records{roots: map[string]layout{}, clusterIDs: map[string]string{}, groups: sets.New[string](), definitions: sets.New[string]()}
}

// notePath learns from a file that may never be opened.
func (r *records) notePath(f *file) {
	if f.place.layout != loose {
		r.roots[f.place.root] = f.place.layout
	}
	switch name := stem(f.path); f.place.resource {
	case "customresourcedefinitions":
		r.definitions.Insert(name)
	case "apiservices":
		_, group, _ := strings.Cut(name, ".")
		r.groups.Insert(group)
	}
}

// readerOf returns the function that reads a bundle's record, or nil for any other file.
func (r *records) readerOf(f *file) func(text []byte) {
	switch {
	case f.named:
	case path.Base(f.path) == "timestamp":
		return r.readTimestamps
	case strings.HasSuffix(f.path, "/config/id"):
		return func(text []byte) { r.clusterIDs[strings.TrimSpace(string(text))] = f.name }
	case strings.HasSuffix(f.path, "/cluster-resources/groups.json"):
		return r.readGroups
	}
	return nil
}

func readRecord(content io.Reader, read func([]byte)) error {
	text, err := io.ReadAll(io.LimitReader(content, mebibyte))
	read(text)
	return err
}

func (r *records) readTimestamps(text []byte) {
	for line := range strings.Lines(string(text)) {
		// Go's default format. The zone's name adds nothing, and not every name parses.
		fields := strings.Fields(line)
		at, err := time.Parse("2006-01-02 15:04:05 -0700", strings.Join(fields[:min(3, len(fields))], " "))
		if err == nil && (r.started.IsZero() || at.Before(r.started)) {
			r.started = at.Truncate(time.Second)
		}
	}
}

func (r *records) readGroups(text []byte) {
	var groups []metav1.APIGroup
	if json.Unmarshal(text, &groups) != nil || len(groups) == 0 {
		return
	}
	r.discovered = true
	for _, group := range groups {
		r.groups.Insert(group.Name)
	}
}

// notServed reports whether the bundle shows that the cluster does not have a kind's API.
func (r *records) notServed(info cluster.KindInfo) bool {
	if scheme.Scheme.IsGroupRegistered(info.Group) || info.Group == "apiextensions.k8s.io" || info.Group == "apiregistration.k8s.io" {
		return false
	}
	if r.discovered {
		return !r.groups.Has(info.Group)
	}
	// Operators that share no definition: with all of these, the must-gather holds every definition.
	if !r.definitions.HasAll("clusterversions.config.openshift.io", "subscriptions.operators.coreos.com", "prometheuses.monitoring.coreos.com") {
		return false
	}
	for name := range r.definitions {
		if _, group, _ := strings.Cut(name, "."); group == info.Group {
			return !r.definitions.Has(info.Resource + "." + info.Group)
		}
	}
	return r.groups.Len() > 0 && !r.groups.Has(info.Group)
}

// rootAbove finds the innermost bundle that holds a path.
func (r *records) rootAbove(filePath string) (root string, found bool) {
	for end := len(filePath); end > 0; {
		end = max(0, strings.LastIndexByte(filePath[:end], '/'))
		if _, found := r.roots[filePath[:end]]; found {
			return filePath[:end], true
		}
	}
	return "", false
}

// within reports whether a path lies in a bundle of one layout, however deep.
func (r *records) within(filePath string, wanted layout) bool {
	for root, found := r.rootAbove(filePath); found; root, found = r.rootAbove(root) {
		if r.roots[root] == wanted {
			return true
		}
	}
	return false
}
