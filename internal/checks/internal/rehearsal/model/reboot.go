package model

import (
	"cmp"
	"slices"
	"time"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/rolloutplan"
)

const (
	// platformGraceSeconds caps the grace period of a platform pod. The router's is an hour, of which it uses a minute.
	platformGraceSeconds = 90
	// A measured update outside these bounds was something else: nodes that started together, a pause or a stall.
	shortestUpdate, longestUpdate = time.Minute, time.Hour
)

// GraceSeconds is how long the pod is taken to need to stop.
func (info *PodInfo) GraceSeconds() int {
	seconds := int(min(ptr.Deref(info.Spec.TerminationGracePeriodSeconds, corev1.DefaultTerminationGracePeriodSeconds), 1<<24))
	if cluster.PlatformNamespace(info.Namespace) {
		return min(seconds, platformGraceSeconds)
	}
	return seconds
}

// RebootSeconds is how long a node has yet to be out, once it is empty.
func (m *Model) RebootSeconds(n *Node) int {
	whole, ready := n.Queue.RebootSeconds, cluster.NodeCondition(n.Node, corev1.NodeReady)
	// A node that is late is taken to be nearly back.
	rest, since := whole/10, ready.LastTransitionTime.Time
	switch cordoned := mco.CordonedAt(n.Node); {
	case !n.Returning || since.IsZero() || cordoned.IsZero() || !since.After(cordoned):
		return whole
	case ready.Status == corev1.ConditionTrue:
		return rest
	}
	return max(whole-int(m.Snapshot.Age(since).Seconds()), rest)
}

// timeReboots gives each queue the policy's reboot time, else that of its last rollout, else the default. Only a rollout that
// is under way and slower outranks the policy.
func (m *Model) timeReboots() {
	settings, events := m.Pass.Settings, m.rebootsInEvents()
	configured := settings.RebootTimeSet || settings.RebootTime != checks.DefaultSettings().RebootTime
	for _, queue := range m.Queues {
		took, source := settings.RebootTime, rolloutplan.FromPolicy
		if !configured {
			source = rolloutplan.FromDefault
			if measured := m.lastReboot(queue, events[queue.Pool]); measured > 0 {
				took, source = measured, rolloutplan.FromLastRollout
			}
		} else if measured := m.lessDrain(queue, currentTurn(queue.Pool)); measured > took {
			took, source = measured, rolloutplan.FromLastRollout
		}
		queue.RebootSeconds, queue.RebootSource = int(took.Seconds()), source
	}
}

// lastReboot is 0 where the pool's last rollout does not show.
func (m *Model) lastReboot(queue *PoolQueue, inEvents []time.Duration) time.Duration {
	if len(inEvents) > 0 {
		return Median(inEvents)
	}
	return m.lessDrain(queue, cmp.Or(currentTurn(queue.Pool), m.lastTurn(queue.Pool), m.recordedTurn(queue.Pool)))
}

// recordedTurn is the median of the last three rollouts of the pool that flightgate has kept a history of.
func (m *Model) recordedTurn(pool *cluster.Pool) time.Duration {
	var turns []time.Duration
	for _, past := range rolloutplan.PastRollouts.All(m.Snapshot) {
		if turn := time.Duration(past.TurnSeconds[pool.Name]) * time.Second; plausible(turn) {
			turns = append(turns, turn)
		}
	}
	if len(turns) == 0 {
		return 0
	}
	return Median(turns[max(0, len(turns)-3):])
}

// lessDrain takes the drain out of a measured turn, since the simulation adds that by itself.
func (m *Model) lessDrain(queue *PoolQueue, turn time.Duration) time.Duration {
	if turn == 0 {
		return 0
	}
	return max(turn-m.usualDrain(queue), turn/4)
}

// rebootsInEvents measures each node's last update by the Events of MCO's daemon, which last a few hours.
func (m *Model) rebootsInEvents() map[*cluster.Pool][]time.Duration {
	type key struct{ node, reason string }
	last := map[key]time.Time{}
	for _, event := range cluster.Events.All(m.Snapshot) {
		k := key{event.InvolvedObject.Name, event.Reason}
		if event.InvolvedObject.Kind == "Node" && event.LastTimestamp.After(last[k]) {
			last[k] = event.LastTimestamp.Time
		}
	}
	took := map[*cluster.Pool][]time.Duration{}
	for _, n := range m.Nodes {
		began, done := last[key{n.Name, "Reboot"}], last[key{n.Name, "NodeDone"}]
		if began.IsZero() || !done.After(began) {
			continue
		}
		// The new OS is fetched between the drain and the reboot.
		if fetched := last[key{n.Name, "OSUpdateStarted"}]; fetched.Before(began) && done.Sub(fetched) <= longestUpdate {
			began = fetched
		}
		if pool := m.Snapshot.PoolOf(n.Name); plausible(done.Sub(began)) {
			took[pool] = append(took[pool], done.Sub(began))
		}
	}
	return took
}

// currentTurn is usualTurn in the rollout that is under way.
func currentTurn(pool *cluster.Pool) time.Duration {
	updating := pool.Condition(mcfgv1.MachineConfigPoolUpdating)
	if updating.Status != corev1.ConditionTrue {
		return 0
	}
	var returns []time.Time
	for _, node := range pool.Nodes {
		back := cluster.NodeCondition(node, corev1.NodeReady).LastTransitionTime.Time
		if back.After(updating.LastTransitionTime.Time) && cluster.NodeReady(node) && cluster.ConfigOf(node).At(pool.Target()) {
			returns = append(returns, back)
		}
	}
	return usualTurn(pool, returns)
}

// lastTurn is usualTurn in the pool's last rollout. It shows for as long as the nodes have stayed Ready since.
func (m *Model) lastTurn(pool *cluster.Pool) time.Duration {
	var rendered time.Time
	var returns []time.Time
	for _, node := range pool.Nodes {
		config := cluster.MachineConfigs.Get(m.Snapshot, "", cluster.ConfigOf(node).Current)
		// A node that joined later was born with the config.
		if config == nil || !node.CreationTimestamp.Before(&config.CreationTimestamp) || config.CreationTimestamp.Time.Before(rendered) {
			continue
		}
		if config.CreationTimestamp.After(rendered) {
			rendered, returns = config.CreationTimestamp.Time, nil
		}
		if cluster.NodeReady(node) {
			returns = append(returns, cluster.NodeCondition(node, corev1.NodeReady).LastTransitionTime.Time)
		}
	}
	// With a node that stayed up, that config took no reboot.
	if slices.ContainsFunc(returns, rendered.After) {
		return 0
	}
	return usualTurn(pool, returns)
}

// usualTurn is the usual time from one node's return to that of the node which took its place, or 0.
func usualTurn(pool *cluster.Pool, returns []time.Time) time.Duration {
	slices.SortFunc(returns, time.Time.Compare)
	width, _ := pool.MaxUnavailable()
	var turns []time.Duration
	for i := width; i < len(returns); i++ {
		if turn := returns[i].Sub(returns[i-width]); plausible(turn) {
			turns = append(turns, turn)
		}
	}
	if len(turns) == 0 || 2*len(turns) < len(returns)-width {
		return 0
	}
	return Median(turns)
}

// usualDrain is the longest grace period on a typical node of the queue.
func (m *Model) usualDrain(queue *PoolQueue) time.Duration {
	longest := make([]time.Duration, len(queue.Nodes))
	for _, info := range m.Pods {
		if info.Rolls() && info.Node.Queue == queue && !info.SkipsDrain && info.Health != Finished {
			longest[info.Node.Place] = max(longest[info.Node.Place], time.Duration(info.GraceSeconds())*time.Second)
		}
	}
	return Median(longest)
}

func plausible(update time.Duration) bool { return update >= shortestUpdate && update <= longestUpdate }

// Median takes the shorter of two middle values, since a stall or a pause only ever adds time.
func Median(durations []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(durations))[(len(durations)-1)/2]
}
