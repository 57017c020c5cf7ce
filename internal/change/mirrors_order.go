package change

import (
	"maps"
	"slices"
)

// mergedMirrors lists the mirrors of a source, for one kind of pull, in the order in which MCO writes them.
//
// Each rule says which mirror goes before which, and that the source goes last. A mirror takes its turn once all that go
// before it have had theirs. Names decide between equals, and where the rules contradict each other.
func mergedMirrors(sets []MirrorSet, source, pull string) (order []string) {
	before := map[string][]string{}
	for _, set := range sets {
		for _, rule := range set.Rules {
			if set.pull() != pull || rule.Source != source || !rule.mirrorsAnything() {
				continue
			}
			chain := rule.Mirrors
			if !slices.Contains(chain, source) {
				chain = append(slices.Clip(chain), source)
			}
			for i, name := range chain {
				before[name] = append(before[name], chain[max(0, i-1):i]...)
			}
		}
	}
	waiting := slices.Sorted(maps.Keys(before))
	for done := 0; len(waiting) > 0; done++ {
		for _, name := range waiting {
			if !slices.ContainsFunc(before[name], func(other string) bool { return !slices.Contains(order[:done], other) }) {
				order = append(order, name)
			}
		}
		if len(order) == done {
			order = append(order, waiting[0])
		}
		waiting = without(waiting, func(name string) bool { return slices.Contains(order, name) })
	}
	// The source is tried last anyway.
	if last := len(order) - 1; last >= 0 && order[last] == source {
		return order[:last]
	}
	return order
}
