package monitoring

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/cluster"
)

// instance is one alert of Prometheus's /api/v1/alerts.
type instance struct {
	Labels, Annotations map[string]string
	State               string
	ActiveAt            time.Time
}

// decodeCritical keeps the critical alerts that are firing, one for each name and namespace.
func decodeCritical(body io.Reader) ([]*cluster.Alert, error) {
	var answer struct {
		Status, Error string
		Warnings      []string
		Data          struct{ Alerts []instance }
	}
	if err := json.NewDecoder(body).Decode(&answer); err != nil {
		return nil, fmt.Errorf("the answer is not a list of alerts: %w", err)
	}
	if answer.Status != "success" {
		return nil, fmt.Errorf("the answer has status %q: %s", answer.Status, answer.Error)
	}
	groups := map[[2]string][]instance{}
	for _, alert := range answer.Data.Alerts {
		if alert.State == "firing" && alert.Labels["severity"] == "critical" {
			key := [2]string{alert.Labels["namespace"], alert.Labels["alertname"]}
			groups[key] = append(groups[key], alert)
		}
	}
	alerts := make([]*cluster.Alert, 0, len(groups))
	for _, group := range groups {
		alerts = append(alerts, merge(group))
	}
	// Thanos answers with what it has when a Prometheus is out of reach, and says so here.
	if len(answer.Warnings) > 0 {
		return alerts, fmt.Errorf("the answer is partial: %s", answer.Warnings[0])
	}
	return alerts, nil
}

func merge(group []instance) *cluster.Alert {
	oldest := slices.MinFunc(group, func(a, b instance) int { return a.ActiveAt.Compare(b.ActiveAt) })
	notes := oldest.Annotations
	alert := &cluster.Alert{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: oldest.Labels["namespace"], Name: oldest.Labels["alertname"], Labels: maps.Clone(oldest.Labels),
			// A saved snapshot holds whole seconds.
			CreationTimestamp: metav1.NewTime(oldest.ActiveAt.Truncate(time.Second)),
		},
		Instances: len(group), Summary: cmp.Or(notes["summary"], notes["message"], notes["description"]), Runbook: notes["runbook_url"],
	}
	for _, member := range group {
		maps.DeleteFunc(alert.Labels, func(key, value string) bool { return member.Labels[key] != value })
		alert.Nodes = append(alert.Nodes, member.Labels["node"])
	}
	slices.Sort(alert.Nodes)
	if alert.Nodes = slices.Compact(alert.Nodes); alert.Nodes[0] == "" {
		alert.Nodes = nil
	}
	return alert
}
