package machineconfig

import (
	"regexp"
	"slices"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/nodeconfig"
)

var (
	// dropIns matches the folders in which administrators add files, and releaseDropIns the release's own files there.
	dropIns        = regexp.MustCompile(`^/etc/crio/crio\.conf\.d/|/cni/net\.d/|^/etc/systemd/system/.*\.d/`)
	releaseDropIns = regexp.MustCompile(`/(00-default|01-mc-[^/]*|01-kubens\.conf|10-mco-[^/]*|20-logging\.conf)$`)
)

// crossesReleases reports whether MCO rendered two configs for different releases.
func crossesReleases(from, to *mcfgv1.MachineConfig) bool {
	if from == nil || to == nil {
		return false
	}
	for _, key := range []string{mco.ReleaseAnnotation, mco.ControllerAnnotation} {
		if was, is := from.Annotations[key], to.Annotations[key]; was != "" && is != "" {
			return was != is
		}
	}
	return false
}

// administratorsPart narrows the files and units that differ across releases to those that the release does not account for.
func administratorsPart(snapshot *cluster.Snapshot, pool *cluster.Pool, from *mcfgv1.MachineConfig, changed []string) []string {
	byAdministrator := map[string]bool{}
	for _, source := range pool.Config.Spec.Configuration.Source {
		config := cluster.MachineConfigs.Get(snapshot, "", source.Name)
		if config == nil {
			continue
		}
		custom := !mco.FromRelease(config)
		// An operator writes its MachineConfigs anew for each release, and a unit is merged with the release's.
		generated := len(config.OwnerReferences) > 0 || mco.GeneratedByMCO(config)
		added := custom && addedSince(pool, from, config)
		content := nodeconfig.Of(config)
		for _, file := range content.Files {
			byAdministrator[file.Path] = byAdministrator[file.Path] || added || custom && !generated
		}
		for _, unit := range content.Units {
			byAdministrator[unit.Name] = byAdministrator[unit.Name] || added
		}
	}
	return slices.DeleteFunc(slices.Clone(changed), func(name string) bool {
		if theirs, traced := byAdministrator[name]; traced {
			return !theirs
		}
		return !dropIns.MatchString(name) || releaseDropIns.MatchString(name)
	})
}

// addedSince reports whether a MachineConfig is no part of an earlier rendered config.
func addedSince(pool *cluster.Pool, rendered, config *mcfgv1.MachineConfig) bool {
	if ran := pool.Config.Status.Configuration; ran.Name == rendered.Name && len(ran.Source) > 0 {
		return !slices.ContainsFunc(ran.Source, func(source corev1.ObjectReference) bool { return source.Name == config.Name })
	}
	return rendered.CreationTimestamp.Before(&config.CreationTimestamp)
}
