package nfs

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/nodestate"
)

const csiDriver = "nfs.csi.k8s.io"

// share is everything that names one server address.
type share struct {
	address string
	volumes []*corev1.PersistentVolume
	clients []client
}

type client struct {
	*corev1.Pod
	// soft is set when the mount gives up on a dead server, and so cannot hang a drain.
	soft bool
}

func findShares(snapshot *cluster.Snapshot) []*share {
	shares := map[string]*share{}
	at := func(address string) *share {
		address = normalised(address)
		if shares[address] == nil {
			shares[address] = &share{address: address}
		}
		return shares[address]
	}
	claimed := map[cluster.Ref]*corev1.PersistentVolume{}
	for _, volume := range cluster.PersistentVolumes.All(snapshot) {
		if address := addressOf(volume); address != "" {
			at(address).volumes = append(at(address).volumes, volume)
			// A released volume still names its old claim, whose name a new one may have taken.
			if claim := volume.Spec.ClaimRef; claim != nil && !released(volume) {
				claimed[cluster.Ref{Namespace: claim.Namespace, Name: claim.Name}] = volume
			}
		}
	}
	for _, pod := range cluster.Pods.All(snapshot) {
		if pod.Spec.NodeName == "" || cluster.PodFinished(pod) && pod.DeletionTimestamp == nil {
			continue
		}
		for i := range pod.Spec.Volumes {
			source := &pod.Spec.Volumes[i]
			volume := claimed[cluster.Ref{Namespace: pod.Namespace, Name: claimName(pod, source)}]
			csi := source.CSI
			if volume != nil {
				at(addressOf(volume)).add(client{pod, soft(volume.Spec.MountOptions)})
			} else if source.NFS != nil {
				at(source.NFS.Server).add(client{Pod: pod})
			} else if csi != nil && csi.Driver == csiDriver && csi.VolumeAttributes["server"] != "" {
				at(csi.VolumeAttributes["server"]).add(client{pod, soft([]string{csi.VolumeAttributes["mountOptions"]})})
			}
		}
	}
	return slices.SortedFunc(maps.Values(shares), func(a, b *share) int { return cmp.Compare(a.address, b.address) })
}

func normalised(address string) string { return strings.ToLower(strings.Trim(address, "[]. ")) }

func (s *share) add(c client) {
	if last := len(s.clients) - 1; last >= 0 && s.clients[last].Pod == c.Pod {
		s.clients[last].soft = s.clients[last].soft && c.soft
	} else {
		s.clients = append(s.clients, c)
	}
}

func addressOf(volume *corev1.PersistentVolume) string {
	if source := volume.Spec.NFS; source != nil {
		return source.Server
	}
	if source := volume.Spec.CSI; source != nil && source.Driver == csiDriver {
		return source.VolumeAttributes["server"]
	}
	return ""
}

func claimName(pod *corev1.Pod, source *corev1.Volume) string {
	if source.PersistentVolumeClaim != nil {
		return source.PersistentVolumeClaim.ClaimName
	}
	if source.Ephemeral != nil {
		return pod.Name + "-" + source.Name
	}
	return ""
}

func released(volume *corev1.PersistentVolume) bool {
	return volume.Status.Phase == corev1.VolumeReleased || volume.Status.Phase == corev1.VolumeFailed
}

func soft(options []string) bool {
	return slices.ContainsFunc(strings.Split(strings.Join(options, ","), ","), func(option string) bool { return option == "soft" || option == "softerr" })
}

// object is the object of a finding about the share: its first volume, else its first client.
func (s *share) object() cluster.Ref {
	if len(s.volumes) > 0 {
		return cluster.PersistentVolumes.Ref(s.volumes[0])
	}
	return cluster.Pods.Ref(s.clients[0].Pod)
}

// title is "volume share", or "an inline volume of pod shop/wiki".
func (s *share) title() string {
	if len(s.volumes) == 0 {
		return "an inline volume of " + listed(s.clients)
	}
	var names []string
	for _, volume := range s.volumes {
		names = append(names, volume.Name)
	}
	return "volume " + checks.List(names)
}

func listed(clients []client) string {
	var paths []string
	for _, c := range clients {
		paths = append(paths, cluster.Pods.Ref(c.Pod).Path())
	}
	return nodestate.NamePods(paths)
}

func where(clients []client, keep func(client) bool) []client {
	return slices.DeleteFunc(slices.Clone(clients), func(c client) bool { return !keep(c) })
}
