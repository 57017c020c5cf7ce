// Package pools finds MachineConfigPools that cannot roll, or have not arrived.
package pools

import (
	"slices"

	"example.com/flightgate/checks"
	"example.com/flightgate/checks/internal/nodestate"
	"example.com/flightgate/cluster"
)

// Check is the pools check.
var Check = checks.Check{
	ID:       "pools",
	Category: "platform",
	Question: "Can every pool roll, and afterwards, has it arrived?",
	Doc: `The check applies MCO's own rules for membership and availability. It judges by the nodes and not by the pool's conditions,
which trail them: a pool still says Updated=True for some seconds after a change.

A degraded pool blocks a cluster upgrade whichever pool it is. Otherwise a finding blocks only in a pool that rolls.

These are fine: flightgate's own pause, a pool that is held for an EUS upgrade, the update that flightgate is following,
and nodes that are rebooting on schedule.`,
	Reasons: []checks.Reason{
		nodeDegraded, poolDegraded, noCapacity, badMaxUnavailable, twoCustomPools, noPool, renderedConfigGone, noDaemon, masterPaused, paused, notArrived,
	},
	Subject:  cluster.MachineConfigPools,
	Requires: []cluster.Kind{cluster.Nodes},
	Uses:     []cluster.Kind{cluster.MachineConfigs, cluster.Pods, cluster.DaemonSets},
	Run:      run,
}

var (
	nodeDegraded = checks.Reason{
		Name: "NodeDegraded", Severity: checks.Block,
		Doc: "A node's machine-config-daemon has given up, for the reason that it states.",
		Fix: "Mend what the reason names. The daemon then tries again by itself.",
	}
	poolDegraded = checks.Reason{
		Name: "PoolDegraded", Severity: checks.Block,
		Doc: "The pool is degraded: its config cannot be rendered, its image cannot be built, or its images cannot be pinned.",
		Fix: "Mend or delete the object that the pool's condition names.",
	}
	noCapacity = checks.Reason{
		Name: "NoCapacity", Severity: checks.Block,
		Doc: "Nodes that are already unavailable use up maxUnavailable, so MCO starts no other, and does not say so. It warns while they may be a blip.",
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
	notArrived = checks.Reason{
		Name: "NotArrived", Severity: checks.Block,
		Doc: "After a rollout, the pool has not rendered its MachineConfigs or not brought every node to the result. A baseline never excuses this.",
		Fix: "Wait for the pool, or mend what holds it.",
	}
)

const mcoNamespace = "openshift-machine-config-operator"

func run(pass *checks.Pass) error {
	configsKnown, daemons := knowsConfigs(pass), findDaemons(pass)
	for _, members := range pass.Snapshot.Pools() {
		if members.Config == nil {
			continue
		}
		pool := poolCheck{Pass: pass, pool: members, ref: cluster.MachineConfigPools.Ref(members.Config)}
		pool.judgeDegraded()
		pool.judgeCapacity()
		pool.judgePause()
		pool.judgeArrival()
		if configsKnown {
			pool.judgeRenderedConfigs()
		}
		if daemons != nil {
			pool.judgeDaemons(daemons)
		}
	}
	judgeMembership(pass)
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
