package change

import (
	"cmp"
	"slices"

	configv1 "github.com/openshift/api/config/v1"
	operatorv1alpha1 "github.com/openshift/api/operator/v1alpha1"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/nodeconfig/nodefile"
)

var (
	digestMirrorSetKind     = judged(cluster.ImageDigestMirrorSets, registriesController)
	tagMirrorSetKind        = judged(cluster.ImageTagMirrorSets, registriesController)
	contentSourcePolicyKind = judged(cluster.ImageContentSourcePolicies, registriesController)
)

// MirrorSetKinds lists the three kinds of mirror set.
func MirrorSetKinds() []cluster.Kind {
	return []cluster.Kind{cluster.ImageDigestMirrorSets, cluster.ImageTagMirrorSets, cluster.ImageContentSourcePolicies}
}

// MirrorSets returns a cluster's mirror sets of every kind.
func MirrorSets(snapshot *cluster.Snapshot) (sets []MirrorSet) {
	for _, kind := range MirrorSetKinds() {
		for _, object := range snapshot.Objects(kind) {
			set, _ := MirrorSetOf(object)
			sets = append(sets, set)
		}
	}
	return sets
}

// usualRegistries stands in for the release's registries.conf where that is not at hand.
var usualRegistries = &nodefile.RegistriesFile{Search: []string{"registry.access.redhat.com", "docker.io"}}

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

// changeMirrorSets brings MirrorSets up to date, and returns those that the objects replace or delete.
func (p *predictor) changeMirrorSets(objects []*Object) (replaced []MirrorSet) {
	for _, object := range objects {
		if i := slices.IndexFunc(p.MirrorSets, func(other MirrorSet) bool { return other.Kind == object.GetKind() && other.Name == object.GetName() }); i >= 0 {
			replaced = append(replaced, p.MirrorSets[i])
			p.MirrorSets = slices.Delete(p.MirrorSets, i, i+1)
		}
		if set, applied := MirrorSetOf(object.Typed); applied {
			p.MirrorSets = append(p.MirrorSets, set)
		}
	}
	return replaced
}
