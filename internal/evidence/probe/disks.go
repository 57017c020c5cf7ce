package probe

import (
	"encoding/binary"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/nodeconfig/nodefile"
)

// mountEntry is a line of the node's mount table.
type mountEntry struct {
	point, kind, source string
	readOnly            bool
}

func (t tree) mountTable() (table []mountEntry) {
	text, _ := t.text("/proc/1/mountinfo")
	for line := range strings.Lines(text) {
		before, after, _ := strings.Cut(line, " - ")
		place, source := strings.Fields(before), strings.Fields(after)
		// The mounts of containers are many, and no update writes there.
		if len(place) < 6 || len(source) < 3 || strings.Contains(place[4], "/kubelet/pods/") || strings.Contains(place[4], "/containers/storage/") {
			continue
		}
		table = append(table, mountEntry{
			point: unescape(place[4]), kind: source[0], source: unescape(source[1]),
			readOnly: slices.Contains(strings.Split(place[5]+","+source[2], ","), "ro"),
		})
	}
	return table
}

// mountOf takes a path without links. Of two mounts at one place, the later hides the earlier.
func (h *host) mountOf(name string) (found mountEntry) {
	for _, mount := range h.mounts() {
		if under(name, mount.point) && len(mount.point) >= len(found.point) {
			found = mount
		}
	}
	return found
}

// remote reports whether touching a path could wait for a server.
func (h *host) remote(name string) bool {
	kind, _, _ := strings.Cut(h.mountOf(name).kind, ".")
	return slices.Contains([]string{"nfs", "nfs4", "cifs", "smb3", "ceph", "fuse", "autofs", "lustre", "gpfs", "9p"}, kind)
}

func (h *host) fileSystems() (setFacts, error) {
	systems := map[string]cluster.FileSystem{}
	var failures error
	for _, name := range []string{"/boot", "/sysroot", "/var"} {
		system, err := at(h.tree, name, roomAt)
		if err == nil {
			system.Features = h.newFeatures(h.mountOf(name))
			systems[name] = system
		} else if !absent(err) {
			failures = errors.Join(failures, err)
		}
	}
	return func(facts *cluster.HostFacts) { facts.FileSystems = systems }, failures
}

// newFeatures reads an ext4 superblock, where the device may be opened.
func (t tree) newFeatures(mount mountEntry) []string {
	const superblock, magicAt, compatAt, magic, orphanFile = 1024, 0x38, 0x5c, 0xef53, 0x1000
	if mount.kind != "ext4" {
		return nil
	}
	if info, err := at(t, mount.source, os.Stat); err != nil || info.Mode()&(fs.ModeNamedPipe|fs.ModeCharDevice) != 0 {
		return nil
	}
	device, err := at(t, mount.source, os.Open)
	if err != nil {
		return nil
	}
	defer func() { _ = device.Close() }()
	block := make([]byte, 128)
	if _, err := device.ReadAt(block, superblock); err != nil || binary.LittleEndian.Uint16(block[magicAt:]) != magic {
		return nil
	}
	if binary.LittleEndian.Uint32(block[compatAt:])&orphanFile != 0 {
		return []string{"orphan_file"}
	}
	return nil
}

// bootMounts lists the local devices that fstab and enabled mount units name.
func (h *host) bootMounts() (setFacts, error) {
	var mounts []cluster.BootMount
	add := func(source, what, where string, required bool) {
		if device := devicePath(what); device != "" {
			_, err := h.lstat(device)
			mounts = append(mounts, cluster.BootMount{Source: source, Device: device, Where: where, Absent: absent(err), Required: required})
		}
	}
	fstab, fstabErr := h.text("/etc/fstab")
	for line := range strings.Lines(fstab) {
		fields := append(strings.Fields(line), "", "", "", "")
		has := func(options ...string) bool {
			return slices.ContainsFunc(strings.Split(fields[3], ","), func(option string) bool { return slices.Contains(options, option) })
		}
		if !has("noauto") {
			add("/etc/fstab", unescape(fields[0]), unescape(fields[1]), !has("nofail", "_netdev", "x-systemd.automount") && fields[2] != "swap")
		}
	}
	linked, unitsErr := h.linkedUnits()
	for _, unit := range slices.Sorted(maps.Keys(linked)) {
		if path.Ext(unit) != ".mount" {
			continue
		}
		text, err := h.text(nodefile.SystemdUnits + unit)
		if errors.Is(err, errNotAFile) { // It is masked.
			continue
		}
		unitsErr = errors.Join(unitsErr, err)
		settings := nodefile.UnitSettings(unit, text)
		required := slices.ContainsFunc(linked[unit], func(dir string) bool { return path.Ext(dir) == ".requires" })
		conditional := slices.ContainsFunc(slices.Collect(maps.Keys(settings)), func(key string) bool { return strings.HasPrefix(key, "Unit.Condition") })
		if !conditional {
			add(nodefile.SystemdUnits+unit, settings["Mount.What"], settings["Mount.Where"], required)
		}
	}
	return func(facts *cluster.HostFacts) { facts.Mounts = mounts }, errors.Join(fstabErr, unitsErr)
}
