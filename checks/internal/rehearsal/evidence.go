package rehearsal

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/cluster"
)

// needEvidence records a gap for each kind that decides the fate of a pod on a rolling node and was not collected.
// Without it the model takes the kinder view, so a gap never makes a false stall.
func (m *model) needEvidence() {
	if m.undrained {
		return
	}
	// Any pod may be evicted, even one that is yet to be made.
	m.pass.Need(cluster.Budgets)
	for _, b := range m.budgets {
		if len(b.residents) == 0 {
			m.pass.Need(cluster.ReplicaSets, b.Namespace)
			m.pass.Need(cluster.StatefulSets, b.Namespace)
		}
	}
	asked := map[*shape]bool{}
	for _, r := range m.residents {
		if r.node != nil && !r.rolls() || cluster.MirrorPod(r.Pod) || asked[r.next] && r.DeletionTimestamp == nil {
			continue
		}
		asked[r.next] = true
		kinds := r.owner.kinds
		if !r.stays && r.health != finished {
			kinds = slices.Concat(kinds, m.replacementKinds(r))
		}
		for _, kind := range kinds {
			if kind.Info().Namespaced {
				m.pass.Need(kind, r.Namespace)
			} else {
				m.pass.Need(kind)
			}
		}
	}
}

func (m *model) replacementKinds(r *resident) []cluster.Kind {
	if r.owner.replaces == never {
		return nil
	}
	spec := &r.next.Spec
	kinds := []cluster.Kind{cluster.ResourceQuotas}
	if len(cluster.ResourceQuotas.In(m.snapshot, r.Namespace)) > 0 {
		kinds = append(kinds, cluster.LimitRanges)
	}
	if cluster.Namespaces.Get(m.snapshot, "", r.Namespace) == nil {
		kinds = append(kinds, cluster.Namespaces)
	}
	if namesAccount(spec) {
		kinds = append(kinds, cluster.ServiceAccounts)
	}
	if namesPriorityClass(spec) {
		kinds = append(kinds, cluster.PriorityClasses)
	}
	if slices.ContainsFunc(spec.Volumes, func(volume corev1.Volume) bool { return volume.PersistentVolumeClaim != nil }) {
		kinds = append(kinds, cluster.PersistentVolumeClaims, cluster.PersistentVolumes)
	}
	if r.next.sharesVolume {
		kinds = append(kinds, cluster.VolumeAttachments)
	}
	return kinds
}

func (m *model) doubtPlacement() {
	if !m.snapshot.Coverage(cluster.Nodes).Whole() {
		m.placementDoubt = "not every node was collected"
	}
	for _, s := range m.shapes {
		labels := s.Labels
		scales := labels["k8s-app"] == "cluster-autoscaler" || labels["app"] == "cluster-autoscaler" || labels["app.kubernetes.io/name"] == "karpenter"
		if scales && cluster.PodReady(s.Pod) {
			m.placementDoubt = "the cluster's autoscaler may add a node"
		}
	}
}
