package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"syscall"
	"time"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	snapshot "example.com/flightgate/cluster"
	"example.com/flightgate/internal/control/guard"
	"example.com/flightgate/internal/kube"
	"example.com/flightgate/test/lab"
)

// watched is the worker pool of the served cluster, while a command rolls it.
type watched struct {
	*server
	relay *relay
	// target is the pool's newest config, and updated counts the workers that were given one.
	target  config
	updated int
}

// watch plays MCO for `guard` and then for `rollout`, which takes guard's unfinished rollout over.
func (b *bench) watch(ctx context.Context) error {
	s, err := b.server(ctx)
	if err != nil {
		return err
	}
	r, err := s.newRelay(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = r.Close() }()
	if _, err := b.pre(ctx, s.cluster, "--kubeconfig", r.kubeconfig); err != nil {
		return err
	}
	fullRead := r.received.Load()

	w := &watched{server: s, relay: r, target: s.rendered("worker", 0)}
	label := fmt.Appendf(nil, `{"metadata":{"labels":{%q:"true"}}}`, guard.Label)
	if _, err := s.MachineConfig.MachineconfigurationV1().MachineConfigPools().Patch(ctx, "worker", types.MergePatchType, label, metav1.PatchOptions{}); err != nil {
		return err
	}
	if _, err := w.renderNext(ctx); err != nil {
		return err
	}
	err = b.during(ctx, w, []string{"guard", "--listen=127.0.0.1:0"}, func(ctx context.Context) error { return b.gateGoal(ctx, w, "guard") })
	if err != nil {
		return err
	}
	return b.during(ctx, w, []string{"rollout", "--pool=worker"}, func(ctx context.Context) error {
		if err := b.trafficGoal(ctx, w, fullRead); err != nil {
			return err
		}
		return b.gateGoal(ctx, w, "rollout")
	})
}

// during starts a command, calls measure once its gate stays open, and then ends the command.
func (b *bench) during(ctx context.Context, w *watched, args []string, measure step) error {
	ctx, cancel := context.WithTimeout(ctx, 2*lab.Patience)
	defer cancel()
	var log bytes.Buffer
	// --render-quiet delays only the opening of a gate.
	command := exec.CommandContext(ctx, b.binary, append(args, "--render-quiet=1s", "--kubeconfig", w.relay.kubeconfig)...)
	command.Stderr, command.Env = &log, jobEnvironment()
	command.Cancel, command.WaitDelay = func() error { return command.Process.Signal(syscall.SIGTERM) }, time.Minute
	forgetOwnPeak()
	started, receivedBefore := time.Now(), w.relay.received.Load()
	if err := command.Start(); err != nil {
		return err
	}
	ended := make(chan struct{})
	go func() {
		_ = command.Wait() // It is interrupted, so its exit code says nothing.
		cancel()
		close(ended)
	}()
	err := w.passFirstBatch(ctx)
	if err == nil {
		err = measure(ctx)
	}
	cancel()
	<-ended
	if err != nil {
		return fmt.Errorf("%w; the log of %s:\n%s", err, args[0], &log)
	}
	what := fmt.Sprintf("`%s` of %d nodes, live", args[0], len(w.nodes))
	b.record(what, measurement{usage: usageOf(command.ProcessState, started), inputBytes: w.relay.received.Load() - receivedBefore})
	return nil
}

func (b *bench) trafficGoal(ctx context.Context, w *watched, fullRead int64) error {
	const mostPercent = 2
	before := w.relay.received.Load()
	if err := w.churn(ctx, w.nextWorker(), w.target); err != nil {
		return err
	}
	received := w.relay.received.Load() - before
	percent := 100 * float64(received) / float64(fullRead)
	b.goal(fmt.Sprintf("`rollout` of %d nodes: download in a minute", len(w.nodes)), fmt.Sprintf("under %d%% of a full read", mostPercent),
		fmt.Sprintf("%.1f%%, %s", percent, megabytes(received)), megabytes(fullRead)+" in a full read", percent < mostPercent)
	return nil
}

// gateGoal takes the slowest of some tries. A node that finishes starts the checks, so one try comes while they run.
func (b *bench) gateGoal(ctx context.Context, w *watched, command string) error {
	var slowest, bare time.Duration
	for try, pause := range []time.Duration{100 * time.Millisecond, 1300 * time.Millisecond, 3 * time.Second} {
		// The try before has rendered a config.
		if try > 0 {
			if err := w.passFirstBatch(ctx); err != nil {
				return err
			}
		}
		if err := errors.Join(w.finish(ctx, w.nextWorker(), w.target), kube.Sleep(ctx, pause)); err != nil {
			return err
		}
		shown, closed, err := w.timeGate(ctx)
		if err != nil {
			return err
		}
		slowest, bare = max(slowest, closed), max(bare, shown)
	}
	b.goal(fmt.Sprintf("`%s` of %d nodes: from a new rendered config to the closed gate", command, len(w.nodes)), "under 1 s",
		seconds(slowest), seconds(bare)+" to a bare watch", slowest < time.Second)
	return nil
}

// timeGate renders a config, and says how long it takes until a watch shows it, and until the pool is paused.
func (w *watched) timeGate(ctx context.Context) (shown, closed time.Duration, err error) {
	var named time.Time
	err = w.awaitPool(ctx, func(pool *mcfgv1.MachineConfigPool) (done bool, err error) {
		switch {
		case named.IsZero() && pool.Spec.Paused:
			return false, errors.New("the gate has closed with no new config")
		case named.IsZero():
			named, err = w.renderNext(ctx)
			return false, err
		case pool.Spec.Configuration.Name != w.target.Name():
			return false, nil
		case shown == 0:
			shown = time.Since(named)
		}
		closed = time.Since(named)
		return pool.Spec.Paused && pool.Annotations[snapshot.GateAnnotation] == "closed", nil
	})
	return shown, closed, err
}

func (w *watched) renderNext(ctx context.Context) (time.Time, error) {
	w.target.Revision++
	return w.render(ctx, w.target)
}

func (w *watched) nextWorker() *node {
	w.updated++
	return w.workers()[w.updated-1]
}

// passFirstBatch updates one node, and waits out the pause in which that is checked.
func (w *watched) passFirstBatch(ctx context.Context) error {
	if err := w.awaitOpen(ctx); err != nil {
		return err
	}
	updated := false
	err := w.awaitPool(ctx, func(pool *mcfgv1.MachineConfigPool) (bool, error) {
		if updated {
			return pool.Spec.Paused, nil
		}
		updated = true
		return false, w.finish(ctx, w.nextWorker(), w.target)
	})
	if err != nil {
		return err
	}
	return w.awaitOpen(ctx)
}

func (w *watched) awaitOpen(ctx context.Context) error {
	return w.awaitPool(ctx, func(pool *mcfgv1.MachineConfigPool) (bool, error) {
		return !pool.Spec.Paused && pool.Annotations[snapshot.GateAnnotation] == "open", nil
	})
}

// awaitPool shows the worker pool to done, as it is now and after each change.
func (w *watched) awaitPool(ctx context.Context, done func(*mcfgv1.MachineConfigPool) (bool, error)) error {
	fromCache := metav1.ListOptions{FieldSelector: "metadata.name=worker", ResourceVersion: "0"}
	changes, err := w.MachineConfig.MachineconfigurationV1().MachineConfigPools().Watch(ctx, fromCache)
	if err != nil {
		return err
	}
	defer changes.Stop()
	for change := range changes.ResultChan() {
		pool, ok := change.Object.(*mcfgv1.MachineConfigPool)
		if !ok {
			return fmt.Errorf("the gate did not move before the watch failed: %v", change.Object)
		}
		if finished, err := done(pool); finished || err != nil {
			return err
		}
	}
	return errors.New("the gate did not move")
}
