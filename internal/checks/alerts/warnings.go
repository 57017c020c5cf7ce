package alerts

import (
	"slices"
	"strings"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

var (
	beforeUpdate = checks.Reason{
		Name: "UpdateAlert", Severity: checks.Warn,
		Doc: "Before an upgrade, an alert is firing that `oc adm upgrade recommend` reports: one with the label `openShiftUpdatePrecheck`, or one about budgets, waiting containers, nodes or virtual machines.",
		Fix: "Follow the alert's runbook. To accept it, waive it by name.",
	}
	otherWarnings = checks.Reason{
		Name: "PlatformWarnings", Severity: checks.Warn,
		Doc: "Before an upgrade, other alerts of severity `warning` are firing in the platform's namespaces. One finding names them all.",
		Fix: "Read them before the upgrade adds its own.",
	}
)

// reportWarnings is for the alerts that are not critical.
func reportWarnings(pass *checks.Pass) {
	var others []string
	for _, alert := range cluster.Alerts.All(pass.Snapshot) {
		switch {
		case !alert.Warning:
		case cluster.AlertBearsOnUpdates(alert.Name, alert.Labels):
			report(pass, beforeUpdate, alert)
		case !ofUsers(alert):
			others = append(others, alert.Name)
		}
	}
	if others = slices.Compact(slices.Sorted(slices.Values(others))); len(others) > 0 {
		pass.Report(otherWarnings, checks.Finding{
			Object: cluster.Ref{Kind: "ClusterVersion", Name: "version"}, Fix: openConsole,
			Message: "the platform has " + checks.Count(len(others), "other warning") + " firing: " + strings.Join(others, ", "),
		})
	}
}
