package scheduler

import (
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/checks/internal/rehearsal/model"
)

// shrinkage is a resource that a node's update has taken from it.
type shrinkage struct {
	node     *model.Node
	resource corev1.ResourceName
	// settings names what did it, such as "maxPods: 100".
	settings string
}

// shrinkageOf returns nil unless the pod would fit on the node but for the node's update.
func (sched *Scheduler) shrinkageOf(n *model.Node, class *model.EquivalenceClass) *shrinkage {
	if update := sched.state.Updates[n.Index]; n.Resized == nil || update == nil || update.End == 0 {
		return nil
	}
	free, dimensions := sched.resources.on(n.Index), len(sched.model.Dimensions)
	freeBefore := make([]int64, dimensions)
	for dimension, before := range sched.model.Allocatable[n.Index*dimensions:][:dimensions] {
		freeBefore[dimension] = free[dimension] + before - n.AllocatableAfter[dimension]
	}
	if firstShortage(freeBefore, class.Requests) != nil {
		return nil
	}
	name := sched.model.Dimensions[firstShortage(free, class.Requests).Dimension]
	return &shrinkage{node: n, resource: name, settings: checks.List(n.Resized.Settings[name])}
}

// String is "The change (systemReserved) takes the memory of worker-0 from 30.9Gi to 19.9Gi".
func (s *shrinkage) String() string {
	return fmt.Sprintf("The change (%s) takes the allocatable %s of %s from %s to %s", s.settings, strings.Replace(string(s.resource), "cpu", "CPU", 1),
		s.node.Name, s.amount(s.node.Status.Allocatable[s.resource]), s.amount(s.node.Resized.Allocatable[s.resource]))
}

func (s *shrinkage) amount(quantity resource.Quantity) string {
	if s.resource == corev1.ResourceCPU || s.resource == corev1.ResourcePods {
		return quantity.String()
	}
	return fmt.Sprintf("%.1fGi", quantity.AsApproximateFloat64()/(1<<30))
}
