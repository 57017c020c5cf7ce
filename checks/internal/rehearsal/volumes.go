package rehearsal

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// reachableBy returns the nodes that can mount every volume of a pod.
func (m *model) reachableBy(s *shape) nodeSet {
	reachable := m.filters.every
	for _, name := range claimNames(s.Pod) {
		claim := cluster.PersistentVolumeClaims.Get(m.snapshot, s.Namespace, name)
		if claim == nil || claim.DeletionTimestamp != nil {
			m.missClaim(s, name, claim)
			continue
		}
		if volume := cluster.PersistentVolumes.Get(m.snapshot, "", claim.Spec.VolumeName); volume != nil {
			if affinity := volume.Spec.NodeAffinity; affinity != nil {
				reachable = reachable.and(m.filters.selecting(nil, affinity.Required))
			}
			reachable = reachable.and(m.filters.inZoneOf(volume))
		}
	}
	return reachable
}

func claimNames(pod *corev1.Pod) []string {
	var names []string
	for i := range pod.Spec.Volumes {
		if source := pod.Spec.Volumes[i].PersistentVolumeClaim; source != nil {
			names = append(names, source.ClaimName)
		}
	}
	return names
}

// missClaim bars a pod whose claim is gone or going. A StatefulSet or an operator makes its claims again.
func (m *model) missClaim(s *shape, name string, claim *corev1.PersistentVolumeClaim) {
	if s.owner.replaces != atOnce || claim == nil && !m.covered(cluster.PersistentVolumeClaims, s.Namespace) {
		return
	}
	ref := cluster.Ref{Kind: "PersistentVolumeClaim", Namespace: s.Namespace, Name: name}
	s.barrier = &Obstacle{
		Cause: ReplacementUnschedulable, Object: ref,
		Why:     fmt.Sprintf("the replacement cannot start: its claim %s has been deleted", ref.Path()),
		Advice:  "Save the data while a pod still has it mounted, then give the workload a claim that exists",
		Command: checks.CommandOn("edit", s.owner.workload.ref),
	}
}

// inZoneOf applies the zone labels by which older volumes say where they are. A node with no zone can reach any.
func (f *nodeFilters) inZoneOf(volume *corev1.PersistentVolume) nodeSet {
	zoneOf := func(labels map[string]string) string {
		if zone := labels[corev1.LabelTopologyZone]; zone != "" {
			return zone
		}
		return labels[corev1.LabelFailureDomainBetaZone]
	}
	zones := zoneOf(volume.Labels)
	if zones == "" {
		return f.every
	}
	return f.remember("zones\x00"+zones, func(set nodeSet) {
		for _, n := range f.nodes {
			set.put(n.index, zoneOf(n.Labels) == "" || slices.Contains(strings.Split(zones, "__"), zoneOf(n.Labels)))
		}
	})
}

// linkSharedVolumes keeps together the pods that share a volume which attaches to one node at a time. The scheduler
// does not know of this: it places the replacement elsewhere, where it waits for the volume.
func (m *model) linkSharedVolumes() {
	users := map[cluster.Ref][]*resident{}
	var claims []cluster.Ref
	for _, r := range m.residents {
		for _, name := range claimNames(r.Pod) {
			ref := cluster.Ref{Namespace: r.Namespace, Name: name}
			if r.node != nil && r.health != finished && r.DeletionTimestamp == nil {
				if users[ref] = append(users[ref], r); len(users[ref]) == 2 {
					claims = append(claims, ref)
				}
			}
		}
	}
	attached := map[string]bool{}
	for _, attachment := range cluster.VolumeAttachments.All(m.snapshot) {
		if name := attachment.Spec.Source.PersistentVolumeName; name != nil && attachment.Status.Attached {
			attached[*name] = true
		}
	}
	for _, ref := range claims {
		claim := cluster.PersistentVolumeClaims.Get(m.snapshot, ref.Namespace, ref.Name)
		if claim == nil || !slices.Equal(claim.Spec.AccessModes, []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce}) ||
			slices.ContainsFunc(users[ref], func(r *resident) bool { return r.node != users[ref][0].node }) {
			continue
		}
		together := m.newTally(m.filters.topologyOf(""), nil)
		for _, r := range users[ref] {
			r.next.sharesVolume = true
			for _, s := range []*shape{r.shape, r.next} {
				if attached[claim.Spec.VolumeName] && !slices.Contains(s.counted, together) {
					s.counted, s.mounts = append(s.counted, together), append(s.mounts, together)
				}
			}
		}
	}
}
