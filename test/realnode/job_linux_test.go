package realnode

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/test/lab"
)

// job is a shipped Job that runs the built image.
type job struct {
	*node
	name string
}

// install changes nothing of the manifests but the image's tag, and what more says.
func (n *node) install(t *testing.T, base, name, more string) job {
	t.Helper()
	n.OC(t, "delete", "jobs", "--all", "--namespace=flightgate", "--cascade=foreground").Require(t, 0)
	n.Install(t, base, builtImage+more)
	return job{n, name}
}

func moreArgs(args ...string) string {
	patch := "patches:\n- target: {kind: Job}\n  patch: |-\n"
	for _, arg := range args {
		patch += fmt.Sprintf("    - {op: add, path: /spec/template/spec/containers/0/args/-, value: %q}\n", arg)
	}
	return patch
}

func (j job) pods(t *testing.T) []corev1.Pod {
	t.Helper()
	pods, err := j.Kube.CoreV1().Pods("flightgate").List(t.Context(), metav1.ListOptions{LabelSelector: "job-name=" + j.name})
	require.NoError(t, err)
	return pods.Items
}

func (j job) states(t *testing.T) string {
	t.Helper()
	var states []string
	for _, pod := range j.pods(t) {
		states = append(states, fmt.Sprintf("%s is %s on %q", pod.Name, pod.Status.Phase, pod.Spec.NodeName))
		for _, container := range pod.Status.ContainerStatuses {
			states = append(states, container.State.String())
		}
	}
	return strings.Join(states, "\n")
}

// requireEnd waits for the Job to end in the wanted way, and returns its status and its last pod's termination message.
func (j job) requireEnd(t *testing.T, want batchv1.JobConditionType) (status batchv1.JobStatus, message string) {
	t.Helper()
	var end batchv1.JobCondition
	lab.Eventually(t, func() error {
		found, err := j.Kube.BatchV1().Jobs("flightgate").Get(t.Context(), j.name, metav1.GetOptions{})
		if err != nil {
			return err
		}
		status = found.Status
		for _, end = range status.Conditions {
			if end.Type == batchv1.JobComplete || end.Type == batchv1.JobFailed {
				return nil
			}
		}
		require.Less(t, status.Failed, int32(2), "the Job keeps failing:\n%s", j.states(t))
		return fmt.Errorf("the Job has not ended:\n%s", j.states(t))
	})
	last := slices.MaxFunc(j.pods(t), func(a, b corev1.Pod) int { return a.CreationTimestamp.Compare(b.CreationTimestamp.Time) })
	log, err := j.Kube.CoreV1().Pods("flightgate").GetLogs(last.Name, &corev1.PodLogOptions{}).DoRaw(t.Context())
	require.NoError(t, err)
	require.Equal(t, want, end.Type, "%s\n%s", end.Message, log)
	assert.NotContains(t, strings.ToLower(string(log)), "forbidden")
	return status, last.Status.ContainerStatuses[0].State.Terminated.Message
}

func (n *node) requireGate(t *testing.T, name, state string, paused bool) {
	t.Helper()
	pool, err := n.MachineConfig.MachineconfigurationV1().MachineConfigPools().Get(t.Context(), name, metav1.GetOptions{})
	require.NoError(t, err)
	require.Equal(t, state, pool.Annotations[cluster.GateAnnotation])
	require.Equal(t, paused, pool.Spec.Paused)
}

func TestJobFailsOnABlockedClusterAndSucceedsOnAFixedOne(t *testing.T) {
	n := realNode(t)
	n.Apply(t, lab.Workload("shop", "web", 3, 3))
	n.Settle(t)

	status, message := n.install(t, "job", "flightgate-pre", "").requireEnd(t, batchv1.JobFailed)
	assert.EqualValues(t, 1, status.Failed, "a no-go was tried again")
	assert.Regexp(t, `^no-go: (?s:.*)block drain: .*shop/web`, message)
	n.requireGate(t, "worker", "closed", true)

	n.Apply(t, lab.Workload("shop", "web", 3, 2))
	n.Settle(t)
	n.OC(t, "delete", "job", "flightgate-pre", "--namespace=flightgate", "--cascade=foreground").Require(t, 0)
	assert.Regexp(t, `(?s)<testcase [^>]*name="drain"[^>]*>\s*<failure`, n.Flightgate(t, "report", "pre-worker", "-o", "junit").Require(t, 0).Stdout)

	_, message = n.install(t, "job", "flightgate-pre", "").requireEnd(t, batchv1.JobComplete)
	assert.Regexp(t, `^go, disks and registries not checked \(--probe\): `, message)
	n.requireGate(t, "worker", "open", false)
	junit := n.OC(t, "extract", "configmap/pre-worker", "--namespace=flightgate", "--keys=junit.xml", "--to=-").Require(t, 0).Stdout
	assert.Contains(t, junit, `name="drain"`)
	assert.NotContains(t, junit, "<failure")
}

func TestJobTriesAnIncompleteRunAgainButNotAWrongCall(t *testing.T) {
	n := realNode(t)
	status, message := n.install(t, "job", "flightgate-pre", "commonAnnotations: {flightgate/pool: absent}").requireEnd(t, batchv1.JobFailed)
	assert.EqualValues(t, 1, status.Failed)
	assert.Contains(t, message, `"absent"`)

	const obstacle = `{apiVersion: v1, kind: ConfigMap, metadata: {name: taken, namespace: flightgate}}`
	n.Apply(t, obstacle)
	pre := n.install(t, "job", "flightgate-pre", moreArgs("--store=taken"))
	lab.Eventually(t, func() error {
		if states := pre.states(t); !strings.Contains(states, "ExitCode:3") {
			return errors.New(states)
		}
		return nil
	})
	n.requireGate(t, "worker", "closed", true)
	n.Delete(t, obstacle)
	status, _ = pre.requireEnd(t, batchv1.JobComplete)
	assert.EqualValues(t, 1, status.Failed)
	n.requireGate(t, "worker", "open", false)
}

func TestJobsProbeWithTheirOwnImageUnderTheProbeRole(t *testing.T) {
	n := realNode(t)
	n.ForgetRequests(t)
	const master = "commonAnnotations: {flightgate/pool: master}\n"
	n.install(t, "job/probe", "flightgate-pre", master).requireEnd(t, batchv1.JobComplete)
	n.requireGate(t, "master", "open", false)
	assert.True(t, slices.ContainsFunc(n.Writes(t), func(r lab.Request) bool { return r.Verb == "create" && r.Namespace == "flightgate-probe" }))
	// The Job's pod stood on the node that would roll.
	var report checks.Report
	require.NoError(t, json.Unmarshal([]byte(n.Flightgate(t, "report", "pre-master", "-o", "json").Require(t, 0).Stdout), &report))
	for _, finding := range report.Findings() {
		assert.NotContains(t, finding.Object.Namespace, "flightgate", "the Job is a finding: %s", finding.Message)
	}

	// Without facts of its own, a post-flight could not be compared with this baseline.
	n.install(t, "job/post", "flightgate-post", master+"components: [$MANIFESTS/job/probe/component]\n"+moreArgs("--render-quiet=0s")).requireEnd(t, batchv1.JobComplete)
	n.requireGate(t, "master", "", false)
}

func TestRolloutJobResumesAfterAnEviction(t *testing.T) {
	n := realNode(t)
	n.Flightgate(t, "gate", "close", "--pool=worker").Require(t, 0)
	n.Apply(t, lab.MachineConfig("50-quiet", "worker", "quiet"))
	rebooting, evicted := make(chan struct{}), make(chan struct{})
	release := sync.OnceFunc(func() { close(evicted) })
	defer release()
	first := sync.OnceFunc(func() { close(rebooting); <-evicted })
	n.OnReboot(func(string) { first() })

	rollout := n.install(t, "job/rollout", "flightgate-rollout", moreArgs("--poll=100ms", "--render-quiet=1s"))
	lab.Eventually(t, func() error {
		select {
		case <-rebooting:
			return nil
		default:
			return errors.New("no node is rebooting")
		}
	})
	victim := rollout.pods(t)[0]
	require.NoError(t, n.Kube.CoreV1().Pods("flightgate").EvictV1(t.Context(), &policyv1.Eviction{ObjectMeta: metav1.ObjectMeta{Namespace: "flightgate", Name: victim.Name}}))
	lab.Eventually(t, func() error {
		if slices.ContainsFunc(rollout.pods(t), func(pod corev1.Pod) bool { return pod.Name == victim.Name }) {
			return errors.New("the evicted pod is still there")
		}
		return nil
	})
	n.requireGate(t, "worker", "closed", true)
	release()

	status, message := rollout.requireEnd(t, batchv1.JobComplete)
	assert.Zero(t, status.Failed, "the eviction counted against the Job")
	assert.Regexp(t, `^go\b.*: post-flight`, message)
	assert.Equal(t, map[string]int{"worker-0": 1, "worker-1": 1, "worker-2": 1}, n.Reboots())
}

func TestGuardPassesItsProbesAndTakesALabelledPool(t *testing.T) {
	n := realNode(t)
	n.Flightgate(t, "gate", "release", "--pool=worker").Require(t, 0)
	n.Install(t, "guard", builtImage+"replicas: [{name: flightgate-guard, count: 1}]")
	n.OC(t, "label", "mcp", "worker", "flightgate/guard=true").Require(t, 0)
	n.Settle(t)
	lab.Eventually(t, func() error {
		if status := n.Flightgate(t, "gate", "status", "--pool=worker"); !strings.Contains(status.Stdout, "guard") {
			return errors.New(status.String())
		}
		return nil
	})
	n.requireGate(t, "worker", "closed", true)

	n.OC(t, "delete", "deployment", "flightgate-guard", "--namespace=flightgate", "--cascade=foreground").Require(t, 0)
	n.OC(t, "label", "mcp", "worker", "flightgate/guard-").Require(t, 0)
	n.Flightgate(t, "gate", "release", "--pool=worker").Require(t, 0)
}
