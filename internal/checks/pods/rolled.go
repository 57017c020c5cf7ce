package pods

import (
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/cluster"
)

const (
	// mostRolls is the most template changes in loopWindow that count as deliberate. More suggest two controllers in conflict.
	mostRolls = 10
	// settledAfter is the least time that a pod must have lasted to show that a loop is over.
	settledAfter = 5 * time.Minute
	// generationLabel tells which template a DaemonSet's pod was made from.
	generationLabel = "pod-template-generation"
)

// settled reports whether a node's pod is ready, and much older than the interval between the earlier ones.
func (h *history) settled(s *cluster.Snapshot, node string) bool {
	seen := slices.SortedFunc(maps.Values(h.pods[node]), time.Time.Compare)
	gaps := []time.Duration{0}
	for i := 1; i < len(seen); i++ {
		gaps = append(gaps, seen[i].Sub(seen[i-1]))
	}
	slices.Sort(gaps)
	pace := gaps[len(gaps)/2]
	return slices.ContainsFunc(h.livingOn[node], func(pod *corev1.Pod) bool {
		return lasted(s, pod, max(settledAfter, 2*pace))
	})
}

// allSettled reports whether the DaemonSet has all of its pods, and none of them is new.
func (h *history) allSettled(s *cluster.Snapshot) bool {
	return len(h.living) >= max(1, h.wanted) && !slices.ContainsFunc(h.living, func(pod *corev1.Pod) bool { return !lasted(s, pod, settledAfter) })
}

func lasted(s *cluster.Snapshot, pod *corev1.Pod, least time.Duration) bool {
	return cluster.PodReady(pod) && s.Age(pod.CreationTimestamp.Time) > least
}

// rollsExplainCount reports whether changes of the template account for all the pods that were created.
func (h *history) rollsExplainCount() bool {
	return !h.podsFailed && h.created <= spareCreations+h.rolls*h.wanted
}

// rolled reports whether changes of the template account for the pods that a node has had.
func (h *history) rolled(node string, lastRoll time.Time) bool {
	if !h.rollsExplainCount() || len(h.pods[node]) > h.rolls || len(h.living) == 0 {
		return false
	}
	// The generation does not say when it grew. But a roll replaces the pods of every node, so a pod of the newest
	// template that was there before this node's came and went shows that there was none.
	first := slices.MinFunc(slices.Collect(maps.Values(h.pods[node])), time.Time.Compare)
	return !lastRoll.Before(first)
}

// lastRoll is when the oldest living pod of the newest template was made.
func (h *history) lastRoll() time.Time {
	if len(h.living) == 0 {
		return time.Time{}
	}
	newest := slices.MaxFunc(h.living, func(a, b *corev1.Pod) int { return a.CreationTimestamp.Compare(b.CreationTimestamp.Time) })
	began := newest.CreationTimestamp.Time
	for _, pod := range h.living {
		if pod.Labels[generationLabel] == newest.Labels[generationLabel] && pod.CreationTimestamp.Time.Before(began) {
			began = pod.CreationTimestamp.Time
		}
	}
	return began
}

func (h *history) readyOn(node string) bool {
	return slices.ContainsFunc(h.livingOn[node], cluster.PodReady)
}
