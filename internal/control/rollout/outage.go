package rollout

import (
	"context"
	"errors"
	"net"
	"net/http"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"example.com/flightgate/internal/control/gate"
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
		if passing(err) {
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

// passing reports whether an error is the connection's or a busy server's, and so may go away by itself.
func passing(err error) bool {
	if status, ok := errors.AsType[*apierrors.StatusError](err); ok {
		// OpenShift answers 401 while its OAuth server restarts.
		code := status.Status().Code
		return code >= http.StatusInternalServerError || code == http.StatusTooManyRequests || code == http.StatusUnauthorized || code == http.StatusConflict
	}
	_, network := errors.AsType[net.Error](err)
	// HTTP/2 has no type for a connection that is lost in mid-answer.
	return network || strings.Contains(err.Error(), "when reading response body")
}
