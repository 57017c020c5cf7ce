package nodestate_test

import (
	"fmt"
	"testing"
	"time"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/checks/checktest"
	"example.com/flightgate/cluster"
)

const podsPerNode = 30

// BenchmarkPostFlight judges a cluster in which every node and workload has broken, the case with the most work.
func BenchmarkPostFlight(b *testing.B) {
	for _, size := range []int{500, 5000} {
		b.Run(fmt.Sprintf("nodes=%d", size), func(b *testing.B) {
			runner := runnerOf(nodeChecks...)
			baseline, err := runner.Run(b.Context(), generate(size, true), checks.Request{Scope: checks.Scope{Phase: checks.Pre}})
			require.NoError(b, err)
			require.Equal(b, checks.Go, baseline.Verdict)
			broken := generate(size, false)
			for b.Loop() {
				report, err := runner.Run(b.Context(), broken, checks.Request{Scope: checks.Scope{Phase: checks.Post}, Baseline: baseline})
				require.NoError(b, err)
				require.Equal(b, checks.NoGo, report.Verdict)
			}
		})
	}
}

func generate(size int, healthy bool) *cluster.Snapshot {
	builder := cluster.NewBuilder()
	for _, kind := range runnerOf(nodeChecks...).Kinds() {
		builder.Cover(kind, cluster.Coverage{State: cluster.Complete})
	}
	then := metav1.NewTime(checktest.Now.Add(-time.Hour))
	status, readyReplicas := corev1.ConditionFalse, int32(0)
	if healthy {
		status, readyReplicas = corev1.ConditionTrue, podsPerNode-1
	}
	addPod := func(namespace, name, node, ownerKind, owner string) {
		builder.Add(cluster.Pods, &corev1.Pod{
			ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name, OwnerReferences: []metav1.OwnerReference{{Kind: ownerKind, Name: owner, Controller: new(true)}}},
			Spec:       corev1.PodSpec{NodeName: node, NodeSelector: map[string]string{"rack": "one"}},
			Status:     corev1.PodStatus{Phase: corev1.PodRunning, Conditions: []corev1.PodCondition{{Type: corev1.PodReady, Status: status, LastTransitionTime: then}}},
		})
	}
	pool := &mcfgv1.MachineConfigPool{ObjectMeta: metav1.ObjectMeta{Name: "worker"}}
	pool.Spec.NodeSelector = &metav1.LabelSelector{MatchLabels: map[string]string{"role": "worker"}}
	builder.Add(cluster.MachineConfigPools, pool)
	builder.Add(cluster.DaemonSets, &appsv1.DaemonSet{ObjectMeta: metav1.ObjectMeta{Namespace: "kube-system", Name: "cilium"}})
	for i := range size {
		name := fmt.Sprint("worker-", i)
		node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{"role": "worker", "rack": "one"}}}
		node.Status.Conditions = []corev1.NodeCondition{{Type: corev1.NodeReady, Status: status, Message: "NetworkPluginNotReady", LastTransitionTime: then}}
		if !healthy {
			node.Spec.Taints = []corev1.Taint{{Key: "NodeWithImpairedVolumes", Effect: corev1.TaintEffectNoSchedule}}
			delete(node.Labels, "rack")
		}
		builder.Add(cluster.Nodes, node)
		addPod("kube-system", "cilium-"+name, name, "DaemonSet", "cilium")
		set := &appsv1.StatefulSet{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: fmt.Sprint("app-", i)}}
		set.Spec.Replicas, set.Status.ReadyReplicas = new(int32(podsPerNode-1)), readyReplicas
		builder.Add(cluster.StatefulSets, set)
		for j := range podsPerNode - 1 {
			addPod("shop", fmt.Sprint(set.Name, "-", j), name, "StatefulSet", set.Name)
		}
	}
	return builder.Build("generated", checktest.Now)
}
