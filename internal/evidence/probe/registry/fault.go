package registry

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"strings"

	"github.com/google/go-containerregistry/pkg/v1/remote/transport"

	"example.com/flightgate/cluster"
)

// fault is an error in words that may leave the node. The text of any other error can hold a token or a signed URL.
type fault struct {
	kind   cluster.PullFault
	detail string
}

func (f *fault) Error() string { return f.detail }

// hostError is a failure of one host, and names the proxy that was on the way.
type hostError struct {
	host, proxy string
	err         error
}

func (e *hostError) Error() string { return e.host + ": " + e.err.Error() }
func (e *hostError) Unwrap() error { return e.err }

// proxyRefusal is the status with which a proxy refused a tunnel.
type proxyRefusal int

func (p proxyRefusal) Error() string { return status(int(p)) }

func status(code int) string {
	return strings.TrimSpace(fmt.Sprintf("%d %s", code, http.StatusText(code)))
}

func isNotFound(err error) bool {
	answer, answered := errors.AsType[*transport.Error](err)
	return answered && answer.StatusCode == http.StatusNotFound
}

func explain(ctx context.Context, err error) fault {
	if known, ok := errors.AsType[*fault](err); ok {
		return *known
	}
	if answer, ok := errors.AsType[*transport.Error](err); ok {
		return explainStatus(answer.StatusCode)
	}
	if ctx.Err() != nil {
		return fault{cluster.PullUnknown, "the probe's time ran out"}
	}
	failed, ok := errors.AsType[*hostError](err)
	if !ok {
		return fault{cluster.PullUnknown, "the probe could not follow its login or its redirects"}
	}
	if refusal, ok := errors.AsType[proxyRefusal](failed); ok {
		return fault{cluster.PullProxy, fmt.Sprintf("the proxy %s answers %s for %s", failed.proxy, refusal, failed.host)}
	}
	cause := explainConnection(failed.err)
	operation, _ := errors.AsType[*net.OpError](failed)
	switch {
	case operation != nil && operation.Op == "proxyconnect":
		return fault{cluster.PullProxy, fmt.Sprintf("the proxy %s %s", failed.proxy, cause.detail)}
	case failed.proxy != "":
		cause.detail += " through the proxy " + failed.proxy
	case cause.kind != cluster.PullTLS:
		cause.detail += ", with no proxy"
	}
	cause.detail = failed.host + " " + cause.detail
	return cause
}

func explainStatus(code int) fault {
	switch code {
	case http.StatusNotFound:
		return fault{cluster.PullNotFound, "it does not have the image"}
	case http.StatusUnauthorized, http.StatusForbidden:
		return fault{cluster.PullUnauthorized, "it refuses the node's pull secret with " + status(code)}
	case http.StatusProxyAuthRequired:
		return fault{cluster.PullProxy, "the proxy answers " + status(code)}
	case http.StatusTooManyRequests:
		return fault{cluster.PullUnknown, "it limits the rate of requests"}
	}
	return fault{cluster.PullUnreachable, "it answers " + status(code)}
}

// explainConnection returns a detail that follows the name of a host.
func explainConnection(err error) fault {
	if lookup, ok := errors.AsType[*net.DNSError](err); ok {
		if lookup.IsNotFound {
			return fault{cluster.PullDNS, "is not in DNS"}
		}
		return fault{cluster.PullDNS, "gets no answer from DNS"}
	}
	if _, ok := errors.AsType[x509.HostnameError](err); ok {
		return fault{cluster.PullTLS, "has a certificate for another name"}
	}
	if invalid, ok := errors.AsType[x509.CertificateInvalidError](err); ok && invalid.Reason == x509.Expired {
		return fault{cluster.PullTLS, "has a certificate that has expired, or is not yet valid by the node's clock"}
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return fault{cluster.PullTLS, "has a certificate that the node does not trust"}
	}
	if _, ok := errors.AsType[tls.RecordHeaderError](err); ok {
		return fault{cluster.PullTLS, "does not speak TLS"}
	}
	if operation, ok := errors.AsType[*net.OpError](err); ok && operation.Op == "remote error" {
		return fault{cluster.PullTLS, "refuses the handshake (" + operation.Err.Error() + ")"}
	}
	if call, ok := errors.AsType[*os.SyscallError](err); ok {
		return fault{cluster.PullUnreachable, "cannot be reached (" + call.Err.Error() + ")"}
	}
	var timeout interface{ Timeout() bool }
	if errors.As(err, &timeout) && timeout.Timeout() {
		return fault{cluster.PullUnreachable, "does not answer in time"}
	}
	return fault{cluster.PullUnreachable, "breaks off the connection"}
}
