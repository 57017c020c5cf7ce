package e2e

import (
	"net/http"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/cluster"
	"example.com/flightgate/test/lab"
)

// A rollout says what happens around it, at the moment that it matters.

// startUntilRender returns a rollout of the workers that goes on waiting for MCO's render.
func (g gatedLab) startUntilRender(more ...string) *lab.Running {
	running := g.start(append([]string{"rollout", "--pool", "worker", "-f", g.quietChange(), "--render-quiet=1h"}, more...)...)
	g.awaitLog(running, "step render")
	g.awaitPending("worker", "50-quiet")
	return running
}

func TestRolloutSaysThatSomebodyElsesChangeReachedANode(t *testing.T) {
	g := oneMaster(t, 2)
	running, _ := g.startUntilReboot()
	// Stopped, the run cannot close the gate before MCO has chosen a node.
	require.NoError(t, running.Signal(syscall.SIGSTOP))
	g.Apply(t, lab.MachineConfig("60-theirs", "worker", "nosmt"))
	g.awaitPending("worker", "60-theirs")
	// The pool may have been paused behind its first batch.
	g.setWorkerPool("maxUnavailable: 2, paused: false")
	lab.Until(t, func() bool {
		node, err := g.Kube.CoreV1().Nodes().Get(t.Context(), "worker-1", metav1.GetOptions{})
		return err == nil && cluster.ConfigOf(node).Updating()
	})
	require.NoError(t, running.Signal(syscall.SIGCONT))
	g.awaitLog(running, "before any check had passed it")
	require.Regexp(t, `worker-1 got rendered-worker-\w+ before any check had passed it`, running.Stderr())
}

func TestRolloutSaysThatItsPoolWasUnpausedAndPausesItAgain(t *testing.T) {
	g := oneMaster(t, 1)
	g.keepNodesDown()
	running := g.startUntilRender()
	g.setWorkerPool("paused: false")
	g.awaitLog(running, "Pool worker was unpaused by somebody else")
	g.awaitGate("worker", "closed paused")
}

func TestRolloutSaysThatTheSRIOVOperatorUnpausesPools(t *testing.T) {
	g := oneMaster(t, 1)
	g.keepNodesDown()
	g.Apply(t, `{apiVersion: v1, kind: Node, metadata: {name: worker-0, annotations: {sriovnetwork.openshift.io/state: Idle}}}`)
	running := g.startUntilRender()
	require.Contains(t, running.Stderr(), "The SR-IOV operator unpauses pool worker")
	g.setWorkerPool("paused: false")
	g.awaitLog(running, "probably by the SR-IOV operator")
	g.awaitGate("worker", "closed paused")
}

func TestRolloutSaysThatItsPoolWasPausedByHand(t *testing.T) {
	g := oneMaster(t, 3)
	running, _ := g.startUntilOpenReboot()
	g.setWorkerPool("paused: true")
	g.awaitLog(running, "Pool worker has been paused by somebody else")
}

func TestRolloutReportsADeletedPool(t *testing.T) {
	g := oneMaster(t, 1)
	running, _ := g.startUntilReboot()
	require.NoError(t, g.MachineConfig.MachineconfigurationV1().MachineConfigPools().Delete(t.Context(), "worker", metav1.DeleteOptions{}))
	deleted := g.resultOf(running, 1)
	require.Contains(t, deleted.Message, "pool worker has been deleted")
	require.NotNil(t, deleted.Report)
}

func TestRolloutTakesRevokedCredentialsForNoOutage(t *testing.T) {
	g := oneMaster(t, 1)
	var revoked atomic.Bool
	kubeconfig := g.Proxy(t, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if revoked.Load() {
			lab.Refuse(w, apierrors.NewUnauthorized("revoked"))
			return
		}
		server.ServeHTTP(w, r)
	})
	running := g.startUntilRender("--kubeconfig", kubeconfig, "--settle=2s")
	revoked.Store(true)
	require.Contains(t, g.resultOf(running, 3).Message, "log in again")
	require.NotContains(t, running.Stderr(), "cut off from the cluster")
}

func TestRolloutQuotesItsOwnerInTheCommandThatResumesIt(t *testing.T) {
	g := oneMaster(t, 1)
	running := g.startUntilRender("--owner", "night shift")
	require.NoError(t, running.Signal(syscall.SIGTERM))
	g.resultOf(running, 3)
	require.Contains(t, g.run(0, "gate", "status").Message, "--owner 'night shift'")
}

func TestRolloutSaysThatAnAbortCannotStopANodeThatHasBegun(t *testing.T) {
	g := oneMaster(t, 1)
	running, _ := g.startUntilReboot()
	require.NoError(t, running.Signal(syscall.SIGTERM))
	g.resultOf(running, 3)
	g.awaitLog(g.start("rollout", "--abort"), "worker-0 has begun to update, and an abort cannot stop that")
}

func TestRolloutSaysThatNewMachinesGetTheChangeDespiteTheGate(t *testing.T) {
	g := oneMaster(t, 2)
	running := g.start("rollout", "--pool", "worker", "-f", g.file(lab.MachineConfig("50-network", "worker", lab.FaultNoCNI)))
	g.awaitLog(running, "A machine that joins pool worker now boots")
	g.awaitGate("worker", "closed paused")
}

func TestUpgradeSaysThatItWaitsForTheEtcdBackup(t *testing.T) {
	g := oneMaster(t, 1)
	var backedUp atomic.Bool
	g.OnAccept(func() { lab.Until(t, backedUp.Load) })
	running := g.start("rollout", "--to", "4.21.6", "--render-timeout=1s")
	g.awaitLog(running, "step accept")
	g.Apply(t, `{apiVersion: config.openshift.io/v1, kind: ClusterVersion, metadata: {name: version}, status: {conditions: [{type: ReleaseAccepted, status: "False",
  message: 'Precondition "EtcdRecentBackup" failed because of "UpgradeBackupInProgress"', lastTransitionTime: "2026-01-01T00:00:00Z"}]}}`)
	g.awaitLog(running, "the cluster backs up etcd")
	backedUp.Store(true)
	g.awaitLog(running, "step control-plane")
}

func TestAWaitEndsAtTheRebootGraceOfTheClustersPolicy(t *testing.T) {
	g := oneMaster(t, 1)
	g.setPolicy("thresholds: {rebootGrace: 1s}")
	g.Apply(t, lab.MachineConfig("50-bad", "worker", lab.FaultNeverReturns))
	g.awaitReboot("worker-0")
	stalled := g.Flightgate(t, append([]string{"post", "--wait", "--pool", "worker", "--settle=500ms"}, labPace...)...).Require(t, 1)
	require.Contains(t, stalled.Stdout, "stood still")
}
