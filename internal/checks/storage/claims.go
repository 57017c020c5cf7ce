package storage

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

const (
	selectedNodeAnnotation = "volume.kubernetes.io/selected-node"
	mostRelated            = 20
)

// claimUse is a claim and the live pods that name it. The claim is nil if the snapshot lacks it.
type claimUse struct {
	ref   cluster.Ref
	claim *corev1.PersistentVolumeClaim
	pods  []*corev1.Pod
}

func (u *claimUse) podRefs() []cluster.Ref {
	var refs []cluster.Ref
	for _, pod := range u.pods[:min(len(u.pods), mostRelated)] {
		refs = append(refs, cluster.Pods.Ref(pod))
	}
	return refs
}

func findClaimUses(s *cluster.Snapshot) []*claimUse {
	var uses []*claimUse
	byRef := map[cluster.Ref]*claimUse{}
	for _, pod := range cluster.Pods.All(s) {
		if cluster.PodFinished(pod) || pod.DeletionTimestamp != nil {
			continue
		}
		for _, volume := range pod.Spec.Volumes {
			ref := cluster.Ref{Kind: "PersistentVolumeClaim", Namespace: pod.Namespace}
			switch {
			case volume.PersistentVolumeClaim != nil:
				ref.Name = volume.PersistentVolumeClaim.ClaimName
			case volume.Ephemeral != nil:
				ref.Name = pod.Name + "-" + volume.Name
			default:
				continue
			}
			if byRef[ref] == nil {
				byRef[ref] = &claimUse{ref: ref, claim: cluster.PersistentVolumeClaims.Get(s, ref.Namespace, ref.Name)}
				uses = append(uses, byRef[ref])
			}
			byRef[ref].pods = append(byRef[ref].pods, pod)
		}
	}
	return uses
}

// problem says why no new pod can mount the claim, or returns "".
func (u *claimUse) problem(s *cluster.Snapshot) string {
	switch {
	case u.claim == nil && s.Coverage(cluster.PersistentVolumeClaims).Covers(u.ref.Namespace):
		return "does not exist"
	case u.claim == nil:
		return ""
	case u.claim.DeletionTimestamp != nil:
		return "is being deleted"
	case u.claim.Status.Phase == corev1.ClaimLost:
		return "has lost its volume " + u.claim.Spec.VolumeName
	case u.claim.Status.Phase == corev1.ClaimPending && !waitsForConsumer(s, u.claim):
		return "is not bound"
	}
	return ""
}

// waitsForConsumer reports whether a claim is unbound only because its pod has not been scheduled.
func waitsForConsumer(s *cluster.Snapshot, claim *corev1.PersistentVolumeClaim) bool {
	class := cluster.StorageClasses.Get(s, "", ptr.Deref(claim.Spec.StorageClassName, ""))
	return class != nil && ptr.Deref(class.VolumeBindingMode, "") == storagev1.VolumeBindingWaitForFirstConsumer &&
		class.Provisioner != "kubernetes.io/no-provisioner" && claim.Annotations[selectedNodeAnnotation] == ""
}

func checkClaim(pass *checks.Pass, use *claimUse) {
	problem := use.problem(pass.Snapshot)
	if problem == "" {
		return
	}
	finding := checks.Finding{Object: use.ref, Identity: use.ref.Path(), Related: use.podRefs()}
	running := slices.DeleteFunc(slices.Clone(use.pods), func(pod *corev1.Pod) bool { return pod.Status.Phase != corev1.PodRunning })
	// A claim in use cannot be deleted, so one that is absent under a running pod was only left out of the dump.
	if len(running) > 0 && use.claim != nil {
		harmed := slices.IndexFunc(running, func(pod *corev1.Pod) bool {
			return metav1.GetControllerOfNoCopy(pod) != nil && pass.Rolls(pod.Spec.NodeName)
		})
		if harmed < 0 {
			finding.Severity = checks.Warn
		}
		pod := running[max(0, harmed)]
		finding.Node = pod.Spec.NodeName
		finding.Message = fmt.Sprintf("claim %s %s, so %s on %s will not get this volume back after an eviction", use.ref.Path(), problem, pod.Name, pod.Spec.NodeName)
		finding.Fix = checks.Advise(claimDoomed.Fix, checks.CommandOn("describe", use.ref))
		pass.Report(claimDoomed, finding)
		return
	}
	waiting := slices.IndexFunc(use.pods, func(pod *corev1.Pod) bool {
		return pod.Status.Phase == corev1.PodPending && pass.Snapshot.Age(pod.CreationTimestamp.Time) > pass.Settings.NotReadyGrace
	})
	if waiting < 0 {
		return
	}
	pod := use.pods[waiting]
	finding.Message = fmt.Sprintf("claim %s %s, and %s has waited %s for it", use.ref.Path(), problem, pod.Name, checks.Duration(pass.Snapshot.Age(pod.CreationTimestamp.Time)))
	finding.Fix = checks.Advise(claimUnbound.Fix, checks.CommandOn("describe", use.ref))
	if use.claim == nil {
		finding.Fix = checks.Advise("Create the claim, or take it out of the workload.", checks.CommandOn("describe", cluster.Pods.Ref(pod)))
	}
	pass.Report(claimUnbound, finding)
}
