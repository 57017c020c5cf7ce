package e2e

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"example.com/flightgate/internal/control/rollout"
	"example.com/flightgate/internal/control/rollout/machine"
	"example.com/flightgate/test/lab"
)

const workerKubeletConfig = `apiVersion: machineconfiguration.openshift.io/v1
kind: KubeletConfig
metadata: {name: max-pods}
spec:
  machineConfigPoolSelector: {matchLabels: {pools.operator.machineconfiguration.openshift.io/worker: ""}}
  kubeletConfig: {maxPods: 300}`

const mirrorSet = `apiVersion: config.openshift.io/v1
kind: ImageDigestMirrorSet
metadata: {name: mirror}
spec:
  imageDigestMirrors: [{source: registry.example.com/app, mirrors: [mirror.example.com/app]}]`

func TestRolloutGivesSeveralFilesOneReboot(t *testing.T) {
	g := twoWorkers(t)
	g.Apply(t, lab.Workload("shop", "web", 2, 1))
	g.Settle(t)
	command := []string{"rollout", "--pool", "worker", "-f", g.quietChange(), "-f", g.file(workerKubeletConfig, mirrorSet)}

	planned := g.run(0, append(command, "--dry-run")...)
	require.True(t, planned.Changed)
	require.Len(t, planned.Objects, 3)
	require.Empty(t, g.Writes(t))

	rolled := g.run(0, command...)
	require.Equal(t, planned.Objects, rolled.Objects)
	require.Equal(t, machine.Done, rolled.Step)
	require.False(t, rolled.Report.BaselineAt.IsZero())
	require.Equal(t, map[string]int{"master-0": 1, "master-1": 1, "master-2": 1, "worker-0": 1, "worker-1": 1}, g.Reboots())
	require.Contains(t, g.events(), "master GateClosed", "the mirror set reaches master")
	g.requireNoTrace()
	require.False(t, g.run(0, command...).Changed)

	// A new object that renders the same succeeds, and reboots nothing.
	require.True(t, g.run(0, "rollout", "--pool", "worker", "-f", g.file(lab.MachineConfig("60-empty", "worker")), "--render-timeout=3s").Changed)
	require.Equal(t, 1, g.Reboots()["worker-0"])
	g.requireNoTrace()
}

func TestRolloutStepHarmsOneBatchAndAbortStartsTheWayBack(t *testing.T) {
	g := oneMaster(t, 4)
	g.setWorkerPool("maxUnavailable: 2")
	ran := g.pool("worker").Spec.Configuration.Name
	g.holdReboots(func(string) bool { return g.paused("worker") })
	change := g.file(lab.MachineConfig("50-network", "worker", lab.FaultNoCNI))

	stopped := g.runUntilHarmed("rollout", "--pool", "worker", "-f", change, "--step")
	require.Equal(t, map[string]int{"worker-0": 1, "worker-1": 1}, g.Reboots())
	require.Equal(t, []string{"rollout "}, rootBlockers(stopped.Report))
	require.Contains(t, stopped.Message, "the change breaks nodes: worker-0 and worker-1 took it")
	require.Contains(t, fmt.Sprint(stopped.Report.Notes), "The rollout of MachineConfig 50-network has stopped")
	require.Equal(t, "closed paused", g.gate("worker"))

	require.Regexp(t, "`flightgate rollout --pool worker --step --kubeconfig [^`]*` is at step roll", g.run(0, "gate", "status").Message)

	g.OnReboot(nil)
	aborted := g.run(1, "rollout", "--pool", "worker", "--abort", "--settle=0s")
	require.Equal(t, "deleted", aborted.Objects[0].Action)
	require.Equal(t, "closed paused", g.gate("worker"))
	require.Equal(t, ran, g.pool("worker").Spec.Configuration.Name)
	require.Len(t, aborted.Recovery, 2)
	for _, step := range aborted.Recovery {
		g.paste(step)
	}
	g.run(0, "rollout", "--pool", "worker", "--abort")
	require.Equal(t, map[string]int{"worker-0": 2, "worker-1": 2}, g.Reboots())
	g.requireNoTrace()
}

// runUntilHarmed lets a rollout run until a batch has come back and is held, and then gives it no more time to heal.
// A short --settle from the start could stop it earlier on a busy machine.
func (g gatedLab) runUntilHarmed(args ...string) *rollout.Result {
	g.t.Helper()
	running := g.start(args...)
	g.awaitLog(running, "check no-go (cni")
	lab.Until(g.t, func() bool {
		pool := g.pool("worker")
		return pool.Status.UpdatedMachineCount == int32(len(g.Reboots()))
	})
	require.NoError(g.t, running.Signal(syscall.SIGTERM))
	require.Contains(g.t, g.resultOf(running, 3).Message, "the same command resumes it")
	return g.run(1, append(args, "--settle=0s")...)
}

// MCO stops by itself at a node that is not Ready. Here the node stays Ready, so only the gate keeps the others safe.
func TestRolloutStepStopsWhereMCOWouldGoOn(t *testing.T) {
	g := oneMaster(t, 2)
	g.Apply(t, lab.MachineConfig("50-network", "worker"))
	g.awaitPending("worker", "50-network")
	crash := func(node, value string) {
		pods := g.Kube.CoreV1().Pods("openshift-ovn-kubernetes")
		list, err := pods.List(t.Context(), metav1.ListOptions{FieldSelector: "spec.nodeName=" + node})
		if assert.NoError(t, err) && assert.Len(t, list.Items, 1) {
			_, err = pods.Patch(t.Context(), list.Items[0].Name, types.MergePatchType, []byte(`{"metadata":{"annotations":{"`+lab.NeverReady+`":`+value+`}}}`), metav1.PatchOptions{})
			assert.NoError(t, err)
		}
	}
	g.OnReboot(func(node string) {
		lab.Until(t, func() bool { return g.paused("worker") })
		crash(node, `"yes"`)
	})
	stopped := g.runUntilHarmed("rollout", "--pool", "worker", "-f", g.file(lab.MachineConfig("50-network", "worker", "mtu=9")), "--step")
	require.Contains(t, stopped.Message, "the change breaks nodes: worker-0 took it")
	require.Equal(t, map[string]int{"worker-0": 1}, g.Reboots())

	// The edit is taken back although its damage still blocks.
	g.OnReboot(func(node string) { crash(node, "null") })
	require.Equal(t, "restored", g.run(0, "rollout", "--abort").Objects[0].Action)
	require.Equal(t, map[string]int{"worker-0": 2}, g.Reboots())
	require.NotContains(t, g.OC(t, "get", "machineconfig", "50-network", "-o", "yaml").Require(t, 0).Stdout, "mtu")
	g.requireNoTrace()
}

func TestRolloutHoldsWhileABlockerHealsAndRefusesASecondRun(t *testing.T) {
	g := oneMaster(t, 3)
	running, proceed := g.startUntilOpenReboot()
	require.Equal(t, "open", g.gate("worker"), "a node that reboots on schedule is no blocker")
	require.Contains(t, g.run(3, "rollout", "--pool", "worker").Message, "another rollout is running")

	g.block("worker-2")
	g.awaitGate("worker", "closed paused")
	proceed()
	g.awaitLog(running, "2 of 3 updated")
	require.Equal(t, map[string]int{"worker-0": 1, "worker-1": 1}, g.Reboots())
	g.unblock("worker-2")
	g.resultOf(running, 0)
	g.requireNoTrace()
}

func TestRolloutStopsAtAFailedRenderAndTakesACorrectedFile(t *testing.T) {
	g := oneMaster(t, 2)
	failed := g.run(1, "rollout", "--pool", "worker", "-f", g.file(lab.MachineConfig("50-quiet", "worker", lab.FaultRender)))
	require.Contains(t, failed.Message, "parsing Ignition config of 50-quiet failed")
	require.Equal(t, "closed paused", g.gate("worker"))
	g.requireUntouched()
	require.Contains(t, g.run(1, "rollout", "--to", "4.21.6").Message, "a rollout is unfinished")
	faulty := g.file(lab.MachineConfig("50-quiet", "worker", "quiet") + "\n---\n" + strings.Replace(exampleChange(t), "0644", "644", 1))
	require.Contains(t, g.run(1, "rollout", "--pool", "worker", "-f", faulty).Message, "nothing was applied")

	g.run(0, "rollout", "--pool", "worker", "-f", g.quietChange())
	require.Equal(t, map[string]int{"worker-0": 1, "worker-1": 1}, g.Reboots())
	g.requireNoTrace()

	// Releasing its gate drops a rollout, so that no later one inherits it.
	g.run(1, "rollout", "--pool", "worker", "-f", g.file(lab.MachineConfig("60-broken", "worker", lab.FaultRender)))
	g.run(0, "gate", "release")
	g.requireNoTrace()
}

func TestRolloutTakesInACustomPoolAndChecksAChangeOnTheWay(t *testing.T) {
	g := oneMaster(t, 2)
	g.Apply(t, `apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfigPool
metadata: {name: infra}
spec:
  machineConfigSelector: {matchExpressions: [{key: machineconfiguration.openshift.io/role, operator: In, values: [worker, infra]}]}
  nodeSelector: {matchLabels: {node-role.kubernetes.io/infra: ""}}
---
{apiVersion: v1, kind: Node, metadata: {name: worker-1, labels: {node-role.kubernetes.io/infra: ""}}}`)
	lab.Eventually(t, func() error {
		if g.Reboots()["worker-1"] == 0 || g.pool("infra").Status.ReadyMachineCount != 1 {
			return errors.New("worker-1 has not joined pool infra")
		}
		return nil
	})
	proceed := g.keepNodesDown()
	running := g.start("rollout", "--pool", "worker", "-f", g.quietChange())
	g.awaitLog(running, "worker-1 rebooting")
	g.Apply(t, lab.MachineConfig("60-unannounced", "infra", "nosmt"))
	g.awaitLog(running, "gate of pool infra closed: a new rendered config or OS image has not been checked")
	proceed()
	g.resultOf(running, 0)
	require.Equal(t, map[string]int{"worker-0": 1, "worker-1": 3}, g.Reboots())
	g.requireNoTrace()
}

func TestRolloutStopsAtANodeThatFailsAndIsAborted(t *testing.T) {
	g := oneMaster(t, 2)
	running := g.start("rollout", "--pool", "worker", "-f", g.file(lab.MachineConfig("50-bad", "worker", lab.FaultDegraded)), "--lease=1s")
	g.awaitLog(running, "closed: check no-go (pools")
	running.Kill()
	require.Equal(t, "the rollout has been taken back", g.run(0, "rollout", "--abort").Message)
	g.requireUntouched()
	g.requireNoTrace()

	g.setPolicy("thresholds: {rebootGrace: 1s}")
	running = g.start("rollout", "--pool", "worker", "-f", g.file(lab.MachineConfig("50-bad", "worker", lab.FaultNeverReturns)))
	g.awaitLog(running, "worker-0 rebooting")
	g.awaitLog(running, "closed: check no-go (")
	require.NoError(t, running.Signal(syscall.SIGTERM))
	running.Result(t)
	recovery := g.run(1, "rollout", "--abort", "--settle=0s").Recovery
	require.Len(t, recovery, 1)
	require.Contains(t, recovery[0], "use its console")
}

func TestRolloutThatRanOutUnwatchedIsNotTakenOver(t *testing.T) {
	g := oneMaster(t, 2)
	running, proceed := g.startUntilOpenReboot("--lease=1s")
	running.Kill()
	proceed()
	awaitRolled(t, g.Lab, "worker", "50-quiet")

	g.run(1, "rollout", "--pool", "worker", "-f", g.file(lab.MachineConfig("60-broken", "worker", lab.FaultRender)), "--render-timeout=15s")
	aborted := g.run(0, "rollout", "--abort")
	require.Equal(t, "[{MachineConfig 60-broken deleted}]", fmt.Sprint(aborted.Objects))
	g.requireNoTrace()
}

func TestRolloutFailsItsPostflightOnARegression(t *testing.T) {
	g := oneMaster(t, 1)
	gpus := func(count string) string {
		return `{apiVersion: v1, kind: Node, metadata: {name: worker-0}, status: {allocatable: {nvidia.com/gpu: "` + count + `"}}}`
	}
	g.Apply(t, gpus("4"))
	g.OnReboot(func(string) { assert.NoError(t, g.ApplyContext(t.Context(), gpus("0"))) })
	command := []string{"rollout", "--pool", "worker", "-f", g.quietChange()}
	running := g.start(command...)
	g.awaitLog(running, "post-flight no-go (regressions)")
	require.NoError(t, running.Signal(syscall.SIGINT))
	running.Result(t)
	failed := g.run(1, append(command, "--settle=0s")...)
	require.Equal(t, machine.Postflight, failed.Step)
	require.Contains(t, rootBlockers(failed.Report), "regressions worker-0")
	require.Equal(t, "closed paused", g.gate("worker"))

	g.Apply(t, gpus("4"))
	g.run(0, command...)
	g.requireNoTrace()
}

// Each run is killed as soon as one write of its has gone through, so every state that the cluster can be left in is resumed from.
func TestRolloutResumesAfterSIGKILLAtEveryWrite(t *testing.T) {
	labs.First(t)
	g := oneMaster(t, 2)
	g.run(0, "gate", "close", "--pool", "master", "--reason", "not part of it")
	steps := g.killAtEveryWrite("rollout", "--pool", "worker", "-f", g.quietChange())
	require.Subset(t, steps, []machine.Step{machine.Close, machine.Apply, machine.Render, machine.Check, machine.Roll, machine.Postflight, machine.Finish})
	require.Equal(t, map[string]int{"worker-0": 1, "worker-1": 1}, g.Reboots())
	require.Equal(t, []string{"closed paused", ""}, []string{g.gate("master"), g.gate("worker")})

	g.run(0, "gate", "release")
	g.OnAccept(func() {
		lab.Until(t, func() bool {
			record, err := g.Kube.CoreV1().ConfigMaps("flightgate").Get(t.Context(), "flightgate-rollout", metav1.GetOptions{})
			return err == nil && strings.Contains(record.Data["rollout.json"], `"step": "accept"`)
		})
	})
	require.Subset(t, g.killAtEveryWrite("rollout", "--to", "4.21.6"), []machine.Step{machine.Accept, machine.ControlPlane})
	require.Equal(t, map[string]int{"master-0": 1, "worker-0": 2, "worker-1": 2}, g.Reboots())
	g.requireNoTrace()
}

// killAtEveryWrite runs a rollout until it exits 0, and returns the steps at which it was resumed.
func (g gatedLab) killAtEveryWrite(args ...string) (steps []machine.Step) {
	t := g.t
	victims := make(chan *lab.Running, 1)
	var seen, said []string
	kubeconfig := g.Proxy(t, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		incidental := strings.Contains(r.URL.Path, "/leases") || strings.Contains(r.URL.Path, "/events") || strings.Contains(r.URL.Path, "/selfsubject")
		if r.Method == http.MethodGet || incidental || r.URL.Query().Has("dryRun") {
			server.ServeHTTP(w, r)
			return
		}
		victim := <-victims
		// The baseline is written before the record that names it, and a write that changes nothing is made again on each run.
		repeatable := r.Method == http.MethodPost && !strings.Contains(r.URL.Path, "machineconfigs") || strings.Contains(r.URL.Path, "machineconfigs/")
		if key := r.Method + r.URL.Path; repeatable {
			if seen = append(seen, key); strings.Count(strings.Join(seen, " ")+" ", key+" ") > 3 {
				server.ServeHTTP(w, r)
				victims <- victim
				return
			}
		}
		server.ServeHTTP(lostAnswer{w}, r)
		victim.Kill()
	})
	for attempt := 0; ; attempt++ {
		require.Less(t, attempt, 100, "the rollout makes no progress; its last runs said:\n%s", strings.Join(said[max(0, len(said)-6):], "\n"))
		running := g.start(append(args, "--kubeconfig", kubeconfig, "--lease=1s")...)
		victims <- running
		ended := running.Result(t)
		said = append(said, ended.Stderr)
		select {
		case <-victims:
		default:
		}
		if _, step, resumed := strings.Cut(ended.Stderr, "resuming at step "); resumed {
			steps = append(steps, machine.Step(strings.Fields(step)[0]))
		}
		if ended.Code != -1 {
			ended.Require(t, 0)
			return steps
		}
		// The first runs wait for the dead one's Lease to run out. The others are spared that second.
		if attempt > 1 {
			require.NoError(t, g.Kube.CoordinationV1().Leases("flightgate").Delete(t.Context(), "flightgate-rollout", metav1.DeleteOptions{}))
		}
	}
}

// lostAnswer keeps the server's answer from the client.
type lostAnswer struct{ http.ResponseWriter }

func (lostAnswer) WriteHeader(int)                {}
func (lostAnswer) Write(body []byte) (int, error) { return len(body), nil }

func TestRolloutOutlivesARestartOfTheAPIServer(t *testing.T) {
	g := oneMaster(t, 2)
	proceed := g.keepNodesDown()
	command := []string{"rollout", "--pool", "worker", "-f", g.quietChange()}
	running := g.start(command...)
	g.awaitLog(running, "worker-0 rebooting")
	g.StopAPIServer()
	g.awaitLog(running, "cut off from the cluster")
	require.Equal(t, "incomplete", string(g.run(3, command...).Verdict))
	g.RestartAPIServer(t)
	proceed()
	g.resultOf(running, 0)
	require.Equal(t, map[string]int{"worker-0": 1, "worker-1": 1}, g.Reboots())
	require.False(t, g.run(0, command...).Changed)
	g.requireNoTrace()
}

func TestARefusedKubeletConfigBlocksAllButItsCorrection(t *testing.T) {
	g := oneMaster(t, 1)
	g.run(0, "rollout", "--pool", "worker", "-f", g.file(workerKubeletConfig))
	name := strings.TrimSpace(g.OC(t, "get", "kubeletconfigs", "-o", "name").Require(t, 0).Stdout)
	g.OC(t, "patch", name, "--subresource=status", "--type=merge", "-p",
		`{"status":{"conditions":[{"type":"Failure","status":"False","message":"maxPods is wrong"}]}}`).Require(t, 0)

	refused := g.run(1, "rollout", "--pool", "worker", "-f", g.quietChange())
	require.Equal(t, "ConfigRefused", refused.Report.Result("pools").Findings[0].Reason)
	g.run(0, "rollout", "--pool", "worker", "-f", g.file(strings.Replace(workerKubeletConfig, "300", "350", 1)))
	require.Equal(t, map[string]int{"worker-0": 2}, g.Reboots())
}
