package remediate

import (
	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

const reclaimPolicy = "persistentVolumeReclaimPolicy"

var retainVolume = &action{
	name: checks.RetainVolume, kinds: []cluster.Kind{cluster.PersistentVolumes},
	edit: editFields(reclaimPolicy),
	propose: func(e evidence, change *Change) error {
		policy := e.object.(*corev1.PersistentVolume).Spec.PersistentVolumeReclaimPolicy
		change.Summary = "retain " + change.Object.String()
		change.Before, change.After = Values{reclaimPolicy: string(policy)}, Values{reclaimPolicy: string(corev1.PersistentVolumeReclaimRetain)}
		change.Caveat = "Once released, the volume keeps its data and is not offered to a new claim"
		switch policy {
		case corev1.PersistentVolumeReclaimRecycle:
			return nil
		case corev1.PersistentVolumeReclaimRetain:
			return alreadyDone("the volume is retained")
		}
		return refuse("its reclaim policy is %s, not Recycle", policy)
	},
	refuseUndo: func(object cluster.Object) error {
		if phase := object.(*corev1.PersistentVolume).Status.Phase; phase == corev1.VolumeReleased || phase == corev1.VolumeFailed {
			return refuse("the volume is %s, so Recycle would erase its data at once", phase)
		}
		return nil
	},
}
