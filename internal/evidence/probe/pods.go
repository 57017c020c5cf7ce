package probe

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/probeplan"
)

const (
	pollInterval = 500 * time.Millisecond
	// writeTimeout bounds a creation or a deletion. Neither is cut short by a signal, or a pod could be left behind.
	writeTimeout = 10 * time.Second
	// abandonedAfter is how long past its deadline a pod must be for another run to delete it.
	abandonedAfter = 5 * time.Minute

	useSSH      = "run `flightgate probe` on the node over SSH, and pass its output with --node-facts"
	grantAccess = "bind the role in manifests/rbac/probe to this account, or " + useSSH
)

// Pods runs the probe in a short-lived pod on each node.
type Pods struct {
	Client           kubernetes.Interface
	Namespace, Image string
	// Concurrency is the most pods that exist at once, and Timeout the time that each has.
	Concurrency int
	Timeout     time.Duration
	Logf        func(format string, args ...any)
}

// refusal is a reason to stop waiting for a node.
type refusal struct{ why, remedy string }

func (r refusal) Error() string { return r.why }

// Gather returns facts for every node, unanswered where the probe failed. It deletes its pods even when ctx ends.
func (p Pods) Gather(ctx context.Context, nodes []*corev1.Node, requestFor func(*corev1.Node) probeplan.Request) ByNode {
	if len(nodes) == 0 {
		return nil
	}
	unprepared := p.prepare(ctx)
	results := make([]*cluster.Facts, len(nodes))
	var group errgroup.Group
	group.SetLimit(p.Concurrency)
	for i, node := range nodes {
		request := requestFor(node)
		group.Go(func() error {
			err := unprepared
			if err == nil {
				results[i], err = p.probe(ctx, node, request)
			}
			if err != nil {
				refused, _ := errors.AsType[refusal](err)
				results[i] = unanswered(node.Name, err.Error(), cmp.Or(refused.remedy, useSSH))
			}
			return nil
		})
	}
	_ = group.Wait() // Every failure is in the results.
	gathered := ByNode{}
	for i, node := range nodes {
		results[i].Name = node.Name
		gathered[node.Name] = results[i]
	}
	return gathered
}

// prepare makes the namespace if there is none, and deletes the pods of a run that was killed.
func (p Pods) prepare(ctx context.Context) error {
	namespaces := p.Client.CoreV1().Namespaces()
	_, err := namespaces.Get(ctx, p.Namespace, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		_, err = namespaces.Create(ctx, p.namespace(), metav1.CreateOptions{})
		if err != nil && !apierrors.IsAlreadyExists(err) {
			return refusal{fmt.Sprintf("the probe's namespace could not be made: %v", err), grantAccess}
		}
	}
	pods, err := p.Client.CoreV1().Pods(p.Namespace).List(ctx, metav1.ListOptions{LabelSelector: labels.FormatLabels(podLabels)})
	if err != nil {
		return refusal{fmt.Sprintf("the probe's pods could not be listed: %v", err), grantAccess}
	}
	for _, pod := range pods.Items {
		deadline := pod.Spec.ActiveDeadlineSeconds
		if deadline != nil && time.Since(pod.CreationTimestamp.Time) > time.Duration(*deadline)*time.Second+abandonedAfter {
			p.remove(ctx, pod.Name)
		}
	}
	return nil
}

func (p Pods) probe(ctx context.Context, node *corev1.Node, request probeplan.Request) (*cluster.Facts, error) {
	if ctx.Err() != nil {
		return nil, refusal{fmt.Sprintf("it was not probed: %v", context.Cause(ctx)), "raise --timeout or --probe-concurrency"}
	}
	if cluster.NodeCondition(node, corev1.NodeReady).Status == corev1.ConditionUnknown {
		return nil, errors.New("its kubelet has stopped reporting, so no probe pod can run there")
	}
	ctx, cancel := context.WithTimeoutCause(ctx, p.Timeout, fmt.Errorf("--probe-timeout %s ran out", p.Timeout))
	defer cancel()

	pod, began := p.pod(node.Name, request), time.Now()
	err := p.create(ctx, pod)
	if _, refused := errors.AsType[refusal](err); !refused {
		defer p.remove(ctx, pod.Name)
	}
	if err != nil {
		return nil, err
	}
	if pod, err = p.await(ctx, pod); err != nil {
		return nil, err
	}
	documents, err := p.answer(ctx, pod)
	if err != nil {
		return nil, fmt.Errorf("the probe pod's answer could not be read: %w", err)
	}
	// The probe ran between the pod's creation, by the API server's clock, and now.
	noteClock(documents[0], pod.CreationTimestamp.Time, pod.CreationTimestamp.Add(time.Since(began)))
	return documents[0], nil
}

// create returns a refusal only when the pod is known not to exist.
func (p Pods) create(ctx context.Context, pod *corev1.Pod) (err error) {
	_ = wait.PollUntilContextCancel(ctx, pollInterval, true, func(ctx context.Context) (bool, error) {
		writing, cancel := context.WithTimeout(context.WithoutCancel(ctx), writeTimeout)
		defer cancel()
		_, err = p.Client.CoreV1().Pods(p.Namespace).Create(writing, pod, metav1.CreateOptions{})
		// A new namespace gets its service account a moment later.
		early := apierrors.IsForbidden(err) && strings.Contains(err.Error(), "error looking up service account")
		return err == nil || apierrors.IsAlreadyExists(err) || rejected(err) && !early, nil
	})
	switch {
	case err == nil || apierrors.IsAlreadyExists(err):
		return nil
	case rejected(err):
		// Without the pod's name, every node has the same cause.
		return refusal{"the probe pod was refused: " + strings.ReplaceAll(err.Error(), fmt.Sprintf(" %q", pod.Name), ""), grantAccess}
	}
	return fmt.Errorf("the probe pod could not be created: %w", err)
}

func rejected(err error) bool {
	return apierrors.IsForbidden(err) || apierrors.IsUnauthorized(err) || apierrors.IsInvalid(err) || apierrors.IsBadRequest(err) || apierrors.IsNotFound(err)
}

// await returns the pod once its container has succeeded.
func (p Pods) await(ctx context.Context, pod *corev1.Pod) (*corev1.Pod, error) {
	err := wait.PollUntilContextCancel(ctx, pollInterval, false, func(ctx context.Context) (bool, error) {
		latest, err := p.Client.CoreV1().Pods(p.Namespace).Get(ctx, pod.Name, metav1.GetOptions{})
		if rejected(err) {
			return false, fmt.Errorf("the probe pod was lost: %w", err)
		} else if err != nil {
			return false, nil //nolint:nilerr // An outage of the API may pass.
		}
		pod = latest
		return p.finished(pod)
	})
	if err != nil && ctx.Err() != nil {
		state := cmp.Or(string(pod.Status.Phase), string(corev1.PodPending))
		if waiting := stateOf(pod).Waiting; waiting != nil {
			state = waiting.Reason
		}
		return nil, fmt.Errorf("the probe pod was still %s when %w", state, context.Cause(ctx))
	}
	return pod, err
}

func (p Pods) finished(pod *corev1.Pod) (bool, error) {
	switch state := stateOf(pod); {
	case state.Terminated != nil && state.Terminated.ExitCode == 0:
		return true, nil
	case state.Terminated != nil:
		return false, fmt.Errorf("the probe exited with code %d: %s", state.Terminated.ExitCode, strings.TrimSpace(cmp.Or(state.Terminated.Message, state.Terminated.Reason)))
	case state.Waiting != nil && slices.Contains([]string{"ImagePullBackOff", "InvalidImageName", "ErrImageNeverPull"}, state.Waiting.Reason):
		return false, refusal{fmt.Sprintf("the node cannot pull %s: %s", p.Image, cmp.Or(state.Waiting.Message, state.Waiting.Reason)), "name an image that the nodes can pull with --probe-image"}
	case pod.Status.Phase == corev1.PodFailed:
		return false, fmt.Errorf("the probe pod failed: %s", cmp.Or(pod.Status.Message, pod.Status.Reason))
	}
	return false, nil
}

func stateOf(pod *corev1.Pod) corev1.ContainerState {
	for _, status := range pod.Status.ContainerStatuses {
		if status.Name == "probe" {
			return status.State
		}
	}
	return corev1.ContainerState{}
}

// answer reads the termination message, or the log when the facts were too many for one.
func (p Pods) answer(ctx context.Context, pod *corev1.Pod) ([]*cluster.Facts, error) {
	if message := stateOf(pod).Terminated.Message; message != "" {
		return decodeTerminationMessage(message)
	}
	log, err := p.Client.CoreV1().Pods(p.Namespace).GetLogs(pod.Name, &corev1.PodLogOptions{Container: "probe", LimitBytes: new(int64(2 * maxDocument))}).DoRaw(ctx)
	if err != nil {
		return nil, err
	}
	return decode(bytes.NewReader(log))
}

// remove does not wait for the kubelet, which may never answer.
func (p Pods) remove(ctx context.Context, name string) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), writeTimeout)
	defer cancel()
	var err error
	_ = wait.PollUntilContextCancel(ctx, pollInterval, true, func(ctx context.Context) (bool, error) {
		err = p.Client.CoreV1().Pods(p.Namespace).Delete(ctx, name, metav1.DeleteOptions{GracePeriodSeconds: new(int64(0))})
		return err == nil || rejected(err), nil
	})
	if err != nil && !apierrors.IsNotFound(err) {
		p.Logf("the probe pod %s/%s may be left, until the next run with --probe deletes it: %v", p.Namespace, name, err)
	}
}
