package remediate

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/control/findings"
)

var mountTrouble = regexp.MustCompile(`(?i)un?mount|resource busy|stale (nfs )?file handle|mount\.nfs`)

var forceDeletePod = &action{
	name: checks.ForceDeletePod, kinds: []cluster.Kind{cluster.Pods},
	simulate: simulatePodGone, perform: deletePod(new(int64(0))),
	propose: func(e evidence, change *Change) error {
		pod := e.pod()
		change.Summary = "force-delete " + change.Object.String()
		change.Before, change.After = Values{"pod": "Terminating"}, Values{}
		switch {
		case pod.DeletionTimestamp == nil:
			return refuse("it is not Terminating")
		case len(pod.Finalizers) > 0:
			return refuse("it is held by the finalizer %s, which a forced deletion does not remove", checks.List(pod.Finalizers))
		}
		if node := cluster.Nodes.Get(e.Snapshot, "", pod.Spec.NodeName); node == nil || !cluster.NodeReady(node) {
			return refuse("its node %s is not Ready, so its containers may still run and a replacement could share their volumes; bring the node back or fence it", pod.Spec.NodeName)
		}
		if err := refuseRunning(pod); err != nil {
			return err
		}
		if sign, err := signOfHungMount(e); err != nil {
			return err
		} else if sign != "" {
			return refuse("a mount may be hung (%s); a forced deletion would hide it, and the node would hang at its reboot", sign)
		}
		return nil
	},
}

func containerStatuses(pod *corev1.Pod) []corev1.ContainerStatus {
	return slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses, pod.Status.EphemeralContainerStatuses)
}

func refuseRunning(pod *corev1.Pod) error {
	for _, status := range containerStatuses(pod) {
		if status.State.Running != nil {
			return refuse("its container %s is still running", status.Name)
		}
	}
	if pod.Status.Phase != corev1.PodPending && !cluster.PodFinished(pod) && len(pod.Status.ContainerStatuses) == 0 {
		return refuse("its status does not say whether its containers have stopped")
	}
	return nil
}

// signOfHungMount returns "" when there is none.
func signOfHungMount(e evidence) (string, error) {
	pod := e.pod()
	if e.cause == findings.NFS {
		return "the nfs check finds its server at fault", nil
	}
	if facts := cluster.NodeFacts.Get(e.Snapshot, "", pod.Spec.NodeName); facts != nil {
		for _, mount := range facts.NFS {
			if mount.State == cluster.NFSSilent && strings.Contains(strings.Join(mount.MountPoints, " "), "/"+string(pod.UID)+"/") {
				return "the NFS server " + mount.Server + " does not answer the node", nil
			}
		}
	}
	storage := mountsStorage(pod)
	for _, event := range e.warnings() {
		if mountTrouble.MatchString(event.Message) || storage && event.Reason == "FailedMount" {
			return fmt.Sprintf("%s: %s", event.Reason, event.Message), nil
		}
	}
	if !storage {
		return "", nil
	}
	for _, kind := range []cluster.Kind{cluster.Events, cluster.PersistentVolumeClaims, cluster.PersistentVolumes} {
		if err := e.need(kind, "whether a mount is hung"); err != nil {
			return "", err
		}
	}
	// A kubelet posts no Event for an unmount that never returns.
	if volume := nfsVolume(e); volume != "" && pod.Status.Phase != corev1.PodPending {
		return "its containers have stopped and it has the NFS volume " + volume, nil
	}
	return "", nil
}

// nfsVolume names one of the pod's volumes that is served over NFS, or returns "".
func nfsVolume(e evidence) string {
	servesNFS := func(driver string) bool { return strings.Contains(driver, "nfs") || strings.HasPrefix(driver, "efs.") }
	for _, volume := range e.pod().Spec.Volumes {
		if volume.NFS != nil || volume.CSI != nil && servesNFS(volume.CSI.Driver) {
			return volume.Name
		}
		claimName := e.pod().Name + "-" + volume.Name
		if volume.PersistentVolumeClaim != nil {
			claimName = volume.PersistentVolumeClaim.ClaimName
		} else if volume.Ephemeral == nil {
			continue
		}
		if claim := cluster.PersistentVolumeClaims.Get(e.Snapshot, e.pod().Namespace, claimName); claim != nil {
			bound := cluster.PersistentVolumes.Get(e.Snapshot, "", claim.Spec.VolumeName)
			if bound != nil && (bound.Spec.NFS != nil || bound.Spec.CSI != nil && servesNFS(bound.Spec.CSI.Driver)) {
				return volume.Name
			}
		}
	}
	return ""
}
