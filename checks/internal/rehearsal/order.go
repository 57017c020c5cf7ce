package rehearsal

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

const (
	mcoNamespace      = "openshift-machine-config-operator"
	releaseAnnotation = "machineconfiguration.openshift.io/release-image-version"
)

// lane is one pool's queue of nodes. Lanes roll side by side.
type lane struct {
	index int
	pool  *cluster.Pool
	// queue starts with the nodes that MCO has already targeted, of which there are `underway`.
	queue    []*node
	underway int
	width    int
	// leftOut names the nodes that would roll but that MCO will not choose.
	leftOut        []string
	drains, reboot bool
}

func (m *model) planLanes() {
	if !m.pass.Need(cluster.MachineConfigPools) && len(m.pass.Scope.Pools) > 0 {
		m.doubt = "the pools were not collected, so this node may not be in the one that rolls"
	}
	for _, pool := range m.pass.RollingPools() {
		if l := m.newLane(pool); len(l.queue) > 0 {
			m.lanes = append(m.lanes, l)
		}
	}
	m.harmless = !slices.ContainsFunc(m.lanes, func(l *lane) bool { return l.drains })
	m.lanes = slices.DeleteFunc(m.lanes, func(l *lane) bool { return !l.drains && !m.harmless })
	for i, l := range m.lanes {
		l.index = i
		for place, n := range l.queue {
			n.lane, n.place = l, place
		}
	}
}

func (m *model) newLane(pool *cluster.Pool) *lane {
	l := &lane{pool: pool}
	ahead, known := m.nodesAhead(pool)
	// A malformed width, like one that is used up, is the pools check's finding. The rehearsal goes on as if it were mended.
	l.width, _ = pool.MaxUnavailable()
	for _, member := range pool.Nodes {
		if !targeted(member) && passedOver(member) {
			l.width = max(1, l.width-1)
		}
	}
	configs := map[string]bool{}
	for _, member := range m.inMCOOrder(pool, ahead) {
		if targeted(member) {
			l.underway++
		} else if passedOver(member) {
			l.leftOut = append(l.leftOut, member.Name)
			continue
		}
		l.queue = append(l.queue, m.nodeNamed[member.Name])
		configs[cluster.ConfigOf(member).Current] = true
	}
	for from := range configs {
		l.drains = l.drains || !known || m.snapshot.NeedsDrain(from, pool.Target())
		l.reboot = l.reboot || !known || m.snapshot.NeedsReboot(from, pool.Target())
	}
	return l
}

// nodesAhead returns the members that have yet to roll, and whether the change that they get is already rendered.
func (m *model) nodesAhead(pool *cluster.Pool) (ahead []*corev1.Node, known bool) {
	scope, pending := m.pass.Scope, pool.Pending()
	begun := scope.Phase == checks.Post || scope.Underway
	switch {
	case scope.Phase == checks.Post && slices.Contains(scope.Held, pool.Name):
		return nil, false
	case scope.To != "" && (!begun || scope.Underway && m.renderedBefore(pool, scope.To)):
		return pool.Nodes, false
	case begun || len(pending) > 0:
		return pending, true
	}
	return pool.Nodes, false
}

// renderedBefore reports whether an upgrade has yet to reach the pool.
func (m *model) renderedBefore(pool *cluster.Pool, release string) bool {
	rendered := cluster.MachineConfigs.Get(m.snapshot, "", pool.Target())
	return rendered != nil && rendered.Annotations[releaseAnnotation] != "" && rendered.Annotations[releaseAnnotation] != release
}

// targeted reports whether MCO is at work on a node. It goes on draining one that it has marked Degraded for taking too long.
func targeted(member *corev1.Node) bool {
	config := cluster.ConfigOf(member)
	return config.Updating() || config.Failing() && strings.HasPrefix(config.DesiredDrain, "drain-") && config.DesiredDrain != config.LastAppliedDrain
}

func passedOver(member *corev1.Node) bool {
	return cluster.Unready(member) != "" || cluster.ConfigOf(member).Failing()
}

// inMCOOrder sorts by zone, with zoneless nodes last, and then by age. The master that runs the operator goes last.
func (m *model) inMCOOrder(pool *cluster.Pool, members []*corev1.Node) []*corev1.Node {
	var operatorHost string
	for _, pod := range cluster.Pods.In(m.snapshot, mcoNamespace) {
		if pool.Name == "master" && pod.Labels["k8s-app"] == "machine-config-operator" && !cluster.PodFinished(pod) {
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
			falseFirst(!started[a], !started[b]),
			falseFirst(a.Name == operatorHost, b.Name == operatorHost),
			falseFirst(zoneA == "", zoneB == ""),
			cmp.Compare(zoneA, zoneB),
			a.CreationTimestamp.Compare(b.CreationTimestamp.Time),
			cmp.Compare(a.Name, b.Name),
		)
	})
}

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}
