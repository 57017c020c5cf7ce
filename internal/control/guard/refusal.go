package guard

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilversion "k8s.io/apimachinery/pkg/util/version"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/mco"
)

// sriovState stands on every node that the SR-IOV operator's daemon manages.
const sriovState = "sriovnetwork.openshift.io/state"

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
	case slices.ContainsFunc(pool.Nodes, func(node *corev1.Node) bool { return metav1.HasAnnotation(node.ObjectMeta, sriovState) }):
		return "the SR-IOV operator pauses and unpauses this pool itself"
	case pool.Paused() && !pool.PausedByGate():
		return "somebody else has paused it"
	}
	return ""
}
