package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"example.com/flightgate/internal/control/status"
	"example.com/flightgate/test/lab"
)

// awaitStatus returns the first status in a state that, if it is a stall, has this cause first.
func (g gatedLab) awaitStatus(state status.State, cause string) (s status.Status) {
	g.t.Helper()
	lab.Eventually(g.t, func() error {
		s = status.Status{}
		text := g.Flightgate(g.t, "status", "-o", "json").Require(g.t, 0).Stdout
		require.NoError(g.t, json.Unmarshal([]byte(text), &s))
		if s.State != state || state == status.Stalled && s.Causes[0].Check+"/"+s.Causes[0].Reason != cause {
			return fmt.Errorf("not %s %s: %s", state, cause, text)
		}
		return nil
	})
	return s
}

func impatientLab(t *testing.T) gatedLab {
	g := oneMaster(t, 1)
	g.setPolicy("thresholds: {notReadyGrace: 1s, rebootGrace: 1s}")
	return g
}

func TestStatusGivesTheFixOfAStalledDrain(t *testing.T) {
	g := impatientLab(t)
	g.Apply(t, lab.Workload("shop", "web", 1, 1))
	g.Settle(t)
	g.Apply(t, lab.MachineConfig("50-quiet", "worker", "quiet"))
	stalled := g.awaitStatus(status.Stalled, "drain/BudgetExhausted")
	require.Contains(t, stalled.Causes[0].Message, "worker-0 (1st of 1) is stalled: budget shop/web")
	require.NotZero(t, stalled.StalledSince)
	require.Zero(t, stalled.SecondsLeft)
	g.paste(stalled.Causes[0].Fix)
	g.awaitStatus(status.Idle, "")
}

func TestStatusNamesTheConfigThatBrokeANodeAndWhoWroteIt(t *testing.T) {
	t.Parallel()
	for fault, cause := range map[string]string{lab.FaultDegraded: "pools/NodeDegraded", lab.FaultNeverReturns: "nodes/NotReady"} {
		t.Run(cause, func(t *testing.T) {
			g := impatientLab(t)
			g.OC(t, "apply", "--field-manager=argocd", "-f", g.file(lab.MachineConfig("50-faulty", "worker", fault))).Require(t, 0)
			require.Contains(t, g.awaitStatus(status.Stalled, cause).Causes[0].Fix, "worker-0")
			require.Contains(t, g.Flightgate(t, "status").Require(t, 0).Stdout, "MachineConfig 50-faulty, added; last written by argocd at ")
		})
	}
}

func TestStatusNamesTheOperatorThatHoldsAnUpgrade(t *testing.T) {
	g := impatientLab(t)
	resume := g.StopRendering()
	setAvailable := func(value string) {
		patch := `{"status": {"conditions": [{"type": "Available", "status": "` + value + `", "message": "no pod runs", "lastTransitionTime": "2026-01-01T00:00:00Z"}]}}`
		_, err := g.OpenShift.ConfigV1().ClusterOperators().Patch(t.Context(), "network", types.MergePatchType, []byte(patch), metav1.PatchOptions{}, "status")
		require.NoError(t, err)
	}
	g.OC(t, "adm", "upgrade", "--to", "4.21.6").Require(t, 0)
	setAvailable("False")
	fix := g.awaitStatus(status.Stalled, "operators/Unavailable").Causes[0].Fix
	require.True(t, strings.Contains(fix, "oc describe clusteroperator network"), fix)
	setAvailable("True")
	resume()
	g.awaitStatus(status.Idle, "")
}
