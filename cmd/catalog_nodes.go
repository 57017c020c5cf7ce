package cmd

import (
	"example.com/flightgate/checks"
	"example.com/flightgate/checks/cni"
	"example.com/flightgate/checks/csr"
	"example.com/flightgate/checks/etcd"
	"example.com/flightgate/checks/machines"
	"example.com/flightgate/checks/nodes"
	"example.com/flightgate/checks/pods"
	"example.com/flightgate/checks/pools"
	"example.com/flightgate/checks/regressions"
	"example.com/flightgate/checks/storage"
	"example.com/flightgate/checks/taints"
)

func nodeChecks() []checks.Check {
	return []checks.Check{
		cni.Check, taints.Check, csr.Check, nodes.Check, machines.Check, pools.Check, etcd.Check, pods.Check, storage.Check, regressions.Check,
	}
}
