// Package nodes finds nodes that are not fit to roll.
package nodes

import (
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/nodestate"
	"example.com/flightgate/internal/mco"
)

// Check is the nodes check.
var Check = checks.Check{
	ID:       "nodes",
	Category: "nodes",
	Question: "Is every node Ready, free of pressure, schedulable and within the supported kubelet skew?",
	Doc: `MCO never updates a node that is not Ready, has disk pressure or has no network, so its pool never finishes. These block
when the rollout touches the node. Before a rollout they only warn until they have outlasted the grace.
A cordon warns here, and blocks in ` + "`pools`" + ` when it uses up maxUnavailable.

OpenShift supports a kubelet two minor versions behind the API server on an even release, and one behind on an odd release.

A node that is rebooting on schedule is fine, and so is the cordon that MCO or the autoscaler has put on it.`,
	Reasons:  []checks.Reason{notReady, diskPressure, networkUnavailable, memoryPressure, pidPressure, cordoned, sriovDrain, kubeletSkew},
	Requires: []cluster.Kind{cluster.Nodes},
	Run:      run,
}

var (
	notReady = checks.Reason{
		Name: "NotReady", Severity: checks.Block,
		Doc: "The node is not Ready, or its kubelet has stopped reporting.",
		Fix: "Read the kubelet's journal on the node. Delete the Node if its host is gone for good.",
	}
	diskPressure = checks.Reason{
		Name: string(corev1.NodeDiskPressure), Severity: checks.Block,
		Doc: "The node is short of disk space, so MCO counts it as unavailable.",
		Fix: "Free space under /var on the node.",
	}
	networkUnavailable = checks.Reason{
		Name: string(corev1.NodeNetworkUnavailable), Severity: checks.Block,
		Doc: "The node's network is not set up, so MCO counts it as unavailable.",
		Fix: "Look at the node's CNI pod, and at the cloud's routes to the node.",
	}
	memoryPressure = checks.Reason{
		Name: string(corev1.NodeMemoryPressure), Severity: checks.Warn,
		Doc: "The node is short of memory. It evicts pods, and may refuse those from other nodes.",
		Fix: "Move or limit the pods that use the most memory.",
	}
	pidPressure = checks.Reason{
		Name: string(corev1.NodePIDPressure), Severity: checks.Warn,
		Doc: "The node is running out of process IDs.",
		Fix: "Find the pod that leaks processes, and restart it.",
	}
	cordoned = checks.Reason{
		Name: "Cordoned", Severity: checks.Warn,
		Doc: "Somebody other than MCO has cordoned the node. MCO does not update it while it is.",
		Fix: "Uncordon the node if whoever cordoned it is done.",
	}
	sriovDrain = checks.Reason{
		Name: "SRIOVDrain", Severity: checks.Warn,
		Doc: "The SR-IOV operator is draining or rebooting the node, or is about to. It can interrupt MCO's update, and it unpauses the pool afterwards, whoever paused it.",
		Fix: "Let the SR-IOV operator finish first: every node's sync status is then Succeeded.",
	}
	kubeletSkew = checks.Reason{
		Name: "KubeletSkew", Severity: checks.Block,
		Doc: "The upgrade would leave kubelets further behind the API server than is supported. It warns when they already are and no minor upgrade is asked for.",
		Fix: "Let these nodes update to the cluster's release first: unpause their pool.",
	}
)

// pressures are the reasons that are named after a node condition.
var pressures = []checks.Reason{diskPressure, networkUnavailable, memoryPressure, pidPressure}

func run(pass *checks.Pass) error {
	for _, node := range cluster.Nodes.All(pass.Snapshot) {
		checkSRIOV(pass, node)
		if pass.OnSchedule(node) || nodestate.Leaving(pass, node) {
			continue
		}
		checkReadiness(pass, node)
		checkPressure(pass, node)
		checkCordon(pass, node)
	}
	checkSkew(pass)
	return nil
}

func conditionFinding(pass *checks.Pass, node *corev1.Node, kind corev1.NodeConditionType, reason checks.Reason, state string) checks.Finding {
	condition := cluster.NodeCondition(node, kind)
	since := checks.Duration(nodestate.Since(pass.Snapshot, node, kind))
	finding := checks.Finding{
		Node: node.Name, Object: cluster.NodeRef(node.Name), Severity: pass.Touched(node.Name, reason.Severity),
		Message: nodestate.Join(fmt.Sprintf("%s has %s for %s", node.Name, state, since), condition.Message),
		Fix:     checks.Advise(reason.Fix, checks.CommandOn("describe", cluster.NodeRef(node.Name))),
	}
	if nodestate.Blip(pass, node, kind) {
		finding.Severity = checks.Warn
	}
	return finding
}

func checkReadiness(pass *checks.Pass, node *corev1.Node) {
	if cluster.NodeReady(node) {
		return
	}
	state := "not been Ready"
	if cluster.ConfigOf(node).Updating() {
		state = "not come back from its update"
	}
	finding := conditionFinding(pass, node, corev1.NodeReady, notReady, state)
	finding.Causes = []checks.Cause{
		{Check: "cni", Reason: "ConfigMissing", Node: node.Name}, {Check: "cni", Reason: "ConfigBroken", Node: node.Name},
		{Check: "machines", Node: node.Name},
	}
	if nodestate.Unreachable(node) {
		finding.Causes = append(finding.Causes, checks.Cause{Check: "csr", Reason: "ClientPending", Node: node.Name})
		finding.Fix = checks.Advise(notReady.Fix, checks.Command("ssh", "core@"+node.Name, "sudo", "journalctl", "-u", "kubelet", "-n", "100"))
	} else {
		finding.Fix = checks.Advise(notReady.Fix, checks.Command("oc", "adm", "node-logs", node.Name, "-u", "kubelet", "--tail=100"))
	}
	pass.Report(notReady, finding)
}

func checkPressure(pass *checks.Pass, node *corev1.Node) {
	// Every condition of an unreachable node is Unknown, so these add no information.
	if nodestate.Unreachable(node) {
		return
	}
	for _, reason := range pressures {
		kind := corev1.NodeConditionType(reason.Name)
		if !mco.ConditionRaised(node, kind) {
			continue
		}
		finding := conditionFinding(pass, node, kind, reason, "had "+reason.Name)
		if kind == corev1.NodeNetworkUnavailable {
			finding.Causes = []checks.Cause{{Check: "cni", Node: node.Name}}
		}
		pass.Report(reason, finding)
	}
}

func checkCordon(pass *checks.Pass, node *corev1.Node) {
	config := cluster.ConfigOf(node)
	byMCO := config.Updating() || strings.HasPrefix(config.DesiredDrain, "drain-") || config.DesiredDrain != config.LastAppliedDrain ||
		config.Failing() && config.Current != config.Desired
	if !node.Spec.Unschedulable || byMCO || nodestate.SRIOVState(node) != "" {
		return
	}
	message := node.Name + " is cordoned, and not by MCO"
	if age := nodestate.CordonedFor(pass.Snapshot, node); age > 0 {
		message = fmt.Sprintf("%s has been cordoned for %s, and not by MCO", node.Name, checks.Duration(age))
	}
	pass.Report(cordoned, checks.Finding{
		Node: node.Name, Object: cluster.NodeRef(node.Name), Message: message,
		Fix:      checks.Advise(cordoned.Fix, checks.Command("oc", "adm", "uncordon", node.Name)),
		Remedies: []checks.Remedy{{Action: checks.Uncordon, Object: cluster.NodeRef(node.Name)}},
	})
}

func checkSRIOV(pass *checks.Pass, node *corev1.Node) {
	state := nodestate.SRIOVState(node)
	if state == "" {
		return
	}
	doing := "is about to drain"
	if node.Spec.Unschedulable || !strings.HasSuffix(state, "_Required") {
		doing = "is at work on"
	}
	finding := checks.Finding{
		Node: node.Name, Object: cluster.NodeRef(node.Name), Fix: checks.Advise(sriovDrain.Fix, nodestate.ShowSRIOV),
		Message: fmt.Sprintf("the SR-IOV operator %s %s (%s), and may reboot it or unpause its pool during an update", doing, node.Name, state),
	}
	if !pass.Rolls(node.Name) {
		finding.Severity = checks.Info
	}
	pass.Report(sriovDrain, finding)
}
