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
	// timestamps and images hold what the timestamp and version files say, by their folder.
	timestamps map[string]timestamps
	images     map[string]string
	// resources counts the files of each resource, by the root of their must-gather.
	resources map[string]map[string]int
	// inspected holds the roots that have YAML files of `oc adm inspect`.
	inspected sets.Set[string]
	// damaged holds the broken archives that do not matter if a must-gather carries them.
	damaged []damagedArchive
	// clusterIDs maps each ID that a bundle states to the file that states it.
	clusterIDs map[string]string
	// groups holds the API groups that are served, and definitions the names of the CustomResourceDefinitions.
	groups, definitions sets.Set[string]
	// discovered says that groups is the API server's own list.
	discovered bool
}

type timestamps struct {
	first time.Time
	lines int
}

type damagedArchive struct {
	file    *file
	problem error
}

func newRecords() *records {
	return &records{
		roots: map[string]layout{}, timestamps: map[string]timestamps{}, images: map[string]string{}, resources: map[string]map[string]int{},
		inspected: sets.New[string](), clusterIDs: map[string]string{}, groups: sets.New[string](), definitions: sets.New[string](),
	}
}

// noteRoot learns where a bundle is. An Insights archive has some of a must-gather's folders, and never YAML in them.
func (r *records) noteRoot(f *file) {
	root := f.place.root
	if f.place.layout == mustGather && strings.HasSuffix(f.path, ".yaml") {
		r.inspected.Insert(root)
	}
	if r.inspected.Has(root) {
		r.roots[root] = mustGather
	} else if r.roots[root] != insights {
		r.roots[root] = f.place.layout
	}
}

// notePath learns from a file that may never be opened.
func (r *records) notePath(f *file) {
	if f.place.layout != loose && f.place.kind != alertKind {
		r.noteRoot(f)
	}
	if root := f.place.root; f.place.resource != "" {
		if r.resources[root] == nil {
			r.resources[root] = map[string]int{}
		}
		r.resources[root][f.place.groupResource()]++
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
		return func(text []byte) { r.timestamps[path.Dir(f.path)] = readTimestamps(text) }
	case strings.HasSuffix(f.path, "/config/id"):
		return func(text []byte) { r.clusterIDs[strings.TrimSpace(string(text))] = f.name }
	case strings.HasSuffix(f.path, "/cluster-resources/groups.json"):
		return r.readGroups
	}
	return nil
}

// noteVersion learns from the first line of a must-gather's version file which image made it.
func (r *records) noteVersion(f *file, head []byte) {
	if path.Base(f.path) == "version" && f.place.layout == loose {
		image, _, _ := strings.Cut(string(head), "\n")
		r.images[path.Dir(f.path)] = strings.TrimSpace(image)
	}
}

func readRecord(content io.Reader, read func([]byte)) error {
	text, err := io.ReadAll(io.LimitReader(content, mebibyte))
	read(text)
	return err
}

func readTimestamps(text []byte) (result timestamps) {
	for line := range strings.Lines(string(text)) {
		// Go's default format. The zone's name adds nothing, and not every name parses.
		fields := strings.Fields(line)
		at, err := time.Parse("2006-01-02 15:04:05 -0700", strings.Join(fields[:min(3, len(fields))], " "))
		if err != nil {
			continue
		}
		result.lines++
		if result.first.IsZero() || at.Before(result.first) {
			result.first = at.Truncate(time.Second)
		}
	}
	return result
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
