package cluster_test

import (
	"strings"
	"testing"
	"time"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"example.com/flightgate/cluster"
)

// labelled is a node with labels that are written as "key key=value".
func labelled(name, labels string) *corev1.Node {
	node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{}}}
	for label := range strings.FieldsSeq(labels) {
		key, value, _ := strings.Cut(label, "=")
		node.Labels[key] = value
	}
	return node
}

func poolSelecting(name string, selector *metav1.LabelSelector) *mcfgv1.MachineConfigPool {
	return &mcfgv1.MachineConfigPool{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: mcfgv1.MachineConfigPoolSpec{NodeSelector: selector}}
}

func TestPoolMembershipFollowsMCO(t *testing.T) {
	for labels, want := range map[string]string{
		"worker": "worker", "master": "master", "master worker": "master", "master infra": "master",
		"worker infra": "infra", "infra": "infra", "worker arbiter": "arbiter",
		"worker infra gpu": "", "master infra gpu": "", "": "", "worker kubernetes.io/os=windows": "",
	} {
		builder := cluster.NewBuilder()
		for _, name := range []string{"master", "worker", "infra", "gpu", "arbiter"} {
			builder.Add(cluster.MachineConfigPools, poolSelecting(name, &metav1.LabelSelector{MatchLabels: map[string]string{name: ""}}))
		}
		builder.Add(cluster.MachineConfigPools, poolSelecting("empty", &metav1.LabelSelector{}))
		builder.Add(cluster.MachineConfigPools, poolSelecting("absent", nil))
		builder.Add(cluster.Nodes, labelled("a", labels))
		snapshot := builder.Build("", time.Time{})

		assert.Same(t, snapshot.Pool(want), snapshot.PoolOf("a"), labels)
		for _, pool := range snapshot.Pools() {
			assert.Equal(t, pool.Name == want, len(pool.Nodes) == 1, "%s in %s", labels, pool.Name)
		}
		if strings.Contains(labels, "gpu") {
			assert.Equal(t, []string{"gpu", "infra"}, snapshot.CustomPoolsOf("a"))
		}
	}
}

func TestWithoutMCONodesAreGroupedByNodePool(t *testing.T) {
	builder := cluster.NewBuilder()
	builder.Add(cluster.Nodes, labelled("hosted", "hypershift.openshift.io/nodePool=blue"))
	builder.Add(cluster.Nodes, labelled("plain", ""))
	snapshot := builder.Build("", time.Time{})
	assert.Equal(t, "blue", snapshot.PoolOf("hosted").Name)

	all := snapshot.PoolOf("plain")
	assert.Equal(t, cluster.AllNodesPool, all.Name)
	assert.Empty(t, all.Pending())
	assert.False(t, all.PausedByGate())
	assert.Empty(t, snapshot.HeldPools())
}

func TestMaxUnavailable(t *testing.T) {
	width := func(name, value string) (int, error) {
		pool := cluster.Pool{Name: name, Config: &mcfgv1.MachineConfigPool{}, Nodes: make([]*corev1.Node, 7)}
		if value != "" {
			pool.Config.Spec.MaxUnavailable = new(intstr.Parse(value))
		}
		return pool.MaxUnavailable()
	}
	for _, test := range []struct {
		pool, value string
		want        int
	}{{"worker", "", 1}, {"worker", "3", 3}, {"worker", "0", 1}, {"worker", "50%", 3}, {"worker", "10%", 1}, {"master", "2", 2}, {"arbiter", "2", 1}} {
		got, err := width(test.pool, test.value)
		require.NoError(t, err)
		assert.Equal(t, test.want, got, "%+v", test)
	}
	_, err := width("worker", "half")
	require.ErrorContains(t, err, `"half"`)
}

func TestANodeIsPendingUntilItHasFinished(t *testing.T) {
	const prefix = "machineconfiguration.openshift.io/"
	for state, want := range map[[3]string]bool{
		{"new", "new", "Done"}: false, {"", "", ""}: false,
		{"old", "old", "Done"}: true, {"old", "new", "Working"}: true, {"new", "new", "Working"}: true, {"new", "new", "Degraded"}: true,
	} {
		node := labelled("a", "")
		node.Annotations = map[string]string{prefix + "currentConfig": state[0], prefix + "desiredConfig": state[1], prefix + "state": state[2]}
		pool := cluster.Pool{Config: &mcfgv1.MachineConfigPool{}, Nodes: []*corev1.Node{node}}
		pool.Config.Spec.Configuration.Name = "new"
		assert.Equal(t, want, len(pool.Pending()) == 1, state)
	}
}

func TestOnlyAPauseThatTheGateRecordsIsItsOwn(t *testing.T) {
	for _, test := range []struct {
		paused       bool
		gate, detail string
		want         bool
	}{
		{true, "closed", `{"paused": true}`, true},
		{true, "closed", `{}`, false},
		{true, "closed", `damaged`, false},
		{true, "", `{"paused": true}`, false},
		{false, "closed", `{"paused": true}`, false},
	} {
		pool := cluster.Pool{Config: poolSelecting("worker", nil)}
		pool.Config.Spec.Paused = test.paused
		pool.Config.Annotations = map[string]string{cluster.GateAnnotation: test.gate, cluster.GateDetailAnnotation: test.detail}
		if test.gate == "" {
			delete(pool.Config.Annotations, cluster.GateAnnotation)
		}
		assert.Equal(t, test.want, pool.PausedByGate(), "%+v", test)
	}
}

func TestWhatMakesANodeUnavailableToMCO(t *testing.T) {
	for condition, want := range map[corev1.NodeCondition]string{
		{Type: corev1.NodeMemoryPressure, Status: corev1.ConditionTrue}:     "",
		{Type: corev1.NodeDiskPressure, Status: corev1.ConditionFalse}:      "",
		{Type: corev1.NodeDiskPressure, Status: corev1.ConditionUnknown}:    "has disk pressure",
		{Type: corev1.NodeNetworkUnavailable, Status: corev1.ConditionTrue}: "has no network",
		{Type: corev1.NodeReady, Status: corev1.ConditionUnknown}:           "is not Ready",
	} {
		node := labelled("a", "")
		node.Status.Conditions = []corev1.NodeCondition{condition, {Type: corev1.NodeReady, Status: corev1.ConditionTrue}}
		assert.Equal(t, want, cluster.Unready(node), condition)
		node.Spec.Unschedulable = true
		assert.NotEmpty(t, cluster.Unready(node))
	}
}
