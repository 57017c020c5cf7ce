package remediate

import (
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// replacingControllers lists the controllers that are known to replace a failed pod.
var replacingControllers = []cluster.Kind{cluster.ReplicaSets, cluster.ReplicationControllers, cluster.StatefulSets, cluster.DaemonSets, cluster.Jobs}

var deleteRejectedPod = &action{
	name: checks.DeleteRejectedPod, kinds: []cluster.Kind{cluster.Pods},
	byDefault: true, simulate: simulatePodGone, perform: deletePod(nil),
	propose: func(e evidence, change *Change) error {
		change.Summary = "delete the rejected " + change.Object.String()
		change.Before, change.After = Values{"pod": "Failed: " + e.pod().Status.Reason}, Values{}
		if err := refuseUnlessRejected(e.pod()); err != nil {
			return err
		}
		return refuseUnlessReplaced(e)
	},
}

func refuseUnlessRejected(pod *corev1.Pod) error {
	switch {
	case pod.DeletionTimestamp != nil:
		return alreadyDone("the pod is being deleted")
	// A pod whose own containers failed has no reason.
	case pod.Status.Phase != corev1.PodFailed || pod.Status.Reason == "" || pod.Status.Reason == "DeadlineExceeded":
		return refuse("its kubelet did not reject it")
	case cluster.MirrorPod(pod):
		return refuse("it is a static pod, which only its kubelet can start again")
	}
	return nil
}

func refuseUnlessReplaced(e evidence) error {
	owner := metav1.GetControllerOf(e.object)
	if owner == nil {
		return refuse("no controller would replace it; see %s", checks.RecreateBarePod)
	}
	i := slices.IndexFunc(replacingControllers, func(kind cluster.Kind) bool { return kind.Info().Kind == owner.Kind })
	if i < 0 {
		return refuse("cannot tell whether %s %s would replace it", owner.Kind, owner.Name)
	}
	if err := e.need(replacingControllers[i], "whether it would be replaced"); err != nil {
		return err
	}
	controller := find(e.Snapshot, replacingControllers[i], cluster.Ref{Namespace: e.object.GetNamespace(), Name: owner.Name})
	if controller == nil || controller.GetUID() != owner.UID || controller.GetDeletionTimestamp() != nil {
		return refuse("%s %s is gone, so nothing would replace it", owner.Kind, owner.Name)
	}
	if job, ok := controller.(*batchv1.Job); ok && slices.ContainsFunc(job.Status.Conditions, func(c batchv1.JobCondition) bool {
		return c.Type == batchv1.JobFailed && c.Status == corev1.ConditionTrue
	}) {
		return refuse("Job %s has failed, so nothing would replace it", job.Name)
	}
	return nil
}
