package e2e

import (
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/control/rollout"
	"example.com/flightgate/test/lab"
)

// interruptAtReboot ends a rollout while its first node is down, and then lets that node come back.
func (g gatedLab) interruptAtReboot(node string, args ...string) {
	g.t.Helper()
	proceed := g.keepNodesDown()
	running := g.start(args...)
	g.awaitLog(running, node+" rebooting")
	require.NoError(g.t, running.Signal(syscall.SIGTERM))
	g.resultOf(running, 3)
	proceed()
}

func (g gatedLab) spec(object string) string {
	return g.OC(g.t, "get", object, "--ignore-not-found", "-o", "jsonpath={.spec}").Require(g.t, 0).Stdout
}

func TestRolloutDeletesAndAbortBringsBack(t *testing.T) {
	g := oneMaster(t, 1)
	g.run(0, "rollout", "--pool", "worker", "-f", g.file(lab.MachineConfig("50-quiet", "worker", "quiet"), workerKubeletConfig))
	ran := g.pool("worker").Spec.Configuration.Name
	command := []string{"rollout", "--pool", "worker", "--delete", "MachineConfig/50-quiet", "--delete", "KubeletConfig/max-pods"}

	g.interruptAtReboot("worker-0", command...)
	require.Empty(t, g.spec("machineconfig/50-quiet")+g.spec("kubeletconfig/max-pods"))
	require.Equal(t, []rollout.ObjectChange{
		{Object: cluster.Ref{Kind: "MachineConfig", Name: "50-quiet"}, Action: "restored"}, {Object: cluster.Ref{Kind: "KubeletConfig", Name: "max-pods"}, Action: "restored"},
	}, g.run(0, "rollout", "--abort").Objects)
	require.Equal(t, ran, g.pool("worker").Spec.Configuration.Name)

	require.Equal(t, "the rollout is complete", g.run(0, command...).Message)
	require.NotEqual(t, ran, g.pool("worker").Status.Configuration.Name)
	require.Equal(t, map[string]int{"worker-0": 4}, g.Reboots())
	require.False(t, g.run(0, command...).Changed)
	g.requireNoTrace()
}

func TestRolloutMakesAPoolBehindItsGateAndAbortTakesItAway(t *testing.T) {
	g := oneMaster(t, 3)
	g.installPolicies()
	g.OC(t, "label", "node", "worker-1", "worker-2", "node-role.kubernetes.io/infra=").Require(t, 0)
	ran := g.pool("worker").Spec.Configuration.Name
	change := g.file(strings.Replace(infraPool, "maxUnavailable: 2", "maxUnavailable: 1", 1), lab.MachineConfig("50-quiet", "infra", "quiet"))
	require.Contains(t, g.Flightgate(t, "rollout", "--pool", "infra", "-f", change).Require(t, 2).Stderr, "as in --pool worker")

	g.interruptAtReboot("worker-1", "rollout", "--pool", "worker", "-f", change)
	require.Equal(t, "closed paused", g.gate("infra"))
	infra := g.pool("infra").Spec.Configuration.Name
	require.Equal(t, "the rollout has been taken back", g.run(0, "rollout", "--abort").Message)
	require.Empty(t, g.spec("mcp/infra"))
	require.NotEmpty(t, g.spec("machineconfig/"+infra), "a node cannot leave a config that is gone")
	require.Equal(t, map[string]int{"worker-1": 2}, g.Reboots())
	require.Equal(t, ran, g.pool("worker").Spec.Configuration.Name)
	g.requireNoTrace()

	require.Equal(t, "the rollout is complete", g.run(0, "rollout", "--pool", "worker", "-f", change).Message)
	require.Equal(t, map[string]int{"worker-1": 3, "worker-2": 1}, g.Reboots())
	g.requireNoTrace()
}

func TestRolloutEditsAndDeletesAPool(t *testing.T) {
	g := oneMaster(t, 2)
	g.addInfraPool("worker-1")
	const head = "{apiVersion: machineconfiguration.openshift.io/v1, kind: MachineConfigPool, metadata: {name: infra}, spec: "
	require.Contains(t, g.Flightgate(t, "rollout", "--pool", "infra", "-f", g.file(head+"{paused: true}}")).Require(t, 2).Stderr, "sets spec.paused")
	require.Contains(t, rootBlockers(g.run(1, "rollout", "--pool", "worker", "--delete", "MachineConfigPool/infra").Report)[0], "machineconfig")

	before := g.Reboots()["worker-1"]
	g.run(0, "rollout", "--pool", "worker", "-f", g.file(head+`{nodeSelector: {matchLabels: {node-role.kubernetes.io/none: ""}}}}`))
	require.Equal(t, "2", g.pool("infra").Spec.MaxUnavailable.String(), "what the file does not write stays")
	require.EqualValues(t, 2, g.pool("worker").Status.UpdatedMachineCount)
	require.Equal(t, before+1, g.Reboots()["worker-1"])

	deleted := g.run(0, "rollout", "--pool", "worker", "--delete", "MachineConfigPool/infra")
	require.Equal(t, []rollout.ObjectChange{{Object: gate.Pool("infra"), Action: "deleted"}}, deleted.Objects)
	require.Empty(t, g.spec("mcp/infra"))
	g.requireNoTrace()
}

func TestRolloutAppliesAndAbortsTheImageConfig(t *testing.T) {
	g := oneMaster(t, 1)
	const head = "{apiVersion: config.openshift.io/v1, kind: Image, metadata: {name: cluster}, spec: "
	g.Apply(t, head+"{}}")
	command := []string{"rollout", "--pool", "worker", "-f", g.file(head + "{registrySources: {insecureRegistries: [plain.example.com]}}}")}

	resume := g.StopRendering()
	require.Contains(t, g.run(3, append(command, "--render-timeout=1s")...).Message, "plain.example.com")
	resume()
	require.Equal(t, "restored", g.run(0, "rollout", "--abort").Objects[0].Action)
	require.NotContains(t, g.spec("image.config/cluster"), "plain.example.com")
	require.Empty(t, g.Reboots())

	require.Equal(t, "the rollout is complete", g.run(0, command...).Message)
	require.Equal(t, map[string]int{"master-0": 1, "worker-0": 1}, g.Reboots())
	g.requireNoTrace()
}
