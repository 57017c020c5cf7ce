package cluster

import (
	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/internal/mco"
)

const mcoPrefix = mco.AnnotationPrefix

// NodeCondition finds a node's condition. An absent one has an empty Status.
func NodeCondition(node *corev1.Node, kind corev1.NodeConditionType) corev1.NodeCondition {
	return mco.NodeCondition(node, kind)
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

// NodeConfig is what MCO records on a node: its current and desired config, and the state of its update.
type NodeConfig = mco.NodeConfig

// ConfigOf reads MCO's annotations. The result is empty for a node that MCO does not manage.
func ConfigOf(node *corev1.Node) NodeConfig { return mco.ConfigOf(node) }

// Unready says why MCO will not choose a node, such as "is cordoned", or returns "".
func Unready(node *corev1.Node) string { return mco.Unready(node) }
