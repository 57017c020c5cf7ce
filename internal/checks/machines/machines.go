// Package machines finds failed Machines, and health checks that would remediate a rebooting node.
package machines

import (
	"fmt"

	machinev1beta1 "github.com/openshift/api/machine/v1beta1"
	"k8s.io/utils/ptr"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/nodestate"
)

// Check is the machines check.
var Check = checks.Check{
	ID:       "machines",
	Category: "nodes",
	Question: "Has a Machine failed, or would a health check remediate a node that is only rebooting?",
	Doc: `A MachineHealthCheck or NodeHealthCheck cannot tell a reboot from a failure. One whose timeout on the Ready condition is shorter
than the configured reboot time blocks. One that is shorter than the reboot grace, or than twice the reboot time, warns: it would replace a slow
or broken node before a rollout gives up on it. Set the reboot time to what your hardware takes.

These are fine: a health check that is paused, that may remediate no node, that selects none which rolls, or that watches only
other conditions, as the built-in termination handler does. A NodeHealthCheck stands down while the cluster version progresses,
so in an upgrade it only warns, for the workers that roll after that.`,
	Reasons:  []checks.Reason{machineFailed, machineStuck, wouldRemediate},
	Requires: []cluster.Kind{cluster.Nodes},
	Uses:     []cluster.Kind{cluster.Machines, cluster.MachineHealthChecks, cluster.NodeHealthChecks},
	Run:      run,
}

var (
	machineFailed = checks.Reason{
		Name: "MachineFailed", Severity: checks.Block,
		Doc: "A Machine has failed, and nothing retries it. It blocks when it stands for a node that rolls, and otherwise warns.",
		Fix: "Fix what the error names, then delete the Machine so that its MachineSet makes another. A master's needs the etcd member replacement procedure.",
	}
	machineStuck = checks.Reason{
		Name: "MachineStuck", Severity: checks.Warn,
		Doc: "A Machine has been provisioning or deleting for longer than the join grace.",
		Fix: "Read its conditions and events: the cloud refuses, or the drain of its node is stalled.",
	}
	wouldRemediate = checks.Reason{
		Name: "WouldRemediate", Severity: checks.Block,
		Doc: "A health check would fence or replace a node before its reboot is over. It warns if that takes a slow reboot.",
		Fix: "Pause the health check for the rollout, or lengthen its timeout.",
	}
)

const machineNamespace = "openshift-machine-api"

func run(pass *checks.Pass) error {
	if pass.Snapshot.Lacks(cluster.Machines) && pass.Snapshot.Lacks(cluster.NodeHealthChecks) {
		pass.Skip("the cluster has no machines and no nodehealthchecks")
		return nil
	}
	pass.Need(cluster.Machines, machineNamespace)
	for _, machine := range cluster.Machines.All(pass.Snapshot) {
		checkMachine(pass, machine)
	}
	if pass.Scope.Phase == checks.Pre {
		return checkHealthChecks(pass)
	}
	return nil
}

// nodeOf names a Machine's node, or is "".
func nodeOf(machine *machinev1beta1.Machine) string {
	if machine.Status.NodeRef == nil {
		return ""
	}
	return machine.Status.NodeRef.Name
}

func checkMachine(pass *checks.Pass, machine *machinev1beta1.Machine) {
	// "machine" alone may mean Cluster API's.
	describe := checks.Command("oc", "describe", "machines.machine.openshift.io", machine.Name, "-n", machine.Namespace)
	finding := checks.Finding{Node: nodeOf(machine), Object: cluster.Machines.Ref(machine), Severity: checks.Warn}
	phase, since := ptr.Deref(machine.Status.Phase, ""), machine.CreationTimestamp.Time
	if machine.DeletionTimestamp != nil {
		phase, since = machinev1beta1.PhaseDeleting, machine.DeletionTimestamp.Time
	}
	switch age := pass.Snapshot.Age(since); {
	case phase == machinev1beta1.PhaseFailed:
		if cluster.Nodes.Get(pass.Snapshot, "", finding.Node) != nil {
			finding.Severity = pass.Touched(finding.Node, checks.Block)
		}
		finding.Message = nodestate.Join("Machine "+machine.Name+" has failed", string(ptr.Deref(machine.Status.ErrorReason, "")), ptr.Deref(machine.Status.ErrorMessage, ""))
		finding.Fix = checks.Advise(machineFailed.Fix, describe)
		pass.Report(machineFailed, finding)
	case (phase == machinev1beta1.PhaseProvisioning || phase == machinev1beta1.PhaseDeleting) && age > pass.Settings.JoinGrace:
		finding.Message = fmt.Sprintf("Machine %s has been %s for %s", machine.Name, phase, checks.Duration(age))
		finding.Fix = checks.Advise(machineStuck.Fix, describe)
		pass.Report(machineStuck, finding)
	}
}
