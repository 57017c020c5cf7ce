package host

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/mco/hostrule"
	"example.com/flightgate/internal/nodeconfig"
	"example.com/flightgate/internal/probeplan"
)

// plan says what the check will want to know of each node.
type plan struct {
	pass      *checks.Pass
	rulePaths []string
	byUpdate  map[[2]string]probeplan.HostRequest
}

func newPlan(pass *checks.Pass) probeplan.Plan {
	p := &plan{pass: pass, byUpdate: map[[2]string]probeplan.HostRequest{}}
	for _, rule := range hostrule.BuiltIn() {
		p.rulePaths = append(p.rulePaths, rule.Paths...)
	}
	for _, rule := range pass.Settings.HostRules {
		p.rulePaths = append(p.rulePaths, rule.Paths...)
	}
	return p
}

func (p *plan) Ask(node *corev1.Node, request *probeplan.Request) {
	snapshot, update := p.pass.Snapshot, [2]string{cluster.ConfigOf(node).Current}
	if pool := snapshot.PoolOf(node.Name); pool != nil {
		update[1] = pool.Target()
	}
	host, known := p.byUpdate[update]
	if !known {
		from, to := cluster.MachineConfigs.Get(snapshot, "", update[0]), cluster.MachineConfigs.Get(snapshot, "", update[1])
		host = probeplan.HostRequest{OnlyPaths: true, Paths: p.rulePaths, OthersFiles: from != nil && nodeconfig.HasOthersFiles(from)}
		if from != nil && to != nil && from != to {
			needs := nodeconfig.HostNeedsOf(from, to)
			host.Paths, host.Modules, host.PCIDevices = slices.Concat(p.rulePaths, needs.Paths()), needs.Modules, needs.PCIDevices
		}
		p.byUpdate[update] = host
	}
	if backups := p.pass.Settings.EtcdBackups; backups != "" && cluster.ControlPlane(node) {
		host.EtcdBackups, host.OthersFiles = backups, true
	}
	request.Host = host
}
