package version

import (
	"fmt"
	"slices"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/checks/internal/update"
	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/nodeconfig"
)

var runcRemoved = checks.Reason{
	Name: "RuncRemoved", Severity: checks.Block,
	Doc: "A pool's CRI-O is set to runc, and the target's operating system has only crun. Its nodes would come back with no container runtime. The MachineConfig that MCO deletes itself on OKD is no finding.",
	Fix: "Move the pool to crun first, by removing what sets runc. That is a rollout of its own.",
}

// runcMarker makes MCO on OKD delete its own MachineConfigs that set runc.
var runcMarker = configMap("openshift-machine-config-operator", "crio-default-container-runtime")

// afterMigration takes those MachineConfigs out of a pool's sources, and their files out of its rendered config.
func (v versionCheck) afterMigration(sources []*mcfgv1.MachineConfig, rendered *mcfgv1.MachineConfig) ([]*mcfgv1.MachineConfig, *mcfgv1.MachineConfig) {
	own := func(source *mcfgv1.MachineConfig) bool { return mco.KeepsRunc(source.Name) }
	if !mco.DropsRunc(mco.ReleaseOf(v.Scope.To)) || !slices.ContainsFunc(sources, own) {
		return sources, rendered
	}
	// Where the marker cannot be read, that is a gap and no blocker.
	if len(runcMarker.All(v.Snapshot)) == 0 && v.Need(runcMarker, runcMarker.Info().OnlyNamespace) {
		return sources, rendered
	}
	left := *nodeconfig.Of(rendered)
	left.Files = slices.DeleteFunc(slices.Clone(left.Files), func(file nodeconfig.File) bool {
		return slices.ContainsFunc(sources, func(source *mcfgv1.MachineConfig) bool {
			return own(source) && nodeconfig.Of(source).File(file.Path) != nil
		})
	})
	return slices.DeleteFunc(slices.Clone(sources), own), &mcfgv1.MachineConfig{Spec: mcfgv1.MachineConfigSpec{Config: nodeconfig.Sealed(&left)}}
}

func (v versionCheck) runtime() {
	current, target := mco.ReleaseOf(update.Current(v.Snapshot)), mco.ReleaseOf(v.Scope.To)
	if mco.DropsRunc(target) && !mco.DropsRunc(current) {
		v.Need(cluster.Nodes)
		v.Need(cluster.MachineConfigPools)
		v.Need(cluster.MachineConfigs)
	}
	for _, pool := range v.Snapshot.Pools() {
		stream := mco.OSStream(pool.Config, cluster.MachineConfigPools.All(v.Snapshot))
		if pool.Config == nil || len(pool.Nodes) == 0 || !mco.LacksRunc(target, stream, pool.Nodes) || mco.LacksRunc(current, stream, pool.Nodes) {
			continue
		}
		rendered := cluster.MachineConfigs.Get(v.Snapshot, "", pool.Target())
		if rendered == nil {
			continue
		}
		// The release renders anew, so a source counts whether or not it shows in today's config.
		sources, rendered := v.afterMigration(change.Sources(current, pool.Config, cluster.MachineConfigs.All(v.Snapshot)), rendered)
		runtime := nodeconfig.RuntimeOf(append(slices.Clone(sources), rendered)...)
		if runtime.Name != "runc" {
			continue
		}
		finding := checks.Finding{
			Object:  cluster.MachineConfigPools.Ref(pool.Config),
			Message: fmt.Sprintf("%s sets runc as the runtime of pool %s, and the operating system of %s has only crun", runtime.File, pool.Name, v.Scope.To),
		}
		for _, source := range sources {
			if nodeconfig.Of(source).File(runtime.File) == nil {
				continue
			}
			setter := cluster.MachineConfigs.Ref(source)
			for _, owner := range source.OwnerReferences {
				if owner.Kind == "ContainerRuntimeConfig" {
					setter = cluster.Ref{Kind: owner.Kind, Name: owner.Name}
				}
			}
			finding.Related = []cluster.Ref{setter}
			finding.Fix = checks.Advise("Take runc out of this object, or delete it if it holds nothing else. The pool then reboots into crun.",
				checks.CommandOn("get", setter, "-o", "yaml"))
		}
		v.Report(runcRemoved, finding)
	}
}
