package model

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/nodestate"
)

// Health is a PodInfo's state at the capture.
type Health int

const (
	Healthy Health = iota
	// Starting: not ready, or not bound, but only lately. It is expected to come up.
	Starting
	// Broken: bound and not ready, and staying so.
	Broken
	// NodeDown: not ready because its node is down.
	NodeDown
	// Unscheduled: it has long had no node.
	Unscheduled
	// Missing: it does not exist yet.
	Missing
	Finished
	Terminating
	// Stuck: it has outlasted its deletion time.
	Stuck
)

// Likelihood says how sure it is that a replacement will fail.
type Likelihood int

const (
	Unlikely Likelihood = iota
	Possible
	Certain
)

func (m *Model) healthOf(info *PodInfo) Health {
	settings := m.Pass.Settings
	nodeDown := info.Node != nil && !cluster.NodeReady(info.Node.Node)
	since := cluster.PodCondition(info.Pod, corev1.PodReady).LastTransitionTime
	if since.IsZero() {
		since = info.CreationTimestamp
	}
	lately := m.Snapshot.Age(since.Time) <= settings.NotReadyGrace || info.Owner.Workload.Deploying
	switch {
	case info.DeletionTimestamp != nil && m.Snapshot.Age(info.DeletionTimestamp.Time) > settings.TerminatingGrace:
		return Stuck
	case info.DeletionTimestamp != nil:
		return Terminating
	case cluster.PodFinished(info.Pod):
		return Finished
	case nodeDown && info.Node.Returning:
		return Starting
	case nodeDown && !cluster.PodReady(info.Pod):
		return NodeDown
	case cluster.PodReady(info.Pod):
		return Healthy
	case lately && nodestate.CrashLooping(info.Pod) == nil:
		return Starting
	case info.Node == nil:
		return Unscheduled
	}
	return Broken
}

// Symptom says in one word why a pod is not ready, such as CrashLoopBackOff.
func Symptom(pod *corev1.Pod) string {
	for _, status := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		if status.State.Waiting != nil && status.State.Waiting.Reason != "" {
			return status.State.Waiting.Reason
		}
	}
	return string(pod.Status.Phase)
}

// predictReplacementFailures decides whether new pods will be broken. When every pod of their revision is, the fault is in the
// workload. When only some are, it may lie with the node or with the pod's own data.
func (o *Owner) predictReplacementFailures() {
	var sick, well bool
	for _, info := range o.Pods {
		if o.StatefulSet == nil || o.StatefulSet.Status.UpdateRevision == "" || info.Labels[appsv1.StatefulSetRevisionLabel] == o.StatefulSet.Status.UpdateRevision {
			sick, well = sick || info.Health == Broken, well || info.Health == Healthy
		}
	}
	for _, info := range o.Pods {
		switch {
		case sick && !well && (o.StatefulSet == nil || !o.partitioned(info) || info.Health == Broken):
			info.ReplacementFails = Certain
		case info.Health == Broken:
			info.ReplacementFails = Possible
		}
	}
}
