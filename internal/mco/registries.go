package mco

import (
	"slices"

	"example.com/flightgate/internal/nodeconfig/nodefile"
)

// safeRegistriesEdit reports whether every image name still resolves to the same content: the edit only adds
// search registries at the end, or mirrors that serve pulls by digest.
func safeRegistriesEdit(from, to *nodefile.Routes) bool {
	if from == nil || to == nil || len(to.Search) < len(from.Search) || !slices.Equal(from.Search, to.Search[:len(from.Search)]) {
		return false
	}
	for scope, before := range from.Scopes {
		if after, kept := to.Scopes[scope]; !kept || !safeRegistryEdit(before, after) {
			return false
		}
	}
	for scope, added := range to.Scopes {
		if _, existed := from.Scopes[scope]; !existed && !onlyDigestMirrors(added) {
			return false
		}
	}
	return true
}

func safeRegistryEdit(from, to nodefile.Route) bool {
	for mirror, before := range from.Mirrors {
		if after, kept := to.Mirrors[mirror]; !kept || after != before && after != nodefile.DigestOnly {
			return false
		}
	}
	for mirror, pull := range to.Mirrors {
		if _, existed := from.Mirrors[mirror]; !existed && pull != nodefile.DigestOnly && !to.ByDigest {
			return false
		}
	}
	return from.Settings == to.Settings
}

func onlyDigestMirrors(registry nodefile.Route) bool {
	for _, pull := range registry.Mirrors {
		if pull != nodefile.DigestOnly {
			return false
		}
	}
	return len(registry.Mirrors) > 0 || registry.ByDigest
}
