package evaluate

import (
	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/evidence/probe"
)

// probeRequests says what each node's probe is asked. The pass's snapshot has the change of -f applied.
// runs reports whether a check is switched on.
func probeRequests(pass *checks.Pass, runs func(check string) bool) func(*corev1.Node) probe.Request {
	hostRequest := hostRequests(pass)
	return func(node *corev1.Node) probe.Request {
		request := probe.Request{Host: probe.HostRequest{OnlyPaths: true}}
		if runs("host") {
			request.Host = hostRequest(node)
		}
		return request
	}
}
