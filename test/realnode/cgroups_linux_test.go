package realnode

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

const cgroupRoot = "/sys/fs/cgroup"

// hierarchy is one line of /proc/self/cgroup.
type hierarchy struct {
	// controllers is empty for cgroup v2.
	controllers string
	// mount is where the hierarchy is, and own this process's group in it.
	mount, own string
}

func hierarchies() ([]hierarchy, error) {
	table, err := os.ReadFile("/proc/self/cgroup")
	var all []hierarchy
	for line := range strings.Lines(string(table)) {
		fields := strings.SplitN(strings.TrimSpace(line), ":", 3)
		h := hierarchy{controllers: fields[1], mount: filepath.Join(cgroupRoot, strings.TrimPrefix(fields[1], "name="))}
		if h.controllers == "" && strings.Count(string(table), "\n") > 1 {
			h.mount = filepath.Join(cgroupRoot, "unified")
		}
		h.own = filepath.Join(h.mount, fields[2])
		if _, err := os.Stat(filepath.Join(h.mount, "cgroup.procs")); err == nil {
			all = append(all, h)
		}
	}
	return all, err
}

// cgroups maps each group that the test made to the one that the test came from.
type cgroups map[string]string

// makeCgroups makes what the node will take for the top of each hierarchy.
func makeCgroups() (cgroups, error) {
	all, err := hierarchies()
	if err != nil {
		return nil, err
	}
	made := cgroups{}
	for _, h := range all {
		parent := h.own
		// In cgroup v2 a group that holds processes cannot hand controllers down.
		if h.mount == cgroupRoot {
			parent = cgroupRoot
		}
		group, err := os.MkdirTemp(parent, "flightgate-realnode-")
		if err != nil {
			return made, err
		}
		made[group] = h.own
		if h.controllers != "cpuset" {
			continue
		}
		for _, name := range []string{"cpuset.cpus", "cpuset.mems"} {
			value, err := os.ReadFile(filepath.Join(parent, name))
			if err := errors.Join(err, os.WriteFile(filepath.Join(group, name), value, 0o644)); err != nil {
				return made, err
			}
		}
	}
	return made, nil
}

// inside runs start as a member of the groups, so that what it starts is born there.
func (c cgroups) inside(start func() error) (err error) {
	for group, home := range c {
		if err := join(group); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, join(home)) }()
	}
	return start()
}

func join(group string) error {
	return os.WriteFile(filepath.Join(group, "cgroup.procs"), []byte(strconv.Itoa(os.Getpid())), 0o644)
}

func (c cgroups) remove() error {
	var dirs []string
	for group := range c {
		_ = filepath.WalkDir(group, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.IsDir() {
				dirs = append(dirs, path)
			}
			return nil
		})
	}
	// A group is busy for a moment after its last process has ended.
	patience := time.Now().Add(time.Minute)
	for _, dir := range slices.Backward(dirs) {
		err := syscall.Rmdir(dir)
		for ; errors.Is(err, syscall.EBUSY) && time.Now().Before(patience); err = syscall.Rmdir(dir) {
			time.Sleep(50 * time.Millisecond)
		}
		if err != nil {
			return fmt.Errorf("removing the cgroup %s: %w", dir, err)
		}
	}
	return nil
}

// mountCgroups shows the node its own part of each hierarchy and no other.
func mountCgroups(all []hierarchy) error {
	if len(all) == 1 && all[0].mount == cgroupRoot {
		leaf := filepath.Join(cgroupRoot, "init")
		if err := mount("cgroup2", cgroupRoot, ""); err != nil {
			return err
		}
		return errors.Join(os.Mkdir(leaf, 0o755), join(leaf))
	}
	err := mount("tmpfs", cgroupRoot, "mode=755")
	for _, h := range all {
		if err != nil {
			break
		}
		if h.controllers == "" {
			err = mount("cgroup2", h.mount, "")
		} else {
			err = mount("cgroup", h.mount, h.controllers)
		}
	}
	return err
}
