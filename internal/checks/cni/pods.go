package cni

import (
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	corev1helpers "k8s.io/component-helpers/scheduling/corev1"
	"k8s.io/klog/v2"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/nodestate"
)

// automaticTolerations are those that the DaemonSet controller gives every pod.
var automaticTolerations = []corev1.Toleration{
	{Key: corev1.TaintNodeNotReady, Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoExecute},
	{Key: corev1.TaintNodeUnreachable, Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoExecute},
	{Key: corev1.TaintNodeDiskPressure, Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoSchedule},
	{Key: corev1.TaintNodeMemoryPressure, Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoSchedule},
	{Key: corev1.TaintNodePIDPressure, Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoSchedule},
	{Key: corev1.TaintNodeUnschedulable, Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoSchedule},
}

func (d *daemon) tolerates(taint corev1.Taint) bool {
	spec := &d.Spec.Template.Spec
	by := func(tolerations []corev1.Toleration) bool {
		return corev1helpers.TolerationsTolerateTaint(klog.Logger{}, tolerations, &taint, true)
	}
	return taint.Effect == corev1.TaintEffectPreferNoSchedule || by(spec.Tolerations) || by(automaticTolerations) ||
		spec.HostNetwork && taint.Key == corev1.TaintNodeNetworkUnavailable
}

// admits reports whether the DaemonSet would make a pod for the node now.
func (d *daemon) admits(node *corev1.Node) bool {
	return d.selects(node) && !slices.ContainsFunc(node.Spec.Taints, func(taint corev1.Taint) bool { return !d.tolerates(taint) })
}

// ownNetwork reports whether a node gets its network from something other than a Linux DaemonSet.
func ownNetwork(node *corev1.Node) bool {
	_, dpu := node.Labels["network.operator.openshift.io/dpu"]
	return dpu || node.Labels[corev1.LabelOSStable] == "windows" || node.Labels["type"] == "virtual-kubelet" ||
		node.Labels["eks.amazonaws.com/compute-type"] == "fargate"
}

func (c *nodeCheck) checkPods() {
	for _, d := range c.daemons {
		if !d.selects(c.node) {
			continue
		}
		c.checkTaints(d)
		if !c.rebooting && !nodestate.Unreachable(c.node) {
			c.checkPod(d)
		}
	}
	c.checkLabels(network)
	c.checkLabels(multus)
}

func (c *nodeCheck) reportProblem(reason checks.Reason, d *daemon, finding checks.Finding) {
	// Pods come and go under new names, and the problem stays.
	finding.Identity = d.ref().Path() + "/" + c.node.Name
	finding.Related = []cluster.Ref{d.ref()}
	c.report(reason, finding)
	c.problems = append(c.problems, checks.Cause{Check: "cni", Reason: reason.Name, Node: c.node.Name})
}

func (c *nodeCheck) checkTaints(d *daemon) {
	taint, impairment, found := c.barrier(d)
	if !found {
		return
	}
	pod := d.pods[c.node.Name]
	finding := checks.Finding{
		Message: fmt.Sprintf("%s does not tolerate the taint %s on %s%s", d.ref(), taint.ToString(), c.node.Name, c.outlook(d)),
		Fix:     checks.Advise("Let the DaemonSet tolerate every taint, through its operator if it has one, or remove this taint.", c.untaint(taint)),
	}
	served := slices.ContainsFunc(c.daemons, func(other *daemon) bool { return other.role == d.role && other.admits(c.node) })
	switch {
	case impairment.Class != "":
		finding.Causes = []checks.Cause{impairment.Cause(c.node.Name)}
		finding.Fix = checks.Advise("Fix what the taint stands for, then remove it.", c.untaint(taint))
	case pod == nil && (d.role == addOn || served || !d.podsKnown || ownNetwork(c.node)):
		return
	case d.role == addOn || pod == nil && d.guessed && cluster.NodeReady(c.node):
		finding.Severity = checks.Warn
	}
	c.reportProblem(podCannotReturn, d, finding)
}

// barrier finds a lasting taint that keeps the DaemonSet's pod away. It prefers one that is a cause to one that is a result.
func (c *nodeCheck) barrier(d *daemon) (taint corev1.Taint, impairment nodestate.Impairment, found bool) {
	for _, candidate := range c.node.Spec.Taints {
		assessed, impaired := nodestate.Assess(c.Pass, c.node, candidate)
		if d.tolerates(candidate) || impaired && !assessed.Persistent {
			continue
		}
		// These follow the node's condition, and matter only when they keep away the pod that would clear it.
		if assessed.Class == nodestate.Lifecycle && (found || d.pods[c.node.Name] != nil || d.role == addOn) {
			continue
		}
		if !found || impairment.Class == nodestate.Lifecycle || impairment.Class == "" && impaired {
			taint, impairment, found = candidate, assessed, true
		}
	}
	return taint, impairment, found
}

func (c *nodeCheck) untaint(taint corev1.Taint) string {
	return checks.CommandOn("adm taint", cluster.NodeRef(c.node.Name), taint.Key+"-")
}

func (c *nodeCheck) outlook(d *daemon) string {
	if pod := d.pods[c.node.Name]; pod != nil {
		return fmt.Sprintf(", so its CNI pod %s will not be replaced", pod.Name)
	}
	return ", so it can make no pod there to write the CNI configuration"
}

// checkLabels reports a node that no DaemonSet of a needed role selects.
func (c *nodeCheck) checkLabels(needed role) {
	var nearest *daemon
	for _, d := range c.daemons {
		if d.role != needed {
			continue
		}
		if d.selects(c.node) {
			return
		}
		if nearest == nil || d.pods[c.node.Name] != nil || nearest.pods[c.node.Name] == nil && len(d.pods) > len(nearest.pods) {
			nearest = d
		}
	}
	if nearest == nil || ownNetwork(c.node) || nodestate.Joining(c.Pass, c.node) {
		return
	}
	node := cluster.NodeRef(c.node.Name)
	lacking, why := lackingLabels(nearest, c.node), "its node affinity leaves the node out"
	finding := checks.Finding{
		Fix:    checks.Advise("Compare the DaemonSet's node affinity with the node's labels.", checks.CommandOn("get", node, "--show-labels")),
		Causes: []checks.Cause{{Check: "regressions", Reason: "LabelLost", Node: c.node.Name}},
	}
	if len(lacking) > 0 {
		why, finding.Fix = "the node lacks the label "+checks.List(lacking), checks.CommandOn("label", node, append(lacking, "--overwrite")...)
	}
	finding.Message = fmt.Sprintf("%s does not select %s, because %s%s", nearest.ref(), c.node.Name, why, c.outlook(nearest))
	if nearest.guessed && nearest.pods[c.node.Name] == nil && cluster.NodeReady(c.node) {
		finding.Severity = checks.Warn
	}
	c.reportProblem(podCannotReturn, nearest, finding)
}

func lackingLabels(d *daemon, node *corev1.Node) []string {
	var lacking []string
	selector := d.Spec.Template.Spec.NodeSelector
	for _, key := range slices.Sorted(maps.Keys(selector)) {
		if value, ok := node.Labels[key]; !ok || value != selector[key] {
			lacking = append(lacking, key+"="+selector[key])
		}
	}
	return lacking
}

func (c *nodeCheck) checkPod(d *daemon) {
	pod := d.pods[c.node.Name]
	switch {
	case pod == nil && d.podsKnown && d.admits(c.node) && !nodestate.Joining(c.Pass, c.node):
		c.reportProblem(podMissing, d, checks.Finding{
			Message: fmt.Sprintf("%s has no pod on %s, although nothing on the node keeps it away", d.ref(), c.node.Name),
			Fix:     checks.Advise(podMissing.Fix, checks.CommandOn("describe", d.ref())),
			Causes:  []checks.Cause{{Check: "pods", Object: d.ref()}},
		})
	case pod == nil || cluster.PodReady(pod):
	case nodestate.Starting(c.Pass, pod, c.node):
		c.podStarting = true
		c.report(starting, checks.Finding{Object: cluster.Pods.Ref(pod), Identity: d.ref().Path() + "/" + c.node.Name, Message: c.unready(pod)})
	case d.role == addOn && kubeletSign(c.node) != "":
		// An add-on waits for the network's configuration, so its failure is a consequence, not a cause.
	default:
		ref := cluster.Pods.Ref(pod)
		finding := checks.Finding{
			Object: ref, Message: c.unready(pod),
			Fix: checks.Advise(podNotReady.Fix, checks.CommandOn("describe", ref), checks.Command("oc", "logs", pod.Name, "-n", pod.Namespace, "--all-containers", "--tail=50")),
		}
		if d.admits(c.node) {
			finding.Remedies = []checks.Remedy{{Action: checks.RestartCNIPod, Object: ref}}
		}
		c.reportProblem(podNotReady, d, finding)
	}
}

func (c *nodeCheck) unready(pod *corev1.Pod) string {
	return fmt.Sprintf("the CNI pod %s/%s on %s has been unready for %s: %s",
		pod.Namespace, pod.Name, c.node.Name, checks.Duration(nodestate.UnreadyFor(c.Snapshot, pod, c.node)), nodestate.PodState(pod))
}
