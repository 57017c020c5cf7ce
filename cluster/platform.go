package cluster

import (
	"net/url"
	"strings"

	configv1 "github.com/openshift/api/config/v1"
)

const topologyAnnotation = mcoPrefix + "controlPlaneTopology"

// ClusterVersion returns the cluster's ClusterVersion, or nil.
func (s *Snapshot) ClusterVersion() *configv1.ClusterVersion {
	return ClusterVersions.Get(s, "", "version")
}

// ID tells this cluster from others: its OpenShift cluster ID, else the UID of kube-system, else "".
func (s *Snapshot) ID() string {
	if version := s.ClusterVersion(); version != nil {
		return string(version.Spec.ClusterID)
	}
	system := Namespaces.Get(s, "", "kube-system")
	if system != nil && s.Coverage(ClusterVersions).Whole() {
		return string(system.UID)
	}
	return ""
}

// Version is the OpenShift release that the cluster last completed, else the one it is installing, else "".
func (s *Snapshot) Version() string {
	version := s.ClusterVersion()
	if version == nil {
		return ""
	}
	for _, update := range version.Status.History {
		if update.State == configv1.CompletedUpdate {
			return update.Version
		}
	}
	return version.Status.Desired.Version
}

// Hosted reports whether the control plane runs outside the cluster.
func (s *Snapshot) Hosted() bool { return s.topology() == configv1.ExternalTopologyMode }

// SingleNode reports whether the control plane is one node. MCO drains no node of such a cluster.
func (s *Snapshot) SingleNode() bool { return s.topology() == configv1.SingleReplicaTopologyMode }

func (s *Snapshot) findTopology() configv1.TopologyMode {
	infrastructure := Infrastructures.Get(s, "", "cluster")
	if infrastructure != nil && infrastructure.Status.ControlPlaneTopology != "" {
		return infrastructure.Status.ControlPlaneTopology
	}
	nodes := Nodes.All(s)
	for _, node := range nodes {
		if mode := node.Annotations[topologyAnnotation]; mode != "" {
			return configv1.TopologyMode(mode)
		}
	}
	if len(nodes) == 1 && s.Coverage(Nodes).Whole() && ControlPlane(nodes[0]) && ConfigOf(nodes[0]).Current != "" {
		return configv1.SingleReplicaTopologyMode
	}
	return configv1.HighlyAvailableTopologyMode
}

// PlatformNamespace reports whether a namespace belongs to Kubernetes or OpenShift and not to a user.
func PlatformNamespace(name string) bool {
	return name == "openshift" || strings.HasPrefix(name, "openshift-") || strings.HasPrefix(name, "kube-")
}

// OperatorCondition finds a condition of a ClusterOperator or ClusterVersion. An absent one has an empty Status.
func OperatorCondition(conditions []configv1.ClusterOperatorStatusCondition, kind configv1.ClusterStatusConditionType) configv1.ClusterOperatorStatusCondition {
	for _, condition := range conditions {
		if condition.Type == kind {
			return condition
		}
	}
	return configv1.ClusterOperatorStatusCondition{}
}

// Name is the cluster's domain, as in prod.example.com, or "".
func (s *Snapshot) Name() string {
	infrastructure := Infrastructures.Get(s, "", "cluster")
	if infrastructure == nil {
		return ""
	}
	address, err := url.Parse(infrastructure.Status.APIServerURL)
	if err != nil {
		return ""
	}
	return strings.TrimPrefix(address.Hostname(), "api.")
}
