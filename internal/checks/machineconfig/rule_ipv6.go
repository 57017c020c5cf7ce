package machineconfig

import (
	"fmt"
	"slices"
	"strings"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/nodeconfig"
)

var ipv6Disabled = checks.Reason{
	Name: "IPv6Disabled", Severity: checks.Block,
	Doc: "The change takes IPv6 out of the kernel. OVN-Kubernetes needs it even on an IPv4 cluster, and the node comes back with no pod network. Switching it off by sysctl blocks only where pods have IPv6 addresses.",
	Fix: "Leave IPv6 in the kernel, and switch it off for each connection in NetworkManager.",
}

const disableIPv6 = "ipv6.disable=1"

func checkIPv6(u *update) {
	severity, why, podsHaveIPv6 := u.needOfIPv6()
	if severity == "" {
		return
	}
	if slices.Contains(u.diff.KernelArguments, nodeconfig.Entry{Name: disableIPv6, Action: nodeconfig.Added}) {
		at := u.itemAt("kernelArguments", disableIPv6, func(spec mcfgv1.MachineConfigSpec) []string { return spec.KernelArguments })
		u.report(at, problem{reason: ipv6Disabled, severity: severity, message: fmt.Sprintf("the kernel argument %s takes IPv6 away, %s", disableIPv6, why)})
	}
	if !podsHaveIPv6 {
		severity = checks.Warn
	}
	for file := range u.newFiles() {
		if file.Facts().NoIPv6 && !u.was.File(file.Path).Facts().NoIPv6 {
			u.report(u.fileAt(file.Path, "", "contents"), problem{
				reason: ipv6Disabled, severity: severity, about: file.Path, message: fmt.Sprintf("%s sets disable_ipv6, %s", file.Path, why),
			})
		}
	}
}

// needOfIPv6 returns no severity for a cluster that is known to do without.
func (u *update) needOfIPv6() (severity checks.Severity, why string, podsHaveIPv6 bool) {
	const underOVN = "and OVN-Kubernetes needs it even on an IPv4 cluster"
	network := cluster.Networks.Get(u.Snapshot, "", "cluster")
	if network == nil {
		// OVN-Kubernetes is the usual plug-in, and the only one of OpenShift's own from 4.17.
		if u.offline || cluster.Namespaces.Get(u.Snapshot, "", "openshift-ovn-kubernetes") != nil {
			return checks.Block, underOVN, false
		}
		return checks.Warn, underOVN, false
	}
	for _, entry := range network.Spec.ClusterNetwork {
		if strings.Contains(entry.CIDR, ":") {
			return checks.Block, "and the cluster's pods have IPv6 addresses", true
		}
	}
	if network.Spec.NetworkType == "OVNKubernetes" || network.Status.NetworkType == "OVNKubernetes" {
		return checks.Block, underOVN, false
	}
	return "", "", false
}
