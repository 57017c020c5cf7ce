package lab

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/coreos/ignition/v2/config/v3_5/types"
	configv1 "github.com/openshift/api/config/v1"
)

// mirrorRule is an entry of any of the three kinds of mirror set.
type mirrorRule struct {
	Source  string                      `json:"source"`
	Mirrors []string                    `json:"mirrors"`
	Policy  configv1.MirrorSourcePolicy `json:"mirrorSourcePolicy"`
	// pull is the kind of reference that the mirrors serve, in the words of registries.conf.
	pull string
}

// registriesFiles returns the one file that MCO makes of all mirror rules and the insecure registries, or why it refuses them all.
// No insecure registry may be a source or a mirror too.
func registriesFiles(rules []mirrorRule, insecure []string) ([]types.File, error) {
	if len(rules)+len(insecure) == 0 {
		return nil, nil
	}
	blocked, mirrors := map[string]bool{}, map[string][]mirrorRule{}
	for _, rule := range rules {
		never := rule.Policy == configv1.NeverContactSource
		if earlier, seen := blocked[rule.Source]; seen && earlier != never {
			return nil, fmt.Errorf("%s has two values of mirrorSourcePolicy", rule.Source)
		}
		if never && slices.Contains(rule.Mirrors, rule.Source) {
			return nil, fmt.Errorf("%s is its own mirror, and may never be contacted", rule.Source)
		}
		blocked[rule.Source] = never
		if slices.ContainsFunc(rule.Mirrors, func(mirror string) bool { return mirror != rule.Source }) {
			mirrors[rule.Source] = append(mirrors[rule.Source], rule)
		}
	}
	text := releaseRegistriesConf
	for _, source := range slices.Sorted(maps.Keys(mirrors)) {
		key := "location"
		if strings.HasPrefix(source, "*.") {
			key = "prefix"
		}
		text += fmt.Sprintf("[[registry]]\n%s = %q\nblocked = %t\n", key, source, blocked[source])
		for _, pull := range []string{"digest-only", "tag-only"} {
			for _, mirror := range orderMirrors(source, slices.DeleteFunc(slices.Clone(mirrors[source]), func(rule mirrorRule) bool { return rule.pull != pull })) {
				text += fmt.Sprintf("[[registry.mirror]]\nlocation = %q\npull-from-mirror = %q\n", mirror, pull)
			}
		}
	}
	for _, registry := range insecure {
		text += fmt.Sprintf("[[registry]]\nlocation = %q\ninsecure = true\n", registry)
	}
	return []types.File{newFile(registriesConfPath, text)}, nil
}

// orderMirrors sorts the mirrors of a source's rules as MCO does: by what the rules put before what, and by name where they
// leave a choice or contradict each other.
func orderMirrors(source string, rules []mirrorRule) (order []string) {
	type edge struct{ from, to string }
	edges, names := map[edge]bool{}, map[string]bool{source: true}
	for _, rule := range rules {
		path := slices.Clone(rule.Mirrors)
		if !slices.Contains(path, source) {
			path = append(path, source)
		}
		for i := 1; i < len(path); i++ {
			edges[edge{path[i-1], path[i]}], names[path[i-1]], names[path[i]] = true, true, true
		}
	}
	var queue []string
	for len(names)+len(queue) > 0 {
		left := slices.Sorted(maps.Keys(names))
		for _, name := range left {
			if !slices.ContainsFunc(slices.Collect(maps.Keys(edges)), func(e edge) bool { return e.to == name }) {
				queue = append(queue, name)
				delete(names, name)
			}
		}
		if len(queue) == 0 {
			queue = left[:1]
			delete(names, left[0])
		}
		next := queue[0]
		order, queue = append(order, next), queue[1:]
		maps.DeleteFunc(edges, func(e edge, _ bool) bool { return e.from == next })
	}
	if order[len(order)-1] == source {
		return order[:len(order)-1]
	}
	return order
}
