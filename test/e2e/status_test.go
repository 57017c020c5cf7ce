package e2e

import (
	"encoding/json"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/flightgate/internal/control/status"
	"example.com/flightgate/test/lab"
)

func TestStatusNamesWhatHoldsADrainAndTellsAKilledRunner(t *testing.T) {
	g := oneMaster(t, 1)
	look := func() (s status.Status) {
		require.NoError(t, json.Unmarshal([]byte(g.Flightgate(t, "status", "-o", "json").Require(t, 0).Stdout), &s))
		return s
	}
	g.Apply(t, lab.Workload("shop", "web", 1, 1))
	g.Settle(t)
	watching := g.Background(t, lab.Binary(t), "status", "--watch", "--poll=300ms")

	g.OC(t, "apply", "-f", g.quietChange()).Require(t, 0)
	lab.Until(t, func() bool { return strings.Contains(watching.Stdout(), "worker-0: draining for ") })
	require.Regexp(t, `shop/web-\S+: PodDisruptionBudget shop/web allows no disruption`, g.Flightgate(t, "status").Require(t, 0).Stdout)
	require.Nil(t, look().Run)
	require.Empty(t, g.Writes(t))
	g.OC(t, "delete", "pdb,deployment", "--all", "-n", "shop").Require(t, 0)
	require.Contains(t, watching.Result(t).Require(t, 0).Stdout, "IDLE")

	defer g.keepNodesDown()()
	command := []string{"rollout", "--pool", "worker", "--lease=4s", "-f", g.file(lab.MachineConfig("60-mtu", "worker", "mtu=9"))}
	running := g.start(command...)
	g.awaitLog(running, "worker-0 rebooting")
	require.Equal(t, status.Alive, look().Run.Runner)
	running.Kill()
	killed := look()
	require.Equal(t, []any{status.Dead, "roll", status.Rebooting}, []any{killed.Run.Runner, killed.Run.Step, killed.Pools[1].Nodes[0].Phase})

	running = g.start(command...)
	g.awaitLog(running, "worker-0 rebooting")
	require.NoError(t, running.Signal(syscall.SIGTERM))
	g.resultOf(running, 3)
	require.Regexp(t, `Its runner stopped at .*signal`, g.Flightgate(t, "status").Require(t, 0).Stdout)
}
