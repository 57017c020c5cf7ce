package mco

import (
	"time"

	corev1 "k8s.io/api/core/v1"
)

// CordonedAt is zero for a node that is not cordoned, or whose taint has no date.
func CordonedAt(node *corev1.Node) time.Time {
	for _, taint := range node.Spec.Taints {
		if taint.Key == corev1.TaintNodeUnschedulable && taint.TimeAdded != nil {
			return taint.TimeAdded.Time
		}
	}
	return time.Time{}
}
