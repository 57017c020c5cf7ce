package dump

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/evidence"
)

// catalog finds kinds by the names that files and objects give them.
type catalog struct {
	// wanted holds the kinds to read, by their name in a manifest.
	wanted map[string][]cluster.Kind
	// known holds the wanted and the built-in kinds, so that a file of an unwanted kind is recognised too.
	known []cluster.KindInfo
}

func newCatalog(kinds []cluster.Kind) *catalog {
	c := &catalog{wanted: map[string][]cluster.Kind{}}
	for _, kind := range slices.Concat(cluster.BuiltIn(), kinds) {
		c.known = append(c.known, kind.Info())
	}
	for _, kind := range kinds {
		if info := kind.Info(); !evidence.IsSecret(info) {
			c.wanted[info.Kind] = append(c.wanted[info.Kind], kind)
		}
	}
	return c
}

func groupKind(info cluster.KindInfo) schema.GroupKind { return info.GroupVersionKind().GroupKind() }

func (c *catalog) wants(kind schema.GroupKind) bool {
	return slices.ContainsFunc(c.wanted[kind.Kind], func(wanted cluster.Kind) bool { return wanted.Info().Group == kind.Group })
}

// misspelt reports whether a kind is one that no API has, such as "pod", whose objects would silently be lost.
func (c *catalog) misspelt(kind schema.GroupKind) bool {
	if c.wants(kind) {
		return false
	}
	odd := func(r rune) bool {
		return r > unicode.MaxASCII || r != '-' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	}
	return strings.ContainsFunc(kind.Kind, odd) || slices.ContainsFunc(c.known, func(info cluster.KindInfo) bool {
		return info.Group == kind.Group && info.Kind != kind.Kind && strings.EqualFold(info.Kind, kind.Kind)
	})
}

// find returns the first known kind that matches, or the zero value.
func (c *catalog) find(matches func(cluster.KindInfo) bool) schema.GroupKind {
	if i := slices.IndexFunc(c.known, matches); i >= 0 {
		return groupKind(c.known[i])
	}
	return schema.GroupKind{}
}

func (c *catalog) byResource(group, resource string) schema.GroupKind {
	return c.find(func(info cluster.KindInfo) bool { return info.Group == group && info.Resource == resource })
}

// resolve names the kind of an object, which may have left out its apiVersion.
func (c *catalog) resolve(apiVersion, kind string) schema.GroupKind {
	if apiVersion == "" {
		if known := c.find(func(info cluster.KindInfo) bool { return info.Kind == kind }); !known.Empty() {
			return known
		}
	}
	return schema.FromAPIVersionAndKind(apiVersion, kind).GroupKind()
}

var shortNames = map[string]string{
	"po": "pods", "ns": "namespaces", "svc": "services", "quota": "resourcequotas", "rc": "replicationcontrollers",
	"pv": "persistentvolumes", "pvc": "persistentvolumeclaims", "deploy": "deployments", "rs": "replicasets",
	"sts": "statefulsets", "ds": "daemonsets", "pdb": "poddisruptionbudgets", "budget": "poddisruptionbudgets",
	"sc": "storageclasses", "csr": "certificatesigningrequests", "cv": "clusterversions", "co": "clusteroperators",
	"mcp": "machineconfigpools", "pool": "machineconfigpools", "mc": "machineconfigs", "mhc": "machinehealthchecks",
	"dc": "deploymentconfigs",
}

// byWord finds the kind that people or tools call by a word: "pods", "pdb", "storage-classes" or "deployments.apps".
func (c *catalog) byWord(word string) schema.GroupKind {
	word = strings.ToLower(word)
	joined := strings.NewReplacer("-", "", "_", "").Replace(word)
	long := shortNames[joined]
	if long == "" {
		long = shortNames[strings.TrimSuffix(joined, "s")]
	}
	return c.find(func(info cluster.KindInfo) bool {
		return !info.Gathered && (info.Resource == joined || info.Resource == long || strings.EqualFold(info.Kind, joined) || info.Resource+"."+info.Group == word)
	})
}

// namedIn lists the kinds that a file's name mentions, as "prod-pods.yaml" does.
func (c *catalog) namedIn(filePath string) []schema.GroupKind {
	if kind := c.byWord(stem(filePath)); !kind.Empty() {
		return []schema.GroupKind{kind}
	}
	var kinds []schema.GroupKind
	for word := range strings.FieldsFuncSeq(stem(filePath), func(r rune) bool { return strings.ContainsRune("-_., +", r) }) {
		if kind := c.byWord(word); !kind.Empty() {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

var (
	dataExtensions        = []string{".yaml", ".yml", ".json", ".jsonl", ".ndjson"}
	compressionExtensions = []string{".gz", ".xz", ".zst", ".bz2"}
)

func trimExtension(name string, extensions ...string) string {
	if extension := path.Ext(name); slices.Contains(extensions, strings.ToLower(extension)) {
		return strings.TrimSuffix(name, extension)
	}
	return name
}

// stem is a file's name without its folder and the extensions that say how it is encoded.
func stem(filePath string) string {
	name := trimExtension(path.Base(filePath), compressionExtensions...)
	return trimExtension(trimExtension(name, dataExtensions...), ".txt", ".out")
}

func hasDataExtension(filePath string) bool {
	name := trimExtension(filePath, compressionExtensions...)
	return trimExtension(name, dataExtensions...) != name
}
