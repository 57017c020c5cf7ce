package status

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/flightgate/checks"
	"example.com/flightgate/checks/checktest"
	"example.com/flightgate/internal/checks/drain"
	"example.com/flightgate/internal/checks/nodes"
	"example.com/flightgate/internal/checks/operators"
)

func statusOf(t *testing.T, documents ...string) *Status {
	t.Helper()
	path := filepath.Join(t.TempDir(), "cluster.yaml")
	require.NoError(t, os.WriteFile(path, []byte(strings.Join(documents, "\n---\n")), 0o600))
	runner := checks.Runner{Checks: []checks.Check{drain.Check, nodes.Check, operators.Check}, Settings: checks.DefaultSettings()}
	snapshot := checktest.Load(t, path, Kinds(runner.Kinds()...)...).Snapshot
	s := Of(snapshot, checks.DefaultSettings())
	s.AddTimes(t.Context(), Estimator{Plan: drain.Estimate}, snapshot, checks.DefaultSettings())
	if s.State == Stalled {
		scope := s.Scope()
		scope.Underway = true
		report, err := runner.Run(t.Context(), snapshot, checks.Request{Scope: scope})
		require.NoError(t, err)
		s.Explain(report, snapshot)
	}
	return s
}

func pool(name, spec string) string {
	return fmt.Sprintf(`kind: MachineConfigPool
metadata: {name: %s}
spec: {nodeSelector: {matchLabels: {role: %[1]s}}, configuration: {name: new}, %s}
status: {conditions: [{type: Updating, status: "True", lastTransitionTime: 2h ago}]}`, name, spec)
}

// node takes MCO's annotations as "current desired state desiredDrain lastAppliedDrain", and a pool from its name.
func node(name, annotations string, more ...string) string {
	var pairs []string
	for i, value := range strings.Fields(annotations) {
		key := []string{"currentConfig", "desiredConfig", "state", "desiredDrain", "lastAppliedDrain"}[i]
		pairs = append(pairs, "machineconfiguration.openshift.io/"+key+": "+value)
	}
	role, _, _ := strings.Cut(name, "-")
	return fmt.Sprintf("kind: Node\nmetadata: {name: %s, labels: {role: %s}, annotations: {%s}}\n%s", name, role, strings.Join(pairs, ", "), strings.Join(more, "\n"))
}

func cordoned(age string) string {
	return "spec: {unschedulable: true, taints: [{key: node.kubernetes.io/unschedulable, effect: NoSchedule, timeAdded: " + age + " ago}]}"
}

func ready(status, age string) string {
	return fmt.Sprintf("status: {conditions: [{type: Ready, status: %q, lastTransitionTime: %s ago}]}", status, age)
}

func pod(name, metadata, rest string) string {
	return fmt.Sprintf("kind: Pod\nmetadata: {namespace: shop, name: %s, %s}\nspec: {nodeName: worker-0}\n%s", name, metadata, rest)
}

func budget(name, status string) string {
	return fmt.Sprintf("kind: PodDisruptionBudget\nmetadata: {namespace: shop, name: %s}\nspec: {selector: {matchLabels: {app: web}}}\nstatus: {%s}", name, status)
}

const (
	waiting  = "old old Done"
	arrived  = "new new Done"
	draining = "old new Working drain-new uncordon-old"
	drained  = "old new Working drain-new drain-new"
	web      = "labels: {app: web}"
	shut     = "expectedPods: 2, desiredHealthy: 1, currentHealthy: 1"
)

func TestPhases(t *testing.T) {
	for _, c := range []struct {
		node  string
		phase Phase
		lasts time.Duration
		state State
	}{
		{node("worker-0", "old new Working uncordon-old uncordon-old"), Preparing, 0, Rolling},
		{node("worker-0", draining, cordoned("20m")), Draining, 20 * time.Minute, Rolling},
		{node("worker-0", drained, cordoned("3m")), Updating, 0, Rolling},
		{node("worker-0", drained, cordoned("5m"), ready("Unknown", "2m")), Rebooting, 2 * time.Minute, Rolling},
		{node("worker-0", drained, cordoned("50m"), ready("Unknown", "45m")), Rebooting, 45 * time.Minute, Stalled},
		{node("worker-0", drained, cordoned("5m"), ready("True", "10s")), Finishing, 10 * time.Second, Rolling},
		{node("worker-0", "old new Degraded"), Failed, 0, Stalled},
		{node("worker-0", arrived, ready("False", "1m")), Unavailable, time.Minute, Rolling},
		{node("worker-0", arrived, ready("False", "9m")), Unavailable, 9 * time.Minute, Stalled},
		{node("worker-0", waiting, cordoned("1h")), Unavailable, time.Hour, Stalled},
	} {
		s := statusOf(t, strings.Replace(pool("worker", ""), "2h ago", "1h ago", 1), c.node, node("worker-1", waiting))
		require.Len(t, s.Pools[0].Nodes, 1, c.node)
		got := s.Pools[0].Nodes[0]
		assert.Equal(t, c.phase, got.Phase, c.node)
		assert.Equal(t, c.state, s.State, c.node)
		if assert.Equal(t, c.lasts == 0, got.Since.IsZero(), c.node) && c.lasts > 0 {
			assert.Equal(t, c.lasts, checktest.Now.Sub(got.Since), c.node)
		}
	}
}

func TestWhatHoldsAPod(t *testing.T) {
	const unready = `status: {conditions: [{type: Ready, status: "False"}]}`
	const replacement = `kind: Pod
metadata: {namespace: shop, name: web-2, labels: {app: web}}
status: {conditions: [{type: PodScheduled, status: "False", message: "0/2 nodes are available. preemption: no."}]}`
	for _, c := range []struct {
		objects []string
		hold    Hold
		says    string
		state   State
	}{
		{[]string{pod("web-1", web, ""), budget("web", shut), replacement}, HoldBudget,
			"PodDisruptionBudget shop/web allows no disruption: it needs 1 of 2 pods ready, and has 1; pod web-2 has no node: 0/2 nodes are available$", Stalled},
		{[]string{pod("web-1", web, ""), budget("a", "disruptionsAllowed: 1"), budget("b", "disruptionsAllowed: 1")}, HoldBudget, "a and b each select it", Stalled},
		{[]string{pod("web-1", web, ""), budget("web", "disruptionsAllowed: 1")}, HoldNone, "no PodDisruptionBudget holds it", Rolling},
		{[]string{pod("web-1", web, unready), budget("web", shut)}, HoldNone, "no PodDisruptionBudget holds it", Rolling},
		{[]string{pod("web-1", "", ""), budget("web", shut)}, HoldNone, "no PodDisruptionBudget holds it", Rolling},
		{[]string{pod("web-1", `deletionTimestamp: "2026-06-01T12:30:00Z"`, "")}, HoldGrace, "within its grace period", Rolling},
		{[]string{pod("web-1", "deletionTimestamp: 1m ago, finalizers: [example.com/keep]", "")}, HoldFinalizer, "example.com/keep", Stalled},
		{[]string{pod("web-1", "deletionTimestamp: 9m ago", "")}, HoldKubelet, "has not removed it", Stalled},
		{[]string{"# missing: poddisruptionbudgets.policy\n" + pod("web-1", web, "")}, HoldUnknown, "could not be read", Rolling},
	} {
		s := statusOf(t, append(c.objects, pool("worker", ""), node("worker-0", draining, cordoned("10m")),
			pod("agent", "ownerReferences: [{kind: DaemonSet, name: agent}]", ""), pod("static", "annotations: {kubernetes.io/config.mirror: x}", ""))...)
		pods := s.Pools[0].Nodes[0].Pods
		require.Len(t, pods, 1, c.says)
		assert.Equal(t, c.hold, pods[0].Hold, c.says)
		assert.Equal(t, c.state, s.State, c.says)
		assert.Regexp(t, "^the drain of worker-0 waits for pod shop/web-1: .*"+c.says, s.SlowDrains(time.Minute)[0])
		assert.Empty(t, s.SlowDrains(time.Hour))
	}
}

func TestTimeLeft(t *testing.T) {
	rebooting := node("worker-0", drained, cordoned("3m"), ready("Unknown", "2m"))
	assumed := statusOf(t, pool("worker", "maxUnavailable: 2"), rebooting, node("worker-1", waiting), node("worker-2", waiting), node("worker-3", waiting))
	assert.Equal(t, 10*60, assumed.SecondsLeft, "one slot takes two nodes of 5 minutes, and the other 3 minutes and one")
	assert.False(t, assumed.Pools[0].Measured)
	assert.Equal(t, 3*60, statusOf(t, pool("worker", ""), rebooting).SecondsLeft)
	assert.Equal(t, 30, statusOf(t, pool("worker", ""), node("worker-0", drained, cordoned("6m"), ready("True", "1m"))).SecondsLeft, "it is back")

	measured := statusOf(t, pool("worker", ""), node("worker-0", arrived, ready("True", "91m")), node("worker-1", arrived, ready("True", "21m")),
		node("worker-2", arrived, ready("True", "11m")), node("worker-3", arrived, ready("True", "1m")), node("worker-4", waiting), node("worker-5", waiting))
	assert.Equal(t, 20*60, measured.SecondsLeft, "the stall of an hour is left out")
	assert.True(t, measured.Pools[0].Measured)
	assert.Equal(t, "worker: 4 of 6 updated", measured.Summary)

	paused := statusOf(t, pool("worker", "paused: true"), node("worker-0", waiting))
	assert.Equal(t, []any{Paused, ByAnother, 0, 300}, []any{paused.State, paused.Pools[0].PausedBy, paused.SecondsLeft, paused.Pools[0].SecondsLeft})
}

func TestAnUpgradeCountsTheNodesThatNoPoolShowsYet(t *testing.T) {
	s := statusOf(t, pool("master", ""), node("master-0", arrived), node("master-1", arrived), `kind: ClusterVersion
metadata: {name: version}
status: {desired: {version: 4.21.6}, history: [{state: Partial, version: 4.21.6, startedTime: 20m ago}]}`,
		"kind: ClusterOperator\nmetadata: {name: etcd}\nstatus: {versions: [{name: operator, version: 4.21.6}]}",
		"kind: ClusterOperator\nmetadata: {name: machine-config}\nstatus: {versions: [{name: operator, version: 4.21.5}]}")
	assert.Equal(t, []any{Rolling, 1, 2, (40 + 10) * 60}, []any{s.State, s.Upgrade.Updated, s.Upgrade.Operators, s.SecondsLeft})
}

func TestWorkloadsThatAreDown(t *testing.T) {
	set := func(name, rest string) string {
		return "kind: StatefulSet\nmetadata: {namespace: shop, name: " + name + "}\n" + rest
	}
	s := statusOf(t, pool("worker", ""), node("worker-0", arrived),
		set("db", ""), set("off", "spec: {replicas: 0}"), set("half", "spec: {replicas: 2}\nstatus: {readyReplicas: 1}"),
		pod("pg-1", "ownerReferences: [{kind: Cluster, name: pg}]", ready("False", "2m")),
		pod("batch-1", "ownerReferences: [{kind: Job, name: batch}]", ready("False", "2m")))
	require.Len(t, s.Down, 2)
	assert.Equal(t, "Cluster shop/pg: pod pg-1 on worker-0 is not ready", s.Down[0].Workload.String()+": "+s.Down[0].Message)
	assert.Equal(t, "db", s.Down[1].Workload.Name)
	assert.Equal(t, []any{Idle, "no node is updating; 2 workloads down"}, []any{s.State, s.Summary})
}

func TestUnreadNodesAreNotIdle(t *testing.T) {
	s := statusOf(t, "# missing: nodes\n"+pool("worker", ""))
	assert.Equal(t, Unknown, s.State)
	assert.Equal(t, "nodes", s.Gaps[0].Kind)
}

func TestARolloutEndsAfterTwoIdleLooks(t *testing.T) {
	var ending Ending
	for i, state := range []State{Idle, Idle, Rolling, Idle, Unknown, Idle} {
		require.False(t, ending.Seen(&Status{State: state}), i)
	}
	require.False(t, ending.Seen(&Status{State: Idle, Run: &Run{Runner: Alive}}))
	require.False(t, ending.Seen(&Status{State: Idle}))
	require.True(t, ending.Seen(&Status{State: Idle}))
}

func TestAFailingUpgradeIsStalled(t *testing.T) {
	s := statusOf(t, pool("master", ""), node("master-0", arrived), `kind: ClusterVersion
metadata: {name: version}
status:
  desired: {version: 4.21.6}
  conditions:
  - {type: Failing, status: "True", lastTransitionTime: 20m ago, message: etcd is degraded}
  - {type: Progressing, status: "True", message: working}`)
	assert.Equal(t, []any{Stalled, "etcd is degraded"}, []any{s.State, s.Upgrade.Message})
}
