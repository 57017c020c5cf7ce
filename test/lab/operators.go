package lab

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"sync"
	"time"

	configv1 "github.com/openshift/api/config/v1"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/metadata"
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
	clusterVersionResource = configv1.GroupVersion.WithResource("clusterversions")
)

// operators stands in for MCO's controllers and daemons, and for the CVO.
type operators struct {
	*Lab
	// delay is how long a controller lets changes gather, and reboot how long a node is down.
	delay, reboot time.Duration
	stop          func()
	running       sync.WaitGroup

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
	sources := []schema.GroupVersionResource{machineConfigResource}
	for _, kind := range generators {
		sources = append(sources, kind.resource)
	}
	var mirrorSets []schema.GroupVersionResource
	for _, kind := range mirrorKinds {
		mirrorSets = append(mirrorSets, kind.resource)
	}
	o.control(ctx, o.delay, o.generate, sources...)
	o.control(ctx, o.delay, o.generateRegistries, mirrorSets...)
	o.control(ctx, o.delay, o.render, append(sources, poolResource, clusterVersionResource)...)
	o.control(ctx, o.delay, o.updatePools, poolResource, nodeResource)
	o.control(ctx, o.delay/5, o.runDaemons, nodeResource)
	o.control(ctx, o.delay, o.upgrade, clusterVersionResource, poolResource)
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

// control runs reconcile, after the delay, whenever one of the resources changes, and again if it fails.
func (o *operators) control(ctx context.Context, delay time.Duration, reconcile func(context.Context) error, resources ...schema.GroupVersionResource) {
	changed := make(chan struct{}, 1)
	notify := func() {
		select {
		case changed <- struct{}{}:
		default:
		}
	}
	client := metadata.NewForConfigOrDie(o.Config)
	for _, resource := range resources {
		o.running.Go(func() {
			for ok := true; ok; ok = sleep(ctx, 200*time.Millisecond) {
				if watch, err := client.Resource(resource).Watch(ctx, metav1.ListOptions{ResourceVersion: "0"}); err == nil {
					notify()
					for range watch.ResultChan() {
						notify()
					}
				}
			}
		})
	}
	o.running.Go(func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-changed:
			}
			sleep(ctx, delay)
			if err := reconcile(ctx); err != nil && ctx.Err() == nil {
				o.log(err)
				notify()
			}
		}
	})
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
