package host

import (
	"fmt"
	"path"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/nodestate"
)

var backupOld = checks.Reason{
	Name: "EtcdBackupOld", Severity: checks.Block,
	Doc: "Before an upgrade, no master has a recent backup of etcd in the directory that the policy names.",
	Fix: "Take a backup on one master.",
}

// checkBackups is content with one master's backup, since one restores the cluster.
func (c *hostCheck) checkBackups() {
	dir := c.Settings.EtcdBackups
	if dir == "" || c.Scope.Phase != checks.Pre || c.Scope.To == "" {
		return
	}
	var (
		newest         cluster.EtcdBackups
		holder         string
		seen, unlooked []string
	)
	for _, node := range cluster.Nodes.All(c.Snapshot) {
		facts := cluster.NodeFacts.Get(c.Snapshot, "", node.Name)
		switch {
		case !cluster.ControlPlane(node):
		case facts == nil || facts.Host == nil || facts.Host.EtcdBackups == nil || path.Clean(facts.Host.EtcdBackups.Directory) != path.Clean(dir):
			unlooked = append(unlooked, node.Name)
		default:
			seen = append(seen, node.Name)
			if facts.Host.EtcdBackups.TakenAt.After(newest.TakenAt.Time) {
				newest, holder = *facts.Host.EtcdBackups, node.Name
			}
		}
	}
	age := c.Snapshot.Age(newest.TakenAt.Time)
	switch {
	case holder != "" && age <= c.Settings.EtcdBackupAge:
	case len(unlooked) > 0:
		c.Unknown(checks.Gap{
			Kind: cluster.NodeFacts.Info().ID, Cause: fmt.Sprintf("%s: the facts do not say what backups %s holds", checks.List(unlooked), dir),
			Remedy: checks.Advise("Use --probe, or gather the facts again on the masters with this:", checks.Command("flightgate", "probe", "--etcd-backups", dir)),
		})
	case len(seen) > 0:
		message := fmt.Sprintf("no master has a backup of etcd in %s", dir)
		if holder != "" {
			message = fmt.Sprintf("the newest backup of etcd, %s on %s, is %s old, and the policy allows %s", newest.Newest, holder, checks.Duration(age), checks.Duration(c.Settings.EtcdBackupAge))
		}
		c.Report(backupOld, checks.Finding{
			Object: cluster.NodeRef(seen[0]), Identity: dir, Message: message,
			Fix: checks.Advise(backupOld.Fix, nodestate.OnHost(seen[0], "/usr/local/bin/cluster-backup.sh", dir)),
		})
	}
}
