package drain

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/intstr"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/rehearsal"
)

// moreReplicas offers to scale a workload to one more than its budget's integer minAvailable.
func moreReplicas(pass *checks.Pass, stall *rehearsal.Stall, free map[string]int) []rehearsal.Fix {
	if stall.Cause != rehearsal.BudgetExhausted {
		return nil
	}
	snapshot, budget := pass.Snapshot, stall.Budget
	minimum := budget.Spec.MinAvailable
	if minimum == nil || minimum.Type != intstr.Int || len(budget.Workloads) != 1 {
		return nil
	}
	workload, replicas := budget.Workloads[0], budget.Desired+1
	// An operator would scale it back.
	object := snapshot.Lookup(workload)
	if object != nil && len(object.GetOwnerReferences()) > 0 {
		return nil
	}
	edit := rehearsal.Scaling(snapshot, stall.Pod, replicas)
	if edit == nil || snapshot.SharedStorage(workload) != "" || lacksVolumes(snapshot, stall.Pod, replicas-budget.Expected, free) {
		return nil
	}
	return []rehearsal.Fix{{
		Advice: "Add a replica, if the workload can run more", Command: scaleCommand(pass, workload, replicas),
		Edit: edit, Remedy: &checks.Remedy{Action: checks.AddReplica, Object: workload, Argument: strconv.Itoa(replicas)},
	}}
}

// scaleCommand goes through the workload's autoscaler, which would otherwise take the replica away again.
func scaleCommand(pass *checks.Pass, workload cluster.Ref, replicas int) string {
	if !pass.Snapshot.Coverage(cluster.Autoscalers).Covers(workload.Namespace) {
		pass.Note("autoscalers were not read, and one would take an added replica away again; collect, or grant list on, " + cluster.Autoscalers.Info().ID)
	}
	autoscaler := pass.Snapshot.AutoscalerOf(workload)
	if autoscaler == nil {
		return checks.CommandOn("scale", workload, "--replicas="+strconv.Itoa(replicas))
	}
	most, _, _ := unstructured.NestedInt64(autoscaler.Object, "spec", "maxReplicas")
	patch := fmt.Sprintf(`{"spec":{"minReplicas":%d,"maxReplicas":%d}}`, replicas, max(most, int64(replicas)))
	return checks.CommandOn("patch", cluster.Autoscalers.Ref(autoscaler), "--type=merge", "-p", patch)
}

// lacksVolumes reports whether a pod has a local volume, which nothing provisions, and too few are free for more such pods.
func lacksVolumes(snapshot *cluster.Snapshot, pod *corev1.Pod, more int, free map[string]int) bool {
	return slices.ContainsFunc(pod.Spec.Volumes, func(mounted corev1.Volume) bool {
		if mounted.PersistentVolumeClaim == nil {
			return false
		}
		claim := cmp.Or(cluster.PersistentVolumeClaims.Get(snapshot, pod.Namespace, mounted.PersistentVolumeClaim.ClaimName), &corev1.PersistentVolumeClaim{})
		volume := cluster.PersistentVolumes.Get(snapshot, "", claim.Spec.VolumeName)
		return volume != nil && volume.Spec.Local != nil && free[volume.Spec.StorageClassName] < more
	})
}

// freeVolumes counts the available volumes of each storage class.
func freeVolumes(snapshot *cluster.Snapshot) map[string]int {
	free := map[string]int{}
	for _, volume := range cluster.PersistentVolumes.All(snapshot) {
		if volume.Status.Phase == corev1.VolumeAvailable {
			free[volume.Spec.StorageClassName]++
		}
	}
	return free
}
