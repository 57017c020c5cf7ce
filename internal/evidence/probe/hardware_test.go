package probe

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/probeplan"
)

func TestModulesAndPCIDevicesAreListedOrAnswered(t *testing.T) {
	node := tree(plant(t, files{
		"usr/lib/modules/5.14/modules.dep":     "kernel/drivers/vfio/vfio-pci.ko.xz: kernel/drivers/vfio/vfio.ko.xz\n",
		"usr/lib/modules/5.14/modules.builtin": "kernel/net/unix.ko\n",
		"usr/lib/modules/5.14/modules.alias":   "alias pci:v*d* vfio_pci\nalias fs-xfs xfs\n",
		"etc/modprobe.d/a.conf":                "alias bond0 bonding\n",
		"sys/bus/pci/devices/0/vendor":         "0x10de\n",
		"sys/bus/pci/devices/0/device":         "0x1eb8\n",
	}))
	whole := node.hostFacts(t.Context(), probeplan.HostRequest{})
	assert.Equal(t, cluster.NameList{All: "bond0 fs_xfs unix vfio_pci"}, whole.Modules)
	assert.Equal(t, cluster.NameList{All: "10de:1eb8"}, whole.PCIDevices)

	asked := node.hostFacts(t.Context(), probeplan.HostRequest{OnlyPaths: true, Modules: []string{"unix", "zfs"}, PCIDevices: []string{"10de:1eb8", "10de:0001"}})
	assert.Equal(t, cluster.NameList{Absent: []string{"zfs"}}, asked.Modules)
	assert.Equal(t, cluster.NameList{Absent: []string{"10de:0001"}}, asked.PCIDevices)

	blank := tree(plant(t, files{})).hostFacts(t.Context(), probeplan.HostRequest{})
	assert.False(t, blank.Modules.Lacks("zfs") || blank.PCIDevices.Lacks("10de:0001"), "with no list, nothing is known to be absent")
}
