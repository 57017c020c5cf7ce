package nfs

import (
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// recycler reports whether a client is the pod with which the controller manager empties a volume.
func recycler(c client) bool { return strings.HasPrefix(c.Name, "recycler-for-") }

// recyclers reports the volumes whose recycler runs, or will, without a server. It returns their number.
func (n *nfsCheck) recyclers(s *share, why string, already bool, causes ...checks.Cause) (reported int) {
	for _, volume := range s.volumes {
		if volume.Spec.PersistentVolumeReclaimPolicy != corev1.PersistentVolumeReclaimRecycle || !released(volume) && !n.releasedSoon(volume) {
			continue
		}
		ref, severity := cluster.PersistentVolumes.Ref(volume), checks.Block
		if !already {
			severity = n.result.Severity(severity)
		}
		n.pass.Report(recyclerOutlives, checks.Finding{
			Severity: severity, Object: ref,
			Message:  fmt.Sprintf("volume %s is to be recycled, and %s. Its recycler pod will hang on the mount", volume.Name, why),
			Fix:      checks.CommandOn("patch", ref, "-p", `{"spec":{"persistentVolumeReclaimPolicy":"Retain"}}`),
			Causes:   causes,
			Remedies: []checks.Remedy{{Action: checks.RetainVolume, Object: ref}},
		})
		reported++
	}
	return reported
}

// releasedSoon reports whether a volume's claim is being deleted, or goes with a pod that the rollout evicts.
func (n *nfsCheck) releasedSoon(volume *corev1.PersistentVolume) bool {
	ref := volume.Spec.ClaimRef
	if ref == nil || !n.pass.Need(cluster.PersistentVolumeClaims, ref.Namespace) {
		return false
	}
	claim := cluster.PersistentVolumeClaims.Get(n.pass.Snapshot, ref.Namespace, ref.Name)
	if claim == nil || ref.UID != "" && claim.UID != ref.UID {
		return volume.Status.Phase == corev1.VolumeBound
	}
	for _, owner := range claim.OwnerReferences {
		pod := cluster.Pods.Get(n.pass.Snapshot, claim.Namespace, owner.Name)
		if pod != nil && pod.UID == owner.UID && n.evictions[pod] != nil {
			return true
		}
	}
	return claim.DeletionTimestamp != nil
}
