package nodefile

import (
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/flightgate/internal/suggest"
)

// foreignUnits maps the units of other distributions to those that do their work on CoreOS.
var foreignUnits = map[string]string{
	"network.service": "network-online.target", "networking.service": "network-online.target",
	"systemd-networkd.service": "NetworkManager.service", "systemd-networkd-wait-online.service": "network-online.target",
	"docker.service": "crio.service", "containerd.service": "crio.service", "ssh.service": "sshd.service",
	"ntp.service": "chronyd.service", "ntpd.service": "chronyd.service", "chrony.service": "chronyd.service",
	"openvswitch-switch.service": "openvswitch.service", "open-iscsi.service": "iscsid.service", "multipath-tools.service": "multipathd.service",
	"origin-node.service": "kubelet.service", "atomic-openshift-node.service": "kubelet.service",
}

// Meant returns the unit that a name was meant for, if CoreOS has none of that name: it is another distribution's, or a
// known unit's misspelt. It returns "" for any other name, which the operating system may well have.
func (b *Boot) Meant(name string) string {
	ext := path.Ext(name)
	if b.Has(name) || ext != ".service" && ext != ".target" {
		return ""
	}
	if foreignUnits[name] != "" {
		return foreignUnits[name]
	}
	stem := strings.TrimSuffix(name, ext)
	for _, known := range b.spellable() {
		knownStem := strings.TrimSuffix(known, path.Ext(known))
		// Short names, numbered ones and systemd's own have real neighbours, as sshd has sssd.
		_, stock := stockOrder[known]
		if sameSpelling(stem, knownStem) || stock && len(knownStem) >= len("multi-user") && !strings.HasPrefix(known, "systemd-") && suggest.Slip(stem, knownStem) {
			return known
		}
	}
	return ""
}

// spellable lists the services and targets that are known to exist.
func (b *Boot) spellable() []string {
	if b.names == nil {
		b.names = slices.DeleteFunc(append(slices.Sorted(maps.Keys(stockOrder)), slices.Sorted(maps.Keys(b.units))...), func(name string) bool {
			return !b.Has(name) || path.Ext(name) != ".service" && path.Ext(name) != ".target"
		})
	}
	return b.names
}

// StockUnit reports whether every node is known to have a unit.
func StockUnit(name string) bool {
	_, stock := stockOrder[name]
	return stock || slices.Contains(stockDaemons, strings.TrimSuffix(name, ".service"))
}

// Pulled reports whether another unit of the config starts a unit, or whether it is one that the operating system has enabled.
func (b *Boot) Pulled(name string) bool {
	stem := strings.TrimSuffix(name, path.Ext(name))
	if StockUnit(name) {
		return true
	}
	for other, unit := range b.units {
		links, ext := unit.Links(), path.Ext(other)
		switch {
		case other == name:
		case links == nil, slices.Contains(links.Wants, name), slices.Contains(links.Requires, name), slices.Contains(links.Triggers, name):
			return true
		case other == stem+ext && slices.Contains([]string{".timer", ".path", ".socket", ".automount"}, ext):
			return true
		}
	}
	return false
}
