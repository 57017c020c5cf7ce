// Package alerts reports the alerts that are firing.
package alerts

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/update"
)

var firing = checks.Reason{
	Name: "CriticalAlert", Severity: checks.Block,
	Doc: "A critical alert is firing. It warns when it is about a user's namespace, or only about nodes that this rollout does not touch.",
	Fix: "Follow the alert's runbook. To accept it, waive it by name.",
}

// Check asks whether critical alerts are firing.
var Check = checks.Check{
	ID: "alerts", Category: "platform",
	Question: "Are critical alerts firing?",
	Doc: `Asks the cluster's Thanos Querier, through its route and with the caller's bearer token, for the alerts of severity
` + "`critical`" + ` that are firing, and before an upgrade for the warnings too. Pending alerts do not count. Silences are Alertmanager's and are not read: use a waiver.
A must-gather, an Insights archive and a snapshot hold the alerts of their time, and those are judged.

It is skipped, with the reason, where there is no monitoring, where the credentials cannot reach it (a client certificate, or no
` + "`cluster-monitoring-view`" + `), and on a dump that holds none. The headline names the last two. ` + "`requireAlerts: true`" + ` makes all three unknown.
Monitoring that is there and does not answer is always unknown.`,
	Reasons: []checks.Reason{firing, beforeUpdate, otherWarnings},
	Uses:    []cluster.Kind{cluster.Alerts, cluster.Nodes, cluster.ClusterVersions},
	Run:     run,
}

// roots names the check that explains an alert, by the start of the alert's name.
var roots = [][2]string{
	{"etcd", "etcd"}, {"MCCDrain", "drain"}, {"MCD", "pools"}, {"PodDisruptionBudget", "drain"}, {"ClusterOperator", "operators"},
}

func run(pass *checks.Pass) error {
	switch coverage := pass.Snapshot.Coverage(cluster.Alerts); coverage.State {
	case cluster.Missing:
		cause := "the alerts were not collected"
		if slices.ContainsFunc(pass.Snapshot.Kinds(), func(kind cluster.Kind) bool { return kind.Info().ID == cluster.Alerts.Info().ID }) {
			cause += update.Because("", coverage.Cause)
		}
		unread(pass, cause, "run against the live cluster, or save it with `flightgate snapshot`")
	case cluster.NotServed:
		unread(pass, cmp.Or(coverage.Cause, "the cluster has no monitoring"), coverage.Remedy)
	default:
		pass.Need(cluster.Alerts)
	}
	patience := update.PatienceOf(pass)
	for _, alert := range cluster.Alerts.All(pass.Snapshot) {
		if !alert.Warning && (!pass.Scope.Underway || !patience.Covers(alert.CreationTimestamp.Time)) {
			report(pass, firing, alert)
		}
	}
	if update.Ahead(pass) && !pass.Scope.Underway {
		reportWarnings(pass)
	}
	return nil
}

func unread(pass *checks.Pass, cause, remedy string) {
	if pass.Settings.RequireAlerts {
		pass.Unknown(checks.Gap{Kind: cluster.Alerts.Info().ID, Cause: cause + ", and the policy requires alerts", Remedy: checks.Advise(cmp.Or(remedy, "set requireAlerts to false"))})
	} else if remedy != "" && pass.Snapshot.Coverage(cluster.Alerts).State == cluster.NotServed {
		// Monitoring is there, and closed to these credentials.
		pass.SkipUnread(cause + "; " + remedy)
	} else if remedy != "" {
		pass.Caveat(checks.Caveat{Subject: "alerts"})
		pass.Skip(cause + "; " + remedy)
	} else {
		pass.Skip(cause)
	}
}

var openConsole = checks.Advise("Open it in the console, under Observe, Alerting:", "oc whoami --show-console")

func ofUsers(alert *cluster.Alert) bool {
	return alert.Namespace != "" && alert.Namespace != "default" && !cluster.PlatformNamespace(alert.Namespace)
}

func report(pass *checks.Pass, reason checks.Reason, alert *cluster.Alert) {
	ref := cluster.Alerts.Ref(alert)
	finding := checks.Finding{Object: ref, Identity: ref.String(), Fix: openConsole}
	var where string
	if alert.Namespace != "" {
		where = " in " + alert.Namespace
	}
	if len(alert.Nodes) > 0 {
		where += " on " + checks.List(alert.Nodes)
	} else if alert.Instances > 1 {
		where += fmt.Sprintf(" (%d instances)", alert.Instances)
	}
	finding.Message = alert.Name + " has been firing" + update.For(pass.Snapshot, alert.CreationTimestamp.Time) + where + update.Because("", alert.Summary)
	if alert.Runbook != "" {
		finding.Fix = checks.Advise("Runbook: "+alert.Runbook, finding.Fix)
	}
	if alert.Warning || ofUsers(alert) {
		finding.Severity = checks.Warn
	} else if len(alert.Nodes) > 0 && !slices.ContainsFunc(alert.Nodes, pass.Rolls) {
		// A node that was not collected may be one that rolls.
		pass.Need(cluster.Nodes)
		finding.Severity = checks.Warn
	}
	if len(alert.Nodes) == 1 {
		finding.Node = alert.Nodes[0]
		finding.Causes = []checks.Cause{{Check: "nodes", Node: finding.Node}}
	}
	for _, root := range roots {
		if strings.HasPrefix(alert.Name, root[0]) {
			finding.Causes = append(finding.Causes, checks.Cause{Check: root[1]})
		}
	}
	pass.Report(reason, finding)
}
