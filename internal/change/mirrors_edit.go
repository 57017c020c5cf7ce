package change

import (
	"cmp"
	"slices"
	"strings"

	configv1 "github.com/openshift/api/config/v1"

	"example.com/flightgate/internal/nodeconfig/nodefile"
)

// editRegistries takes out what the replaced sets no longer say, and puts in what any set says. The rest of the file, such as
// the cluster's insecure and blocked registries, stays.
func editRegistries(current *nodefile.RegistriesFile, replaced, sets []MirrorSet) *nodefile.RegistriesFile {
	file := new(current.Clone())
	for _, set := range replaced {
		for _, rule := range set.Rules {
			registry := tableOf(file, rule.Source)
			registry.Blocked = registry.Blocked && rule.Policy != configv1.NeverContactSource
			registry.Mirror = slices.DeleteFunc(registry.Mirror, func(mirror nodefile.Mirror) bool {
				return serves(mirror, set) && slices.Contains(rule.Mirrors, mirror.Location) && !listed(sets, rule.Source, mirror)
			})
		}
	}
	for _, set := range sets {
		for _, rule := range set.Rules {
			if !rule.mirrorsAnything() {
				continue
			}
			registry := tableOf(file, rule.Source)
			registry.Blocked = registry.Blocked || rule.Policy == configv1.NeverContactSource
			addMirrors(registry, set, mergedMirrors(sets, rule.Source, set.pull()))
		}
	}
	file.Registry = slices.DeleteFunc(file.Registry, func(registry nodefile.Registry) bool {
		return len(registry.Mirror) == 0 && !registry.Blocked && !registry.Insecure && (registry.Prefix == "" || registry.Location == "")
	})
	return file
}

// tableOf adds the table if the file lacks it.
func tableOf(file *nodefile.RegistriesFile, scope string) *nodefile.Registry {
	if i := slices.IndexFunc(file.Registry, func(registry nodefile.Registry) bool { return registry.Scope() == scope }); i >= 0 {
		return &file.Registry[i]
	}
	fresh := nodefile.Registry{Location: scope}
	if strings.HasPrefix(scope, "*") {
		fresh = nodefile.Registry{Prefix: scope}
	}
	file.Registry = append(file.Registry, fresh)
	return &file.Registry[len(file.Registry)-1]
}

// pullOf allows for older releases, which mark the table and not the mirror.
func pullOf(mirror nodefile.Mirror) string { return cmp.Or(mirror.Pull, nodefile.DigestOnly) }

// serves reports whether a mirror in the file can come from a set.
func serves(mirror nodefile.Mirror, set MirrorSet) bool { return pullOf(mirror) == set.pull() }

func listed(sets []MirrorSet, source string, mirror nodefile.Mirror) bool {
	return slices.ContainsFunc(sets, func(set MirrorSet) bool {
		return serves(mirror, set) && slices.ContainsFunc(set.Rules, func(rule MirrorRule) bool {
			return rule.Source == source && slices.Contains(rule.Mirrors, mirror.Location)
		})
	})
}

// addMirrors adds the mirrors that are new, and puts them all in the given order among the places that they have.
func addMirrors(registry *nodefile.Registry, set MirrorSet, locations []string) {
	var places []int
	var ordered []nodefile.Mirror
	for _, location := range locations {
		i := slices.IndexFunc(registry.Mirror, func(mirror nodefile.Mirror) bool { return mirror.Location == location && serves(mirror, set) })
		if i < 0 {
			i = len(registry.Mirror)
			registry.Mirror = append(registry.Mirror, nodefile.Mirror{Location: location})
			if !registry.ByDigest {
				registry.Mirror[i].Pull = set.pull()
			}
		}
		if !slices.Contains(places, i) {
			places, ordered = append(places, i), append(ordered, registry.Mirror[i])
		}
	}
	slices.Sort(places)
	for i, place := range places {
		registry.Mirror[place] = ordered[i]
	}
}
