package graph

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/client-go/rest"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/evidence/alerts"
	"example.com/flightgate/test/lab/tools"
)

// exporter gives the metrics of a cluster on AWS. Node a has little room, b's clock is ahead, and c's etcd is slow.
func exporter() http.HandlerFunc {
	var scrapes atomic.Int64
	return func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprintf(w, `cluster_infrastructure_provider{type="AWS"} 1
cluster_installer{invoker="user"} 1
node_filesystem_avail_bytes{job="node-exporter",instance="a",mountpoint="/boot"} 1000
node_filesystem_avail_bytes{job="node-exporter",instance="a",mountpoint="/sysroot"} 2000
node_filesystem_size_bytes{job="node-exporter",instance="a",mountpoint="/sysroot"} 3000
node_time_seconds{job="node-exporter",instance="a"} %[1]d
node_time_seconds{job="node-exporter",instance="b"} %[2]d
node_time_seconds{job="node-exporter",instance="c"} %[1]d
etcd_disk_wal_fsync_duration_seconds_bucket{job="etcd",pod="etcd-c",le="0.1"} 0
etcd_disk_wal_fsync_duration_seconds_bucket{job="etcd",pod="etcd-c",le="0.2"} %[3]d
etcd_disk_wal_fsync_duration_seconds_bucket{job="etcd",pod="etcd-c",le="+Inf"} %[3]d
`, 1_000_000, 1_000_600, scrapes.Add(1))
	}
}

// monitoring starts a real Prometheus behind a stand-in for the route and the querier's proxy.
func monitoring(t *testing.T) *rest.Config {
	if testing.Short() {
		t.Skip("Prometheus may have to be downloaded")
	}
	program, err := exec.LookPath("prometheus")
	if err != nil {
		root, err := tools.Debian(t.Context(), "prometheus")
		require.NoError(t, err, "without apt, put prometheus on PATH")
		program = filepath.Join(root, "usr/bin/prometheus")
	}
	target := httptest.NewServer(exporter())
	t.Cleanup(target.Close)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	require.NoError(t, listener.Close())
	dir := tree{"config.yaml": fmt.Sprintf("scrape_configs: [{job_name: test, honor_labels: true, scrape_interval: 500ms, static_configs: [{targets: [%q]}]}]", target.Listener.Addr())}.folder(t)
	server := exec.Command(program, "--config.file="+dir+"/config.yaml", "--storage.tsdb.path="+dir+"/data", "--web.listen-address="+listener.Addr().String(), "--log.level=error")
	server.Stderr = os.Stderr
	require.NoError(t, server.Start())
	t.Cleanup(func() {
		_ = server.Process.Kill()
		_ = server.Wait()
	})

	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: listener.Addr().String()})
	proxy.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }
	front := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.Method != http.MethodGet || r.Header.Get("Authorization") != "Bearer token":
			w.WriteHeader(http.StatusForbidden)
		case strings.HasSuffix(r.URL.Path, "/routes/thanos-querier"):
			w.Header().Set("Content-Type", "application/json")
			_, _ = fmt.Fprintf(w, `{"apiVersion": "route.openshift.io/v1", "kind": "Route", "spec": {"host": %q}}`, r.Host)
		case r.URL.Path == "/api/v1/query":
			proxy.ServeHTTP(w, r)
		default:
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(front.Close)
	config := &rest.Config{Host: front.URL, BearerToken: "token", TLSClientConfig: rest.TLSClientConfig{Insecure: true}}
	querier, err := alerts.Connect(t.Context(), config)
	require.NoError(t, err)
	require.Eventually(t, func() bool {
		// A rate needs two scrapes.
		samples, _ := querier.Query(t.Context(), "rate(etcd_disk_wal_fsync_duration_seconds_bucket[1h]) > 0")
		return len(samples) > 0
	}, 3*time.Minute, 200*time.Millisecond)
	return config
}

func TestAgainstARealPrometheus(t *testing.T) {
	config, run := monitoring(t), upgradeTo("4.21.1")
	run.RESTConfig = func() (*rest.Config, error) { return config, nil }
	onPlatform := func(name string) string {
		return `max(cluster_infrastructure_provider{_id="",type="` + name + `"}) or 0 * max(cluster_infrastructure_provider{_id=""})`
	}

	t.Run("risks", func(t *testing.T) {
		files, wants := tree{}, map[string]string{}
		for name, test := range map[string][2]string{
			"OnAWS":     {onPlatform("AWS"), "^True$"},
			"OnAzure":   {onPlatform("Azure"), "^False$"},
			"NoSeries":  {"no_such_metric", "^Unknown .* 0 series"},
			"Several":   {"node_time_seconds * 0", "^Unknown .* 3 series"},
			"Two":       {"vector(2)", "^Unknown .* neither 0 nor 1"},
			"Scalar":    {"1", "^Unknown .* no vector"},
			"Malformed": {"max(", "^Unknown .*parse error"},
		} {
			files["blocked-edges/"+name+".yaml"] = fmt.Sprintf("{to: 4.21.1, from: '.*', name: %s, matchingRules: [{type: PromQL, promql: {promql: %q}}]}", name, test[0])
			wants[name] = test[1]
		}
		source := &Source{Path: files.folder(t)}
		live := gather(t, source, clusterAt("4.20.3", "amd64"), run)
		for name, want := range wants {
			assert.Regexp(t, want, answers(live)[name], name)
		}
		assert.Equal(t, answers(live), answers(gather(t, source, live, upgradeTo("4.21.1"))), "a snapshot keeps the answers")

		refused := upgradeTo("4.21.1")
		refused.RESTConfig = func() (*rest.Config, error) {
			stranger := rest.CopyConfig(config)
			stranger.BearerToken = "other"
			return stranger, nil
		}
		assert.Regexp(t, "^Unknown .*credentials", answers(gather(t, source, clusterAt("4.20.3", "amd64"), refused))["OnAzure"])
	})

	t.Run("the nodes' metrics", func(t *testing.T) {
		snapshot, err := alerts.NodeMetrics{}.Gather(t.Context(), clusterAt("4.20.3", "amd64"), run)
		require.NoError(t, err)
		require.Equal(t, cluster.Coverage{State: cluster.Complete}, snapshot.Coverage(cluster.NodeMetrics))
		nodes := cluster.NodeMetrics.All(snapshot)
		require.Len(t, nodes, 3)
		a, b, c := nodes[0], nodes[1], nodes[2]
		assert.Equal(t, []int64{1000, 2000, 3000, 0, 600, 199},
			[]int64{*a.BootFreeBytes, *a.SysrootFreeBytes, *a.SysrootBytes, *a.ClockAheadSeconds, *b.ClockAheadSeconds, *c.EtcdSyncMilliseconds})
		assert.Nil(t, b.BootFreeBytes)
	})

	t.Run("every query of the public graph data", func(t *testing.T) {
		public, err := load("../../../../shared/cases/upgrade/graph-data.tar.gz")
		if os.IsNotExist(err) {
			t.Skip("there is no copy of it beside the repository")
		}
		require.NoError(t, err)
		asking, outcomes := &judge{run: run, answers: map[string]answer{}}, map[string]int{}
		for _, edge := range public.edges {
			asking.evaluate(t.Context(), &cluster.Risk{}, edge.MatchingRules)
		}
		for query, result := range asking.answers {
			if result.err == nil {
				outcomes[fmt.Sprint(result.applies)]++
			} else if assert.ErrorContains(t, result.err, "gives 0 series", query) {
				outcomes["no series"]++
			}
		}
		assert.Positive(t, outcomes["true"])
		assert.Positive(t, outcomes["false"])
		t.Log(len(asking.answers), "queries:", outcomes)
	})
}
