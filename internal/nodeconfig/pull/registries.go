// Package pull holds the rules by which a node finds an image, and says which images a rendered config needs.
package pull

import (
	"maps"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"example.com/flightgate/internal/nodeconfig/nodefile"
)

// Registries is registries.conf and its drop-ins, by path. A nil file does not exist.
type Registries map[string]*nodefile.RegistriesFile

// With returns the files with others laid over them.
func (r Registries) With(pending Registries) Registries {
	all := Registries{}
	maps.Copy(all, r)
	maps.Copy(all, pending)
	return all
}

// ID is the same for the same files, and "" for none.
func (r Registries) ID() string {
	if len(r) == 0 {
		return ""
	}
	texts := map[string]string{}
	for name, file := range r {
		if file != nil {
			text, _ := toml.Marshal(file) // It was read from TOML.
			texts[name] = string(text)
		}
	}
	return nodefile.Digest([]any{slices.Sorted(maps.Keys(r)), texts})
}

// Resolver finds where images are pulled from.
type Resolver struct {
	search  []string
	aliases map[string]string
	tables  map[string]nodefile.Registry
}

// Resolver merges the files. A later file replaces the search list, and any table with the same prefix.
func (r Registries) Resolver() *Resolver {
	merged := &Resolver{aliases: map[string]string{}, tables: map[string]nodefile.Registry{}}
	for _, name := range slices.Sorted(maps.Keys(r)) {
		file := r[name]
		if file == nil {
			continue
		}
		if file.Search != nil {
			merged.search = file.Search
		}
		maps.Copy(merged.aliases, file.Aliases)
		// Within one file the first table of a prefix wins.
		for _, table := range slices.Backward(file.Registry) {
			merged.tables[strings.TrimRight(table.Scope(), "/")] = table
		}
	}
	return merged
}

// Search lists the registries in which a short name is looked for.
func (r *Resolver) Search() []string { return r.search }

// Source is one place where an image is looked for.
type Source struct {
	Host, Path string
	// Version is a digest or a tag.
	Version                   string
	Mirror, Blocked, Insecure bool
}

// Repository is the source's name without a digest or a tag.
func (s Source) Repository() string { return s.Host + "/" + s.Path }

// Sources lists, in the order in which they are tried, an image's mirrors and its own repository.
// It is empty for a short name that no search registry completes.
func (r *Resolver) Sources(image string) (sources []Source) {
	repository, suffix := split(image)
	for _, qualified := range r.qualify(repository) {
		sources = append(sources, r.sourcesOf(qualified+suffix)...)
	}
	return sources
}

// split separates a repository from its ":tag" or "@digest". With both, the digest decides.
func split(image string) (repository, suffix string) {
	repository, digest, pinned := strings.Cut(image, "@")
	suffix = ":latest"
	if colon := strings.LastIndexByte(repository, ':'); colon > strings.LastIndexByte(repository, '/') {
		repository, suffix = repository[:colon], repository[colon:]
	}
	if pinned {
		suffix = "@" + digest
	}
	return repository, suffix
}

func (r *Resolver) qualify(repository string) (names []string) {
	host, _, nested := strings.Cut(repository, "/")
	if nested && (strings.ContainsAny(host, ".:") || host == "localhost") {
		return []string{normalize(repository)}
	}
	if alias := r.aliases[repository]; alias != "" {
		return []string{normalize(alias)}
	}
	for _, registry := range r.search {
		names = append(names, normalize(strings.TrimRight(registry, "/")+"/"+repository))
	}
	return names
}

func normalize(repository string) string {
	host, rest, _ := strings.Cut(repository, "/")
	if host != "docker.io" && host != "index.docker.io" {
		return repository
	}
	if !strings.Contains(rest, "/") {
		rest = "library/" + rest
	}
	return "docker.io/" + rest
}

func (r *Resolver) sourcesOf(image string) (sources []Source) {
	table, matched := r.table(image)
	add := func(location string, mirror, insecure bool) {
		rewritten := image
		if location != "" {
			rewritten = strings.TrimRight(location, "/") + image[matched:]
		}
		repository, suffix := split(rewritten)
		// A mirror is blocked by the table for its own name, not by its source's.
		own, _ := r.table(repository)
		source := Source{Version: suffix[1:], Mirror: mirror, Blocked: own.Blocked, Insecure: insecure}
		source.Host, source.Path, _ = strings.Cut(repository, "/")
		sources = append(sources, source)
	}
	byDigest := strings.Contains(image, "@")
	for _, mirror := range table.Mirror {
		digestOnly := table.ByDigest || mirror.Pull == nodefile.DigestOnly
		if byDigest && mirror.Pull != nodefile.TagOnly || !byDigest && !digestOnly {
			add(mirror.Location, true, mirror.Insecure)
		}
	}
	add(table.Location, false, table.Insecure)
	return sources
}

// table returns the table with the longest prefix that fits a name, and how much of the name the prefix stands for.
func (r *Resolver) table(name string) (found nodefile.Registry, matched int) {
	best := ""
	for prefix, table := range r.tables {
		length := match(name, prefix)
		if length > 0 && (len(prefix) > len(best) || len(prefix) == len(best) && prefix < best) {
			found, matched, best = table, length, prefix
		}
	}
	return found, matched
}

func match(name, prefix string) int {
	if domain, wildcard := strings.CutPrefix(prefix, "*"); wildcard {
		host := name[:strings.IndexAny(name+"/", ":/@")]
		if strings.HasSuffix(host, domain) {
			return len(host)
		}
		return 0
	}
	rest, fits := strings.CutPrefix(name, prefix)
	if fits && (rest == "" || strings.ContainsAny(rest[:1], ":/@")) {
		return len(prefix)
	}
	return 0
}
