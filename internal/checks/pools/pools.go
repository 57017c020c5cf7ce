// Package pools finds MachineConfigPools that cannot roll, or have not arrived.
package pools

import (
	"slices"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/nodestate"
)

// Check is the pools check.
var Check = checks.Check{
	ID:       "pools",
	Category: "platform",
	Question: "Can every pool roll, and afterwards, has it arrived?",
	Doc: `The check applies MCO's own rules for membership and availability. It judges by the nodes and not by the pool's conditions,
which trail them: a pool still says Updated=True for some seconds after a change.

A degraded pool blocks a cluster upgrade whichever pool it is. Otherwise a finding blocks only in a pool that rolls.
Where the pools were not saved, a degraded node is still reported.

With on-cluster layering a node has arrived only once it also boots the image of the pool's MachineOSConfig. Where that was
deleted, the image is inferred from the nodes and the pool's count of updated nodes.

These are fine: flightgate's own pause, a pool that is held for an EUS upgrade, the update that flightgate is following,
and nodes that are rebooting on schedule.`,
	Reasons: []checks.Reason{
		nodeDegraded, poolDegraded, noCapacity, badMaxUnavailable, twoCustomPools, noPool, renderedConfigGone, noDaemon, masterPaused, paused, notArrived,
		configRefused, configUnprocessed, staleDrainRequest, onlyMasters,
	},
	Requires: []cluster.Kind{cluster.Nodes},
	Uses: []cluster.Kind{
		cluster.MachineConfigPools, cluster.MachineConfigs, cluster.Pods, cluster.DaemonSets, cluster.MachineOSConfigs,
		cluster.KubeletConfigs, cluster.ContainerRuntimeConfigs,
	},
	Run: run,
}

var (
	nodeDegraded = checks.Reason{
		Name: "NodeDegraded", Severity: checks.Block,
		Doc: "A node's machine-config-daemon has given up, for the reason that it states.",
		Fix: "Fix what the reason names. The daemon then tries again by itself.",
	}
	poolDegraded = checks.Reason{
		Name: "PoolDegraded", Severity: checks.Block,
		Doc: "The pool is degraded: its config cannot be rendered, its image cannot be built, or its images cannot be pinned.",
		Fix: "Fix or delete the object that the pool's condition names.",
	}
	noCapacity = checks.Reason{
		Name: "NoCapacity", Severity: checks.Block,
		Doc: "Nodes that are already unavailable use up maxUnavailable, so MCO starts no other, and does not say so. It only warns while they have only just become unavailable.",
		Fix: "Bring the unavailable nodes back, or raise maxUnavailable.",
	}
	badMaxUnavailable = checks.Reason{
		Name: "BadMaxUnavailable", Severity: checks.Block,
		Doc: "The pool's maxUnavailable is neither a number nor a percentage, so MCO updates none of its nodes.",
		Fix: "Set it to a number, or to a percentage with its sign.",
	}
	twoCustomPools = checks.Reason{
		Name: "TwoCustomPools", Severity: checks.Block,
		Doc: "Two custom pools select the node, so MCO puts it in none and never updates it.",
		Fix: "Remove the label of one of those pools from the node.",
	}
	noPool = checks.Reason{
		Name: "NoPool", Severity: checks.Warn,
		Doc: "No pool selects a node that MCO once configured, so it is left behind.",
		Fix: "Give the node the role label of its pool.",
	}
	renderedConfigGone = checks.Reason{
		Name: "RenderedConfigGone", Severity: checks.Block,
		Doc: "A rendered config that nodes run or are moving to has been deleted. Their daemons degrade when they next need it.",
		Fix: "Create it again. A node that runs it holds a copy.",
	}
	noDaemon = checks.Reason{
		Name: "NoDaemon", Severity: checks.Block,
		Doc: "The node has no ready machine-config-daemon, so the rollout stops when it reaches the node.",
		Fix: "Find out from the DaemonSet's events, or the pod's, why it does not run there.",
	}
	masterPaused = checks.Reason{
		Name: "MasterPaused", Severity: checks.Block,
		Doc: "A pool that an upgrade must wait for is paused, so the upgrade stalls at the machine-config operator.",
		Fix: "Unpause the pool before the upgrade.",
	}
	paused = checks.Reason{
		Name: "Paused", Severity: checks.Warn,
		Doc: "Somebody else has paused the pool, so its nodes will not update.",
		Fix: "Unpause the pool if whoever paused it is done.",
	}
	configRefused = checks.Reason{
		Name: "ConfigRefused", Severity: checks.Block,
		Doc: "MCO refused a KubeletConfig or ContainerRuntimeConfig. It renders nothing more for the pools that this selects, and they still look healthy.",
		Fix: "Correct the object, or delete it. Whatever else has changed for its pools then rolls at once, unless their gates are closed.",
	}
	configUnprocessed = checks.Reason{
		Name: "ConfigUnprocessed", Severity: checks.Block,
		Doc: "MCO has not processed a KubeletConfig or ContainerRuntimeConfig, and renders nothing for its pools until it has. Before a rollout a recent change only warns.",
		Fix: "This takes seconds. If it lasts, read the controller's log.",
	}
	staleDrainRequest = checks.Reason{
		Name: "StaleDrainRequest", Severity: checks.Block,
		Doc: "A node that is Done still has a drain request, as a repair by hand can leave. MCO leaves it cordoned and never chooses it.",
		Fix: "Replace the request, and MCO makes the node schedulable. While the request stands, MCO may cordon the node again.",
	}
	onlyMasters = checks.Reason{
		Name: "OnlyMasters", Severity: checks.Warn,
		Doc: "Every node that the pool selects is a master, and MCO keeps those in the master pool. The pool's MachineConfigs reach no node.",
		Fix: "Give the MachineConfigs the role master if the masters are to have them, or label other nodes for the pool.",
	}
	notArrived = checks.Reason{
		Name: "NotArrived", Severity: checks.Block,
		Doc: "After a rollout, the pool has not rendered its MachineConfigs or not brought every node to the result. A baseline never excuses this.",
		Fix: "Wait for the pool, or fix what holds it.",
	}
)

const mcoNamespace = "openshift-machine-config-operator"

func run(pass *checks.Pass) error {
	if pass.Snapshot.Lacks(cluster.MachineConfigPools) {
		pass.Skip("the cluster has no machineconfigpools")
		return nil
	}
	if !pass.Need(cluster.MachineConfigPools) {
		checkNodesOfUncollectedPools(pass)
		if len(cluster.MachineConfigPools.All(pass.Snapshot)) == 0 {
			return nil
		}
	}
	// A pool whose first image is still being built shows no other sign of layering.
	pass.Need(cluster.MachineOSConfigs)
	configsKnown, daemons := knowsConfigs(pass), findDaemons(pass)
	for _, members := range pass.Snapshot.Pools() {
		if members.Config == nil {
			continue
		}
		pool := poolCheck{Pass: pass, pool: members, ref: cluster.MachineConfigPools.Ref(members.Config)}
		pool.checkDegraded()
		pool.checkDrainRequests()
		pool.checkCapacity()
		pool.checkOnlyMasters()
		pool.checkPause()
		pool.checkArrival()
		if configsKnown {
			pool.checkRenderedConfigs()
		}
		if daemons != nil {
			pool.checkDaemons(daemons)
		}
	}
	checkGenerators(pass)
	checkMembership(pass)
	return nil
}

// poolCheck judges one pool.
type poolCheck struct {
	*checks.Pass
	pool *cluster.Pool
	ref  cluster.Ref
}

// gravity is Block if the pool rolls, and otherwise Warn.
func (c poolCheck) gravity() checks.Severity {
	return nodestate.InPool(c.Pass, c.pool.Name, checks.Block)
}

func (c poolCheck) held() bool { return slices.Contains(c.Scope.Held, c.pool.Name) }
