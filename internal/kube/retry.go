package kube

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"
)

const (
	// longestOutage covers the reboot of a single-node control plane.
	longestOutage = 30 * time.Minute
	// warmUp is how long an API server that has just started may deny what it will soon allow.
	warmUp = time.Minute
	// recovery is the time without a failure after which the next one counts as a new outage.
	recovery = 3 * time.Minute
)

// IsTransient reports whether an error comes from the connection or from a busy server, so that a retry may succeed.
func IsTransient(err error) bool {
	if status, answered := errors.AsType[*apierrors.StatusError](err); answered {
		code := status.Status().Code
		return code >= http.StatusInternalServerError || code == http.StatusTooManyRequests || code == http.StatusRequestTimeout
	}
	if _, untrusted := errors.AsType[*tls.CertificateVerificationError](err); untrusted || err == nil {
		return false
	}
	_, network := errors.AsType[net.Error](err)
	// HTTP/2 has no error type for a connection that is lost in the middle of a response.
	return network || errors.Is(err, ErrBadResponse) || strings.Contains(err.Error(), "when reading response body")
}

// ErrBadResponse marks a response that stalled, broke off or did not parse. It is transient.
var ErrBadResponse = errors.New("bad response")

// Outage decides, over a series of failed requests, whether to keep trying.
type Outage struct {
	// LoginGrace is how long a 401 is retried: OpenShift sends it while its OAuth server restarts.
	LoginGrace time.Duration
	// Logf, if set, is told once of each kind of failure.
	Logf func(format string, args ...any)

	began, lastTransient, unauthorizedSince time.Time
}

// Failed returns nil if the request should be tried again, and otherwise the error to give up with.
func (o *Outage) Failed(err error, now time.Time) error {
	if now.Sub(o.lastTransient) > recovery {
		o.began = time.Time{}
	}
	_, answered := errors.AsType[*apierrors.StatusError](err)
	switch {
	case IsTransient(err), apierrors.IsConflict(err):
		o.lastTransient, o.unauthorizedSince = now, time.Time{}
		if o.began.IsZero() {
			o.began = now
			o.logf("cut off from the cluster; trying again: %v", err)
		}
		if now.Sub(o.began) <= longestOutage {
			return nil
		}
	case answered && !o.began.IsZero() && now.Sub(o.lastTransient) <= warmUp:
		return nil
	case apierrors.IsUnauthorized(err):
		if o.unauthorizedSince.IsZero() && o.LoginGrace > 0 {
			o.unauthorizedSince = now
			o.logf("the API server refuses the credentials; trying again for %s, in case its OAuth server is restarting", o.LoginGrace)
		}
		if o.LoginGrace > 0 && now.Sub(o.unauthorizedSince) < o.LoginGrace {
			return nil
		}
		return fmt.Errorf("the credentials have expired or been revoked (log in again): %w", err)
	}
	return err
}

// Succeeded ends the outage.
func (o *Outage) Succeeded() { o.began, o.unauthorizedSince = time.Time{}, time.Time{} }

func (o *Outage) logf(format string, args ...any) {
	if o.Logf != nil {
		o.Logf(format, args...)
	}
}

// RetryTransient repeats an attempt for as long as outage allows, or until ctx ends. The pauses grow up to longestPause.
func RetryTransient(ctx context.Context, outage Outage, longestPause time.Duration, attempt func() error) error {
	for pause := 100 * time.Millisecond; ; pause = min(2*pause, longestPause) {
		err := attempt()
		if err == nil || ctx.Err() != nil {
			return err
		}
		if final := outage.Failed(err, time.Now()); final != nil {
			return final
		}
		if Sleep(ctx, min(pause, longestPause)) != nil {
			return err
		}
	}
}

// conflictBackoff is long enough for an object whose status is written many times a second.
var conflictBackoff = wait.Backoff{Steps: 30, Duration: 10 * time.Millisecond, Factor: 1.1, Jitter: 2}

// RetryOnConflict repeats a read-and-write while another writer gets in between.
// client-go's retry package will not do: it returns nil when an attempt is cancelled or times out.
func RetryOnConflict(attempt func() error) error {
	backoff := conflictBackoff
	for {
		err := attempt()
		if !lostRace(err) || backoff.Steps <= 1 {
			return err
		}
		time.Sleep(backoff.Step())
	}
}

func lostRace(err error) bool { return apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) }

// IsRejected reports whether a write is known not to have happened. After a timeout or a server error it may have.
func IsRejected(err error) bool {
	_, answered := errors.AsType[*apierrors.StatusError](err)
	return answered && (!IsTransient(err) || apierrors.IsTooManyRequests(err))
}

// Sleep waits, or returns the cause of ctx if that ends first.
func Sleep(ctx context.Context, duration time.Duration) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(duration):
		return nil
	}
}
