package etcd

import (
	"fmt"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// slowSync, in milliseconds, is a tenth of the level at which the platform's own alert starts to warn.
const slowSync = 50

var slowDisk = checks.Reason{
	Name: "SlowDisk", Severity: checks.Warn,
	Doc: "Monitoring shows that one in a hundred of a member's disk syncs took over 50 ms in the last hour. With a master down every write waits for it, and an update loads the disk further.",
	Fix: "Find what else uses the master's disk, or give etcd a faster one.",
}

// checkDisks is for a rollout that reboots masters.
func checkDisks(pass *checks.Pass) {
	if pass.Scope.Phase != checks.Pre || pass.Scope.Underway {
		return
	}
	if pass.Scope.To != "" && pass.Settings.EtcdBackups == "" {
		pass.Note("No backup of etcd was looked for: set host.etcdBackups in the policy.")
	}
	for _, metrics := range cluster.NodeMetrics.All(pass.Snapshot) {
		if took := metrics.EtcdSyncMilliseconds; took != nil && *took > slowSync {
			pass.Report(slowDisk, checks.Finding{
				Node: metrics.Name, Object: cluster.NodeRef(metrics.Name),
				Message: fmt.Sprintf("etcd on %s took %d ms to sync its log, at the 99th percentile of the last hour", metrics.Name, *took),
			})
		}
	}
}
