package mco

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// AnnotationPrefix begins the name of each of MCO's annotations.
const AnnotationPrefix = "machineconfiguration.openshift.io/"

// NodeConfig is what MCO records on a node. It is empty on a node that MCO does not manage.
type NodeConfig struct {
	// Current and Desired name rendered configs.
	Current, Desired string
	// CurrentImage and DesiredImage name layered images.
	CurrentImage, DesiredImage string
	// State is Done, Working, Degraded or Unreconcilable, and Reason says why it failed.
	State, Reason string
	// DesiredDrain and LastAppliedDrain are "drain-<config>" or "uncordon-<config>".
	DesiredDrain, LastAppliedDrain string
}

// ConfigOf reads MCO's annotations.
func ConfigOf(node *corev1.Node) NodeConfig {
	a := node.Annotations
	return NodeConfig{
		Current: a[AnnotationPrefix+"currentConfig"], Desired: a[AnnotationPrefix+"desiredConfig"],
		CurrentImage: a[AnnotationPrefix+"currentImage"], DesiredImage: a[AnnotationPrefix+"desiredImage"],
		State: a[AnnotationPrefix+"state"], Reason: a[AnnotationPrefix+"reason"],
		DesiredDrain: a[AnnotationPrefix+"desiredDrain"], LastAppliedDrain: a[AnnotationPrefix+"lastAppliedDrain"],
	}
}

// Failing reports whether the node's daemon has given up.
func (c NodeConfig) Failing() bool { return c.State == "Degraded" || c.State == "Unreconcilable" }

// Updating reports whether MCO has targeted the node and neither finished nor failed.
func (c NodeConfig) Updating() bool {
	return !c.Failing() && (c.Current != c.Desired || c.CurrentImage != c.DesiredImage || c.State == "Working")
}

// Draining reports whether the daemon has asked for a drain that is not done. That goes on after the daemon has given up on it.
func (c NodeConfig) Draining() bool {
	return strings.HasPrefix(c.DesiredDrain, "drain-") && c.DesiredDrain != c.LastAppliedDrain
}

// At reports whether the node has finished moving to a rendered config.
func (c NodeConfig) At(rendered string) bool {
	return c.Current == rendered && c.Desired == rendered && !c.Failing() && !c.Updating()
}

// Unready says why MCO will not choose a node, such as "is cordoned", or returns "".
// Such a node also counts against its pool's maxUnavailable, as does one that is Updating.
func Unready(node *corev1.Node) string {
	switch {
	case NodeCondition(node, corev1.NodeReady).Status != corev1.ConditionTrue:
		return "is not Ready"
	case ConditionRaised(node, corev1.NodeDiskPressure):
		return "has disk pressure"
	case ConditionRaised(node, corev1.NodeNetworkUnavailable):
		return "has no network"
	case node.Spec.Unschedulable:
		return "is cordoned"
	}
	return ""
}

// ConditionRaised reports whether a condition that means trouble is present and not False. MCO counts Unknown as trouble.
func ConditionRaised(node *corev1.Node, kind corev1.NodeConditionType) bool {
	status := NodeCondition(node, kind).Status
	return status != "" && status != corev1.ConditionFalse
}

// NodeCondition finds a node's condition. An absent one has an empty Status.
func NodeCondition(node *corev1.Node, kind corev1.NodeConditionType) corev1.NodeCondition {
	for _, condition := range node.Status.Conditions {
		if condition.Type == kind {
			return condition
		}
	}
	return corev1.NodeCondition{}
}
