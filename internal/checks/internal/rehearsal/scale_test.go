package rehearsal

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/rehearsal/model"
	"example.com/flightgate/internal/checks/internal/rehearsal/scheduler"
)

var bigSelector = &metav1.LabelSelector{MatchLabels: map[string]string{"app": "big"}}

// bigWorkload is one workload under one budget, on every node but the last, which is empty.
type bigWorkload struct {
	kind    string
	perNode int
	spec    corev1.PodSpec
	// tainted keeps its pods off the last node.
	tainted bool
}

func spreadByHost(taints corev1.NodeInclusionPolicy, priority int32) corev1.PodSpec {
	return corev1.PodSpec{Priority: &priority, TopologySpreadConstraints: []corev1.TopologySpreadConstraint{{
		MaxSkew: 1, TopologyKey: corev1.LabelHostname, WhenUnsatisfiable: corev1.DoNotSchedule, LabelSelector: bigSelector, NodeTaintsPolicy: &taints,
	}}}
}

var bigWorkloads = map[string]bigWorkload{
	"spread":              {"ReplicaSet", 10, spreadByHost(corev1.NodeInclusionPolicyIgnore, 0), true},
	"spread-preempting":   {"ReplicaSet", 10, spreadByHost(corev1.NodeInclusionPolicyIgnore, 100), true},
	"spread-statefulset":  {"StatefulSet", 3, spreadByHost(corev1.NodeInclusionPolicyIgnore, 0), true},
	"spread-honor-taints": {"ReplicaSet", 3, spreadByHost(corev1.NodeInclusionPolicyHonor, 0), true},
	"anti-affinity": {"ReplicaSet", 1, corev1.PodSpec{Affinity: &corev1.Affinity{PodAntiAffinity: &corev1.PodAntiAffinity{
		RequiredDuringSchedulingIgnoredDuringExecution: []corev1.PodAffinityTerm{{LabelSelector: bigSelector, TopologyKey: corev1.LabelHostname}},
	}}}, false},
}

func (w bigWorkload) on(ctx context.Context, nodes int) *checks.Pass {
	builder := cluster.NewBuilder()
	for _, kind := range slices.Concat(cluster.Essentials(), Kinds, []cluster.Kind{cluster.Pods}) {
		builder.Cover(kind, cluster.Coverage{State: cluster.Complete})
	}
	for i := range nodes + 1 {
		name := fmt.Sprint("worker-", i)
		node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{corev1.LabelHostname: name}}}
		node.Status.Conditions = []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}}
		node.Status.Allocatable = corev1.ResourceList{"pods": resource.MustParse("250")}
		if i == nodes && w.tainted {
			node.Spec.Taints = []corev1.Taint{{Key: "reserved", Effect: corev1.TaintEffectNoSchedule}}
		}
		builder.Add(cluster.Nodes, node)
	}
	meta, count := metav1.ObjectMeta{Namespace: "shop", Name: "big"}, new(int32(nodes*w.perNode))
	builder.Add(cluster.Budgets, &policyv1.PodDisruptionBudget{ObjectMeta: meta, Spec: policyv1.PodDisruptionBudgetSpec{MaxUnavailable: new(intstr.FromInt32(1)), Selector: bigSelector}})
	if w.kind == "StatefulSet" {
		builder.Add(cluster.StatefulSets, &appsv1.StatefulSet{ObjectMeta: meta, Spec: appsv1.StatefulSetSpec{Replicas: count, PodManagementPolicy: appsv1.ParallelPodManagement}})
	} else {
		builder.Add(cluster.ReplicaSets, &appsv1.ReplicaSet{ObjectMeta: meta, Spec: appsv1.ReplicaSetSpec{Replicas: count}})
	}
	for i := range int(*count) {
		pod := &corev1.Pod{ObjectMeta: meta, Spec: *w.spec.DeepCopy()}
		pod.Name, pod.UID, pod.Labels, pod.Spec.NodeName = fmt.Sprint("big-", i), "uid", map[string]string{"app": "big"}, fmt.Sprint("worker-", i%nodes)
		if w.kind == "StatefulSet" {
			pod.Labels[appsv1.StatefulSetPodNameLabel] = pod.Name
		}
		pod.OwnerReferences = []metav1.OwnerReference{{APIVersion: "apps/v1", Kind: w.kind, Name: meta.Name, Controller: new(true)}}
		pod.Status = corev1.PodStatus{Phase: corev1.PodRunning, Conditions: []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}}
		builder.Add(cluster.Pods, pod)
	}
	return &checks.Pass{Context: ctx, Snapshot: builder.Build("generated", time.Now()), Scope: checks.Scope{Phase: checks.Pre}, Settings: checks.DefaultSettings()}
}

func BenchmarkBigWorkload(b *testing.B) {
	for name, workload := range bigWorkloads {
		for _, nodes := range []int{100, 1000} {
			b.Run(fmt.Sprint(name, "/", nodes), func(b *testing.B) {
				pass := workload.on(b.Context(), nodes)
				b.ReportAllocs()
				for b.Loop() {
					_, err := rehearse(pass)
					require.NoError(b, err)
				}
			})
		}
	}
}

// Each attempt to place a pod with a spread allocates, so allocations count attempts.
func TestWaitingReplicasAreNotEachRetried(t *testing.T) {
	for _, name := range []string{"spread", "spread-statefulset"} {
		allocations := func(nodes int) float64 {
			m := model.New(bigWorkloads[name].on(t.Context(), nodes))
			hooks := populate(m)
			return testing.AllocsPerRun(1, func() {
				sim := newSimulation(m, hooks, scheduler.NewStrategy(scheduler.FixedStrategies), setup{unexplained: true})
				require.NoError(t, sim.run(t.Context()))
			})
		}
		assert.Less(t, allocations(200), 12*allocations(20), name)
	}
}

// Beyond one block of nodes, the scheduler narrows its search by sets and does not ask each node.
func TestRulesHoldInALargeCluster(t *testing.T) {
	const nodes = model.BlockSize + 10
	for name, workload := range bigWorkloads {
		m := model.New(workload.on(t.Context(), nodes))
		sim := newSimulation(m, populate(m), scheduler.NewStrategy(0), setup{})
		require.NoError(t, sim.run(t.Context()))
		running := 0
		for _, pods := range sim.state.PodsOn {
			running += len(pods)
		}
		if name == "anti-affinity" || name == "spread-honor-taints" {
			assert.Empty(t, sim.outcome.stalls, name)
			assert.Equal(t, nodes*workload.perNode, running, name)
			continue
		}
		require.Len(t, sim.outcome.stalls, 1, name)
		assert.Equal(t, ReplacementUnschedulable, sim.outcome.stalls[0].Cause, name)
		assert.Equal(t, nodes, running, "%s: beside an empty domain, each node takes back one pod", name)
	}
}
