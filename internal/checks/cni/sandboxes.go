package cni

import (
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/nodestate"
)

// sandboxFailures returns, by pod, a current Event that blames a missing configuration.
func sandboxFailures(pass *checks.Pass) map[cluster.Ref]*corev1.Event {
	s, failures := pass.Snapshot, map[cluster.Ref]*corev1.Event{}
	for _, event := range cluster.Events.All(s) {
		sandbox := event.Reason == "FailedCreatePodSandBox" || event.Reason == "NetworkNotReady"
		if sandbox && s.Age(nodestate.LastSeen(event)) <= nodestate.StillGoing && saysNoConfig(event.Message) && pass.Need(cluster.Pods, event.Namespace) {
			failures[cluster.Ref{Kind: event.InvolvedObject.Kind, Namespace: event.Namespace, Name: event.InvolvedObject.Name}] = event
		}
	}
	return failures
}

// checkSandboxes finds a node that stays Ready without a configuration, from the pods that wait there for a network.
func (c *nodeCheck) checkSandboxes() {
	if !cluster.NodeReady(c.node) {
		return
	}
	up := nodestate.Since(c.Snapshot, c.node, corev1.NodeReady)
	for _, pod := range c.Snapshot.PodsOn(c.node.Name) {
		waiting := pod.Status.Phase == corev1.PodPending && pod.Status.PodIP == "" && !pod.Spec.HostNetwork && pod.DeletionTimestamp == nil
		if !waiting || nodestate.Starting(c.Pass, pod, c.node) {
			continue
		}
		c.Need(cluster.Events, pod.Namespace)
		event := c.sandboxFailures[cluster.Pods.Ref(pod)]
		// Every boot brings such Events, until the CNI pod has written its file.
		if event == nil || up-c.Snapshot.Age(nodestate.LastSeen(event)) <= c.Settings.NotReadyGrace {
			continue
		}
		if uid := event.InvolvedObject.UID; uid != "" && uid != pod.UID {
			continue
		}
		writer := multus
		if strings.Contains(strings.ToLower(event.Message), multusSign) {
			writer = network
		}
		c.reportConfig(configMissing, nodestate.Join(
			fmt.Sprintf("%s is Ready, but has no CNI configuration with which to start pod %s", c.node.Name, cluster.Pods.Ref(pod).Path()), event.Message), writer)
		return
	}
}
