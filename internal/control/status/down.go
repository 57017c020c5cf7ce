package status

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"example.com/flightgate/cluster"
)

// Workload is one that has no ready replica.
type Workload struct {
	Workload cluster.Ref `json:"workload"`
	// Since is when the last of its present pods became unready. It may have been down for longer.
	Since   time.Time `json:"since,omitzero"`
	Message string    `json:"message"`
}

// notJudgedByPods are the owners that have a status of their own to go by, or that are not meant to stay up.
var notJudgedByPods = []string{
	"Deployment", "StatefulSet", "DeploymentConfig", "ReplicaSet", "ReplicationController", "Pod", "Job", "DaemonSet", "Node",
	"Build", "TaskRun", "Workflow", "ConfigMap", "PersistentVolumeClaim",
}

// StaysUp reports whether a workload is meant to have a ready replica at all times.
func StaysUp(workload cluster.Ref) bool {
	return !slices.Contains(notJudgedByPods, workload.Kind) || slices.Contains([]string{"Deployment", "StatefulSet", "DeploymentConfig"}, workload.Kind)
}

// DownIn lists the newest outage first, since that is the likeliest to be the rollout's.
func DownIn(snapshot *cluster.Snapshot) []Workload {
	pods := map[cluster.Ref][]*corev1.Pod{}
	for _, pod := range cluster.Pods.All(snapshot) {
		if !cluster.PodFinished(pod) {
			owner := snapshot.Workload(pod)
			pods[owner] = append(pods[owner], pod)
		}
	}
	down := []Workload{}
	addIfDown := func(ref cluster.Ref, wanted, ready int32) {
		// A status can lag behind the pods.
		if wanted > 0 && ready == 0 && !slices.ContainsFunc(pods[ref], cluster.PodReady) {
			down = append(down, describeDown(ref, pods[ref]))
		}
	}
	for _, deployment := range cluster.Deployments.All(snapshot) {
		addIfDown(cluster.Deployments.Ref(deployment), ptr.Deref(deployment.Spec.Replicas, 1), deployment.Status.ReadyReplicas)
	}
	for _, set := range cluster.StatefulSets.All(snapshot) {
		addIfDown(cluster.StatefulSets.Ref(set), ptr.Deref(set.Spec.Replicas, 1), set.Status.ReadyReplicas)
	}
	for _, config := range cluster.DeploymentConfigs.All(snapshot) {
		addIfDown(cluster.DeploymentConfigs.Ref(config), config.Spec.Replicas, config.Status.ReadyReplicas)
	}
	for ref := range pods {
		if !slices.Contains(notJudgedByPods, ref.Kind) {
			addIfDown(ref, 1, 0)
		}
	}
	slices.SortFunc(down, func(a, b Workload) int {
		return cmp.Or(b.Since.Compare(a.Since), cmp.Compare(a.Workload.String(), b.Workload.String()))
	})
	return down
}

func describeDown(ref cluster.Ref, pods []*corev1.Pod) Workload {
	w := Workload{Workload: ref, Message: "no pod of it was found"}
	for _, pod := range pods {
		since := cluster.PodCondition(pod, corev1.PodReady).LastTransitionTime.Time
		if since.IsZero() {
			since = pod.CreationTimestamp.Time
		}
		if !since.Before(w.Since) {
			w.Since, w.Message = since, whyUnready(pod)
		}
	}
	return w
}
