package guard

import (
	"net/http"
	"sync/atomic"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// metrics is what guard tells Prometheus and the kubelet. Only the leader has series for pools.
type metrics struct {
	registry                 *prometheus.Registry
	leader, standingDown     prometheus.Gauge
	closed, refused, heldFor *prometheus.GaugeVec
	rollouts                 *prometheus.CounterVec
	// unreachable is set while the leader cannot read the cluster.
	unreachable atomic.Bool
}

func newMetrics() *metrics {
	registry := prometheus.NewRegistry()
	factory := promauto.With(registry)
	options := func(name, help string) prometheus.GaugeOpts {
		return prometheus.GaugeOpts{Namespace: "flightgate", Subsystem: "guard", Name: name, Help: help}
	}
	byPool := []string{"pool"}
	return &metrics{
		registry:     registry,
		leader:       factory.NewGauge(options("leader", "1 on the replica that acts.")),
		standingDown: factory.NewGauge(options("standing_down", "1 during a cluster upgrade, in which guard holds its pools and starts no rollout.")),
		closed:       factory.NewGaugeVec(options("pool_closed", "1 while the pool's gate is closed."), byPool),
		refused:      factory.NewGaugeVec(options("pool_refused", "1 for a pool that has opted in but cannot be held."), byPool),
		heldFor:      factory.NewGaugeVec(options("change_held_seconds", "How long a change has waited behind the pool's gate."), byPool),
		rollouts:     factory.NewCounterVec(prometheus.CounterOpts(options("rollouts_total", "Attempts at a rollout, by how they ended.")), []string{"verdict"}),
	}
}

func (m *metrics) forget(pool string) {
	for _, vector := range []*prometheus.GaugeVec{m.closed, m.refused, m.heldFor} {
		vector.DeleteLabelValues(pool)
	}
}

func (m *metrics) handler(healthy func(*http.Request) error) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{}))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, request *http.Request) {
		if err := healthy(request); err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
		}
	})
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, _ *http.Request) {
		if m.unreachable.Load() {
			http.Error(w, "the cluster cannot be read", http.StatusServiceUnavailable)
		}
	})
	return mux
}

func flag(set bool) float64 {
	if set {
		return 1
	}
	return 0
}
