package rehearsal

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks/internal/nodestate"
	"example.com/flightgate/cluster"
)

// health is a resident's state at the capture.
type health int

const (
	healthy health = iota
	// settling: not ready, or not bound, but only lately. It is expected to come up.
	settling
	// broken: bound and not ready, and staying so.
	broken
	// marooned: not ready because its node is down.
	marooned
	// unscheduled: it has long had no node.
	unscheduled
	// owed: it does not exist yet.
	owed
	finished
	terminating
	// stuck: it has outlasted its deletion time.
	stuck
)

type likelihood int

const (
	unlikely likelihood = iota
	possible
	certain
)

func (m *model) healthOf(r *resident) health {
	settings := m.pass.Settings
	nodeDown := r.node != nil && !cluster.NodeReady(r.node.Node)
	since := cluster.PodCondition(r.Pod, corev1.PodReady).LastTransitionTime
	if since.IsZero() {
		since = r.CreationTimestamp
	}
	lately := m.snapshot.Age(since.Time) <= settings.NotReadyGrace || r.owner.workload.deploying
	switch {
	case r.DeletionTimestamp != nil && m.snapshot.Age(r.DeletionTimestamp.Time) > settings.TerminatingGrace:
		return stuck
	case r.DeletionTimestamp != nil:
		return terminating
	case cluster.PodFinished(r.Pod):
		return finished
	case nodeDown && r.node.returning:
		return settling
	case nodeDown && !cluster.PodReady(r.Pod):
		return marooned
	case cluster.PodReady(r.Pod):
		return healthy
	case lately && nodestate.CrashLooping(r.Pod) == nil:
		return settling
	case r.node == nil:
		return unscheduled
	}
	return broken
}

// symptom says in a word what ails a pod.
func symptom(pod *corev1.Pod) string {
	for _, status := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		if status.State.Waiting != nil && status.State.Waiting.Reason != "" {
			return status.State.Waiting.Reason
		}
	}
	return string(pod.Status.Phase)
}

// judgeRelapse decides whether new pods will be broken. When every pod of their revision is, the fault is in the
// workload. When only some are, it may lie with the node or with the pod's own data.
func (o *owner) judgeRelapse() {
	var sick, well bool
	for _, r := range o.residents {
		if o.set == nil || o.set.Status.UpdateRevision == "" || r.Labels[appsv1.StatefulSetRevisionLabel] == o.set.Status.UpdateRevision {
			sick, well = sick || r.health == broken, well || r.health == healthy
		}
	}
	for _, r := range o.residents {
		switch {
		case sick && !well && (o.set == nil || !o.partitioned(r) || r.health == broken):
			r.relapse = certain
		case r.health == broken:
			r.relapse = possible
		}
	}
}
