package cmd

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"sync/atomic"

	"github.com/spf13/pflag"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/report"
)

// app is what every command shares.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	log            *report.Log
	// catalog holds the built-in checks and those given to Main.
	catalog    []checks.Check
	connection *genericclioptions.ConfigFlags
	// globalFlags holds those of the connection, and found what they have led to.
	globalFlags *pflag.FlagSet
	found       *atomic.Pointer[report.Target]
	// stateNamespace holds reports, baselines, the journal and the Lease.
	stateNamespace string
	// protectFromSignals, if set, is called before a gate may move.
	protectFromSignals func()
}

func newApp(stdin io.Reader, stdout, stderr io.Writer, extra []checks.Check) *app {
	connection := genericclioptions.NewConfigFlags(true)
	// Every namespace is read, and discovery is not cached.
	connection.Namespace, connection.CacheDir = nil, nil
	a := &app{
		stdin: stdin, stdout: stdout, stderr: stderr, log: report.NewLog(stderr), catalog: slices.Concat(builtInChecks(), extra),
		connection: connection, globalFlags: &pflag.FlagSet{}, found: &atomic.Pointer[report.Target]{},
	}
	a.log.Target = a.target
	return a
}

func (a *app) addConnectionFlags(flags *pflag.FlagSet) {
	a.globalFlags = flags
	a.connection.AddFlags(flags)
	flags.StringVar(&a.stateNamespace, "state-namespace", "flightgate", "Namespace for stored reports, baselines, the journal and the Lease")
}

// restConfig finds the cluster as kubectl does: flags, then KUBECONFIG or ~/.kube/config, then the pod's own account.
func (a *app) restConfig() (*rest.Config, error) {
	config, err := a.connection.ToRawKubeConfigLoader().ClientConfig()
	if clientcmd.IsEmptyConfig(err) || err == nil && a.isFallbackHost(config.Host) {
		return nil, errNoCluster
	}
	if err != nil {
		return nil, fmt.Errorf("kubeconfig: %w", err)
	}
	config.UserAgent = "flightgate/" + version
	config.WarningHandler = rest.NoWarnings{}
	// API Priority and Fairness limits the rate on the server, so the client does not.
	config.QPS = -1
	if a.found.Load() == nil {
		a.found.Store(a.targetOf(config))
	}
	return config, nil
}

// isFallbackHost recognises the localhost address that client-go uses when nothing is configured. Anything may be listening there.
func (a *app) isFallbackHost(host string) bool {
	if host != clientcmd.ClusterDefaults.Server || *a.connection.APIServer != "" || os.Getenv("KUBERNETES_MASTER") != "" {
		return false
	}
	// It has just been read without an error.
	kubeconfig, _ := a.connection.ToRawKubeConfigLoader().RawConfig()
	for _, named := range kubeconfig.Clusters {
		if named.Server == host {
			return false
		}
	}
	return true
}

var errNoCluster = errors.New("no cluster is configured: log in with oc, name a --kubeconfig, or read a dump with --from")

// logf writes a line of progress to standard error.
func (a *app) logf(format string, args ...any) {
	a.log.Printf(format, args...)
}
