package model

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

// The dimensions that every model has.
const (
	PodSlots = iota
	CPU
	Memory
)

func amountOf(name corev1.ResourceName, quantity resource.Quantity) int64 {
	if name == corev1.ResourceCPU {
		return quantity.MilliValue()
	}
	return quantity.Value()
}

func equalQuantities(a, b resource.Quantity) bool { return a.Equal(b) }
