package registry

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/v1/remote/transport"
	"golang.org/x/net/http/httpproxy"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/nodeconfig/pull"
)

const (
	defaultPatience = 10 * time.Second
	retryPause      = 250 * time.Millisecond
	// maxSilences is how often a host may fail to answer, with no answer between, before it is asked no more.
	// One that has never answered is not asked again after its first failure.
	maxSilences = 2 * concurrency
)

// client makes the requests of one of the node's programs.
type client struct {
	route       *route
	credentials credentials
	proxy       func(*url.URL) (*url.URL, error)
	dial        func(ctx context.Context, network, address string) (net.Conn, error)
	patience    time.Duration

	mu         sync.Mutex
	transports map[endpoint]*http.Transport
	sessions   map[pull.Source]func() (*http.Client, error)
	silences   map[string]silence
}

type endpoint struct {
	host     string
	insecure bool
}

type silence struct {
	left int
	last error
}

func newClient(node Node, route *route, proxy httpproxy.Config) *client {
	c := &client{
		route: route, credentials: route.credentials, proxy: proxy.ProxyFunc(), dial: node.Dial, patience: cmp.Or(node.Patience, defaultPatience),
		transports: map[endpoint]*http.Transport{}, sessions: map[pull.Source]func() (*http.Client, error){}, silences: map[string]silence{},
	}
	if c.dial == nil {
		c.dial = (&net.Dialer{Timeout: c.patience}).DialContext
	}
	return c
}

func (c *client) close() {
	for _, t := range c.transports {
		t.CloseIdleConnections()
	}
}

// transport reaches a host and whatever it redirects to.
func (c *client) transport(to endpoint) http.RoundTripper {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.transports[to] == nil {
		c.transports[to] = &http.Transport{
			Proxy:       func(request *http.Request) (*url.URL, error) { return c.proxy(request.URL) },
			DialContext: c.dial, TLSClientConfig: c.route.tlsConfig(to.host, to.insecure),
			TLSHandshakeTimeout: c.patience, ResponseHeaderTimeout: c.patience, MaxIdleConnsPerHost: concurrency,
			OnProxyConnectResponse: func(_ context.Context, _ *url.URL, _ *http.Request, response *http.Response) error {
				if response.StatusCode != http.StatusOK {
					return proxyRefusal(response.StatusCode)
				}
				return nil
			},
		}
	}
	return &guarded{client: c, to: to, inner: c.transports[to]}
}

// guarded bounds each request, tries it twice, and says which host failed.
type guarded struct {
	*client
	to    endpoint
	inner http.RoundTripper
}

var errPlainHTTP = errors.New("plain HTTP is not allowed")

func (g *guarded) RoundTrip(request *http.Request) (*http.Response, error) {
	host := request.URL.Host
	// go-containerregistry falls back to HTTP for private addresses. A node does so only for an insecure registry.
	if request.URL.Scheme == "http" && host == apiHost(g.to.host) && !g.to.insecure {
		return nil, errPlainHTTP
	}
	key := request.URL.Scheme + host
	g.mu.Lock()
	silent := g.silences[key]
	g.mu.Unlock()
	if silent.last != nil && silent.left <= 0 {
		return nil, silent.last
	}
	response, err := g.send(request)
	if request.Body == nil && request.Context().Err() == nil && (err != nil || response.StatusCode >= http.StatusInternalServerError) {
		if err == nil {
			_ = response.Body.Close()
		}
		time.Sleep(min(retryPause, g.patience/10))
		response, err = g.send(request)
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if err == nil {
		g.silences[key] = silence{left: maxSilences}
		return response, nil
	}
	failed := &hostError{host: host, err: err}
	if proxy, _ := g.proxy(request.URL); proxy != nil {
		failed.proxy = proxy.Host
	}
	if request.Context().Err() == nil {
		g.silences[key] = silence{g.silences[key].left - 1, failed}
	}
	return nil, failed
}

// send gives the server its time to begin an answer, a proxy's tunnel included. The body has the rest of the probe's time.
func (g *guarded) send(request *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithCancelCause(request.Context())
	timer := time.AfterFunc(g.patience, func() { cancel(context.DeadlineExceeded) })
	defer timer.Stop()
	response, err := g.inner.RoundTrip(request.WithContext(ctx))
	if err != nil {
		cancel(nil)
		return nil, err
	}
	response.Body = cancelOnClose{response.Body, cancel}
	return response, nil
}

type cancelOnClose struct {
	io.ReadCloser
	cancel context.CancelCauseFunc
}

func (c cancelOnClose) Close() error {
	defer c.cancel(nil)
	return c.ReadCloser.Close()
}

// session logs in to a repository, once.
func (c *client) session(ctx context.Context, source pull.Source) (*http.Client, error) {
	source.Version, source.Mirror = "", false
	c.mu.Lock()
	if c.sessions[source] == nil {
		c.sessions[source] = sync.OnceValues(func() (*http.Client, error) { return c.login(ctx, source) })
	}
	login := c.sessions[source]
	c.mu.Unlock()
	return login()
}

func (c *client) login(ctx context.Context, source pull.Source) (*http.Client, error) {
	if c.credentials.CredHelpers[source.Host] != "" {
		return nil, &fault{cluster.PullUnknown, "its credentials come from a helper program, which the probe does not run"}
	}
	var options []name.Option
	if source.Insecure {
		options = append(options, name.Insecure)
	}
	registry, err := name.NewRegistry(apiHost(source.Host), options...)
	if err != nil {
		return nil, &fault{cluster.PullUnknown, "that is not the name of a registry"}
	}
	scopes := []string{"repository:" + source.Path + ":" + transport.PullScope}
	authorized, err := transport.NewWithContext(ctx, registry, c.credentials.of(source), c.transport(endpoint{source.Host, source.Insecure}), scopes)
	if err != nil {
		return nil, err
	}
	return &http.Client{Transport: authorized}, nil
}
