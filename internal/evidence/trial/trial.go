// Package trial asks the API server, by a dry run, what it would make of the next pod of each workload that will move.
package trial

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/evidence"
)

// Source is the evidence.Gatherer of trials.
type Source struct {
	Wanted bool
	// Rate is the most dry runs that are sent in a second.
	Rate int
}

// concurrency bounds the calls that a slow webhook has open at once.
const concurrency = 10

const grantRemedy = "# Apply manifests/rbac/trial, and bind the role flightgate-trial to this account"

// Kind is cluster.Trials.
func (*Source) Kind() cluster.Kind { return cluster.Trials }

// Validate refuses wrong flags.
func (s *Source) Validate(live bool) error {
	switch {
	case s.Wanted && !live:
		return errors.New("--trial needs the live cluster: `flightgate snapshot --trial` saves its answers for --from")
	case s.Wanted && s.Rate < 1:
		return fmt.Errorf("--trial-rate %d: want 1 or more", s.Rate)
	}
	return nil
}

// Gather tries each controller once.
func (s *Source) Gather(ctx context.Context, snapshot *cluster.Snapshot, run evidence.Run) (*cluster.Snapshot, error) {
	if !s.Wanted {
		return snapshot, nil
	}
	config, err := run.RESTConfig()
	if err != nil {
		return nil, err
	}
	samples := samplesOf(ctx, snapshot, run)
	api, err := connect(config, s.Rate, samples)
	if err != nil {
		return nil, err
	}
	if len(samples) > 0 && !run.Request.Scope.Underway {
		run.Logf("trying the next pod of %s in a dry run", checks.Count(len(samples), "workload"))
	}
	fork := snapshot.Fork()
	fork.Cover(cluster.Trials, tryAll(ctx, api, samples, fork))
	return fork.Build(snapshot.Source, snapshot.Time), nil
}

func tryAll(ctx context.Context, api *server, samples []*corev1.Pod, answers *cluster.Builder) cluster.Coverage {
	var (
		group errgroup.Group
		// unauthorized holds the error of each kind of controller that this account may not try. Asking again would not help.
		unauthorized sync.Map
	)
	group.SetLimit(concurrency)
	failures := make([]error, len(samples))
	for i, sample := range samples {
		group.Go(func() error {
			kind := metav1.GetControllerOfNoCopy(sample).Kind
			if err, known := unauthorized.Load(kind); known {
				failures[i] = err.(error)
				return nil
			}
			answer, err := api.try(ctx, sample)
			if errors.Is(err, errUnauthorized) {
				unauthorized.Store(kind, err)
			}
			if failures[i] = err; answer != nil {
				answers.Add(cluster.Trials, answer)
			}
			return nil
		})
	}
	_ = group.Wait()
	return coverageOf(samples, failures)
}

func coverageOf(samples []*corev1.Pod, failures []error) cluster.Coverage {
	var first string
	unanswered, remedy := 0, ""
	for i, err := range failures {
		if err == nil {
			continue
		}
		unanswered++
		first = cmp.Or(first, fmt.Sprintf("%s: %v", controllerOf(samples[i]), err))
		if errors.Is(err, errUnauthorized) {
			remedy = grantRemedy
		}
	}
	if unanswered == 0 {
		return cluster.Coverage{State: cluster.Complete}
	}
	return cluster.Coverage{
		State: cluster.Partial, Cause: fmt.Sprintf("%d of %d dry runs had no answer, such as that of %s", unanswered, len(samples), first),
		Remedy: cmp.Or(remedy, "# Run it again. If time ran out, raise --timeout or --trial-rate"),
	}
}

func controllerOf(pod *corev1.Pod) cluster.Ref {
	controller := metav1.GetControllerOfNoCopy(pod)
	return cluster.Ref{Kind: controller.Kind, Namespace: pod.Namespace, Name: controller.Name}
}

// samplesOf returns one pod of each of Kubernetes' own controllers that will have to make another.
func samplesOf(ctx context.Context, snapshot *cluster.Snapshot, run evidence.Run) (samples []*corev1.Pod) {
	scope, draining := run.Request.Scope, sets.New("")
	// A runner with no checks plans nothing, and only names the nodes.
	nodes, _ := (&checks.Runner{Settings: run.Runner.Settings}).PlanProbes(ctx, snapshot, run.Request)
	for _, node := range nodes {
		draining.Insert(node.Name)
	}
	if scope.Phase == checks.Post {
		pending := sets.New("")
		for _, pool := range snapshot.Pools() {
			for _, node := range pool.Pending() {
				pending.Insert(node.Name)
			}
		}
		draining = draining.Intersection(pending)
	}
	seen := sets.New[cluster.Ref]()
	for _, pod := range cluster.Pods.All(snapshot) {
		controller := metav1.GetControllerOfNoCopy(pod)
		if cluster.PodCreator(controller) == "" || cluster.PodFinished(pod) || seen.Has(controllerOf(pod)) {
			continue
		}
		moves := draining.Has(pod.Spec.NodeName) && controller.Kind != "DaemonSet" && !snapshot.SingleNode()
		if moves || scope.BeforeUpgrade() && cluster.PlatformNamespace(pod.Namespace) {
			seen.Insert(controllerOf(pod))
			samples = append(samples, pod)
		}
	}
	return samples
}
