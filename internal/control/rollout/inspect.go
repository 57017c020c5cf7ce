package rollout

import (
	"context"
	"fmt"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"example.com/flightgate/internal/control/rollout/machine"
	"example.com/flightgate/internal/control/status"
	"example.com/flightgate/internal/kube"
)

// Inspector tells what has become of the rollout on record. It only reads.
type Inspector struct {
	Kube *kube.Client

	// deadAt is the resourceVersion of a Lease that was found dead, so that it is waited for only once.
	deadAt string
}

// Inspect returns nil if no rollout is running or unfinished. It waits for a runner's next renewal of its Lease,
// which takes a few seconds if it is alive, and up to the Lease's duration if it is not.
func (i *Inspector) Inspect(ctx context.Context) (*status.Run, error) {
	// The Lease is read first: a runner records its end before it lets go.
	lease, runner, leaseErr := i.awaitRenewal(ctx)
	record, err := newRecords(i.Kube).load(ctx, false)
	if err != nil {
		return nil, err
	}
	if !record.Unfinished() && runner != status.Alive {
		return nil, leaseErr
	}
	run := &status.Run{Step: string(machine.Preflight), Runner: runner, Holder: ptr.Deref(lease.HolderIdentity, "")}
	if lease.RenewTime != nil {
		run.At = lease.RenewTime.UTC().Truncate(time.Second)
	}
	if record.Unfinished() {
		run.Command, run.Step = record.Command(), string(record.Step)
	}
	switch {
	case runner == status.Alive:
	case record.Stopped != nil:
		run.Runner, run.Holder, run.At, run.Reason = status.Stopped, "", record.Stopped.At, record.Stopped.Reason
	case leaseErr != nil:
		run.Reason = leaseErr.Error()
	case runner == status.Dead:
		run.Reason = run.Holder + " no longer renews its Lease, so it was killed or cut off"
	case record.Step == machine.Held:
		run.Reason = "the workers are held for a later upgrade"
	default:
		run.Reason = "it recorded no reason"
	}
	return run, nil
}

// awaitRenewal takes only a renewal that it sees as a sign of life, since the runner's clock may differ from this one.
func (i *Inspector) awaitRenewal(ctx context.Context) (coordinationv1.LeaseSpec, status.Runner, error) {
	const poll = 500 * time.Millisecond
	began, first := time.Now(), ""
	for {
		lease, err := i.Kube.Typed.CoordinationV1().Leases(i.Kube.Namespace).Get(ctx, recordName, metav1.GetOptions{})
		if apierrors.IsNotFound(err) {
			return coordinationv1.LeaseSpec{}, status.Stopped, nil
		}
		if err != nil {
			return coordinationv1.LeaseSpec{}, status.Unseen, fmt.Errorf("reading the rollout's Lease: %w", err)
		}
		duration := time.Duration(ptr.Deref(lease.Spec.LeaseDurationSeconds, 0)) * time.Second
		patience := duration
		if lease.Spec.RenewTime == nil || time.Since(lease.Spec.RenewTime.Time) > duration {
			// A runner renews at least four times in a duration.
			patience = duration / 3
		}
		switch {
		case ptr.Deref(lease.Spec.HolderIdentity, "") == "":
			return lease.Spec, status.Stopped, nil
		case first != "" && first != lease.ResourceVersion:
			return lease.Spec, status.Alive, nil
		case lease.ResourceVersion == i.deadAt || first != "" && time.Since(began) > patience:
			i.deadAt = lease.ResourceVersion
			return lease.Spec, status.Dead, nil
		}
		first = lease.ResourceVersion
		if err := kube.Sleep(ctx, poll); err != nil {
			return lease.Spec, status.Unseen, err
		}
	}
}
