package nodes

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/version"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/nodestate"
	"example.com/flightgate/internal/checks/internal/update"
)

// kubernetesSkew is the most that Kubernetes itself supports, since 1.28.
const kubernetesSkew = 3

// apiServer is the Kubernetes minor version that kubelets are measured against.
type apiServer struct {
	minor, allowedSkew int
	// release names it in messages.
	release string
	// ahead is set when the cluster does not run it yet.
	ahead bool
}

// apiServerOf knows that OpenShift 4.21 carries Kubernetes 1.34, and 5.0 carries 1.36.
func apiServerOf(release string) (apiServer, bool) {
	parsed, err := version.ParseGeneric(release)
	if err != nil {
		return apiServer{}, false
	}
	minor := int(parsed.Minor())
	switch parsed.Major() {
	case 4:
		return apiServer{minor: minor + 13, allowedSkew: 2 - minor%2, release: release}, true
	case 5:
		return apiServer{minor: minor + 36, allowedSkew: kubernetesSkew, release: release}, true
	}
	return apiServer{}, false
}

func kubeletMinor(node *corev1.Node) (int, bool) {
	parsed, err := version.ParseGeneric(node.Status.NodeInfo.KubeletVersion)
	if err != nil {
		return 0, false
	}
	return int(parsed.Minor()), true
}

// reference is the target's API server for a minor upgrade, else the cluster's, else that of the newest master.
func reference(pass *checks.Pass) apiServer {
	if target, ok := apiServerOf(pass.Scope.To); ok && update.MinorAhead(pass) {
		target.ahead = true
		return target
	}
	if current, known := apiServerOf(pass.Snapshot.Version()); known {
		return current
	}
	plain := apiServer{allowedSkew: kubernetesSkew, release: "the control plane"}
	for _, node := range cluster.Nodes.All(pass.Snapshot) {
		if minor, ok := kubeletMinor(node); ok && cluster.ControlPlane(node) {
			plain.minor = max(plain.minor, minor)
		}
	}
	return plain
}

// checkSkew makes one finding for each pool and kubelet version, since a held pool is behind as a whole.
func checkSkew(pass *checks.Pass) {
	type group struct {
		pool  *cluster.Pool
		minor int
	}
	server, behind := reference(pass), map[group][]string{}
	var order []group
	for _, node := range cluster.Nodes.All(pass.Snapshot) {
		if minor, ok := kubeletMinor(node); ok && server.minor-minor > server.allowedSkew {
			key := group{pass.Snapshot.PoolOf(node.Name), minor}
			if behind[key] == nil {
				order = append(order, key)
			}
			behind[key] = append(behind[key], node.Name)
		}
	}
	for _, key := range order {
		names := behind[key]
		finding := checks.Finding{
			Object: cluster.NodeRef(names[0]), Severity: checks.Warn,
			Message: fmt.Sprintf("the kubelet 1.%d on %s is %d minor versions behind the API server 1.%d of %s, which supports %d",
				key.minor, checks.List(names), server.minor-key.minor, server.minor, server.release, server.allowedSkew),
			Fix: checks.Advise("Update or replace these nodes first.", checks.Command("oc", "get", "nodes", "-o", "wide")),
		}
		if server.ahead {
			finding.Severity = checks.Block
		}
		if key.pool != nil && key.pool.Config != nil {
			finding.Object = cluster.MachineConfigPools.Ref(key.pool.Config)
			if key.pool.PausedByGate() {
				finding.Fix = checks.Advise(kubeletSkew.Fix, checks.Command("flightgate", "gate", "open", "--pool", key.pool.Name))
			} else if key.pool.Paused() {
				finding.Fix = checks.Advise(kubeletSkew.Fix, nodestate.Unpause(key.pool))
			}
		}
		finding.Identity = fmt.Sprint(finding.Object, key.minor)
		pass.Report(kubeletSkew, finding)
	}
}
