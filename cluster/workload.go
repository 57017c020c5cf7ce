package cluster

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// Autoscalers are the HorizontalPodAutoscalers.
var Autoscalers = Custom(KindInfo{
	Group: "autoscaling", Version: "v2", Kind: "HorizontalPodAutoscaler", Resource: "horizontalpodautoscalers", Namespaced: true,
}).Reading("spec.scaleTargetRef", "spec.maxReplicas")

// AutoscalerOf returns the autoscaler that sets a workload's number of replicas, or nil.
func (s *Snapshot) AutoscalerOf(workload Ref) *unstructured.Unstructured {
	byTarget := indexed(s, Autoscalers, workload.Namespace, "target", func(autoscaler *unstructured.Unstructured) (Ref, bool) {
		target, _, _ := unstructured.NestedStringMap(autoscaler.Object, "spec", "scaleTargetRef")
		return Ref{Kind: target["kind"], Namespace: workload.Namespace, Name: target["name"]}, true
	})
	if autoscalers := byTarget[workload]; len(autoscalers) > 0 {
		return autoscalers[0]
	}
	return nil
}

// SharedStorage names what another replica of a workload would share with those that run, such as "the claim data",
// or returns "". Two copies of a program that was set up to run alone can corrupt it, whatever its access mode allows.
func (s *Snapshot) SharedStorage(workload Ref) string {
	object := s.Lookup(workload)
	var volumes []corev1.Volume
	if template := templateOf(object); template != nil {
		volumes = slices.Clone(template.Spec.Volumes)
	}
	// The pods cover a workload that was not collected, and volumes that admission adds.
	byWorkload := indexed(s, Pods, workload.Namespace, "workload", func(pod *corev1.Pod) (Ref, bool) { return s.Workload(pod), true })
	for _, pod := range byWorkload[workload] {
		volumes = append(volumes, pod.Spec.Volumes...)
	}
	var perReplica []corev1.PersistentVolumeClaim
	if set, stateful := object.(*appsv1.StatefulSet); stateful {
		perReplica = set.Spec.VolumeClaimTemplates
	}
	for _, volume := range volumes {
		own := slices.ContainsFunc(perReplica, func(claim corev1.PersistentVolumeClaim) bool { return claim.Name == volume.Name })
		switch {
		case own:
		case volume.PersistentVolumeClaim != nil:
			return "the claim " + volume.PersistentVolumeClaim.ClaimName
		case persistent(&volume):
			return "the volume " + volume.Name
		}
	}
	return ""
}

// persistent reports whether a volume names, with no claim, storage that outlives the pod.
func persistent(v *corev1.Volume) bool {
	return v.HostPath != nil || v.NFS != nil && !v.NFS.ReadOnly || v.ISCSI != nil || v.FC != nil || v.RBD != nil || v.CephFS != nil ||
		v.AWSElasticBlockStore != nil || v.GCEPersistentDisk != nil || v.AzureDisk != nil || v.AzureFile != nil || v.VsphereVolume != nil || v.Cinder != nil
}
