package differential

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
	"k8s.io/kubectl/pkg/drain"

	"example.com/flightgate/cluster"
	"example.com/flightgate/test/lab"
)

const (
	settlingTime   = 1500 * time.Millisecond
	catchingUpTime = time.Second
	// mcoDelay passes between one node's return and the next drain: two of MCO's controllers each wait 5 seconds.
	mcoDelay = 10 * time.Second
	// stallTime is how long the pods must stand still, whatever was predicted. It outlasts the back-offs of the scheduler
	// and the Job controller, also on a busy machine.
	stallTime = 90 * time.Second
)

var waitingTaint = corev1.Taint{Key: "UpdateInProgress", Effect: corev1.TaintEffectPreferNoSchedule}

// podWatch tells how long a scenario's pods have gone unchanged.
type podWatch struct {
	lab       *lab.Lab
	namespace string
	pods      []corev1.Pod
	state     string
	since     time.Time
}

func (s *scenario) watch(l *lab.Lab) *podWatch {
	return &podWatch{lab: l, namespace: s.id, since: time.Now()}
}

// stillFor is 0 when the pods cannot be listed.
func (w *podWatch) stillFor(ctx context.Context) time.Duration {
	pods, err := w.lab.Kube.CoreV1().Pods(w.namespace).List(ctx, metav1.ListOptions{})
	if err != nil {
		return 0
	}
	var state strings.Builder
	w.pods = pods.Items
	for _, pod := range w.pods {
		fmt.Fprintf(&state, "%s %.8s on %q, ready %t, deleted %t\n", pod.Name, pod.UID, pod.Spec.NodeName, cluster.PodReady(&pod), pod.DeletionTimestamp != nil)
	}
	if state.String() != w.state {
		w.state, w.since = state.String(), time.Now()
	}
	return time.Since(w.since)
}

// roll drains and reboots the pool's nodes as MCO would, and returns those that stalled.
func (s *scenario) roll(t *testing.T, l *lab.Lab) (stalled []string) {
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	defer running.Wait()
	defer cancel()

	queue := slices.DeleteFunc(slices.Clone(s.nodes), func(n *node) bool { return n.outside || n.updated || n.cordoned })
	slices.SortStableFunc(queue, func(a, b *node) int { return cmp.Compare(a.zone, b.zone) })
	for _, n := range queue {
		if s.steered {
			require.NoError(t, editNode(ctx, l, n.name, func(node *corev1.Node) { node.Spec.Taints = append(node.Spec.Taints, waitingTaint) }))
		}
	}
	back, watch := make(chan string, len(queue)), s.watch(l)
	for len(queue)+len(stalled) > 0 {
		starting := queue[:min(len(queue), s.width-len(stalled))]
		queue = queue[len(starting):]
		for _, n := range starting {
			stalled = append(stalled, n.name)
			require.NoError(t, editNode(ctx, l, n.name, func(node *corev1.Node) {
				node.Spec.Unschedulable = true
				node.Spec.Taints = slices.DeleteFunc(node.Spec.Taints, func(taint corev1.Taint) bool { return taint.Key == waitingTaint.Key })
			}))
		}
		for _, n := range starting {
			downtime := time.Duration(100+s.IntN(1000))*time.Millisecond + time.Duration(4*s.Float64()*float64(s.jitter))
			running.Go(func() {
				if s.update(ctx, l, n.name, downtime) == nil {
					back <- n.name
				}
			})
		}
		select {
		case name := <-back:
			s.rebooting.Add(-1)
			stalled, watch.since = slices.DeleteFunc(stalled, func(other string) bool { return other == name }), time.Now()
		case <-time.After(time.Second):
			if still := watch.stillFor(ctx); s.rebooting.Load() > 0 || still > settlingTime && s.awaitsDeletion(t, l) {
				watch.since = time.Now()
			} else if still > stallTime {
				t.Logf("the pods of %s at the stall:\n%s", s.id, watch.state)
				return stalled
			}
		}
	}
	return nil
}

// update drains with MCO's flags until that succeeds, then takes the node down and brings it back.
func (s *scenario) update(ctx context.Context, l *lab.Lab, name string, downtime time.Duration) error {
	helper := &drain.Helper{
		Ctx: ctx, Client: l.Kube, Force: true, IgnoreAllDaemonSets: true, DeleteEmptyDirData: true, GracePeriodSeconds: -1,
		Timeout: 90 * time.Second, EvictErrorRetryDelay: 700 * time.Millisecond, Out: io.Discard, ErrOut: io.Discard,
	}
	if s.jitter > 0 {
		helper.OnPodDeletionOrEvictionStarted = func(*corev1.Pod, bool) { time.Sleep(rand.N(s.jitter)) }
	}
	for drain.RunNodeDrain(helper, name) != nil {
		if err := ctx.Err(); err != nil {
			return err
		}
		time.Sleep(time.Second)
	}
	s.rebooting.Add(1)
	s.catchUp(ctx, l, catchingUpTime)
	for _, status := range []corev1.ConditionStatus{corev1.ConditionUnknown, corev1.ConditionTrue} {
		manifest := fmt.Sprintf("{apiVersion: v1, kind: Node, metadata: {name: %s}, status: {conditions: [{type: Ready, status: %q}]}}", name, status)
		if err := l.ApplyContext(ctx, manifest); err != nil {
			return err
		}
		time.Sleep(downtime / 2)
	}
	defer s.catchUp(ctx, l, mcoDelay)
	return editNode(ctx, l, name, func(node *corev1.Node) { node.Spec.Unschedulable = false })
}

// catchUp gives the scheduler the time that it has before a real node goes down, or before MCO drains the next.
func (s *scenario) catchUp(ctx context.Context, l *lab.Lab, whilePending time.Duration) {
	for watch := s.watch(l); ctx.Err() == nil; time.Sleep(catchingUpTime / 3) {
		still := watch.stillFor(ctx)
		pending := slices.ContainsFunc(watch.pods, func(pod corev1.Pod) bool { return pod.Spec.NodeName == "" })
		if still >= whilePending || still >= catchingUpTime && !pending {
			return
		}
	}
}

// awaitsDeletion reports whether a budget still counts a pod as being evicted. That lasts two minutes when a
// StatefulSet's pod is back under its name before the budget's controller has seen it go.
func (s *scenario) awaitsDeletion(t *testing.T, l *lab.Lab) bool {
	budgets, err := l.Kube.PolicyV1().PodDisruptionBudgets(s.id).List(t.Context(), metav1.ListOptions{})
	require.NoError(t, err)
	return slices.ContainsFunc(budgets.Items, func(budget policyv1.PodDisruptionBudget) bool { return len(budget.Status.DisruptedPods) > 0 })
}

func editNode(ctx context.Context, l *lab.Lab, name string, edit func(*corev1.Node)) error {
	return retry.RetryOnConflict(retry.DefaultBackoff, func() error {
		node, err := l.Kube.CoreV1().Nodes().Get(ctx, name, metav1.GetOptions{})
		if err != nil {
			return err
		}
		edit(node)
		_, err = l.Kube.CoreV1().Nodes().Update(ctx, node, metav1.UpdateOptions{})
		return err
	})
}
