package kube

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net/url"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

var connectionRefused = &url.Error{Op: "Get", Err: syscall.ECONNREFUSED}

func TestOnlyAnOutageIsWaitedOut(t *testing.T) {
	forbidden := apierrors.NewForbidden(schema.GroupResource{Resource: "nodes"}, "", errors.New("no"))
	for name, c := range map[string]struct {
		failures []error
		survived bool
	}{
		"no connection":            {[]error{connectionRefused, connectionRefused}, true},
		"a broken answer":          {[]error{fmt.Errorf("unexpected error when reading response body. Please retry. Original error: %w", io.ErrUnexpectedEOF)}, true},
		"a busy server":            {[]error{apierrors.NewServiceUnavailable("busy"), apierrors.NewTooManyRequests("busy", 1)}, true},
		"a server that warms up":   {[]error{connectionRefused, forbidden}, true},
		"a missing permission":     {[]error{forbidden}, false},
		"an untrusted certificate": {[]error{&url.Error{Op: "Get", Err: &tls.CertificateVerificationError{Err: io.EOF}}}, false},
		"flightgate's own failure": {[]error{errors.New("damaged")}, false},
		"a refusal after it":       {[]error{connectionRefused, errors.New("held")}, false},
	} {
		left := c.failures
		err := RetryTransient(t.Context(), Outage{}, time.Millisecond, func() (err error) {
			if len(left) > 0 {
				err, left = fmt.Errorf("reading: %w", left[0]), left[1:]
			}
			return err
		})
		require.Equal(t, c.survived, err == nil, name)
	}
}

func TestRefusedCredentialsAreNoOutage(t *testing.T) {
	outage, start, revoked := Outage{LoginGrace: time.Minute}, time.Now(), apierrors.NewUnauthorized("")
	require.NoError(t, outage.Failed(revoked, start))
	require.NoError(t, outage.Failed(revoked, start.Add(30*time.Second)))
	require.ErrorContains(t, outage.Failed(revoked, start.Add(time.Minute)), "log in again")
}

func TestACancelledWriteIsNoSuccess(t *testing.T) {
	for _, cause := range []error{context.Canceled, context.DeadlineExceeded} {
		require.ErrorIs(t, RetryOnConflict(func() error { return &url.Error{Op: "Put", Err: cause} }), cause)
	}
}

func TestAnOutageIsNotWaitedOutForEver(t *testing.T) {
	var outage Outage
	start := time.Now()
	for waited := time.Duration(0); waited <= longestOutage; waited += time.Minute {
		require.NoError(t, outage.Failed(connectionRefused, start.Add(waited)))
	}
	require.Error(t, outage.Failed(connectionRefused, start.Add(longestOutage+time.Minute)))
}
