package model

import (
	"cmp"
	"math"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"example.com/flightgate/cluster"
)

// attachedPrefix and a CSI driver's name make the dimension in which its volumes count against a node's limit.
const attachedPrefix = "attached volumes of "

// attachments is what it takes to count volumes like any other resource.
type attachments struct {
	// limited holds the drivers that have a limit on some node.
	limited map[string]bool
	// users counts the pods of each claim.
	users map[cluster.Ref]int
}

// AttachedBy returns the CSI driver whose volumes a dimension counts, if it does.
func AttachedBy(dimension corev1.ResourceName) (driver string, counts bool) {
	return strings.CutPrefix(string(dimension), attachedPrefix)
}

func (m *Model) findAttachments() {
	m.attachments = attachments{limited: map[string]bool{}, users: map[cluster.Ref]int{}}
	for _, node := range cluster.CSINodes.All(m.Snapshot) {
		for _, driver := range node.Spec.Drivers {
			if driver.Allocatable != nil && driver.Allocatable.Count != nil {
				m.attachments.limited[driver.Name] = true
			}
		}
	}
	for _, info := range m.Pods {
		if len(m.attachments.limited) > 0 && info.Health != Finished && info.DeletionTimestamp == nil {
			for _, name := range ClaimNames(info.Pod) {
				m.attachments.users[cluster.Ref{Namespace: info.Namespace, Name: name}]++
			}
		}
	}
}

// addAttachments adds a pod's volumes to its requests. A volume that pods share counts once on a node, so it is left out.
func (m *Model) addAttachments(requests corev1.ResourceList, pod *corev1.Pod) {
	if len(m.attachments.limited) == 0 {
		return
	}
	for i := range pod.Spec.Volumes {
		var claim string
		switch volume := &pod.Spec.Volumes[i]; {
		case volume.PersistentVolumeClaim != nil:
			claim = volume.PersistentVolumeClaim.ClaimName
		case volume.Ephemeral != nil:
			claim = pod.Name + "-" + volume.Name
		default:
			continue
		}
		driver := m.driverOf(pod.Namespace, claim)
		if m.attachments.limited[driver] && m.attachments.users[cluster.Ref{Namespace: pod.Namespace, Name: claim}] <= 1 {
			name := corev1.ResourceName(attachedPrefix + driver)
			count := requests[name]
			requests[name] = *resource.NewQuantity(count.Value()+1, resource.DecimalSI)
		}
	}
}

// driverOf returns the CSI driver of a bound claim, or "". The volumes of the old in-tree plug-ins count for their successors.
func (m *Model) driverOf(namespace, name string) string {
	claim := cluster.PersistentVolumeClaims.Get(m.Snapshot, namespace, name)
	if claim == nil {
		return ""
	}
	switch volume := cluster.PersistentVolumes.Get(m.Snapshot, "", claim.Spec.VolumeName); {
	case volume == nil:
	case volume.Spec.CSI != nil:
		return volume.Spec.CSI.Driver
	case volume.Spec.AWSElasticBlockStore != nil:
		return "ebs.csi.aws.com"
	case volume.Spec.AzureDisk != nil:
		return "disk.csi.azure.com"
	case volume.Spec.Cinder != nil:
		return "cinder.csi.openstack.org"
	case volume.Spec.GCEPersistentDisk != nil:
		return "pd.csi.storage.gke.io"
	case volume.Spec.VsphereVolume != nil:
		return "csi.vsphere.vmware.com"
	}
	return ""
}

// offered is how much of a dimension a node has.
func (m *Model) offered(n *Node, dimension corev1.ResourceName, allocatable corev1.ResourceList) int64 {
	name, counts := AttachedBy(dimension)
	if !counts {
		return amountOf(dimension, allocatable[dimension])
	}
	if node := cluster.CSINodes.Get(m.Snapshot, "", cmp.Or(n.like, n.Name)); node != nil {
		for _, driver := range node.Spec.Drivers {
			if driver.Name == name && driver.Allocatable != nil && driver.Allocatable.Count != nil {
				return int64(*driver.Allocatable.Count)
			}
		}
	}
	return math.MaxInt32
}
