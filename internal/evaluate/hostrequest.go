package evaluate

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/evidence/probe"
	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/mco/hostrule"
)

// hostRequests says what the check host will want to know of each node. The function that it returns is not for concurrent use.
func hostRequests(pass *checks.Pass) func(*corev1.Node) probe.HostRequest {
	var rulePaths []string
	for _, rule := range hostrule.BuiltIn() {
		rulePaths = append(rulePaths, rule.Paths...)
	}
	for _, rule := range pass.Settings.HostRules {
		rulePaths = append(rulePaths, rule.Paths...)
	}
	byUpdate := map[[2]string]probe.HostRequest{}
	return func(node *corev1.Node) probe.HostRequest {
		update := [2]string{cluster.ConfigOf(node).Current}
		if pool := pass.Snapshot.PoolOf(node.Name); pool != nil {
			update[1] = pool.Target()
		}
		request, known := byUpdate[update]
		if !known {
			from, to := cluster.MachineConfigs.Get(pass.Snapshot, "", update[0]), cluster.MachineConfigs.Get(pass.Snapshot, "", update[1])
			request = probe.HostRequest{OnlyPaths: true, Paths: rulePaths, OthersFiles: from != nil && mco.HasOthersFiles(from)}
			if from != nil && to != nil && from != to {
				request.Paths = slices.Concat(rulePaths, mco.HostNeedsOf(from, to).Paths())
			}
			byUpdate[update] = request
		}
		if pass.Settings.EtcdBackups != "" && cluster.ControlPlane(node) {
			request.EtcdBackups, request.OthersFiles = pass.Settings.EtcdBackups, true
		}
		return request
	}
}
