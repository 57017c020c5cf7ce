package nfs

import (
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/rehearsal"
)

// mostRelated keeps a report small when one server has thousands of clients.
const mostRelated = 50

// judge follows servers and their clients through the rehearsal.
type judge struct {
	pass      *checks.Pass
	result    *rehearsal.Result
	evictions map[*corev1.Pod]*rehearsal.Eviction
}

func newJudge(pass *checks.Pass, result *rehearsal.Result) *judge {
	j := &judge{pass: pass, result: result, evictions: map[*corev1.Pod]*rehearsal.Eviction{}}
	for _, e := range result.Evictions {
		j.evictions[e.Pod] = e
	}
	return j
}

func (j *judge) examine(s *share, at server) {
	ready := slices.DeleteFunc(slices.Clone(at.pods), func(pod *corev1.Pod) bool { return !cluster.PodReady(pod) })
	switch {
	case len(at.pods) == 0 && at.host != "":
		j.interruptedByReboot(s, at.host, "node "+at.host)
	case len(ready) == 0 && !slices.ContainsFunc(at.pods, j.comingUp):
		j.gone(s, at)
	case at.direct && len(ready) > 0:
		j.direct(s, ready[0])
	// With a second server behind the Service, one stays up.
	case len(ready) == 1 || len(ready) > 1 && !slices.ContainsFunc(ready, func(pod *corev1.Pod) bool { return pod.Spec.NodeName != ready[0].Spec.NodeName }):
		j.follow(s, ready[0], at.host != "")
	}
}

func (j *judge) comingUp(pod *corev1.Pod) bool {
	since, patience := pod.CreationTimestamp, j.pass.Settings.NotReadyGrace
	if changed := cluster.PodCondition(pod, corev1.PodReady).LastTransitionTime; !changed.IsZero() {
		since = changed
	}
	if j.pass.Scope.Underway {
		patience = j.pass.Settings.RebootGrace
	}
	return pod.DeletionTimestamp == nil && j.pass.Snapshot.Age(since.Time) <= patience
}

func (j *judge) gone(s *share, at server) {
	why, fix := at.missing, ""
	if len(at.pods) > 0 {
		ref := cluster.Pods.Ref(at.pods[0])
		why, fix = "its pod "+ref.Path()+" is not ready", checks.Advise("Mend the server", checks.CommandOn("describe", ref))
	}
	recycling := j.recyclers(s, fmt.Sprintf("its server %s is gone: %s", s.address, why), true)
	if len(s.clients) == 0 && recycling == len(s.volumes) {
		return
	}
	finding := checks.Finding{Severity: checks.Warn, Fix: fix, Message: fmt.Sprintf("the server %s of %s is gone: %s", s.address, s.title(), why)}
	if held := where(s.clients, func(c client) bool { return !c.soft && j.pass.Rolls(c.Spec.NodeName) }); len(held) > 0 {
		finding.Severity, finding.Node = checks.Block, held[0].Spec.NodeName
		finding.Message += fmt.Sprintf(". %s cannot drain, since %s cannot unmount it", finding.Node, listed(held))
	}
	j.report(serverGone, s, nil, finding)
}

func (j *judge) direct(s *share, pod *corev1.Pod) {
	ref := cluster.Pods.Ref(pod)
	finding := checks.Finding{
		Severity: checks.Warn, Node: pod.Spec.NodeName,
		Message: fmt.Sprintf("%s is mounted by the address of pod %s (%s), which changes whenever that pod is replaced", s.title(), ref.Path(), s.address),
		Fix: checks.Advise("Give the server a lasting address, then make the volume again with it",
			checks.CommandOn("expose", j.pass.Snapshot.Workload(pod), "--port=2049", "--name=nfs-stable")),
	}
	if _, rolls := j.result.Turn(pod.Spec.NodeName); rolls {
		j.recyclers(s, "its server is pod "+ref.Path()+", which the rollout takes from that address", false)
		inUse := len(s.clients) > 0 || slices.ContainsFunc(s.volumes, func(volume *corev1.PersistentVolume) bool { return volume.Status.Phase == corev1.VolumeBound })
		if finding.Message += ", as it will be when " + pod.Spec.NodeName + " rolls"; inUse {
			finding.Severity = checks.Block
		}
		if len(s.clients) > 0 {
			finding.Message += ". That hangs " + listed(s.clients) + " for good"
		}
	}
	j.report(podAddress, s, pod, finding)
}

// follow traces a server that has a lasting address. One that has its node's address is of no use anywhere else.
func (j *judge) follow(s *share, pod *corev1.Pod, onHost bool) {
	e, node, name := j.evictions[pod], pod.Spec.NodeName, "pod "+cluster.Pods.Ref(pod).Path()
	if e == nil {
		j.interruptedByReboot(s, node, name)
		return
	}
	lost := e.Fate == rehearsal.Lost || e.Fate == rehearsal.Stranded || onHost && e.Fate == rehearsal.Moves
	stays := lost || e.Fate == rehearsal.Waits
	if stays {
		j.recyclers(s, fmt.Sprintf("its server, %s, stops when %s drains", name, node), false)
	}
	clients := where(s.clients, func(c client) bool { return c.Pod != pod })
	beside := where(clients, func(c client) bool { return c.Spec.NodeName == node && !c.soft && j.evictions[c.Pod] != nil })
	switch {
	case stays && len(beside) > 0:
		j.report(besideClient, s, pod, checks.Finding{
			Node: node, Fix: j.stopFix(beside[0]),
			Message: fmt.Sprintf("%s will not drain: %s serves %s and cannot start elsewhere, and %s on the same node cannot unmount once it has stopped",
				node, name, s.title(), listed(beside)),
		})
	case lost && len(clients) > 0:
		why := "it may start on another node, at another address"
		if e.Obstacle != nil {
			why = e.Obstacle.Why
		}
		j.report(serverLost, s, pod, checks.Finding{
			Node: node, Message: fmt.Sprintf("%s serves %s and does not come back after %s drains: %s. That hangs %s", name, s.title(), node, why, listed(clients)),
		})
	default:
		j.interrupted(s, pod, node, name, e.At, e.Back)
	}
}

func (j *judge) stopFix(c client) string {
	workload := j.pass.Snapshot.Workload(c.Pod)
	if slices.Contains([]string{"Deployment", "DeploymentConfig", "StatefulSet", "ReplicaSet", "ReplicationController"}, workload.Kind) {
		return checks.Advise("Stop the client while the server still runs, and scale it up again afterwards", checks.CommandOn("scale", workload, "--replicas=0"))
	}
	return checks.Advise("Stop the client while the server still runs", checks.CommandOn("delete", cluster.Pods.Ref(c.Pod)))
}

func (j *judge) interruptedByReboot(s *share, node, name string) {
	if turn, rolls := j.result.Turn(node); rolls && j.result.Reboots {
		j.interrupted(s, nil, node, name, turn.Drained, turn.End)
	}
}

func (j *judge) interrupted(s *share, pod *corev1.Pod, node, name string, from, until int) {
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
		e := j.evictions[c.Pod]
		return e != nil && e.At >= from && e.At < until && !c.soft
	}); len(draining) > 0 {
		message += fmt.Sprintf(", and the drain of %s waits that long for %s to unmount", draining[0].Spec.NodeName, listed(draining))
	}
	j.report(serverInterrupted, s, pod, checks.Finding{Node: node, Message: message})
}

// recyclers reports the volumes whose recycler runs, or will, without a server. It returns their number.
func (j *judge) recyclers(s *share, why string, already bool) (reported int) {
	for _, volume := range s.volumes {
		if volume.Spec.PersistentVolumeReclaimPolicy != corev1.PersistentVolumeReclaimRecycle || !released(volume) && !j.releasedSoon(volume) {
			continue
		}
		ref, severity := cluster.PersistentVolumes.Ref(volume), checks.Block
		if !already {
			severity = j.result.Severity(severity)
		}
		j.pass.Report(recyclerOutlives, checks.Finding{
			Severity: severity, Object: ref,
			Message:  fmt.Sprintf("volume %s is to be recycled, and %s. Its recycler pod will hang on the mount", volume.Name, why),
			Fix:      checks.CommandOn("patch", ref, "-p", `{"spec":{"persistentVolumeReclaimPolicy":"Retain"}}`),
			Causes: []checks.Cause{{Check: "nfs", Reason: serverGone.Name, Object: s.object()}},
			Remedies: []checks.Remedy{{Action: checks.RetainVolume, Object: ref}},
		})
		reported++
	}
	return reported
}

// releasedSoon reports whether a volume's claim is being deleted, or goes with a pod that the rollout evicts.
func (j *judge) releasedSoon(volume *corev1.PersistentVolume) bool {
	ref := volume.Spec.ClaimRef
	if ref == nil || !j.pass.Need(cluster.PersistentVolumeClaims, ref.Namespace) {
		return false
	}
	claim := cluster.PersistentVolumeClaims.Get(j.pass.Snapshot, ref.Namespace, ref.Name)
	if claim == nil || ref.UID != "" && claim.UID != ref.UID {
		return volume.Status.Phase == corev1.VolumeBound
	}
	for _, owner := range claim.OwnerReferences {
		if pod := cluster.Pods.Get(j.pass.Snapshot, claim.Namespace, owner.Name); pod != nil && pod.UID == owner.UID && j.evictions[pod] != nil {
			return true
		}
	}
	return claim.DeletionTimestamp != nil
}

func (j *judge) report(reason checks.Reason, s *share, serverPod *corev1.Pod, finding checks.Finding) {
	if finding.Severity == "" {
		finding.Severity = reason.Severity
	}
	finding.Severity, finding.Object, finding.Identity = j.result.Severity(finding.Severity), s.object(), s.address
	if serverPod != nil {
		finding.Related = append(finding.Related, cluster.Pods.Ref(serverPod))
	}
	for _, c := range s.clients[:min(len(s.clients), mostRelated)] {
		finding.Related = append(finding.Related, cluster.Pods.Ref(c.Pod))
	}
	j.pass.Report(reason, finding)
}
