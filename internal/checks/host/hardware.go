package host

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

var (
	moduleMissing = checks.Reason{
		Name: "ModuleMissing", Severity: checks.Warn,
		Doc: "The change has a kernel module loaded at boot that the node's kernel does not have. systemd goes on without it. It is not judged when the kernel changes too.",
		Fix: "Correct the module's name. One that the kernel does not ship needs Kernel Module Management or a layered image.",
	}
	pciDeviceMissing = checks.Reason{
		Name: "PCIDeviceMissing", Severity: checks.Warn,
		Doc: "The change gives vfio-pci or pci-stub the ID of a device that no node of the pool has, so it binds nothing.",
		Fix: "Give the ID that the node shows for the device.",
	}
)

func (n *nodeCheck) checkHardware() {
	if n.change == nil {
		return
	}
	for _, module := range n.change.Modules {
		if !n.newOS() && n.facts.Modules.Lacks(module) {
			n.report(moduleMissing, checks.Finding{Identity: module, Message: fmt.Sprintf("the change loads the module %s, which this node's kernel does not have", module)})
		}
	}
	// Often only some nodes of a pool have the card, and one finding says that none does.
	if len(n.change.PCIDevices) == 0 || n.devicesJudged[n.pool.Name] {
		return
	}
	n.devicesJudged[n.pool.Name] = true
	for _, id := range n.change.PCIDevices {
		if !slices.ContainsFunc(n.pool.Nodes, func(node *corev1.Node) bool {
			facts := cluster.NodeFacts.Get(n.Snapshot, "", node.Name)
			return facts == nil || facts.Host == nil || !facts.Host.PCIDevices.Lacks(id)
		}) {
			n.report(pciDeviceMissing, checks.Finding{
				Identity: id, Fix: n.fix(pciDeviceMissing.Fix, "lspci", "-nn"),
				Message: fmt.Sprintf("the change binds the PCI device %s, which no node of pool %s has", id, n.pool.Name),
			})
		}
	}
}
