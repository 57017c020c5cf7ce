package probe

import (
	"cmp"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/cluster"
)

const kubeletCertificate = "/var/lib/kubelet/pki/kubelet-client-current.pem"

// cpuLevels lists what x86-64-v2, v3 and v4 each add, by the kernel's names.
var cpuLevels = [][]string{
	{"cx16", "lahf_lm", "pni", "popcnt", "sse4_1", "sse4_2", "ssse3"},
	{"abm", "avx", "avx2", "bmi1", "bmi2", "f16c", "fma", "movbe", "xsave"},
	{"avx512bw", "avx512cd", "avx512dq", "avx512f", "avx512vl"},
}

// ownedPaths are those whose owner must be a service's user.
var ownedPaths = []string{"/etc/openvswitch"}

func (h *host) system() (setFacts, error) {
	local, localErr := h.text("/etc/os-release")
	shipped, shippedErr := h.text("/usr/lib/os-release")
	release := parseKeyFile(cmp.Or(local, shipped))
	uefi, force := h.exists("/sys/firmware/efi"), h.exists("/run/machine-config-daemon-force")
	return func(facts *cluster.HostFacts) {
		facts.OS, facts.OSVersion, facts.UEFI, facts.ForceFile = release.get("ID"), release.get("VERSION_ID"), uefi, force
	}, errors.Join(localErr, shippedErr)
}

// accounts reads /usr/lib too, where an ostree system keeps the accounts of its image.
func (h *host) accounts() (setFacts, error) {
	var failures error
	read := func(name string) map[string]int {
		text, err := h.text(name)
		failures = errors.Join(failures, err)
		ids := map[string]int{}
		for line := range strings.Lines(text) {
			if fields := strings.Split(line, ":"); len(fields) > 3 {
				ids[fields[0]], _ = strconv.Atoi(fields[2])
			}
		}
		return ids
	}
	users, owners := read("/usr/lib/passwd"), map[string]int{}
	var local, groups []string
	for name, id := range read("/etc/passwd") {
		users[name], local = id, append(local, name)
	}
	for _, file := range []string{"/etc/group", "/usr/lib/group"} {
		for name := range read(file) {
			groups = append(groups, name)
		}
	}
	slices.Sort(local)
	slices.Sort(groups)
	for _, name := range ownedPaths {
		if info, err := at(h.tree, name, os.Stat); err == nil {
			owners[name] = ownerOf(info)
		}
	}
	return func(facts *cluster.HostFacts) {
		facts.Users, facts.LocalUsers, facts.Groups, facts.Owners = users, local, slices.Compact(groups), owners
	}, failures
}

func (h *host) cpu() (setFacts, error) {
	text, err := h.text("/proc/cpuinfo")
	var flags []string
	for line := range strings.Lines(text) {
		if key, value, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == "flags" {
			flags = strings.Fields(value)
			break
		}
	}
	if !slices.Contains(flags, "lm") && !slices.Contains(flags, "sse2") {
		return nil, err
	}
	return func(facts *cluster.HostFacts) {
		facts.CPULevel = 1
		for _, needed := range cpuLevels {
			facts.CPULacks = slices.DeleteFunc(slices.Clone(needed), func(flag string) bool { return slices.Contains(flags, flag) })
			if len(facts.CPULacks) > 0 {
				return
			}
			facts.CPULevel++
		}
	}, nil
}

func (h *host) hostname() (setFacts, error) {
	running, runningErr := h.text("/proc/sys/kernel/hostname")
	file, fileErr := h.text("/etc/hostname")
	var static string
	for line := range strings.Lines(file) {
		if !strings.HasPrefix(line, "#") {
			static = cmp.Or(static, strings.TrimSpace(line))
		}
	}
	var overridden bool
	if kubelet := h.process("kubelet"); kubelet != "" {
		command, _ := h.text(kubelet + "/cmdline")
		// OpenShift always passes the flag, with no value where the host's name counts.
		overridden = slices.ContainsFunc(strings.Split(command, "\x00"), func(word string) bool {
			return strings.HasPrefix(word, "--hostname-override") && word != "--hostname-override="
		})
	}
	return func(facts *cluster.HostFacts) {
		facts.Hostname, facts.StaticHostname, facts.HostnameOverride = strings.TrimSpace(running), static, overridden
	}, errors.Join(runningErr, fileErr)
}

// clientCertificate takes two dates from the file, which also holds the key.
func (h *host) clientCertificate() (setFacts, error) {
	rest, err := h.read(kubeletCertificate)
	if absent(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	for {
		var block *pem.Block
		if block, rest = pem.Decode(rest); block == nil {
			return nil, fmt.Errorf("%s holds no valid certificate", kubeletCertificate)
		}
		if certificate, err := x509.ParseCertificate(block.Bytes); err == nil {
			return func(facts *cluster.HostFacts) {
				facts.ClientCertificate = &cluster.Validity{NotBefore: metav1.NewTime(certificate.NotBefore), NotAfter: metav1.NewTime(certificate.NotAfter)}
			}, nil
		}
	}
}

// etcdBackups finds the snapshots of cluster-backup.sh, also where each has a directory of its own.
func (h *host) etcdBackups() (setFacts, error) {
	const depth = 3
	if h.request.EtcdBackups == "" {
		return nil, nil
	}
	backups := &cluster.EtcdBackups{Directory: h.request.EtcdBackups}
	var search func(dir string, left int) error
	search = func(dir string, left int) error {
		entries, err := at(h.tree, dir, os.ReadDir)
		if absent(err) {
			return nil
		}
		for _, entry := range entries {
			name := path.Join(dir, entry.Name())
			if entry.IsDir() && left > 1 {
				err = errors.Join(err, search(name, left-1))
			} else if info, _ := entry.Info(); isSnapshot(info) && info.ModTime().After(backups.TakenAt.Time) {
				backups.Newest, backups.TakenAt = name, metav1.NewTime(info.ModTime())
			}
		}
		return err
	}
	if err := search(backups.Directory, depth); err != nil && backups.Newest == "" {
		return nil, err
	}
	return func(facts *cluster.HostFacts) { facts.EtcdBackups = backups }, nil
}

func isSnapshot(info fs.FileInfo) bool {
	return info != nil && info.Mode().IsRegular() && info.Size() > 0 && path.Ext(strings.TrimSuffix(info.Name(), ".gz")) == ".db"
}
