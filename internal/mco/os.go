package mco

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"
)

// CurrentConfigFile is where the daemon keeps the config that it last applied.
const CurrentConfigFile = "/etc/machine-config-daemon/currentconfig"

var enterpriseLinux10 = regexp.MustCompile(`CoreOS 1\d\.`)

// DropsRunc reports whether every node of a release runs Enterprise Linux 10 or later, unless its pool names another stream.
func DropsRunc(release Release) bool { return release.OKD && release.Since(20) }

// OSStream names the stream of a pool, which may be nil, or returns "" for the cluster's default. A custom pool takes the workers'.
func OSStream(pool *mcfgv1.MachineConfigPool, pools []*mcfgv1.MachineConfigPool) string {
	if pool == nil {
		return ""
	}
	stream := pool.Spec.OSImageStream.Name
	for _, other := range pools {
		if other.Name == "worker" && pool.Name != "master" && pool.Name != "arbiter" {
			stream = cmp.Or(stream, other.Spec.OSImageStream.Name)
		}
	}
	return stream
}

// LacksRunc reports whether a pool's nodes run Enterprise Linux 10 or later on a release. That has crun alone.
func LacksRunc(release Release, stream string, nodes []*corev1.Node) bool {
	if stream != "" {
		return strings.HasSuffix(stream, "-10")
	}
	return DropsRunc(release) || slices.ContainsFunc(nodes, func(node *corev1.Node) bool {
		return enterpriseLinux10.MatchString(node.Status.NodeInfo.OSImage)
	})
}

// KeepsRunc reports whether a MachineConfig is one by which MCO itself has kept a cluster on runc.
func KeepsRunc(config string) bool {
	const suffix = "-generated-crio-default-container-runtime"
	return config == "00-override-master"+suffix || config == "00-override-worker"+suffix
}

// extensionPackages gives the packages of each extension that has not just one of its own name.
var extensionPackages = map[string]*regexp.Regexp{
	"ipsec":                regexp.MustCompile(`^(NetworkManager-libreswan|libreswan|openvswitch.*-ipsec)$`),
	"kerberos":             regexp.MustCompile(`^(krb5-workstation|libkadm5)$`),
	"kernel-devel":         regexp.MustCompile(`^kernel-(.*devel|headers)$`),
	"sandboxed-containers": regexp.MustCompile(`^kata-containers$`),
	"two-node-ha":          regexp.MustCompile(`^(pacemaker|pcs|fence-agents-all)$`),
	"wasm":                 regexp.MustCompile(`^crun-wasm$`),
}

// extensionUnits gives the extension whose packages bring a unit.
var extensionUnits = map[string]string{
	"usbguard.service": "usbguard", "ipsec.service": "ipsec", "kata-osbuilder-generate.service": "sandboxed-containers",
	"sysstat.service": "sysstat", "sysstat-collect.timer": "sysstat", "sysstat-summary.timer": "sysstat",
	"pcsd.service": "two-node-ha", "pacemaker.service": "two-node-ha", "corosync.service": "two-node-ha",
}

// ExtensionOf names the extension without which a node does not have a unit, or returns "".
func ExtensionOf(unit string) string { return extensionUnits[unit] }

var releasePrograms = regexp.MustCompile(`^/usr/local/s?bin/(kubenswrapper|mco-hostname|update-dns-server|(aws|openstack)-(kubelet|afterburn)-\w+|` +
	`(configure-ovs|configure-ip-forwarding|ipsec-connect-wait|mtu-migration|nm-clean-initrd-state|nmstate-configuration|recover-kubeconfig|` +
	`resolv-prepender|vsphere-hostname|wait-for-br-ex-up|wait-for-node-ip|wait-for-primary-ip|dynamic-system-reserved-calc|cluster-backup)\.sh)$`)

// ReleaseProgram reports whether a release itself puts a program in /usr/local.
func ReleaseProgram(path string) bool { return releasePrograms.MatchString(path) }

// ExplainsPackage reports whether the daemon itself layers or removes a package, for some extensions or a kernel type.
func ExplainsPackage(extensions []string, kernelType, name string) bool {
	if cmp.Or(kernelType, "default") != "default" && (name == "kernel" || strings.HasPrefix(name, "kernel-")) {
		return true
	}
	return slices.ContainsFunc(extensions, func(extension string) bool {
		return extension == name || extensionPackages[extension] != nil && extensionPackages[extension].MatchString(name)
	})
}

// CPULevel is the x86-64 level that CoreOS needs on a release, and in a stream.
func CPULevel(release Release, stream string) int {
	switch {
	case LacksRunc(release, stream, nil):
		return 3
	case release.Since(16) || release.Since(13) && !release.OKD:
		return 2
	}
	return 1
}
