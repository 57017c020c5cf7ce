package guard

import (
	"slices"
	"strings"

	configv1 "github.com/openshift/api/config/v1"
	corev1 "k8s.io/api/core/v1"
	utilversion "k8s.io/apimachinery/pkg/util/version"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/mco"
)

// certificatesFlow is the first release that delivers the kubelet's CA to a paused pool.
var certificatesFlow = utilversion.MajorMinor(4, 13)

// refusal says why a pool must not be kept paused at rest, or returns "".
func refusal(snapshot *cluster.Snapshot, pool *cluster.Pool) string {
	release, err := utilversion.ParseGeneric(snapshot.Version())
	switch {
	case mco.IsControlPlanePool(pool.Config):
		return "a paused control plane pool degrades the machine-config operator and stalls upgrades"
	case err != nil:
		return "the cluster's release is not known"
	case release.LessThan(certificatesFlow):
		return "before OpenShift 4.13 a long pause withholds the kubelet's certificate authority"
	case gate.UnpausedBySRIOV(pool):
		return "the SR-IOV operator pauses and unpauses this pool itself"
	case pool.Paused() && !pool.PausedByGate():
		return "somebody else has paused it"
	}
	return ""
}

// betweenEUSHops reports whether the control plane has taken only the first hop towards the release of its EUS channel,
// and has left the pool's kubelets behind. The procedure keeps the workers paused until the second.
func betweenEUSHops(version *configv1.ClusterVersion, pool *cluster.Pool) bool {
	if version == nil || !strings.HasPrefix(version.Spec.Channel, "eus-") {
		return false
	}
	goal, goalErr := utilversion.ParseGeneric(strings.TrimPrefix(version.Spec.Channel, "eus-"))
	current, currentErr := utilversion.ParseGeneric(version.Status.Desired.Version)
	if goalErr != nil || currentErr != nil || goal.Major() != current.Major() || goal.Minor() != current.Minor()+1 {
		return false
	}
	// OpenShift 4.N ships Kubernetes 1.(N+13).
	const kubernetesOffset = 13
	return slices.ContainsFunc(pool.Nodes, func(node *corev1.Node) bool {
		kubelet, err := utilversion.ParseGeneric(node.Status.NodeInfo.KubeletVersion)
		return err == nil && kubelet.Minor() < current.Minor()+kubernetesOffset
	})
}
