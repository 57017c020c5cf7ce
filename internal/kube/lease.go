package kube

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/rand"
	coordinationv1client "k8s.io/client-go/kubernetes/typed/coordination/v1"
	"k8s.io/utils/ptr"
)

var (
	// ErrLeaseHeld says that the holder of a Lease is alive.
	ErrLeaseHeld = errors.New("another rollout is running")
	// ErrLeaseLost says that somebody else holds the Lease now.
	ErrLeaseLost = errors.New("another run has taken over the Lease")
	// ErrLeaseDeleted says that the Lease is gone, as when its namespace is deleted.
	ErrLeaseDeleted = errors.New("the Lease has been deleted, perhaps with the state namespace and the record that --abort needs")
)

// Lease is a lock in the state namespace. Unlike client-go's leader election it refuses a live holder instead of
// queueing behind it, and it outlasts an outage, in which nobody else can take it either.
type Lease struct {
	// Identity names this holder.
	Identity string

	client   *Client
	name     string
	duration time.Duration
}

// NewLease returns a Lease that is not held yet.
func (c *Client) NewLease(ctx context.Context, name string, duration time.Duration) *Lease {
	host, _ := os.Hostname()
	return &Lease{Identity: fmt.Sprintf("%s on %s (%s)", c.User(ctx), host, rand.String(5)), client: c, name: name, duration: duration}
}

func (c *Client) leases() coordinationv1client.LeaseInterface {
	return c.Typed.CoordinationV1().Leases(c.Namespace)
}

// LeaseWatch tells, over repeated reads, whether a Lease has run out. It compares no two clocks.
type LeaseWatch struct {
	resourceVersion string
	since           time.Time
}

// free reports whether a Lease has no other holder, or has gone unrenewed for its whole duration.
func (l *Lease) free(lease *coordinationv1.Lease, w *LeaseWatch) bool {
	if w.resourceVersion != lease.ResourceVersion || w.since.IsZero() {
		w.resourceVersion, w.since = lease.ResourceVersion, time.Now()
	}
	return holderOf(lease) == "" || holderOf(lease) == l.Identity || time.Since(w.since) > durationOf(lease)
}

// IsFree reads the Lease once, and reports whether it could be taken now.
func (l *Lease) IsFree(ctx context.Context, watch *LeaseWatch) (bool, error) {
	lease, err := l.client.leases().Get(ctx, l.name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return true, nil
	}
	return err == nil && l.free(lease, watch), err
}

// Acquire takes the Lease once it is free, and fails if its holder renews it meanwhile. It names the holder that it has replaced, if any.
func (l *Lease) Acquire(ctx context.Context, watch *LeaseWatch, poll time.Duration, logf func(string, ...any)) (replaced string, err error) {
	var firstVersion string
	for {
		lease, err := l.client.leases().Get(ctx, l.name, metav1.GetOptions{})
		if apierrors.IsNotFound(err) {
			return "", l.describe(l.create(ctx))
		}
		if err != nil {
			return "", l.describe(err)
		}
		holder := holderOf(lease)
		switch {
		case l.free(lease, watch):
			lease.Spec = l.spec()
			_, err := l.client.leases().Update(ctx, lease, metav1.UpdateOptions{})
			return holder, l.describe(err)
		case firstVersion == "":
			firstVersion = lease.ResourceVersion
			logf("the Lease is held by %s; waiting to see whether that run is alive", holder)
		case firstVersion != lease.ResourceVersion:
			return "", fmt.Errorf("%w: %s", ErrLeaseHeld, holder)
		}
		if err := Sleep(ctx, min(poll, time.Second)); err != nil {
			return "", err
		}
	}
}

func (l *Lease) create(ctx context.Context) error {
	return l.client.CreateInNamespace(ctx, func() error {
		lease := &coordinationv1.Lease{ObjectMeta: metav1.ObjectMeta{Name: l.name, Labels: Labels()}, Spec: l.spec()}
		_, err := l.client.leases().Create(ctx, lease, metav1.CreateOptions{})
		return err
	})
}

func (l *Lease) spec() coordinationv1.LeaseSpec {
	now, seconds := metav1.NowMicro(), int32(math.Ceil(l.duration.Seconds()))
	return coordinationv1.LeaseSpec{HolderIdentity: &l.Identity, AcquireTime: &now, RenewTime: &now, LeaseDurationSeconds: &seconds}
}

func (l *Lease) describe(err error) error {
	switch {
	case err == nil:
		return nil
	case lostRace(err):
		return ErrLeaseHeld
	}
	return fmt.Errorf("taking Lease %s/%s: %w", l.client.Namespace, l.name, err)
}

// Hold renews the Lease in the background. The context ends, with the cause, when the Lease is lost. release frees it.
func (l *Lease) Hold(ctx context.Context, poll time.Duration) (held context.Context, release func()) {
	const releaseTimeout = 10 * time.Second
	held, lose := context.WithCancelCause(ctx)
	// Renewal outlives a signal, since the holder still has to clean up.
	renewing, stop := context.WithCancel(context.WithoutCancel(ctx))
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		for Sleep(renewing, min(l.duration/4, max(poll, time.Second))) == nil {
			err := l.Renew(renewing)
			if errors.Is(err, ErrLeaseLost) || errors.Is(err, ErrLeaseDeleted) {
				lose(err)
			}
		}
	}()
	return held, func() {
		stop()
		<-stopped
		lose(nil)
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), releaseTimeout)
		defer cancel()
		_ = l.setHolder(ctx, "") // Otherwise it runs out.
	}
}

// Renew also proves that the Lease is still this holder's.
func (l *Lease) Renew(ctx context.Context) error { return l.setHolder(ctx, l.Identity) }

func (l *Lease) setHolder(ctx context.Context, holder string) error {
	return RetryOnConflict(func() error {
		lease, err := l.client.leases().Get(ctx, l.name, metav1.GetOptions{})
		switch {
		case apierrors.IsNotFound(err):
			return ErrLeaseDeleted
		case err != nil:
			return err
		case holderOf(lease) != l.Identity:
			return ErrLeaseLost
		}
		lease.Spec.HolderIdentity, lease.Spec.RenewTime = &holder, new(metav1.NowMicro())
		_, err = l.client.leases().Update(ctx, lease, metav1.UpdateOptions{})
		return err
	})
}

func holderOf(lease *coordinationv1.Lease) string { return ptr.Deref(lease.Spec.HolderIdentity, "") }

func durationOf(lease *coordinationv1.Lease) time.Duration {
	return time.Duration(ptr.Deref(lease.Spec.LeaseDurationSeconds, 0)) * time.Second
}
