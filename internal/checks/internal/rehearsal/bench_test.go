package rehearsal

import (
	"fmt"
	"slices"
	"testing"
	"time"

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
)

const (
	podsPerNode = 30
	replicas    = 5
)

// BenchmarkRehearsal is for profiling the rehearsal alone. `make bench` measures the whole program.
func BenchmarkRehearsal(b *testing.B) {
	for _, nodes := range []int{500, 5000} {
		for _, state := range []struct {
			name                    string
			percentFull, blockEvery int
		}{{"roomy", 50, 0}, {"full", 97, 0}, {"blocked", 50, 30}} {
			b.Run(fmt.Sprint(state.name, "/", nodes), func(b *testing.B) {
				pass := &checks.Pass{
					Context: b.Context(), Snapshot: generate(nodes, state.percentFull, state.blockEvery),
					Scope: checks.Scope{Phase: checks.Pre}, Settings: checks.DefaultSettings(),
				}
				b.ReportAllocs()
				for b.Loop() {
					result, err := rehearse(pass)
					require.NoError(b, err)
					b.ReportMetric(float64(len(result.Stalls)), "stalls")
				}
			})
		}
	}
}

// generate gives a third of the workloads anti-affinity, a third topology spread, and half a budget.
func generate(nodes, percentFull, blockEvery int) *cluster.Snapshot {
	builder := cluster.NewBuilder()
	for _, kind := range slices.Concat(cluster.Essentials(), Kinds, []cluster.Kind{cluster.Pods}) {
		builder.Cover(kind, cluster.Coverage{State: cluster.Complete})
	}
	requested := make([]int, nodes)
	for i := range nodes * podsPerNode / replicas {
		meta := metav1.ObjectMeta{Namespace: fmt.Sprint("team-", i/10), Name: fmt.Sprint("service-", i), Labels: map[string]string{"app": fmt.Sprint(i)}}
		selector, milliCPU := &metav1.LabelSelector{MatchLabels: meta.Labels}, 100+50*(i%7)
		builder.Add(cluster.ReplicaSets, &appsv1.ReplicaSet{ObjectMeta: meta, Spec: appsv1.ReplicaSetSpec{Replicas: new(int32(replicas))}})
		if blocks := blockEvery > 0 && i%blockEvery == 0; blocks || i%2 == 0 {
			spare := intstr.FromInt32(map[bool]int32{false: 1}[blocks])
			builder.Add(cluster.Budgets, &policyv1.PodDisruptionBudget{ObjectMeta: meta, Spec: policyv1.PodDisruptionBudgetSpec{MaxUnavailable: &spare, Selector: selector}})
		}
		for replica := range replicas {
			host := (i*replicas + replica) % nodes
			requested[host] += milliCPU
			pod := &corev1.Pod{ObjectMeta: meta, Spec: specOf(i, milliCPU, selector)}
			pod.Name, pod.UID, pod.Spec.NodeName = fmt.Sprint(meta.Name, "-", replica), "uid", fmt.Sprint("worker-", host)
			pod.OwnerReferences = []metav1.OwnerReference{{APIVersion: "apps/v1", Kind: "ReplicaSet", Name: meta.Name, Controller: new(true)}}
			pod.Status = corev1.PodStatus{Phase: corev1.PodRunning, Conditions: []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}}
			builder.Add(cluster.Pods, pod)
		}
	}
	for i, milliCPU := range requested {
		name := fmt.Sprint("worker-", i)
		builder.Add(cluster.Nodes, &corev1.Node{
			ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{corev1.LabelHostname: name, corev1.LabelTopologyZone: fmt.Sprint(i % 3)}},
			Status: corev1.NodeStatus{
				Conditions:  []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}},
				Allocatable: corev1.ResourceList{"cpu": resource.MustParse(fmt.Sprint(milliCPU*100/percentFull, "m")), "pods": resource.MustParse("250")},
			},
		})
	}
	return builder.Build("generated", time.Now())
}

func specOf(workload, milliCPU int, selector *metav1.LabelSelector) corev1.PodSpec {
	requests := corev1.ResourceList{"cpu": resource.MustParse(fmt.Sprint(milliCPU, "m"))}
	spec := corev1.PodSpec{Containers: []corev1.Container{{Name: "app", Resources: corev1.ResourceRequirements{Requests: requests}}}}
	switch workload % 3 {
	case 1:
		spec.Affinity = &corev1.Affinity{PodAntiAffinity: &corev1.PodAntiAffinity{
			RequiredDuringSchedulingIgnoredDuringExecution: []corev1.PodAffinityTerm{{LabelSelector: selector, TopologyKey: corev1.LabelHostname}},
		}}
	case 2:
		spec.TopologySpreadConstraints = []corev1.TopologySpreadConstraint{{
			MaxSkew: 1, TopologyKey: corev1.LabelTopologyZone, WhenUnsatisfiable: corev1.DoNotSchedule, LabelSelector: selector,
		}}
	}
	return spec
}

// BenchmarkTrials tries a fix for each of many stalls. It should cost about one simulation, whatever their number.
func BenchmarkTrials(b *testing.B) {
	for _, nodes := range []int{500, 5000} {
		b.Run(fmt.Sprint(nodes), func(b *testing.B) {
			pass := &checks.Pass{Context: b.Context(), Snapshot: generate(nodes, 50, 30), Scope: checks.Scope{Phase: checks.Pre}, Settings: checks.DefaultSettings()}
			result, err := rehearse(pass)
			require.NoError(b, err)
			for b.Loop() {
				helpful, err := result.FirstHelpful(pass, func(stall *Stall) []model.Fix {
					return []model.Fix{{Edit: model.Changing(cluster.Budgets, stall.Budget.PodDisruptionBudget, func(budget *policyv1.PodDisruptionBudget) {
						budget.Spec.MaxUnavailable = new(intstr.FromInt32(1))
					})}}
				})
				require.NoError(b, err)
				require.Len(b, helpful, len(result.Stalls))
			}
		})
	}
}
