package read

import (
	"fmt"
	"maps"
	"slices"

	"example.com/flightgate/internal/change"
)

// refuseRivalOverlays keeps the overlays of several clusters from passing for one change.
func (r *reader) refuseRivalOverlays() error {
	first := map[string]part{}
	for _, p := range r.parts {
		if r.ManyClusters || p.overlay == "" || !p.applies() {
			continue
		}
		if other, found := first[p.id]; found && other.overlay != p.overlay && other.digest != p.digest {
			return fmt.Errorf("-f holds the overlays %s and %s, which build %s differently: name the one for this cluster", other.overlay, p.overlay, p.manifest.Ref())
		}
		first[p.id] = p
	}
	return nil
}

// clusters sorts the objects by the cluster that they are for. An overlay is one, and so is an installer's folder.
// The other files are one together, unless two folders use the same name. Each folder is then one.
func (r *reader) clusters() [][]part {
	isLoose := func(p part) bool { return p.applies() && p.overlay == "" && !p.manifest.AtInstallation }
	homes, counts, apart := map[string]string{}, map[string]int{}, false
	for _, p := range r.parts {
		if isLoose(p) && p.manifest.GetName() != "" {
			apart = apart || homes[p.id] != "" && homes[p.id] != r.home(p)
			homes[p.id] = r.home(p)
			counts[p.id+r.home(p)]++
		}
	}
	groups := map[string][]part{}
	for _, p := range r.parts {
		key := r.home(p)
		switch {
		case !p.applies():
			continue
		case p.overlay != "":
			key += "\x00built"
		case isLoose(p) && !apart:
			key = ""
		}
		// Each policy has its own placement, whether it is written or generated.
		if rival := counts[p.id+r.home(p)] > 1; p.stock && rival || p.within.name != "" && (p.overlay != "" || p.within.forNewNodes || rival) {
			key += "\x00" + p.file + "\x00" + p.within.name
		}
		groups[key] = append(groups[key], p)
	}
	var all [][]part
	for _, key := range slices.Sorted(maps.Keys(groups)) {
		all = append(all, groups[key])
	}
	return all
}

// perCluster leaves out the clusters in which nothing differs from the base.
func (r *reader) perCluster(base *reader, gone []part) (after, before [][]change.Manifest) {
	bereft, concerned := map[string]bool{}, map[string]bool{}
	earlier := base.clusters()
	for _, parts := range earlier {
		if slices.ContainsFunc(parts, func(p part) bool {
			return slices.ContainsFunc(gone, func(lost part) bool { return lost.id == p.id && base.home(lost) == base.home(p) })
		}) {
			for _, p := range parts {
				bereft[base.home(p)] = true
			}
		}
	}
	for _, parts := range r.clusters() {
		if slices.ContainsFunc(parts, func(p part) bool { return !p.same || bereft[r.home(p)] }) {
			after = append(after, together(parts))
			for _, p := range parts {
				concerned[r.home(p)], concerned[p.id] = true, true
			}
		}
	}
	for _, parts := range earlier {
		if slices.ContainsFunc(parts, func(p part) bool { return concerned[base.home(p)] || concerned[p.id] && p.overlay == "" }) {
			before = append(before, together(parts))
		}
	}
	return after, before
}

func together(parts []part) []change.Manifest {
	var files Files
	for _, p := range parts {
		files.Apply = append(files.Apply, p.manifest)
	}
	sortByName(files.Apply)
	return files.Together()
}
