package evaluate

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

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/evidence/probe"
)

// NodeFacts says where node facts come from.
type NodeFacts struct {
	// Paths hold the output of `flightgate probe`.
	Paths []string
	// Probe starts one of Pods on each node that the files leave out.
	Probe bool
	Pods  probe.Pods
	// ReleaseImage names the release of an upgrade that the cluster is not offered.
	ReleaseImage string
	// RequestDir, if set, gets a file for each node with what its probe is to be asked.
	RequestDir string
	// ForRollout says that the run reboots the nodes of which Paths hold facts.
	ForRollout bool
}

func (n *NodeFacts) wanted() bool { return len(n.Paths) > 0 || n.Probe || n.RequestDir != "" }

func (n *NodeFacts) validate(live bool) error {
	if _, err := n.readFiles(); err != nil || !n.Probe {
		return err
	}
	n.Pods.Image = cmp.Or(n.Pods.Image, os.Getenv("FLIGHTGATE_IMAGE"))
	switch {
	case !live:
		return errors.New("--probe needs the live cluster: with --from, use --node-facts")
	case n.Pods.Image == "" && ownNamespace() == "":
		return errors.New("--probe needs flightgate's image: name one that the nodes can pull with --probe-image")
	case n.Pods.Concurrency < 1:
		return fmt.Errorf("--probe-concurrency %d: want 1 or more", n.Pods.Concurrency)
	case n.Pods.Timeout <= 0:
		return fmt.Errorf("--probe-timeout %s: want a positive duration, such as 90s", n.Pods.Timeout)
	case len(validation.IsDNS1123Label(n.Pods.Namespace)) > 0:
		return fmt.Errorf("--probe-namespace %q: want a namespace's name", n.Pods.Namespace)
	}
	return nil
}

// readFiles runs for each evaluation, so that facts can be gathered afresh during a rollout.
func (n *NodeFacts) readFiles() ([]*cluster.Facts, error) {
	var gathered []*cluster.Facts
	for _, path := range n.Paths {
		facts, err := probe.ReadFiles(path)
		if err != nil {
			return nil, fmt.Errorf("--node-facts: %w", err)
		}
		gathered = append(gathered, facts...)
	}
	return gathered, nil
}

// add takes facts from the files, and probes the rollout's nodes that those leave out.
func (n *NodeFacts) add(ctx context.Context, env Env, snapshot *cluster.Snapshot, request checks.Request, runner *checks.Runner) (*cluster.Snapshot, error) {
	needed := slices.ContainsFunc(runner.Kinds(), func(kind cluster.Kind) bool { return kind.Info().ID == cluster.NodeFacts.Info().ID })
	if !needed || !n.wanted() {
		return snapshot, nil
	}
	gathered, err := n.readFiles()
	if err != nil {
		return nil, err
	}
	facts, unknownNodes := probe.Match(snapshot, gathered)
	if len(unknownNodes) > 0 {
		env.Log.Printf("--node-facts: the cluster has no node %s", strings.Join(unknownNodes, ", "))
	}
	rollout := &checks.Pass{Context: ctx, Snapshot: snapshot, Scope: request.Scope, Settings: runner.Settings}
	if len(request.Change) > 0 {
		rollout.Snapshot = snapshot.WithChange(request.Change)
	}
	wanted := slices.DeleteFunc(slices.Clone(cluster.Nodes.All(snapshot)), func(node *corev1.Node) bool {
		return !rollout.Rolls(node.Name) || node.Labels[corev1.LabelOSStable] == "windows"
	})
	runs := func(id string) bool {
		_, off := runner.Off[id]
		return !off && slices.ContainsFunc(runner.Checks, func(check checks.Check) bool { return check.ID == id })
	}
	requests := withImages(probeRequests(rollout, runs), rollout, runs, n.ReleaseImage)
	if n.RequestDir != "" {
		if err := requests.write(n.RequestDir, rollout.Snapshot, wanted); err != nil {
			return nil, fmt.Errorf("--probe-requests: %w", err)
		}
	}
	lacking := facts.Lacking(wanted)
	if n.Probe && len(lacking) > 0 {
		if err := n.connect(ctx, env); err != nil {
			return nil, err
		}
		env.Log.Printf("probing %d of %d nodes", len(lacking), len(cluster.Nodes.All(snapshot)))
		maps.Copy(facts, requests.gather(ctx, env, n.Pods, lacking))
	}
	if len(n.Paths) == 0 && !n.Probe {
		return snapshot, nil
	}
	return facts.Attach(snapshot, wanted), nil
}

func (n *NodeFacts) connect(ctx context.Context, env Env) error {
	config, err := env.RESTConfig()
	if err != nil {
		return err
	}
	if n.Pods.Client, err = kubernetes.NewForConfig(config); err != nil {
		return err
	}
	n.Pods.Logf = env.Log.Printf
	if n.Pods.Image == "" {
		n.Pods.Image, err = ownImage(ctx, n.Pods.Client)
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
		return "", ClusterError{fmt.Errorf("--probe: this pod's image could not be found, name it with --probe-image: %w", err)}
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
