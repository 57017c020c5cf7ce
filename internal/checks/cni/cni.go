// Package cni finds nodes that have lost their pod network, or would lose it in a reboot.
package cni

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/nodestate"
)

// Check is the cni check.
var Check = checks.Check{
	ID:       "cni",
	Category: "nodes",
	Question: "Has every node its CNI configuration, and will it get it back after a reboot?",
	Doc: `A CNI pod writes its node's network configuration, and on OpenShift that file does not survive a reboot. The check reads:

- the kubelet's and the runtime's own signs of a missing configuration (CRI-O, containerd, dockershim, Multus), in the node's
  Ready condition and in the Events of pods that wait for a network;
- whether every node has a ready pod of each CNI DaemonSet;
- whether that pod could come back, given the node's taints and labels;
- with ` + "`--probe` or `--node-facts`" + `, the files themselves. Without them it judges from the API alone, where a node can look Ready with no file.

It knows Multus, OVN-Kubernetes, OpenShift SDN, Calico, Cilium, Flannel and a few more by name, others by a writable mount of a
CNI configuration directory, and those that the configuration lists. Recognising none never blocks.

These are fine: a pod that has only just become unready, a node that is joining or rebooting on schedule, Windows and virtual nodes,
and an add-on such as a service mesh's plugin that leaves some nodes out.`,
	Reasons:  []checks.Reason{podCannotReturn, podMissing, podNotReady, configMissing, configBroken, configSkipped, starting},
	Requires: []cluster.Kind{cluster.Nodes},
	Uses:     []cluster.Kind{cluster.DaemonSets, cluster.Pods, cluster.Events, cluster.NodeFacts},
	Run:      run,
}

var (
	podCannotReturn = checks.Reason{
		Name: "PodCannotReturn", Severity: checks.Block,
		Doc: "A taint that a CNI DaemonSet does not tolerate, or a label that it needs, keeps its pod off the node. A pod that still runs there will not be replaced.",
		Fix: "Remove the taint or restore the label, or let the DaemonSet tolerate every taint.",
	}
	podMissing = checks.Reason{
		Name: "PodMissing", Severity: checks.Block,
		Doc: "A CNI DaemonSet should have a pod on the node, and has none.",
		Fix: "The DaemonSet's events say why it cannot create the pod.",
	}
	podNotReady = checks.Reason{
		Name: "PodNotReady", Severity: checks.Block,
		Doc: "A CNI pod stays unready. The readiness probes of OVN and SDN test for their configuration file.",
		Fix: "Read the pod's log. Deleting the pod makes its successor write the configuration again.",
	}
	configMissing = checks.Reason{
		Name: "ConfigMissing", Severity: checks.Block,
		Doc: "The node has no CNI configuration, so no pod with a network of its own can start there.",
		Fix: "The node's CNI pod writes the configuration when it starts: get it running, or restart it.",
	}
	configBroken = checks.Reason{
		Name: "ConfigBroken", Severity: checks.Block,
		Doc: "The node's CNI configuration is empty or invalid, or names a plugin that has no binary.",
		Fix: "Restart the node's CNI pod, which writes the file and the binaries again. If a MachineConfig wrote the file, fix that.",
	}
	configSkipped = checks.Reason{
		Name: "ConfigSkipped", Severity: checks.Warn,
		Doc: "The file that should win is unusable, so a later one is used and pods may join another network.",
		Fix: "Fix or remove the unusable file.",
	}
	starting = checks.Reason{
		Name: "Starting", Severity: checks.Info,
		Doc: "A CNI pod has only just become unready. It warns when the node has no configuration meanwhile.",
		Fix: "Run the check again in a few minutes.",
	}
)

func run(pass *checks.Pass) error {
	daemons, failures := findDaemons(pass), sandboxFailures(pass)
	if len(cluster.NodeFacts.All(pass.Snapshot)) == 0 {
		pass.Caveat(nodestate.DisksNotProbed)
		pass.Note("Judged from the API alone. --probe also reads the CNI files.")
	}
	for _, node := range cluster.Nodes.All(pass.Snapshot) {
		subject := &nodeCheck{Pass: pass, node: node, daemons: daemons, sandboxFailures: failures, rebooting: pass.OnSchedule(node)}
		subject.checkPods()
		if !subject.rebooting {
			subject.checkConfig()
		}
	}
	return nil
}

// nodeCheck judges one node.
type nodeCheck struct {
	*checks.Pass
	node      *corev1.Node
	daemons   []*daemon
	rebooting bool
	// sandboxFailures covers the pods of every node.
	sandboxFailures map[cluster.Ref]*corev1.Event
	// problems describes the findings about the node's CNI pods, which explain a missing configuration.
	problems []checks.Cause
	// podStarting is set when a pod may be about to write the configuration.
	podStarting bool
}

func (c *nodeCheck) report(reason checks.Reason, finding checks.Finding) {
	finding.Node = c.node.Name
	if finding.Object == (cluster.Ref{}) {
		finding.Object = cluster.NodeRef(c.node.Name)
	}
	if finding.Severity == "" {
		finding.Severity = c.Touched(c.node.Name, reason.Severity)
	}
	// A CNI pod needs its kubelet's identity, and a disk to write to.
	if reason.Name == podNotReady.Name || reason.Name == configMissing.Name {
		finding.Causes = slices.Concat(finding.Causes, nodestate.CannotRejoin(c.node.Name), []checks.Cause{{Check: "host", Reason: "DeviceAbsent", Node: c.node.Name}})
	}
	c.Report(reason, finding)
}
