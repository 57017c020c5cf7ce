package probe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/client-go/kubernetes"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/evidence"
)

// Source says where node facts come from. It is their evidence.Gatherer.
type Source struct {
	// Paths hold the output of `flightgate probe`.
	Paths []string
	// Probe starts one of Pods on each node that the files leave out.
	Probe bool
	Pods  Pods
	// ReleaseImage names the release of an upgrade that the cluster is not offered.
	ReleaseImage string
	// RequestDir, if set, gets a file for each node with what its probe is to be asked.
	RequestDir string
	// ForRollout says that the run reboots the nodes of which Paths hold facts.
	ForRollout bool
}

// Kind is cluster.NodeFacts.
func (*Source) Kind() cluster.Kind { return cluster.NodeFacts }

// Wanted reports whether the user has asked for facts, or for the requests that gather them.
func (s *Source) Wanted() bool { return len(s.Paths) > 0 || s.Probe || s.RequestDir != "" }

// Validate refuses wrong flags and files.
func (s *Source) Validate(live bool) error {
	if _, err := s.readFiles(); err != nil || !s.Probe {
		return err
	}
	s.Pods.Image = cmp.Or(s.Pods.Image, os.Getenv("FLIGHTGATE_IMAGE"))
	switch {
	case !live:
		return errors.New("--probe needs the live cluster: with --from, use --node-facts")
	case s.Pods.Image == "" && ownNamespace() == "":
		return errors.New("--probe needs flightgate's image: name one that the nodes can pull with --probe-image")
	case s.Pods.Concurrency < 1:
		return fmt.Errorf("--probe-concurrency %d: want 1 or more", s.Pods.Concurrency)
	case s.Pods.Timeout <= 0:
		return fmt.Errorf("--probe-timeout %s: want a positive duration, such as 90s", s.Pods.Timeout)
	case len(validation.IsDNS1123Label(s.Pods.Namespace)) > 0:
		return fmt.Errorf("--probe-namespace %q: want a namespace's name", s.Pods.Namespace)
	}
	return nil
}

// readFiles runs for each evaluation, so that facts can be gathered afresh during a rollout.
func (s *Source) readFiles() ([]*cluster.Facts, error) {
	var gathered []*cluster.Facts
	for _, path := range s.Paths {
		facts, err := ReadFiles(path)
		if err != nil {
			return nil, fmt.Errorf("--node-facts: %w", err)
		}
		gathered = append(gathered, facts...)
	}
	return gathered, nil
}

// Gather takes facts from the files, and probes the rollout's nodes that those leave out.
func (s *Source) Gather(ctx context.Context, snapshot *cluster.Snapshot, run evidence.Run) (*cluster.Snapshot, error) {
	if !s.Wanted() {
		return snapshot, nil
	}
	gathered, err := s.readFiles()
	if err != nil {
		return nil, err
	}
	facts, unknownNodes := Match(snapshot, gathered)
	if len(unknownNodes) > 0 {
		run.Logf("--node-facts: the cluster has no node %s", strings.Join(unknownNodes, ", "))
	}
	run.Request.Scope.ToImage = s.ReleaseImage
	wanted, plans := run.Runner.PlanProbes(ctx, snapshot, run.Request)
	wanted = slices.DeleteFunc(wanted, func(node *corev1.Node) bool { return node.Labels[corev1.LabelOSStable] == "windows" })
	requests := requests(plans)
	if s.RequestDir != "" {
		if err := requests.write(s.RequestDir, snapshot, wanted); err != nil {
			return nil, fmt.Errorf("--probe-requests: %w", err)
		}
	}
	lacking := facts.Lacking(wanted)
	if s.Probe && len(lacking) > 0 {
		if err := s.connect(ctx, run); err != nil {
			return nil, err
		}
		run.Logf("probing %d of %d nodes", len(lacking), len(cluster.Nodes.All(snapshot)))
		maps.Copy(facts, requests.gather(ctx, run.Logf, s.Pods, lacking))
	}
	if len(s.Paths) == 0 && !s.Probe {
		return snapshot, nil
	}
	return facts.Attach(snapshot, wanted), nil
}

func (s *Source) connect(ctx context.Context, run evidence.Run) error {
	config, err := run.RESTConfig()
	if err != nil {
		return err
	}
	if s.Pods.Client, err = kubernetes.NewForConfig(config); err != nil {
		return err
	}
	s.Pods.Logf = run.Logf
	if s.Pods.Image == "" {
		s.Pods.Image, err = ownImage(ctx, s.Pods.Client)
	}
	return err
}

// ownNamespace is "" outside a pod.
func ownNamespace() string { return os.Getenv("POD_NAMESPACE") }

// ownImage lets a Job name its image once, in the field that kustomize and mirrors know.
func ownImage(ctx context.Context, client kubernetes.Interface) (string, error) {
	name := os.Getenv("POD_NAME")
	pods, err := client.CoreV1().Pods(ownNamespace()).List(ctx, metav1.ListOptions{FieldSelector: "metadata.name=" + name})
	if err != nil {
		return "", evidence.ClusterError{Err: fmt.Errorf("--probe: this pod's image could not be found, name it with --probe-image: %w", err)}
	}
	for _, pod := range pods.Items {
		for _, container := range pod.Spec.Containers {
			if container.Name == "flightgate" {
				return container.Image, nil
			}
		}
	}
	return "", fmt.Errorf("--probe: pod %s/%s has no container named flightgate, so name the image with --probe-image", ownNamespace(), name)
}
