package model

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/rolloutplan"
)

const mcoNamespace = "openshift-machine-config-operator"

// PoolQueue is one pool's queue of nodes. Pools roll side by side, except that in an upgrade the control plane goes first.
type PoolQueue struct {
	Index int
	Pool  *cluster.Pool
	// Nodes is in update order. MCO has already targeted the first Underway of them.
	Nodes    []*Node
	Underway int
	// Width is the pool's MaxUnavailable less its nodes that are Unavailable already, and at least 1.
	Width, MaxUnavailable, Unavailable int
	// Blocked says why MCO will start no node. The simulation goes on as if that were fixed.
	Blocked string
	// AfterControlPlane is set on a queue that waits for those with ControlPlane set.
	ControlPlane, AfterControlPlane bool
	RebootSeconds                   int
	RebootSource                    rolloutplan.Source
	// LeftOut names the nodes that would roll but that MCO will not choose.
	LeftOut        []string
	drains, Reboot bool
}

// ResetWidth sets Width from the pool's own maxUnavailable.
func (queue *PoolQueue) ResetWidth() { queue.Width = max(1, queue.MaxUnavailable-queue.Unavailable) }

// Full reports whether the nodes that are unavailable already use up a maxUnavailable.
func (queue *PoolQueue) Full(maxUnavailable int) bool { return queue.Unavailable >= maxUnavailable }

func (m *Model) planQueues() {
	if !m.Pass.Need(cluster.MachineConfigPools) && len(m.Pass.Scope.Pools) > 0 {
		m.Doubt = "the pools were not collected, so this node may not be in the one that rolls"
	}
	for _, pool := range m.Pass.RollingPools() {
		if queue := m.newQueue(pool); len(queue.Nodes) > 0 {
			m.Queues = append(m.Queues, queue)
		}
	}
	m.Harmless = !slices.ContainsFunc(m.Queues, func(queue *PoolQueue) bool { return queue.drains })
	m.Queues = slices.DeleteFunc(m.Queues, func(queue *PoolQueue) bool { return !queue.drains && !m.Harmless })
	slices.SortStableFunc(m.Queues, func(a, b *PoolQueue) int { return FalseFirst(a.AfterControlPlane, b.AfterControlPlane) })
	for i, queue := range m.Queues {
		queue.Index = i
		for place, n := range queue.Nodes {
			n.Queue, n.Place = queue, place
		}
	}
}

func (m *Model) newQueue(pool *cluster.Pool) *PoolQueue {
	queue := &PoolQueue{Pool: pool}
	ahead, known := m.nodesAhead(pool)
	var malformed error
	queue.MaxUnavailable, malformed = pool.MaxUnavailable()
	for _, member := range pool.Nodes {
		if !targeted(member) && skippedByMCO(member) {
			queue.Unavailable++
		}
	}
	queue.ResetWidth()
	switch {
	case malformed != nil:
		queue.Blocked = malformed.Error()
	case pool.Config != nil && queue.Full(queue.MaxUnavailable):
		queue.Blocked = fmt.Sprintf("maxUnavailable is %d, with %s unavailable already", queue.MaxUnavailable, checks.Count(queue.Unavailable, "node"))
	case pool.Paused() && !pool.PausedByGate():
		queue.Blocked = "it is paused"
	}
	configs := map[string]bool{}
	for _, member := range m.inMCOOrder(pool, ahead) {
		if targeted(member) {
			queue.Underway++
		} else if skippedByMCO(member) {
			queue.LeftOut = append(queue.LeftOut, member.Name)
			continue
		}
		queue.Nodes = append(queue.Nodes, m.NodeNamed[member.Name])
		configs[cluster.ConfigOf(member).Current] = true
	}
	queue.ControlPlane = mco.IsControlPlanePool(pool.Config)
	queue.AfterControlPlane = m.Pass.Scope.To != "" && !queue.ControlPlane && queue.Underway == 0
	for from := range configs {
		queue.drains = queue.drains || !known || m.Snapshot.NeedsDrain(from, pool.Target())
		queue.Reboot = queue.Reboot || !known || m.Snapshot.NeedsReboot(from, pool.Target())
	}
	return queue
}

// nodesAhead returns the members that have yet to roll, and whether the change that they get is already rendered.
func (m *Model) nodesAhead(pool *cluster.Pool) (ahead []*corev1.Node, known bool) {
	scope, pending := m.Pass.Scope, pool.Pending()
	begun := scope.Phase == checks.Post || scope.Underway
	switch {
	case scope.Phase == checks.Post && slices.Contains(scope.Held, pool.Name):
		return nil, false
	case !begun && m.onlyWorkersLeft():
		return pending, true
	case scope.To != "" && (!begun || scope.Underway && m.renderedBefore(pool, scope.To)):
		return pool.Nodes, false
	case begun || len(pending) > 0:
		return pending, true
	}
	return pool.Nodes, false
}

// onlyWorkersLeft reports whether the control plane has completed the upgrade, and other pools have yet to follow.
func (m *Model) onlyWorkersLeft() bool {
	arrived := m.Pass.Scope.To != "" && m.Pass.Scope.To == m.Snapshot.Version() && !mco.UpgradeInProgress(m.Snapshot.ClusterVersion())
	return arrived && slices.ContainsFunc(m.Pass.RollingPools(), func(pool *cluster.Pool) bool { return len(pool.Pending()) > 0 })
}

// AwaitsRelease is renderedBefore for the scope's release. Where the pool's config does not say, it goes by the scope.
func (m *Model) AwaitsRelease(pool *cluster.Pool) bool {
	scope := m.Pass.Scope
	if cluster.MachineConfigs.Get(m.Snapshot, "", pool.Target()) == nil {
		return scope.Phase == checks.Pre && !scope.Underway && len(pool.Pending()) == 0 && mco.UpgradeInProgress(m.Snapshot.ClusterVersion())
	}
	return m.renderedBefore(pool, scope.To)
}

// renderedBefore reports whether an upgrade has yet to reach the pool.
func (m *Model) renderedBefore(pool *cluster.Pool, release string) bool {
	rendered := cluster.MachineConfigs.Get(m.Snapshot, "", pool.Target())
	return rendered != nil && rendered.Annotations[mco.ReleaseAnnotation] != "" && rendered.Annotations[mco.ReleaseAnnotation] != release
}

// targeted reports whether MCO is at work on a node. It goes on draining one that it has marked Degraded for taking too long.
func targeted(member *corev1.Node) bool {
	config := cluster.ConfigOf(member)
	return config.Updating() || config.Failing() && strings.HasPrefix(config.DesiredDrain, "drain-") && config.DesiredDrain != config.LastAppliedDrain
}

func skippedByMCO(member *corev1.Node) bool {
	return cluster.Unready(member) != "" || cluster.ConfigOf(member).Failing()
}

// inMCOOrder sorts by zone, with zoneless nodes last, and then by age. The master that runs the operator goes last.
func (m *Model) inMCOOrder(pool *cluster.Pool, members []*corev1.Node) []*corev1.Node {
	var operatorHost string
	for _, pod := range m.Snapshot.PodsLabelled(mcoNamespace, map[string]string{"k8s-app": "machine-config-operator"}) {
		if pool.Name == "master" && !cluster.PodFinished(pod) {
			operatorHost = pod.Spec.NodeName
		}
	}
	started := map[*corev1.Node]bool{}
	for _, member := range members {
		started[member] = targeted(member)
	}
	return slices.SortedFunc(slices.Values(members), func(a, b *corev1.Node) int {
		zoneA, zoneB := a.Labels[corev1.LabelTopologyZone], b.Labels[corev1.LabelTopologyZone]
		return cmp.Or(
			FalseFirst(!started[a], !started[b]),
			FalseFirst(a.Name == operatorHost, b.Name == operatorHost),
			FalseFirst(zoneA == "", zoneB == ""),
			cmp.Compare(zoneA, zoneB),
			a.CreationTimestamp.Compare(b.CreationTimestamp.Time),
			cmp.Compare(a.Name, b.Name),
		)
	})
}

// FalseFirst compares two booleans for a sort.
func FalseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}
