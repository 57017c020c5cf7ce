package alerts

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

// MaxResponse is the most that is read of one answer.
const MaxResponse = 64 << 20

// insightsLimit is the count at which the Insights operator cuts its list of alerts.
const insightsLimit = 1000

// instance is one alert as Prometheus states it.
type instance struct {
	Labels, Annotations map[string]string
	State               string
	ActiveAt            time.Time
}

// DecodePrometheus reads an answer of /api/v1/alerts or /api/v1/rules, and keeps the alerts of note that are firing.
// A partial answer gives both alerts and an error.
func DecodePrometheus(body io.Reader) ([]*cluster.Alert, error) {
	var answer struct {
		Status, Error string
		Warnings      []string
		Data          struct {
			Alerts []instance
			Groups []struct{ Rules []struct{ Alerts []instance } }
		}
	}
	if err := json.NewDecoder(body).Decode(&answer); err != nil {
		return nil, fmt.Errorf("the answer is not a list of alerts: %w", err)
	}
	if answer.Status != "success" {
		return nil, fmt.Errorf("the answer has status %q: %s", answer.Status, answer.Error)
	}
	instances := answer.Data.Alerts
	for _, group := range answer.Data.Groups {
		for _, rule := range group.Rules {
			instances = append(instances, rule.Alerts...)
		}
	}
	// Thanos answers with what it has when a Prometheus is out of reach, and says so here.
	if len(answer.Warnings) > 0 {
		return firingOf(instances), fmt.Errorf("the answer is partial: %s", answer.Warnings[0])
	}
	return firingOf(instances), nil
}

// DecodeAlertmanager reads Alertmanager's /api/v2/alerts as an Insights archive keeps it. All of those are firing,
// and one that is silenced counts, as it does on a live cluster.
func DecodeAlertmanager(body io.Reader) ([]*cluster.Alert, error) {
	var answer []struct {
		Labels, Annotations map[string]string
		StartsAt            time.Time
	}
	if err := json.NewDecoder(body).Decode(&answer); err != nil {
		return nil, fmt.Errorf("the answer is not a list of alerts: %w", err)
	}
	var instances []instance
	for _, alert := range answer {
		instances = append(instances, instance{Labels: alert.Labels, Annotations: alert.Annotations, State: "firing", ActiveAt: alert.StartsAt})
	}
	if len(answer) == insightsLimit {
		return firingOf(instances), fmt.Errorf("the list stops at %d alerts", insightsLimit)
	}
	return firingOf(instances), nil
}

// rank is 0 for an alert that is not kept.
func (i instance) rank() int {
	switch {
	case i.State != "firing":
	case i.Labels["severity"] == "critical":
		return 3
	case cluster.AlertBearsOnUpdates(i.Labels["alertname"], i.Labels):
		return 2
	case i.Labels["severity"] == "warning":
		return 1
	}
	return 0
}

// firingOf gives one alert for each name and namespace, made of its gravest instances.
func firingOf(instances []instance) []*cluster.Alert {
	groups := map[[2]string][]instance{}
	for _, alert := range instances {
		key := [2]string{alert.Labels["namespace"], alert.Labels["alertname"]}
		switch group := groups[key]; {
		case alert.rank() == 0:
		case group == nil || alert.rank() > group[0].rank():
			groups[key] = []instance{alert}
		case alert.rank() == group[0].rank():
			groups[key] = append(group, alert)
		}
	}
	alerts := make([]*cluster.Alert, 0, len(groups))
	for _, group := range groups {
		alerts = append(alerts, merge(group))
	}
	return alerts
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
		Warning:   oldest.Labels["severity"] != "critical",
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
