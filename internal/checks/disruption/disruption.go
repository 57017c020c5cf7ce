// Package disruption says what a rollout that completes will cost.
package disruption

import (
	"cmp"
	"fmt"
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/rehearsal"
)

var (
	podLost = checks.Reason{
		Name: "PodLost", Severity: checks.Warn,
		Doc: "The drain deletes a pod that nothing recreates: a bare pod, an orphan, a build, or the pod of a Job that has no retry left.",
		Fix: "Let it finish, give it a controller, or save its manifest and create it again afterwards.",
	}
	neverReturns = checks.Reason{
		Name: "NeverReturns", Severity: checks.Warn,
		Doc: "An evicted pod's replacement is refused, cannot start, or still has no node when the rollout ends. " +
			"It blocks when every rehearsal leaves a workload that runs now with no replica, or the change makes every node too small for the pod.",
		Fix: "Fix what keeps the replacement from starting before the running pod is evicted.",
	}
	outage = checks.Reason{
		Name: "Outage", Severity: checks.Warn,
		Doc: "For a time a workload has no ready replica.",
		Fix: "Run two replicas on different nodes under a PodDisruptionBudget, or announce the downtime.",
	}
	emptyDirLost = checks.Reason{
		Name: "EmptyDirLost", Severity: checks.Warn,
		Doc: "The drain deletes what a pod keeps in an emptyDir on disk.",
		Fix: "Copy out what matters, or move it to a persistent volume.",
	}
	jobRestarts = checks.Reason{
		Name: "JobRestarts", Severity: checks.Info,
		Doc: "A running Job's pod is evicted, and its work starts again.",
		Fix: "Let the Job finish first.",
	}
	clusterDown = checks.Reason{
		Name: "SingleNodeReboots", Severity: checks.Warn,
		Doc: "The cluster is one node, so every workload and the API are down while it reboots.",
		Fix: "Announce the downtime.",
	}
)

// Check is the `disruption` check.
var Check = checks.Check{
	ID:       "disruption",
	Category: "workloads",
	Question: "What will the rollout cost: pods never recreated, emptyDir data, workloads with no replica up?",
	Doc: `Reports what the simulated rollout loses even when every drain finishes. It blocks only for a workload that
would not come back.

OpenShift's own pods are built to be drained, so they are reported only if one would never come back or would get another SCC. The same goes for
Ceph's and Longhorn's daemons. These are not reported: flightgate's own pods, emptyDirs in memory, emptyDirs that a service
mesh, KubeVirt or CloudNativePG adds, and an outage that most of the scheduler's possible choices avoid.`,
	Reasons:  []checks.Reason{podLost, neverReturns, outage, emptyDirLost, jobRestarts, clusterDown, sccChanges},
	Requires: []cluster.Kind{cluster.Nodes, cluster.Pods},
	Uses:     rehearsal.Kinds,
	Run:      run,
}

func run(pass *checks.Pass) error {
	result, err := rehearsal.Rollout.Get(pass)
	switch {
	case err != nil:
		return err
	case result.Plan == nil:
		pass.Skip("no node has a drain ahead of it")
		return nil
	}
	pass.SetPlan(result.Plan)
	reportSCCChanges(pass, result)
	if result.Undrained {
		name := result.Plan.Pools[0].Nodes[0].Name
		reboot := cmp.Or(time.Duration(result.Plan.Pools[0].RebootSeconds)*time.Second, pass.Settings.RebootTime)
		severity := checks.Info
		if result.Reboots {
			severity = checks.Warn
		}
		pass.Report(clusterDown, checks.Finding{
			Severity: severity, Node: name, Object: cluster.NodeRef(name),
			Message: fmt.Sprintf("%s is the whole control plane: a reboot takes its workloads and the API down for about %s", name, checks.Duration(reboot)),
		})
		return nil
	}
	outages := map[cluster.Ref][]*rehearsal.Outage{}
	for _, span := range result.Outages {
		outages[span.Workload] = append(outages[span.Workload], span)
	}
	for _, w := range byWorkload(result) {
		w.report(pass, result, outages[w.ref])
		delete(outages, w.ref)
	}
	// What is left has no running pod yet on a node that drains, but will by then.
	for _, span := range result.Plan.Outages {
		if spans := outages[span.Workload]; len(spans) > 0 {
			pass.Report(outage, checks.Finding{Node: span.Node, Object: span.Workload, Identity: span.Workload.String(), Message: outageMessage(span.Workload, spans)})
		}
	}
	return nil
}
