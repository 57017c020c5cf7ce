package nodefile

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"
	"strings"
)

// The values of pull-from-mirror.
const (
	DigestOnly = "digest-only"
	TagOnly    = "tag-only"
)

// RegistriesFile is registries.conf in its second format, as containers-registries.conf(5) describes it.
type RegistriesFile struct {
	Search        []string          `toml:"unqualified-search-registries"`
	ShortNameMode string            `toml:"short-name-mode,omitempty"`
	Helpers       []string          `toml:"credential-helpers,omitempty"`
	Aliases       map[string]string `toml:"aliases,omitempty"`
	Registry      []Registry        `toml:"registry,omitempty"`
}

// Registry is one [[registry]] table.
type Registry struct {
	Prefix   string   `toml:"prefix"`
	Location string   `toml:"location,omitempty"`
	Blocked  bool     `toml:"blocked,omitempty"`
	Insecure bool     `toml:"insecure,omitempty"`
	ByDigest bool     `toml:"mirror-by-digest-only,omitempty"`
	Mirror   []Mirror `toml:"mirror,omitempty"`
}

// Mirror is one [[registry.mirror]] table.
type Mirror struct {
	Location string `toml:"location"`
	Insecure bool   `toml:"insecure,omitempty"`
	Pull     string `toml:"pull-from-mirror,omitempty"`
}

// Scope is the start of the image names that the table applies to.
func (r Registry) Scope() string { return cmp.Or(r.Prefix, r.Location) }

// Registries holds what decides whether an edit of registries.conf takes a drain. Host names are digests.
type Registries struct {
	Search []string                 `json:"search,omitempty"`
	Scopes map[string]RegistryFacts `json:"scopes,omitempty"`
}

// RegistryFacts is one table of Registries.
type RegistryFacts struct {
	Settings string `json:"settings"`
	ByDigest bool   `json:"byDigest,omitempty"`
	// Mirrors maps each mirror to its pull-from-mirror.
	Mirrors map[string]string `json:"mirrors,omitempty"`
}

func inspectRegistries(content []byte) Facts {
	var file struct {
		RegistriesFile
		// FirstFormat holds [registries.search], [registries.insecure] and [registries.block].
		FirstFormat struct{ Search, Insecure, Block struct{ Registries []string } } `toml:"registries"`
	}
	if flaws := decodeTOML(RuntimeRefuses, content, &file); flaws != nil {
		return Facts{Flaws: flaws}
	}
	facts := Facts{Registries: file.facts()}
	problem := file.problem()
	first := file.FirstFormat
	if len(first.Search.Registries)+len(first.Insecure.Registries)+len(first.Block.Registries) > 0 && len(file.Search)+len(file.Registry) > 0 {
		problem = "mixes the first and the second format of registries.conf"
	}
	if problem != "" {
		facts.Flaws = []Flaw{{Kind: RuntimeRefuses, Problem: problem}}
	}
	return facts
}

func (f RegistriesFile) problem() string {
	if !slices.Contains([]string{"", "disabled", "permissive", "enforcing"}, f.ShortNameMode) {
		return "has a short-name-mode that does not exist"
	}
	if slices.ContainsFunc(f.Search, func(name string) bool { return strings.Contains(strings.TrimRight(name, "/"), "/") }) {
		return "has a search registry that is more than a host and a port"
	}
	seen := map[string]Registry{}
	for _, registry := range f.Registry {
		if problem := registry.problem(); problem != "" {
			return problem
		}
		location := cmp.Or(registry.Location, registry.Prefix)
		if other, twice := seen[location]; twice && (other.Insecure != registry.Insecure || other.Blocked != registry.Blocked) {
			return "has two registries with one location that differ in insecure or blocked"
		}
		seen[location] = registry
	}
	return ""
}

func (r Registry) problem() string {
	isURL := func(location string) bool {
		return strings.HasPrefix(location, "http://") || strings.HasPrefix(location, "https://")
	}
	if r.Location == "" && !strings.HasPrefix(r.Prefix, "*.") {
		return "has a registry with neither a location nor a wildcard prefix"
	}
	if strings.HasPrefix(r.Prefix, "*.") && strings.ContainsAny(strings.TrimRight(r.Prefix, "/"), "/@:") {
		return "has a wildcard prefix that is more than a domain"
	}
	if isURL(r.Location) || isURL(r.Prefix) {
		return "names a registry with http:// or https://"
	}
	for _, mirror := range r.Mirror {
		switch {
		case mirror.Location == "":
			return "has a mirror with no location"
		case isURL(mirror.Location):
			return "names a mirror with http:// or https://"
		case r.ByDigest && mirror.Pull != "":
			return "sets both mirror-by-digest-only and pull-from-mirror"
		case !slices.Contains([]string{"", "all", DigestOnly, TagOnly}, mirror.Pull):
			return "has a pull-from-mirror that does not exist"
		}
	}
	return ""
}

func (f RegistriesFile) facts() *Registries {
	facts := &Registries{Scopes: map[string]RegistryFacts{}}
	for _, name := range f.Search {
		facts.Search = append(facts.Search, Digest(name))
	}
	for _, registry := range f.Registry {
		mirrors := map[string]string{}
		for _, mirror := range registry.Mirror {
			mirrors[Digest(mirror.Location)] = mirror.Pull
		}
		facts.Scopes[Digest(registry.Scope())] = RegistryFacts{
			Settings: Digest([]any{registry.Prefix, registry.Location, registry.Blocked, registry.Insecure}),
			ByDigest: registry.ByDigest, Mirrors: mirrors,
		}
	}
	return facts
}

// Digest stands in for a value that must not be kept. The value must be one that encoding/json can write.
func Digest(value any) string {
	text, _ := json.Marshal(value)
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:12])
}
