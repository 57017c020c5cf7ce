package rehearsal

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

var (
	longhornReplicas = cluster.Custom(cluster.KindInfo{Group: "longhorn.io", Version: "v1beta2", Kind: "Replica", Resource: "replicas", Namespaced: true}).
				Reading("spec.volumeName", "spec.nodeID", "spec.healthyAt", "spec.failedAt", "status.currentState")
	longhornDrainPolicy = cluster.Custom(cluster.KindInfo{Group: "longhorn.io", Version: "v1beta2", Kind: "Setting", Resource: "settings", Namespaced: true}).
				Reading("value")
)

// instanceManager keeps a Longhorn instance manager, whose budget allows nothing. Longhorn deletes that budget once
// the node is cordoned and its volumes are detached, unless the node holds the last healthy replica of a volume.
type instanceManager struct {
	kept
	lastReplicas []string
}

func longhorn(m *model, r *resident) keeper {
	if r.Labels["longhorn.io/component"] != "instance-manager" || len(r.shape.budgets) == 0 {
		return nil
	}
	r.owner.replaces = withNode
	if m.memo.lastReplicas == nil {
		m.memo.lastReplicas = map[string][]string{}
		if m.pass.Need(longhornReplicas, r.Namespace) && m.pass.Need(longhornDrainPolicy, r.Namespace) {
			m.findLastReplicas(r.Namespace)
		}
	}
	return &instanceManager{kept{r.shape.budgets[0].ref}, m.memo.lastReplicas[r.node.Name]}
}

func (m *model) findLastReplicas(namespace string) {
	var policy string
	if setting := longhornDrainPolicy.Get(m.snapshot, namespace, "node-drain-policy"); setting != nil {
		policy = text(setting, "value")
	}
	// Under the policies that block for eviction, Longhorn rebuilds the replica elsewhere first.
	if policy == "always-allow" || strings.HasPrefix(policy, "block-for-eviction") {
		return
	}
	hosts, running := map[string][]string{}, map[string]bool{}
	for _, replica := range longhornReplicas.In(m.snapshot, namespace) {
		volume, host := text(replica, "spec", "volumeName"), m.nodeNamed[text(replica, "spec", "nodeID")]
		healthy := text(replica, "spec", "healthyAt") != "" && text(replica, "spec", "failedAt") == ""
		if healthy && host != nil && (cluster.NodeReady(host.Node) || host.returning) && !slices.Contains(hosts[volume], host.Name) {
			hosts[volume] = append(hosts[volume], host.Name)
			running[volume] = text(replica, "status", "currentState") == "running"
		}
	}
	for _, volume := range slices.Sorted(maps.Keys(hosts)) {
		if only := hosts[volume][0]; len(hosts[volume]) == 1 && (running[volume] || policy != "allow-if-replica-is-stopped") {
			m.memo.lastReplicas[only] = append(m.memo.lastReplicas[only], volume)
		}
	}
}

func (manager *instanceManager) decide(*play, *pod) answer {
	if len(manager.lastReplicas) > 0 {
		return refused
	}
	return granted
}

func (manager *instanceManager) explain(*play, *pod) Obstacle {
	setting := cluster.Ref{Kind: "settings.longhorn.io", Namespace: manager.ref.Namespace, Name: "node-drain-policy"}
	return Obstacle{
		Cause: OperatorHolds, Why: fmt.Sprintf("Longhorn holds it because the node has the last healthy replica of %s", checks.List(manager.lastReplicas)),
		Advice:  "Give the volume a second replica, or have Longhorn move last replicas by itself",
		Command: checks.CommandOn("patch", setting, "--type=merge", "-p", `{"value":"block-for-eviction-if-contains-last-replica"}`),
	}
}
