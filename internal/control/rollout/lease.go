package rollout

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
	"k8s.io/utils/ptr"

	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/kube"
)

// ErrBusy says that another rollout is running.
var ErrBusy = errors.New("another rollout is running")

var errLeaseLost = errors.New("another run has taken over the Lease")

// holdLease returns a context that ends if the Lease is lost. Unlike client-go's leader election it refuses a live
// holder instead of queueing behind it, and it outlasts an outage, in which nobody else can take the Lease either.
func (r *Runner) holdLease(ctx context.Context) (held context.Context, release func(), err error) {
	host, _ := os.Hostname()
	identity := fmt.Sprintf("%s on %s (%s)", r.Store.User(ctx), host, rand.String(5))
	if err := r.acquire(ctx, identity); err != nil {
		return ctx, nil, err
	}
	held, lose := context.WithCancelCause(ctx)
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		for sleep(held, min(r.Lease/4, max(r.Poll, time.Second))) == nil {
			if err := r.passLease(held, identity, identity); errors.Is(err, errLeaseLost) {
				lose(err)
			}
		}
	}()
	return held, func() {
		lose(nil)
		<-ended
		ctx, cancel := gate.Closing(ctx)
		defer cancel()
		_ = r.passLease(ctx, identity, "") // Otherwise it runs out.
	}, nil
}

// acquire takes a Lease that is free, or has not been renewed for its whole length. It compares no two clocks.
func (r *Runner) acquire(ctx context.Context, identity string) error {
	leases := r.Store.Kube.CoordinationV1().Leases(r.Store.Namespace)
	spec := func() coordinationv1.LeaseSpec {
		now := metav1.NowMicro()
		return coordinationv1.LeaseSpec{HolderIdentity: &identity, AcquireTime: &now, RenewTime: &now, LeaseDurationSeconds: new(int32(math.Ceil(r.Lease.Seconds())))}
	}
	var first *coordinationv1.Lease
	for watched := time.Now(); ; {
		lease, err := leases.Get(ctx, recordName, metav1.GetOptions{})
		switch holder := ptr.Deref(lease.Spec.HolderIdentity, ""); {
		case apierrors.IsNotFound(err):
			return r.leaseError(r.Store.Create(ctx, func() error {
				_, err := leases.Create(ctx, &coordinationv1.Lease{ObjectMeta: metav1.ObjectMeta{Name: recordName, Labels: kube.Labels()}, Spec: spec()}, metav1.CreateOptions{})
				return err
			}))
		case err != nil:
			return r.leaseError(err)
		case holder != "" && first == nil:
			first, watched = lease, time.Now()
			r.Logf("the Lease is held by %s; waiting to see whether that run is alive", holder)
		case holder != "" && lease.ResourceVersion != first.ResourceVersion:
			return fmt.Errorf("%w: %s", ErrBusy, holder)
		case holder == "" || time.Since(watched) > time.Duration(ptr.Deref(lease.Spec.LeaseDurationSeconds, 0))*time.Second:
			lease.Spec = spec()
			_, err := leases.Update(ctx, lease, metav1.UpdateOptions{})
			return r.leaseError(err)
		}
		if err := sleep(ctx, min(r.Poll, time.Second)); err != nil {
			return err
		}
	}
}

func (r *Runner) leaseError(err error) error {
	switch {
	case err == nil:
		return nil
	case apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err):
		return ErrBusy
	}
	return fmt.Errorf("taking Lease %s/%s: %w", r.Store.Namespace, recordName, err)
}

// passLease renews the Lease, or with no successor frees it.
func (r *Runner) passLease(ctx context.Context, identity, successor string) error {
	leases := r.Store.Kube.CoordinationV1().Leases(r.Store.Namespace)
	lease, err := leases.Get(ctx, recordName, metav1.GetOptions{})
	if apierrors.IsNotFound(err) || err == nil && ptr.Deref(lease.Spec.HolderIdentity, "") != identity {
		return errLeaseLost
	}
	if err != nil {
		return err
	}
	lease.Spec.HolderIdentity, lease.Spec.RenewTime = &successor, new(metav1.NowMicro())
	_, err = leases.Update(ctx, lease, metav1.UpdateOptions{})
	return err
}
