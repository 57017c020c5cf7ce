package rollout

import (
	utilversion "k8s.io/apimachinery/pkg/util/version"

	"example.com/flightgate/internal/gate"
)

// checkSkew refuses a hop that would leave a kubelet too far behind its API server. Workers wait for the control plane
// in every upgrade, so the rule is the same with and without --hold-workers. OpenShift allows a lag of two minor
// versions on an even release, which is how an EUS upgrade ends, and of one on an odd release.
func checkSkew(view *gate.View, to string) error {
	from, err := utilversion.ParseGeneric(view.Version())
	if err != nil {
		return nil // The version check reports a cluster that does not know its release.
	}
	target, err := utilversion.ParseGeneric(to)
	if err != nil {
		return gate.Wrongf("--to: %w", err)
	}
	stride := int(target.Minor()) - int(from.Minor())
	if target.Major() != from.Major() {
		stride = 1
	}
	allowed := 2 - int(target.Minor()%2)
	newest := 0
	for _, pool := range view.Pools() {
		if gate.ControlPlane(pool) {
			for _, node := range pool.Nodes {
				newest = max(newest, minorOf(node.Status.NodeInfo.KubeletVersion))
			}
		}
	}
	if view.Upgrading() || stride <= 0 {
		return nil
	}
	for _, pool := range view.Pools() {
		for _, node := range pool.Nodes {
			kubelet := node.Status.NodeInfo.KubeletVersion
			if minor := minorOf(kubelet); minor > 0 && minor < newest && newest+stride-minor > allowed {
				return gate.Refusef("at %s the kubelet of %s (%s) would be %d minor versions behind, and that release supports %d: first let the workers go with `flightgate rollout --to %s`",
					to, node.Name, kubelet, newest+stride-minor, allowed, view.Version())
			}
		}
	}
	return nil
}

func minorOf(kubelet string) int {
	version, err := utilversion.ParseGeneric(kubelet)
	if err != nil {
		return 0
	}
	return int(version.Minor())
}
