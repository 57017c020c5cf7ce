package operators

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/rehearsal/eviction"
	"example.com/flightgate/internal/checks/internal/rehearsal/model"
)

var (
	LonghornReplicas = cluster.Custom(cluster.KindInfo{Group: "longhorn.io", Version: "v1beta2", Kind: "Replica", Resource: "replicas", Namespaced: true}).
				Reading("spec.volumeName", "spec.nodeID", "spec.healthyAt", "spec.failedAt", "status.currentState")
	LonghornDrainPolicy = cluster.Custom(cluster.KindInfo{Group: "longhorn.io", Version: "v1beta2", Kind: "Setting", Resource: "settings", Namespaced: true}).
				Reading("value")
)

// instanceManager is the hook of a Longhorn instance manager, whose budget allows nothing. Longhorn deletes that budget
// once the node is cordoned and its volumes are detached, unless the node holds the last healthy replica of a volume.
type instanceManager struct {
	baseHook
	lastReplicas []string
}

func longhorn(f *finder, info *model.PodInfo) eviction.Hook {
	if info.Labels["longhorn.io/component"] != "instance-manager" || len(info.Class.Budgets) == 0 {
		return nil
	}
	info.Owner.Replaces = model.ReplaceWithNode
	if f.lastReplicas == nil {
		f.lastReplicas = map[string][]string{}
		if f.model.Pass.Need(LonghornReplicas, info.Namespace) && f.model.Pass.Need(LonghornDrainPolicy, info.Namespace) {
			f.findLastReplicas(info.Namespace)
		}
	}
	return &instanceManager{baseHook{info.Class.Budgets[0].Ref}, f.lastReplicas[info.Node.Name]}
}

func (f *finder) findLastReplicas(namespace string) {
	var policy string
	setting := LonghornDrainPolicy.Get(f.model.Snapshot, namespace, "node-drain-policy")
	if setting != nil {
		policy = text(setting, "value")
	}
	// Under the policies that block for eviction, Longhorn rebuilds the replica elsewhere first.
	if policy == "always-allow" || strings.HasPrefix(policy, "block-for-eviction") {
		return
	}
	hosts, running := map[string][]string{}, map[string]bool{}
	for _, replica := range LonghornReplicas.In(f.model.Snapshot, namespace) {
		volume, host := text(replica, "spec", "volumeName"), f.model.NodeNamed[text(replica, "spec", "nodeID")]
		healthy := text(replica, "spec", "healthyAt") != "" && text(replica, "spec", "failedAt") == ""
		if healthy && host != nil && (cluster.NodeReady(host.Node) || host.Returning) && !slices.Contains(hosts[volume], host.Name) {
			hosts[volume] = append(hosts[volume], host.Name)
			running[volume] = text(replica, "status", "currentState") == "running"
		}
	}
	for _, volume := range slices.Sorted(maps.Keys(hosts)) {
		only := hosts[volume][0]
		if len(hosts[volume]) == 1 && (running[volume] || policy != "allow-if-replica-is-stopped") {
			f.lastReplicas[only] = append(f.lastReplicas[only], volume)
		}
	}
}

func (manager *instanceManager) Decide(*eviction.API, *model.Pod) eviction.Answer {
	if len(manager.lastReplicas) > 0 {
		return eviction.Refused
	}
	return eviction.Granted
}

func (manager *instanceManager) Explain(*eviction.API, *model.Pod) model.Obstacle {
	setting := cluster.Ref{Kind: "settings.longhorn.io", Namespace: manager.ref.Namespace, Name: "node-drain-policy"}
	return model.Obstacle{
		Cause: model.OperatorHolds, Why: fmt.Sprintf("Longhorn holds it because the node has the last healthy replica of %s", checks.List(manager.lastReplicas)),
		Advice:  "Give the volume a second replica, or have Longhorn move last replicas by itself",
		Command: checks.CommandOn("patch", setting, "--type=merge", "-p", `{"value":"block-for-eviction-if-contains-last-replica"}`),
	}
}
