package pods

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/nodestate"
)

const (
	// A few rollouts give a node a few pods. loopPods within loopWindow is a loop, and so is suspectPods with a high count of creations.
	loopWindow  = time.Hour
	loopPods    = 5
	suspectPods = 3
	// The count of creations is high when it passes spareCreations and roundsOfCreations for each pod that the DaemonSet wants.
	spareCreations    = 10
	roundsOfCreations = 4
	// generatedSuffix is the length of "-x7k2p" in a DaemonSet pod's name.
	generatedSuffix = 6
)

// history is what Events and pods tell of one DaemonSet.
type history struct {
	created, deleted int
	since            time.Time
	// pods holds when each pod was last seen, by node and then name.
	pods map[string]map[string]time.Time
	// failures holds the latest warning about each pod.
	failures map[string]*corev1.Event
	// podsFailed is set when the controller has deleted pods because they failed.
	podsFailed bool
	// living are its pods today, of which it wants so many.
	living []*corev1.Pod
	// livingOn has the same pods by node.
	livingOn map[string][]*corev1.Pod
	wanted   int
	// rolls is how many templates it can have had in loopWindow.
	rolls int
}

func checkLoops(pass *checks.Pass) {
	histories := readHistories(pass.Snapshot)
	for _, set := range slices.SortedFunc(maps.Keys(histories), func(a, b cluster.Ref) int { return cmp.Compare(a.Path(), b.Path()) }) {
		h := histories[set]
		h.wanted = len(h.pods)
		if object := cluster.DaemonSets.Get(pass.Snapshot, set.Namespace, set.Name); object != nil {
			h.wanted, h.rolls = max(h.wanted, int(object.Status.DesiredNumberScheduled)), int(min(object.Generation, mostRolls))
		}
		high := spareCreations + roundsOfCreations*h.wanted
		// A count that has grown over weeks is no loop.
		busy := h.created > high && pass.Snapshot.Age(h.since) < time.Duration(h.created)*2*time.Minute
		nodes := h.loopingNodes(pass.Snapshot, busy)
		churning := busy && h.deleted > high && !h.rollsExplainCount() && !h.allSettled(pass.Snapshot)
		if len(nodes) > 0 || churning {
			reportLoop(pass, set, h, nodes)
		}
	}
}

func (h *history) loopingNodes(s *cluster.Snapshot, busy bool) []string {
	lastRoll := h.lastRoll()
	return slices.DeleteFunc(slices.Sorted(maps.Keys(h.pods)), func(node string) bool {
		pods, failing := h.pods[node], 0
		for pod := range pods {
			if h.failures[pod] != nil {
				failing++
			}
		}
		latest := slices.MaxFunc(slices.Collect(maps.Values(pods)), time.Time.Compare)
		looping := len(pods) >= loopPods || len(pods) >= suspectPods && busy || failing >= suspectPods
		if !looping || s.Age(latest) > nodestate.StillGoing || h.settled(s, node) {
			return true
		}
		return h.rolled(node, lastRoll) && (failing < suspectPods || h.readyOn(node))
	})
}

func reportLoop(pass *checks.Pass, set cluster.Ref, h *history, nodes []string) {
	finding := checks.Finding{
		Object: set, Identity: set.Path(),
		Message: fmt.Sprintf("the pods of %s are created and deleted in a loop", set),
		Fix:     checks.Advise(daemonSetLoop.Fix, checks.Command("oc", "get", "events", "-n", set.Namespace, "--sort-by=.lastTimestamp")),
	}
	if len(nodes) > 0 {
		finding.Node = nodes[0]
		finding.Message += " on " + checks.List(nodes)
	}
	if h.created > spareCreations {
		finding.Message += fmt.Sprintf(", %d in %s", h.created, checks.Duration(pass.Snapshot.Age(h.since)))
	}
	for _, pod := range slices.Sorted(maps.Keys(h.failures)) {
		if _, there := h.pods[finding.Node][pod]; there || finding.Node == "" {
			finding.Message += ". " + nodestate.Join(h.failures[pod].Reason, h.failures[pod].Message)
			break
		}
	}
	pass.Report(daemonSetLoop, finding)
}

// readHistories covers the DaemonSets that exist, and those that Events speak of.
func readHistories(s *cluster.Snapshot) map[cluster.Ref]*history {
	histories := map[cluster.Ref]*history{}
	open := func(namespace, name string) *history {
		ref := daemonSetRef(namespace, name)
		if histories[ref] == nil {
			histories[ref] = &history{since: s.Time, pods: map[string]map[string]time.Time{}, failures: map[string]*corev1.Event{}, livingOn: map[string][]*corev1.Pod{}}
		}
		return histories[ref]
	}
	for _, set := range cluster.DaemonSets.All(s) {
		open(set.Namespace, set.Name)
	}
	for _, event := range cluster.Events.All(s) {
		about := event.InvolvedObject
		if about.Kind == "DaemonSet" && s.Age(nodestate.LastSeen(event)) <= nodestate.StillGoing {
			open(event.Namespace, about.Name).count(event)
		}
	}
	for _, event := range cluster.Events.All(s) {
		name := event.InvolvedObject.Name
		if event.InvolvedObject.Kind != "Pod" || len(name) <= generatedSuffix || s.Age(nodestate.LastSeen(event)) > loopWindow {
			continue
		}
		// The pod is gone, so only its name says whose it was.
		cut := len(name) - generatedSuffix
		if name[cut] == '-' && histories[daemonSetRef(event.Namespace, name[:cut])] != nil {
			open(event.Namespace, name[:cut]).observe(event)
		}
	}
	for _, pod := range cluster.Pods.All(s) {
		owner := metav1.GetControllerOfNoCopy(pod)
		if owner == nil || owner.Kind != "DaemonSet" {
			continue
		}
		h := open(pod.Namespace, owner.Name)
		node := nodestate.NodeOf(pod)
		h.living, h.livingOn[node] = append(h.living, pod), append(h.livingOn[node], pod)
		if s.Age(pod.CreationTimestamp.Time) <= loopWindow {
			h.sight(node, pod.Name, pod.CreationTimestamp.Time)
		}
	}
	return histories
}

func daemonSetRef(namespace, name string) cluster.Ref {
	return cluster.Ref{Kind: "DaemonSet", Namespace: namespace, Name: name}
}

func (h *history) count(event *corev1.Event) {
	times := max(1, int(event.Count))
	if event.Series != nil {
		times = max(times, int(event.Series.Count))
	}
	switch event.Reason {
	case "SuccessfulCreate":
		h.created += times
		first := cmp.Or(event.FirstTimestamp.Time, event.EventTime.Time, nodestate.LastSeen(event))
		if first.Before(h.since) {
			h.since = first
		}
	case "SuccessfulDelete", "FailedDaemonPod":
		h.deleted += times
		h.podsFailed = h.podsFailed || event.Reason == "FailedDaemonPod"
	}
}

func (h *history) observe(event *corev1.Event) {
	pod, node := event.InvolvedObject.Name, event.Source.Host
	if _, assigned, ok := strings.Cut(event.Message, " to "); ok && event.Reason == "Scheduled" {
		node = assigned
	}
	h.sight(node, pod, nodestate.LastSeen(event))
	held := h.failures[pod]
	if event.Type == corev1.EventTypeWarning && event.Reason != "Unhealthy" && (held == nil || nodestate.LastSeen(held).Before(nodestate.LastSeen(event))) {
		h.failures[pod] = event
	}
}

func (h *history) sight(node, pod string, at time.Time) {
	if node == "" {
		return
	}
	if h.pods[node] == nil {
		h.pods[node] = map[string]time.Time{}
	}
	if at.After(h.pods[node][pod]) {
		h.pods[node][pod] = at
	}
}
