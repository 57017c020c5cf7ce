package live

import (
	"context"
	"net"
	"net/http"
	"os"
	"sync/atomic"
	"time"

	configv1 "github.com/openshift/api/config/v1"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	configclient "github.com/openshift/client-go/config/clientset/versioned/typed/config/v1"
	mcfgclient "github.com/openshift/client-go/machineconfiguration/clientset/versioned/typed/machineconfiguration/v1"
	utilnet "k8s.io/apimachinery/pkg/util/net"
	coreclient "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/transport"
)

const (
	// mostRequests is how many are in flight at once. It is well within the limits of API Priority and Fairness.
	mostRequests = 6
	// mostBriefRequests keeps within the connections that client-go keeps open.
	mostBriefRequests = 18
	// A request is given up and made again after so long without a byte, or after a quarter of the time there is.
	longestSilence, shortestSilence = 30 * time.Second, 2 * time.Second
	// The local clock is used, unless the server's differs by more than a slow answer can explain.
	toleratedSkew = time.Minute
)

// clients is keyed by API group. The core group's serves every group that has none.
type clients map[string]rest.Interface

// closeIdle keeps the next request off the other connections to a server that has gone silent.
func (c clients) closeIdle() {
	if client, ok := c[""].(*rest.RESTClient); ok && client.Client != nil {
		utilnet.CloseIdleConnectionsFor(client.Client.Transport)
	}
}

// server is an API server, as one read of the cluster meets it.
type server struct {
	clients           clients
	seats, briefSeats chan struct{}
	silence           time.Duration
	// answered says that some request got an answer. Until then, one that finally fails calls giveUp for all.
	answered atomic.Bool
	giveUp   context.CancelCauseFunc
	skew     atomic.Int64
}

func newServer(ctx context.Context, clients clients, giveUp context.CancelCauseFunc) *server {
	s := &server{clients: clients, seats: make(chan struct{}, mostRequests), briefSeats: make(chan struct{}, mostBriefRequests), silence: longestSilence, giveUp: giveUp}
	if deadline, ok := ctx.Deadline(); ok {
		s.silence = min(max(time.Until(deadline)/4, shortestSilence), longestSilence)
	}
	return s
}

// connect makes the clients for lists.
func connect(config *rest.Config) (clients, error) {
	config = rest.CopyConfig(config)
	// On bulk answers HTTP/2 costs both ends more time, and holds megabytes for each stream.
	config.NextProtos = []string{"http/1.1"}
	config.DisableCompression = config.DisableCompression || nearby(config)
	config.Wrap(func(next http.RoundTripper) http.RoundTripper { return listener{next} })
	return newClients(config)
}

// newClients changes config.
func newClients(config *rest.Config) (clients, error) {
	config.QPS, config.RateLimiter = -1, nil
	if _, err := os.Stat(config.BearerTokenFile); err == nil {
		// By itself client-go reads a rotated token only once a minute. This reads it after a 401.
		config.Wrap(transport.ResettableTokenSourceWrapTransport(transport.NewCachedFileTokenSource(config.BearerTokenFile)))
		config.BearerToken, config.BearerTokenFile = "", ""
	}
	shared, err := rest.HTTPClientFor(config)
	if err != nil {
		return nil, err
	}
	core, err := coreclient.NewForConfigAndClient(config, shared)
	if err != nil {
		return nil, err
	}
	platform, err := configclient.NewForConfigAndClient(config, shared)
	if err != nil {
		return nil, err
	}
	machineConfig, err := mcfgclient.NewForConfigAndClient(config, shared)
	if err != nil {
		return nil, err
	}
	return clients{"": core.RESTClient(), configv1.GroupName: platform.RESTClient(), mcfgv1.GroupName: machineConfig.RESTClient()}, nil
}

// nearby reports whether the network to the server is faster than gzip: on one machine, or within the cluster.
func nearby(config *rest.Config) bool {
	address, _, err := rest.DefaultServerUrlFor(config)
	if err != nil {
		return false
	}
	host := address.Hostname()
	return host == "localhost" || net.ParseIP(host).IsLoopback() || host == os.Getenv("KUBERNETES_SERVICE_HOST")
}

// clockSkew is how far the cluster's clock is ahead of ours. Ages must be measured by the clock that set the timestamps.
func (s *server) clockSkew() time.Duration {
	if skew := time.Duration(s.skew.Load()); skew.Abs() > toleratedSkew {
		return skew
	}
	return 0
}

// serverKey finds the *server in a request's context.
type serverKey struct{}

// listener notes that the server answers, and its clock.
type listener struct{ next http.RoundTripper }

func (l listener) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := l.next.RoundTrip(request)
	server, ok := request.Context().Value(serverKey{}).(*server)
	if err == nil && ok && !server.answered.Swap(true) {
		if date, err := http.ParseTime(response.Header.Get("Date")); err == nil {
			server.skew.Store(int64(time.Until(date)))
		}
	}
	return response, err
}

// WrappedRoundTripper lets client-go reach the transport below.
func (l listener) WrappedRoundTripper() http.RoundTripper { return l.next }
