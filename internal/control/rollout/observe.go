package rollout

import (
	"slices"
	"strings"

	configv1 "github.com/openshift/api/config/v1"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/control/rollout/machine"
	"example.com/flightgate/internal/mco"
)

// clusterOf reduces a view to the facts that the machine decides by.
func clusterOf(view *gate.View) *machine.Cluster {
	observed := &machine.Cluster{Version: versionOf(view)}
	for _, pool := range view.Pools() {
		observed.Pools = append(observed.Pools, poolOf(view, pool))
	}
	for _, node := range cluster.Nodes.All(view.Snapshot) {
		if view.PoolOf(node.Name) == nil {
			observed.Unpooled = append(observed.Unpooled, node.Name)
		}
	}
	return observed
}

func poolOf(view *gate.View, pool *cluster.Pool) machine.Pool {
	status, revision := pool.Config.Status, gate.RevisionOf(pool)
	width, _ := pool.MaxUnavailable() // The pools check reports a malformed value.
	observed := machine.Pool{
		Name: pool.Name, Gate: view.Gate(gate.Pool(pool.Name)).At(view.Time, revision), ControlPlane: mco.IsControlPlanePool(pool.Config),
		Target: revision, Sources: sourceNames(pool.Config.Spec.Configuration),
		Completed: status.Configuration.Name, CompletedSources: sourceNames(status.Configuration), MaxUnavailable: width,
		Counted:  status.ObservedGeneration == pool.Config.Generation && status.UpdatedMachineCount == status.MachineCount,
		Layered:  pool.Layered(),
		Building: pool.Building() && pool.Condition(mcfgv1.MachineConfigPoolImageBuildDegraded).Status != corev1.ConditionTrue,
		SRIOV:    gate.UnpausedBySRIOV(pool),
	}
	for _, other := range view.Pools() {
		if other != pool && mco.Selects(pool.Config.Spec.MachineConfigSelector, map[string]string{mcfgv1.MachineConfigRoleLabelKey: other.Name}) {
			observed.Inherits = append(observed.Inherits, other.Name)
		}
	}
	pending := map[*corev1.Node]bool{}
	for _, node := range pool.Pending() {
		pending[node] = true
	}
	for _, node := range pool.Nodes {
		ready := cluster.NodeCondition(node, corev1.NodeReady)
		observed.Nodes = append(observed.Nodes, machine.Node{
			Name: node.Name, UID: string(node.UID), NodeConfig: cluster.ConfigOf(node), Targeted: pool.Targeted(node), Pending: pending[node],
			Ready: ready.Status == corev1.ConditionTrue, Unreachable: ready.Status != corev1.ConditionTrue && ready.Status != corev1.ConditionFalse,
			ReadySince: ready.LastTransitionTime.Time, Unready: cluster.Unready(node), Leaving: leaving(node),
		})
	}
	return observed
}

// leaving goes by what the autoscaler, the Machine API and a person all do first. MCO's own cordon comes with an update.
func leaving(node *corev1.Node) bool {
	marked := slices.ContainsFunc(node.Spec.Taints, func(taint corev1.Taint) bool { return taint.Key == "ToBeDeletedByClusterAutoscaler" })
	return marked || node.DeletionTimestamp != nil || node.Spec.Unschedulable && !cluster.ConfigOf(node).Updating()
}

func sourceNames(config mcfgv1.MachineConfigPoolStatusConfiguration) (names []string) {
	for _, source := range config.Source {
		names = append(names, source.Name)
	}
	return names
}

func versionOf(view *gate.View) machine.Version {
	version := view.ClusterVersion()
	if version == nil {
		return machine.Version{}
	}
	conditions, desired := version.Status.Conditions, version.Status.Desired
	observed := machine.Version{
		Gate: view.Gate(gate.Version).At(view.Time, gate.Revision{}), ClusterID: string(version.Spec.ClusterID), Current: view.Version(), Accepted: desired.Version,
		Upgrading: mco.UpgradeInProgress(version),
		Failing:   cluster.OperatorCondition(conditions, "Failing").Status == configv1.ConditionTrue,
		Progress:  strings.TrimSpace(cluster.OperatorCondition(conditions, configv1.OperatorProgressing).Message),
	}
	if update := version.Spec.DesiredUpdate; update != nil {
		observed.Requested, observed.RequestedImage = update.Version, update.Image
		observed.Unaccepted = update.Image != "" && update.Image != desired.Image || update.Version != "" && update.Version != desired.Version
	}
	accepted, invalid := cluster.OperatorCondition(conditions, "ReleaseAccepted"), cluster.OperatorCondition(conditions, "Invalid")
	switch {
	case accepted.Status == configv1.ConditionFalse:
		observed.Refusal = accepted.Message
	case invalid.Status == configv1.ConditionTrue:
		observed.Refusal = invalid.Message
	}
	return observed
}
