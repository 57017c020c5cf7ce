package kube

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/rand"
	coordinationv1client "k8s.io/client-go/kubernetes/typed/coordination/v1"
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
	// reader remembers, from one call of IsFree or Acquire to the next, since when the Lease has not been renewed.
	reader *LeaseReader
}

// NewLease returns a Lease that is not held yet.
func (c *Client) NewLease(ctx context.Context, name string, duration time.Duration) *Lease {
	host, _ := os.Hostname()
	identity := fmt.Sprintf("%s on %s (%s)", c.User(ctx), host, rand.String(5))
	return &Lease{Identity: identity, client: c, name: name, duration: duration, reader: c.NewLeaseReader(name)}
}

func (c *Client) leases() coordinationv1client.LeaseInterface {
	return c.Typed.CoordinationV1().Leases(c.Namespace)
}

// free reports whether a Lease has no other holder, or has expired.
func (l *Lease) free(state LeaseState) bool {
	return state.Holder == "" || state.Holder == l.Identity || state.Expired()
}

// IsFree reads the Lease once, and reports whether it could be taken now.
func (l *Lease) IsFree(ctx context.Context) (bool, error) {
	state, err := l.reader.Read(ctx)
	return err == nil && l.free(state), err
}

// Acquire takes the Lease once it is free, and fails if its holder renews it meanwhile. It names the holder that it has replaced, if any.
func (l *Lease) Acquire(ctx context.Context, poll time.Duration, logf func(string, ...any)) (replaced string, err error) {
	said := false
	state, renewed, err := l.reader.AwaitRenewal(ctx, min(poll, time.Second), func(state LeaseState) bool {
		if !l.free(state) && !said {
			said = true
			logf("the Lease is held by %s; waiting to see whether that run is alive", state.Holder)
		}
		return l.free(state)
	})
	switch {
	case err != nil:
		return "", l.describe(err)
	case renewed:
		return "", fmt.Errorf("%w: %s", ErrLeaseHeld, state.Holder)
	case state.object == nil:
		return "", l.describe(l.create(ctx))
	}
	state.object.Spec = l.spec()
	_, err = l.client.leases().Update(ctx, state.object, metav1.UpdateOptions{})
	return state.Holder, l.describe(err)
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
		// Two goroutines renew, so they share no reader.
		state, err := l.client.NewLeaseReader(l.name).Read(ctx)
		switch {
		case err != nil:
			return err
		case state.object == nil:
			return ErrLeaseDeleted
		case state.Holder != l.Identity:
			return ErrLeaseLost
		}
		lease := state.object
		lease.Spec.HolderIdentity, lease.Spec.RenewTime = &holder, new(metav1.NowMicro())
		_, err = l.client.leases().Update(ctx, lease, metav1.UpdateOptions{})
		return err
	})
}
