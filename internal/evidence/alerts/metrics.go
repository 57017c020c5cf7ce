package alerts

import (
	"context"
	"math"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/evidence"
)

// clockOffset is each node's clock against that of the Prometheus which scraped it.
const clockOffset = `node_time_seconds{job="node-exporter"} - timestamp(node_time_seconds{job="node-exporter"})`

// nodeQueries name the node in the label instance, as node-exporter's series do, or in that of etcd's pod.
var nodeQueries = []struct {
	query string
	set   func(*cluster.Metrics, *int64)
}{
	{`min by (instance) (node_filesystem_avail_bytes{job="node-exporter",mountpoint="/boot"})`, func(m *cluster.Metrics, value *int64) { m.BootFreeBytes = value }},
	{`min by (instance) (node_filesystem_avail_bytes{job="node-exporter",mountpoint="/sysroot"})`, func(m *cluster.Metrics, value *int64) { m.SysrootFreeBytes = value }},
	{`min by (instance) (node_filesystem_size_bytes{job="node-exporter",mountpoint="/sysroot"})`, func(m *cluster.Metrics, value *int64) { m.SysrootBytes = value }},
	{`avg by (instance) (` + clockOffset + `) - scalar(quantile(0.5, ` + clockOffset + `))`, func(m *cluster.Metrics, value *int64) { m.ClockAheadSeconds = value }},
	{
		`1000 * histogram_quantile(0.99, sum by (pod, le) (rate(etcd_disk_wal_fsync_duration_seconds_bucket{job="etcd"}[1h])))`,
		func(m *cluster.Metrics, value *int64) { m.EtcdSyncMilliseconds = value },
	},
}

// NodeMetrics is the evidence.Gatherer of what a live cluster's monitoring knows of the nodes. It follows Monitoring.
type NodeMetrics struct{}

// Kind is cluster.NodeMetrics.
func (NodeMetrics) Kind() cluster.Kind { return cluster.NodeMetrics }

// Gather never fails. It asks only a querier that has just given its alerts, so --skip alerts leaves monitoring alone.
func (NodeMetrics) Gather(ctx context.Context, snapshot *cluster.Snapshot, run evidence.Run) (*cluster.Snapshot, error) {
	if scope := run.Request.Scope; run.RESTConfig == nil || scope.Phase != checks.Pre || scope.Underway || snapshot.Coverage(cluster.Alerts).State != cluster.Complete {
		return snapshot, nil
	}
	builder, coverage := snapshot.Fork(), cluster.Coverage{State: cluster.Complete}
	nodes, err := readMetrics(ctx, run)
	if err != nil {
		coverage = cluster.Coverage{State: cluster.Partial, Cause: err.Error()}
	}
	builder.Cover(cluster.NodeMetrics, coverage)
	for name, metrics := range nodes {
		if cluster.Nodes.Get(snapshot, "", name) != nil {
			builder.Add(cluster.NodeMetrics, metrics)
		}
	}
	return builder.Build(snapshot.Source, snapshot.Time), nil
}

func readMetrics(ctx context.Context, run evidence.Run) (map[string]*cluster.Metrics, error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	config, err := run.RESTConfig()
	if err != nil {
		return nil, err
	}
	querier, err := Connect(ctx, config)
	if err != nil {
		return nil, err
	}
	nodes := map[string]*cluster.Metrics{}
	for _, asked := range nodeQueries {
		samples, err := querier.Query(ctx, asked.query)
		if err != nil {
			return nodes, err
		}
		for _, sample := range samples {
			name := sample.Labels["instance"]
			if name == "" {
				name = strings.TrimPrefix(sample.Labels["pod"], "etcd-")
			}
			if math.IsNaN(sample.Value) || math.IsInf(sample.Value, 0) {
				continue
			}
			if nodes[name] == nil {
				nodes[name] = &cluster.Metrics{ObjectMeta: metav1.ObjectMeta{Name: name}}
			}
			asked.set(nodes[name], new(int64(math.Round(sample.Value))))
		}
	}
	return nodes, nil
}
