// Package alerts asks a live cluster's monitoring: for its firing alerts, the nodes' metrics, and any other query.
package alerts

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/transport"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/evidence"
)

const (
	timeout     = 30 * time.Second
	attempts    = 3
	retryPause  = 250 * time.Millisecond
	grantAccess = "apply this release's ClusterRole flightgate-read, or grant cluster-monitoring-view and get on routes/thanos-querier in openshift-monitoring"
)

var (
	routes     = schema.GroupVersionResource{Group: "route.openshift.io", Version: "v1", Resource: "routes"}
	configMaps = schema.GroupVersionResource{Version: "v1", Resource: "configmaps"}
)

// outOfReach is monitoring that is absent or closed to these credentials, as opposed to broken.
type outOfReach struct{ cause, remedy string }

func (o outOfReach) Error() string { return o.cause }

// errNoMonitoring has no remedy, since nothing is left unread.
var errNoMonitoring = outOfReach{cause: "the cluster has no monitoring: there is no route openshift-monitoring/thanos-querier"}

// Monitoring is the evidence.Gatherer of a live cluster's alerts. A dump brings its own.
type Monitoring struct{}

// Kind is cluster.Alerts.
func (Monitoring) Kind() cluster.Kind { return cluster.Alerts }

// Gather never fails.
func (Monitoring) Gather(ctx context.Context, snapshot *cluster.Snapshot, run evidence.Run) (*cluster.Snapshot, error) {
	if run.RESTConfig == nil {
		return snapshot, nil
	}
	if config, err := run.RESTConfig(); err == nil {
		snapshot = AddAlerts(ctx, config, snapshot)
	}
	return snapshot, nil
}

// AddAlerts returns the snapshot with cluster.Alerts filled in. Its coverage says what went wrong, if anything did.
func AddAlerts(ctx context.Context, config *rest.Config, snapshot *cluster.Snapshot) *cluster.Snapshot {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	alerts, err := read(ctx, config)
	// A rollout restarts routers and monitoring.
	for attempt := 1; attempt < attempts && err != nil && !errors.As(err, new(outOfReach)); attempt++ {
		select {
		case <-ctx.Done():
		case <-time.After(time.Duration(attempt) * retryPause):
			alerts, err = read(ctx, config)
		}
	}

	coverage := cluster.Coverage{State: cluster.Complete}
	if unreached, ok := errors.AsType[outOfReach](err); ok {
		coverage = cluster.Coverage{State: cluster.NotServed, Cause: unreached.cause, Remedy: unreached.remedy}
	} else if err != nil {
		coverage = cluster.Coverage{
			State: cluster.Partial, Cause: "monitoring did not answer: " + err.Error(),
			Remedy: "# Make the route thanos-querier reachable from here, or run with --skip alerts",
		}
	}
	builder := snapshot.Fork()
	builder.Cover(cluster.Alerts, coverage)
	for _, alert := range alerts {
		builder.Add(cluster.Alerts, alert)
	}
	return builder.Build(snapshot.Source, snapshot.Time)
}

func read(ctx context.Context, config *rest.Config) ([]*cluster.Alert, error) {
	querier, err := Connect(ctx, config)
	if err != nil {
		return nil, err
	}
	response, err := querier.get(ctx, "/api/v1/alerts", nil)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s: %s", querier.host, response.Status)
	}
	return DecodePrometheus(io.LimitReader(response.Body, MaxResponse))
}

// Querier is the cluster's Thanos Querier.
type Querier struct {
	host   string
	client *http.Client
}

// Connect finds the querier by its route.
func Connect(ctx context.Context, config *rest.Config) (*Querier, error) {
	api, err := dynamic.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	host, err := querierHost(ctx, api)
	hasToken := config.BearerToken != "" || config.BearerTokenFile != "" || config.ExecProvider != nil || config.AuthProvider != nil
	if !hasToken && !errors.Is(err, errNoMonitoring) {
		return nil, outOfReach{"monitoring takes a bearer token, and these credentials have none", "log in with `oc login` or pass --token"}
	}
	if err != nil {
		return nil, err
	}
	client, err := querierClient(ctx, api, config)
	if err != nil {
		return nil, err
	}
	return &Querier{host, client}, nil
}

func (q *Querier) get(ctx context.Context, path string, query url.Values) (*http.Response, error) {
	address := url.URL{Scheme: "https", Host: q.host, Path: path, RawQuery: query.Encode()}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return nil, err
	}
	response, err := q.client.Do(request)
	if _, untrusted := errors.AsType[x509.UnknownAuthorityError](err); untrusted {
		return nil, outOfReach{
			"the certificate of " + q.host + " is not trusted, so the token was not sent",
			"grant get on configmaps/default-ingress-cert in openshift-config-managed, or add the ingress CA to the kubeconfig",
		}
	} else if failed, ok := errors.AsType[*url.Error](err); ok {
		// The URL would repeat the whole query.
		return nil, fmt.Errorf("%s: %w", q.host, failed.Err)
	} else if err != nil {
		return nil, err
	}
	if response.StatusCode == http.StatusUnauthorized || response.StatusCode == http.StatusForbidden {
		_ = response.Body.Close()
		return nil, outOfReach{"monitoring refused these credentials: " + response.Status, grantAccess}
	}
	return response, nil
}

func querierHost(ctx context.Context, api dynamic.Interface) (string, error) {
	route, err := api.Resource(routes).Namespace("openshift-monitoring").Get(ctx, "thanos-querier", metav1.GetOptions{})
	switch {
	case apierrors.IsNotFound(err):
		return "", errNoMonitoring
	case apierrors.IsForbidden(err):
		return "", outOfReach{"these credentials may not look up the route to monitoring", grantAccess}
	case err != nil:
		return "", err
	}
	host, _, _ := unstructured.NestedString(route.Object, "spec", "host")
	if host == "" {
		return "", errors.New("the route thanos-querier has no host")
	}
	return host, nil
}

// querierClient carries the caller's token, and trusts the system's, the kubeconfig's and the ingress's authorities.
func querierClient(ctx context.Context, api dynamic.Interface, config *rest.Config) (*http.Client, error) {
	roots, err := x509.SystemCertPool()
	if err != nil {
		roots = x509.NewCertPool()
	}
	roots.AppendCertsFromPEM(config.CAData)
	if authority, err := os.ReadFile(config.CAFile); err == nil {
		roots.AppendCertsFromPEM(authority)
	}
	ingress, err := api.Resource(configMaps).Namespace("openshift-config-managed").Get(ctx, "default-ingress-cert", metav1.GetOptions{})
	if err == nil {
		bundle, _, _ := unstructured.NestedString(ingress.Object, "data", "ca-bundle.crt")
		roots.AppendCertsFromPEM([]byte(bundle))
	} else if !apierrors.IsNotFound(err) && !apierrors.IsForbidden(err) {
		return nil, err
	}
	direct := &http.Transport{
		Proxy: http.ProxyFromEnvironment, DisableKeepAlives: true,
		TLSClientConfig: &tls.Config{RootCAs: roots, MinVersion: tls.VersionTLS12, InsecureSkipVerify: config.Insecure}, //nolint:gosec // The caller asked for --insecure-skip-tls-verify.
	}
	if config.Proxy != nil {
		direct.Proxy = config.Proxy
	}
	wrappers, err := config.TransportConfig()
	if err != nil {
		return nil, err
	}
	authenticated, err := transport.HTTPWrappersForConfig(wrappers, direct)
	if err != nil {
		return nil, err
	}
	// A redirect would take the token with it.
	return &http.Client{Transport: authenticated, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}, nil
}
