package cluster

import (
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"
)

// trim drops what no check reads and what must not reach a support ticket. Trimming twice changes nothing more.
func trim(object Object) {
	object.SetManagedFields(nil)
	if annotations := object.GetAnnotations(); annotations[corev1.LastAppliedConfigAnnotation] != "" {
		delete(annotations, corev1.LastAppliedConfigAnnotation)
		object.SetAnnotations(annotations)
	}
	if config, ok := object.(*mcfgv1.MachineConfig); ok {
		digestMachineConfig(config)
	}
}
