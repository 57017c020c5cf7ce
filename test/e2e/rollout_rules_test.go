package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"example.com/flightgate/checks"
	"example.com/flightgate/test/lab"
)

// What a resumed rollout goes by, and what the commands that a run prints do when they are pasted.

// twoContexts returns a kubeconfig whose current context is not the lab's. That one has no server, so nothing can be dialled.
func (g gatedLab) twoContexts() string {
	config, err := clientcmd.LoadFromFile(g.Kubeconfig)
	require.NoError(g.t, err)
	config.Contexts["other"], config.CurrentContext = &clientcmdapi.Context{Cluster: "other"}, "other"
	path := filepath.Join(g.t.TempDir(), "kube config")
	require.NoError(g.t, clientcmd.WriteToFile(*config, path))
	return path
}

// pasteElsewhere runs the first command in backticks that starts so, in a shell with another folder and no cluster.
func (g gatedLab) pasteElsewhere(text, start string) lab.Result {
	g.t.Helper()
	found := regexp.MustCompile("`(" + start + "[^`]*)`").FindStringSubmatch(text)
	require.NotNil(g.t, found, text)
	command := checks.Command(lab.Binary(g.t)) + strings.TrimPrefix(found[1], "flightgate")
	return g.Background(g.t, "sh", "-c", "cd /; export KUBECONFIG=/dev/null; "+command).Result(g.t)
}

const barePod = `{apiVersion: v1, kind: Pod, metadata: {namespace: default, name: only-copy}, spec: {nodeName: worker-1, containers: [{name: a, image: a}]}}`

func TestAResumedRolloutKeepsItsRules(t *testing.T) {
	g := oneMaster(t, 2)
	dir := t.TempDir()
	policy, report := filepath.Join(dir, "policy.yaml"), filepath.Join(dir, "junit.xml")
	const strictPolicy = "apiVersion: flightgate/v1\nkind: Policy\nwebhook: {url: 'http://127.0.0.1:1/hook-secret'}\nseverities: {disruption/PodLost: block}\n"
	require.NoError(t, os.WriteFile(policy, []byte(strictPolicy), 0o644))
	running, proceed := g.startUntilReboot("--step", "--strict", "--config", policy, "--junit", report, "--kubeconfig", g.twoContexts(), "--context", "lab", "--settle=0s")
	g.Apply(t, barePod)
	proceed()
	stopped := g.resultOf(running, 1)
	requirePodLives := func() {
		t.Helper()
		g.OC(t, "get", "pod", "only-copy").Require(t, 0)
		require.Equal(t, []string{"worker-0"}, g.rebootedNodes())
	}
	requirePodLives()

	require.NoError(t, os.Remove(report))
	g.pasteElsewhere(fmt.Sprint(stopped.Notes), "flightgate rollout").Require(t, 1)
	require.FileExists(t, report)

	// A colleague has neither the flags nor the file.
	require.NoError(t, os.Remove(policy))
	bare := g.run(1, "rollout", "--pool", "worker", "--settle=0s")
	require.True(t, bare.Report.Strict)
	require.Equal(t, checks.StatusBlock, bare.Report.Result("disruption").Status)
	for _, looser := range []string{"--strict=false", "--config=none", "--step=false"} {
		assert.Contains(t, g.Flightgate(t, "rollout", "--pool", "worker", looser).Require(t, 2).Stderr, "say why with a new --reason")
	}
	requirePodLives()

	loosened := g.run(0, "rollout", "--pool", "worker", "--strict=false", "--config=none", "--reason", "its owner agrees")
	require.Contains(t, loosened.Notes, "The rollout's rules have been changed by another policy in --config and --strict=false; its owner agrees.")
	g.requireNoTrace()
}

func TestPrintedCommandsReachTheRunsCluster(t *testing.T) {
	g := oneMaster(t, 1)
	there := []string{"--kubeconfig", g.twoContexts(), "--context", "lab"}
	g.run(0, "gate", "close", "--pool", "worker")
	g.Apply(t, lab.MachineConfig("50-quiet", "worker", "quiet"))
	g.awaitPending("worker", "50-quiet")
	g.block("worker-0")
	fix := g.run(1, append([]string{"gate", "open", "--pool", "worker"}, there...)...).Report.Result("taints").Findings[0].Fix
	shell := "export KUBECONFIG=/dev/null PATH=" + filepath.Dir(lab.Tool(t, "oc")) + ":$PATH; "
	g.Background(t, "sh", "-ec", shell+fix).Result(t).Require(t, 0)
	g.Flightgate(t, "pre", "--pool", "worker").Require(t, 0)

	// Here only the variable says which cluster is meant.
	g.pasteElsewhere(g.Flightgate(t, "gate", "status").Require(t, 0).Stderr, "flightgate gate release").Require(t, 0)
	require.Empty(t, g.gate("worker"))
}

func TestAResumedWindowEndsWhenItWouldHave(t *testing.T) {
	g := oneMaster(t, 2)
	running, _ := g.startUntilReboot("--window=4h")
	require.NoError(t, running.Signal(syscall.SIGTERM))
	require.NotContains(t, fmt.Sprint(g.resultOf(running, 3).Notes), "--window")
	end := func() string {
		return regexp.MustCompile(`"windowEnd": ".*"`).FindString(g.OC(t, "extract", "configmap/flightgate-rollout", "-n", "flightgate", "--to=-").Require(t, 0).Stdout)
	}
	first := end()
	require.NotEmpty(t, first)
	g.Flightgate(t, "rollout", "--pool", "worker", "--window=5h").Require(t, 2)
	for _, again := range [][]string{{"--window=4h"}, nil} {
		running = g.start(append([]string{"rollout", "--pool", "worker"}, again...)...)
		g.awaitLog(running, "worker-0 rebooting")
		require.NoError(t, running.Signal(syscall.SIGTERM))
		g.resultOf(running, 3)
		require.Equal(t, first, end())
	}
}

func TestAbortSparesAColleaguesEditAndShowsTheWayBack(t *testing.T) {
	g := oneMaster(t, 2)
	g.Apply(t, lab.MachineConfig("50-network", "worker"))
	awaitRolled(t, g.Lab, "worker", "50-network")
	g.runUntilHarmed("rollout", "--pool", "worker", "-f", g.file(lab.MachineConfig("50-network", "worker", lab.FaultNoCNI)))
	g.OC(t, "patch", "machineconfig", "50-network", "--type=json", "-p", `[{"op":"add","path":"/spec/kernelArguments/-","value":"theirs"}]`).Require(t, 0)
	g.OC(t, "label", "machineconfig", "50-network", "team=network").Require(t, 0)
	stored := func() string { return g.OC(t, "get", "machineconfig", "50-network", "-o", "yaml").Require(t, 0).Stdout }

	refused := g.run(1, "rollout", "--abort")
	require.Contains(t, refused.Message, "MachineConfig 50-network has been edited by kubectl-patch")
	require.Contains(t, stored(), "theirs")
	require.Len(t, refused.Recovery, 1)

	// With their other change pending the pool cannot go back, but the broken node can.
	g.Apply(t, lab.MachineConfig("60-theirs", "worker", "nosmt"))
	diverted := g.run(1, "rollout", "--abort", "--force", "--reason", "they know")
	require.Contains(t, diverted.Message, "(MachineConfig 60-theirs) is pending")
	require.NotContains(t, stored(), "theirs")
	require.Contains(t, stored(), "team: network")
	require.Equal(t, refused.Recovery, diverted.Recovery)
	g.paste(diverted.Recovery[0])
	lab.Until(t, func() bool {
		return g.Reboots()["worker-0"] == 2 && g.pool("worker").Status.UnavailableMachineCount == 0
	})
	require.Equal(t, "closed paused", g.gate("worker"))
}

// crashWorkload makes every pod of a Deployment crash where it is.
func (g gatedLab) crashWorkload(namespace string) {
	g.OC(g.t, "annotate", "pods", "--all", "-n", namespace, lab.NeverReady+"=yes").Require(g.t, 0)
	lab.Until(g.t, func() bool {
		return !strings.Contains(g.OC(g.t, "get", "deployments", "-n", namespace, "-o", "yaml").Stdout, "readyReplicas")
	})
}

func TestHeldWorkersDoNotAnswerForATenantsLaterCrash(t *testing.T) {
	g := oneMaster(t, 1)
	g.Apply(t, lab.Workload("shop", "web", 1, 0))
	g.Apply(t, lab.Worker("worker-1", g.pool("worker").Spec.Configuration.Name))
	g.Settle(t)
	g.run(0, "rollout", "--to", "4.21.6", "--hold-workers")
	g.crashWorkload("shop")
	g.run(0, "rollout", "--to", "4.21.6", "--settle=30s")
	g.requireNoTrace()
}

func TestRolloutOutlivesItsNodeFacts(t *testing.T) {
	g, facts, root := oneMaster(t, 2), t.TempDir(), t.TempDir()
	for name, content := range map[string]string{
		"etc/cni/net.d/10-pods.conf": `{"cniVersion": "1.0.0", "name": "pods", "type": "bridge"}`, "opt/cni/bin/bridge": "program",
		"usr/bin/crun": "program", "proc/1/mountinfo": "", "proc/sys/kernel/random/boot_id": "boot-0",
	} {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o755))
		require.NoError(t, os.WriteFile(filepath.Join(root, name), []byte(content), 0o755))
	}
	for _, node := range []string{"worker-0", "worker-1"} {
		require.NoError(t, os.WriteFile(filepath.Join(facts, node+".json"), []byte(g.Flightgate(t, "probe", "--node", node, "--root", root, "--timeout=1m").Require(t, 0).Stdout), 0o644))
	}
	done := g.run(0, "rollout", "--pool", "worker", "-f", g.quietChange(), "--node-facts", facts)
	require.Contains(t, fmt.Sprint(done.Report.Caveats), "disks of rebooted nodes")
	require.Contains(t, g.Flightgate(t, "post", "--pool", "worker", "--node-facts", facts).Require(t, 3).Stdout, "another boot")
}
