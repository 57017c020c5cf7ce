package webhooks

import (
	"cmp"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// fate is what the rollout does to a node.
type fate struct{ drained, rebooted bool }

func fates(pass *checks.Pass) map[string]fate {
	ahead := map[string]fate{}
	if pass.Scope.Phase == checks.Post && !pass.Scope.Underway {
		return ahead
	}
	for _, pool := range pass.RollingPools() {
		if slices.Contains(pass.Scope.Held, pool.Name) {
			continue
		}
		// With no change rendered yet, or an upgrade to come, assume that every node is drained and rebooted.
		nodes, rendered := pool.Pending(), pass.Scope.To == ""
		if !rendered || len(nodes) == 0 && !pass.Scope.Underway {
			nodes, rendered = pool.Nodes, false
		}
		byConfig := map[string]fate{}
		for _, node := range nodes {
			from := cluster.ConfigOf(node).Current
			if _, known := byConfig[from]; !known {
				byConfig[from] = fate{drained: !pass.Snapshot.SingleNode(), rebooted: true}
				if rendered {
					change := pass.Snapshot.ConfigChange(from, pool.Target())
					byConfig[from] = fate{change.Drain, change.Reboot}
				}
			}
			ahead[node.Name] = byConfig[from]
		}
	}
	return ahead
}

func (hc hookCheck) drainsAny() bool {
	for _, fate := range hc.fates {
		if fate.drained {
			return true
		}
	}
	return false
}

// staysOnNode reports whether a drain leaves a pod where it is.
func staysOnNode(pod *corev1.Pod) bool {
	owner := metav1.GetControllerOfNoCopy(pod)
	return cluster.MirrorPod(pod) || owner != nil && owner.Kind == "DaemonSet"
}

func (hc hookCheck) evicted(pod *corev1.Pod) bool {
	return hc.fates[pod.Spec.NodeName].drained && !staysOnNode(pod)
}

// goneForGood reports whether the drains delete every backend and nothing recreates one.
func (hc hookCheck) goneForGood(b backends) bool {
	return !slices.ContainsFunc(b.ready, func(pod *corev1.Pod) bool { return !hc.evicted(pod) || metav1.GetControllerOfNoCopy(pod) != nil })
}

// loss says whether every backend will be down at once, and how.
type loss struct {
	match likelihood
	how   string
	// node is set when they share one.
	node string
}

func (hc hookCheck) lossOf(b backends) loss {
	var names []string
	seen := map[string]bool{}
	byPool := map[*cluster.Pool][]*corev1.Node{}
	for _, pod := range b.ready {
		name := pod.Spec.NodeName
		// On a single node everything is down for the reboot, the API server too.
		if stops := hc.evicted(pod) || hc.fates[name].rebooted && !hc.Snapshot.SingleNode(); !stops {
			return loss{}
		}
		if !seen[name] {
			seen[name], names = true, append(names, name)
			pool := hc.Snapshot.PoolOf(name)
			byPool[pool] = append(byPool[pool], cluster.Nodes.Get(hc.Snapshot, "", name))
		}
	}
	slices.Sort(names)
	found := hc.overlap(byPool, names)
	found.how = fmt.Sprintf("every backend behind %s runs on %s", b.service, found.how)
	switch {
	case found.match != certain && hc.goneForGood(b):
		found.match = certain
	case found.match == never || slices.ContainsFunc(cluster.Budgets.In(hc.Snapshot, b.service.Namespace), b.keptUpBy):
		return loss{}
	case !hc.Need(cluster.Budgets, b.service.Namespace):
		found.match = possible
	}
	return found
}

// overlap says whether MCO can have all of these nodes down at once.
func (hc hookCheck) overlap(byPool map[*cluster.Pool][]*corev1.Node, names []string) loss {
	if len(names) == 1 {
		return loss{certain, names[0] + ", which one drain empties", names[0]}
	}
	// Only the pools say how many nodes go at once.
	hc.Need(cluster.MachineConfigPools)
	for pool, nodes := range byPool {
		width, _ := pool.MaxUnavailable()
		switch {
		case len(nodes) > width:
			return loss{}
		case len(byPool) > 1:
		case len(nodes)+nodesBetween(pool, nodes) <= width:
			return loss{match: certain, how: fmt.Sprintf("%s, which pool %s drains together, %d at a time", checks.List(names), pool.Name, width)}
		default:
			return loss{match: possible, how: fmt.Sprintf("%s, which pool %s can have down together, as it takes %d at a time", checks.List(names), pool.Name, width)}
		}
	}
	return loss{match: possible, how: checks.List(names) + ", whose pools roll side by side"}
}

// nodesBetween counts the other nodes that MCO is sure to take after the first of these and before the last.
func nodesBetween(pool *cluster.Pool, nodes []*corev1.Node) (count int) {
	first, last := slices.MinFunc(nodes, rollOrder), slices.MaxFunc(nodes, rollOrder)
	for _, node := range pool.Nodes {
		if rollOrder(first, node) < 0 && rollOrder(node, last) < 0 && !slices.Contains(nodes, node) {
			count++
		}
	}
	return count
}

// rollOrder is MCO's: by zone, with no zone last, and then oldest first.
func rollOrder(a, b *corev1.Node) int {
	zone := func(node *corev1.Node) string { return cmp.Or(node.Labels[corev1.LabelTopologyZone], "\xff") }
	return cmp.Or(cmp.Compare(zone(a), zone(b)), a.CreationTimestamp.Compare(b.CreationTimestamp.Time))
}

// keptUpBy reports whether a PodDisruptionBudget refuses to let the last backend be evicted.
func (b backends) keptUpBy(budget *policyv1.PodDisruptionBudget) bool {
	selector, err := metav1.LabelSelectorAsSelector(budget.Spec.Selector)
	if err != nil {
		return false
	}
	unprotected := func(pod *corev1.Pod) bool { return staysOnNode(pod) || !selector.Matches(labels.Set(pod.Labels)) }
	others := max(0, int(budget.Status.CurrentHealthy)-len(b.ready))
	return !slices.ContainsFunc(b.ready, unprotected) && int(budget.Status.DesiredHealthy) > others
}
