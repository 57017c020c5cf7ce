package regressions

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/nodestate"
)

// volatileLabels are prefixes of labels that a release, a kernel or a controller drops in the ordinary course of things.
var volatileLabels = []string{
	"beta.kubernetes.io/", "failure-domain.beta.kubernetes.io/", "feature.node.kubernetes.io/", "node.openshift.io/os_",
	"cpu-feature.node.kubevirt.io/", "cpu-model", "host-model-", "hyperv.node.kubevirt.io/", "machine-type.node.kubevirt.io/",
	"scheduling.node.kubevirt.io/", "nvidia.com/",
}

func (c *comparison) compareNodes() {
	c.need(cluster.Nodes)
	selected := sync.OnceValue(c.selectedLabels)
	var gone []string
	for _, name := range slices.Sorted(maps.Keys(c.before.Nodes)) {
		was, node := c.before.Nodes[name], cluster.Nodes.Get(c.Snapshot, "", name)
		if node == nil {
			gone = append(gone, name)
			continue
		}
		c.compareTaints(node, was)
		if c.OnSchedule(node) || nodestate.Leaving(c.Pass, node) {
			continue
		}
		c.compareLabels(node, was, selected)
		if cluster.NodeReady(node) {
			c.compareResources(node, was)
		} else if was.Ready {
			c.reportNode(nodeDown, node.Name, checks.Finding{
				Message: nodestate.Join(name+" was Ready and is not", cluster.NodeCondition(node, corev1.NodeReady).Message),
				Fix:     checks.Advise(nodeDown.Fix, checks.CommandOn("describe", cluster.NodeRef(name))),
				Causes:  []checks.Cause{nodestate.NodeDown(name)},
			})
		}
	}
	if c.Snapshot.Coverage(cluster.Nodes).Whole() {
		c.reportGone(gone)
	}
}

// reportNode goes by the pool that the node was in as well, since it may have lost its role with its labels.
func (c *comparison) reportNode(reason checks.Reason, node string, finding checks.Finding) {
	finding.Node, finding.Object = node, cluster.NodeRef(node)
	if finding.Severity == "" && !c.Rolls(node) {
		finding.Severity = nodestate.InPool(c.Pass, c.before.Nodes[node].Pool, reason.Severity)
	}
	c.Report(reason, finding)
}

func (c *comparison) reportGone(names []string) {
	// spare counts, by pool, the Ready nodes that have joined since.
	spare := map[string]int{}
	for _, pool := range c.Snapshot.Pools() {
		for _, node := range pool.Nodes {
			if _, known := c.before.Nodes[node.Name]; !known && cluster.NodeReady(node) {
				spare[pool.Name]++
			}
		}
	}
	for _, name := range names {
		was := c.before.Nodes[name]
		if !was.Ready {
			continue
		}
		finding := checks.Finding{
			Message: name + " was Ready and no longer exists",
			Fix:     checks.Advise(nodeGone.Fix, checks.Command("oc", "get", "events", "-A", "--field-selector", "involvedObject.name="+name)),
			Causes:  []checks.Cause{{Check: "csr", Node: name}, {Check: "machines", Node: name}},
		}
		if spare[was.Pool] > 0 {
			spare[was.Pool]--
			finding.Severity, finding.Message = checks.Warn, finding.Message+", but a new node has joined its pool"
		} else if c.scaledAway(was) {
			finding.Severity, finding.Message = checks.Warn, finding.Message+", and seems to have been scaled away"
		}
		c.reportNode(nodeGone, name, finding)
	}
}

// scaledAway reports whether the autoscaler had marked a node, or its Machine was deleted with it.
func (c *comparison) scaledAway(was cluster.NodeRecord) bool {
	namespace, name, managed := strings.Cut(was.Machine, "/")
	if managed && len(cluster.Machines.In(c.Snapshot, namespace)) > 0 && c.Snapshot.Coverage(cluster.Machines).Covers(namespace) {
		machine := cluster.Machines.Get(c.Snapshot, namespace, name)
		if machine == nil || machine.DeletionTimestamp != nil {
			return true
		}
	}
	return slices.ContainsFunc(was.Taints, func(taint string) bool { return strings.Contains(taint, "ClusterAutoscaler:") })
}

func (c *comparison) compareLabels(node *corev1.Node, was cluster.NodeRecord, selected func() labelUsers) {
	var lost []string
	var users []cluster.Ref
	for _, key := range slices.Sorted(maps.Keys(was.Labels)) {
		value, kept := node.Labels[key]
		if kept && value == was.Labels[key] {
			continue
		}
		user, needed := selected().of(key, was.Labels[key], value, kept)
		volatile := slices.ContainsFunc(volatileLabels, func(prefix string) bool { return strings.HasPrefix(key, prefix) })
		if needed {
			users = append(users, user)
			c.lostLabels[key] = append(c.lostLabels[key], node.Name)
		} else if kept || volatile {
			continue
		}
		lost = append(lost, key+"="+was.Labels[key])
	}
	if len(lost) == 0 {
		return
	}
	finding := checks.Finding{
		Message: fmt.Sprintf("%s has lost the label %s", node.Name, checks.List(lost)),
		Fix:     checks.Advise(labelLost.Fix, checks.CommandOn("label", cluster.NodeRef(node.Name), append(lost, "--overwrite")...)),
	}
	if len(users) > 0 {
		finding.Message += fmt.Sprintf(", which %s selects", users[0])
	} else {
		finding.Severity = checks.Warn
	}
	c.reportNode(labelLost, node.Name, finding)
}

func (c *comparison) compareTaints(node *corev1.Node, was cluster.NodeRecord) {
	for _, taint := range node.Spec.Taints {
		impairment, impaired := nodestate.Assess(c.Pass, node, taint)
		transient := taint.Effect == corev1.TaintEffectPreferNoSchedule || taint.Key == corev1.TaintNodeUnschedulable ||
			impairment.Class == nodestate.Lifecycle || impairment.Class == nodestate.Cloud && !impairment.Persistent
		if transient || slices.Contains(was.Taints, taint.Key+":"+string(taint.Effect)) || !impaired && c.OnSchedule(node) {
			continue
		}
		finding := checks.Finding{
			Identity: node.Name + "/" + taint.Key,
			Message:  fmt.Sprintf("%s has gained the taint %s", node.Name, taint.ToString()),
			Fix:      checks.Advise(taintGained.Fix, checks.CommandOn("adm taint", cluster.NodeRef(node.Name), taint.Key+"-")),
		}
		if impaired {
			// The taints check knows whether it is safe to remove.
			finding.Fix = checks.Advise(taintGained.Fix, checks.CommandOn("describe", cluster.NodeRef(node.Name)))
			finding.Causes = []checks.Cause{impairment.Cause(node.Name)}
		}
		c.reportNode(taintGained, node.Name, finding)
	}
}

func (c *comparison) compareResources(node *corev1.Node, was cluster.NodeRecord) {
	for _, name := range slices.Sorted(maps.Keys(was.Allocatable)) {
		before, now := was.Allocatable[name], node.Status.Allocatable[name]
		// The volume limits went with the in-tree cloud providers.
		if now.Cmp(before) >= 0 || strings.HasPrefix(string(name), corev1.ResourceAttachableVolumesPrefix) {
			continue
		}
		finding := checks.Finding{
			Identity: node.Name + "/" + string(name),
			Message:  fmt.Sprintf("%s offered %s of %s and now offers %s", node.Name, before.String(), name, now.String()),
			Fix:      checks.Advise(resourceLost.Fix, checks.CommandOn("describe", cluster.NodeRef(node.Name))),
		}
		if device := strings.Contains(string(name), "/"); !device && !now.IsZero() {
			if now.AsApproximateFloat64() >= 0.9*before.AsApproximateFloat64() {
				continue
			}
			finding.Severity = checks.Warn
		}
		c.reportNode(resourceLost, node.Name, finding)
	}
}
