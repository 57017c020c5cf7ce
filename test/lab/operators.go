package lab

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	configv1 "github.com/openshift/api/config/v1"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
)

// Faults that the stand-in MCO plays out. Each is a kernel argument: put it in a MachineConfig's spec.kernelArguments.
const (
	// FaultNoCNI brings a node back without its CNI configuration.
	FaultNoCNI = "lab.fault=no-cni"
	// FaultNeverReturns keeps a node down after its reboot.
	FaultNeverReturns = "lab.fault=never-returns"
	// FaultDegraded makes the daemon refuse the configuration.
	FaultDegraded = "lab.fault=degraded"
	// FaultRender makes rendering fail.
	FaultRender = "lab.fault=render"
)

var (
	nodeResource           = corev1.SchemeGroupVersion.WithResource("nodes")
	poolResource           = mcfgv1.GroupVersion.WithResource("machineconfigpools")
	machineConfigResource  = mcfgv1.GroupVersion.WithResource("machineconfigs")
	osConfigResource       = mcfgv1.GroupVersion.WithResource("machineosconfigs")
	clusterVersionResource = configv1.GroupVersion.WithResource("clusterversions")
)

// operators stands in for MCO's controllers and daemons, and for the CVO.
type operators struct {
	*Lab
	// delay is how long a controller lets changes gather, and reboot how long a node is down.
	delay, reboot time.Duration
	stop          func()
	running       sync.WaitGroup
	// layered is set once there has been a MachineOSConfig. Until then they are not listed.
	layered atomic.Bool
	// hasNodeConfig is the same for nodes.config, and statusFrequency what its latency profile gives the workers' kubelets.
	hasNodeConfig   atomic.Bool
	statusFrequency time.Duration
	// away stops the controllers that generate and render.
	away atomic.Bool

	mu       sync.Mutex
	updating map[string]bool
	reboots  map[string]int
	onReboot func(node string)
	onAccept func()
	// timeouts holds every wait that ran out. It fails the test.
	timeouts error
}

func (l *Lab) startOperators() {
	ctx, cancel := context.WithCancel(context.Background())
	o := &operators{Lab: l, delay: 100 * time.Millisecond, reboot: 200 * time.Millisecond, stop: cancel, updating: map[string]bool{}, reboots: map[string]int{}}
	if l.options.RealTime {
		o.delay, o.reboot = 5*time.Second, 10*time.Second
	}
	l.operators = o
	sources := []trigger{{resource: machineConfigResource}}
	for _, kind := range generators {
		sources = append(sources, trigger{resource: kind.resource})
	}
	var mirrorSets []trigger
	for _, kind := range mirrorKinds {
		mirrorSets = append(mirrorSets, trigger{resource: kind.resource})
	}
	version := trigger{resource: clusterVersionResource}
	layering := trigger{osConfigResource, func(watch.EventType, metav1.Object) bool {
		o.layered.Store(true)
		return true
	}}
	nodeConfig := trigger{configv1.GroupVersion.WithResource("nodes"), func(watch.EventType, metav1.Object) bool {
		o.hasNodeConfig.Store(true)
		return true
	}}
	o.control(ctx, o.delay, o.unlessAway(o.generate), append(slices.Clip(sources), nodeConfig)...)
	o.control(ctx, o.delay, o.unlessAway(o.generateRegistries), append(mirrorSets, trigger{resource: configv1.GroupVersion.WithResource("images")})...)
	o.control(ctx, o.delay, o.unlessAway(o.render), append(sources, trigger{poolResource, beyondStatus()}, version)...)
	o.control(ctx, o.delay, o.updatePools, trigger{resource: poolResource}, trigger{resource: nodeResource}, layering)
	o.control(ctx, o.delay/5, o.runDaemons, trigger{nodeResource, func(_ watch.EventType, node metav1.Object) bool { return !done(node) }})
	o.control(ctx, o.delay, o.upgrade, version, trigger{poolResource, func(_ watch.EventType, pool metav1.Object) bool { return pool.GetName() == "master" }})
}

func (o *operators) unlessAway(reconcile func(context.Context) error) func(context.Context) error {
	return func(ctx context.Context) error {
		for o.away.Load() && sleep(ctx, o.delay) {
			continue
		}
		return reconcile(ctx)
	}
}

// StopRendering keeps the stand-in MCO from generating and rendering, as when its controller is down, until resume is called.
func (l *Lab) StopRendering() (resume func()) {
	o := l.operators
	o.away.Store(true)
	return func() { o.away.Store(false) }
}

// stopOperators returns the waits of theirs that ran out.
func (l *Lab) stopOperators() error {
	o := l.operators
	if o == nil {
		return nil
	}
	o.stop()
	o.running.Wait()
	l.operators = nil
	return o.timeouts
}

// Reboots counts how often the stand-in MCO has taken each node down since Seed.
func (l *Lab) Reboots() map[string]int {
	l.operators.mu.Lock()
	defer l.operators.mu.Unlock()
	return maps.Clone(l.operators.reboots)
}

// OnReboot calls a function while a node is down. The node stays down until it returns, which it must by the end of the test.
func (l *Lab) OnReboot(hook func(node string)) {
	l.operators.mu.Lock()
	defer l.operators.mu.Unlock()
	l.operators.onReboot = hook
}

// OnAccept calls a function before the stand-in CVO accepts a release, which waits for it to return.
func (l *Lab) OnAccept(hook func()) {
	l.operators.mu.Lock()
	defer l.operators.mu.Unlock()
	l.operators.onAccept = hook
}

// await waits until try succeeds, and records it when that never happens.
func (o *operators) await(ctx context.Context, try func() error) {
	if err := until(ctx, try); err != nil && ctx.Err() == nil {
		o.log(err)
		o.mu.Lock()
		defer o.mu.Unlock()
		o.timeouts = errors.Join(o.timeouts, err)
	}
}

func (o *operators) log(err error) {
	if file, openErr := os.OpenFile(o.path("operators.log"), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o644); openErr == nil {
		_, _ = fmt.Fprintln(file, time.Now().Format(time.TimeOnly), err)
		_ = file.Close()
	}
}
