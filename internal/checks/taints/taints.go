// Package taints finds impairment taints that are not going away.
package taints

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/nodestate"
)

// Check is the taints check.
var Check = checks.Check{
	ID:       "taints",
	Category: "nodes",
	Question: "Does a node carry an impairment taint that is not going away?",
	Doc: `An impairment taint survives a reboot and keeps pods off the node, often the DaemonSet pods that the node needs.

A taint is persistent once it is older than the taint grace. Its age comes from its timestamp, else from the node
condition that it follows, the autoscaler's value, or the registration of the node. A taint whose age cannot be told counts as persistent.

These are fine: role, GPU and other site taints, ` + "`UpdateInProgress`" + `, the taint of a cordon (see ` + "`nodes`" + `), and
lifecycle taints on a node that is joining or rebooting on schedule. Memory and PID pressure only warn, since MCO ignores them.`,
	Reasons:  []checks.Reason{impairedVolumes, outOfService, lifecycle, cloud, remediation, configured, recent},
	Requires: []cluster.Kind{cluster.Nodes},
	Run:      run,
}

var (
	impairedVolumes = checks.Reason{
		Name: string(nodestate.ImpairedVolumes), Severity: checks.Block,
		Doc: "The AWS provider tainted the node when a volume did not attach in time. Nothing removes that taint.",
		Fix: "Once no volume is stuck attaching to the node, remove the taint.",
	}
	outOfService = checks.Reason{
		Name: string(nodestate.OutOfService), Severity: checks.Block,
		Doc: "An administrator or a fencing agent declared the node dead, so its pods are deleted and its volumes detached.",
		Fix: "This may be fencing. Remove the taint only once the node has been power-cycled and is healthy.",
	}
	lifecycle = checks.Reason{
		Name: string(nodestate.Lifecycle), Severity: checks.Block,
		Doc: "The node lifecycle controller has tainted the node for longer than the grace, because of one of its conditions.",
		Fix: "Fix the node's condition. The taint follows it, and comes back if it is removed by hand.",
	}
	cloud = checks.Reason{
		Name: string(nodestate.Cloud), Severity: checks.Block,
		Doc: "The cloud controller or a node agent has not initialised the node, the instance is shut down, or the autoscaler has not finished removing it.",
		Fix: "Look at the instance, and at the controller, agent or autoscaler that owns the taint.",
	}
	remediation = checks.Reason{
		Name: string(nodestate.Remediation), Severity: checks.Block,
		Doc: "A medik8s operator is fencing the node or holding it in maintenance.",
		Fix: "Let the remediation finish, or end the maintenance. Its operator then removes the taint.",
	}
	configured = checks.Reason{
		Name: string(nodestate.Configured), Severity: checks.Block,
		Doc: "The node has a taint that the configuration lists as an impairment.",
		Fix: "Fix what the taint stands for, then remove it.",
	}
	recent = checks.Reason{
		Name: "RecentTaint", Severity: checks.Info,
		Doc: "An impairment taint is still within its grace.",
		Fix: "Run the check again in a few minutes.",
	}
)

var reasons = map[nodestate.TaintClass]checks.Reason{
	nodestate.ImpairedVolumes: impairedVolumes, nodestate.OutOfService: outOfService, nodestate.Lifecycle: lifecycle,
	nodestate.Cloud: cloud, nodestate.Remediation: remediation, nodestate.Configured: configured,
}

func run(pass *checks.Pass) error {
	for _, node := range cluster.Nodes.All(pass.Snapshot) {
		for _, taint := range node.Spec.Taints {
			if impairment, ok := nodestate.Assess(pass, node, taint); ok && !impairment.Expected {
				report(pass, node, impairment)
			}
		}
	}
	return nil
}

func report(pass *checks.Pass, node *corev1.Node, impairment nodestate.Impairment) {
	taint := impairment.Taint
	finding := checks.Finding{
		Node: node.Name, Object: cluster.NodeRef(node.Name),
		// One key with two effects is one fault.
		Identity: node.Name + "/" + taint.Key,
		Message:  fmt.Sprintf("%s has the taint %s, which has no timestamp and so counts as persistent", node.Name, taint.ToString()),
	}
	if impairment.Dated {
		finding.Message = fmt.Sprintf("%s has had the taint %s for %s", node.Name, taint.ToString(), checks.Duration(impairment.Age))
	}
	if !impairment.Persistent {
		pass.Report(recent, finding)
		return
	}
	finding.Severity = pass.Touched(node.Name, checks.Block)
	harmless := impairment.Condition == corev1.NodeMemoryPressure || impairment.Condition == corev1.NodePIDPressure
	if harmless || taint.Effect == corev1.TaintEffectPreferNoSchedule {
		finding.Severity = checks.Warn
	}
	addFix(&finding, impairment)
	pass.Report(reasons[impairment.Class], finding)
}

// addFix offers to remove only those taints that no controller would put back.
func addFix(finding *checks.Finding, impairment nodestate.Impairment) {
	node, key, advice := finding.Object, impairment.Taint.Key, reasons[impairment.Class].Fix
	remove, describe := checks.CommandOn("adm taint", node, key+"-"), checks.CommandOn("describe", node)
	switch impairment.Class {
	case nodestate.ImpairedVolumes:
		finding.Fix = checks.Advise(advice, remove)
		finding.Remedies = []checks.Remedy{{Action: checks.RemoveVolumeTaint, Object: node}}
		finding.Causes = []checks.Cause{{Check: "storage", Reason: "AttachStuck", Node: node.Name}}
	case nodestate.OutOfService, nodestate.Configured:
		finding.Fix = checks.Advise(advice, remove)
		finding.Remedies = []checks.Remedy{{Action: checks.RemoveTaint, Object: node, Argument: key}}
	case nodestate.Lifecycle:
		finding.Fix = checks.Advise(advice, describe)
		finding.Causes = []checks.Cause{{Check: "nodes", Reason: string(impairment.Condition), Node: node.Name}, nodestate.NodeDown(node.Name)}
		if impairment.Stale {
			finding.Message += fmt.Sprintf(", although its %s condition is healthy", impairment.Condition)
			finding.Fix = checks.Advise("kube-controller-manager should have removed it. Check that it is running, then remove the taint.", remove)
			finding.Causes = nil
		}
	case nodestate.Cloud, nodestate.Remediation:
		finding.Fix = checks.Advise(advice, describe)
	}
}
