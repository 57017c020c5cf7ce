package cluster

import (
	"path"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// HostFactsFormat is the version of the layout of HostFacts.
const HostFactsFormat = 1

// HostFacts describes a node's disk, operating system and hardware. It holds names and numbers, and no file's content.
type HostFacts struct {
	Format int `json:"format"`
	// Unread says what could not be read, each as a clause.
	Unread []string `json:"unread,omitempty"`

	// OS and OSVersion are ID and VERSION_ID of os-release.
	OS        string `json:"os,omitempty"`
	OSVersion string `json:"osVersion,omitempty"`
	// OSTree is nil on a node that was not booted from an ostree deployment.
	OSTree *OSTree `json:"ostree,omitempty"`
	// Config is nil when the machine-config daemon has left no config on the disk.
	Config *AppliedConfig `json:"config,omitempty"`
	// ForceFile is set when /run/machine-config-daemon-force exists.
	ForceFile bool `json:"forceFile,omitempty"`

	// Directories is by path. See Lookup.
	Directories map[string]Directory `json:"directories,omitempty"`
	// Users and Groups give the ID of each name. LocalUsers are those of /etc/passwd, which outlive an update of the OS.
	Users      map[string]int `json:"users,omitempty"`
	Groups     []string       `json:"groups,omitempty"`
	LocalUsers []string       `json:"localUsers,omitempty"`
	// Owners gives the user ID of a few paths that rules ask about.
	Owners map[string]int `json:"owners,omitempty"`

	// FileSystems has an entry for each of /boot, /sysroot and /var that exists.
	FileSystems map[string]FileSystem `json:"fileSystems,omitempty"`
	// Mounts lists the devices that the next boot mounts.
	Mounts []BootMount `json:"mounts,omitempty"`

	// CPULevel is the x86-64 level, from 1 to 4, or 0 on another architecture. CPULacks lists the flags that the next level needs.
	CPULevel int      `json:"cpuLevel,omitempty"`
	CPULacks []string `json:"cpuLacks,omitempty"`
	UEFI     bool     `json:"uefi,omitempty"`
	// Modules names those that the kernel can load, with underscores for hyphens. PCIDevices has IDs as vendor:device.
	Modules    NameList `json:"modules,omitzero"`
	PCIDevices NameList `json:"pciDevices,omitzero"`
	// Hostname is the kernel's, and StaticHostname that of /etc/hostname.
	Hostname       string `json:"hostname,omitempty"`
	StaticHostname string `json:"staticHostname,omitempty"`
	// HostnameOverride is set when the kubelet is told its Node's name.
	HostnameOverride bool `json:"hostnameOverride,omitempty"`
	// ClientCertificate is the kubelet's.
	ClientCertificate *Validity `json:"clientCertificate,omitempty"`
	// ClockAheadSeconds is the least by which the node's clock is off, negative if it is behind. Whoever gathers the facts sets it.
	ClockAheadSeconds int64 `json:"clockAheadSeconds,omitempty"`

	// EtcdBackups is set when the probe was told where backups are.
	EtcdBackups *EtcdBackups `json:"etcdBackups,omitempty"`
}

// OSTree describes the booted deployment.
type OSTree struct {
	// Image is the container image that it came from.
	Image string `json:"image,omitempty"`
	// Installed is the version of the OS that the node was first installed with.
	Installed string `json:"installed,omitempty"`
	// Packages are layered from repositories, and LocalPackages from files. Removed and Replaced are overrides of the image's own.
	Packages      []string `json:"packages,omitempty"`
	LocalPackages []string `json:"localPackages,omitempty"`
	Removed       []string `json:"removed,omitempty"`
	Replaced      []string `json:"replaced,omitempty"`
	// Repositories is set when a package repository is enabled.
	Repositories bool `json:"repositories,omitempty"`
	// Staged is set when the next boot is into another deployment.
	Staged bool `json:"staged,omitempty"`
	// KernelArguments has only their names, since a value can be a password.
	KernelArguments []string `json:"kernelArguments,omitempty"`
	// KernelBytes is the size of the kernel and initramfs in /boot, and OtherKernelBytes that of other deployments'.
	KernelBytes      int64 `json:"kernelBytes,omitempty"`
	OtherKernelBytes int64 `json:"otherKernelBytes,omitempty"`
	// SELinuxChanged names a policy file that differs from the image's.
	SELinuxChanged string `json:"selinuxChanged,omitempty"`
}

// AppliedConfig is the rendered config that the daemon last wrote to the node, and how the node differs from it.
type AppliedConfig struct {
	Name string `json:"name"`
	// Image is the OS image that the daemon expects.
	Image                  string   `json:"image,omitempty"`
	Extensions             []string `json:"extensions,omitempty"`
	KernelType             string   `json:"kernelType,omitempty"`
	MissingKernelArguments []string `json:"missingKernelArguments,omitempty"`
	Drift                  []Drift  `json:"drift,omitempty"`
}

// Drift is a managed file or unit that the daemon would refuse.
type Drift struct {
	Path string    `json:"path"`
	Kind DriftKind `json:"kind"`
	// Want and Have are set for a mode, in octal, and for a unit's state.
	Want string `json:"want,omitempty"`
	Have string `json:"have,omitempty"`
}

// DriftKind says what differs.
type DriftKind string

// The kinds of drift.
const (
	DriftMissing DriftKind = "missing"
	DriftContent DriftKind = "content"
	DriftMode    DriftKind = "mode"
	// DriftType is a link or a directory in place of a file.
	DriftType DriftKind = "type"
	// DriftMask is a unit that should be masked, and DriftEnabled one that is enabled or disabled against the config.
	DriftMask    DriftKind = "mask"
	DriftEnabled DriftKind = "enabled"
)

// Directory holds names, after following links. Each list is joined by slashes, which no name can hold.
type Directory struct {
	Directories string `json:"directories,omitempty"`
	Programs    string `json:"programs,omitempty"`
	Files       string `json:"files,omitempty"`
	// Absent lists the names that were asked for in vain. In a Whole directory, every name that is not listed is absent.
	Absent   string `json:"absent,omitempty"`
	Whole    bool   `json:"whole,omitempty"`
	ReadOnly bool   `json:"readOnly,omitempty"`
}

// PathKind says what is at a path.
type PathKind string

// The kinds of path.
const (
	PathUnknown   PathKind = "unknown"
	PathAbsent    PathKind = "absent"
	PathDirectory PathKind = "directory"
	PathProgram   PathKind = "program"
	PathFile      PathKind = "file"
)

// Lookup walks towards a path as far as directories lead. It returns where it stopped, and what is there.
func (h *HostFacts) Lookup(name string) (reached string, kind PathKind) {
	reached, kind = "/", PathDirectory
	for step := range strings.SplitSeq(strings.Trim(path.Clean(name), "/"), "/") {
		if kind != PathDirectory || step == "" {
			break
		}
		reached, kind = path.Join(reached, step), h.Directories[reached].kindOf(step)
	}
	return reached, kind
}

// KindOf says what is at a path. Nothing is below a file.
func (h *HostFacts) KindOf(name string) PathKind {
	reached, kind := h.Lookup(name)
	if reached != path.Clean(name) && kind != PathUnknown {
		return PathAbsent
	}
	return kind
}

func (d Directory) kindOf(name string) PathKind {
	lists := func(names string) bool { return strings.Contains("/"+names+"/", "/"+name+"/") }
	switch {
	case lists(d.Directories):
		return PathDirectory
	case lists(d.Programs):
		return PathProgram
	case lists(d.Files):
		return PathFile
	case d.Whole || lists(d.Absent):
		return PathAbsent
	}
	return PathUnknown
}

// NameList says what a node has of one sort: All of it, joined by spaces, or else what was asked for and is Absent.
type NameList struct {
	All    string   `json:"all,omitempty"`
	Absent []string `json:"absent,omitempty"`
}

// Lacks is false also where it is not known.
func (i NameList) Lacks(name string) bool {
	return slices.Contains(i.Absent, name) || i.All != "" && !strings.Contains(" "+i.All+" ", " "+name+" ")
}

// FileSystem is the room on one file system.
type FileSystem struct {
	// Device is the same for two paths that share their room.
	Device    uint64 `json:"device,omitempty"`
	Bytes     int64  `json:"bytes"`
	FreeBytes int64  `json:"freeBytes"`
	// Inodes is 0 where there is no limit.
	Inodes     int64 `json:"inodes,omitempty"`
	FreeInodes int64 `json:"freeInodes,omitempty"`
	// Features lists those of ext4 that older tools refuse. It needs the device, which a pod cannot open.
	Features []string `json:"features,omitempty"`
}

// BootMount is a line of /etc/fstab, or an enabled mount unit.
type BootMount struct {
	// Source is the file that asks for it.
	Source string `json:"source"`
	Device string `json:"device"`
	Where  string `json:"where"`
	Absent bool   `json:"absent,omitempty"`
	// Required is set when the boot fails without it.
	Required bool `json:"required,omitempty"`
}

// Validity is the lifetime of a certificate.
type Validity struct {
	NotBefore metav1.Time `json:"notBefore"`
	NotAfter  metav1.Time `json:"notAfter"`
}

// EtcdBackups describes a directory of backups.
type EtcdBackups struct {
	Directory string `json:"directory"`
	// Newest is the path of the newest snapshot, or "" if there is none.
	Newest  string      `json:"newest,omitempty"`
	TakenAt metav1.Time `json:"takenAt,omitzero"`
}

// HostRecord is what an inventory keeps of HostFacts. It is alike on like nodes, so that it compresses.
type HostRecord struct {
	// Drift lists paths, and Mounts the places whose device is present.
	Drift           []string `json:"drift,omitempty"`
	Mounts          []string `json:"mounts,omitempty"`
	Packages        []string `json:"packages,omitempty"`
	KernelArguments []string `json:"kernelArguments,omitempty"`
	// Config names the rendered config.
	Config         string `json:"config,omitempty"`
	CPULevel       int    `json:"cpuLevel,omitempty"`
	Staged         bool   `json:"staged,omitempty"`
	SELinuxChanged bool   `json:"selinuxChanged,omitempty"`
	// Partial is set when something could not be read.
	Partial bool `json:"partial,omitempty"`
}

// Record is nil for no facts.
func (h *HostFacts) Record() *HostRecord {
	if h == nil {
		return nil
	}
	record := &HostRecord{CPULevel: h.CPULevel, Partial: len(h.Unread) > 0}
	if h.Config != nil {
		record.Config = h.Config.Name
		for _, drift := range h.Config.Drift {
			record.Drift = append(record.Drift, drift.Path)
		}
	}
	for _, mount := range h.Mounts {
		if !mount.Absent {
			record.Mounts = append(record.Mounts, mount.Where)
		}
	}
	if os := h.OSTree; os != nil {
		record.Packages, record.KernelArguments = slices.Concat(os.Packages, os.LocalPackages), os.KernelArguments
		record.Staged, record.SELinuxChanged = os.Staged, os.SELinuxChanged != ""
	}
	return record
}
