package e2e

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/cluster"
	"example.com/flightgate/test/lab"
)

// shippedPod is a pod that the real controllers made from the manifests, and that Pod Security admitted.
// The stand-in kubelet runs nothing, so the test runs its command line, under its account.
type shippedPod struct {
	*corev1.Pod
	lab            *lab.Lab
	terminationLog string
}

func podOf(t *testing.T, l *lab.Lab, selector string) shippedPod {
	t.Helper()
	pod := shippedPod{lab: l, terminationLog: filepath.Join(t.TempDir(), "termination-log")}
	lab.Eventually(t, func() error {
		pods, err := l.Kube.CoreV1().Pods("flightgate").List(t.Context(), metav1.ListOptions{LabelSelector: selector, FieldSelector: "status.phase=Running"})
		if err != nil || len(pods.Items) == 0 {
			return errors.Join(err, fmt.Errorf("no pod with %s is running", selector))
		}
		pod.Pod = &pods.Items[0]
		return nil
	})
	return pod
}

func jobPod(t *testing.T, l *lab.Lab, job string) shippedPod {
	t.Helper()
	return podOf(t, l, "job-name=flightgate-"+job)
}

func (p shippedPod) start(t *testing.T, more ...string) *lab.Running {
	t.Helper()
	container := p.Spec.Containers[0]
	replacements := []string{container.TerminationMessagePath, p.terminationLog}
	for _, variable := range container.Env {
		if variable.ValueFrom.FieldRef == nil {
			continue
		}
		if key, ok := strings.CutPrefix(variable.ValueFrom.FieldRef.FieldPath, "metadata.annotations['"); ok {
			replacements = append(replacements, "$("+variable.Name+")", p.Annotations[strings.TrimSuffix(key, "']")])
		}
	}
	args := []string{"--kubeconfig=" + p.lab.KubeconfigFor(t, p.Namespace, p.Spec.ServiceAccountName)}
	for _, arg := range container.Args {
		args = append(args, strings.NewReplacer(replacements...).Replace(arg))
	}
	return p.lab.Background(t, lab.Binary(t), append(args, more...)...)
}

// run also fails the test if the account was refused anything, even something that flightgate can do without.
func (p shippedPod) run(t *testing.T, code int, more ...string) lab.Result {
	t.Helper()
	result := p.start(t, more...).Result(t).Require(t, code)
	assert.NotContains(t, strings.ToLower(result.String()), "forbidden")
	return result
}

func requireWorkerGate(t *testing.T, l *lab.Lab, state string, paused bool) {
	t.Helper()
	pool, err := l.MachineConfig.MachineconfigurationV1().MachineConfigPools().Get(t.Context(), "worker", metav1.GetOptions{})
	require.NoError(t, err)
	require.Equal(t, state, pool.Annotations[cluster.GateAnnotation])
	require.Equal(t, paused, pool.Spec.Paused)
}

func TestJobsGateAPoolAndFindTheirBaseline(t *testing.T) {
	l := healthyCluster(t)
	l.Install(t, "policy", "")
	l.Install(t, "job", "")
	pre := jobPod(t, l, "pre")
	assert.Contains(t, pre.Spec.NodeName, "master", "the Job is on a node that will roll")

	l.Install(t, "job/post", "")
	post := jobPod(t, l, "post")
	assert.Contains(t, post.run(t, 2).Stderr, "flightgate/pre-worker: there is none")

	l.Flightgate(t, "gate", "close", "--pool=worker").Require(t, 0)
	reboots := make(chan struct{})
	letReboot := sync.OnceFunc(func() { close(reboots) })
	defer letReboot()
	l.OnReboot(func(string) { <-reboots })
	l.Apply(t, lab.MachineConfig("50-quiet", "worker", "quiet"))
	lab.Eventually(t, func() error {
		if status := l.Flightgate(t, "gate", "status", "--pool=worker"); !strings.Contains(status.Stdout, "3 nodes") {
			return fmt.Errorf("the change is not pending: %s", status)
		}
		return nil
	})
	pre.run(t, 0)
	requireWorkerGate(t, l, "open", false)
	summary, err := os.ReadFile(pre.terminationLog)
	require.NoError(t, err)
	assert.Regexp(t, `^go, disks and registries not checked \(--probe\).*: pre-flight of pool worker .*\ngate open: .*worker\n.*flightgate report pre-worker`, string(summary))

	// An evicted pod must not pause the pool, or its successor would wait for a rollout that stands still.
	evicted := post.start(t, labPace...)
	lab.Eventually(t, func() error {
		if !strings.Contains(evicted.Stderr(), "worker") {
			return errors.New("it is not waiting yet")
		}
		return nil
	})
	require.NoError(t, evicted.Signal(syscall.SIGTERM))
	evicted.Result(t).Require(t, 3)
	requireWorkerGate(t, l, "open", false)
	letReboot()

	post.run(t, 0, labPace...)
	requireWorkerGate(t, l, "", false)
	assert.Len(t, l.Reboots(), 3)
	assert.Contains(t, l.Flightgate(t, "report", "post-worker", "-o", "json").Require(t, 0).Stdout, `"baselineAt"`)
	assert.Regexp(t, `post-worker +go, .*: post-flight.*\npre-worker +go, .*: pre-flight`, l.Flightgate(t, "report").Require(t, 0).Stdout)

	t.Run("the account can do no more", func(t *testing.T) {
		for _, denied := range []authorizationv1.ResourceAttributes{
			{Verb: "get", Resource: "secrets", Namespace: "flightgate"},
			{Verb: "create", Resource: "configmaps", Namespace: "kube-system"},
			{Verb: "create", Resource: "pods", Namespace: "flightgate"},
			{Verb: "delete", Resource: "pods"},
			{Verb: "patch", Resource: "nodes"},
			{Verb: "create", Resource: "machineconfigs", Group: "machineconfiguration.openshift.io"},
			{Verb: "patch", Resource: "clusterversions", Group: "config.openshift.io", Name: "version"},
		} {
			review, err := l.Kube.AuthorizationV1().SubjectAccessReviews().Create(t.Context(), &authorizationv1.SubjectAccessReview{
				Spec: authorizationv1.SubjectAccessReviewSpec{User: "system:serviceaccount:flightgate:" + pre.Spec.ServiceAccountName, ResourceAttributes: &denied},
			}, metav1.CreateOptions{})
			require.NoError(t, err)
			assert.False(t, review.Status.Allowed, "%+v", denied)
		}
		for _, record := range []string{"flightgate-policy", "flightgate-rollout", "flightgate-journal"} {
			created := l.OC(t, "create", "configmap", record, "-n", "flightgate", "--as=system:serviceaccount:flightgate:"+pre.Spec.ServiceAccountName)
			assert.Contains(t, created.Stderr, "may not write that record")
		}
	})

	t.Run("the gate stays closed when the baseline cannot be stored", func(t *testing.T) {
		l.Apply(t, `{apiVersion: v1, kind: ConfigMap, metadata: {name: taken, namespace: flightgate}, data: {mine: "yes"}}`)
		assert.Contains(t, pre.run(t, 3, "--store=taken").Stdout, "--store")
		requireWorkerGate(t, l, "closed", true)
	})
}

func TestArgoCDHooksTakeASyncThrough(t *testing.T) {
	l := oneMaster(t, 2).Lab
	l.Install(t, "policy", "")
	l.Install(t, "job/accounts/rollout", "")
	l.Install(t, "job/argocd", "commonAnnotations: {flightgate/owner: argocd/nodes, flightgate/pool: 'worker,master'}")
	preSync, postSync, syncFail := jobPod(t, l, "presync"), jobPod(t, l, "postsync"), jobPod(t, l, "syncfail")
	hooks := l.OC(t, "get", "jobs", "-n", "flightgate", "-o", `jsonpath={.items[*].metadata.annotations.argocd\.argoproj\.io/hook}`).Require(t, 0)
	require.Equal(t, "PostSync PreSync SyncFail", hooks.Stdout)

	t.Run("a sync that changes nothing passes", func(t *testing.T) {
		preSync.run(t, 0)
		requireWorkerGate(t, l, "closed", true)
		postSync.run(t, 0, labPace...)
		requireWorkerGate(t, l, "", false)
		assert.Empty(t, l.Reboots())
	})
	t.Run("a failed sync releases its own hold and no other", func(t *testing.T) {
		preSync.run(t, 0)
		syncFail.run(t, 0)
		requireWorkerGate(t, l, "", false)

		l.Flightgate(t, "gate", "close", "--pool=worker", "--owner=freeze").Require(t, 0)
		syncFail.run(t, 0)
		requireWorkerGate(t, l, "closed", true)
		l.Flightgate(t, "gate", "release", "--pool=worker").Require(t, 0)
	})
	t.Run("a change rolls only in PostSync", func(t *testing.T) {
		preSync.run(t, 0)
		l.Apply(t, lab.MachineConfig("50-quiet", "worker", "quiet"))
		requireWorkerGate(t, l, "closed", true)
		postSync.run(t, 0, labPace...)
		requireWorkerGate(t, l, "", false)
		assert.Len(t, l.Reboots(), 2)
		l.Flightgate(t, "report", "postsync-worker-master").Require(t, 0)
	})
	g, harmful := gatedLab{l, t}, lab.MachineConfig("60-harmful", "worker", "harmful")
	t.Run("a harmful change stays held, and its revert gets through", func(t *testing.T) {
		g.holdReboots(func(node string) bool {
			taints := "[]"
			if _, err := l.MachineConfig.MachineconfigurationV1().MachineConfigs().Get(g.t.Context(), "60-harmful", metav1.GetOptions{}); err == nil {
				if taints = `[{key: NodeWithImpairedVolumes, value: "true", effect: NoSchedule}]`; !g.paused("worker") {
					return false
				}
			}
			return l.ApplyContext(g.t.Context(), fmt.Sprintf(`{apiVersion: v1, kind: Node, metadata: {name: %s}, spec: {taints: %s}}`, node, taints)) == nil
		})
		preSync.run(t, 0)
		l.Apply(t, harmful)
		stopped := postSync.start(t, append([]string{"--step"}, labPace...)...)
		gatedLab{l, t}.awaitLog(stopped, "check no-go (taints")
		require.NoError(t, stopped.Signal(syscall.SIGTERM))
		stopped.Result(t).Require(t, 3)
		syncFail.run(t, 1)
		requireWorkerGate(t, l, "closed", true)

		preSync.run(t, 0)
		l.Delete(t, harmful)
		postSync.run(t, 0, labPace...)
		requireWorkerGate(t, l, "", false)
		assert.Equal(t, map[string]int{"worker-0": 3, "worker-1": 1}, l.Reboots())
	})
	t.Run("a blocked cluster fails the sync, and is not held", func(t *testing.T) {
		gatedLab{l, t}.block("worker-1")
		preSync.run(t, 1)
		requireWorkerGate(t, l, "", false)
	})
}

func TestJobsOfTheWholeCluster(t *testing.T) {
	l := oneMaster(t, 1).Lab
	t.Run("the nightly one sees all that an administrator sees, and writes only its report", func(t *testing.T) { requireNightlyJob(t, l) })
	t.Run("the upgrade reaches its release", func(t *testing.T) {
		l.Install(t, "policy", "")
		l.Install(t, "job/upgrade", "commonAnnotations: {flightgate/to: 4.21.6}")
		upgrade := jobPod(t, l, "upgrade")
		// A Job keeps an evicted pod until that has ended, and no stand-in kubelet runs one.
		l.OC(t, "delete", "jobs", "--all", "-n", "flightgate").Require(t, 0)
		upgrade.run(t, 2, "--to=")
		upgrade.run(t, 0, labPace...)
		assert.Equal(t, map[string]int{"master-0": 1, "worker-0": 1}, l.Reboots())
		assert.Contains(t, l.Flightgate(t, "report", "upgrade").Require(t, 0).Stdout, "OpenShift 4.21.6")
	})
}

func requireNightlyJob(t *testing.T, l *lab.Lab) {
	l.Install(t, "job/nightly", "")
	l.OC(t, "create", "job", "flightgate-tonight", "--from=cronjob/flightgate-nightly", "-n", "flightgate").Require(t, 0)
	nightly := jobPod(t, l, "tonight")

	l.ForgetRequests(t)
	nightly.run(t, 0)
	writes := l.Writes(t)
	require.Len(t, writes, 1)
	assert.Equal(t, "configmaps", writes[0].Resource)
	args := []string{"-o=json", "--now=2030-01-01T00:00:00Z"}
	assert.Equal(t, l.Flightgate(t, append(args, "pre")...).Stdout, nightly.start(t, args...).Result(t).Stdout)
}

func TestGuardRollsAChangeUnderItsShippedAccount(t *testing.T) {
	l := oneMaster(t, 1).Lab
	l.Install(t, "guard", "")
	l.OC(t, "label", "mcp", "worker", "flightgate/guard=true").Require(t, 0)
	guard := podOf(t, l, "app.kubernetes.io/component=guard").start(t, append([]string{"--listen=127.0.0.1:0"}, labPace...)...)
	lab.Eventually(t, func() error {
		pool, err := l.MachineConfig.MachineconfigurationV1().MachineConfigPools().Get(t.Context(), "worker", metav1.GetOptions{})
		if err == nil && !pool.Spec.Paused {
			return fmt.Errorf("the guard has not closed the gate:\n%s", guard.Stderr())
		}
		return err
	})
	l.Apply(t, lab.MachineConfig("50-quiet", "worker", "quiet"))
	awaitRolled(t, l, "worker", "50-quiet")
	assert.NotContains(t, strings.ToLower(guard.Stderr()), "forbidden")
}

func TestUnboundRolesAreEnoughForTheirCommands(t *testing.T) {
	l := oneMaster(t, 3).Lab
	l.Install(t, "rbac", "")
	as := func(account string, clusterRoles ...string) string {
		l.Apply(t, fmt.Sprintf(`{apiVersion: v1, kind: ServiceAccount, metadata: {name: %s, namespace: flightgate}}`, account))
		bind := func(kind, role string) {
			l.Apply(t, fmt.Sprintf(`{apiVersion: rbac.authorization.k8s.io/v1, kind: %[1]sBinding, metadata: {name: %[2]s-%[3]s, namespace: flightgate},
 roleRef: {apiGroup: rbac.authorization.k8s.io, kind: %[1]s, name: flightgate-%[3]s}, subjects: [{kind: ServiceAccount, name: %[2]s, namespace: flightgate}]}`, kind, account, role))
		}
		bind("Role", "store")
		for _, role := range clusterRoles {
			if bind("ClusterRole", role); role == "rollout" {
				bind("Role", role)
			}
		}
		return "--kubeconfig=" + l.KubeconfigFor(t, "flightgate", account)
	}
	remediator, applier, upgrader := as("remediator", "read", "remediate"), as("applier", "read", "gate", "rollout", "apply"), as("upgrader", "read", "gate", "upgrade")

	l.SetTaint(t, "worker-1", blockingTaint, true)
	assert.NotContains(t, l.Flightgate(t, remediator, "remediate", "--apply").Require(t, 0).String(), "forbidden")
	assert.Empty(t, l.OC(t, "get", "node", "worker-1", "-o", "jsonpath={.spec.taints}").Require(t, 0).Stdout)

	l.Apply(t, lab.Workload("shop", "web", 2, 2))
	l.Settle(t)
	l.Flightgate(t, as("remediator", "remediate-named"), "remediate", "--allow=relax-budget", "--apply").Require(t, 0)

	change := filepath.Join(t.TempDir(), "change.yaml")
	require.NoError(t, os.WriteFile(change, []byte(lab.MachineConfig("50-quiet", "worker", "quiet")), 0o644))
	l.Flightgate(t, append([]string{applier, "rollout", "--pool=worker", "-f", change}, labPace...)...).Require(t, 0)
	assert.Len(t, l.Reboots(), 3)
	assert.Equal(t, "2", l.OC(t, "get", "pdb", "web", "-n", "shop", "-o", "jsonpath={.spec.minAvailable}").Require(t, 0).Stdout, "the budget is still relaxed")

	l.Flightgate(t, upgrader, "gate", "close", "--to=4.21.6").Require(t, 0)
}
