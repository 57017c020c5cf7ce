// Package lab runs a real Kubernetes control plane with OpenShift's CRDs on loopback, and stand-ins for the kubelets,
// the machine-config operator (MCO) and the cluster-version operator (CVO). See docs/dev/lab.md.
package lab

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"testing"
	"time"

	configclient "github.com/openshift/client-go/config/clientset/versioned"
	mcfgclient "github.com/openshift/client-go/machineconfiguration/clientset/versioned"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/discovery/cached/memory"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/restmapper"
)

// Patience is how long the lab waits for anything. It is generous because test machines are busy.
const Patience = 4 * time.Minute

// Options chooses the parts of a lab. The zero value is all of it.
type Options struct {
	// APIOnly starts etcd and the API server alone: no controllers, scheduler or stand-ins.
	APIOnly bool
	// NoMCO leaves out the stand-in MCO and CVO, so pools and ClusterVersion stay as they are written.
	NoMCO bool
	// NoCRDs gives plain Kubernetes. It implies NoMCO.
	NoCRDs bool
	// RealTime gives the stand-in MCO the real one's delays, which are otherwise shortened.
	RealTime bool
	// OneCore keeps each program to one core, which costs less processor time where several labs run side by side.
	OneCore bool
	// RealNodes names nodes that have a real kubelet. The stand-ins leave them and their pods alone.
	RealNodes []string
	// Address is where the API server listens, 127.0.0.1 by default. Name another only inside a network namespace.
	Address string
	// APIServerArgs and ControllerManagerArgs follow the lab's own flags.
	APIServerArgs, ControllerManagerArgs []string
}

// Lab is a running cluster.
type Lab struct {
	// Dir holds the logs, keys and kubeconfigs. Stop removes it.
	Dir string
	// Kubeconfig is the file for the program under test. It logs in as User, whose requests are audited.
	Kubeconfig string
	// AdminKubeconfig, Config and the clients are for the test itself. They are neither audited nor throttled.
	AdminKubeconfig string
	Config          *rest.Config
	Kube            kubernetes.Interface
	Dynamic         dynamic.Interface
	MachineConfig   mcfgclient.Interface
	OpenShift       configclient.Interface

	options   Options
	mapper    *restmapper.DeferredDiscoveryRESTMapper
	builtIn   sets.Set[string]
	auditFrom int64

	portClaims    []io.Closer
	apiServerArgs []string
	apiServer     *Process
	processes     []*Process
	stopKubelets  func()
	operators     *operators
}

// Start brings up an empty cluster, installing its programs if they are missing.
func Start(ctx context.Context, options Options) (*Lab, error) {
	if options.Address == "" {
		options.Address = "127.0.0.1"
	}
	dir, err := os.MkdirTemp("", "flightgate-lab-")
	if err != nil {
		return nil, err
	}
	l := &Lab{Dir: dir, options: options}
	steps := []func(context.Context) error{l.startAPI, l.installCRDs, l.startControllers, l.rememberBuiltIns}
	for _, step := range steps {
		if err := step(ctx); err != nil {
			l.Stop()
			return nil, fmt.Errorf("the lab did not start: %w", err)
		}
	}
	return l, nil
}

// New starts a lab that ends with the test.
func New(t testing.TB, options Options) *Lab {
	t.Helper()
	l, err := Start(t.Context(), options)
	require.NoError(t, err)
	t.Cleanup(l.Stop)
	return l
}

// Stop ends every process and removes Dir.
func (l *Lab) Stop() {
	_ = l.stopOperators()
	if l.stopKubelets != nil {
		l.stopKubelets()
	}
	for _, process := range l.processes {
		process.Kill()
	}
	for _, claim := range l.portClaims {
		_ = claim.Close()
	}
	_ = os.RemoveAll(l.Dir)
}

func (l *Lab) connect(config *rest.Config) {
	l.Config = config
	l.Kube = kubernetes.NewForConfigOrDie(config)
	l.Dynamic = dynamic.NewForConfigOrDie(config)
	l.MachineConfig = mcfgclient.NewForConfigOrDie(config)
	l.OpenShift = configclient.NewForConfigOrDie(config)
	l.mapper = restmapper.NewDeferredDiscoveryRESTMapper(memory.NewMemCacheClient(l.Kube.Discovery()))
}

// Eventually waits until try returns nil, and fails the test with its last error when Patience runs out.
func Eventually(t testing.TB, try func() error) {
	t.Helper()
	require.NoError(t, until(t.Context(), try))
}

// Until is Eventually for a hook or a handler, which runs beside the test and cannot stop it. When Patience runs out
// it marks the test as failed, and returns. It also returns when the test ends.
func Until(t testing.TB, condition func() bool) {
	t.Helper()
	err := until(t.Context(), func() error {
		if condition() {
			return nil
		}
		return errors.New("the condition never held")
	})
	if err != nil && t.Context().Err() == nil {
		t.Error(err)
	}
}

func until(ctx context.Context, try func() error) error {
	ctx, cancel := context.WithTimeout(ctx, Patience)
	defer cancel()
	for pause := 50 * time.Millisecond; ; pause = min(pause*3/2, 300*time.Millisecond) {
		err := try()
		if err == nil {
			return nil
		}
		if !sleep(ctx, pause) {
			return fmt.Errorf("gave up waiting: %w", err)
		}
	}
}

// sleep reports false if the context ended first.
func sleep(ctx context.Context, duration time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(duration):
		return true
	}
}
