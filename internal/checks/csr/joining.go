package csr

import (
	"fmt"
	"slices"
	"strings"

	machinev1beta1 "github.com/openshift/api/machine/v1beta1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/nodestate"
)

const (
	machineNamespace = "openshift-machine-api"
	machineRoleLabel = "machine.openshift.io/cluster-api-machine-role"
)

// machineIndex finds a Machine by the name of its node.
type machineIndex map[string]*machinev1beta1.Machine

func indexMachines(s *cluster.Snapshot) machineIndex {
	index := machineIndex{}
	for _, machine := range cluster.Machines.All(s) {
		for _, name := range hostNames(machine) {
			index[name] = machine
		}
	}
	return index
}

// hostNames lists the names under which a Machine's node is, or would be, registered.
func hostNames(machine *machinev1beta1.Machine) []string {
	var names []string
	if machine.Status.NodeRef != nil {
		names = append(names, machine.Status.NodeRef.Name)
	}
	for _, address := range machine.Status.Addresses {
		if address.Type == corev1.NodeInternalDNS || address.Type == corev1.NodeHostName {
			names = append(names, strings.TrimSuffix(address.Address, "."))
		}
	}
	return append(names, machine.Name)
}

// poolToJoin names the pool of a node that does not exist yet. The Machine may be nil.
func poolToJoin(s *cluster.Snapshot, machine *machinev1beta1.Machine) string {
	if machine != nil && s.Pool(machine.Labels[machineRoleLabel]) != nil {
		return machine.Labels[machineRoleLabel]
	}
	if s.Pool(cluster.AllNodesPool) != nil {
		return cluster.AllNodesPool
	}
	return "worker"
}

func reportSilentMachines(pass *checks.Pass, asked map[string]bool) {
	heardOf := func(name string) bool { return asked[name] || cluster.Nodes.Get(pass.Snapshot, "", name) != nil }
	for _, machine := range cluster.Machines.All(pass.Snapshot) {
		waiting := ptr.Deref(machine.Status.Phase, "") == machinev1beta1.PhaseProvisioned && machine.Status.NodeRef == nil && machine.DeletionTimestamp == nil
		age := pass.Snapshot.Age(machine.CreationTimestamp.Time)
		if !waiting || age <= pass.Settings.JoinGrace || slices.ContainsFunc(hostNames(machine), heardOf) {
			continue
		}
		pass.Report(noRequest, checks.Finding{
			Object:   cluster.Machines.Ref(machine),
			Severity: nodestate.InPool(pass, poolToJoin(pass.Snapshot, machine), checks.Block),
			Message:  fmt.Sprintf("Machine %s was made %s ago and is provisioned, but has no node and has asked for no certificate", machine.Name, checks.Duration(age)),
			Fix:      checks.Advise(noRequest.Fix, checks.Command("oc", "describe", "machines.machine.openshift.io", machine.Name, "-n", machine.Namespace)),
		})
	}
}

func reportSilentNodes(pass *checks.Pass, asked map[string]bool) {
	for _, node := range cluster.Nodes.All(pass.Snapshot) {
		silent := nodestate.Since(pass.Snapshot, node, corev1.NodeReady)
		if !nodestate.Unreachable(node) || asked[node.Name] || silent <= pass.Settings.JoinGrace || pass.OnSchedule(node) {
			continue
		}
		finding := checks.Finding{
			Node: node.Name, Object: cluster.NodeRef(node.Name), Severity: checks.Warn,
			Message: fmt.Sprintf("%s has been silent for %s and has asked for no certificate, so no approval will bring it back", node.Name, checks.Duration(silent)),
			Fix:     checks.Advise(noRequest.Fix, checks.Command("ssh", "core@"+node.Name, "sudo", "journalctl", "-u", "kubelet", "-n", "100")),
			Causes:  append(nodestate.CannotRejoin(node.Name), nodestate.NodeDown(node.Name)),
		}
		ready := cluster.NodeCondition(node, corev1.NodeReady)
		if ready.Status == "" || ready.Reason == "NodeStatusNeverUpdated" {
			finding.Severity = pass.Touched(node.Name, checks.Block)
			finding.Message = fmt.Sprintf("%s has waited %s to join: its kubelet has never reported, and has asked for no certificate", node.Name, checks.Duration(silent))
		}
		pass.Report(noRequest, finding)
	}
}
