package model

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	psaapi "k8s.io/pod-security-admission/api"

	"example.com/flightgate/cluster"
)

// NeedEvidence records a gap for each kind that was not collected and that affects a pod on a rolling node. The model is
// optimistic about what it cannot see, so a gap never causes a false stall.
func (m *Model) NeedEvidence() {
	if m.Undrained {
		return
	}
	// Any pod may be evicted, even one that is yet to be made.
	m.Pass.Need(cluster.Budgets)
	for _, b := range m.Budgets {
		if len(b.Pods) == 0 {
			m.Pass.Need(cluster.ReplicaSets, b.Namespace)
			m.Pass.Need(cluster.StatefulSets, b.Namespace)
		}
	}
	asked := map[*EquivalenceClass]bool{}
	for _, info := range m.Pods {
		if info.Node != nil && !info.Rolls() || cluster.MirrorPod(info.Pod) || asked[info.NextClass] && info.DeletionTimestamp == nil {
			continue
		}
		asked[info.NextClass] = true
		kinds := info.Owner.kinds
		if !info.SkipsDrain && info.Health != Finished {
			kinds = slices.Concat(kinds, m.replacementKinds(info))
		}
		for _, kind := range kinds {
			if kind.Info().Namespaced {
				m.Pass.Need(kind, info.Namespace)
			} else {
				m.Pass.Need(kind)
			}
		}
	}
}

func (m *Model) replacementKinds(info *PodInfo) []cluster.Kind {
	if info.Owner.Replaces == ReplaceNever {
		return nil
	}
	spec := &info.NextClass.Spec
	kinds := slices.Concat([]cluster.Kind{cluster.ResourceQuotas, cluster.LimitRanges}, m.admissionKinds(info), m.startKinds(info))
	if namespace := cluster.Namespaces.Get(m.Snapshot, "", info.Namespace); namespace == nil {
		kinds = append(kinds, cluster.Namespaces)
	} else if namespace.Labels[psaapi.EnforceLevelLabel] != "" {
		// Pod Security's rules are those of the release.
		kinds = append(kinds, cluster.ClusterVersions)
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
	if slices.ContainsFunc(ClaimNames(info.NextClass.Pod), func(claim string) bool { return m.driverOf(info.Namespace, claim) != "" }) {
		kinds = append(kinds, cluster.CSINodes)
	}
	if info.NextClass.Rules.sharesVolume {
		kinds = append(kinds, cluster.VolumeAttachments)
	}
	return kinds
}

func (m *Model) doubtPlacement() {
	if !m.Snapshot.Coverage(cluster.Nodes).Whole() {
		m.PlacementDoubt = "not every node was collected"
	}
}
