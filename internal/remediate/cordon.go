package remediate

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

var editCordon = editFields("unschedulable")

var uncordon = &action{
	name: checks.Uncordon, kinds: []cluster.Kind{cluster.Nodes}, relist: []cluster.Kind{cluster.Machines},
	edit: editCordon,
	propose: func(e evidence, change *Change) error {
		change.Summary = "uncordon " + change.Object.String()
		change.Before, change.After = editCordon.read(specOf(e.object), ""), Values{}
		if !e.node().Spec.Unschedulable {
			return alreadyDone("the node is not cordoned")
		}
		change.Caveat = "Whoever cordoned the node may still be working on it"
		if owner := cordonOwner(e); owner != "" {
			return refuse("the cordon belongs to %s", owner)
		}
		return nil
	},
	simulate: func(e evidence, fork *cluster.Builder) {
		node := e.node().DeepCopy()
		node.Spec.Taints = slices.DeleteFunc(node.Spec.Taints, func(taint corev1.Taint) bool { return taint.Key == corev1.TaintNodeUnschedulable })
		fork.Add(cluster.Nodes, node)
	},
}

// cordonOwner names the controller that is draining a node, or returns "".
func cordonOwner(e evidence) string {
	node := e.node()
	config := cluster.ConfigOf(node)
	if config.Updating() || strings.HasPrefix(config.DesiredDrain, "drain-") || config.DesiredDrain != config.LastAppliedDrain {
		return "MCO, which lifts it when the node's update ends"
	}
	if state := node.Annotations["sriovnetwork.openshift.io/state"]; state != "" && state != "Idle" {
		return "the SR-IOV operator"
	}
	for _, taint := range node.Spec.Taints {
		if owner := taintOwner(taint.Key); owner != "" && drainsNode(taint.Key) {
			return owner + " (taint " + taint.Key + ")"
		}
	}
	for _, machine := range cluster.Machines.All(e.Snapshot) {
		if ref := machine.Status.NodeRef; ref != nil && ref.Name == node.Name && machine.DeletionTimestamp != nil {
			return "the Machine API, which is deleting " + cluster.Machines.Ref(machine).String()
		}
	}
	return ""
}

func drainsNode(taint string) bool {
	return slices.ContainsFunc([]string{"medik8s.io/", "ToBeDeletedBy", "karpenter.sh/", "aws-node-termination-handler/"},
		func(mark string) bool { return strings.Contains(taint, mark) })
}
