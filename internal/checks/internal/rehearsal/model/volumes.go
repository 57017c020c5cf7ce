package model

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// reachableBy returns the nodes that can mount every volume of a pod.
func (m *Model) reachableBy(class *EquivalenceClass) NodeSet {
	reachable := m.Filters.Every
	for _, name := range ClaimNames(class.Pod) {
		claim := cluster.PersistentVolumeClaims.Get(m.Snapshot, class.Namespace, name)
		if claim == nil || claim.DeletionTimestamp != nil {
			m.missClaim(class, name, claim)
			continue
		}
		volume := cluster.PersistentVolumes.Get(m.Snapshot, "", claim.Spec.VolumeName)
		if volume != nil {
			if affinity := volume.Spec.NodeAffinity; affinity != nil {
				reachable = reachable.and(m.Filters.selecting(nil, affinity.Required))
			}
			reachable = reachable.and(m.Filters.inZoneOf(volume))
		}
	}
	return reachable
}

// ClaimNames lists the PersistentVolumeClaims that a pod mounts.
func ClaimNames(pod *corev1.Pod) []string {
	var names []string
	for i := range pod.Spec.Volumes {
		if source := pod.Spec.Volumes[i].PersistentVolumeClaim; source != nil {
			names = append(names, source.ClaimName)
		}
	}
	return names
}

// missClaim makes a pod unschedulable when its claim is deleted. A StatefulSet or an operator creates its claims again.
func (m *Model) missClaim(class *EquivalenceClass, name string, claim *corev1.PersistentVolumeClaim) {
	if class.Owner.Replaces != ReplaceAtOnce || claim == nil && !m.covered(cluster.PersistentVolumeClaims, class.Namespace) {
		return
	}
	ref := cluster.Ref{Kind: "PersistentVolumeClaim", Namespace: class.Namespace, Name: name}
	class.Unschedulable = &Obstacle{
		Cause: ReplacementUnschedulable, Object: ref,
		Why:     fmt.Sprintf("the replacement cannot start: its claim %s has been deleted", ref.Path()),
		Advice:  "Save the data while a pod still has it mounted, then give the workload a claim that exists",
		Command: checks.CommandOn("edit", class.Owner.Workload.Ref),
	}
}

// inZoneOf applies the zone labels by which older volumes say where they are. A node with no zone can reach any.
func (f *NodeFilters) inZoneOf(volume *corev1.PersistentVolume) NodeSet {
	zoneOf := func(labels map[string]string) string {
		if zone := labels[corev1.LabelTopologyZone]; zone != "" {
			return zone
		}
		return labels[corev1.LabelFailureDomainBetaZone]
	}
	zones := zoneOf(volume.Labels)
	if zones == "" {
		return f.Every
	}
	return f.remember("zones\x00"+zones, func(set NodeSet) {
		for _, n := range f.nodes {
			set.Put(n.Index, zoneOf(n.Labels) == "" || slices.Contains(strings.Split(zones, "__"), zoneOf(n.Labels)))
		}
	})
}

// linkSharedVolumes keeps together the pods that share a volume which attaches to one node at a time. The scheduler
// does not know of this: it places the replacement elsewhere, where it waits for the volume.
func (m *Model) linkSharedVolumes() {
	users := map[cluster.Ref][]*PodInfo{}
	var claims []cluster.Ref
	for _, info := range m.Pods {
		for _, name := range ClaimNames(info.Pod) {
			ref := cluster.Ref{Namespace: info.Namespace, Name: name}
			if info.Node != nil && info.Health != Finished && info.DeletionTimestamp == nil {
				users[ref] = append(users[ref], info)
				if len(users[ref]) == 2 {
					claims = append(claims, ref)
				}
			}
		}
	}
	attached := map[string]bool{}
	for _, attachment := range cluster.VolumeAttachments.All(m.Snapshot) {
		name := attachment.Spec.Source.PersistentVolumeName
		if name != nil && attachment.Status.Attached {
			attached[*name] = true
		}
	}
	for _, ref := range claims {
		claim := cluster.PersistentVolumeClaims.Get(m.Snapshot, ref.Namespace, ref.Name)
		if claim == nil || !slices.Equal(claim.Spec.AccessModes, []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce}) ||
			slices.ContainsFunc(users[ref], func(info *PodInfo) bool { return info.Node != users[ref][0].Node }) {
			continue
		}
		together := m.newCounter(m.Filters.topologyOf(""), nil)
		for _, info := range users[ref] {
			info.NextClass.Rules.sharesVolume = true
			for _, class := range []*EquivalenceClass{info.Class, info.NextClass} {
				if attached[claim.Spec.VolumeName] && !slices.Contains(class.Rules.CountedIn, together) {
					class.Rules.CountedIn, class.Rules.Mounts = append(class.Rules.CountedIn, together), append(class.Rules.Mounts, together)
				}
			}
		}
	}
}
