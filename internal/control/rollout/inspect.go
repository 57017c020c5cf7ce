package rollout

import (
	"context"
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"

	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/control/rollout/machine"
	"example.com/flightgate/internal/control/status"
	"example.com/flightgate/internal/kube"
)

// Inspector tells what has become of the rollout on record. It only reads.
type Inspector struct {
	Kube *kube.Client

	// lease remembers a Lease that was found dead, so that it is waited for only once.
	lease *kube.LeaseReader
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
	run := &status.Run{Step: string(machine.Preflight), Runner: runner, Holder: lease.Holder, At: lease.RenewedAt.UTC().Truncate(time.Second)}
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

// NameWriters adds who last wrote each changed object. What cannot be read stays without.
func (i *Inspector) NameWriters(ctx context.Context, s *status.Status) {
	for _, pool := range s.Pools {
		for k := range pool.Changed {
			changed := &pool.Changed[k]
			resource := change.JudgedKind(changed.Object.Kind).Resource.Info().GroupVersionResource()
			// The role read may list, and not get.
			list, err := i.Kube.Dynamic.Resource(resource).List(ctx, metav1.ListOptions{FieldSelector: fields.OneTermEqualSelector("metadata.name", changed.Object.Name).String()})
			if err != nil || len(list.Items) == 0 {
				continue
			}
			if writer := lastSpecWriter(&list.Items[0]); writer.Time != nil {
				changed.By, changed.At = writer.Manager, writer.Time.UTC()
			}
		}
	}
}

// awaitRenewal takes only a renewal that it sees as a sign of life, since the runner's clock may differ from this one.
func (i *Inspector) awaitRenewal(ctx context.Context) (kube.LeaseState, status.Runner, error) {
	if i.lease == nil {
		i.lease = i.Kube.NewLeaseReader(recordName)
	}
	lease, renewed, err := i.lease.AwaitRenewal(ctx, 500*time.Millisecond, func(lease kube.LeaseState) bool {
		// A runner renews at least four times in a duration.
		return lease.Expired() || lease.Overdue(time.Now()) && lease.Silence > lease.Duration/3
	})
	switch {
	case err != nil:
		return lease, status.Unseen, fmt.Errorf("reading the rollout's Lease: %w", err)
	case renewed:
		return lease, status.Alive, nil
	case lease.Holder == "":
		return lease, status.Stopped, nil
	}
	return lease, status.Dead, nil
}
