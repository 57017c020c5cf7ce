package pools

import (
	"fmt"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/checks/internal/nodestate"
)

func checkGenerators(pass *checks.Pass) {
	pass.Need(cluster.KubeletConfigs)
	pass.Need(cluster.ContainerRuntimeConfigs)
	for _, object := range change.Generators(pass.Snapshot) {
		checkGenerator(pass, object.Ref(), object)
	}
}

func checkGenerator(pass *checks.Pass, ref cluster.Ref, object *change.Generator) {
	why, refused := object.Refusal()
	if !refused && !object.Unprocessed() {
		return
	}
	finding := checks.Finding{Object: ref, Severity: checks.Info}
	var stopped []string
	for _, pool := range pass.Snapshot.Pools() {
		if !object.Stops(pool) {
			continue
		}
		stopped = append(stopped, pool.Name)
		finding.Related = append(finding.Related, cluster.MachineConfigPools.Ref(pool.Config))
		if finding.Severity != checks.Block {
			finding.Severity = checks.Warn
		}
		if len(pool.Nodes) > 0 && pass.RollsPool(pool) {
			finding.Severity = checks.Block
		}
	}
	effect := "so it renders no change and no release for pool " + checks.List(stopped)
	if len(stopped) == 0 {
		effect = "which selects no pool"
	}
	if refused {
		finding.Message = nodestate.Join(fmt.Sprintf("MCO refused %s %s, %s", ref.Kind, ref.Name, effect), why)
		finding.Fix = checks.Advise(configRefused.Fix, checks.CommandOn("edit", ref))
		pass.Report(configRefused, finding)
		return
	}
	// An edit has no timestamp, so only an object that never had a status is known to have waited too long.
	overdue := object.Last == nil && pass.Snapshot.Age(object.CreationTimestamp.Time) > pass.Settings.NotReadyGrace
	if finding.Severity == checks.Block && !overdue && pass.Scope.Phase == checks.Pre {
		finding.Severity = checks.Warn
	}
	finding.Message = fmt.Sprintf("MCO has yet to process %s %s, %s", ref.Kind, ref.Name, effect)
	finding.Fix = checks.Advise(configUnprocessed.Fix, controllerLog)
	pass.Report(configUnprocessed, finding)
}
