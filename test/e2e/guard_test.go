package e2e

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"example.com/flightgate/test/lab"
)

// guard starts a replica, and returns it with a function that reads one of its endpoints.
func (g gatedLab) guard(args ...string) (*lab.Running, func(path string) string) {
	running := g.Background(g.t, lab.Binary(g.t), slices.Concat([]string{"guard", "--listen=127.0.0.1:0", "--retry=1s"}, labPace, args)...)
	g.t.Cleanup(func() { g.t.Log(running.Stderr()) })
	const serving = "serving metrics and health on "
	g.awaitLog(running, serving)
	_, rest, _ := strings.Cut(running.Stderr(), serving)
	return running, func(path string) string {
		request, err := http.NewRequestWithContext(g.t.Context(), http.MethodGet, "http://"+strings.Fields(rest)[0]+path, nil)
		require.NoError(g.t, err)
		response, err := http.DefaultClient.Do(request)
		require.NoError(g.t, err)
		defer func() { _ = response.Body.Close() }()
		body, err := io.ReadAll(response.Body)
		require.NoError(g.t, err)
		require.Equal(g.t, http.StatusOK, response.StatusCode, string(body))
		return string(body)
	}
}

func (g gatedLab) guardWorkers() {
	g.Apply(g.t, `{apiVersion: machineconfiguration.openshift.io/v1, kind: MachineConfigPool, metadata: {name: worker, labels: {flightgate/guard: "true"}}}`)
}

func TestGuardHoldsAnUnannouncedChangeUntilItIsSafe(t *testing.T) {
	g := oneMaster(t, 2)
	g.installPolicies()
	g.OC(t, "label", "mcp", "master", "worker", "flightgate/guard=true").Require(t, 0)
	leader, get := g.guard("--alert-after=1s")
	g.awaitGate("worker", "closed paused")
	standby, getStandby := g.guard("--lease=3s")
	require.Contains(t, getStandby("/metrics"), "flightgate_guard_leader 0")
	get("/healthz")
	get("/readyz")

	g.block("worker-1")
	g.Apply(t, lab.MachineConfig("50-quiet", "worker", "quiet"))
	g.awaitLog(leader, "taints blocks")
	g.awaitLog(leader, "has been held for")
	g.requireUntouched()
	require.Empty(t, g.gate("master"))
	for _, series := range []string{`leader 1`, `pool_refused{pool="master"} 1`, `pool_closed{pool="worker"} 1`, `rollouts_total{verdict="no-go"}`} {
		require.Contains(t, get("/metrics"), "flightgate_guard_"+series)
	}
	require.NotContains(t, get("/metrics"), `change_held_seconds{pool="worker"} 0`+"\n")

	g.unblock("worker-1")
	g.awaitLog(leader, "the rollout is complete")
	require.Equal(t, map[string]int{"worker-0": 1, "worker-1": 1}, g.Reboots())
	require.Equal(t, "closed paused", g.gate("worker"))
	require.Contains(t, g.events(), "worker ChangeHeld")

	// The command in the refusal gets a change past a blocker, and past the running guard.
	g.block("worker-1")
	g.Apply(t, lab.MachineConfig("60-cure", "worker", "cure"))
	g.awaitPending("worker", "60-cure")
	g.paste(g.refusal("mcp/worker", unpausePatch))
	awaitRolled(t, g.Lab, "worker", "60-cure")
	require.Equal(t, "open", g.gate("worker"))
	lab.Eventually(t, func() error {
		if g.run(0, "gate", "status", "--pool", "worker").After[0].ForcedUntil.IsZero() {
			return errors.New("the force has no expiry")
		}
		return nil
	})

	require.NotContains(t, standby.Stderr(), "leading")
	require.NoError(t, leader.Signal(syscall.SIGTERM))
	leader.Result(t).Require(t, 0)
	g.awaitLog(standby, "leading")
}

func TestGuardKeepsItsWindowAndItsHoldThroughAnUpgrade(t *testing.T) {
	g := oneMaster(t, 3)
	g.guardWorkers()
	later := time.Now().UTC().Add(6 * time.Hour)
	running, _ := g.guard("--alert-after=1s", "--window", later.Format("15:04")+"-"+later.Add(time.Hour).Format("15:04"))
	g.awaitGate("worker", "closed paused")
	g.Apply(t, lab.MachineConfig("50-quiet", "worker", "quiet"))
	g.awaitLog(running, "has been held for")
	require.NotContains(t, running.Stderr(), "has a change waiting")
	g.requireUntouched()

	g.OC(t, "adm", "upgrade", "--to", "4.21.6").Require(t, 0)
	g.Flightgate(t, append([]string{"post", "--wait", "--pool", "master", "--only", "nodes"}, labPace...)...).Require(t, 0)
	require.Equal(t, map[string]int{"master-0": 1}, g.Reboots())
	require.Equal(t, "closed paused", g.gate("worker"))

	// A person needs no window. When their run is killed, guard closes its gate.
	person, proceed := g.startUntilOpenReboot("--lease=1s")
	person.Kill()
	g.awaitLog(running, "has run out")
	g.awaitGate("worker", "closed paused")
	proceed()
	require.NoError(t, running.Signal(syscall.SIGTERM))
	running.Result(t)
	running, _ = g.guard("--canary", "--soak=0s")
	g.awaitLog(running, "guard leaves the change to pool worker alone, since it is held by rollout")

	// Once the hold is guard's again, it checks and rolls the rest of the upgrade.
	g.OC(t, "annotate", "mcp", "worker", "--overwrite", `flightgate/gate-detail={"v":1,"owner":"guard","paused":true}`).Require(t, 0)
	g.awaitLog(running, "the rollout is complete")
	require.Contains(t, running.Stderr(), "the canary worker-0 has passed", "a node that has the change already")
	require.Len(t, g.Reboots(), 4)

	g.OC(t, "label", "mcp", "worker", "flightgate/guard-").Require(t, 0)
	g.awaitGate("worker", "")
}

func TestGuardLetsARevertPastTheDamageItFixes(t *testing.T) {
	g := oneMaster(t, 2)
	g.guardWorkers()
	running, _ := g.guard("--step")
	g.awaitGate("worker", "closed paused")
	g.holdReboots(func(string) bool { return g.paused("worker") })
	broken := lab.MachineConfig("50-network", "worker", lab.FaultNoCNI)
	g.Apply(t, broken)
	g.awaitLog(running, "check no-go (cni")

	g.OnReboot(nil)
	g.Delete(t, broken)
	g.awaitLog(running, "oc annotate node worker-0")
	for line := range strings.Lines(running.Stderr()) {
		if strings.Contains(line, "oc annotate node worker-0") {
			g.paste(line)
		}
	}
	g.awaitLog(running, "every node is back on the config that its pool had completed")
	require.Equal(t, "map[worker-0:2]", fmt.Sprint(g.Reboots()))
	require.Equal(t, "closed paused", g.gate("worker"))
}

// With Leases of an hour, any wait for one to run out would outlast the test.
func TestGuardClosesItsGateAsSoonAsAnOutageIsOver(t *testing.T) {
	g := oneMaster(t, 3)
	g.guardWorkers()
	var cutOff atomic.Bool
	kubeconfig := g.Proxy(t, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if cutOff.Load() {
			lab.Refuse(w, apierrors.NewServiceUnavailable("down"))
			return
		}
		server.ServeHTTP(w, r)
	})
	running, _ := g.guard("--kubeconfig", kubeconfig, "--lease=3s")
	g.awaitGate("worker", "closed paused")
	g.holdReboots(func(node string) bool { return node == "worker-0" && g.paused("worker") })
	g.Apply(t, lab.MachineConfig("50-quiet", "worker", "quiet"))
	g.awaitLog(running, "worker-1 rebooting")
	g.awaitGate("worker", "open")

	cutOff.Store(true)
	g.awaitLog(running, "nodes may go on rolling unwatched")
	for _, lease := range []string{"flightgate-guard", "flightgate-rollout"} {
		g.OC(t, "patch", "lease", lease, "-n", "flightgate", "--type=merge", "-p", `{"spec":{"leaseDurationSeconds":3600}}`).Require(t, 0)
	}
	g.block("worker-2")
	cutOff.Store(false)
	g.awaitGate("worker", "closed paused")
	g.awaitLog(running, "resuming at step roll")
}
