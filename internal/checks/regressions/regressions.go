// Package regressions finds what is worse than in the baseline.
package regressions

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/health"
	"example.com/flightgate/internal/checks/internal/nodestate"
	"example.com/flightgate/internal/checks/internal/update"
)

// Check is the regressions check.
var Check = checks.Check{
	ID:       "regressions",
	Category: "workloads",
	Question: "What is worse than in the baseline?",
	Doc: `The check compares the cluster with the inventory in a pre-flight's report, and is skipped without one.
A kind that either side did not collect makes it unknown. With node facts on both sides it also compares CNI files, NFS mounts, and each node's disk and OS.

These are fine: whatever was already broken; a workload that was scaled down; what a node that is rebooting on schedule takes
with it; labels that nothing selects and that change with a release; ` + "`UpdateInProgress`" + ` and the taints that follow a node's
conditions; a CNI file whose content changed but not its network or plugins; and the operator condition that flightgate's pause causes.`,
	Reasons: []checks.Reason{
		fewerReplicas, workloadGone, nodeGone, nodeDown, labelLost, taintGained, resourceLost, operatorWorse, cniChanged, mountSilent, hostWorse,
		registryLost,
	},
	// None is required, so that a run with no baseline is skipped whatever it lacks. Listing them makes the pre-flight collect them.
	Uses: append(cluster.WorkloadKinds(), cluster.Nodes, cluster.ClusterOperators, cluster.Pods, cluster.Machines, cluster.NodeFacts),
	Run:  run,
}

var (
	fewerReplicas = checks.Reason{
		Name: "FewerReplicas", Severity: checks.Block,
		Doc: "A workload has fewer ready replicas than it had, and than it wants. It warns when the rollout has touched none of the unready pods.",
		Fix: "Find out why its pods are not ready.",
	}
	workloadGone = checks.Reason{
		Name: "WorkloadGone", Severity: checks.Warn,
		Doc: "A user's workload that had ready replicas no longer exists.",
		Fix: "Create it again, unless it was deleted on purpose.",
	}
	nodeGone = checks.Reason{
		Name: "NodeGone", Severity: checks.Block,
		Doc: "A node that was Ready no longer exists. It warns when another took its place, or when it was scaled away.",
		Fix: "Find out who deleted the Node, and whether its host is up and waiting for a certificate.",
	}
	nodeDown = checks.Reason{
		Name: "NodeDown", Severity: checks.Block,
		Doc: "A node that was Ready is not, and is not rebooting on schedule.",
		Fix: "Read the node's conditions and its kubelet's journal.",
	}
	labelLost = checks.Reason{
		Name: "LabelLost", Severity: checks.Block,
		Doc: "A node has lost a label, or a label's value, that pods select. It warns when none selects it.",
		Fix: "Put the label back, and also in the MachineSet or whatever else sets it, so that it lasts.",
	}
	taintGained = checks.Reason{
		Name: "TaintGained", Severity: checks.Block,
		Doc: "A node has gained a taint that keeps pods off it.",
		Fix: "Find out who set the taint, and remove it if it is not meant.",
	}
	resourceLost = checks.Reason{
		Name: "ResourceLost", Severity: checks.Block,
		Doc: "A node offers fewer devices, such as GPUs or virtual functions, or has lost its huge pages. It warns when CPU, memory or the like fell by more than a tenth.",
		Fix: "Look at the device plugin and the driver on the node, and at the kernel arguments and reservations that the rollout changed.",
	}
	operatorWorse = checks.Reason{
		Name: "OperatorWorse", Severity: checks.Block,
		Doc: "A ClusterOperator has become degraded or unavailable. It only warns while that is recent.",
		Fix: "Read the operator's conditions.",
	}
	cniChanged = checks.Reason{
		Name: "CNIChanged", Severity: checks.Block,
		Doc: "A directory on the node has lost its usable CNI configuration. It warns when another file, network or set of plugins has taken over.",
		Fix: "Restart the node's CNI pod, and see whether the rollout wrote to that directory.",
	}
	mountSilent = checks.Reason{
		Name: "MountSilent", Severity: checks.Block,
		Doc: "An NFS export that answered before no longer answers a node that has it mounted.",
		Fix: "Check the server, and the node's route and firewall to it.",
	}
)

// comparison is one run against a baseline.
type comparison struct {
	*checks.Pass
	before *cluster.Inventory
	// rebooting is set while MCO is updating a node of this rollout on schedule, which displaces pods.
	rebooting bool
	// lostLabels names the nodes that have lost each label key.
	lostLabels map[string][]string
}

func run(pass *checks.Pass) error {
	if pass.Baseline == nil || pass.Baseline.Inventory == nil {
		pass.Skip("there is no baseline")
		return nil
	}
	c := &comparison{
		Pass: pass, before: pass.Baseline.Inventory, lostLabels: map[string][]string{},
		rebooting: slices.ContainsFunc(cluster.Nodes.All(pass.Snapshot), func(node *corev1.Node) bool { return pass.OnSchedule(node) && pass.Rolls(node.Name) }),
	}
	c.compareNodes()
	c.compareFacts()
	c.compareWorkloads()
	c.compareOperators()
	return nil
}

// need records a gap unless both sides hold a kind whole.
func (c *comparison) need(kind cluster.Kind) {
	c.Need(kind)
	if id := kind.Info().ID; !c.before.Coverage[id].Whole() {
		c.Unknown(checks.Gap{Kind: id, Cause: "the baseline does not hold them all", Remedy: "take the baseline from a pre-flight that reads them, with regressions switched on"})
	}
}

func (c *comparison) compareOperators() {
	c.need(cluster.ClusterOperators)
	patience := update.PatienceOf(c.Pass)
	for _, operator := range cluster.ClusterOperators.All(c.Snapshot) {
		was := c.before.Operators[operator.Name]
		for _, problem := range health.Problems(c.Pass, patience, operator) {
			if problem.Severity == "" || !was.Available || was.Degraded && problem.Name == health.Degraded {
				continue
			}
			ref := cluster.ClusterOperators.Ref(operator)
			c.Report(operatorWorse, checks.Finding{
				Object: ref, Severity: problem.Severity,
				Message: nodestate.Join(fmt.Sprintf("operator %s has become %s", operator.Name, strings.ToLower(problem.Name)), problem.Condition.Reason, problem.Condition.Message),
				Fix:     checks.Advise(operatorWorse.Fix, checks.CommandOn("describe", ref)),
				Causes:  []checks.Cause{{Check: "operators", Object: ref}},
			})
		}
	}
}
