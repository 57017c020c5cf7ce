// Package machineconfig says what a change does to the nodes, and whether MCO will render it and a node survive it.
package machineconfig

import (
	"slices"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/mco"
)

// objectRules judge one object of a change by itself.
var objectRules = []func(*object){
	checkFields, checkIgnition, checkOwnModes, checkKubeletConfig, checkRuntimeConfig, checkMirrorSet, checkSelection, checkReach, checkOverrides,
}

// updateRules judge what a pool's next rendered config brings, whether it is predicted or already there.
var updateRules = []func(*update){
	checkMerge, checkModes, checkUsers, checkIrreconcilable, checkOS, checkSize,
	checkPaths, checkContent, checkReservedMemory, checkUnits, checkEssentials, checkIPv6, checkRuntime, checkScripts, checkProfiles,
	checkRuntimeSettings, checkKubeletDropIns, checkExtensionUnits, checkBoot, checkPlaces, checkShipped,
	checkImageAccess,
}

var reasons = []checks.Reason{
	pending, changesCNI, changesKubelet, changesCRIO,
	malformed, invalidIgnition, invalidMode, unsupportedUser, irreconcilable, unsupportedExtension, unsupportedKernel, tooLarge,
	kubeletConfigRefused, runtimeConfigRefused, mirrorSetRefused, selectsNoPool,
	objectRefused, breaksNodes, releaseShutOut, podsShutOut, noEffect, sideEffect,
	unwritablePath, undecodable, kubeletRefuses, runtimeRefuses, unitRefused, essentialRemoved, ipv6Disabled, runtimeMissing,
	notSelected, reachesNoNode, overridden, settingsDropped, ignored, notExecutable, profileIgnored, brokenCNI,
	unitBeforeExtension, handlerDropped, noSuchUnit, orderingCycle, neverStarted, notShipped, notRead,
}

// onlyForAChange lists the kinds that only a prediction reads, and that are fetched where there is one.
var onlyForAChange = slices.DeleteFunc(change.AllInputs(), func(kind cluster.Kind) bool {
	return slices.Contains(append(change.MirrorSetKinds(), cluster.MachineConfigs, cluster.MachineConfigurations), kind)
})

// Check judges the objects of -f, and any rendered config that is pending.
var Check = checks.Check{
	ID: "machineconfig", Category: "platform",
	Question: "What does the change do, and will MCO render it and a node survive it?",
	Doc: `With ` + "`-f`" + ` the objects are rendered as MCO would render them on the cluster's release. Without it, the rendered config that
each node of a rolling pool runs is compared with the pool's target. The same rules judge both, and only what differs: a problem
that the nodes already live with, and the release's own files, are no finding.

Drain and reboot are decided as MCO decides them, from its built-in rules, the cluster's node disruption policies and the safe
edits of registries.conf. Where that cannot be worked out, both are assumed. A new layered image takes both.

A pending change to the pod network, the kubelet or CRI-O warns, unless it came with ` + "`-f`" + `, with the rollout that flightgate follows,
or with the release.`,
	Reasons:  reasons,
	Subject:  cluster.MachineConfigPools,
	Requires: []cluster.Kind{cluster.Nodes},
	Uses:     append(change.AllInputs(), cluster.Networks, cluster.NodeFacts, cluster.Pods),
	Omits:    func(checks.Scope, bool) []cluster.Kind { return onlyForAChange },
	Lints:    true,
	Run:      run,
}

func run(pass *checks.Pass) error {
	c := configCheck{Pass: pass, release: mco.ReleaseOf(pass.Snapshot.Version())}
	if pass.Scope.Phase == checks.Lint {
		lint(pass)
		return nil
	}
	if c.Prediction != nil {
		c.needEvidence()
		c.checkObjects()
	}
	checkMirrorConflicts(c)
	rolling := pass.RollingPools()
	for _, pool := range pass.Snapshot.Pools() {
		// A pool with no nodes still has to render.
		if pool.Config != nil && slices.Contains(rolling, pool) && !slices.Contains(pass.Scope.Held, pool.Name) {
			c.checkPool(pool)
		}
	}
	return nil
}

// lint runs the rules that need no cluster.
func lint(pass *checks.Pass) {
	c := configCheck{Pass: pass, release: pass.Prediction.Release, offline: true}
	c.checkObjects()
	checkMirrorConflicts(c)
	for _, pool := range c.Prediction.Pools {
		if pool.Rendered != nil {
			c.newUpdate(nil, pool.Current, pool.Rendered, pool.Sources).run()
		}
	}
}
