package realnode

import (
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/unix"
)

const (
	nodeName    = "master-0"
	nodeAddress = "192.0.2.10"
	// serviceAddress is where a pod looks for the API server.
	serviceAddress = "172.30.0.1"
	scratch        = "/run/realnode"
)

// kubeletSysctls are the machine-wide settings that a kubelet changes. It is shown plain files in their place.
var kubeletSysctls = []string{
	"vm/overcommit_memory", "vm/panic_on_oom", "kernel/panic", "kernel/panic_on_oops", "kernel/keys/root_maxkeys", "kernel/keys/root_maxbytes",
}

// furnish turns fresh namespaces into a node whose every write stays in memory.
func furnish() error {
	groups, err := hierarchies()
	if err != nil {
		return err
	}
	// Cut off from the machine's mounts first. Pods then need the new ones shared.
	for _, propagation := range []uintptr{syscall.MS_PRIVATE, syscall.MS_SHARED} {
		if err := syscall.Mount("", "/", "", syscall.MS_REC|propagation, ""); err != nil {
			return fmt.Errorf("setting the propagation of mounts: %w", err)
		}
	}
	for _, m := range [][2]string{{"proc", "/proc"}, {"sysfs", "/sys"}, {"tmpfs", "/run"}, {"tmpfs", "/var/lib"}, {"tmpfs", "/var/log"}} {
		if err := mount(m[0], m[1], ""); err != nil {
			return err
		}
	}
	for _, dir := range []string{"upper", "work", "sysctls", "tmp"} {
		if err := os.MkdirAll(filepath.Join(scratch, dir), 0o755); err != nil {
			return err
		}
	}
	return errors.Join(
		mount("overlay", "/etc", fmt.Sprintf("lowerdir=/etc,upperdir=%s/upper,workdir=%[1]s/work", scratch)),
		mountCgroups(groups), maskSysctls(), raiseLoopback(), syscall.Sethostname([]byte(nodeName)), os.Setenv("TMPDIR", scratch+"/tmp"))
}

func mount(kind, target, options string) error {
	if err := os.MkdirAll(target, 0o755); err != nil {
		return err
	}
	if err := syscall.Mount(kind, target, kind, 0, options); err != nil {
		return fmt.Errorf("mounting %s on %s: %w", kind, target, err)
	}
	return nil
}

func maskSysctls() error {
	for _, name := range kubeletSysctls {
		sysctl, plain := filepath.Join("/proc/sys", name), filepath.Join(scratch, "sysctls", filepath.Base(name))
		value, err := os.ReadFile(sysctl)
		if err := errors.Join(err, os.WriteFile(plain, value, 0o644)); err != nil {
			return err
		}
		if err := syscall.Mount(plain, sysctl, "", syscall.MS_BIND, ""); err != nil {
			return fmt.Errorf("masking %s: %w", sysctl, err)
		}
	}
	return nil
}

// raiseLoopback gives the namespace's only interface the node's and the Service's addresses.
func raiseLoopback() error {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	if err != nil {
		return err
	}
	defer func() { _ = unix.Close(socket) }()
	up, _ := unix.NewIfreq("lo") // It fails only on a long name.
	up.SetUint16(unix.IFF_UP)
	err = unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, up)
	for alias, address := range map[string]string{"lo:node": nodeAddress, "lo:service": serviceAddress} {
		request, _ := unix.NewIfreq(alias)
		err = errors.Join(err,
			request.SetInet4Addr(net.ParseIP(address).To4()), unix.IoctlIfreq(socket, unix.SIOCSIFADDR, request),
			request.SetInet4Addr(net.IPv4bcast.To4()), unix.IoctlIfreq(socket, unix.SIOCSIFNETMASK, request))
	}
	return err
}
