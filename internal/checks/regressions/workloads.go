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

func (c *comparison) compareWorkloads() {
	unready := sync.OnceValue(c.unreadyPods)
	for _, kind := range cluster.WorkloadKinds() {
		c.need(kind)
		before := c.before.Workloads[kind.Info().ID]
		gone := maps.Clone(before)
		for ref, now := range c.Snapshot.Replicas(kind) {
			was := before[ref.Path()]
			delete(gone, ref.Path())
			if now.Ready < min(was.Ready, now.Wanted) {
				c.reportShortfall(ref, was, now, unready()[ref])
			} else if now.Ready < was.Ready && ref.Kind == "DaemonSet" {
				c.checkShrunkDaemonSet(ref, was, now)
			}
		}
		for _, path := range slices.Sorted(maps.Keys(gone)) {
			namespace, name, _ := strings.Cut(path, "/")
			// Releases drop and rename their own workloads.
			if c.Snapshot.Coverage(kind).Covers(namespace) && !cluster.PlatformNamespace(namespace) {
				ref := cluster.Ref{Kind: kind.Info().Kind, Namespace: namespace, Name: name}
				c.Report(workloadGone, checks.Finding{Object: ref, Message: fmt.Sprintf("%s had %s and no longer exists", ref, checks.Count(int(gone[path].Ready), "ready replica"))})
			}
		}
	}
}

func (c *comparison) unreadyPods() map[cluster.Ref][]*corev1.Pod {
	unready := map[cluster.Ref][]*corev1.Pod{}
	for _, pod := range cluster.Pods.All(c.Snapshot) {
		if !cluster.PodReady(pod) && !cluster.PodFinished(pod) {
			workload := c.Snapshot.Workload(pod)
			unready[workload] = append(unready[workload], pod)
		}
	}
	return unready
}

func (c *comparison) reportShortfall(ref cluster.Ref, was, now cluster.Replicas, pods []*corev1.Pod) {
	if c.rebooting {
		c.Need(cluster.Pods, ref.Namespace)
		pods = slices.DeleteFunc(slices.Clone(pods), c.displaced)
		// Those that were unready in the baseline explain nothing new.
		if len(pods) <= int(max(0, now.Wanted-was.Ready)) {
			return
		}
	}
	finding := checks.Finding{
		Object: ref, Identity: ref.String(),
		Message: fmt.Sprintf("%s had %s and now has %d of %d", ref, checks.Count(int(was.Ready), "ready replica"), now.Ready, now.Wanted),
		Fix:     checks.Advise(fewerReplicas.Fix, checks.CommandOn("describe", ref)),
	}
	if len(pods) > 0 {
		pod := pods[max(0, slices.IndexFunc(pods, c.touched))]
		finding.Node = pod.Spec.NodeName
		finding.Message += fmt.Sprintf(". Pod %s: %s", pod.Name, nodestate.PodState(pod))
		finding.Fix = checks.Advise(fewerReplicas.Fix, checks.CommandOn("describe", cluster.Pods.Ref(pod)))
		finding.Related, finding.Causes = []cluster.Ref{cluster.Pods.Ref(pod)}, c.causesOf(pod)
		if !c.touched(pod) {
			finding.Severity = checks.Warn
		}
	}
	finding.Causes = append(finding.Causes, checks.Cause{Check: "pods", Object: ref})
	c.Report(fewerReplicas, finding)
}

// displaced reports whether a pod is unready only because a node is being updated.
func (c *comparison) displaced(pod *corev1.Pod) bool {
	node := cluster.Nodes.Get(c.Snapshot, "", pod.Spec.NodeName)
	return node == nil || c.OnSchedule(node) || nodestate.Starting(c.Pass, pod, node)
}

// touched reports whether the rollout may have moved or restarted a pod.
func (c *comparison) touched(pod *corev1.Pod) bool {
	return pod.Spec.NodeName == "" || c.Rolls(pod.Spec.NodeName) || !pod.CreationTimestamp.Time.Before(c.Baseline.CapturedAt)
}

func (c *comparison) causesOf(pod *corev1.Pod) []checks.Cause {
	causes := []checks.Cause{{Check: "cni", Object: cluster.Pods.Ref(pod)}, {Check: "storage", Object: cluster.Pods.Ref(pod)}}
	if node := pod.Spec.NodeName; node != "" {
		return append(causes, nodestate.NodeDown(node), checks.Cause{Check: "cni", Node: node}, checks.Cause{Reason: resourceLost.Name, Node: node})
	}
	return append(c.labelCauses(&pod.Spec), causes...)
}

func (c *comparison) labelCauses(spec *corev1.PodSpec) []checks.Cause {
	var causes []checks.Cause
	for _, d := range demandsOf(spec) {
		if nodes := c.lostLabels[d.key]; len(nodes) > 0 {
			causes = append(causes, checks.Cause{Check: "regressions", Reason: labelLost.Name, Node: nodes[0]})
		}
	}
	return causes
}

// checkShrunkDaemonSet catches a DaemonSet that looks healthy because it wants fewer pods since a label was lost.
func (c *comparison) checkShrunkDaemonSet(ref cluster.Ref, was, now cluster.Replicas) {
	causes := c.labelCauses(&cluster.DaemonSets.Get(c.Snapshot, ref.Namespace, ref.Name).Spec.Template.Spec)
	if len(causes) == 0 {
		return
	}
	c.Report(fewerReplicas, checks.Finding{
		Object: ref, Identity: ref.String(), Causes: causes, Severity: c.Touched(causes[0].Node, checks.Block),
		Message: fmt.Sprintf("%s had %s and now has %d, because it selects fewer nodes", ref, checks.Count(int(was.Ready), "ready pod"), now.Ready),
		Fix:     checks.Advise("Put back the label that it selects.", checks.CommandOn("get", ref, "-o", "wide")),
	})
}
