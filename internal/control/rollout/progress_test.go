package rollout

import (
	"context"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
	"example.com/flightgate/checks/checktest"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/control/rollout/machine"
	"example.com/flightgate/internal/control/status"
)

const heldDrain = "the drain of worker-0 waits for pod shop/web-1: PodDisruptionBudget shop/web allows no disruption"

func stuckDrain(t *testing.T) *cluster.Snapshot {
	return checktest.Load(t, "testdata/stuck-drain.yaml", status.Kinds()...).Snapshot
}

func TestASlowDrainIsNamedOnceAndWithinAMinute(t *testing.T) {
	snapshot := stuckDrain(t)
	synctest.Test(t, func(t *testing.T) {
		lines, reads := make(chan string, 100), make(chan struct{}, 100)
		progress := &Progress{
			Logf: func(format string, args ...any) { lines <- fmt.Sprintf(format, args...) },
			Read: func(context.Context, []cluster.Kind) (*cluster.Snapshot, error) {
				reads <- struct{}{}
				return snapshot, nil
			},
		}
		defer progress.start(t.Context(), progressInterval)()
		progress.observed(&machine.Cluster{}, checks.DefaultSettings())
		time.Sleep(time.Minute + time.Second)
		require.Empty(t, reads, "with no drain, no pod is read")

		node := machine.Node{NodeConfig: cluster.NodeConfig{DesiredDrain: "drain-new"}}
		progress.observed(&machine.Cluster{Pools: []machine.Pool{{Nodes: []machine.Node{node}}}}, checks.DefaultSettings())
		time.Sleep(time.Minute - slowDrain)
		require.Len(t, lines, 1)
		require.Contains(t, <-lines, heldDrain)
		time.Sleep(5 * time.Minute)
		require.Empty(t, lines)
	})
}
