package cmd

import (
	"example.com/flightgate/checks"
	"example.com/flightgate/checks/alerts"
	"example.com/flightgate/checks/apis"
	"example.com/flightgate/checks/cni"
	"example.com/flightgate/checks/csr"
	"example.com/flightgate/checks/disruption"
	"example.com/flightgate/checks/drain"
	"example.com/flightgate/checks/etcd"
	"example.com/flightgate/checks/host"
	"example.com/flightgate/checks/images"
	"example.com/flightgate/checks/machineconfig"
	"example.com/flightgate/checks/machines"
	"example.com/flightgate/checks/nfs"
	"example.com/flightgate/checks/nodes"
	"example.com/flightgate/checks/olm"
	"example.com/flightgate/checks/operators"
	"example.com/flightgate/checks/pods"
	"example.com/flightgate/checks/pools"
	"example.com/flightgate/checks/regressions"
	"example.com/flightgate/checks/storage"
	"example.com/flightgate/checks/taints"
	versioncheck "example.com/flightgate/checks/version"
	"example.com/flightgate/checks/webhooks"
)

// builtInChecks lists the checks in the order of the report: the nodes, what runs on them, the platform, and what changed.
func builtInChecks() []checks.Check {
	return []checks.Check{
		cni.Check, taints.Check, csr.Check, nodes.Check, host.Check, images.Check, machines.Check,
		drain.Check, nfs.Check, disruption.Check, pods.Check, storage.Check, webhooks.Check,
		pools.Check, machineconfig.Check, etcd.Check, operators.Check, versioncheck.Check, apis.Check, olm.Check, alerts.Check,
		regressions.Check,
	}
}
