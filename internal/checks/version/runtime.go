package version

import (
	"fmt"
	"slices"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/checks/internal/update"
	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/nodeconfig"
)

var runcRemoved = checks.Reason{
	Name: "RuncRemoved", Severity: checks.Block,
	Doc: "A pool's CRI-O is set to runc, and the target's operating system has only crun. Its nodes would come back with no container runtime.",
	Fix: "Move the pool to crun first, by removing what sets runc. That is a rollout of its own.",
}

func (v versionCheck) runtime() {
	current, target := mco.ReleaseOf(update.Current(v.Snapshot)), mco.ReleaseOf(v.Scope.To)
	if mco.DropsRunc(target) && !mco.DropsRunc(current) {
		v.Need(cluster.Nodes)
		v.Need(cluster.MachineConfigPools)
		v.Need(cluster.MachineConfigs)
	}
	for _, pool := range v.Snapshot.Pools() {
		if pool.Config == nil || len(pool.Nodes) == 0 || !mco.LacksRunc(target, pool.Config, pool.Nodes) || mco.LacksRunc(current, pool.Config, pool.Nodes) {
			continue
		}
		rendered := cluster.MachineConfigs.Get(v.Snapshot, "", pool.Target())
		if rendered == nil {
			continue
		}
		// The release renders anew, so a source counts whether or not it shows in today's config.
		configs := append(slices.Clone(change.Sources(current, pool.Config, cluster.MachineConfigs.All(v.Snapshot))), rendered)
		runtime := nodeconfig.RuntimeOf(configs...)
		if runtime.Name != "runc" {
			continue
		}
		finding := checks.Finding{
			Object:  cluster.MachineConfigPools.Ref(pool.Config),
			Message: fmt.Sprintf("%s sets runc as the runtime of pool %s, and the operating system of %s has only crun", runtime.File, pool.Name, v.Scope.To),
		}
		for _, source := range configs[:len(configs)-1] {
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
