package cmd

import (
	"example.com/flightgate/checks"
	"example.com/flightgate/internal/checks/alerts"
	"example.com/flightgate/internal/checks/apis"
	"example.com/flightgate/internal/checks/cni"
	"example.com/flightgate/internal/checks/csr"
	"example.com/flightgate/internal/checks/disruption"
	"example.com/flightgate/internal/checks/drain"
	"example.com/flightgate/internal/checks/etcd"
	"example.com/flightgate/internal/checks/host"
	"example.com/flightgate/internal/checks/images"
	"example.com/flightgate/internal/checks/machineconfig"
	"example.com/flightgate/internal/checks/machines"
	"example.com/flightgate/internal/checks/nfs"
	"example.com/flightgate/internal/checks/nodes"
	"example.com/flightgate/internal/checks/olm"
	"example.com/flightgate/internal/checks/operators"
	"example.com/flightgate/internal/checks/pods"
	"example.com/flightgate/internal/checks/pools"
	"example.com/flightgate/internal/checks/regressions"
	"example.com/flightgate/internal/checks/storage"
	"example.com/flightgate/internal/checks/taints"
	versioncheck "example.com/flightgate/internal/checks/version"
	"example.com/flightgate/internal/checks/webhooks"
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
