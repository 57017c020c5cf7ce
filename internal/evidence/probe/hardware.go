package probe

import (
	"errors"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/nodeconfig/nodefile"
)

const (
	modulesDir    = "/usr/lib/modules"
	pciDevicesDir = "/sys/bus/pci/devices"
)

// modules reads the indexes of every installed kernel, of which CoreOS has one.
func (h *host) modules() (setFacts, error) {
	if h.request.OnlyPaths && len(h.request.Modules) == 0 {
		return nil, nil
	}
	kernels, _ := at(h.tree, modulesDir, os.ReadDir) // Without an index nothing is known to be absent.
	names := map[string]bool{}
	var failures error
	read := func(file string, note func(words []string)) {
		text, err := h.text(file)
		failures = errors.Join(failures, err)
		for line := range strings.Lines(text) {
			if words := strings.Fields(line); len(words) > 0 {
				note(words)
			}
		}
	}
	module := func(words []string) {
		name, _, _ := strings.Cut(path.Base(words[0]), ".ko")
		names[nodefile.ModuleKey(name)] = true
	}
	// modprobe also takes these names.
	alias := func(words []string) {
		if len(words) > 2 && (words[0] == "alias" || words[0] == "install") && !strings.ContainsAny(words[1], ":*") {
			names[nodefile.ModuleKey(words[1])] = true
		}
	}
	for _, kernel := range kernels {
		if dir := path.Join(modulesDir, kernel.Name()); h.exists(dir + "/modules.dep") {
			read(dir+"/modules.dep", module)
			read(dir+"/modules.builtin", module)
			read(dir+"/modules.alias", alias)
		}
	}
	if len(names) == 0 {
		return nil, nil
	}
	for _, dir := range []string{"/etc/modprobe.d", "/usr/lib/modprobe.d"} {
		files, _ := at(h.tree, dir, os.ReadDir)
		for _, file := range files {
			if path.Ext(file.Name()) == ".conf" {
				read(path.Join(dir, file.Name()), alias)
			}
		}
	}
	// Only a warning rests on this, so a file that cannot be read is no gap.
	if failures != nil {
		return nil, nil
	}
	return func(facts *cluster.HostFacts) { facts.Modules = h.nameList(names, h.request.Modules) }, nil
}

func (h *host) pciDevices() (setFacts, error) {
	if h.request.OnlyPaths && len(h.request.PCIDevices) == 0 {
		return nil, nil
	}
	devices, _ := at(h.tree, pciDevicesDir, os.ReadDir) // A disk that no kernel is running on has none.
	ids := map[string]bool{}
	for _, device := range devices {
		id := func(file string) string {
			text, _ := h.text(path.Join(pciDevicesDir, device.Name(), file))
			return strings.TrimPrefix(strings.TrimSpace(text), "0x")
		}
		vendor, model := id("vendor"), id("device")
		if vendor == "" || model == "" {
			return nil, nil
		}
		ids[vendor+":"+model] = true
	}
	if len(ids) == 0 {
		return nil, nil
	}
	return func(facts *cluster.HostFacts) { facts.PCIDevices = h.nameList(ids, h.request.PCIDevices) }, nil
}

// nameList answers only what was asked where the change is known, since a pod's answer has little room.
func (h *host) nameList(present map[string]bool, asked []string) cluster.NameList {
	if !h.request.OnlyPaths {
		return cluster.NameList{All: strings.Join(slices.Sorted(maps.Keys(present)), " ")}
	}
	return cluster.NameList{Absent: slices.DeleteFunc(slices.Clone(asked), func(name string) bool { return present[name] })}
}
