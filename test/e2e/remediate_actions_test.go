package e2e

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/test/lab"
)

func TestRemediateTaintsAndCordons(t *testing.T) {
	w := newRemediationLab(t)
	const outOfService = `{key: node.kubernetes.io/out-of-service, value: nodeshutdown, effect: NoExecute}`
	w.setNodeSpec(t, "worker-0", "taints: [{key: dedicated, effect: PreferNoSchedule}, "+impairedVolumes+"]")
	w.setNodeSpec(t, "worker-1", "taints: ["+outOfService+"]")
	w.setNodeSpec(t, "worker-2", "unschedulable: true")
	named := []string{"--allow", "remove-taint,uncordon"}

	// Each is refused while its precondition fails.
	attachment := `{apiVersion: storage.k8s.io/v1, kind: VolumeAttachment, metadata: {name: stuck},
  spec: {attacher: ebs.csi.aws.com, nodeName: worker-0, source: {persistentVolumeName: data}}, status: {attached: false, attachError: {message: timed out}}}`
	maintenance := `{apiVersion: v1, kind: Node, metadata: {name: worker-2, annotations: {sriovnetwork.openshift.io/state: %s}}}`
	w.Apply(t, attachment)
	w.setNodeReady(t, "worker-1", "Unknown", "")
	w.Apply(t, fmt.Sprintf(maintenance, "Drain_Required"))
	refused := w.remediate(t, 1, append(named, "--apply")...)
	requireWithheld(t, refused, checks.RemoveVolumeTaint, "worker-0", "stuck attaching")
	requireWithheld(t, refused, checks.RemoveTaint, "worker-1", "may be fencing")
	require.Contains(t, fmt.Sprint(refused.Report.Result("nodes").Findings), "SR-IOV")
	require.True(t, w.node(t, "worker-2").Spec.Unschedulable, "the SR-IOV operator's cordon stays")
	w.Delete(t, attachment)
	w.setNodeReady(t, "worker-1", "True", "")
	w.Apply(t, fmt.Sprintf(maintenance, "Idle"))

	plan := w.remediate(t, 0)
	require.Equal(t, []string{"planned remove-volume-taint worker-0"}, outcomes(plan))
	requireWithheld(t, plan, checks.Uncordon, "worker-2", "--allow uncordon")
	require.Equal(t, checks.NoGo, plan.Prediction.Verdict)
	w.Settle(t)
	text := w.Flightgate(t, append([]string{"remediate", "--config", w.config}, named...)...).Require(t, 0).Stdout
	require.Contains(t, text, "After these 3 changes the verdict is go.")
	require.Contains(t, text, "[remove-taint, cannot be undone]")
	limited := w.remediate(t, 1, append(named, "--apply", "--max-changes", "2")...)
	require.Contains(t, limited.Errors[0], "--max-changes is 2")
	require.Empty(t, w.Writes(t))

	applied := w.remediate(t, 0, append(named, "--apply")...)
	require.ElementsMatch(t, []string{"done remove-volume-taint worker-0", "done remove-taint worker-1", "done uncordon worker-2"}, outcomes(applied))
	require.Equal(t, checks.StatusPass, applied.Report.Result("taints").Status)
	require.Equal(t, checks.StatusPass, applied.Report.Result("nodes").Status)
	require.Equal(t, []string{"dedicated"}, w.taintKeys(t, "worker-0"))
	events, err := w.Kube.CoreV1().Events("default").List(t.Context(), metav1.ListOptions{FieldSelector: "reason=Remediated"})
	require.NoError(t, err)
	require.Len(t, events.Items, 3)
	require.Contains(t, events.Items[0].Message, "(by "+remediator+")")

	w.ForgetRequests(t)
	require.False(t, w.remediate(t, 0, append(named, "--apply")...).Changed)
	require.ElementsMatch(t, []string{"planned remove-volume-taint worker-0", "skipped remove-taint worker-1", "planned uncordon worker-2"},
		outcomes(w.remediate(t, 0, "--undo")))
	require.Empty(t, w.Writes(t))

	require.Equal(t, []string{"done uncordon worker-2"}, outcomes(w.remediate(t, 0, "--undo", "--forget", "--only", "uncordon", "--apply")))
	w.setNodeSpec(t, "worker-0", "taints: [{key: newer, effect: PreferNoSchedule}]")
	require.True(t, w.remediate(t, 0, "--undo", "--apply").Changed)
	require.Equal(t, []string{"newer", "NodeWithImpairedVolumes"}, w.taintKeys(t, "worker-0"))
	require.Empty(t, w.taintKeys(t, "worker-1"))
	require.False(t, w.node(t, "worker-2").Spec.Unschedulable)
	require.Empty(t, w.remediate(t, 0, "--undo", "--apply").Changes)
}

func TestRemediatePods(t *testing.T) {
	w := newRemediationLab(t)
	w.Apply(t, lab.Workload("shop", "web", 2, 0))
	w.Settle(t)
	replica := w.pods(t, "shop", metav1.ListOptions{})[0].Name
	w.rejectPod(t, replica)
	w.rejectBarePod(t, "pinned", "nodeName: master-1")
	w.rejectBarePod(t, "scheduled", "")
	w.Apply(t, fmt.Sprintf(`{apiVersion: v1, kind: Pod, metadata: {namespace: shop, name: of-operator,
  ownerReferences: [{apiVersion: v1, kind: Namespace, name: shop, uid: %s, controller: true}]},
  spec: {containers: [{name: app, image: registry.example.com/app:1}]}}`, w.OC(t, "get", "namespace", "shop", "-o", "jsonpath={.metadata.uid}").Require(t, 0).Stdout))
	w.rejectPod(t, "of-operator")
	w.stickPod(t, "stopped", "worker-0", "waiting")
	w.stickPod(t, "running", "worker-1", "running")
	w.stickPod(t, "unreachable", "worker-2", "waiting")
	w.stickPod(t, "mounted", "worker-1", "waiting")
	mounted := w.pods(t, "shop", metav1.ListOptions{FieldSelector: "metadata.name=mounted"})[0]
	w.Apply(t, fmt.Sprintf(`{apiVersion: v1, kind: Event, metadata: {namespace: shop, name: busy}, type: Warning, reason: FailedKillPod,
  message: "umount: device or resource busy", involvedObject: {kind: Pod, namespace: shop, name: mounted, uid: %s}}`, mounted.UID))
	w.setNodeReady(t, "worker-2", "Unknown", "")
	named := []string{"--allow", "force-delete-pod,recreate-bare-pod"}

	plan := w.awaitPlan(t, []string{replica, "pinned", "stopped", "running", "mounted"})
	require.Equal(t, []string{"planned delete-rejected-pod " + replica}, outcomes(plan))
	requireWithheld(t, plan, checks.DeleteRejectedPod, "of-operator", "cannot tell whether Namespace shop would replace it")
	requireWithheld(t, plan, checks.RecreateBarePod, "pinned", "--allow recreate-bare-pod")
	requireWithheld(t, plan, checks.ForceDeletePod, "running", "app is still running")
	requireWithheld(t, w.remediate(t, 0, named...), checks.ForceDeletePod, "unreachable", "worker-2 is not Ready")
	requireWithheld(t, plan, checks.ForceDeletePod, "mounted", "a mount may be hung")
	w.setNodeReady(t, "worker-2", "True", "")
	w.OC(t, "delete", "pod", "-n", "shop", "running", "mounted", "unreachable", "of-operator", "--force").Require(t, 0)

	// A pod that could not come back is not deleted, and its failure hides no other change.
	enforce := `{apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {pod-security.kubernetes.io/enforce: %s}}}`
	w.Settle(t)
	w.Apply(t, fmt.Sprintf(enforce, "restricted"))
	partly := remediationOf(t, w.Flightgate(t, w.command(append(named, "--apply")...)...))
	require.ElementsMatch(t, []string{
		"done delete-rejected-pod " + replica, "done force-delete-pod stopped", "failed recreate-bare-pod pinned", "failed recreate-bare-pod scheduled",
	}, outcomes(partly))
	// The namespace would now refuse the Deployment's replacements too.
	require.Equal(t, checks.StatusBlock, partly.Report.Result("disruption").Status)
	require.Len(t, w.pods(t, "shop", metav1.ListOptions{LabelSelector: "bare"}), 2)
	w.Apply(t, fmt.Sprintf(enforce, "privileged"))

	applied := w.remediate(t, 0, append(named, "--apply")...)
	require.Equal(t, []string{"done recreate-bare-pod pinned", "done recreate-bare-pod scheduled"}, outcomes(applied))
	require.Equal(t, checks.StatusPass, applied.Report.Result("pods").Status)
	require.Equal(t, checks.StatusPass, applied.Report.Result("drain").Status)
	var bare []corev1.Pod
	lab.Eventually(t, func() error {
		if bare = w.pods(t, "shop", metav1.ListOptions{LabelSelector: "bare", FieldSelector: "status.phase=Running"}); len(bare) < 2 {
			return errors.New("the new pods are not running")
		}
		return nil
	})
	require.Equal(t, "master-1", bare[0].Spec.NodeName)
	require.Equal(t, "hunter2", bare[1].Spec.Containers[0].Env[0].Value)
	require.NotContains(t, fmt.Sprint(bare[1].ManagedFields), "f:nodeName", "the scheduler chose its node afresh")
	require.NotContains(t, w.OC(t, "get", "configmaps,podtemplates", "-A", "-o", "yaml").Require(t, 0).Stdout, "hunter2")
}

func TestRemediateRestartsCNIOneNodeAtATime(t *testing.T) {
	w := newRemediationLab(t)
	cniPod := func(node string) *corev1.Pod {
		for _, pod := range w.pods(t, "openshift-ovn-kubernetes", metav1.ListOptions{FieldSelector: "spec.nodeName=" + node}) {
			return &pod
		}
		return &corev1.Pod{}
	}
	for _, node := range []string{"worker-0", "worker-1"} {
		w.setNodeReady(t, node, "False", noCNIConfig)
		lab.Eventually(t, func() error {
			if cluster.PodReady(cniPod(node)) {
				return errors.New("the CNI pod is still ready")
			}
			return nil
		})
	}
	first, second := cniPod("worker-0"), cniPod("worker-1")
	plan := w.awaitPlan(t, []string{first.Name, second.Name}, "--only", "restart-cni-pod")
	require.Equal(t, checks.NoGo, plan.Prediction.Verdict)
	require.True(t, plan.Prediction.Remaining[0].MayClear)

	// The first node does not recover, so the second is spared, in this run and in the next.
	stalled := w.remediate(t, 1, "--only", "restart-cni-pod", "--apply", "--settle", "500ms")
	require.ElementsMatch(t, []string{"done", "skipped"}, []string{string(stalled.Changes[0].Status), string(stalled.Changes[1].Status)})
	require.Contains(t, stalled.Changes[1].Reason, "one node is restarted at a time")
	if stalled.Changes[0].Object.Name == second.Name {
		first, second = second, first
	}
	require.False(t, w.remediate(t, 1, "--only", "restart-cni-pod", "--apply", "--settle", "1ms").Changed)
	require.Equal(t, second.UID, cniPod(second.Spec.NodeName).UID)

	w.setNodeReady(t, first.Spec.NodeName, "True", "")
	lab.Eventually(t, func() error {
		if pod := cniPod(first.Spec.NodeName); pod.UID == first.UID || !cluster.PodReady(pod) {
			return errors.New("the first node has no new ready CNI pod")
		}
		return nil
	})
	running := w.Background(t, lab.Binary(t), w.command("--only", "restart-cni-pod", "--apply")...)
	lab.Eventually(t, func() error {
		if cniPod(second.Spec.NodeName).UID == second.UID {
			return errors.New("not restarted: " + running.Stderr())
		}
		return nil
	})
	w.setNodeReady(t, second.Spec.NodeName, "True", "")
	applied := remediationOf(t, running.Result(t).Require(t, 0))
	require.Equal(t, []string{"done restart-cni-pod " + second.Name}, outcomes(applied))
	require.Equal(t, checks.StatusPass, applied.Report.Result("cni").Status)
}

func TestRemediateApprovesOnlyANodesOwnRequest(t *testing.T) {
	w := newRemediationLab(t)
	w.Apply(t, `{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: anyone-asks},
  roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "system:node-bootstrapper"},
  subjects: [{apiGroup: rbac.authorization.k8s.io, kind: Group, name: "system:authenticated"}]}`)
	for i, node := range []string{"worker-0", "worker-1", "worker-2", "master-0"} {
		w.Apply(t, fmt.Sprintf(`{apiVersion: v1, kind: Node, metadata: {name: %s}, status: {addresses: [{type: InternalIP, address: 192.0.2.1%d}]}}`, node, i))
	}
	for _, request := range []kubeletRequest{
		{name: "own", node: "worker-0", requester: "system:node:worker-0", address: "192.0.2.10"},
		{name: "foreign-san", node: "worker-1", requester: "system:node:worker-1", address: "192.0.2.99"},
		{name: "extra-organisation", node: "worker-2", requester: "system:node:worker-2", address: "192.0.2.12", organisations: []string{"system:masters"}},
		{name: "wrong-requester", node: "master-0", requester: "system:node:worker-0", address: "192.0.2.13"},
		{name: "wrong-groups", node: "master-1", requester: "system:node:master-1"},
		{name: "wrong-bootstrapper", node: "worker-4", requester: "bootstrap-impostor"},
		{name: "bootstrap", node: "worker-3", requester: "system:serviceaccount:openshift-machine-config-operator:node-bootstrapper"},
	} {
		w.requestCertificate(t, request)
	}
	approved := func() []string {
		return strings.Fields(w.OC(t, "get", "csr", "-o", `go-template={{range .items}}{{if .status.conditions}}{{.metadata.name}} {{end}}{{end}}`).Require(t, 0).Stdout)
	}

	plan := w.awaitPlan(t, []string{"own", "foreign-san", "bootstrap"})
	requireWithheld(t, plan, checks.ApproveCSR, "bootstrap", "--allow approve-csr --bootstrap-node worker-3")
	partly := w.remediate(t, 1, "--allow", "approve-csr", "--bootstrap-node", "master-0,worker-4", "--apply")
	require.Equal(t, []string{"own"}, approved())
	requireWithheld(t, partly, checks.ApproveCSR, "foreign-san", "192.0.2.99, which Node worker-1 does not have")
	requireWithheld(t, partly, checks.ApproveCSR, "extra-organisation", "system:masters")
	requireWithheld(t, partly, checks.ApproveCSR, "wrong-groups", "which are not a node's")
	requireWithheld(t, partly, checks.ApproveCSR, "wrong-bootstrapper", "its requester is bootstrap-impostor")
	require.True(t, slices.ContainsFunc(partly.Report.Result("csr").Findings, func(f checks.Finding) bool {
		return f.Object.Name == "wrong-requester" && f.Reason == "ForeignRequest"
	}))

	w.OC(t, "delete", "csr", "foreign-san", "extra-organisation", "wrong-requester", "wrong-groups", "wrong-bootstrapper").Require(t, 0)
	applied := w.remediate(t, 0, "--allow", "approve-csr", "--bootstrap-node", "worker-3", "--apply")
	require.Equal(t, []string{"bootstrap", "own"}, approved())
	require.Equal(t, checks.StatusPass, applied.Report.Result("csr").Status)
}

func TestRemediateRetainsADoomedVolume(t *testing.T) {
	w := newRemediationLab(t)
	awaitVolume := func(phase corev1.PersistentVolumePhase) (volume *corev1.PersistentVolume) {
		lab.Eventually(t, func() (err error) {
			if volume, err = w.Kube.CoreV1().PersistentVolumes().Get(t.Context(), "share", metav1.GetOptions{}); err == nil && volume.Status.Phase != phase {
				err = fmt.Errorf("the volume is %s", volume.Status.Phase)
			}
			return err
		})
		return volume
	}
	// The volume's server is gone, and its claim is going.
	claim := `{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {namespace: shop, name: data, finalizers: %s},
  spec: {volumeName: share, accessModes: [ReadWriteMany], resources: {requests: {storage: 1Gi}}}}`
	w.Apply(t, `{apiVersion: v1, kind: PersistentVolume, metadata: {name: share}, spec: {persistentVolumeReclaimPolicy: Recycle,
  capacity: {storage: 1Gi}, accessModes: [ReadWriteMany], nfs: {server: nfs.shop.svc.cluster.local, path: /exports}}}`)
	awaitVolume(corev1.VolumeAvailable)
	w.Apply(t, fmt.Sprintf(claim, "[example.com/hold]"))
	awaitVolume(corev1.VolumeBound)
	w.Delete(t, fmt.Sprintf(claim, "[]"))
	plan := w.remediate(t, 0)
	require.Equal(t, checks.StatusBlock, plan.Report.Result("nfs").Status)
	requireWithheld(t, plan, checks.RetainVolume, "share", "--allow retain-volume")

	retain := []string{"--allow", "retain-volume", "--apply"}
	require.Equal(t, []string{"done retain-volume share"}, outcomes(w.remediate(t, 0, retain...)))
	w.remediate(t, 0, "--undo", "--apply")
	require.Equal(t, corev1.PersistentVolumeReclaimRecycle, awaitVolume(corev1.VolumeBound).Spec.PersistentVolumeReclaimPolicy)

	w.remediate(t, 0, retain...)
	w.Apply(t, fmt.Sprintf(claim, "[]"))
	awaitVolume(corev1.VolumeReleased)
	require.Contains(t, w.remediate(t, 0, "--undo", "--apply").Changes[0].Reason, "Recycle would erase its data")
	require.Equal(t, corev1.PersistentVolumeReclaimRetain, awaitVolume(corev1.VolumeReleased).Spec.PersistentVolumeReclaimPolicy)
	require.Empty(t, w.pods(t, "default", metav1.ListOptions{}), "no recycler was started")
	require.NotEqual(t, checks.StatusBlock, w.remediate(t, 0).Report.Result("nfs").Status)
}

// The taint keeps the CNI pod away, so the node cannot become Ready while it stands.
func TestRemediateWaitsForTheCNIThatATaintKeptAway(t *testing.T) {
	w := newRemediationLab(t)
	const namespace = "openshift-ovn-kubernetes"
	onNode := metav1.ListOptions{FieldSelector: "spec.nodeName=worker-1"}
	w.Apply(t, `{apiVersion: apps/v1, kind: DaemonSet, metadata: {namespace: `+namespace+`, name: ovnkube-node},
  spec: {updateStrategy: {type: OnDelete, rollingUpdate: null}, template: {spec: {tolerations: [{key: node-role.kubernetes.io/master, operator: Exists}]}}}}`)
	w.Settle(t)
	w.setNodeSpec(t, "worker-1", "taints: ["+impairedVolumes+"]")
	lab.Eventually(t, func() error {
		for _, pod := range w.pods(t, namespace, onNode) {
			return errors.Join(errors.New("the CNI pod is still there"), w.Kube.CoreV1().Pods(namespace).Delete(t.Context(), pod.Name, metav1.DeleteOptions{}))
		}
		return nil
	})
	w.setNodeReady(t, "worker-1", "False", noCNIConfig)

	plan := w.remediate(t, 0)
	requireWithheld(t, plan, checks.RemoveVolumeTaint, "worker-1", "not Ready")
	requireWithheld(t, plan, checks.RemoveTaint, "worker-1", "--allow remove-taint")
	require.Contains(t, w.Flightgate(t, "remediate", "--allow", "remove-taint").Require(t, 0).Stdout, "After this change it depends on how the cluster responds.")

	running := w.Background(t, lab.Binary(t), w.command("--allow", "remove-taint", "--apply")...)
	lab.Eventually(t, func() error {
		if len(w.pods(t, namespace, onNode)) == 0 || !strings.Contains(running.Stderr(), "waiting for the cluster") {
			return errors.New("flightgate is not waiting for a new CNI pod: " + running.Stderr())
		}
		return nil
	})
	w.setNodeReady(t, "worker-1", "True", "")
	require.Equal(t, []string{"done remove-taint worker-1"}, outcomes(remediationOf(t, running.Result(t).Require(t, 0))))
}
