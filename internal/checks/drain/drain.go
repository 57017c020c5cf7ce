// Package drain asks whether every node will drain.
package drain

import (
	"cmp"
	"fmt"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/rehearsal"
)

// Check is the `drain` check.
var Check = checks.Check{
	ID:       "drain",
	Category: "workloads",
	Question: "Will every node drain, in the order and at the width that its pool rolls?",
	Doc: `Simulates the whole rollout: the order in which the Machine Config Operator (MCO) takes nodes, each eviction, the
admission and scheduling of each replacement pod, and each PodDisruptionBudget as pods leave and return. A drain that
stalls in every simulation blocks. One that depends on the scheduler's choices or on timing warns. The simulation goes on
past a stall, so one run lists every blocker.

A budget that allows no disruption is fine when it selects nothing, selects only DaemonSet pods or pods of another pool, or
belongs to an operator that will release it: KubeVirt, CloudNativePG (also as EDB's or IBM's build), Longhorn, Rook, or
Strimzi with its Drain Cleaner.

A budget whose pods were not collected is judged by its own status.

A fix is simulated before it is offered. No replica is added that would share a PersistentVolumeClaim with another.

When the pending change is known to need no drain, findings are only information. A post-flight simulates only the nodes
that have yet to update.

With ` + "`--window`" + `, a rollout that is estimated to take longer blocks.`,
	Reasons:  reasons,
	Requires: []cluster.Kind{cluster.Nodes},
	Uses:     append([]cluster.Kind{cluster.Pods, cluster.Autoscalers}, rehearsal.Kinds...),
	Run:      run,
}

func run(pass *checks.Pass) error {
	pass.Need(cluster.Pods)
	result, err := rehearsal.Rollout.Get(pass)
	if result.Plan == nil {
		if err == nil {
			pass.Skip("no node has a drain ahead of it")
			err = reportLaterStalls(pass)
		}
		return cmp.Or(err, reportStalls(pass, result))
	}
	if pass.Snapshot.Coverage(cluster.Pods).State != cluster.Missing {
		pass.SetPlan(result.Plan)
	}
	// A stall is the first thing to fix, so it is listed first.
	defer reportWindow(pass, result.Plan)
	if result.Undrained {
		pass.Skip("MCO does not drain a single-node cluster")
		return err
	}
	if result.Harmless {
		pass.Note("the pending change needs no drain; the findings show what a drain would run into")
	}
	if len(result.LeftOut) > 0 {
		pass.Note(fmt.Sprintf("not rehearsed, since MCO will not choose a node that is cordoned, unready or degraded: %s", checks.List(result.LeftOut)))
	}
	err = cmp.Or(err, reportStalls(pass, result))
	reportBudgetStatus(pass, result)
	reportRisks(pass, result)
	reportSlowMigrations(pass, result)
	if err != nil {
		return err
	}
	return reportLaterStalls(pass)
}
