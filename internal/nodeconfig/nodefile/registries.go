package nodefile

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"
)

// RegistriesDropIns holds the files that are laid over registries.conf.
const RegistriesDropIns = RegistriesConf + ".d"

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

// Routes holds what decides whether an edit of registries.conf takes a drain. Host names are digests.
type Routes struct {
	Search []string         `json:"search,omitempty"`
	Scopes map[string]Route `json:"scopes,omitempty"`
}

// Route is one table of Routes.
type Route struct {
	Settings string `json:"settings"`
	ByDigest bool   `json:"byDigest,omitempty"`
	// Mirrors maps each mirror to its pull-from-mirror.
	Mirrors map[string]string `json:"mirrors,omitempty"`
}

// Clone returns a copy whose tables and mirrors may be changed.
func (f RegistriesFile) Clone() RegistriesFile {
	f.Registry = slices.Clone(f.Registry)
	for i := range f.Registry {
		f.Registry[i].Mirror = slices.Clone(f.Registry[i].Mirror)
	}
	return f
}

// IsRegistriesFile reports whether a path is registries.conf or one of its drop-ins.
func IsRegistriesFile(name string) bool {
	return name == RegistriesConf || path.Dir(name) == RegistriesDropIns && path.Ext(name) == ".conf"
}

// ParseRegistries reads either format of registries.conf. Its error quotes nothing of the file.
func ParseRegistries(content []byte) (*RegistriesFile, error) {
	if file := inspectRegistries(content).Registries; file != nil {
		return file, nil
	}
	return nil, errors.New("it is not a valid registries.conf")
}

func inspectRegistries(content []byte) Facts {
	var file struct {
		RegistriesFile
		// FirstFormat holds [registries.search], [registries.insecure] and [registries.block].
		FirstFormat struct{ Search, Insecure, Block struct{ Registries []string } } `toml:"registries"`
	}
	if problems := decodeTOML(RuntimeRefuses, content, &file); problems != nil {
		return Facts{Problems: problems}
	}
	facts, message := Facts{Registries: &file.RegistriesFile, Routes: file.routes()}, file.refusal()
	search, insecure, blocked := file.FirstFormat.Search.Registries, file.FirstFormat.Insecure.Registries, file.FirstFormat.Block.Registries
	if len(search)+len(insecure)+len(blocked) > 0 && len(file.Search)+len(file.Registry) > 0 {
		message = "mixes the first and the second format of registries.conf"
	}
	if message != "" {
		facts.Problems = []Problem{{Kind: RuntimeRefuses, Message: message}}
	}
	if len(search) > 0 {
		file.Search = search
	}
	for _, location := range slices.Concat(blocked, insecure) {
		file.Registry = append(file.Registry, Registry{Location: location, Blocked: slices.Contains(blocked, location), Insecure: slices.Contains(insecure, location)})
	}
	return facts
}

func (f RegistriesFile) refusal() string {
	if !slices.Contains([]string{"", "disabled", "permissive", "enforcing"}, f.ShortNameMode) {
		return "has a short-name-mode that does not exist"
	}
	if slices.ContainsFunc(f.Search, func(name string) bool { return strings.Contains(strings.TrimRight(name, "/"), "/") }) {
		return "has a search registry that is more than a host and a port"
	}
	seen := map[string]Registry{}
	for _, registry := range f.Registry {
		if message := registry.refusal(); message != "" {
			return message
		}
		location := cmp.Or(registry.Location, registry.Prefix)
		if other, twice := seen[location]; twice && (other.Insecure != registry.Insecure || other.Blocked != registry.Blocked) {
			return "has two registries with one location that differ in insecure or blocked"
		}
		seen[location] = registry
	}
	return ""
}

func (r Registry) refusal() string {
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

func (f RegistriesFile) routes() *Routes {
	facts := &Routes{Scopes: map[string]Route{}}
	for _, name := range f.Search {
		facts.Search = append(facts.Search, Digest(name))
	}
	for _, registry := range f.Registry {
		mirrors := map[string]string{}
		for _, mirror := range registry.Mirror {
			mirrors[Digest(mirror.Location)] = mirror.Pull
		}
		facts.Scopes[Digest(registry.Scope())] = Route{
			Settings: Digest([]any{registry.Prefix, registry.Location, registry.Blocked, registry.Insecure}),
			ByDigest: registry.ByDigest, Mirrors: mirrors,
		}
	}
	return facts
}
