package rollout

import (
	"context"
	"errors"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"example.com/flightgate/internal/gate"
)

const (
	// outagePatience covers the reboot of a single-node control plane.
	outagePatience = 30 * time.Minute
	// warmUp is how long an API server that has just started may deny what it will soon allow.
	warmUp = time.Minute
	// recovered is how long an attempt must run for the outage to count as over.
	recovered = 3 * time.Minute
)

// persist repeats an attempt while the API server cannot be reached.
func (r *Runner) persist(ctx context.Context, attempt func() error) error {
	var began, lastSeen time.Time
	for {
		started := time.Now()
		err := attempt()
		if err == nil || ctx.Err() != nil || errors.Is(err, errStopped) || errors.Is(err, gate.ErrRefused) || errors.Is(err, errNoReaction) {
			return err
		}
		if time.Since(started) > recovered {
			began = time.Time{}
		}
		if !answered(err) {
			if lastSeen = time.Now(); began.IsZero() {
				began = lastSeen
				r.Logf("cut off from the cluster; trying again: %v", err)
			}
		}
		if began.IsZero() || time.Since(lastSeen) > warmUp || time.Since(began) > outagePatience {
			return err
		}
		if err := sleep(ctx, r.Poll); err != nil {
			return err
		}
	}
}

// answered reports whether the cluster said no, as opposed to saying nothing.
func answered(err error) bool {
	return errors.Is(err, gate.ErrWrongCall) || errors.Is(err, errCleanup) || apierrors.IsForbidden(err) || apierrors.IsInvalid(err) ||
		apierrors.IsBadRequest(err) || apierrors.IsNotFound(err) || apierrors.IsRequestEntityTooLargeError(err)
}
