package remediate

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/checks/checktest"
	"example.com/flightgate/cluster"
)

func load(t *testing.T, fixture string) *cluster.Snapshot {
	t.Helper()
	return checktest.Load(t, "testdata/"+fixture+".yaml", Kinds()...).Snapshot
}

func without(snapshot *cluster.Snapshot, kind cluster.Kind) *cluster.Snapshot {
	fork := snapshot.Fork()
	fork.Cover(kind, cluster.Coverage{State: cluster.Missing, Cause: "forbidden"})
	return fork.Build(snapshot.Source, snapshot.Time)
}

// proposal asks an action about the object of one of its kinds at "namespace/name".
func proposal(t *testing.T, e evidence, act *action, path, argument string) (Change, error) {
	t.Helper()
	for _, kind := range act.kinds {
		ref := cluster.Ref{Kind: kind.Info().Kind, Name: path}
		if namespace, name, namespaced := strings.Cut(path, "/"); namespaced {
			ref.Namespace, ref.Name = namespace, name
		}
		if e.object = find(e.Snapshot, kind, ref); e.object != nil {
			change := Change{Remedy: checks.Remedy{Action: act.name, Object: ref, Argument: argument}, Reversible: act.edit != nil}
			err := act.propose(e, &change)
			return change, err
		}
	}
	require.FailNow(t, "the fixture has no "+path)
	return Change{}, nil
}

func requireRefusal(t *testing.T, refusal string, err error) {
	t.Helper()
	if refusal == "" {
		require.NoError(t, err)
	} else {
		require.ErrorContains(t, err, refusal)
	}
}

func TestPreconditions(t *testing.T) {
	const relax = `{"spec":{"minAvailable":0}}`
	type row struct {
		act                     *action
		path, argument, refusal string
	}
	for fixture, rows := range map[string][]row{
		"healthchecks": {{pauseHealthCheck, "workers", "", ""}, {pauseHealthCheck, "paused", "", "it is paused"}},
		"nodes": {
			{removeVolumeTaint, "impaired", "", ""},
			{removeVolumeTaint, "attaching", "", "VolumeAttachment stuck is stuck attaching"},
			{removeVolumeTaint, "in-tree", "", "a volume of Pod shop/db-0 is stuck attaching"},
			{removeVolumeTaint, "silent", "", "not Ready"},
			{removeVolumeTaint, "no-network", "", "not Ready"},
			{removeVolumeTaint, "forgotten", "", "the taint is gone"},
			{removeTaint, "no-network", volumeTaint, ""},
			{removeTaint, "silent", volumeTaint, "not Ready"},
			{removeTaint, "attaching", volumeTaint, "stuck attaching"},
			{removeTaint, "impaired", "example.com/bad-disk", ""},
			{removeTaint, "impaired", corev1.TaintNodeOutOfService, ""},
			{removeTaint, "silent", corev1.TaintNodeOutOfService, "may be fencing"},
			{removeTaint, "fenced", corev1.TaintNodeOutOfService, "is fencing the node"},
			{removeTaint, "fenced", "medik8s.io/remediation", "owns this taint"},
			{removeTaint, "impaired", corev1.TaintNodeDiskPressure, "the node lifecycle controller owns"},
			{removeTaint, "impaired", "ebs.csi.aws.com/agent-not-ready", "agent for ebs.csi.aws.com owns"},
			{uncordon, "forgotten", "", ""},
			{uncordon, "impaired", "", "not cordoned"},
			{uncordon, "updating", "", "belongs to MCO"},
			{uncordon, "degraded", "", "belongs to MCO"},
			{uncordon, "fenced", "", "medik8s.io/remediation"},
			{uncordon, "leaving", "", "deleting Machine openshift-machine-api/leaving-x"},
		},
		"pods": {
			{deleteRejectedPod, "shop/rejected", "", ""},
			{deleteRejectedPod, "shop/running", "", "did not reject it"},
			{deleteRejectedPod, "shop/crashed", "", "did not reject it"},
			{deleteRejectedPod, "shop/bare", "", "no controller would replace it"},
			{deleteRejectedPod, "shop/orphan", "", "ReplicaSet web is gone"},
			{deleteRejectedPod, "shop/of-spent-job", "", "Job spent has failed"},
			{deleteRejectedPod, "shop/of-operator", "", "cannot tell whether Cluster pg would replace it"},
			{recreateBarePod, "shop/bare", "", ""},
			{recreateBarePod, "shop/running", "", "did not reject it"},
			{recreateBarePod, "shop/rejected", "", "not bare"},
			{recreateBarePod, "shop/bare-held", "", "finalizer example.com/hold"},
			{recreateBarePod, "shop/bare-ephemeral", "", "ephemeral volume"},
			{restartCNIPod, "shop/cni-up", "", ""},
			{restartCNIPod, "shop/cni-cordoned", "", ""},
			{restartCNIPod, "shop/running", "", "no DaemonSet"},
			{restartCNIPod, "shop/cni-down", "", "does not answer"},
			{restartCNIPod, "shop/cni-tainted", "", "does not tolerate the taint NodeWithImpairedVolumes"},
			{restartCNIPod, "shop/cni-relabelled", "", "no longer selects"},
			{forceDeletePod, "shop/stuck", "", ""},
			{forceDeletePod, "shop/stuck-disk", "", ""},
			{forceDeletePod, "shop/stuck-nfs-unstarted", "", ""},
			{forceDeletePod, "shop/running", "", "not Terminating"},
			{forceDeletePod, "shop/stuck-unreachable", "", "its node down is not Ready"},
			{forceDeletePod, "shop/stuck-held", "", "finalizer example.com/hold"},
			{forceDeletePod, "shop/stuck-sidecar", "", "proxy is still running"},
			{forceDeletePod, "shop/stuck-mute", "", "does not say whether"},
			{forceDeletePod, "shop/stuck-busy", "", "hung (FailedKillPod: device or resource busy)"},
			{forceDeletePod, "shop/stuck-nfs", "", "the NFS volume data"},
			{retainVolume, "shared", "", ""},
			{retainVolume, "disk", "", "Delete, not Recycle"},
		},
		"workloads": {
			{relaxBudget, "shop/web", relax, ""},
			{relaxBudget, "shop/web", `{"spec":{"minAvailable":3}}`, "already so"},
			{relaxBudget, "shop/web", `{"spec":{"selector":null}}`, "the patch sets selector"},
			{relaxBudget, "shop/web", `{"metadata":{"name":"x"}}`, "no merge patch"},
			{relaxBudget, "shop/pg", relax, "belongs to Cluster pg"},
			{relaxBudget, "shop/kafka", relax, "belongs to strimzi-cluster-operator"},
			{relaxBudget, "openshift-etcd/guard", relax, "operator of the platform"},
			{addReplica, "shop/web", "4", ""},
			{addReplica, "shop/web", "2", "it has 3 replicas"},
			{addReplica, "shop/web", "many", "no number"},
			{addReplica, "shop/manager", "2", "the operator shop.v1"},
			{addReplica, "shop/db", "2", "would share the claim db"},
			{addReplica, "shop/scaled", "2", "HorizontalPodAutoscaler shop/load"},
		},
	} {
		snapshot := load(t, fixture)
		for _, r := range rows {
			t.Run(string(r.act.name)+" "+r.path, func(t *testing.T) {
				_, err := proposal(t, evidence{Snapshot: snapshot}, r.act, r.path, r.argument)
				requireRefusal(t, r.refusal, err)
			})
		}
	}
}

func TestMissingEvidenceRefuses(t *testing.T) {
	for _, r := range []struct {
		fixture string
		act     *action
		path    string
		missing cluster.Kind
	}{
		{"nodes", removeVolumeTaint, "impaired", cluster.VolumeAttachments},
		{"nodes", removeVolumeTaint, "impaired", cluster.Pods},
		{"nodes", removeVolumeTaint, "in-tree", cluster.Events},
		{"pods", deleteRejectedPod, "shop/rejected", cluster.ReplicaSets},
		{"pods", restartCNIPod, "shop/cni-up", cluster.DaemonSets},
		{"pods", forceDeletePod, "shop/stuck-disk", cluster.Events},
		{"pods", forceDeletePod, "shop/stuck-nfs", cluster.PersistentVolumes},
	} {
		_, err := proposal(t, evidence{Snapshot: without(load(t, r.fixture), r.missing)}, r.act, r.path, "")
		require.ErrorContains(t, err, "without "+r.missing.Info().ID+": forbidden")
	}
}

func TestForceDeleteHeedsOtherSignsOfAHungMount(t *testing.T) {
	snapshot := load(t, "pods")
	_, err := proposal(t, evidence{Snapshot: snapshot, cause: "nfs"}, forceDeletePod, "shop/stuck", "")
	require.ErrorContains(t, err, "the nfs check")

	fork := snapshot.Fork()
	fork.Add(cluster.NodeFacts, &cluster.Facts{ObjectMeta: metav1.ObjectMeta{Name: "up"}, NFS: []cluster.NFSMount{
		{Server: "filer", State: cluster.NFSSilent, MountPoints: []string{"/var/lib/kubelet/pods/uid-stuck/volumes/nfs/data"}},
	}})
	probed := evidence{Snapshot: fork.Build("", snapshot.Time)}
	_, err = proposal(t, probed, forceDeletePod, "shop/stuck", "")
	require.ErrorContains(t, err, "filer does not answer")
	_, err = proposal(t, probed, forceDeletePod, "shop/stuck-disk", "")
	require.NoError(t, err)
}

func TestOutOfServiceIsNeverPutBack(t *testing.T) {
	change, err := proposal(t, evidence{Snapshot: load(t, "nodes")}, removeTaint, "impaired", corev1.TaintNodeOutOfService)
	require.NoError(t, err)
	require.False(t, change.Reversible)
}

func TestEditsGoThereAndBack(t *testing.T) {
	for _, r := range []struct {
		fixture        string
		act            *action
		path, argument string
	}{
		{"nodes", removeTaint, "impaired", "example.com/bad-disk"},
		{"nodes", removeVolumeTaint, "no-network", ""},
		{"nodes", uncordon, "forgotten", ""},
		{"pods", retainVolume, "shared", ""},
		{"workloads", relaxBudget, "shop/web", `{"spec":{"minAvailable":null,"maxUnavailable":"50%"}}`},
		{"workloads", addReplica, "shop/web", "4"},
		{"healthchecks", pauseHealthCheck, "openshift-machine-api/workers", ""},
		{"healthchecks", pauseHealthCheck, "workers", ""},
	} {
		snapshot := load(t, r.fixture)
		change, _ := proposal(t, evidence{Snapshot: snapshot}, r.act, r.path, r.argument)
		kind := r.act.kindOf(change.Object)
		original := find(snapshot, kind, change.Object)
		there, err := r.act.edit.applied(kind, original, change.Argument, change.After)
		require.NoError(t, err)
		require.JSONEq(t, change.After.String(), r.act.edit.read(specOf(there), change.Argument).String())
		require.NotEqual(t, specOf(original), specOf(there))
		back, err := r.act.edit.applied(kind, there, change.Argument, change.Before)
		require.NoError(t, err)
		require.Equal(t, specOf(original), specOf(back), r.act.name)
	}
}

func TestAJournalCannotReachBeyondItsAction(t *testing.T) {
	forged := Values{"replicas": 2, "template": "x", "taints": []any{map[string]any{"key": "other"}}}
	require.Equal(t, Values{"replicas": 2}, addReplica.edit.write(Values{}, "", forged))
	require.Empty(t, editTaints.write(Values{}, volumeTaint, forged)["taints"])
}

func TestANewPodKeepsWhatItsAuthorWrote(t *testing.T) {
	pod := &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Annotations: map[string]string{"note": "kept", "k8s.ovn.org/pod-networks": "{}", "openshift.io/scc": "restricted-v2"}},
		Spec:       corev1.PodSpec{NodeName: "up", EphemeralContainers: []corev1.EphemeralContainer{{}}},
	}
	template := templateOf(pod)
	require.Equal(t, corev1.PodSpec{}, template.Spec)
	require.Equal(t, map[string]string{"note": "kept", "openshift.io/scc": "restricted-v2", "openshift.io/required-scc": "restricted-v2"}, template.Annotations)
}

func TestOnlyTwoActionsAreTakenUnasked(t *testing.T) {
	defaults := slices.DeleteFunc(slices.Clone(actions), func(a *action) bool { return !a.byDefault })
	require.Equal(t, []*action{removeVolumeTaint, deleteRejectedPod}, defaults)
	require.Equal(t, defaults, actions[:2], "the help text lists the first two as the defaults")
}

func TestWhatMayRevertAChangeIsNamed(t *testing.T) {
	instance := map[string]string{"app.kubernetes.io/instance": "shop"}
	for manager, meta := range map[string]metav1.ObjectMeta{
		"Argo CD":                               {Labels: instance, Annotations: map[string]string{"argocd.argoproj.io/tracking-id": "shop"}},
		"Argo CD (going by its instance label)": {Labels: instance},
		"":                                      {Labels: instance, Annotations: map[string]string{"meta.helm.sh/release-name": "shop"}},
		"Flux":                                  {Labels: map[string]string{"kustomize.toolkit.fluxcd.io/name": "shop"}},
		"Share nas":                             {Labels: instance, OwnerReferences: []metav1.OwnerReference{{Kind: "Share", Name: "nas"}}},
	} {
		require.Equal(t, manager, managerOf(&corev1.PersistentVolume{ObjectMeta: meta}))
	}
}
