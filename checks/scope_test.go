package checks_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

func TestAFindingBlocksOnlyWhereTheRolloutReaches(t *testing.T) {
	builder := twoPools()
	builder.Add(cluster.Nodes, &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: "stray"}})
	pass := checks.Pass{Snapshot: builder.Build("", now), Scope: checks.Scope{Pools: []string{"worker"}}}
	require.Len(t, pass.RollingPools(), 1)
	assert.Equal(t, "worker", pass.RollingPools()[0].Name)
	assert.Equal(t, checks.Block, pass.Touched("worker-0", checks.Block))
	assert.Equal(t, checks.Warn, pass.Touched("master-0", checks.Block))
	assert.Equal(t, checks.Warn, pass.Touched("stray", checks.Block))
	assert.Equal(t, checks.Info, pass.Touched("master-0", checks.Info))

	pass.Scope.Pools = nil
	assert.Len(t, pass.RollingPools(), 2)
	assert.True(t, pass.Rolls("stray"))
}

func TestAPoolThatWasNotCollectedMayHoldAnyNode(t *testing.T) {
	scope := checks.Scope{Pools: []string{"infra"}}
	require.EqualError(t, scope.Validate(snapshot()), `the cluster has no pool "infra"; it has: master, worker`)

	builder := twoPools()
	builder.Cover(cluster.MachineConfigPools, cluster.Coverage{State: cluster.Missing})
	pass := checks.Pass{Snapshot: builder.Build("", now), Scope: scope}
	require.NoError(t, scope.Validate(pass.Snapshot))
	assert.True(t, pass.Rolls("master-0"))
}

func TestOnlyANodeThatMCOIsUpdatingIsOnSchedule(t *testing.T) {
	pass := checks.Pass{Snapshot: snapshot(), Settings: checks.Settings{RebootGrace: time.Hour}}
	for _, test := range []struct {
		state string
		ready corev1.ConditionStatus
		since time.Duration
		want  bool
	}{
		{"Working", corev1.ConditionTrue, 48 * time.Hour, true},
		{"Working", corev1.ConditionUnknown, time.Hour, true},
		{"Working", corev1.ConditionUnknown, time.Hour + time.Second, false},
		{"Degraded", corev1.ConditionUnknown, time.Minute, false},
		{"Done", corev1.ConditionUnknown, time.Minute, false},
	} {
		node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Annotations: map[string]string{"machineconfiguration.openshift.io/state": test.state}}}
		node.Status.Conditions = []corev1.NodeCondition{{Type: corev1.NodeReady, Status: test.ready, LastTransitionTime: metav1.NewTime(now.Add(-test.since))}}
		assert.Equal(t, test.want, pass.OnSchedule(node), "%+v", test)
	}
}
