package machineconfig

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/nodeconfig"
	"example.com/flightgate/internal/nodeconfig/nodefile"
)

// update is a pool's step from one rendered config to another.
type update struct {
	configCheck
	// pool is nil offline.
	pool     *cluster.Pool
	from, to *mcfgv1.MachineConfig
	was, is  *nodeconfig.Config
	diff     nodeconfig.Difference
	// sources are the MachineConfigs of to that are at hand, in the order of merging.
	sources []*mcfgv1.MachineConfig
	// byAdministrator names the files and units that differ, apart from those that a new release accounts for.
	byAdministrator []string
}

func (c configCheck) newUpdate(pool *cluster.Pool, from, to *mcfgv1.MachineConfig, sources []*mcfgv1.MachineConfig) *update {
	u := &update{configCheck: c, pool: pool, from: from, to: to, was: nodeconfig.Of(from), is: nodeconfig.Of(to), diff: nodeconfig.Diff(from, to), sources: sources}
	u.byAdministrator = slices.Concat(nodeconfig.Names(u.diff.Files), nodeconfig.Names(u.diff.Units))
	if crossesReleases(from, to) {
		u.byAdministrator = administratorsPart(c.Snapshot, pool, from, u.byAdministrator)
	}
	return u
}

func (u *update) run() {
	for _, rule := range updateRules {
		rule(u)
	}
}

// releaseOf is the release that a config is rendered for.
func (u *update) releaseOf(config *mcfgv1.MachineConfig) mco.Release {
	if version := config.Annotations[mco.ReleaseAnnotation]; version != "" {
		return mco.ReleaseOf(version)
	}
	return u.release
}

// targetRelease is the cluster's own for a prediction, which is made by that release's rules.
func (u *update) targetRelease() mco.Release {
	if u.is.Predicted {
		return u.release
	}
	return u.releaseOf(u.to)
}

// newFiles yields the files that are added or changed.
func (u *update) newFiles() iter.Seq[*nodeconfig.File] {
	return func(yield func(*nodeconfig.File) bool) {
		for _, entry := range u.diff.Files {
			if entry.Action != nodeconfig.Removed && !yield(u.is.File(entry.Name)) {
				return
			}
		}
	}
}

// placeOf finds the last source for which find returns a path. One of the change's objects comes first, since it is what is
// new. With none, the place is the pool.
func (u *update) placeOf(find func(*mcfgv1.MachineConfig) []string) place {
	for _, proposed := range []bool{true, false} {
		for _, source := range slices.Backward(u.sources) {
			if path := find(source); path != nil && proposed == u.proposes(source) {
				return u.placeIn(source, path)
			}
		}
	}
	if u.pool == nil {
		return place{stock: true}
	}
	return place{object: cluster.MachineConfigPools.Ref(u.pool.Config)}
}

func (u *update) proposes(source *mcfgv1.MachineConfig) bool {
	return u.Prediction != nil && u.Prediction.Configs[source.Name] != nil
}

// placeIn leads from a generated MachineConfig to the object that it is generated from.
func (u *update) placeIn(source *mcfgv1.MachineConfig, path []string) place {
	if u.proposes(source) {
		return placeIn(u.Prediction.ObjectsOf(source.Name)[0], path...)
	}
	return place{object: authorOf(source), stock: mco.FromRelease(source)}
}

// authorOf is the object to edit in order to change a MachineConfig.
func authorOf(config *mcfgv1.MachineConfig) cluster.Ref {
	for _, owner := range config.OwnerReferences {
		if slices.Contains([]string{"KubeletConfig", "ContainerRuntimeConfig", "PerformanceProfile"}, owner.Kind) {
			return cluster.Ref{Kind: owner.Kind, Name: owner.Name}
		}
	}
	return cluster.MachineConfigs.Ref(config)
}

// fileAt is the place of the entry that wins for a path. The key is a setting in the file, or "".
func (u *update) fileAt(path, key string, fields ...string) place {
	var winner *mcfgv1.MachineConfig
	for _, source := range u.sources {
		if nodeconfig.Of(source).File(path) != nil {
			winner = source
		}
	}
	at := u.placeOf(func(source *mcfgv1.MachineConfig) []string {
		if source != winner {
			return nil
		}
		if mco.GeneratedByMCO(source) {
			return generatedFrom(path, key)
		}
		return fileField(source, path, fields...)
	})
	at.stock = at.stock || winner == nil && crossesReleases(u.from, u.to) && !slices.Contains(u.byAdministrator, path)
	return at
}

// generatedFrom is the field from which MCO generates a file's setting.
func generatedFrom(path, key string) []string {
	switch {
	case path == nodefile.KubeletConf, path == nodefile.NodeSizing:
		return append([]string{"spec", "kubeletConfig"}, strings.SplitN(key, ".", 2)...)
	case strings.HasPrefix(path, nodefile.CRIODropIns):
		return []string{"spec", "containerRuntimeConfig", strings.TrimPrefix(path, nodefile.CRIODropIns+"01-ctrcfg-")}
	case path == nodefile.StorageConf:
		return []string{"spec", "containerRuntimeConfig", "overlaySize"}
	}
	return []string{"spec"}
}

func fileField(config *mcfgv1.MachineConfig, path string, fields ...string) []string {
	i := slices.IndexFunc(nodeconfig.Of(config).Files, func(file nodeconfig.File) bool { return file.Path == path })
	return append(inConfig("storage", "files", strconv.Itoa(i)), fields...)
}

// unitAt is the place of a unit's entry that has what is sought.
func (u *update) unitAt(name string, has func(*nodeconfig.Unit) []string) place {
	found := false
	at := u.placeOf(func(source *mcfgv1.MachineConfig) []string {
		for i, unit := range nodeconfig.Of(source).Units {
			if unit.Name != name {
				continue
			}
			if fields := has(&unit); fields != nil {
				found = true
				return append(inConfig("systemd", "units", strconv.Itoa(i)), fields...)
			}
		}
		return nil
	})
	at.stock = at.stock || !found && crossesReleases(u.from, u.to) && !slices.Contains(u.byAdministrator, name)
	return at
}

// itemAt is the place of an item of one of a MachineConfig's lists, such as kernelArguments.
func (u *update) itemAt(list, item string, items func(mcfgv1.MachineConfigSpec) []string) place {
	return u.placeOf(func(source *mcfgv1.MachineConfig) []string {
		i := slices.IndexFunc(items(source.Spec), func(words string) bool { return words == item || slices.Contains(strings.Fields(words), item) })
		if i < 0 {
			return nil
		}
		return []string{"spec", list, strconv.Itoa(i)}
	})
}
