package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/test/lab"
)

// heldRun is flightgate behind a proxy that holds back one of its writes.
type heldRun struct {
	*lab.Running
	// release passes the write on. Unless it is called, the write never reaches the API server.
	release func()
}

// holdWrite starts flightgate, and returns when it sends the first write that match accepts. It returns nil if there is none.
func (w remediationLab) holdWrite(t *testing.T, match func(*http.Request) bool, args ...string) *heldRun {
	t.Helper()
	held, released := make(chan struct{}), make(chan struct{})
	var once sync.Once
	kubeconfig := w.Proxy(t, func(response http.ResponseWriter, request *http.Request, server http.Handler) {
		hold := false
		if request.Method != http.MethodGet && !strings.Contains(request.URL.Path, "selfsubject") && !request.URL.Query().Has("dryRun") && match(request) {
			once.Do(func() { hold = true })
		}
		if hold {
			close(held)
			select {
			case <-released:
			case <-t.Context().Done():
				return
			}
		}
		server.ServeHTTP(response, request)
	})

	run := &heldRun{w.Background(t, lab.Binary(t), w.command(append(args, "--kubeconfig", kubeconfig)...)...), func() { close(released) }}
	for deadline := time.Now().Add(lab.Patience); !run.Exited(); {
		select {
		case <-held:
			return run
		case <-time.After(20 * time.Millisecond):
			require.True(t, time.Now().Before(deadline), run.Stderr())
		}
	}
	run.Result(t).Require(t, 0)
	return nil
}

func writeTo(path string) func(*http.Request) bool {
	return func(request *http.Request) bool { return strings.HasSuffix(request.URL.Path, path) }
}

func TestRemediateKilledAtEveryWriteIsUndone(t *testing.T) {
	w := newRemediationLab(t)
	w.Apply(t, lab.Workload("shop", "web", 2, 2))
	w.Settle(t)
	w.setNodeSpec(t, "worker-0", "taints: ["+impairedVolumes+"]")
	barePod := metav1.ListOptions{LabelSelector: "bare"}
	w.rejectBarePod(t, "load", "")

	kills := 0
	for ; ; kills++ {
		writes := 0
		run := w.holdWrite(t, func(request *http.Request) bool {
			if strings.HasSuffix(request.URL.Path, "/events") {
				return false
			}
			writes++
			return writes > kills
		}, "--allow", "relax-budget,recreate-bare-pod", "--apply")
		if run != nil {
			run.Kill()
		}
		w.remediate(t, 0, "--undo", "--apply")

		when := fmt.Sprintf("killed after %d writes", kills)
		require.Equal(t, []string{"NodeWithImpairedVolumes"}, w.taintKeys(t, "worker-0"), when)
		require.Equal(t, "2", w.minAvailable(t, "web"), when)
		bare := w.pods(t, "shop", barePod)
		require.Len(t, bare, 1, when)
		if run == nil {
			break
		}
		if bare[0].Status.Reason == "" {
			w.rejectPod(t, "load")
		}
	}
	// Each edit takes three writes, and the pod six.
	require.GreaterOrEqual(t, kills, 12)
	require.False(t, w.remediate(t, 0, "--undo", "--apply").Changed)
}

func TestRemediateBesideOtherWriters(t *testing.T) {
	w := newRemediationLab(t)
	taint := func() { w.setNodeSpec(t, "worker-0", "taints: ["+impairedVolumes+"]") }

	t.Run("another apply gets there first", func(t *testing.T) {
		taint()
		slow := w.holdWrite(t, writeTo("/nodes/worker-0"), "--apply")
		require.Equal(t, []string{"done remove-volume-taint worker-0"}, outcomes(w.remediate(t, 0, "--apply")))
		slow.release()
		require.Equal(t, []string{"unchanged remove-volume-taint worker-0"}, outcomes(remediationOf(t, slow.Result(t).Require(t, 0))))
		require.Equal(t, []string{"done remove-volume-taint worker-0"}, outcomes(w.remediate(t, 0, "--undo", "--apply")))
	})
	t.Run("an undo comes between the journal and the write", func(t *testing.T) {
		slow := w.holdWrite(t, writeTo("/nodes/worker-0"), "--apply")
		require.False(t, w.remediate(t, 0, "--undo", "--apply").Changed)
		slow.release()
		slow.Result(t).Require(t, 0)
		require.Empty(t, w.taintKeys(t, "worker-0"))
		w.remediate(t, 0, "--undo", "--apply")
		require.Equal(t, []string{"NodeWithImpairedVolumes"}, w.taintKeys(t, "worker-0"))
	})
	t.Run("an undo is killed before it has told the journal", func(t *testing.T) {
		w.remediate(t, 0, "--apply")
		w.holdWrite(t, writeTo("/flightgate-journal"), "--undo", "--apply").Kill()
		require.Equal(t, []string{"unchanged remove-volume-taint worker-0"}, outcomes(w.remediate(t, 0, "--undo", "--apply")))
		require.Equal(t, []string{"NodeWithImpairedVolumes"}, w.taintKeys(t, "worker-0"))
	})
	t.Run("both append to the journal", func(t *testing.T) {
		w.setNodeSpec(t, "worker-1", "unschedulable: true")
		slow := w.holdWrite(t, writeTo("/flightgate-journal"), "--only", "uncordon", "--apply")
		w.remediate(t, 1, "--apply")
		slow.release()
		slow.Result(t).Require(t, 0)
		require.Equal(t, []string{"planned uncordon worker-1", "planned remove-volume-taint worker-0"}, outcomes(w.remediate(t, 0, "--undo")))
	})
	t.Run("the node changes under the write", func(t *testing.T) {
		taint()
		slow := w.holdWrite(t, writeTo("/nodes/worker-0"), "--apply")
		w.setNodeSpec(t, "worker-0", "taints: [{key: newer, effect: PreferNoSchedule}, "+impairedVolumes+"]")
		slow.release()
		slow.Result(t).Require(t, 0)
		require.Equal(t, []string{"newer"}, w.taintKeys(t, "worker-0"))
	})
	t.Run("the precondition fails under the write", func(t *testing.T) {
		taint()
		slow := w.holdWrite(t, writeTo("/nodes/worker-0"), "--apply", "--settle", "1ms")
		w.setNodeReady(t, "worker-0", "Unknown", "")
		slow.release()
		require.Equal(t, "the node is not Ready", remediationOf(t, slow.Result(t).Require(t, 1)).Changes[0].Reason)
		w.setNodeSpec(t, "worker-0", "taints: null")
		w.setNodeReady(t, "worker-0", "True", "")
	})
	t.Run("MCO takes the cordon over under the write", func(t *testing.T) {
		w.setNodeSpec(t, "master-2", "unschedulable: true")
		slow := w.holdWrite(t, writeTo("/nodes/master-2"), "--only", "uncordon", "--apply", "--settle", "1ms")
		drain := `{apiVersion: v1, kind: Node, metadata: {name: master-2, annotations: {
  machineconfiguration.openshift.io/desiredDrain: %[1]s, machineconfiguration.openshift.io/lastAppliedDrain: %[1]s}}}`
		w.Apply(t, fmt.Sprintf(drain, "drain-rendered"))
		slow.release()
		require.Contains(t, remediationOf(t, slow.Result(t)).Changes[0].Reason, "the cordon belongs to MCO")
		require.True(t, w.node(t, "master-2").Spec.Unschedulable)
		w.Apply(t, fmt.Sprintf(drain, "null"))
		w.setNodeSpec(t, "master-2", "unschedulable: false")
	})
	t.Run("the SR-IOV operator takes the cordon over under the write", func(t *testing.T) {
		w.setNodeSpec(t, "master-2", "unschedulable: true")
		slow := w.holdWrite(t, writeTo("/nodes/master-2"), "--only", "uncordon", "--apply", "--settle", "1ms")
		state := `{apiVersion: v1, kind: Node, metadata: {name: master-2, annotations: {sriovnetwork.openshift.io/state: %s}}}`
		w.Apply(t, fmt.Sprintf(state, "Drain_Required"))
		slow.release()
		require.Contains(t, remediationOf(t, slow.Result(t)).Changes[0].Reason, "SR-IOV")
		require.True(t, w.node(t, "master-2").Spec.Unschedulable)
		w.Apply(t, fmt.Sprintf(state, "Idle"))
		w.setNodeSpec(t, "master-2", "unschedulable: false")
	})
	t.Run("a pod of the same name takes the pod's place", func(t *testing.T) {
		w.stickPod(t, "db-0", "worker-1", "waiting")
		w.awaitPlan(t, []string{"db-0"})
		slow := w.holdWrite(t, writeTo("/pods/db-0"), "--only", "force-delete-pod", "--apply")
		require.NoError(t, w.Kube.CoreV1().Pods("shop").Delete(t.Context(), "db-0", metav1.DeleteOptions{GracePeriodSeconds: new(int64(0))}))
		w.Apply(t, `{apiVersion: v1, kind: Pod, metadata: {namespace: shop, name: db-0}, spec: {containers: [{name: app, image: registry.example.com/app:1}]}}`)
		slow.release()
		require.Equal(t, "it is gone, and another has its name", remediationOf(t, slow.Result(t).Require(t, 0)).Changes[0].Reason)
		require.Nil(t, w.pods(t, "shop", metav1.ListOptions{})[0].DeletionTimestamp)
	})
	t.Run("nothing is changed without a journal", func(t *testing.T) {
		taint()
		w.Apply(t, `{apiVersion: v1, kind: ConfigMap, metadata: {namespace: flightgate, name: flightgate-journal},
  data: {journal.json: '{"apiVersion": "flightgate/v2", "kind": "Journal"}'}}`)
		w.ForgetRequests(t)
		require.Contains(t, w.remediate(t, 1, "--apply").Errors[0], `ConfigMap flightgate/flightgate-journal: it has the format "flightgate/v2"`)
		require.Contains(t, w.remediate(t, 3, "--undo", "--apply").Errors[0], "flightgate/v2")
		require.Empty(t, w.Writes(t))
	})
}

func TestRemediateBudgetsAndReplicas(t *testing.T) {
	w := newRemediationLab(t)
	w.Apply(t, lab.Workload("shop", "web", 1, 1))
	w.Settle(t)
	replicas := func() int32 {
		scale, err := w.Kube.AppsV1().Deployments("shop").GetScale(t.Context(), "web", metav1.GetOptions{})
		require.NoError(t, err)
		return scale.Spec.Replicas
	}
	both := []string{"--allow", "add-replica,relax-budget", "--apply"}

	added := w.remediate(t, 0, both...)
	require.Equal(t, []string{"done add-replica web"}, outcomes(added))
	require.Equal(t, checks.StatusPass, added.Report.Result("drain").Status)
	require.EqualValues(t, 2, replicas())
	require.False(t, w.remediate(t, 0, both...).Changed)
	w.remediate(t, 0, "--undo", "--apply")
	require.EqualValues(t, 1, replicas())
	w.Settle(t)

	// An autoscaler rules out the replica, and an operator the budget.
	w.Apply(t, `{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {namespace: shop, name: load},
  spec: {maxReplicas: 1, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}}`)
	manager := `{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {namespace: shop, name: web,
  labels: {app.kubernetes.io/managed-by: %s}, annotations: {argocd.argoproj.io/tracking-id: shop}}}`
	w.Apply(t, fmt.Sprintf(manager, "shop-operator"))
	refused := w.remediate(t, 1, both...)
	require.False(t, refused.Changed)
	requireWithheld(t, refused, checks.AddReplica, "web", "HorizontalPodAutoscaler shop/load")
	w.Apply(t, fmt.Sprintf(manager, "Helm"))

	relaxed := w.remediate(t, 0, both...)
	require.Equal(t, []string{"done relax-budget web"}, outcomes(relaxed))
	require.Equal(t, "Argo CD", relaxed.Changes[0].ManagedBy)
	require.Equal(t, checks.StatusPass, relaxed.Report.Result("drain").Status)
	w.Apply(t, `{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {namespace: shop, name: web}, spec: {minAvailable: 10%, maxUnavailable: null}}`)
	require.Contains(t, w.remediate(t, 0, "--undo", "--apply").Changes[0].Reason, "someone has changed it since")
	require.Equal(t, "10%", w.minAvailable(t, "web"))
}

func TestRemediateKeepsABudgetThatKeepsAWorkloadAlive(t *testing.T) {
	w := newRemediationLab(t)
	label := `{apiVersion: v1, kind: Node, metadata: {name: worker-0, labels: {disk: %s}}}`
	w.Apply(t, fmt.Sprintf(label, "fast"))
	w.Apply(t, strings.Replace(lab.Workload("shop", "web", 2, 1), "      containers:", "      nodeSelector: {disk: fast}\n      containers:", 1))
	w.Apply(t, `{apiVersion: v1, kind: Pod, metadata: {namespace: shop, name: cache, labels: {app: cache}},
  spec: {nodeName: worker-1, containers: [{name: app, image: registry.example.com/app:1}]}}`)
	w.Apply(t, `{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {namespace: shop, name: cache}, spec: {minAvailable: 1, selector: {matchLabels: {app: cache}}}}`)
	w.Settle(t)
	plan := w.awaitPlan(t, []string{"web", "cache"}, "--allow", "relax-budget")
	require.Equal(t, []string{"planned relax-budget web"}, outcomes(plan))
	require.Contains(t, plan.Prediction.NewWarnings[0].Message, "shop/web has no ready replica")
	requireWithheld(t, plan, checks.RelaxBudget, "cache", "waive disruption/PodLost")

	w.Apply(t, fmt.Sprintf(label, "null"))
	requireWithheld(t, w.remediate(t, 0, "--allow", "relax-budget"), checks.RelaxBudget, "web", "waive disruption/NeverReturns")
}

func TestRemediateClearsTheWayForARollout(t *testing.T) {
	w := newRemediationLab(t)
	w.Apply(t, lab.Workload("shop", "web", 3, 3))
	w.Settle(t)
	w.setNodeSpec(t, "worker-1", "taints: ["+impairedVolumes+"]")
	w.stickPod(t, "db-0", "worker-2", "waiting")
	named := []string{"--pool", "worker", "--allow", "force-delete-pod,relax-budget"}
	plan := w.awaitPlan(t, []string{"worker-1", "db-0", "web"}, named...)
	require.Equal(t, []checks.Verdict{checks.NoGo, checks.Go}, []checks.Verdict{plan.Verdict, plan.Prediction.Verdict})

	dump := filepath.Join(t.TempDir(), "cluster.json.gz")
	w.Flightgate(t, "snapshot", dump).Require(t, 0)
	require.Equal(t, plan.Changes, w.remediate(t, 0, append(named, "--from", dump)...).Changes)

	require.Len(t, w.remediate(t, 0, append(named, "--apply")...).Changes, 3)
	require.NotEqual(t, "3", w.minAvailable(t, "web"))
	change := filepath.Join(t.TempDir(), "50-quiet.yaml")
	require.NoError(t, os.WriteFile(change, []byte(lab.MachineConfig("50-quiet", "worker", "quiet")), 0o600))
	w.Flightgate(t, append([]string{"rollout", "--pool", "worker", "-f", change}, labPace...)...).Require(t, 0)

	require.Equal(t, map[string]int{"worker-0": 1, "worker-1": 1, "worker-2": 1}, w.Reboots())
	require.Equal(t, "3", w.minAvailable(t, "web"))
	require.NotContains(t, w.taintKeys(t, "worker-1"), "NodeWithImpairedVolumes")
}
