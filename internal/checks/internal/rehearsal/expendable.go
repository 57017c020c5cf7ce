package rehearsal

import (
	"regexp"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/cluster"
)

var cephDaemon = regexp.MustCompile(`^rook-ceph-(osd|mon|mgr|mds|crashcollector|exporter)$`)

// Expendable reports whether a pod is expected to go down with its node, so that its downtime is not reported. Each
// daemon of Rook and Longhorn is a single-replica workload, and the storage stays up without it.
func Expendable(pod *corev1.Pod) bool {
	return cluster.PlatformNamespace(pod.Namespace) || Own(pod) ||
		cephDaemon.MatchString(pod.Labels["app"]) || pod.Labels["longhorn.io/component"] == "instance-manager"
}

// Own recognises flightgate's Jobs, probes and guard.
func Own(pod *corev1.Pod) bool { return pod.Labels["app.kubernetes.io/name"] == "flightgate" }
