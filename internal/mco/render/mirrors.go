package render

import (
	"cmp"
	"slices"

	"github.com/BurntSushi/toml"
	"github.com/coreos/ignition/v2/config/v3_5/types"
	configv1 "github.com/openshift/api/config/v1"
	operatorv1alpha1 "github.com/openshift/api/operator/v1alpha1"

	"example.com/flightgate/internal/mco/ignition"
	"example.com/flightgate/internal/mco/nodefile"
)

const usualRegistriesConf = `unqualified-search-registries = ["registry.access.redhat.com", "docker.io"]`

// registriesSuffix ends the name of the MachineConfig that carries the mirror sets for each of the builtInPools.
const registriesSuffix = "-generated-registries"

var builtInPools = []string{"master", "worker", "arbiter"}

// MirrorSet is an ImageDigestMirrorSet, an ImageTagMirrorSet or an ImageContentSourcePolicy.
type MirrorSet struct {
	Kind, Name string
	// Field is the key below spec that holds the rules.
	Field string
	Rules []MirrorRule
}

// MirrorRule sends the pulls from one source to mirrors.
type MirrorRule struct {
	Source  string
	Mirrors []string
	// Policy is never empty.
	Policy configv1.MirrorSourcePolicy
}

// mirrorsAnything is false for a rule that MCO ignores, policy and all.
func (r MirrorRule) mirrorsAnything() bool {
	return slices.ContainsFunc(r.Mirrors, func(mirror string) bool { return mirror != r.Source })
}

// MirrorSetOf reads an object of one of the three kinds, and reports whether it is one.
func MirrorSetOf(object any) (set MirrorSet, ok bool) {
	add := func(source string, mirrors []configv1.ImageMirror, policy configv1.MirrorSourcePolicy) {
		rule := MirrorRule{Source: source, Policy: cmp.Or(policy, configv1.AllowContactingSource)}
		for _, mirror := range mirrors {
			rule.Mirrors = append(rule.Mirrors, string(mirror))
		}
		set.Rules = append(set.Rules, rule)
	}
	switch typed := object.(type) {
	case *configv1.ImageDigestMirrorSet:
		set = MirrorSet{Kind: "ImageDigestMirrorSet", Name: typed.Name, Field: "imageDigestMirrors"}
		for _, rule := range typed.Spec.ImageDigestMirrors {
			add(rule.Source, rule.Mirrors, rule.MirrorSourcePolicy)
		}
	case *configv1.ImageTagMirrorSet:
		set = MirrorSet{Kind: "ImageTagMirrorSet", Name: typed.Name, Field: "imageTagMirrors"}
		for _, rule := range typed.Spec.ImageTagMirrors {
			add(rule.Source, rule.Mirrors, rule.MirrorSourcePolicy)
		}
	case *operatorv1alpha1.ImageContentSourcePolicy:
		set = MirrorSet{Kind: "ImageContentSourcePolicy", Name: typed.Name, Field: "repositoryDigestMirrors"}
		for _, rule := range typed.Spec.RepositoryDigestMirrors {
			set.Rules = append(set.Rules, MirrorRule{Source: rule.Source, Mirrors: rule.Mirrors, Policy: configv1.AllowContactingSource})
		}
	}
	return set, set.Kind != ""
}

func (s MirrorSet) pull() string {
	if s.Kind == "ImageTagMirrorSet" {
		return nodefile.TagOnly
	}
	return nodefile.DigestOnly
}

// generateRegistries edits the registries.conf of the built-in pools. Custom pools inherit the workers'.
func (p *predictor) generateRegistries() {
	p.MirrorSets = slices.Clone(p.cluster.MirrorSets)
	var objects []*Object
	var replaced []MirrorSet
	for _, object := range p.Objects {
		set, ok := MirrorSetOf(object.Typed)
		if !ok {
			continue
		}
		objects = append(objects, object)
		if i := slices.IndexFunc(p.MirrorSets, func(other MirrorSet) bool { return other.Kind == set.Kind && other.Name == set.Name }); i >= 0 {
			replaced = append(replaced, p.MirrorSets[i])
			p.MirrorSets = slices.Delete(p.MirrorSets, i, i+1)
		}
		p.MirrorSets = append(p.MirrorSets, set)
	}
	for _, pool := range p.cluster.Pools {
		if len(objects) == 0 || !slices.Contains(builtInPools, pool.Name) {
			continue
		}
		name := "99-" + pool.Name + registriesSuffix
		current := p.stock(pool, nodefile.RegistriesConf)
		var others []types.File
		if held := p.before[name]; held != nil {
			current = cmp.Or(ignition.Of(held).File(nodefile.RegistriesConf), current)
			others = without(ignition.Of(held).Storage.Files, func(file types.File) bool { return file.Path == nodefile.RegistriesConf })
		}
		edited := editRegistries(textOf(current, usualRegistriesConf), replaced, p.MirrorSets)
		config := p.generated(name, pool, append(others, ignition.NewFile(nodefile.RegistriesConf, edited)))
		for _, object := range objects {
			p.put(object, config)
		}
	}
}

// editRegistries takes out what the replaced sets no longer say, and puts in what any set says. The rest of the file, such as
// the cluster's insecure and blocked registries, stays.
func editRegistries(current []byte, replaced, sets []MirrorSet) []byte {
	var file nodefile.RegistriesFile
	_ = toml.Unmarshal(current, &file) // What cannot be read is left out.
	table := func(source string) *nodefile.Registry {
		i := slices.IndexFunc(file.Registry, func(registry nodefile.Registry) bool { return registry.Scope() == source })
		if i >= 0 {
			return &file.Registry[i]
		}
		fresh := nodefile.Registry{Location: source}
		if len(source) > 0 && source[0] == '*' {
			fresh = nodefile.Registry{Prefix: source}
		}
		file.Registry = append(file.Registry, fresh)
		return &file.Registry[len(file.Registry)-1]
	}
	for _, set := range replaced {
		for _, rule := range set.Rules {
			registry := table(rule.Source)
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
			registry := table(rule.Source)
			registry.Blocked = registry.Blocked || rule.Policy == configv1.NeverContactSource
			addMirrors(registry, set, mergedMirrors(sets, rule.Source, set.pull()))
		}
	}
	file.Registry = slices.DeleteFunc(file.Registry, func(registry nodefile.Registry) bool {
		return len(registry.Mirror) == 0 && !registry.Blocked && !registry.Insecure && (registry.Prefix == "" || registry.Location == "")
	})
	text, _ := toml.Marshal(file)
	return text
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
