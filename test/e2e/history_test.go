package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/rolloutplan"
	"example.com/flightgate/test/lab"
)

func TestOneHistoryTellsOfAStopAndAResumeAndRevertTakesItBack(t *testing.T) {
	g := oneMaster(t, 2)
	old := []string{"{apiVersion: v1, kind: Namespace, metadata: {name: flightgate}}"}
	for day := 1; day <= 20; day++ {
		old = append(old, fmt.Sprintf("{apiVersion: v1, kind: ConfigMap, metadata: {namespace: flightgate, name: flightgate-history-202001%02d-000000, labels: {flightgate/history: '9'}}}", day))
	}
	g.Apply(t, strings.Join(append(old, lab.MachineConfig("50-edited", "worker")), "\n---\n"))
	g.awaitPending("worker", "50-edited")
	ran := g.pool("worker").Spec.Configuration.Name
	command := []string{"rollout", "--pool", "worker", "--reason", "CHG-1", "-f", g.file(lab.MachineConfig("50-edited", "worker", "quiet"), lab.MachineConfig("60-new", "worker", "nosmt"))}

	g.interruptAtReboot("worker-0", command...)
	id := g.run(0, command...).Report.History.ID
	var listed []rolloutplan.Summary
	require.NoError(t, json.Unmarshal([]byte(g.Flightgate(t, "history", "-o", "json").Require(t, 0).Stdout), &listed))
	require.Len(t, listed, 20, "the oldest has gone")
	require.Equal(t, []any{id, rolloutplan.Complete, "sre", "CHG-1", "20200120-000000"}, []any{listed[0].ID, listed[0].Outcome, listed[0].By, listed[0].Reason, listed[1].ID})
	var report checks.Report
	require.NoError(t, json.Unmarshal([]byte(g.Flightgate(t, "history", id, "-o", "json").Require(t, 0).Stdout), &report))
	var kinds []string
	for _, event := range report.History.Events {
		if event.Kind != "held" {
			kinds = append(kinds, event.Kind)
		}
	}
	require.Equal(t, []string{"started", "stopped", "resumed", "ended"}, kinds)
	require.Len(t, report.History.Turns, 2)
	for _, turn := range report.History.Turns {
		require.False(t, turn.PlannedEnd.IsZero() || turn.End.IsZero(), turn)
	}
	require.Contains(t, g.Flightgate(t, "snapshot", "-").Require(t, 0).Stdout, "PastRollout")

	g.Apply(t, lab.MachineConfig("60-new", "worker", "nosmt")+"  kernelType: default\n")
	require.Contains(t, g.run(1, "rollout", "--revert", id).Message, "MachineConfig 60-new has been edited since")
	require.Contains(t, g.Flightgate(t, "rollout", "--revert", "20200120-000000").Require(t, 2).Stderr, "use a newer flightgate")
	require.Equal(t, id, g.run(0, "rollout", "--revert", id, "--force", "--reason", "CHG-2").Report.History.Reverts)
	pool := g.pool("worker")
	require.Equal(t, []any{ran, int32(2)}, []any{pool.Status.Configuration.Name, pool.Status.UpdatedMachineCount})
	require.Equal(t, map[string]int{"worker-0": 2, "worker-1": 2}, g.Reboots())
	g.requireNoTrace()
}
