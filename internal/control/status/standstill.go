package status

import (
	"slices"
	"strings"
	"time"

	configv1 "github.com/openshift/api/config/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/mco"
)

// An update can hang with no condition that says so. All that shows is that its last sign of progress grows old.

const (
	// standstill is what the CVO gives the slowest operator, and degradedWait what it gives one that is degraded.
	standstill   = 90 * time.Minute
	degradedWait = 40 * time.Minute
)

// progressReasons are those of the Events that MCO's daemon leaves as it updates a node.
var progressReasons = []string{"Cordon", "Drain", "OSUpdateStarted", "OSUpgradeApplied", "Reboot", "SkipReboot", "ServiceReload", "ServiceRestart", "Uncordon", "NodeDone"}

// signs holds each node's last sign of progress.
type signs map[string]time.Time

func signsIn(snapshot *cluster.Snapshot) signs {
	last := signs{}
	for _, node := range cluster.Nodes.All(snapshot) {
		last[node.Name] = latest(mco.CordonedAt(node), cluster.NodeCondition(node, corev1.NodeReady).LastTransitionTime.Time)
	}
	for _, event := range cluster.Events.All(snapshot) {
		if about := event.InvolvedObject; about.Kind == "Node" && slices.Contains(progressReasons, event.Reason) {
			last[about.Name] = latest(last[about.Name], event.LastTimestamp.Time)
		}
	}
	return last
}

func (last signs) of(nodes []*corev1.Node) (at time.Time) {
	for _, node := range nodes {
		at = latest(at, last[node.Name])
	}
	return at
}

func latest(times ...time.Time) time.Time { return slices.MaxFunc(times, time.Time.Compare) }

// earliest passes over the times that are not known.
func earliest(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

// mayYetLeave reports whether a pod on the node is still within its grace period.
func (n Node) mayYetLeave(now time.Time) bool {
	return slices.ContainsFunc(n.Pods, func(pod Pod) bool { return pod.Deadline.After(now) })
}

// noteStandstill marks the nodes, or else the whole pool, whose update shows no progress.
func (p *Pool) noteStandstill(snapshot *cluster.Snapshot, pool *cluster.Pool, last signs) {
	if slices.ContainsFunc(p.Nodes, func(n Node) bool { return n.mayYetLeave(snapshot.Time) }) || p.State != Rolling || pool.Building() {
		return
	}
	// A change that needs no drain leaves only Events, which a dump may lack.
	moved := latest(p.Since, last.of(pool.Nodes))
	still := !p.Since.IsZero() && snapshot.Age(moved) > standstill+time.Duration(p.Total/max(p.Width, 1))*time.Minute
	for i := range p.Nodes {
		node := &p.Nodes[i]
		switch {
		case !node.moving():
		case !node.CordonedAt.IsZero() && snapshot.Age(last[node.Name]) > standstill:
			node.Stalled, p.State, p.StalledSince = true, Stalled, earliest(p.StalledSince, last[node.Name])
		case still:
			node.Stalled = true
		}
	}
	if still && p.State != Stalled {
		p.State, p.StalledSince = Stalled, moved
		if p.count(Node.moving) == 0 {
			p.Message = "MCO starts no node, and gives no reason"
		}
	}
}

// stallOf says whether an upgrade stands still, and since when.
func (u *Upgrade) stallOf(snapshot *cluster.Snapshot, settings checks.Settings, last signs, nodesMove bool) (since time.Time, stalled bool) {
	if !u.failingSince.IsZero() && snapshot.Age(u.failingSince) > settings.NotReadyGrace {
		return u.failingSince, true
	}
	if nodesMove || u.Since.IsZero() {
		return since, false
	}
	moved := latest(u.Since, last.of(cluster.Nodes.All(snapshot)), operatorsMoved(snapshot))
	for _, operator := range cluster.ClusterOperators.All(snapshot) {
		down, degraded := cluster.OperatorCondition(operator.Status.Conditions, configv1.OperatorAvailable), cluster.OperatorCondition(operator.Status.Conditions, configv1.OperatorDegraded)
		// The CVO goes on until it comes to that operator.
		if !u.awaits(operator.Name) && snapshot.Age(moved) <= settings.RebootGrace {
			continue
		}
		if began := latest(u.Since, down.LastTransitionTime.Time); down.Status == configv1.ConditionFalse && snapshot.Age(began) > settings.RebootGrace {
			since = earliest(since, began)
		}
		if began := latest(u.Since, degraded.LastTransitionTime.Time); degraded.Status == configv1.ConditionTrue && snapshot.Age(began) > degradedWait {
			since = earliest(since, began)
		}
	}
	if since.IsZero() && snapshot.Age(moved) > standstill {
		since = moved
	}
	return since, !since.IsZero()
}

// awaits reports whether the CVO's message names an operator.
func (u *Upgrade) awaits(operator string) bool {
	return slices.Contains(strings.FieldsFunc(u.Message, func(r rune) bool { return strings.ContainsRune(" ,.:\n", r) }), operator)
}

// operatorsMoved counts the platform's new pods too, since one operator can take hours to roll its DaemonSet over many nodes.
func operatorsMoved(snapshot *cluster.Snapshot) (at time.Time) {
	for _, operator := range cluster.ClusterOperators.All(snapshot) {
		at = latest(at, cluster.OperatorCondition(operator.Status.Conditions, configv1.OperatorProgressing).LastTransitionTime.Time)
	}
	for _, pod := range cluster.Pods.All(snapshot) {
		owner := metav1.GetControllerOfNoCopy(pod)
		if strings.HasPrefix(pod.Namespace, "openshift-") && owner != nil && slices.Contains([]string{"DaemonSet", "ReplicaSet", "Node"}, owner.Kind) && cluster.PodReady(pod) {
			at = latest(at, pod.CreationTimestamp.Time)
		}
	}
	return at
}
