package disruption

import (
	"fmt"
	"regexp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/nodestate"
	"example.com/flightgate/internal/checks/internal/rehearsal"
)

// workload is the evictions of one workload's pods, in order.
type workload struct {
	ref       cluster.Ref
	evictions []*rehearsal.Eviction
}

func byWorkload(result *rehearsal.Result) []*workload {
	var workloads []*workload
	named := map[cluster.Ref]*workload{}
	for _, e := range result.Evictions {
		if e.Fate == rehearsal.Finished || e.Fate == rehearsal.Migrates || rehearsal.Own(e.Pod) {
			continue
		}
		if named[e.Workload] == nil {
			named[e.Workload] = &workload{ref: e.Workload}
			workloads = append(workloads, named[e.Workload])
		}
		named[e.Workload].evictions = append(named[e.Workload].evictions, e)
	}
	return workloads
}

func (w *workload) report(pass *checks.Pass, result *rehearsal.Result, outages []*rehearsal.Outage) {
	report := func(reason checks.Reason, node, message, fix string) {
		pass.Report(reason, checks.Finding{
			Severity: result.Severity(reason.Severity), Node: node, Object: w.ref, Message: message, Fix: fix,
			Identity: w.ref.String(), Causes: []checks.Cause{{Check: "drain", Object: w.ref}},
		})
	}
	first := w.evictions[0].Pod
	stranded, lost := w.with(rehearsal.Stranded), w.with(rehearsal.Lost)
	// A pod that is not ready today loses nothing by staying so.
	stranded = slices.DeleteFunc(stranded, func(e *rehearsal.Eviction) bool { return !cluster.PodReady(e.Pod) })
	if len(stranded) > 0 {
		obstacle := stranded[0].Obstacle
		reason := neverReturns
		inevitable := len(outages) > 0 && outages[len(outages)-1].Inevitable
		if obstacle.TooBig || inevitable && obstacle.Doubt == "" {
			reason.Severity = checks.Block
		}
		report(reason, stranded[0].Pod.Spec.NodeName, strandedMessage(w.ref, stranded, outages), advise(obstacle.Advice, obstacle.Command))
	}
	if rehearsal.Expendable(first) {
		return
	}
	switch {
	case len(lost) > 0:
		pod := lost[0].Pod
		report(podLost, pod.Spec.NodeName, fmt.Sprintf("the rollout deletes %s for good: %s", names(lost), lost[0].Obstacle.Why),
			checks.Advise("Let it finish, or save it to create it again", checks.CommandOn("get", cluster.Pods.Ref(pod), "-o", "yaml")))
	case w.ref.Kind == "Job":
		report(jobRestarts, first.Spec.NodeName, fmt.Sprintf("%s loses the work of %s and starts it again", w.ref, checks.Count(len(w.evictions), "running pod")), "")
		return
	case len(stranded) == 0 && len(outages) > 0:
		report(outage, outages[0].Node, outageMessage(w.ref, outages), w.outageFix(pass.Snapshot))
	}
	if volumes := keptOnDisk(first); len(volumes) > 0 {
		report(emptyDirLost, first.Spec.NodeName, fmt.Sprintf("the rollout deletes the emptyDir %s of %s", checks.List(volumes), names(w.evictions)), "")
	}
}

// outageFix replaces the usual advice, a second replica under a budget, where that would do harm.
func (w *workload) outageFix(snapshot *cluster.Snapshot) string {
	if w.ref.Kind == "VirtualMachineInstance" {
		return checks.Advise("Announce the downtime, or make the machine able to live-migrate")
	}
	shared := snapshot.SharedStorage(w.ref)
	if shared != "" && !rehearsal.PostgresInstance(w.evictions[0].Pod) {
		return checks.Advise("Announce the downtime. Another replica would share " + shared)
	}
	if w.evictions[0].Confined {
		return checks.Advise("Announce the downtime, or let it run on a second node")
	}
	return ""
}

func (w *workload) with(fate rehearsal.Fate) []*rehearsal.Eviction {
	return slices.DeleteFunc(slices.Clone(w.evictions), func(e *rehearsal.Eviction) bool { return e.Fate != fate })
}

func names(evictions []*rehearsal.Eviction) string {
	var paths []string
	for _, e := range evictions {
		paths = append(paths, cluster.Pods.Ref(e.Pod).Path())
	}
	return nodestate.NamePods(paths)
}

func advise(advice, command string) string {
	if advice == "" {
		return ""
	}
	if command == "" {
		return checks.Advise(advice)
	}
	return checks.Advise(advice, command)
}

func strandedMessage(ref cluster.Ref, stranded []*rehearsal.Eviction, outages []*rehearsal.Outage) string {
	loss := "ends the rollout " + checks.Count(len(stranded), "pod") + " short"
	if len(outages) > 0 && outages[len(outages)-1].Endless {
		loss = "goes down with " + outages[len(outages)-1].Node + " and stays down"
	}
	message := fmt.Sprintf("%s %s: %s", ref, loss, stranded[0].Obstacle.Why)
	if doubt := stranded[0].Obstacle.Doubt; doubt != "" {
		message += ". But " + doubt
	}
	return message
}

func outageMessage(ref cluster.Ref, outages []*rehearsal.Outage) string {
	longest := slices.MaxFunc(outages, func(a, b *rehearsal.Outage) int { return (a.End - a.Start) - (b.End - b.Start) })
	length := "until its replacement has started"
	switch {
	case longest.Endless:
		length = "and its replacement may not become ready"
	case longest.Batches == 1:
		length = "for 1 batch, about " + checks.Duration(time.Duration(longest.End-longest.Start)*time.Second)
	case longest.Batches > 1:
		length = fmt.Sprintf("for %d batches, about %s", longest.Batches, checks.Duration(time.Duration(longest.End-longest.Start)*time.Second))
	}
	message := fmt.Sprintf("%s has no ready replica when %s drains, %s", ref, longest.Node, length)
	if ref.Kind == "VirtualMachineInstance" {
		message = fmt.Sprintf("%s is shut down, and not migrated, when %s drains", ref, longest.Node)
	}
	if len(outages) > 1 {
		message += fmt.Sprintf("; it goes down %d times", len(outages))
	}
	return message
}

// injected matches the volumes that service meshes and secret agents add for their own use.
var injected = regexp.MustCompile(`^(istio|linkerd|vault|dapr|kuma|workload-socket|workload-certs|credential-socket)(-|$)`)

func keptOnDisk(pod *corev1.Pod) []string {
	// KubeVirt and CloudNativePG keep only sockets and scratch files there.
	if pod.Labels["kubevirt.io"] == "virt-launcher" || pod.Labels["cnpg.io/cluster"] != "" || rehearsal.PostgresInstance(pod) {
		return nil
	}
	var volumes []string
	for i := range pod.Spec.Volumes {
		volume := &pod.Spec.Volumes[i]
		if volume.EmptyDir != nil && volume.EmptyDir.Medium == corev1.StorageMediumDefault && !injected.MatchString(volume.Name) {
			volumes = append(volumes, volume.Name)
		}
	}
	return volumes
}
