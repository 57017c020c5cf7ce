package checktest

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

var upsets = flag.Int("upsets", 8, "number of random upsets of each fixture that a check must get through")

// podUpsets and nodeUpsets put a pod or a node into a state that can occur at any time.
var (
	podUpsets = []func(*corev1.Pod){
		func(pod *corev1.Pod) { pod.Spec.NodeName, pod.Status = "", corev1.PodStatus{Phase: corev1.PodPending} },
		func(pod *corev1.Pod) { pod.Status = corev1.PodStatus{} },
		func(pod *corev1.Pod) { pod.Status.Phase, pod.Status.Conditions = corev1.PodFailed, nil },
		func(pod *corev1.Pod) { pod.Status.Conditions, pod.CreationTimestamp = nil, metav1.NewTime(Now) },
		func(pod *corev1.Pod) { pod.DeletionTimestamp = new(metav1.NewTime(Now)) },
		func(pod *corev1.Pod) { pod.DeletionTimestamp = new(metav1.NewTime(Now.Add(-time.Hour))) },
		func(pod *corev1.Pod) { pod.OwnerReferences = nil },
		func(pod *corev1.Pod) { pod.Labels = nil },
	}
	nodeUpsets = []func(*corev1.Node){
		func(node *corev1.Node) { node.Spec.Unschedulable = true },
		func(node *corev1.Node) { node.Status = corev1.NodeStatus{} },
		func(node *corev1.Node) { node.Labels, node.Annotations = nil, nil },
	}
)

// shake fails if the check panics or errs on the fixture with a few objects removed or changed at random.
func (f *Fixture) shake(t *testing.T, check checks.Check) {
	t.Helper()
	runner := checks.Runner{Checks: []checks.Check{check}, Settings: checks.DefaultSettings()}
	count := *upsets
	if testing.Short() {
		count = min(count, 1)
	}
	for seed := range count {
		random, fork := rand.New(rand.NewPCG(uint64(seed), uint64(len(f.path)))), f.Snapshot.Fork()
		var done []string
		for range 1 + random.IntN(4) {
			done = append(done, upset(random, f.Snapshot, fork, runner.Kinds()))
		}
		_, err := runner.Run(t.Context(), fork.Build(f.path, Now), checks.Request{Scope: f.Scope, Change: f.Change})
		assert.NoError(t, err, "after the upsets %q", done)
	}
}

func upset(random *rand.Rand, snapshot *cluster.Snapshot, fork *cluster.Builder, kinds []cluster.Kind) (description string) {
	pods, nodes := cluster.Pods.All(snapshot), cluster.Nodes.All(snapshot)
	switch choice := random.IntN(6); {
	case choice < 3 && len(pods) > 0:
		pod, which := pods[random.IntN(len(pods))].DeepCopy(), random.IntN(len(podUpsets))
		// A twin leaves the original as it was.
		if choice == 0 {
			pod.Name, pod.UID = pod.Name+"-twin", pod.UID+"-twin"
		}
		podUpsets[which](pod)
		fork.Add(cluster.Pods, pod)
		return fmt.Sprintf("podUpsets[%d] on %s", which, pod.Name)
	case choice == 3 && len(nodes) > 0:
		node, which := nodes[random.IntN(len(nodes))].DeepCopy(), random.IntN(len(nodeUpsets))
		nodeUpsets[which](node)
		fork.Add(cluster.Nodes, node)
		return fmt.Sprintf("nodeUpsets[%d] on %s", which, node.Name)
	}
	for _, i := range random.Perm(len(kinds)) {
		if objects := snapshot.Objects(kinds[i]); len(objects) > 0 {
			object := objects[random.IntN(len(objects))]
			fork.Remove(kinds[i], object.GetNamespace(), object.GetName())
			return "removed " + kinds[i].Info().Kind + " " + object.GetName()
		}
	}
	return "none"
}
