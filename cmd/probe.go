package cmd

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/client-go/kubernetes"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/evidence/probe"
)

func probeCommands(a *app) []*cobra.Command {
	var (
		node, root, terminationLog string
		timeout                    time.Duration
	)
	command := &cobra.Command{
		Use:   "probe",
		Short: "Print this node's CNI files and NFS mounts, for --node-facts",
		Long: `Run on a node, as root. It changes nothing and needs no cluster. It exits 0 whatever it finds:
pre and post judge its output, which they take with --node-facts.`,
		Example: `  ssh core@worker-1 sudo ./flightgate probe > facts/worker-1.json
  flightgate pre --pool worker --node-facts facts`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) (err error) {
			if _, err := os.ReadDir(root); err != nil {
				return fmt.Errorf("--root: %w", err)
			}
			if timeout <= 0 {
				return fmt.Errorf("--timeout %s: want a positive duration, such as 10s", timeout)
			}
			if node == "" {
				if node, err = os.Hostname(); err != nil {
					return fmt.Errorf("name the node with --node: %w", err)
				}
			}
			facts := probe.Inspect(command.Context(), node, root, timeout)
			// A server that had no time to answer must not be reported as dead.
			if cause := context.Cause(command.Context()); cause != nil {
				return incomplete(cause)
			}
			return incomplete(printFacts(a, facts, terminationLog))
		},
	}
	flags := command.Flags()
	flags.StringVar(&node, "node", "", "The Node's name (default: the host's name)")
	flags.StringVar(&root, "root", "/", "Where the node's file system is mounted")
	flags.DurationVar(&timeout, "timeout", 10*time.Second, "Longest wait for a file or an NFS server")
	flags.StringVar(&terminationLog, "termination-log", "", "Also write the facts, packed, to this file")
	flags.Lookup("termination-log").Hidden = true
	return []*cobra.Command{command}
}

func printFacts(a *app, facts *cluster.Facts, terminationLog string) error {
	encoder := json.NewEncoder(a.stdout)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(facts); err != nil || terminationLog == "" {
		return err
	}
	message, err := probe.TerminationMessage(facts)
	if err != nil {
		return err
	}
	return os.WriteFile(terminationLog, []byte(message), 0o644)
}

// probeFlags say where node facts come from.
type probeFlags struct {
	paths   []string
	enabled bool
	pods    probe.Pods
}

func (p *probeFlags) addFlags(flags *pflag.FlagSet) {
	flags.StringArrayVar(&p.paths, "node-facts", nil, "Output of 'flightgate probe': a file or a directory of *.json; repeat for more")
	flags.BoolVar(&p.enabled, "probe", false, "Read each node's CNI files and NFS mounts with a short-lived pod")
	flags.StringVar(&p.pods.Image, "probe-image", "", "flightgate's image, for --probe (default: $FLIGHTGATE_IMAGE, or in a pod its own)")
	flags.StringVar(&p.pods.Namespace, "probe-namespace", "flightgate-probe", "Namespace of the probe pods")
	flags.IntVar(&p.pods.Concurrency, "probe-concurrency", 25, "Most probe pods at once")
	flags.DurationVar(&p.pods.Timeout, "probe-timeout", 90*time.Second, "Longest wait for one node's probe pod")
}

func (p *probeFlags) validate(live bool) error {
	if _, err := p.readFiles(); err != nil || !p.enabled {
		return err
	}
	p.pods.Image = cmp.Or(p.pods.Image, os.Getenv("FLIGHTGATE_IMAGE"))
	switch {
	case !live:
		return errors.New("--probe needs the live cluster: with --from, use --node-facts")
	case p.pods.Image == "" && ownNamespace() == "":
		return errors.New("--probe needs flightgate's image: name one that the nodes can pull with --probe-image")
	case p.pods.Concurrency < 1:
		return fmt.Errorf("--probe-concurrency %d: want 1 or more", p.pods.Concurrency)
	case p.pods.Timeout <= 0:
		return fmt.Errorf("--probe-timeout %s: want a positive duration, such as 90s", p.pods.Timeout)
	case len(validation.IsDNS1123Label(p.pods.Namespace)) > 0:
		return fmt.Errorf("--probe-namespace %q: want a namespace's name", p.pods.Namespace)
	}
	return nil
}

// readFiles runs for each evaluation, so that facts can be gathered afresh during a rollout.
func (p *probeFlags) readFiles() ([]*cluster.Facts, error) {
	var gathered []*cluster.Facts
	for _, path := range p.paths {
		facts, err := probe.ReadFiles(path)
		if err != nil {
			return nil, fmt.Errorf("--node-facts: %w", err)
		}
		gathered = append(gathered, facts...)
	}
	return gathered, nil
}

// addNodeFacts takes facts from the files, and probes the rollout's nodes that those leave out.
func (p *probeFlags) addNodeFacts(ctx context.Context, e *evaluator, snapshot *cluster.Snapshot, scope checks.Scope) (*cluster.Snapshot, error) {
	needed := slices.ContainsFunc(e.runner.Kinds(), func(kind cluster.Kind) bool { return kind.Info().ID == cluster.NodeFacts.Info().ID })
	if !needed || len(p.paths) == 0 && !p.enabled {
		return snapshot, nil
	}
	gathered, err := p.readFiles()
	if err != nil {
		return nil, err
	}
	facts, strangers := probe.Match(snapshot, gathered)
	if len(strangers) > 0 {
		e.app.logf("--node-facts: the cluster has no node %s", strings.Join(strangers, ", "))
	}
	rollout := checks.Pass{Snapshot: snapshot, Scope: scope}
	wanted := slices.DeleteFunc(slices.Clone(cluster.Nodes.All(snapshot)), func(node *corev1.Node) bool {
		return !rollout.Rolls(node.Name) || node.Labels[corev1.LabelOSStable] == "windows"
	})
	if lacking := facts.Lacking(wanted); p.enabled && len(lacking) > 0 {
		if err := p.connect(ctx, e.app); err != nil {
			return nil, err
		}
		e.app.logf("probing %d of %d nodes", len(lacking), len(cluster.Nodes.All(snapshot)))
		maps.Copy(facts, p.pods.Gather(ctx, lacking))
	}
	return facts.Attach(snapshot, wanted), nil
}

func (p *probeFlags) connect(ctx context.Context, a *app) error {
	config, err := a.restConfig()
	if err != nil {
		return err
	}
	if p.pods.Client, err = kubernetes.NewForConfig(config); err != nil {
		return err
	}
	p.pods.Logf = a.logf
	if p.pods.Image == "" {
		p.pods.Image, err = ownImage(ctx, p.pods.Client)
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
		return "", incomplete(fmt.Errorf("--probe: this pod's image could not be found, name it with --probe-image: %w", err))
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
