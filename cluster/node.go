package cluster

import corev1 "k8s.io/api/core/v1"

const mcoPrefix = "machineconfiguration.openshift.io/"

// NodeCondition finds a node's condition. An absent one has an empty Status.
func NodeCondition(node *corev1.Node, kind corev1.NodeConditionType) corev1.NodeCondition {
	for _, condition := range node.Status.Conditions {
		if condition.Type == kind {
			return condition
		}
	}
	return corev1.NodeCondition{}
}

// NodeReady reports whether a node is Ready.
func NodeReady(node *corev1.Node) bool {
	return NodeCondition(node, corev1.NodeReady).Status == corev1.ConditionTrue
}

// ControlPlane reports whether a node is a master.
func ControlPlane(node *corev1.Node) bool {
	_, master := node.Labels["node-role.kubernetes.io/master"]
	_, controlPlane := node.Labels["node-role.kubernetes.io/control-plane"]
	return master || controlPlane
}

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
		Current: a[mcoPrefix+"currentConfig"], Desired: a[mcoPrefix+"desiredConfig"],
		CurrentImage: a[mcoPrefix+"currentImage"], DesiredImage: a[mcoPrefix+"desiredImage"],
		State: a[mcoPrefix+"state"], Reason: a[mcoPrefix+"reason"],
		DesiredDrain: a[mcoPrefix+"desiredDrain"], LastAppliedDrain: a[mcoPrefix+"lastAppliedDrain"],
	}
}

// Failing reports whether the node's daemon has given up.
func (c NodeConfig) Failing() bool { return c.State == "Degraded" || c.State == "Unreconcilable" }

// Updating reports whether MCO has targeted the node and neither finished nor failed.
func (c NodeConfig) Updating() bool {
	return !c.Failing() && (c.Current != c.Desired || c.CurrentImage != c.DesiredImage || c.State == "Working")
}

// At reports whether the node has finished moving to a rendered config.
func (c NodeConfig) At(rendered string) bool {
	return c.Current == rendered && c.Desired == rendered && !c.Failing() && !c.Updating()
}

// Unready says why MCO will not choose a node, such as "is cordoned", or returns "".
// Such a node also counts against its pool's maxUnavailable, as does one that is Updating.
func Unready(node *corev1.Node) string {
	raised := func(kind corev1.NodeConditionType) bool {
		status := NodeCondition(node, kind).Status
		return status != "" && status != corev1.ConditionFalse
	}
	switch {
	case !NodeReady(node):
		return "is not Ready"
	case raised(corev1.NodeDiskPressure):
		return "has disk pressure"
	case raised(corev1.NodeNetworkUnavailable):
		return "has no network"
	case node.Spec.Unschedulable:
		return "is cordoned"
	}
	return ""
}
