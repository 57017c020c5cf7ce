package cni

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/nodestate"
)

// signs are what the kubelet, CRI-O, containerd, dockershim and Multus say when there is no configuration, in lower case.
var signs = []string{"networkpluginnotready", "no cni configuration file", "cni plugin not initialized", "cni config uninitialized", multusSign}

const multusSign = "readinessindicatorfile"

func saysNoConfig(message string) bool {
	said := strings.ToLower(message)
	return slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(said, sign) })
}

// kubeletSign returns the message in which a node says that it has no CNI configuration, or "".
func kubeletSign(node *corev1.Node) string {
	ready := cluster.NodeCondition(node, corev1.NodeReady)
	if ready.Status == corev1.ConditionTrue || !saysNoConfig(ready.Reason+" "+ready.Message) {
		return ""
	}
	return nodestate.Join(ready.Reason, ready.Message)
}

// checkConfig prefers node facts, which name the file, to the kubelet's Ready message.
func (c *nodeCheck) checkConfig() {
	sign := kubeletSign(c.node)
	if c.checkFacts() {
		return
	}
	if sign == "" {
		c.checkSandboxes()
		return
	}
	since := checks.Duration(nodestate.Since(c.Snapshot, c.node, corev1.NodeReady))
	message := fmt.Sprintf("%s has had no CNI configuration for %s: %s", c.node.Name, since, sign)
	if nodestate.Joining(c.Pass, c.node) || c.podStarting && len(c.problems) == 0 && nodestate.Blip(c.Pass, c.node, corev1.NodeReady) {
		c.report(starting, checks.Finding{Severity: checks.Warn, Message: message})
		return
	}
	// The kubelet sees only the runtime's directory.
	c.reportConfig(configMissing, message, multus)
}

// checkFacts reports whether the facts showed that the node has no usable configuration.
func (c *nodeCheck) checkFacts() bool {
	facts := cluster.NodeFacts.Get(c.Snapshot, "", c.node.Name)
	if facts == nil {
		return false
	}
	if facts.Unanswered != "" {
		c.gap(facts.Unanswered, facts.Remedy)
		return false
	}
	if boot := c.node.Status.NodeInfo.BootID; boot != "" && facts.BootID != "" && boot != facts.BootID {
		c.gap("its facts are from before its last reboot", checks.Advise("Probe the node again."))
		return false
	}
	var details []string
	reason, writer := configMissing, multus
	for _, dir := range facts.CNI {
		switch dir.Fault {
		case "":
			c.reportSkippedFiles(dir)
			continue
		case cluster.CNIUnreadable:
			c.gap(dir.Detail, checks.Advise("Run the probe as root on the node."))
			continue
		case cluster.CNIEmpty, cluster.CNIInvalid, cluster.CNIPluginMissing:
			reason = configBroken
		case cluster.CNIMissing:
		}
		details = append(details, dir.Detail)
		// Multus writes the runtime's directory, and only once the network has written the one that Multus reads.
		if dir.Reader == "multus" {
			writer = network
		}
	}
	if len(details) > 0 {
		c.reportConfig(reason, fmt.Sprintf("%s has no usable CNI configuration: %s", c.node.Name, strings.Join(details, "; ")), writer)
	}
	return len(details) > 0
}

func (c *nodeCheck) gap(cause, remedy string) {
	if c.Rolls(c.node.Name) {
		c.Unknown(checks.Gap{Kind: cluster.NodeFacts.Info().ID, Cause: c.node.Name + ": " + cause, Remedy: remedy})
	}
}

func (c *nodeCheck) reportSkippedFiles(dir cluster.CNIDirectory) {
	for _, file := range dir.Files {
		if file.Name == dir.Winner {
			return
		}
		if file.Fault != "" {
			c.report(configSkipped, checks.Finding{
				Identity: c.node.Name + dir.PathOf(file),
				Message:  fmt.Sprintf("%s uses %s on %s, because %s", dir.Reader, dir.Winner, c.node.Name, file.Detail),
				Fix:      checks.Advise(configSkipped.Fix, nodestate.OnHost(c.node.Name, "ls", "-l", dir.Path)),
			})
		}
	}
}

func (c *nodeCheck) reportConfig(reason checks.Reason, message string, writer role) {
	finding := checks.Finding{
		Message: message, Causes: c.problems,
		Fix: checks.Advise(reason.Fix, checks.Command("oc", "get", "pods", "-A", "-o", "wide", "--field-selector", "spec.nodeName="+c.node.Name)),
	}
	if pod := c.podToRestart(writer); pod != nil {
		ref := cluster.Pods.Ref(pod)
		finding.Fix = checks.Advise(reason.Fix, checks.CommandOn("delete", ref))
		finding.Remedies = []checks.Remedy{{Action: checks.RestartCNIPod, Object: ref}}
	}
	c.report(reason, finding)
}

// podToRestart picks an unready pod, else one of the role that writes the file, and never one that would not be replaced.
func (c *nodeCheck) podToRestart(writer role) *corev1.Pod {
	var chosen *corev1.Pod
	for _, d := range c.daemons {
		pod := d.pods[c.node.Name]
		switch {
		case d.role == addOn || !d.selects(c.node):
		case pod == nil || !d.admits(c.node):
			return nil
		case !cluster.PodReady(pod):
			return pod
		case chosen == nil || d.role == writer:
			chosen = pod
		}
	}
	return chosen
}
