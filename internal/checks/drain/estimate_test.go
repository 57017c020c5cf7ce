package drain

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
	"example.com/flightgate/checks/checktest"
	"example.com/flightgate/internal/rolloutplan"
)

const minute, hour = 60, 3600

func fixtureOf(t *testing.T, header string, documents ...string) *checktest.Fixture {
	t.Helper()
	path := filepath.Join(t.TempDir(), "cluster.yaml")
	require.NoError(t, os.WriteFile(path, []byte("# run: "+header+"\n"+strings.Join(documents, "\n---\n")+"\n"), 0o600))
	return checktest.Load(t, path, Check.Kinds()...)
}

func reportOn(t *testing.T, header string, documents ...string) *checks.Report {
	t.Helper()
	return fixtureOf(t, header, documents...).Judge(t, Check)
}

func poolOnly(name, spec string) string {
	return fmt.Sprintf("kind: MachineConfigPool\nmetadata: {name: %s}\nspec: {nodeSelector: {matchLabels: {role: %[1]s}}, %s}", name, spec)
}

func pool(name string, nodes int) string {
	documents := []string{poolOnly(name, "")}
	for i := range nodes {
		documents = append(documents, fmt.Sprintf("kind: Node\nmetadata: {name: %s-%d, labels: {role: %[1]s}}", name, i))
	}
	return strings.Join(documents, "\n---\n")
}

// spread is a workload with one pod on each of some workers, and never two on one.
func spread(name string, replicas, minAvailable int) string {
	spec := fmt.Sprintf("nodeSelector: {role: worker}, affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: "+
		"[{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: %s}}}]}}", name)
	documents := []string{fmt.Sprintf("kind: ReplicaSet\nmetadata: {namespace: shop, name: %s}\n"+
		"spec: {replicas: %d, template: {metadata: {labels: {app: %[1]s}}, spec: {%[3]s}}}", name, replicas, spec)}
	for i := range replicas {
		documents = append(documents, fmt.Sprintf("kind: Pod\nmetadata: {namespace: shop, name: %s-%d, labels: {app: %[1]s}, "+
			"ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: %[1]s}]}\nspec: {nodeName: worker-%[2]d, %[3]s}", name, i, spec))
	}
	if minAvailable > 0 {
		documents = append(documents, fmt.Sprintf("kind: PodDisruptionBudget\nmetadata: {namespace: shop, name: %s}\n"+
			"spec: {minAvailable: %d, selector: {matchLabels: {app: %[1]s}}}", name, minAvailable))
	}
	return strings.Join(documents, "\n---\n")
}

// release is a cluster at 4.20.5, with updates in its history above the installation.
func release(updates ...string) string {
	installed := "{state: Completed, version: 4.19.1, startedTime: 9000m ago, completionTime: 8970m ago}"
	if len(updates) == 0 {
		installed = strings.Replace(installed, "4.19.1", "4.20.5", 1)
	}
	return "kind: ClusterVersion\nmetadata: {name: version}\nstatus:\n  desired: {version: 4.20.5}\n" +
		"  availableUpdates: [{version: 4.21.9}, {version: 4.21.10}, {version: 4.20.6}]\n  history: [" + strings.Join(append(updates, installed), ", ") + "]"
}

func TestAnUpgradeIsTheOperatorsThenTheMastersThenTheWorkers(t *testing.T) {
	plan := reportOn(t, "pre --to 4.20.6", release(), pool("infra", 1), pool("master", 3), pool("worker", 2)).Plan
	assert.Equal(t, []rolloutplan.Hop{{To: "4.20.6", End: 75 * minute, OperatorSeconds: hour, OperatorSource: rolloutplan.FromDefault}}, plan.Hops)
	starts := map[string]int{}
	for _, pool := range plan.Pools {
		starts[pool.Name] = pool.Nodes[0].Start
	}
	assert.Equal(t, map[string]int{"master": hour, "infra": 75 * minute, "worker": 75 * minute}, starts)
	assert.Equal(t, 85*minute, plan.EstimatedSeconds)
}

func TestHeldWorkersNeitherRollNorBlock(t *testing.T) {
	report := reportOn(t, "pre --to 4.20.6 --hold-workers", release(), pool("master", 3), pool("worker", 2), spread("web", 2, 2))
	assert.Equal(t, checks.Go, report.Verdict)
	assert.Equal(t, []string{"worker"}, report.Held)
	require.Len(t, report.Plan.Pools, 1)
	assert.Equal(t, 75*minute, report.Plan.EstimatedSeconds)
}

func TestAnEUSPathUpdatesTheControlPlaneTwice(t *testing.T) {
	plan := reportOn(t, "pre --to 4.22.3 --hold-workers", release(), pool("master", 3), pool("worker", 2)).Plan
	require.Len(t, plan.Hops, 2)
	require.Len(t, plan.Pools, 2)
	assert.Equal(t, []string{"4.21.10", "4.22.3"}, []string{plan.Hops[0].To, plan.Hops[1].To})
	assert.Equal(t, 135*minute, plan.Pools[1].Nodes[0].Start)
	assert.Equal(t, 150*minute, plan.EstimatedSeconds)
}

func TestTheOperatorsTimeComesFromUpdatesOfTheSameSort(t *testing.T) {
	history := release(
		"{state: Completed, version: 4.20.5, startedTime: 1000m ago, completionTime: 955m ago}",
		"{state: Completed, version: 4.20.4, startedTime: 3000m ago, completionTime: 2000m ago}",
		"{state: Completed, version: 4.20.1, startedTime: 5000m ago, completionTime: 4905m ago}")
	for to, want := range map[string]int{"4.20.6": 30 * minute, "4.21.9": 80 * minute} {
		hop := reportOn(t, "pre --to "+to, history, pool("master", 3)).Plan.Hops[0]
		assert.Equal(t, want, hop.OperatorSeconds, "the history's time includes 15 minutes of masters")
		assert.Equal(t, rolloutplan.FromHistory, hop.OperatorSource)
	}
}

// rolled is a pool whose config was rendered 600 minutes ago, and whose nodes became Ready so many minutes ago.
func rolled(ready ...int) string {
	documents := []string{poolOnly("worker", ""), "kind: MachineConfig\nmetadata: {name: rendered-worker-1, creationTimestamp: 600m ago}"}
	for i, ago := range ready {
		documents = append(documents, fmt.Sprintf("kind: Node\nmetadata: {name: worker-%d, labels: {role: worker}, annotations: {%[2]scurrentConfig: rendered-worker-1, "+
			"%[2]sdesiredConfig: rendered-worker-1, %[2]sstate: Done}}\nstatus: {conditions: [{type: Ready, status: \"True\", lastTransitionTime: %[3]dm ago}]}",
			i, "machineconfiguration.openshift.io/", ago))
	}
	return strings.Join(documents, "\n---\n")
}

func event(reason string, ago int) string {
	return fmt.Sprintf("kind: Event\nmetadata: {namespace: default, name: e%d}\ninvolvedObject: {kind: Node, name: worker-0}\nreason: %s\nlastTimestamp: %[1]dm ago", ago, reason)
}

func TestTheRebootTimeComesFromTheLastRolloutWhereThatShows(t *testing.T) {
	for name, test := range map[string]struct {
		documents []string
		seconds   int
		source    rolloutplan.Source
	}{
		"returns, one after a stall": {[]string{rolled(590, 578, 530, 518)}, 12 * minute, rolloutplan.FromLastRollout},
		"returns less the drain":     {[]string{rolled(590, 578, 566), spread("web", 3, 0)}, 12*minute - 30, rolloutplan.FromLastRollout},
		"events":                     {[]string{rolled(900, 900), event("OSUpdateStarted", 30), event("Reboot", 27), event("NodeDone", 21)}, 9 * minute, rolloutplan.FromLastRollout},
		"a reboot still under way":   {[]string{rolled(900, 900), event("NodeDone", 30), event("Reboot", 2)}, 5 * minute, rolloutplan.FromDefault},
		"a change with no reboot":    {[]string{rolled(900, 890, 880)}, 5 * minute, rolloutplan.FromDefault},
		"a power cut":                {[]string{rolled(100, 100, 100)}, 5 * minute, rolloutplan.FromDefault},
	} {
		pool := reportOn(t, "pre", test.documents...).Plan.Pools[0]
		assert.Equal(t, test.seconds, pool.RebootSeconds, name)
		assert.Equal(t, test.source, pool.RebootSource, name)
		assert.Equal(t, test.seconds, pool.Nodes[0].End-pool.Nodes[0].Drained, name)
	}
}

func TestThePolicysRebootTimeOutranksTheLastRollout(t *testing.T) {
	fixture := fixtureOf(t, "pre", rolled(590, 578, 566))
	runner := checks.Runner{Checks: []checks.Check{Check}, Settings: checks.DefaultSettings()}
	runner.Settings.RebootTimeSet = true
	report, err := runner.Run(t.Context(), fixture.Snapshot, checks.Request{Scope: fixture.Scope})
	require.NoError(t, err)
	assert.Equal(t, rolloutplan.FromPolicy, report.Plan.Pools[0].RebootSource)
	assert.Equal(t, 15*minute, report.Plan.EstimatedSeconds)
}

func TestAStallTakesNoneOfTheEstimate(t *testing.T) {
	stalled := reportOn(t, "pre", pool("master", 3), pool("worker", 3), spread("web", 3, 3))
	require.Equal(t, checks.NoGo, stalled.Verdict)
	assert.Equal(t, rolloutplan.WillStall, stalled.Plan.Pools[1].Nodes[0].Stall)
	assert.Equal(t, 3*(5*minute+30), stalled.Plan.EstimatedSeconds, "the workers do not wait for the masters to finish")
}

func TestAPoolThatCanStartNoNodeIsMarked(t *testing.T) {
	for want, more := range map[string]string{
		"1 node unavailable already": "kind: Node\nmetadata: {name: worker-9, labels: {role: worker}}\nspec: {unschedulable: true}",
		"neither a number":           poolOnly("worker", "maxUnavailable: half"),
		"paused":                     poolOnly("worker", "paused: true"),
	} {
		pool := reportOn(t, "pre", pool("worker", 2), more).Plan.Pools[0]
		assert.Contains(t, pool.Blocked, want)
		assert.Empty(t, pool.Nodes[0].Stall, "%s: no drain begins, so none stalls", want)
	}
	assert.Empty(t, reportOn(t, "pre", pool("worker", 2)).Plan.Pools[0].Blocked)
}

func TestAPlanOnMissingEvidenceSaysSoAndCallsNoWidthSafe(t *testing.T) {
	plan := reportOn(t, "pre --window 4h\n# partial: pods in openshift-multus", pool("worker", 3)).Plan
	assert.True(t, plan.Incomplete)
	assert.Zero(t, widestSafe(plan.Pools[0]))
	assert.False(t, reportOn(t, "pre", pool("worker", 3)).Plan.Incomplete)
}

func TestALostPodsOutageHasNoEnd(t *testing.T) {
	bare := "kind: Pod\nmetadata: {namespace: shop, name: bare}\nspec: {nodeName: worker-0}"
	plan := reportOn(t, "pre --to 4.20.6", release(), pool("worker", 2), bare, spread("single", 1, 0)).Plan
	endless := map[string]bool{}
	for _, outage := range plan.Outages {
		endless[outage.Workload.Name] = outage.Endless
		assert.GreaterOrEqual(t, outage.Start, hour)
	}
	assert.Equal(t, map[string]bool{"bare": true, "single": false}, endless)
}

func widestSafe(pool rolloutplan.PoolPlan) int {
	for _, option := range pool.Options {
		if option.WidestSafe {
			return option.MaxUnavailable
		}
	}
	return 0
}

func valuesOf(pool rolloutplan.PoolPlan) (values []int) {
	for _, option := range pool.Options {
		values = append(values, option.MaxUnavailable)
	}
	return values
}

func TestTheWidestSafeWidthCostsNoMoreThanTheNarrowest(t *testing.T) {
	report := reportOn(t, "pre --window 20m", pool("master", 3), pool("worker", 6), spread("web", 3, 0))
	masters, workers := report.Plan.Pools[0], report.Plan.Pools[1]
	assert.Equal(t, []int{1}, valuesOf(masters))
	require.Equal(t, []int{1, 2, 3, 6}, valuesOf(workers))
	assert.Equal(t, 2, widestSafe(workers))
	assert.True(t, workers.Options[0].Planned)
	assert.Equal(t, 1, workers.Options[2].WorkloadsDown)
	assert.Less(t, workers.Options[1].Seconds, 20*minute)
	assert.Equal(t, 1, workers.Width, "the trials leave the plan alone")
	assert.Contains(t, report.Checks[0].Findings[0].Fix, `{"spec":{"maxUnavailable":2}}`)

	assert.NotContains(t, reportOn(t, "pre --window 12m", pool("worker", 6), spread("web", 3, 0)).Checks[0].Findings[0].Fix, "oc patch")
	assert.Equal(t, checks.Go, reportOn(t, "pre --window 30m", pool("worker", 6)).Verdict)
}

func TestAWidthThatStallsIsNotSafe(t *testing.T) {
	workers := reportOn(t, "pre --window 4h", pool("worker", 4), spread("web", 3, 3)).Plan.Pools[0]
	assert.Zero(t, widestSafe(workers))
	for _, option := range workers.Options {
		assert.GreaterOrEqual(t, option.CertainStalls, 3, "at %d, each node that has one of its pods", option.MaxUnavailable)
	}
}

func TestALargePoolIsTriedAtAFewWidths(t *testing.T) {
	assert.Equal(t, []int{1, 2, 3, 6, 12, 20, 30}, valuesOf(reportOn(t, "pre --window 9h", pool("worker", 60)).Plan.Pools[0]))
}

func TestAChangeThatNeedsNoDrainIsTimedWithoutOne(t *testing.T) {
	plan := checktest.Load(t, "testdata/no-reboot.yaml", Check.Kinds()...).Judge(t, Check).Plan
	require.NotEmpty(t, plan.Pools)
	for _, node := range plan.Pools[0].Nodes {
		assert.Equal(t, 30, node.Seconds(), node.Name)
	}
}

func TestAWidthThatLosesAWorkloadSaysSoAndIsNotSafe(t *testing.T) {
	pinned := strings.ReplaceAll(spread("web", 2, 0), "role: worker", "role: gone")
	workers := reportOn(t, "pre --window 4h", pool("worker", 4), pinned).Plan.Pools[0]
	assert.Zero(t, widestSafe(workers))
	require.NotEmpty(t, workers.Options)
	for _, option := range workers.Options {
		assert.Equal(t, 1, option.WorkloadsLost, option.MaxUnavailable)
	}
}
