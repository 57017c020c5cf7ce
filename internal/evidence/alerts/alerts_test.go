package alerts

import (
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/client-go/rest"

	"example.com/flightgate/cluster"
)

const firing = `{"status": "success", "data": {"alerts": [
 {"state": "firing", "activeAt": "2026-06-01T11:00:00.5Z", "labels": {"alertname": "DiskFull", "namespace": "a", "severity": "critical", "node": "n2"}},
 {"state": "firing", "activeAt": "2026-06-01T10:00:00.5Z", "labels": {"alertname": "DiskFull", "namespace": "a", "severity": "critical", "node": "n1"},
  "annotations": {"summary": "full", "runbook_url": "https://example.test/disk"}},
 {"state": "pending", "labels": {"alertname": "Soon", "severity": "critical"}},
 {"state": "firing", "labels": {"alertname": "Watchdog", "severity": "none"}}]}}`

// setup is an API server and a querier. A status that is not 0 replaces the API server's answer.
type setup struct {
	querier             http.HandlerFunc
	routeStatus, noCert int
	noToken             bool
}

func (s setup) read(t *testing.T) *cluster.Snapshot {
	t.Helper()
	querier := httptest.NewUnstartedServer(s.querier)
	querier.Config.ErrorLog = log.New(io.Discard, "", 0)
	querier.StartTLS()
	defer querier.Close()
	api := http.NewServeMux()
	serve := func(path string, status int, members string) {
		api.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "application/json")
			if status != 0 {
				w.WriteHeader(status)
			} else {
				_, _ = fmt.Fprintf(w, `{"apiVersion": "v1", "kind": "Object", %s}`, members)
			}
		})
	}
	serve("/apis/route.openshift.io/v1/namespaces/openshift-monitoring/routes/thanos-querier", s.routeStatus, fmt.Sprintf(`"spec": {"host": %q}`, querier.Listener.Addr()))
	serve("/api/v1/namespaces/openshift-config-managed/configmaps/default-ingress-cert", s.noCert,
		fmt.Sprintf(`"data": {"ca-bundle.crt": %q}`, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: querier.Certificate().Raw})))
	server := httptest.NewServer(api)
	defer server.Close()
	config := &rest.Config{Host: server.URL, BearerToken: "token"}
	if s.noToken {
		config.BearerToken = ""
	}
	return AddAlerts(t.Context(), config, cluster.NewBuilder().Build("", time.Time{}))
}

func answer(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func TestFiringCriticalAlertsAreReadAndMergedAfterAPassingFault(t *testing.T) {
	var calls atomic.Int32
	snapshot := setup{querier: func(w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, []string{"/api/v1/alerts", "Bearer token"}, []string{r.URL.Path, r.Header.Get("Authorization")})
		if calls.Add(1) == 1 {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
		_, _ = io.WriteString(w, firing)
	}}.read(t)
	require.Equal(t, cluster.Coverage{State: cluster.Complete}, snapshot.Coverage(cluster.Alerts))
	alerts := cluster.Alerts.All(snapshot)
	require.Len(t, alerts, 1)
	alert := alerts[0]
	assert.Equal(t, []any{"DiskFull", 2, []string{"n1", "n2"}, "full", "https://example.test/disk"}, []any{alert.Name, alert.Instances, alert.Nodes, alert.Summary, alert.Runbook})
	assert.Equal(t, time.Date(2026, 6, 1, 10, 0, 0, 0, time.UTC), alert.CreationTimestamp.UTC())
	assert.NotContains(t, alert.Labels, "node")
}

func TestMonitoringOutOfReachIsToldFromMonitoringThatIsBroken(t *testing.T) {
	untouched := func(http.ResponseWriter, *http.Request) { t.Error("the querier was called") }
	for cause, test := range map[string]struct {
		setup
		state cluster.State
	}{
		"these credentials have none": {setup{querier: untouched, noToken: true}, cluster.NotServed},
		"has no monitoring":           {setup{querier: untouched, routeStatus: http.StatusNotFound}, cluster.NotServed},
		"there is no route":           {setup{querier: untouched, routeStatus: http.StatusNotFound, noToken: true}, cluster.NotServed},
		"may not look up the route":   {setup{querier: untouched, routeStatus: http.StatusForbidden}, cluster.NotServed},
		"the token was not sent":      {setup{querier: untouched, noCert: http.StatusForbidden}, cluster.NotServed},
		"refused these credentials":   {setup{querier: answer(http.StatusForbidden, "")}, cluster.NotServed},
		"did not answer":              {setup{querier: untouched, routeStatus: http.StatusInternalServerError}, cluster.Partial},
		"503":                         {setup{querier: answer(http.StatusServiceUnavailable, "")}, cluster.Partial},
		"not a list of alerts":        {setup{querier: answer(http.StatusOK, "<html>Log in</html>")}, cluster.Partial},
		`status "error"`:              {setup{querier: answer(http.StatusOK, `{"status": "error"}`)}, cluster.Partial},
		"partial: a store is down":    {setup{querier: answer(http.StatusOK, `{"status": "success", "warnings": ["a store is down"]}`)}, cluster.Partial},
		"302":                         {setup{querier: http.RedirectHandler("/login", http.StatusFound).ServeHTTP}, cluster.Partial},
	} {
		t.Run(cause, func(t *testing.T) {
			t.Parallel()
			coverage := test.read(t).Coverage(cluster.Alerts)
			assert.Equal(t, test.state, coverage.State)
			assert.Contains(t, coverage.Cause, cause)
		})
	}
}

func TestWarningsAreKeptAndTheGravestInstancesStandForAnAlert(t *testing.T) {
	snapshot := setup{querier: answer(http.StatusOK, `{"status": "success", "data": {"alerts": [
 {"state": "firing", "labels": {"alertname": "Both", "severity": "warning", "node": "n1"}},
 {"state": "firing", "labels": {"alertname": "Both", "severity": "critical", "node": "n2"}},
 {"state": "firing", "labels": {"alertname": "Labelled", "severity": "info", "openShiftUpdatePrecheck": "true"}},
 {"state": "firing", "labels": {"alertname": "Notice", "severity": "info"}},
 {"state": "firing", "labels": {"alertname": "Plain", "severity": "warning"}}]}}`)}.read(t)
	var got []string
	for _, alert := range cluster.Alerts.All(snapshot) {
		got = append(got, fmt.Sprintf("%s %t %v", alert.Name, alert.Warning, alert.Nodes))
	}
	assert.Equal(t, []string{"Both false [n2]", "Labelled true []", "Plain true []"}, got)
}
