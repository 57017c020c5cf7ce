package storage

import (
	"fmt"
	"slices"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/ceph"
)

var cephUnhealthy = checks.Reason{
	Name: "CephUnhealthy", Severity: checks.Block,
	Doc: "Ceph is in HEALTH_ERR, and the rollout takes down a node with one of its OSDs or monitors. It warns when no such node rolls, " +
		"and for a HEALTH_WARN about missing copies, full disks or daemons that are down.",
	Fix: "Bring Ceph back to health before a storage node goes down.",
}

func checkCeph(pass *checks.Pass) {
	rolling := map[string][]string{}
	for _, pod := range cluster.Pods.All(pass.Snapshot) {
		app, node := pod.Labels["app"], pod.Spec.NodeName
		if (app == ceph.OSD || app == ceph.Monitor) && !cluster.PodFinished(pod) && pass.Rolls(node) && !slices.Contains(rolling[pod.Namespace], node) {
			pass.Need(ceph.Clusters, pod.Namespace)
			rolling[pod.Namespace] = append(rolling[pod.Namespace], node)
		}
	}
	// Ceph warns whenever a storage node reboots, and for a while after.
	expected := pass.Scope.Underway || pass.Scope.Phase == checks.Post || slices.ContainsFunc(cluster.Nodes.All(pass.Snapshot), pass.OnSchedule)
	for _, object := range ceph.Clusters.All(pass.Snapshot) {
		health, nodes := ceph.HealthOf(object), rolling[object.GetNamespace()]
		if !health.Failed() && (!health.Weakened() || expected) {
			continue
		}
		finding := checks.Finding{
			Severity: checks.Warn, Object: health.Ref, Message: fmt.Sprintf("Ceph in %s is in %s", health.Ref.Namespace, health),
			Fix: checks.Advise(cephUnhealthy.Fix, ceph.Inspect(health.Ref.Namespace)),
		}
		if len(nodes) > 0 {
			slices.Sort(nodes)
			finding.Message += ", and has daemons on " + checks.List(nodes)
			if health.Failed() {
				finding.Severity = checks.Block
			}
		}
		pass.Report(cephUnhealthy, finding)
	}
}
