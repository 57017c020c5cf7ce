package e2e

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/flightgate/internal/control/rollout/machine"
	"example.com/flightgate/test/lab"
)

func TestUpgradeOfTwoHopsRebootsEachHeldWorkerOnce(t *testing.T) {
	g := newGatedLab(t, lab.Cluster{Masters: 1, Workers: 2, Version: "4.20.5"})
	g.installPolicies()
	first := g.run(0, "rollout", "--to", "4.21.0", "--hold-workers")
	require.Equal(t, machine.Held, first.Step)
	require.Equal(t, "closed paused", g.gate("worker"))
	g.Flightgate(t, append([]string{"post", "--wait", "--gate"}, labPace...)...).Require(t, 0)
	require.Equal(t, "closed paused", g.gate("worker"), "held workers count as arrived, and stay held")
	require.False(t, g.run(0, "rollout", "--to", "4.21.0", "--hold-workers").Changed)

	g.run(0, "rollout", "--to", "4.22.0", "--hold-workers")
	require.Equal(t, map[string]int{"master-0": 2}, g.Reboots())
	tooFar := g.run(1, "rollout", "--to", "4.23.0", "--hold-workers")
	require.Equal(t, "KubeletSkew", tooFar.Report.Result("nodes").Findings[0].Reason)

	// The workers are rehearsed again before they go.
	blocker := lab.Workload("shop", "web", 2, 2)
	g.Apply(t, blocker)
	g.Settle(t)
	require.Contains(t, g.run(1, "rollout", "--to", "4.22.0").Message, "drain")
	g.Apply(t, lab.Workload("shop", "web", 2, 1))
	g.Settle(t)

	last := g.run(0, "rollout", "--to", "4.22.0")
	require.True(t, last.Report.BaselineAt.After(first.Report.BaselineAt), "the workers do not answer for what broke while they were held")
	require.Equal(t, map[string]int{"master-0": 2, "worker-0": 1, "worker-1": 1}, g.Reboots())
	g.requireNoTrace()
}

func TestUpgradeByImageFailsOnAReleaseThatIsNotAccepted(t *testing.T) {
	g := twoWorkers(t)
	g.installPolicies()
	g.Apply(t, `{apiVersion: config.openshift.io/v1, kind: ClusterVersion, metadata: {name: version}, status: {availableUpdates: [],
  conditions: [{type: RetrievedUpdates, status: "False", reason: RemoteFailed, lastTransitionTime: "2026-01-01T00:00:00Z"}]}}`)

	refused := g.run(1, "rollout", "--to", "4.21.9", "--to-image", lab.ReleaseImage("4.21.8"), "--render-timeout=1s")
	require.Contains(t, refused.Message, "the release image is 4.21.8")
	require.NotContains(t, g.OC(t, "get", "clusterversion", "-o", "yaml").Require(t, 0).Stdout, "desiredUpdate")
	g.requireUntouched()
	g.requireNoTrace()

	require.Equal(t, "4.21.9", g.run(0, "rollout", "--to", "4.21.9", "--to-image", lab.ReleaseImage("4.21.9")).Report.Cluster.Version)
	require.Len(t, g.Reboots(), 5)
	g.requireNoTrace()
}

func TestPostWaitsForAnUpgradeAndItsWorkers(t *testing.T) {
	g := oneMaster(t, 2)
	g.OC(t, "adm", "upgrade", "--to", "4.21.6").Require(t, 0)
	g.Flightgate(t, append([]string{"post", "--wait"}, labPace...)...).Require(t, 0)
	require.Len(t, g.Reboots(), 3)
	require.Empty(t, g.Writes(t))

	// A rollout that cannot arrive is not waited for until the deadline.
	g.run(0, "gate", "close")
	g.Apply(t, lab.MachineConfig("50-quiet", "worker", "quiet"))
	stalled := g.Flightgate(t, append([]string{"post", "--wait", "--settle=500ms"}, labPace...)...).Require(t, 1)
	require.Contains(t, stalled.Stdout, "stood still")
}

func TestUpgradeToAReleaseThatIsNotRecommendedNeedsConsent(t *testing.T) {
	g := newGatedLab(t, lab.Cluster{Masters: 1, Workers: 1, Version: "4.21.5"})
	g.Apply(t, `{apiVersion: config.openshift.io/v1, kind: ClusterVersion, metadata: {name: version}, status: {availableUpdates: [], conditionalUpdates: [{
  release: {version: 4.21.7, image: "registry.example.com/release:4.21.7"},
  risks: [{name: LeakyRouter, url: "https://example.com/1", message: The router leaks., matchingRules: [{type: Always}]}],
  conditions: [{type: Recommended, status: "False", reason: LeakyRouter, message: It applies., lastTransitionTime: "2026-01-01T00:00:00Z"}]}]}}`)
	require.Equal(t, "TargetHasRisks", g.run(1, "rollout", "--to", "4.21.7").Report.Result("version").Findings[0].Reason)
	g.requireUntouched()
	g.run(0, "gate", "open", "--to", "4.21.7", "--allow-not-recommended", "--dry-run")
	require.Equal(t, "the rollout would go ahead", g.run(0, "rollout", "--to", "4.21.7", "--allow-not-recommended", "--dry-run").Message)
}
