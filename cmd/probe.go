package cmd

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/evidence/probe"
	"example.com/flightgate/internal/probeplan"
	"example.com/flightgate/internal/redact"
	"example.com/flightgate/internal/report"
)

func newProbeCommand(a *app) *cobra.Command {
	var (
		node, root, terminationLog string
		host                       probeplan.HostRequest
		timeout                    time.Duration
		asked                      requestFlags
	)
	command := &cobra.Command{
		Use:   "probe",
		Short: "Print facts of this node's disk, OS and mounts, for --node-facts",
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
			request, err := asked.request(a.stdin)
			if err != nil {
				return err
			}
			for _, name := range append([]string{cmp.Or(host.EtcdBackups, "/")}, host.Paths...) {
				if !strings.HasPrefix(name, "/") {
					return fmt.Errorf("%q: want a path on the node that starts with /", name)
				}
			}
			request.Host.Paths, request.Host.EtcdBackups = append(request.Host.Paths, host.Paths...), cmp.Or(host.EtcdBackups, request.Host.EtcdBackups)
			facts := redact.Value(probe.Inspect(command.Context(), node, root, timeout, request))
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
	flags.StringArrayVar(&host.Paths, "path", nil, "Also look up this path, for a change or a rule that needs it; repeat for more")
	flags.StringVar(&host.EtcdBackups, "etcd-backups", "", "The directory of etcd's backups, as in the policy")
	asked.addFlags(command)
	flags.StringVar(&terminationLog, "termination-log", "", "Also write the facts, packed, to this file")
	flags.Lookup("termination-log").Hidden = true
	return command
}

func printFacts(a *app, facts *cluster.Facts, terminationLog string) error {
	if err := report.NodeFacts(a.stdout, facts); err != nil || terminationLog == "" {
		return err
	}
	message, err := probe.TerminationMessage(facts)
	if err != nil {
		return err
	}
	return os.WriteFile(terminationLog, []byte(message), 0o644)
}

func addNodeFactsFlags(flags *pflag.FlagSet, n *probe.Source) {
	flags.StringArrayVar(&n.Paths, "node-facts", nil, "Output of 'flightgate probe': a file or a directory of *.json; repeat for more")
	flags.BoolVar(&n.Probe, "probe", false, "Read each node's disk, OS and mounts with a short-lived pod")
	flags.StringVar(&n.RequestDir, "probe-requests", "", "Write to this `directory` what each node is to be asked, for 'flightgate probe --request'")
	flags.StringVar(&n.Pods.Image, "probe-image", "", "flightgate's image, for --probe (default: $FLIGHTGATE_IMAGE, or in a pod its own)")
	flags.StringVar(&n.Pods.Namespace, "probe-namespace", "flightgate-probe", "Namespace of the probe pods")
	flags.IntVar(&n.Pods.Concurrency, "probe-concurrency", 25, "Most probe pods at once")
	flags.DurationVar(&n.Pods.Timeout, "probe-timeout", 90*time.Second, "Longest wait for one node's probe pod")
	markTuning(flags, "probe-concurrency", "probe-timeout")
}
