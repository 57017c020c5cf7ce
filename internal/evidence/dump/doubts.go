package dump

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"example.com/flightgate/cluster"
)

// A List does not say that it was saved with -n, -l or a name. The other objects in the dump often do.

// doubt says how the dump shows that it lacks some objects of a cluster-wide kind, or returns "".
func (e *contents) doubt(info cluster.KindInfo) string {
	nodes := cluster.Nodes.All(e.objects)
	switch info.ID {
	case cluster.Nodes.Info().ID:
		for _, pool := range e.objects.Pools() {
			if pool.Config != nil && int(pool.Config.Status.MachineCount) > len(pool.Nodes) && e.countedNodes() > len(nodes) {
				return fmt.Sprintf("pool %s counts %d nodes and the dump holds %d of them", pool.Name, pool.Config.Status.MachineCount, len(pool.Nodes))
			}
		}
	case cluster.MachineConfigPools.Info().ID:
		for _, node := range nodes {
			pool := cluster.PoolOfRendered(cluster.ConfigOf(node).Desired)
			// A custom pool can have been deleted. These two cannot.
			if (pool == "master" || pool == "worker") && e.objects.Pool(pool) == nil {
				return fmt.Sprintf("node %s is in pool %s, which the dump lacks", node.Name, pool)
			}
		}
	}
	return ""
}

// countedNodes is the least that the cluster has. Two pools can count the same node.
func (e *contents) countedNodes() (most int) {
	for _, pool := range cluster.MachineConfigPools.All(e.objects) {
		most = max(most, int(pool.Status.MachineCount))
		if pool.Status.MachineCount > 0 && len(e.objects.Pool(pool.Name).Nodes) == 0 && pool.Name != "worker" {
			most = max(most, len(cluster.Nodes.All(e.objects))+1)
		}
	}
	return most
}

// narrowness says how the dump shows that a namespaced kind was saved for some namespaces only, or returns "".
func (e *contents) narrowness(info cluster.KindInfo, saved, bundled sets.Set[string]) string {
	if !info.Namespaced {
		return ""
	}
	lacking := sets.List(bundled.Difference(saved).Delete(""))
	if len(lacking) > 0 && saved.Len() < bundled.Len() {
		return fmt.Sprintf("they were saved for some namespaces only, without %s", lacking[0])
	}
	withPods := sets.New[string]()
	for _, f := range e.byHand {
		withPods = withPods.Union(f.content.held[groupKind(cluster.Pods.Info())])
	}
	// A kind that reaches beyond the pods' namespaces was saved by another command.
	if withPods.Len() == 0 || !withPods.IsSuperset(saved) {
		return ""
	}
	if withPods.Len() == 1 {
		return fmt.Sprintf("every pod is in namespace %s, as if saved without -A; if that is all, say so with --complete", sets.List(withPods)[0])
	}
	if namespace := e.runningWithoutPods(withPods); namespace != "" {
		return fmt.Sprintf("namespace %s runs pods that were not saved", namespace)
	}
	return ""
}

// runningWithoutPods finds a namespace in which a workload or a budget counts ready pods.
func (e *contents) runningWithoutPods(withPods sets.Set[string]) string {
	running := sets.New[string]()
	note := func(namespace string, ready int32) {
		if ready > 0 && !withPods.Has(namespace) && len(cluster.Pods.In(e.objects, namespace)) == 0 {
			running.Insert(namespace)
		}
	}
	for _, deployment := range cluster.Deployments.All(e.objects) {
		note(deployment.Namespace, deployment.Status.ReadyReplicas)
	}
	for _, set := range cluster.StatefulSets.All(e.objects) {
		note(set.Namespace, set.Status.ReadyReplicas)
	}
	for _, set := range cluster.DaemonSets.All(e.objects) {
		note(set.Namespace, set.Status.NumberReady)
	}
	for _, budget := range cluster.Budgets.All(e.objects) {
		note(budget.Namespace, budget.Status.CurrentHealthy)
	}
	if running.Len() == 0 {
		return ""
	}
	return sets.List(running)[0]
}

// plainKubernetes reports whether the dump has nodes and no trace of OpenShift.
func (e *contents) plainKubernetes() bool {
	if e.layout == mustGather || e.layout == insights {
		return false
	}
	for _, f := range slices.Concat(e.bundled, e.byHand, e.saved) {
		for kind, namespaces := range f.content.held {
			if strings.HasSuffix(kind.Group, ".openshift.io") {
				return false
			}
			for namespace := range namespaces {
				if strings.HasPrefix(namespace, "openshift-") {
					return false
				}
			}
		}
	}
	nodes := cluster.Nodes.All(e.objects)
	return len(nodes) > 0 && len(e.saved) == 0 && !slices.ContainsFunc(nodes, runsOpenShift)
}

func runsOpenShift(node *corev1.Node) bool {
	for _, marks := range []map[string]string{node.Labels, node.Annotations} {
		for key := range marks {
			if strings.Contains(key, "openshift.io/") {
				return true
			}
		}
	}
	return strings.Contains(node.Status.NodeInfo.OSImage, "CoreOS")
}
