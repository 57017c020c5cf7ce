package nodefile

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// readDirectories maps a directory to the suffix of the files that its program reads there, or to "" for any.
var readDirectories = map[string]string{
	"/etc/sysctl.d": ".conf", "/etc/modprobe.d": ".conf", "/etc/modules-load.d": ".conf", "/etc/tmpfiles.d": ".conf", "/etc/sysusers.d": ".conf",
	"/etc/security/limits.d": ".conf", "/etc/ssh/sshd_config.d": ".conf", "/etc/multipath/conf.d": ".conf", "/etc/NetworkManager/conf.d": ".conf",
	"/etc/systemd/journald.conf.d": ".conf", "/etc/systemd/system.conf.d": ".conf", "/etc/systemd/logind.conf.d": ".conf",
	"/etc/systemd/coredump.conf.d": ".conf", "/etc/containers/registries.conf.d": ".conf", "/etc/containers/registries.d": ".yaml",
	"/etc/containers/oci/hooks.d": ".json", "/etc/udev/rules.d": ".rules", "/etc/audit/rules.d": ".rules",
	"/etc/crio/crio.conf.d": "", "/etc/openshift/kubelet.conf.d": "", "/etc/sudoers.d": "", "/etc/systemd/system": "",
	"/etc/NetworkManager/dispatcher.d": "", "/etc/NetworkManager/system-connections": "", "/etc/pki/ca-trust/source/anchors": "",
}

// ownNames are the last steps of those directories that tell which one was meant, wherever they stand.
var ownNames = regexp.MustCompile(`^(sysctl|modprobe|modules-load|tmpfiles|limits|sshd_config|(journald|registries|crio|kubelet)\.conf)\.d$`)

// foreignPlaces maps a file or a directory of another distribution, or a usual slip, to the one that CoreOS reads.
var foreignPlaces = map[string]string{
	"/etc/limits.conf": "/etc/security/limits.conf", "/etc/security/limits.conf.d": "/etc/security/limits.d",
	"/etc/crio.conf": "/etc/crio/crio.conf.d", "/etc/crio/conf.d": "/etc/crio/crio.conf.d", "/etc/crio/crio.d": "/etc/crio/crio.conf.d",
	"/etc/containerd/config.toml": "/etc/crio/crio.conf.d", "/etc/docker/daemon.json": "/etc/crio/crio.conf.d",
	"/etc/chrony/chrony.conf": "/etc/chrony.conf", "/etc/chronyd.conf": "/etc/chrony.conf", "/etc/ntp.conf": "/etc/chrony.conf",
	"/etc/systemd/timesyncd.conf": "/etc/chrony.conf",
	"/etc/modules":                "/etc/modules-load.d", "/etc/modules.d": "/etc/modules-load.d", "/etc/module-load.d": "/etc/modules-load.d",
	"/etc/sysctl.conf.d": "/etc/sysctl.d", "/etc/modprobe.conf.d": "/etc/modprobe.d", "/etc/udev/rules": "/etc/udev/rules.d", "/etc/udev.d": "/etc/udev/rules.d",
	"/etc/journald.conf": "/etc/systemd/journald.conf", "/etc/systemd/journald.d": "/etc/systemd/journald.conf.d",
	"/etc/systemd/journal.conf.d": "/etc/systemd/journald.conf.d", "/etc/systemd/system.d": "/etc/systemd/system.conf.d",
	"/etc/sshd_config": "/etc/ssh/sshd_config", "/etc/sshd/sshd_config": "/etc/ssh/sshd_config",
	"/etc/ssh/sshd.conf.d": "/etc/ssh/sshd_config.d", "/etc/ssh/sshd_config.conf.d": "/etc/ssh/sshd_config.d",
	"/etc/registries.conf": RegistriesConf, "/etc/containers/registry.conf.d": "/etc/containers/registries.conf.d",
	"/etc/multipath/multipath.conf": "/etc/multipath.conf", "/etc/multipath.conf.d": "/etc/multipath/conf.d", "/etc/multipath.d": "/etc/multipath/conf.d",
	"/etc/iscsid.conf": "/etc/iscsi/iscsid.conf", "/etc/audit/audit.rules.d": "/etc/audit/rules.d",
	"/usr/local/share/ca-certificates": "/etc/pki/ca-trust/source/anchors", "/etc/pki/ca-trust/anchors": "/etc/pki/ca-trust/source/anchors",
	"/etc/netplan": "/etc/NetworkManager/system-connections", "/etc/network/interfaces": "/etc/NetworkManager/system-connections",
	"/etc/network/interfaces.d": "/etc/NetworkManager/system-connections",
}

// setAside matches the names of files that are not meant to be read.
var setAside = regexp.MustCompile(`(?i)^\.|^readme|[._-](disabled?|off|bak|backup|orig|old|example|sample|tmpl|template|in|md|env|sh|keys?|pem|pub)$`)

// Misplaced says where a file has to be for its program to read it, if the path looks like a mistake. Otherwise it returns "".
func Misplaced(file string) (instead string) {
	dir, name := path.Dir(file), path.Base(file)
	if setAside.MatchString(name) {
		return ""
	}
	suffix, read := readDirectories[dir]
	if unit, isDropIn := strings.CutSuffix(strings.TrimPrefix(dir, SystemdUnits), ".d"); isDropIn && unitName.MatchString(unit) {
		suffix, read = ".conf", true
	}
	switch {
	case dir == "/etc/containers/registries.d" && path.Ext(name) == ".conf":
		return RegistriesConf + ".d/" + name
	case dir == "/etc/sudoers.d" && strings.Contains(name, "."):
		return path.Join(dir, strings.ReplaceAll(name, ".", "-"))
	case read && !strings.HasSuffix(name, suffix):
		return withSuffix(file, suffix)
	case read:
		return ""
	case foreignPlaces[file] != "":
		return foreignPlaces[file]
	case unitName.MatchString(name) && (dir == "/etc/systemd" || dir == "/etc/systemd/systemd" || dir == "/etc/system"):
		return SystemdUnits + name
	}
	if meant := meantDirectory(dir); meant != "" {
		return withSuffix(path.Join(meant, name), readDirectories[meant])
	}
	return ""
}

// withSuffix replaces a suffix that names a format, and adds to any other name.
func withSuffix(file, suffix string) string {
	if suffix != "" && slices.Contains([]string{suffix, ".yml", ".yaml", ".cfg", ".config", ".rule", ".txt", ".conf", ".toml"}, path.Ext(file)) {
		file = strings.TrimSuffix(file, path.Ext(file))
	}
	return file + suffix
}

// spelling drops the letter case and the punctuation in which two spellings of a name differ.
var spelling = strings.NewReplacer("-", "", "_", "", ".", "")

func sameSpelling(a, b string) bool {
	return strings.EqualFold(spelling.Replace(a), spelling.Replace(b))
}

func meantDirectory(dir string) string {
	if foreignPlaces[dir] != "" || !strings.HasPrefix(dir, "/etc/") {
		return foreignPlaces[dir]
	}
	// A deeper directory belongs to some other program, such as a container that mounts it.
	named := ownNames.MatchString(path.Base(dir)) && strings.Count(dir, "/") <= 3
	for known := range readDirectories {
		if named && path.Base(known) == path.Base(dir) || len(dir) <= len(known)+2 && sameSpelling(dir, known) {
			return known
		}
	}
	return ""
}

var mentioned = regexp.MustCompile(`/(etc|usr/local|var/usrlocal)/[\w./@+-]*[\w+]`)

// mentions finds the paths in a script or a command that would otherwise be taken for a mistake: those in /usr/local, which it
// may make, and misplaced files, which it may read.
func mentions(script string) (paths []string) {
	const most = 100
	for _, name := range mentioned.FindAllString(script, 10*most) {
		name = LocalPath(name)
		if len(paths) < most && !slices.Contains(paths, name) && (strings.HasPrefix(name, "/usr/local/") || Misplaced(name) != "") {
			paths = append(paths, name)
		}
	}
	return paths
}

// LocalPath spells a path in /usr/local that way, and not by the directory that this links to on CoreOS.
func LocalPath(name string) string {
	if rest, linked := strings.CutPrefix(name, "/var/usrlocal/"); linked {
		return "/usr/local/" + rest
	}
	return name
}
