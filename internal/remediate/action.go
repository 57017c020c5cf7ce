package remediate

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// actions lists everything that can be done, the defaults first.
var actions = []*action{
	removeVolumeTaint, deleteRejectedPod,
	removeTaint, restartCNIPod, forceDeletePod, approveCSR, recreateBarePod, uncordon, retainVolume, relaxBudget, addReplica, pauseHealthCheck,
}

// action is one kind of change. It has either an edit, which can be undone, or perform, which cannot.
type action struct {
	name checks.Action
	// kinds lists what it applies to.
	kinds []cluster.Kind
	// relist names the evidence that is read again just before the write, beside the object and a pod's node.
	relist               []cluster.Kind
	byDefault, temporary bool
	// unpredictable is set when only the cluster can show whether the change clears its finding.
	unpredictable bool

	// propose checks the preconditions, and fills in the change's Summary, Before and After.
	// It is called for the plan, and again on fresh objects just before the write.
	propose func(evidence, *Change) error
	// simulate changes a copy of the snapshot by what must follow, beside the edit.
	simulate func(evidence, *cluster.Builder)

	edit *edit
	// refuseUndo says why the edit must not be reversed now, or returns nil.
	refuseUndo func(cluster.Object) error

	perform func(context.Context, *writer, attempt) error
	// admit can refuse an attempt because of what the journal holds. No other run gets between it and the new entry.
	admit func(context.Context, *writer, attempt, []entry) error
	// arrived reports whether the cluster has caught up with the write. The next change waits for it.
	arrived func(context.Context, *writer, entry) bool
}

// evidence is what an action judges.
type evidence struct {
	*cluster.Snapshot
	object cluster.Object
	// cause is the check whose finding explains the one being remedied, if any.
	cause          string
	bootstrapNodes []string
}

// need refuses when a kind was not read whole, in the object's namespace or else everywhere.
func (e evidence) need(kind cluster.Kind, question string) error {
	coverage, info := e.Coverage(kind), kind.Info()
	if coverage.Whole() || info.Namespaced && coverage.Covers(e.object.GetNamespace()) {
		return nil
	}
	return refuse("cannot tell %s without %s: %s", question, info.ID, coverage.Cause)
}

func (e evidence) node() *corev1.Node { return e.object.(*corev1.Node) }

func (e evidence) pod() *corev1.Pod { return e.object.(*corev1.Pod) }

func actionNamed(name checks.Action) *action {
	if i := slices.IndexFunc(actions, func(a *action) bool { return a.name == name }); i >= 0 {
		return actions[i]
	}
	return nil
}

// kindOf returns nil for an object that the action does not apply to.
func (a *action) kindOf(object cluster.Ref) cluster.Kind {
	if i := slices.IndexFunc(a.kinds, func(kind cluster.Kind) bool { return kind.Info().Kind == object.Kind }); i >= 0 {
		return a.kinds[i]
	}
	return nil
}

// Actions names every action.
func Actions() []string {
	names := make([]string, len(actions))
	for i, a := range actions {
		names[i] = string(a.name)
	}
	return names
}

// Kinds lists what a snapshot must hold for the actions to judge their preconditions.
func Kinds() []cluster.Kind {
	return []cluster.Kind{
		cluster.Nodes, cluster.Pods, cluster.Events, cluster.Budgets, cluster.CSRs, cluster.Machines,
		cluster.PersistentVolumes, cluster.PersistentVolumeClaims, cluster.VolumeAttachments,
		cluster.Deployments, cluster.ReplicaSets, cluster.StatefulSets, cluster.DaemonSets, cluster.Jobs,
		cluster.ReplicationControllers, cluster.DeploymentConfigs, cluster.Autoscalers,
		cluster.MachineHealthChecks, cluster.NodeHealthChecks,
	}
}
