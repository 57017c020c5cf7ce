// Package pods finds pods that their kubelet rejects, that loop, or that crash in the platform's namespaces.
package pods

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/nodestate"
)

// Check is the pods check.
var Check = checks.Check{
	ID:       "pods",
	Category: "workloads",
	Question: "Are pods rejected by their kubelet, or created and deleted in a loop?",
	Doc: `After a reboot a kubelet admits its pods again, and can reject them: NodeAffinity before it has its labels, or
UnexpectedAdmissionError before a device plugin is up. A rejected pod stays Failed. A controller replaces its own, and a bare one is lost.

A DaemonSet whose pods are created and deleted in a loop looks healthy, since each pod is only seconds old. The check
sees the loop in Events, and names the node and the failures behind it.

These are fine: pods that ran and failed, such as old installer pods and Jobs; a DaemonSet that is rolling out, following new nodes,
or was changed up to ten times in an hour; a loop that has ended in a pod which stays ready;
a few restarts after a reboot; and a user's crashing pods, which are the concern of ` + "`drain` and `regressions`" + `.`,
	Reasons:  []checks.Reason{barePodRejected, podRejected, daemonSetLoop, platformCrashLoop},
	Requires: []cluster.Kind{cluster.Pods},
	Uses:     []cluster.Kind{cluster.Events, cluster.DaemonSets, cluster.ReplicaSets, cluster.ReplicationControllers},
	Run:      run,
}

var (
	barePodRejected = checks.Reason{
		Name: "BarePodRejected", Severity: checks.Block,
		Doc: "The kubelet rejected a pod, or ended it for a shutdown, and no controller will replace it. It blocks after a rollout, and warns before one.",
		Fix: "Create the pod again from its own spec, and give it a controller.",
	}
	podRejected = checks.Reason{
		Name: "PodRejected", Severity: checks.Warn,
		Doc: "The kubelet rejected pods that their controller replaces. They stay as Failed until they are deleted.",
		Fix: "Delete the rejected pods.",
	}
	daemonSetLoop = checks.Reason{
		Name: "DaemonSetLoop", Severity: checks.Warn,
		Doc: "A DaemonSet's pods are created and deleted in a loop, which loads the API server and the kubelet.",
		Fix: "Fix what the events name. Look also for a label or taint that comes and goes, and for a second DaemonSet with the same selector.",
	}
	platformCrashLoop = checks.Reason{
		Name: "PlatformCrashLoop", Severity: checks.Warn,
		Doc: "A pod in a namespace of OpenShift or Kubernetes keeps crashing.",
		Fix: "Read the log of its last run.",
	}
)

func run(pass *checks.Pass) error {
	checkRejections(pass)
	checkCrashes(pass)
	pass.Need(cluster.Events)
	checkLoops(pass)
	return nil
}

// group is the pods of one workload on one node.
type group struct {
	workload cluster.Ref
	node     string
	pods     []*corev1.Pod
}

// groupPods groups pods so that one fault gives one finding, whose ID does not depend on the pods' names.
func groupPods(s *cluster.Snapshot, wanted func(*corev1.Pod) bool) []*group {
	var groups []*group
	byKey := map[string]*group{}
	for _, pod := range cluster.Pods.All(s) {
		if !wanted(pod) {
			continue
		}
		workload := s.Workload(pod)
		key := workload.String() + " " + pod.Spec.NodeName
		if byKey[key] == nil {
			byKey[key] = &group{workload: workload, node: pod.Spec.NodeName}
			groups = append(groups, byKey[key])
		}
		byKey[key].pods = append(byKey[key].pods, pod)
	}
	return groups
}

func checkCrashes(pass *checks.Pass) {
	crashing := func(pod *corev1.Pod) bool {
		if !cluster.PlatformNamespace(pod.Namespace) || pod.DeletionTimestamp != nil || nodestate.CrashLooping(pod) == nil {
			return false
		}
		node := cluster.Nodes.Get(pass.Snapshot, "", pod.Spec.NodeName)
		return node == nil || !pass.OnSchedule(node)
	}
	for _, group := range groupPods(pass.Snapshot, crashing) {
		pod := group.pods[0]
		container := nodestate.CrashLooping(pod)
		message := fmt.Sprintf("%s/%s on %s keeps crashing: container %s has restarted %d times", pod.Namespace, pod.Name, group.node, container.Name, container.RestartCount)
		if last := container.LastTerminationState.Terminated; last != nil {
			message += nodestate.Join(fmt.Sprintf(", last with exit code %d", last.ExitCode), last.Reason)
		}
		pass.Report(platformCrashLoop, checks.Finding{
			Node: group.node, Object: cluster.Pods.Ref(pod), Identity: group.workload.String() + " " + group.node,
			Related: slices.DeleteFunc([]cluster.Ref{group.workload}, func(ref cluster.Ref) bool { return ref.Kind == "Pod" }),
			Message: message,
			Fix:     checks.Advise(platformCrashLoop.Fix, checks.Command("oc", "logs", pod.Name, "-n", pod.Namespace, "-c", container.Name, "--previous")),
			Causes:  []checks.Cause{{Check: "cni", Object: cluster.Pods.Ref(pod)}, nodestate.NodeDown(group.node)},
		})
	}
}
