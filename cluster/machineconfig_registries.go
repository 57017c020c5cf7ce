package cluster

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/base64"
	"errors"
	"io"
	"net/url"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
)

const (
	registriesPath     = "/etc/containers/registries.conf"
	maxRegistriesBytes = 8 << 20
	digestOnly         = "digest-only"
)

// registriesDigest holds what decides whether an edit of registries.conf takes a drain. Host names are digests.
type registriesDigest struct {
	Search []string `json:"search,omitempty"`
	// Scopes maps each registry's prefix, or else its location, to its settings.
	Scopes map[string]registryDigest `json:"scopes,omitempty"`
}

type registryDigest struct {
	Settings string `json:"settings"`
	ByDigest bool   `json:"byDigest,omitempty"`
	// Mirrors maps each mirror to its pull-from-mirror.
	Mirrors map[string]string `json:"mirrors,omitempty"`
}

// digestRegistries returns nil for a file that it cannot read.
func digestRegistries(file map[string]any) *registriesDigest {
	var conf struct {
		Search   []string `toml:"unqualified-search-registries"`
		Registry []struct {
			Prefix, Location  string
			Blocked, Insecure bool
			ByDigest          bool `toml:"mirror-by-digest-only"`
			Mirror            []struct {
				Location string
				Pull     string `toml:"pull-from-mirror"`
			}
		}
	}
	text, err := fileContent(file)
	if err != nil || toml.Unmarshal(text, &conf) != nil {
		return nil
	}
	result := &registriesDigest{Scopes: map[string]registryDigest{}}
	for _, name := range conf.Search {
		result.Search = append(result.Search, digest(name))
	}
	for _, registry := range conf.Registry {
		mirrors := map[string]string{}
		for _, mirror := range registry.Mirror {
			mirrors[digest(mirror.Location)] = mirror.Pull
		}
		result.Scopes[digest(cmp.Or(registry.Prefix, registry.Location))] = registryDigest{
			Settings: digest([]any{registry.Prefix, registry.Location, registry.Blocked, registry.Insecure}),
			ByDigest: registry.ByDigest, Mirrors: mirrors,
		}
	}
	return result
}

// fileContent decodes the data URL of an Ignition file.
func fileContent(file map[string]any) ([]byte, error) {
	contents, _ := file["contents"].(map[string]any)
	source, _ := contents["source"].(string)
	header, data, _ := strings.Cut(source, ",")
	if !strings.HasPrefix(header, "data:") {
		return nil, errors.New("the content is not inline")
	}
	data, err := url.PathUnescape(data)
	text := []byte(data)
	if err == nil && strings.HasSuffix(header, ";base64") {
		text, err = base64.StdEncoding.DecodeString(data)
	}
	if err != nil || contents["compression"] != "gzip" {
		return text, err
	}
	reader, err := gzip.NewReader(bytes.NewReader(text))
	if err != nil {
		return nil, err
	}
	if text, err = io.ReadAll(io.LimitReader(reader, maxRegistriesBytes)); len(text) == maxRegistriesBytes {
		return nil, errors.New("the content is too large")
	}
	return text, err
}

// safelyBecomes reports whether every image name still resolves to the same content: the edit only adds
// search registries at the end, or mirrors that serve pulls by digest.
func (r *registriesDigest) safelyBecomes(next *registriesDigest) bool {
	if r == nil || next == nil || len(next.Search) < len(r.Search) || !slices.Equal(r.Search, next.Search[:len(r.Search)]) {
		return false
	}
	for scope, before := range r.Scopes {
		if after, kept := next.Scopes[scope]; !kept || !before.safelyBecomes(after) {
			return false
		}
	}
	for scope, added := range next.Scopes {
		if _, existed := r.Scopes[scope]; !existed && !added.onlyDigestMirrors() {
			return false
		}
	}
	return true
}

func (r registryDigest) safelyBecomes(next registryDigest) bool {
	for mirror, before := range r.Mirrors {
		if after, kept := next.Mirrors[mirror]; !kept || after != before && after != digestOnly {
			return false
		}
	}
	for mirror, pull := range next.Mirrors {
		if _, existed := r.Mirrors[mirror]; !existed && pull != digestOnly && !next.ByDigest {
			return false
		}
	}
	return r.Settings == next.Settings
}

func (r registryDigest) onlyDigestMirrors() bool {
	for _, pull := range r.Mirrors {
		if pull != digestOnly {
			return false
		}
	}
	return len(r.Mirrors) > 0 || r.ByDigest
}
