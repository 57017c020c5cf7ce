// Package storage finds stuck attachments, claims that pods use and cannot mount, and a Ceph that is unhealthy.
package storage

import (
	"fmt"

	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/utils/ptr"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/ceph"
	"example.com/flightgate/internal/checks/internal/nodestate"
)

// Check is the storage check.
var Check = checks.Check{
	ID:       "storage",
	Category: "workloads",
	Question: "Is a volume stuck attaching or detaching, a claim in use not bound, or Ceph unhealthy?",
	Doc: `A rollout moves every volume, so a storage problem that exists now will get worse. What is already down warns.
A claim blocks when a pod that runs on it now will be evicted and cannot start again.

These are fine: an attachment or a claim within the grace, a claim that no pod uses, a claim that waits for its first consumer
to be scheduled, attachments on a node that is rebooting on schedule, and Ceph's warnings while nodes roll.`,
	Reasons:  []checks.Reason{attachStuck, detachStuck, claimUnbound, claimDoomed, cephUnhealthy},
	Requires: []cluster.Kind{cluster.Nodes},
	Uses:     []cluster.Kind{cluster.VolumeAttachments, cluster.PersistentVolumeClaims, cluster.Pods, cluster.StorageClasses, ceph.Clusters},
	Run:      run,
}

var (
	attachStuck = checks.Reason{
		Name: "AttachStuck", Severity: checks.Warn,
		Doc: "A volume has been attaching to a node for longer than the grace.",
		Fix: "Read the attachment's error and the CSI controller's log. The volume may still be attached to another instance.",
	}
	detachStuck = checks.Reason{
		Name: "DetachStuck", Severity: checks.Warn,
		Doc: "A volume has been detaching from a node for longer than the grace, so no other node can attach it.",
		Fix: "Read the attachment's error and the CSI controller's log. Detach the volume at the provider before removing any finalizer.",
	}
	claimUnbound = checks.Reason{
		Name: "ClaimUnbound", Severity: checks.Warn,
		Doc: "A pod is waiting for a claim that is not bound, or does not exist.",
		Fix: "The claim's events say why no volume is provisioned or matched.",
	}
	claimDoomed = checks.Reason{
		Name: "ClaimDoomed", Severity: checks.Block,
		Doc: "A running pod's claim is lost or is being deleted. Once the pod is evicted it cannot start again, or starts without its data.",
		Fix: "Copy the data out while the pod still runs, and give the workload a working claim.",
	}
)

func run(pass *checks.Pass) error {
	pass.Need(cluster.VolumeAttachments)
	pass.Need(cluster.PersistentVolumeClaims)
	pass.Need(cluster.Pods)
	uses := findClaimUses(pass.Snapshot)
	byVolume := map[string]*claimUse{}
	for _, use := range uses {
		checkClaim(pass, use)
		if use.claim != nil && use.claim.Spec.VolumeName != "" {
			byVolume[use.claim.Spec.VolumeName] = use
		}
	}
	for _, attachment := range cluster.VolumeAttachments.All(pass.Snapshot) {
		checkAttachment(pass, attachment, byVolume)
	}
	checkCeph(pass)
	return nil
}

func checkAttachment(pass *checks.Pass, attachment *storagev1.VolumeAttachment, byVolume map[string]*claimUse) {
	reason, verb, since, failure := attachStuck, "attaching to", attachment.CreationTimestamp.Time, attachment.Status.AttachError
	if attachment.DeletionTimestamp != nil {
		reason, verb, since, failure = detachStuck, "detaching from", attachment.DeletionTimestamp.Time, attachment.Status.DetachError
	} else if attachment.Status.Attached {
		return
	}
	age, node := pass.Snapshot.Age(since), cluster.Nodes.Get(pass.Snapshot, "", attachment.Spec.NodeName)
	if age <= pass.Settings.NotReadyGrace || node != nil && pass.OnSchedule(node) {
		return
	}
	ref, volume := cluster.VolumeAttachments.Ref(attachment), ptr.Deref(attachment.Spec.Source.PersistentVolumeName, attachment.Name)
	finding := checks.Finding{
		Node: attachment.Spec.NodeName, Object: ref,
		Fix:    checks.Advise(reason.Fix, checks.CommandOn("describe", ref)),
		Causes: []checks.Cause{nodestate.NodeDown(attachment.Spec.NodeName)},
	}
	if use := byVolume[volume]; use != nil {
		volume += " of claim " + use.ref.Path()
		finding.Related = append(use.podRefs(), use.ref)
	}
	finding.Message = nodestate.Join(fmt.Sprintf("volume %s has been %s %s for %s", volume, verb, attachment.Spec.NodeName, checks.Duration(age)),
		ptr.Deref(failure, storagev1.VolumeError{}).Message)
	pass.Report(reason, finding)
}
