package e2e

import (
	"bytes"
	"io"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"example.com/flightgate/checks"
	"example.com/flightgate/test/lab"
)

// The machine's own tests carry the combinations. These show that the program meets a real control plane as the machine expects.

const infraPool = `apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfigPool
metadata: {name: infra}
spec:
  maxUnavailable: 2
  machineConfigSelector: {matchExpressions: [{key: machineconfiguration.openshift.io/role, operator: In, values: [worker, infra]}]}
  nodeSelector: {matchLabels: {node-role.kubernetes.io/infra: ""}}`

func (g gatedLab) addInfraPool(nodes ...string) {
	g.Apply(g.t, infraPool)
	g.OC(g.t, slices.Concat([]string{"label", "node"}, nodes, []string{"node-role.kubernetes.io/infra="})...).Require(g.t, 0)
	lab.Until(g.t, func() bool { return int(g.pool("infra").Status.ReadyMachineCount) == len(nodes) })
	g.Settle(g.t)
}

func (g gatedLab) setPolicy(policy string) {
	g.Apply(g.t, `{apiVersion: v1, kind: Namespace, metadata: {name: flightgate}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {namespace: flightgate, name: flightgate-policy}, data: {policy.yaml: "{apiVersion: flightgate/v1, kind: Policy, `+policy+`}"}}`)
}

// startUntilReboot returns a rollout of the workers whose first node stays down until proceed is called.
func (g gatedLab) startUntilReboot(more ...string) (running *lab.Running, proceed func()) {
	proceed = g.keepNodesDown()
	running = g.start(append([]string{"rollout", "--pool", "worker", "-f", g.quietChange()}, more...)...)
	g.awaitLog(running, "worker-0 rebooting")
	return running, proceed
}

// startUntilOpenReboot returns a rollout whose second node stays down. The gate is open, since the first batch has passed.
func (g gatedLab) startUntilOpenReboot(more ...string) (running *lab.Running, proceed func()) {
	var allowed atomic.Bool
	g.holdReboots(func(node string) bool { return node == "worker-0" && g.paused("worker") || allowed.Load() })
	running = g.start(append([]string{"rollout", "--pool", "worker", "-f", g.quietChange()}, more...)...)
	g.awaitLog(running, "worker-1 rebooting")
	return running, func() { allowed.Store(true) }
}

func TestRolloutAbortLeavesSomebodyElsesChangeBehindTheGate(t *testing.T) {
	g := oneMaster(t, 2)
	running, proceed := g.startUntilReboot()
	require.NoError(t, running.Signal(syscall.SIGTERM))
	g.resultOf(running, 3)
	g.Apply(t, lab.MachineConfig("60-theirs", "worker", "nosmt"))
	g.awaitPending("worker", "60-theirs")

	aborting := g.start("rollout", "--abort")
	g.awaitLog(aborting, "step close")
	proceed()
	require.Contains(t, g.resultOf(aborting, 1).Message, "(MachineConfig 60-theirs) is pending")
	require.Equal(t, "closed paused", g.gate("worker"))

	g.OC(t, "delete", "machineconfig", "60-theirs").Require(t, 0)
	g.run(0, "rollout", "--abort")
	require.Equal(t, map[string]int{"worker-0": 2}, g.Reboots())
	g.requireNoTrace()
}

func TestRolloutIsNotCompleteWhenMCODropsAMirrorSet(t *testing.T) {
	g := oneMaster(t, 1)
	dropped := strings.NewReplacer("{name: mirror}", "{name: dropped, annotations: {"+lab.Ignored+`: "true"}}`, "/app", "/other").Replace(mirrorSet)
	failed := g.run(3, "rollout", "--pool", "worker", "-f", g.file(mirrorSet, dropped), "--render-timeout=4s")
	require.Contains(t, failed.Message, "/etc/containers/registries.conf")
	g.requireUntouched()
	require.Len(t, failed.Notes, 2, "it names each pool that stays paused")
	g.run(0, "rollout", "--abort")
	g.requireUntouched()
	g.requireNoTrace()
}

func TestRolloutIsNotCompleteWhileARefusedKubeletConfigStopsTheRender(t *testing.T) {
	g := oneMaster(t, 1)
	roll := []string{"rollout", "--pool", "worker", "--reason", "to get past the pools check", "--render-timeout=4s", "-f"}
	g.Apply(t, lab.MachineConfig("50-quiet", "worker"))
	awaitRolled(t, g.Lab, "worker", "50-quiet")
	unchecked := g.start(append(roll, g.quietChange(), "--only", "regressions", "--dry-run")...).Result(t)
	assert.Equal(t, 3, unchecked.Code, "no go when every check skips")

	g.Apply(t, strings.Replace(workerKubeletConfig, "{name: max-pods}", "{name: max-pods, annotations: {"+lab.Refused+`: "true"}}`, 1))
	require.Contains(t, g.run(1, append(roll, g.quietChange(), "--only", "taints")...).Message, "MCO refused KubeletConfig max-pods")
	require.Equal(t, "closed paused", g.gate("worker"))
}

func TestRolloutClosesItsGateHoweverItEnds(t *testing.T) {
	g := oneMaster(t, 2)
	running, _ := g.startUntilOpenReboot("--lease=1s")
	command := []string{"rollout", "--pool", "worker", "-f", g.quietChange(), "--lease=1s"}
	resume := func(more ...string) *lab.Running {
		running := g.start(append(command, more...)...)
		g.awaitLog(running, "worker-1 rebooting")
		g.awaitGate("worker", "open")
		return running
	}
	closes := func(ending string, running *lab.Running, code int, said string) {
		ended := running.Result(t)
		assert.Equal(t, code, ended.Code, ending)
		assert.Contains(t, ended.Stdout, said, ending)
		assert.Equal(t, "closed paused", g.gate("worker"), ending)
	}

	require.NoError(t, running.Signal(syscall.SIGHUP))
	g.awaitGateOrExit(running)
	_ = running.Signal(syscall.SIGHUP) // It may have ended.
	closes("SIGHUP", running, 3, "flightgate gate release --pool worker")

	// The reader of the pipe goes, and a blocker gives the run something to say.
	report, reader := filepath.Join(t.TempDir(), "report.json"), ` 2>&1 | (sed '/worker-1 rebooting/q' >&2; exec <&-; echo reader gone >&2)`
	piped := g.Background(t, "sh", "-c", checks.Command(slices.Concat([]string{lab.Binary(t)}, command, labPace, []string{"--json", report})...)+reader)
	g.awaitLog(piped, "reader gone")
	lab.Until(t, func() bool { return piped.Exited() || !g.paused("worker") })
	g.block("worker-0")
	piped.Result(t)
	assert.FileExists(t, report, "SIGPIPE")
	assert.Equal(t, "closed paused", g.gate("worker"), "SIGPIPE")
	g.unblock("worker-0")

	running = resume("--settle=1h")
	g.setPolicy("tresholds: {}")
	g.awaitGateOrExit(running)
	_ = running.Signal(syscall.SIGTERM) // It may have ended.
	closes("a policy that does not parse", running, 3, "the checks cannot run")
	g.setPolicy("thresholds: {}")

	running = resume()
	g.OC(t, "delete", "-n", "flightgate", "configmap/flightgate-rollout", "lease/flightgate-rollout").Require(t, 0)
	closes("the loss of the state", running, 3, "the Lease has been deleted")
	require.Contains(t, g.run(1, "rollout", "--abort").Message, "nothing was restored")
}

// awaitGateOrExit waits until the workers' gate has closed, or the run has ended.
func (g gatedLab) awaitGateOrExit(running *lab.Running) {
	lab.Until(g.t, func() bool { return running.Exited() || g.paused("worker") })
}

func TestRolloutThatHasSleptLeavesItsSuccessorAlone(t *testing.T) {
	g := oneMaster(t, 2)
	sleeper, _ := g.startUntilOpenReboot("--lease=1s")
	require.NoError(t, sleeper.Signal(syscall.SIGSTOP))
	successor := g.start("rollout", "--pool", "worker", "--lease=1h")
	g.awaitLog(successor, "worker-1 rebooting")
	g.awaitGate("worker", "open")

	require.NoError(t, sleeper.Signal(syscall.SIGTERM))
	require.NoError(t, sleeper.Signal(syscall.SIGCONT))
	g.resultOf(sleeper, 3)
	require.NotContains(t, g.events(), "the rollout was interrupted")
	require.NotContains(t, g.run(0, "gate", "status").Message, "stopped")
}

func TestUpgradeThatFailedAtApplyIsCheckedAgain(t *testing.T) {
	g := oneMaster(t, 2)
	kubeconfig := g.Proxy(t, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		body, _ := io.ReadAll(r.Body)
		if r.Method == http.MethodPatch && bytes.Contains(body, []byte("desiredUpdate")) {
			lab.Refuse(w, apierrors.NewBadRequest("not now"))
			return
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		server.ServeHTTP(w, r)
	})
	g.run(3, "rollout", "--to", "4.21.6", "--kubeconfig", kubeconfig)
	g.block("worker-1")
	resumed := g.start("rollout", "--to", "4.21.6")
	lab.Until(t, func() bool { return resumed.Exited() || strings.Contains(resumed.Stderr(), "step accept") })
	require.NotContains(t, g.OC(t, "get", "clusterversion", "-o", "yaml").Require(t, 0).Stdout, "desiredUpdate")
	require.Contains(t, g.resultOf(resumed, 1).Message, "the upgrade was not requested")
}

func TestRolloutLeavesAnotherPoolsTemporaryRemediation(t *testing.T) {
	g := oneMaster(t, 2)
	g.Apply(t, lab.Workload("shop", "web", 2, 2))
	g.Settle(t)
	g.Flightgate(t, "remediate", "--pool", "worker", "--apply", "--allow", "relax-budget").Require(t, 0)
	budget := func() string {
		return g.OC(t, "get", "pdb", "web", "-n", "shop", "-o", "jsonpath={.spec}").Require(t, 0).Stdout
	}
	relaxed := budget()
	g.run(0, "rollout", "--pool", "master", "-f", g.file(lab.MachineConfig("60-empty", "master")), "--render-timeout=3s")
	require.Equal(t, relaxed, budget())
	g.run(0, "rollout", "--pool", "worker", "-f", g.file(lab.MachineConfig("61-empty", "worker")), "--render-timeout=3s")
	require.Contains(t, budget(), `"minAvailable":2`)
}

func TestCanaryHarmsOneNodeOfTwoPools(t *testing.T) {
	g := oneMaster(t, 4)
	g.setWorkerPool("maxUnavailable: 2")
	g.addInfraPool("worker-2", "worker-3")
	before := g.Reboots()
	rebooted := func() (nodes []string) {
		for node, count := range g.Reboots() {
			nodes = append(nodes, slices.Repeat([]string{node}, count-before[node])...)
		}
		return nodes
	}
	command := []string{"rollout", "--pool", "worker", "--canary", "--soak=1s", "-f"}
	bad := append(slices.Clone(command), g.file(lab.MachineConfig("50-network", "worker", lab.FaultNoCNI)))
	running := g.start(bad...)
	g.awaitLog(running, "The change breaks nodes: worker-0 took it")
	require.NoError(t, running.Signal(syscall.SIGTERM))
	require.Equal(t, []string{"rollout "}, rootBlockers(g.resultOf(running, 3).Report))

	text := g.Flightgate(t, slices.Concat(bad, labPace, []string{"--settle=0s"})...).Require(t, 1).Stdout
	t.Log(text)
	require.Regexp(t, `^NO-GO +the change breaks nodes: worker-0 took it(?s:.*)First: Take the change back: flightgate rollout --pool worker --abort`, text)
	require.Equal(t, []string{"worker-0"}, rebooted())

	g.paste(g.run(1, "rollout", "--abort", "--settle=0s").Recovery[0])
	g.run(0, "rollout", "--abort")
	require.Equal(t, []string{"worker-0", "worker-0"}, rebooted())

	before = g.Reboots()
	g.run(0, append(command, g.quietChange())...)
	require.ElementsMatch(t, []string{"worker-0", "worker-1", "worker-2", "worker-3"}, rebooted())
	g.requireNoTrace()
}
