package trial

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/flowcontrol"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/kube"
)

const (
	// requestTimeout is longer than the 30 seconds that a webhook may take.
	requestTimeout = 40 * time.Second
	tries          = 3
	firstPause     = 200 * time.Millisecond
)

var errUnauthorized = errors.New("this account may not try it")

// server reads as the user, and creates as each controller: SCCs, policies and webhooks all look at who asks.
type server struct {
	reader   kubernetes.Interface
	creators map[string]corev1client.PodsGetter
}

func connect(config *rest.Config, rate int, samples []*corev1.Pod) (*server, error) {
	config = rest.CopyConfig(config)
	config.Timeout, config.WarningHandler, config.WarningHandlerWithContext = requestTimeout, rest.NoWarnings{}, nil
	config.RateLimiter = flowcontrol.NewTokenBucketRateLimiter(float32(rate), rate)
	reader, err := kubernetes.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	api := &server{reader: reader, creators: map[string]corev1client.PodsGetter{}}
	config.RateLimiter = flowcontrol.NewTokenBucketRateLimiter(float32(rate), rate)
	for _, sample := range samples {
		creator := cluster.PodCreator(metav1.GetControllerOfNoCopy(sample))
		if api.creators[creator] != nil {
			continue
		}
		config.Impersonate = rest.ImpersonationConfig{UserName: creator}
		if api.creators[creator], err = corev1client.NewForConfig(config); err != nil {
			return nil, err
		}
	}
	return api, nil
}

// try returns nothing for a controller that has gone since the snapshot. It asks again after a fault that may pass.
func (s *server) try(ctx context.Context, sample *corev1.Pod) (answer *cluster.Trial, err error) {
	for try := 1; ; try++ {
		answer, err = s.tryOnce(ctx, sample)
		again := err != nil && kube.IsTransient(err) || answer != nil && strings.Contains(answer.Refusal, webhookDown)
		switch {
		case err != nil && ctx.Err() != nil:
			return nil, context.Cause(ctx)
		case !again || try == tries:
			return answer, err
		}
		select {
		case <-ctx.Done():
		case <-time.After(firstPause << (try - 1)):
		}
	}
}

func (s *server) tryOnce(ctx context.Context, sample *corev1.Pod) (*cluster.Trial, error) {
	pod, err := nextPod(ctx, s.reader, sample)
	switch {
	case apierrors.IsForbidden(err):
		return nil, fmt.Errorf("%w: %w", errUnauthorized, err)
	case apierrors.IsNotFound(err), err == nil && pod == nil:
		return nil, nil
	case err != nil:
		return nil, err
	}
	creator := s.creators[cluster.PodCreator(metav1.GetControllerOfNoCopy(sample))]
	admitted, err := creator.Pods(sample.Namespace).Create(ctx, pod, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}})
	return answerOf(controllerOf(sample), pod, admitted, err)
}
