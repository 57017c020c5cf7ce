// Package nodestate holds the judgements that several checks must make alike: which taints are impairments,
// and when a node's or a pod's trouble is only a blip.
package nodestate

import (
	"cmp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/redact"
)

// crashLoopRestarts is the count from which a container is in a crash loop. A few restarts follow every reboot.
const crashLoopRestarts = 5

// justRolled reports whether a rollout may have just updated a node. Its trouble is then the likely result, and gets no grace.
func justRolled(pass *checks.Pass, node *corev1.Node) bool {
	if pass.Scope.Phase == checks.Post || pass.Scope.Underway {
		return true
	}
	if cluster.ConfigOf(node).Current == "" || !pass.Need(cluster.MachineConfigPools) {
		return false
	}
	pool := pass.Snapshot.PoolOf(node.Name)
	if pool == nil || pool.Config == nil || !cluster.ConfigOf(node).At(pool.Target()) || !pool.Targeted(node) {
		return false
	}
	return pool.Config.Status.Configuration.Name != pool.Target() || pool.Layered() && len(pool.Pending()) > 0
}

// Since is how long a node's condition has had its status. An absent or undated one is as old as the node.
func Since(s *cluster.Snapshot, node *corev1.Node, kind corev1.NodeConditionType) time.Duration {
	return s.Age(cmp.Or(cluster.NodeCondition(node, kind).LastTransitionTime, node.CreationTimestamp).Time)
}

// Unreachable reports whether a node's kubelet is silent, so that nothing said of its pods is current.
func Unreachable(node *corev1.Node) bool {
	status := cluster.NodeCondition(node, corev1.NodeReady).Status
	return status != corev1.ConditionTrue && status != corev1.ConditionFalse
}

// Joining reports whether a node registered moments ago and is not Ready yet.
func Joining(pass *checks.Pass, node *corev1.Node) bool {
	age, down := pass.Snapshot.Age(node.CreationTimestamp.Time), Since(pass.Snapshot, node, corev1.NodeReady)
	if cluster.NodeReady(node) || max(age, down) > pass.Settings.NotReadyGrace {
		return false
	}
	// A young node that a rollout has rebooted is not joining. One that was never Ready has a condition as old as itself.
	return down >= age || !justRolled(pass, node)
}

// Blip reports whether a node's condition is too young to count.
func Blip(pass *checks.Pass, node *corev1.Node, kind corev1.NodeConditionType) bool {
	return Joining(pass, node) || Since(pass.Snapshot, node, kind) <= pass.Settings.NotReadyGrace && !justRolled(pass, node)
}

// UnreadyFor is how long a pod has been unready while its node was up.
func UnreadyFor(s *cluster.Snapshot, pod *corev1.Pod, node *corev1.Node) time.Duration {
	since := cmp.Or(cluster.PodCondition(pod, corev1.PodReady).LastTransitionTime, pod.CreationTimestamp)
	if pod.DeletionTimestamp != nil && cluster.PodCondition(pod, corev1.PodReady).Status == corev1.ConditionTrue {
		since = *pod.DeletionTimestamp
	}
	if cluster.NodeReady(node) {
		return min(s.Age(since.Time), Since(s, node, corev1.NodeReady))
	}
	return s.Age(since.Time)
}

// Starting reports whether an unready pod may yet come up by itself.
func Starting(pass *checks.Pass, pod *corev1.Pod, node *corev1.Node) bool {
	return CrashLooping(pod) == nil && UnreadyFor(pass.Snapshot, pod, node) <= pass.Settings.NotReadyGrace
}

// CrashLooping returns a container of the pod that keeps crashing, or nil.
func CrashLooping(pod *corev1.Pod) *corev1.ContainerStatus {
	for _, container := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		backingOff := container.State.Waiting != nil && container.State.Waiting.Reason == "CrashLoopBackOff"
		justCrashed := container.State.Terminated != nil && container.State.Terminated.ExitCode != 0
		if (backingOff || justCrashed) && container.RestartCount >= crashLoopRestarts && !cluster.PodFinished(pod) {
			return &container
		}
	}
	return nil
}

// PodState says in a few words why a pod is not ready, such as "container agent: ImagePullBackOff".
func PodState(pod *corev1.Pod) string {
	if pod.DeletionTimestamp != nil {
		return "Terminating"
	}
	scheduled := cluster.PodCondition(pod, corev1.PodScheduled)
	if scheduled.Status == corev1.ConditionFalse {
		return Join("unschedulable", scheduled.Message)
	}
	for _, container := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		if waiting := container.State.Waiting; waiting != nil && waiting.Reason != "" {
			return "container " + container.Name + ": " + waiting.Reason
		}
	}
	if pod.Status.Phase == corev1.PodRunning {
		return "running, but not passing its readiness probe"
	}
	return Join(string(pod.Status.Phase), pod.Status.Reason)
}

// Join puts colons between those parts that are not empty, on one line of bounded length.
func Join(parts ...string) string {
	const most = 400
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	line := []rune(strings.Join(strings.Fields(strings.Join(redact.Value(parts), ": ")), " "))
	if len(line) > most {
		return string(line[:most]) + "..."
	}
	return string(line)
}

// NamePods is "pod shop/web-0", or "pods shop/web-0 and shop/web-1".
func NamePods(paths []string) string {
	if len(paths) == 1 {
		return "pod " + paths[0]
	}
	return "pods " + checks.List(paths)
}

// NotProbed is why host and images are skipped without node facts. They share it, so that a report says it in one line.
const NotProbed = "disks, OS and registries were not looked at: add --probe"

// The caveats of a run without node facts. Every check that reads a node's files or mounts states the first.
var (
	DisksNotProbed      = checks.Caveat{Subject: "disks", Flag: "--probe"}
	RegistriesNotProbed = checks.Caveat{Subject: "registries", Flag: "--probe"}
)

// OnHost is the command that runs a program on a node. It needs a live kubelet, but no pod network.
func OnHost(node string, program ...string) string {
	return checks.Command(append([]string{"oc", "debug", "node/" + node, "--", "chroot", "/host"}, program...)...)
}

// InPool is severity for a pool that this rollout touches, and at most Warn for any other.
func InPool(pass *checks.Pass, pool string, severity checks.Severity) checks.Severity {
	if known := pass.Snapshot.Pool(pool); severity == checks.Block && known != nil && !pass.RollsPool(known) {
		return checks.Warn
	}
	return severity
}

// NodeDown describes the finding that a node is not Ready, as the cause of what follows from it.
func NodeDown(node string) checks.Cause {
	return checks.Cause{Check: "nodes", Reason: "NotReady", Node: node}
}

// Unpause is the command that lets a pool roll.
func Unpause(pool *cluster.Pool) string {
	return checks.CommandOn("patch", cluster.MachineConfigPools.Ref(pool.Config), "--type=merge", "-p", `{"spec":{"paused":false}}`)
}

// CannotRejoin describes the findings of the host check that keep a node's kubelet from being accepted.
func CannotRejoin(node string) (causes []checks.Cause) {
	for _, reason := range []string{"ClockOff", "HostnameChanges", "CertificateExpires"} {
		causes = append(causes, checks.Cause{Check: "host", Reason: reason, Node: node})
	}
	return causes
}
