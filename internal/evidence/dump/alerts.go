package dump

import (
	"io"
	"slices"
	"strings"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/evidence/alerts"
)

var alertKind = groupKind(cluster.Alerts.Info())

// alertFiles are where bundles keep the firing alerts, below their root. A must-gather used the second path until 4.9.
var alertFiles = map[string]layout{
	"monitoring/prometheus/rules.json": mustGather,
	"monitoring/alerts.json":           mustGather,
	"config/alerts.json":               insights,
}

func alertsPlace(parts []string) place {
	if layout, found := alertFiles[strings.Join(parts, "/")]; found {
		return place{layout: layout, kind: alertKind, extent: wholeKind}
	}
	return place{}
}

// strayAlerts reports whether a file has the path of a bundle's alerts and no bundle around it.
func (r *records) strayAlerts(f *file) bool {
	return f.place.kind == alertKind && !f.named && r.roots[f.place.root] != f.place.layout
}

// readAlerts emits a file that holds monitoring's own answer, and no Kubernetes objects.
func (w *walker) readAlerts(f *file, stream io.Reader) error {
	decode := alerts.DecodePrometheus
	if f.place.layout == insights {
		decode = alerts.DecodeAlertmanager
	}
	alerts, problem := decode(io.LimitReader(w.meter.text(stream), alerts.MaxResponse))
	result := found{kind: alertKind}
	if slices.Contains(w.kinds.wanted[alertKind.Kind], cluster.Kind(cluster.Alerts)) {
		for _, alert := range alerts {
			result.objects = append(result.objects, kindObject{cluster.Alerts, alert})
		}
	}
	if err := w.emit(&piece{file: f, role: decoded, found: []found{result}}); err != nil {
		return err
	}
	return w.finish(f, problem)
}
