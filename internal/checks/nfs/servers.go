package nfs

import (
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/nodestate"
	"example.com/flightgate/internal/checks/internal/rehearsal"
)

// mostRelated keeps a report small when one server has thousands of clients.
const mostRelated = 50

// nfsCheck follows servers and their clients through the rehearsal.
type nfsCheck struct {
	pass      *checks.Pass
	result    *rehearsal.Result
	evictions map[*corev1.Pod]*rehearsal.Eviction
}

func newJudge(pass *checks.Pass, result *rehearsal.Result) *nfsCheck {
	n := &nfsCheck{pass: pass, result: result, evictions: map[*corev1.Pod]*rehearsal.Eviction{}}
	for _, e := range result.Evictions {
		n.evictions[e.Pod] = e
	}
	return n
}

func (n *nfsCheck) examine(s *share, at server) {
	serving := slices.DeleteFunc(slices.Clone(at.pods), func(pod *corev1.Pod) bool { return !cluster.PodReady(pod) && !n.comingUp(pod) })
	switch {
	case len(at.pods) == 0 && at.host != "":
		n.interruptedByReboot(s, at.host, "node "+at.host)
	case len(serving) == 0:
		n.gone(s, at)
	case at.direct:
		n.direct(s, serving[0])
	default:
		if pod := n.lastServer(serving); pod != nil {
			n.follow(s, pod, at.host != "")
		}
	}
}

// lastServer returns the pod whose eviction leaves a Service with no server, or nil when one always stays up.
func (n *nfsCheck) lastServer(pods []*corev1.Pod) *corev1.Pod {
	lasting := slices.DeleteFunc(slices.Clone(pods), func(pod *corev1.Pod) bool { return neverReturns(n.evictions[pod]) })
	switch {
	case len(lasting) == 0:
		return slices.MaxFunc(pods, func(a, b *corev1.Pod) int { return n.evictions[a].At - n.evictions[b].At })
	case slices.ContainsFunc(lasting, func(pod *corev1.Pod) bool { return pod.Spec.NodeName != lasting[0].Spec.NodeName }):
		return nil
	}
	return lasting[0]
}

func neverReturns(e *rehearsal.Eviction) bool {
	return e != nil && (e.Fate == rehearsal.Lost || e.Fate == rehearsal.Stranded)
}

func (n *nfsCheck) comingUp(pod *corev1.Pod) bool {
	since, patience := pod.CreationTimestamp, n.pass.Settings.NotReadyGrace
	if changed := cluster.PodCondition(pod, corev1.PodReady).LastTransitionTime; !changed.IsZero() {
		since = changed
	}
	if n.pass.Scope.Underway {
		patience = n.pass.Settings.RebootGrace
	}
	return pod.DeletionTimestamp == nil && nodestate.CrashLooping(pod) == nil && n.pass.Snapshot.Age(since.Time) <= patience
}

func (n *nfsCheck) gone(s *share, at server) {
	why, fix := at.missing, ""
	if len(at.pods) > 0 {
		ref := cluster.Pods.Ref(at.pods[0])
		why, fix = "its pod "+ref.Path()+" is not ready", checks.Advise("Fix the server", checks.CommandOn("describe", ref))
	}
	finding := checks.Finding{Severity: checks.Warn, Fix: fix, Message: fmt.Sprintf("the server %s of %s is gone: %s", s.address, s.title(), why)}
	// If recyclers are the only clients, setting their volumes' reclaim policy to Retain is enough.
	var causes []checks.Cause
	if len(where(s.clients, recycler)) < len(s.clients) {
		causes = []checks.Cause{{Check: "nfs", Reason: serverGone.Name, Object: s.object()}}
	} else {
		for _, volume := range s.volumes {
			finding.Causes = append(finding.Causes, checks.Cause{Check: "nfs", Reason: recyclerOutlives.Name, Object: cluster.PersistentVolumes.Ref(volume)})
		}
	}
	recycling := n.recyclers(s, fmt.Sprintf("its server %s is gone: %s", s.address, why), true, causes...)
	if len(s.clients) == 0 && recycling == len(s.volumes) {
		return
	}
	held := where(s.clients, func(c client) bool { return !c.soft && n.pass.Rolls(c.Spec.NodeName) })
	if len(held) > 0 {
		finding.Severity, finding.Node = checks.Block, held[0].Spec.NodeName
		for _, c := range held {
			finding.Stalls = append(finding.Stalls, c.Spec.NodeName)
		}
		finding.Message += fmt.Sprintf(". That hangs %s, so %s cannot drain", listed(held), finding.Node)
	}
	n.report(serverGone, s, nil, finding)
}

func (n *nfsCheck) direct(s *share, pod *corev1.Pod) {
	ref := cluster.Pods.Ref(pod)
	finding := checks.Finding{
		Severity: checks.Warn, Node: pod.Spec.NodeName,
		Message: fmt.Sprintf("%s is mounted by the address of pod %s (%s), which changes whenever that pod is replaced", s.title(), ref.Path(), s.address),
		Fix: checks.Advise("Give the server a lasting address, then make the volume again with it",
			checks.CommandOn("expose", n.pass.Snapshot.Workload(pod), "--port=2049", "--name=nfs-stable")),
	}
	if _, rolls := n.result.Turn(pod.Spec.NodeName); rolls {
		n.recyclers(s, "its server is pod "+ref.Path()+", which the rollout takes from that address", false)
		inUse := len(s.clients) > 0 || slices.ContainsFunc(s.volumes, func(volume *corev1.PersistentVolume) bool { return volume.Status.Phase == corev1.VolumeBound })
		if finding.Message += ", as it will be when " + pod.Spec.NodeName + " rolls"; inUse {
			finding.Severity = checks.Block
		}
		if len(s.clients) > 0 {
			finding.Message += ". That hangs " + listed(s.clients) + " for good"
		}
	}
	n.report(podAddress, s, pod, finding)
}

// follow traces where a server with a stable address moves. One that uses its node's address cannot serve from another node.
func (n *nfsCheck) follow(s *share, pod *corev1.Pod, onHost bool) {
	e, node, name := n.evictions[pod], pod.Spec.NodeName, "pod "+cluster.Pods.Ref(pod).Path()
	if e == nil {
		n.interruptedByReboot(s, node, name)
		return
	}
	if e.Fate == rehearsal.Migrates {
		return
	}
	lost := neverReturns(e) || onHost && e.Fate == rehearsal.Moves
	stays := lost || e.Fate == rehearsal.Waits
	if stays {
		n.recyclers(s, fmt.Sprintf("its server, %s, stops when %s drains", name, node), false)
	}
	clients := where(s.clients, func(c client) bool { return c.Pod != pod })
	beside := where(clients, func(c client) bool { return c.Spec.NodeName == node && !c.soft && n.evictions[c.Pod] != nil })
	arriving := n.movedTo(node, clients)
	switch {
	case stays && len(beside) > 0:
		n.report(besideClient, s, pod, checks.Finding{
			Node: node, Stalls: []string{node}, Fix: n.stopFix(beside[0]),
			Message: fmt.Sprintf("%s will not drain: %s serves %s and cannot start elsewhere, and %s on the same node cannot unmount once it has stopped",
				node, name, s.title(), listed(beside)),
		})
	case lost && len(clients) > 0:
		why := "it may start on another node, at another address"
		if e.Obstacle != nil {
			why = e.Obstacle.Why
		}
		n.report(serverLost, s, pod, checks.Finding{
			Node: node, Message: fmt.Sprintf("%s serves %s and does not come back after %s drains: %s. That hangs %s", name, s.title(), node, why, listed(clients)),
		})
	case stays && len(arriving) > 0:
		n.report(besideClient, s, pod, checks.Finding{
			Severity: checks.Warn, Node: node, Stalls: []string{node}, Fix: n.stopFix(arriving[0]),
			Message: fmt.Sprintf("%s may not drain: %s serves %s and cannot start elsewhere, and an earlier drain may put %s beside it, unable to unmount once it has stopped",
				node, name, s.title(), listed(arriving)),
		})
	default:
		n.interrupted(s, pod, node, name, e.At, e.Back)
	}
}

// movedTo returns the clients with a hard mount whose replacements are on a node when it is drained.
func (n *nfsCheck) movedTo(node string, clients []client) []client {
	evicted := map[string]bool{}
	if turn, rolls := n.result.Turn(node); rolls {
		for _, move := range turn.Moves {
			evicted[move.Pod] = true
		}
	}
	return where(clients, func(c client) bool { return !c.soft && evicted[cluster.Pods.Ref(c.Pod).Path()] })
}

func (n *nfsCheck) stopFix(c client) string {
	workload := n.pass.Snapshot.Workload(c.Pod)
	if slices.Contains([]string{"Deployment", "DeploymentConfig", "StatefulSet", "ReplicaSet", "ReplicationController"}, workload.Kind) {
		return checks.Advise("Stop the client while the server still runs, and scale it up again afterwards", checks.CommandOn("scale", workload, "--replicas=0"))
	}
	return checks.Advise("Stop the client while the server still runs", checks.CommandOn("delete", cluster.Pods.Ref(c.Pod)))
}

func (n *nfsCheck) interruptedByReboot(s *share, node, name string) {
	if turn, rolls := n.result.Turn(node); rolls && n.result.Reboots {
		n.interrupted(s, nil, node, name, turn.Drained, turn.End)
	}
}

func (n *nfsCheck) interrupted(s *share, pod *corev1.Pod, node, name string, from, until int) {
	clients := where(s.clients, func(c client) bool { return c.Pod != pod })
	if len(clients) == 0 {
		return
	}
	length := "until it is ready again"
	if until > from {
		length = "for about " + checks.Duration(time.Duration(until-from)*time.Second)
	}
	message := fmt.Sprintf("%s serves %s and is down %s when %s rolls. That pauses %s", name, s.title(), length, node, listed(clients))
	if draining := where(clients, func(c client) bool {
		e := n.evictions[c.Pod]
		return e != nil && e.At >= from && e.At < until && !c.soft
	}); len(draining) > 0 {
		message += fmt.Sprintf(", and the drain of %s waits until then for %s to unmount", draining[0].Spec.NodeName, listed(draining))
	}
	if left := leftBehind(n.evictions[pod]); left != "" {
		message += fmt.Sprintf(". The new server starts without what is in its %s", left)
	}
	n.report(serverInterrupted, s, pod, checks.Finding{Node: node, Message: message})
}

// leftBehind names the storage that an evicted server loses when it has no claim to keep its exports on, or is "".
func leftBehind(e *rehearsal.Eviction) (left string) {
	if e == nil {
		return ""
	}
	for _, volume := range e.Pod.Spec.Volumes {
		switch {
		case volume.PersistentVolumeClaim != nil:
			return ""
		case volume.HostPath != nil && e.Fate == rehearsal.Moves:
			left = "hostPath " + volume.HostPath.Path
		case volume.EmptyDir != nil && left == "":
			left = "emptyDir " + volume.Name
		}
	}
	return left
}

func (n *nfsCheck) report(reason checks.Reason, s *share, serverPod *corev1.Pod, finding checks.Finding) {
	if finding.Severity == "" {
		finding.Severity = reason.Severity
	}
	finding.Severity, finding.Object, finding.Identity = n.result.Severity(finding.Severity), s.object(), s.address
	if serverPod != nil {
		finding.Related = append(finding.Related, cluster.Pods.Ref(serverPod))
	}
	for _, c := range s.clients[:min(len(s.clients), mostRelated)] {
		finding.Related = append(finding.Related, cluster.Pods.Ref(c.Pod))
	}
	n.pass.Report(reason, finding)
}
