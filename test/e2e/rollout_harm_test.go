package e2e

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/rollout/machine"
	"example.com/flightgate/test/lab"
)

// Nodes that join, leave and are replaced, and pools that are made, in mid-rollout.

func (g gatedLab) deleteNode(name string) {
	assert.NoError(g.t, g.Kube.CoreV1().Nodes().Delete(g.t.Context(), name, metav1.DeleteOptions{}))
}

func (g gatedLab) rebootedNodes() []string { return slices.Sorted(maps.Keys(g.Reboots())) }

func TestAChangeWhoseVictimsAreDeletedReachesOneBatch(t *testing.T) {
	// The subtests wait for tests that start only once every serial one has ended.
	t.Parallel()
	for _, pace := range [][]string{nil, {"--step"}, {"--canary"}} {
		t.Run(fmt.Sprint(pace), func(t *testing.T) {
			g := oneMaster(t, 3)
			ran := g.pool("worker").Spec.Configuration.Name
			// This is the health check. A real one waits for minutes, in which the gate has closed behind the batch.
			g.OnReboot(func(node string) {
				lab.Until(t, func() bool { return g.paused("worker") })
				g.deleteNode(node)
			})
			command := append([]string{"rollout", "--pool", "worker", "-f", g.file(lab.MachineConfig("50-bad", "worker", lab.FaultNeverReturns))}, pace...)
			stopped := g.run(1, command...)
			require.Contains(t, stopped.Message, "worker-0 vanished before it had come back healthy")
			require.Equal(t, "NodeLost", stopped.Report.Result("rollout").Findings[0].Reason)

			// With its replacement there the cluster looks well, and a Job would try again.
			g.Apply(t, lab.Worker("worker-0", ran))
			g.Settle(t)
			require.Contains(t, g.run(1, append(command, "--reason", "the nightly Job")...).Message, "--accept-lost worker-0 --reason TEXT")
			require.Equal(t, map[string]int{"worker-0": 1}, g.Reboots())
			require.Equal(t, "closed paused", g.gate("worker"))

			require.Equal(t, "the rollout has been taken back", g.run(0, "rollout", "--abort").Message)
			require.Equal(t, map[string]int{"worker-0": 1}, g.Reboots())
			g.requireNoTrace()
		})
	}
}

func TestANodeThatIsLostWhileNoRunWatchesTakesAPerson(t *testing.T) {
	g := oneMaster(t, 3)
	running, proceed := g.startUntilReboot()
	require.NoError(t, running.Signal(syscall.SIGTERM))
	g.resultOf(running, 3)
	// One node had taken the change, and one that had not is retired. Neither has a Machine.
	g.deleteNode("worker-0")
	g.deleteNode("worker-2")
	proceed()
	stopped := g.run(1, "rollout", "--pool", "worker")
	require.Equal(t, "worker-0 vanished before it had come back healthy from the change", stopped.Report.Result("rollout").Findings[0].Message)
	require.Equal(t, []string{"worker-0"}, g.rebootedNodes())

	require.Contains(t, g.Flightgate(t, "rollout", "--pool", "worker", "--accept-lost", "worker-0").Require(t, 2).Stderr, "need --reason")
	done := g.run(0, "rollout", "--pool", "worker", "--accept-lost", "worker-0", "--reason", "a spot instance")
	require.Contains(t, done.Notes, "The loss of worker-0 has been accepted; a spot instance.")
	require.Equal(t, []string{"worker-0", "worker-1"}, g.rebootedNodes())
	g.requireNoTrace()
}

func TestAHealthyNodeThatIsScaledAwayStopsNothing(t *testing.T) {
	g := oneMaster(t, 3)
	g.OnReboot(func(node string) {
		if node == "worker-1" {
			g.deleteNode("worker-0")
		}
	})
	done := g.run(0, "rollout", "--pool", "worker", "-f", g.quietChange(), "--step", "--strict")
	require.Equal(t, "the rollout is complete", done.Message)
	require.Contains(t, done.Notes, "worker-0 left the cluster during the rollout.")
	g.requireNoTrace()
}

func TestAMachineThatJoinsAfterAFailedPostflightIsNoRevert(t *testing.T) {
	g := oneMaster(t, 1)
	ran := g.pool("worker").Spec.Configuration.Name
	gpus := func(count string) string {
		return `{apiVersion: v1, kind: Node, metadata: {name: worker-0}, status: {allocatable: {nvidia.com/gpu: "` + count + `"}}}`
	}
	g.Apply(t, gpus("4"))
	g.OnReboot(func(string) { assert.NoError(t, g.ApplyContext(t.Context(), gpus("0"))) })
	running := g.start("rollout", "--pool", "worker", "-f", g.quietChange())
	g.awaitLog(running, "post-flight no-go (regressions)")
	g.Apply(t, lab.Worker("worker-1", ran))
	g.awaitLog(running, "check no-go (regressions")
	require.NoError(t, running.Signal(syscall.SIGTERM))
	g.resultOf(running, 3)

	stopped := g.run(1, "rollout", "--pool", "worker", "--settle=0s")
	require.Equal(t, machine.Roll, stopped.Step)
	require.Equal(t, map[string]int{"worker-0": 1}, g.Reboots())
	require.Equal(t, "closed paused", g.gate("worker"))

	// The way back does not bring the devices back, and the record stays until they are.
	aborted := g.run(1, "rollout", "--abort", "--settle=0s")
	require.Equal(t, "[{MachineConfig 50-quiet deleted}]", fmt.Sprint(aborted.Objects))
	require.Contains(t, aborted.Message, "drop the rollout with `flightgate gate release --pool worker")
	g.Apply(t, gpus("4"))
	require.Equal(t, checks.Go, g.run(0, "rollout", "--abort").Verdict)
	require.Equal(t, map[string]int{"worker-0": 2}, g.Reboots())
	g.requireNoTrace()
}

func TestAPoolThatIsMadeInMidRolloutJoinsIt(t *testing.T) {
	g := oneMaster(t, 3)
	running, proceed := g.startUntilReboot()
	g.block("worker-1")
	g.Apply(t, infraPool)
	g.awaitLog(running, "Pool infra has come to take the change too")
	g.awaitGate("infra", "closed paused")
	g.OC(t, "label", "node", "worker-2", "node-role.kubernetes.io/infra=").Require(t, 0)
	proceed()
	g.awaitLog(running, "infra: 0 of 1 updated | worker: 1 of 2 updated")
	g.awaitPending("infra", "50-quiet")
	require.Equal(t, []string{"worker-0"}, g.rebootedNodes())

	g.unblock("worker-1")
	require.Equal(t, "the rollout is complete", g.resultOf(running, 0).Message)
	require.Equal(t, map[string]int{"worker-0": 1, "worker-1": 1, "worker-2": 1}, g.Reboots())
	g.requireNoTrace()
}

func TestARolloutGivesAPoolThatWasJustMadeTheTimeToRender(t *testing.T) {
	g := oneMaster(t, 2)
	resume := g.StopRendering()
	g.Apply(t, infraPool)
	var looks atomic.Int32
	kubeconfig := g.Proxy(t, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if strings.HasSuffix(r.URL.Path, "/kubeletconfigs") && !r.URL.Query().Has("watch") && looks.Add(1) == 4 {
			resume()
		}
		server.ServeHTTP(w, r)
	})
	g.run(0, "rollout", "--pool", "infra", "-f", g.file(lab.MachineConfig("50-quiet", "infra", "quiet")), "--kubeconfig", kubeconfig)
	g.awaitPending("infra", "50-quiet")
	g.requireNoTrace()
}

func TestAWaitWhosePoolIsDeletedWritesItsReport(t *testing.T) {
	g := oneMaster(t, 1)
	g.keepNodesDown()
	g.Apply(t, lab.MachineConfig("50-quiet", "worker", "quiet"))
	report := t.TempDir() + "/post.json"
	running := g.Background(t, lab.Binary(t), append([]string{"post", "--wait", "--gate", "--pool", "worker", "--json", report}, labPace...)...)
	g.awaitLog(running, "worker-0 rebooting")
	require.NoError(t, g.MachineConfig.MachineconfigurationV1().MachineConfigPools().Delete(t.Context(), "worker", metav1.DeleteOptions{}))
	ended := running.Result(t)
	require.Contains(t, []int{1, 3}, ended.Code, ended)
	require.Contains(t, ended.Stdout, "pool worker has been deleted")
	require.FileExists(t, report)
}

func TestRemediatePausesAHealthCheckForTheRollout(t *testing.T) {
	g := oneMaster(t, 1)
	g.Apply(t, `{apiVersion: v1, kind: Namespace, metadata: {name: openshift-machine-api}}
---
{apiVersion: machine.openshift.io/v1beta1, kind: Machine, metadata: {namespace: openshift-machine-api, name: w, labels: {role: worker}}, spec: {}, status: {phase: Running, nodeRef: {name: worker-0}}}
---
apiVersion: machine.openshift.io/v1beta1
kind: MachineHealthCheck
metadata: {namespace: openshift-machine-api, name: workers}
spec: {selector: {matchLabels: {role: worker}}, unhealthyConditions: [{type: Ready, status: Unknown, timeout: 15m}]}`)
	annotations := func() string {
		return g.OC(t, "get", "machinehealthcheck", "workers", "-n", "openshift-machine-api", "-o", "jsonpath={.metadata.annotations}").Require(t, 0).Stdout
	}
	require.Contains(t, g.Flightgate(t, "pre", "--pool", "worker", "--strict").Require(t, 1).Stdout, "machines/WouldRemediate")
	g.Flightgate(t, "remediate", "--pool", "worker", "--strict", "--allow", "pause-health-check", "--apply").Require(t, 0)
	require.Equal(t, `{"cluster.x-k8s.io/paused":""}`, annotations())
	g.run(0, "rollout", "--pool", "worker", "-f", g.quietChange(), "--strict")
	require.Empty(t, annotations())
}
