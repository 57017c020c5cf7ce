// Package guard keeps pools closed at rest, and rolls the changes that nobody announces. See docs/reference/rollout.md.
package guard

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"sync"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/rand"
	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"

	"example.com/flightgate/internal/control/rollout"
	"example.com/flightgate/internal/control/rollout/machine"
	"example.com/flightgate/internal/kube"
)

// Label, set to "true", opts a pool in.
const Label = "flightgate/guard"

const leaseName = "flightgate-guard"

// Guard is one replica.
type Guard struct {
	// Runner acts as gate.GuardOwner.
	Runner *rollout.Runner
	Pace   rollout.Pace
	// Judging is what the runner's checks go by. It goes on record, for a person who takes a rollout on.
	Judging machine.Judging
	// Windows, if any, limit when changes roll. They are read in Zone.
	Windows []Window
	Zone    *time.Location
	// Retry is the time between attempts at a blocked change, and AlertAfter how long one may wait unremarked.
	Retry, AlertAfter time.Duration
	// Ended is told of each attempt at a rollout.
	Ended func(*rollout.Result, error)

	metrics *metrics
}

// Run serves metrics and health, and acts whenever it is the leader, until ctx ends.
func (g *Guard) Run(ctx context.Context, listener net.Listener) error {
	g.metrics = newMetrics()
	watchdog := leaderelection.NewLeaderHealthzAdaptor(g.Runner.Lease)
	server := &http.Server{Handler: g.metrics.handler(watchdog.Check), ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = server.Serve(listener) }() // It ends when it is closed.
	defer func() { _ = server.Close() }()
	g.Runner.Logf("serving metrics and health on %s", listener.Addr())

	if err := g.ensureLease(ctx); err != nil {
		return err
	}
	// Under one name for good, a replica that an outage has cost its term need not wait for its own Lease to run out.
	host, _ := os.Hostname()
	identity := host + "_" + rand.String(5)
	for ctx.Err() == nil {
		if err := g.campaign(ctx, identity, watchdog); err != nil {
			return err
		}
	}
	return nil
}

// ensureLease fails at once on a missing permission, which the election would retry in silence.
func (g *Guard) ensureLease(ctx context.Context) error {
	err := g.Runner.Gates.Kube().CreateInNamespace(ctx, func() error {
		lease := &coordinationv1.Lease{ObjectMeta: metav1.ObjectMeta{Name: leaseName, Labels: kube.Labels()}}
		_, err := g.Runner.Gates.Kube().Typed.CoordinationV1().Leases(g.Runner.Gates.Kube().Namespace).Create(ctx, lease, metav1.CreateOptions{})
		return err
	})
	if err != nil && !apierrors.IsAlreadyExists(err) {
		return fmt.Errorf("making Lease %s/%s: %w", g.Runner.Gates.Kube().Namespace, leaseName, err)
	}
	return nil
}

// campaign waits to be elected, and returns once this replica has stopped acting.
func (g *Guard) campaign(ctx context.Context, identity string, watchdog *leaderelection.HealthzAdaptor) error {
	elected := make(chan context.Context, 1)
	elector, err := leaderelection.NewLeaderElector(leaderelection.LeaderElectionConfig{
		Lock: &resourcelock.LeaseLock{
			LeaseMeta:  metav1.ObjectMeta{Namespace: g.Runner.Gates.Kube().Namespace, Name: leaseName},
			Client:     g.Runner.Gates.Kube().Typed.CoordinationV1(),
			LockConfig: resourcelock.ResourceLockConfig{Identity: identity},
		},
		LeaseDuration: g.Runner.Lease, RenewDeadline: g.Runner.Lease * 2 / 3, RetryPeriod: min(g.Runner.Lease/6, 2*time.Second), ReleaseOnCancel: true,
		Callbacks: leaderelection.LeaderCallbacks{OnStartedLeading: func(term context.Context) { elected <- term }, OnStoppedLeading: func() {}},
	})
	if err != nil {
		return err
	}
	watchdog.SetLeaderElection(elector)
	// The Lease is given up only after the last write.
	election, resign := context.WithCancel(context.WithoutCancel(ctx))
	var electing sync.WaitGroup
	electing.Go(func() { elector.Run(election) })
	defer electing.Wait()
	defer resign()
	select {
	case <-ctx.Done():
	case term := <-elected:
		leading, stop := context.WithCancel(ctx)
		defer stop()
		defer context.AfterFunc(term, stop)()
		g.lead(leading)
	}
	return nil
}
