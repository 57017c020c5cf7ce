package kube

import (
	"context"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
)

// LeaseReader tells, over repeated reads, whether the holder of a Lease is alive.
type LeaseReader struct {
	client *Client
	name   string
	// version has been the Lease's resourceVersion at each read since then.
	version string
	since   time.Time
}

// NewLeaseReader sends no request.
func (c *Client) NewLeaseReader(name string) *LeaseReader { return &LeaseReader{client: c, name: name} }

// LeaseState is one read of a Lease. Its zero value is a Lease that does not exist.
type LeaseState struct {
	// Holder is "" if nobody holds the Lease.
	Holder   string
	Duration time.Duration
	// RenewedAt is by the holder's clock. Silence is how long the reader has seen no renewal, by its own.
	RenewedAt time.Time
	Silence   time.Duration

	object *coordinationv1.Lease
}

// Expired reports whether the Lease has been seen to go unrenewed for its whole duration. It compares no two clocks.
func (s LeaseState) Expired() bool { return s.Silence > s.Duration }

// Overdue is a guess at Expired that takes one read. It trusts the holder's clock, so it must never let anybody write.
func (s LeaseState) Overdue(now time.Time) bool { return now.Sub(s.RenewedAt) > s.Duration }

// Read reads the Lease once.
func (r *LeaseReader) Read(ctx context.Context) (LeaseState, error) {
	lease, err := r.client.leases().Get(ctx, r.name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return LeaseState{}, nil
	}
	if err != nil {
		return LeaseState{}, err
	}
	if r.version != lease.ResourceVersion || r.since.IsZero() {
		r.version, r.since = lease.ResourceVersion, time.Now()
	}
	return LeaseState{
		Holder: ptr.Deref(lease.Spec.HolderIdentity, ""), Duration: time.Duration(ptr.Deref(lease.Spec.LeaseDurationSeconds, 0)) * time.Second,
		RenewedAt: ptr.Deref(lease.Spec.RenewTime, metav1.MicroTime{}).Time, Silence: time.Since(r.since), object: lease,
	}, nil
}

// AwaitRenewal reads the Lease until it sees it renewed, or nobody holds it, or giveUp says so. It returns the last read.
func (r *LeaseReader) AwaitRenewal(ctx context.Context, poll time.Duration, giveUp func(LeaseState) bool) (state LeaseState, renewed bool, err error) {
	for first := true; ; first = false {
		before := r.version
		state, err = r.Read(ctx)
		switch {
		case err != nil || state.Holder == "":
			return state, false, err
		case !first && r.version != before:
			return state, true, nil
		case giveUp(state):
			return state, false, nil
		}
		if err := Sleep(ctx, poll); err != nil {
			return state, false, err
		}
	}
}
