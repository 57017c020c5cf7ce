package machineconfig

import (
	"fmt"
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
)

var unwritablePath = checks.Reason{
	Name: "UnwritablePath", Severity: checks.Block,
	Doc: "MCO passes the path, and the first node degrades on it: it is read-only on CoreOS, it does not outlast a reboot, or it collides with another managed file.",
	Fix: "Put the file below /etc, /var or /usr/local.",
}

// On CoreOS all of these but /etc are /var, or links into it.
var writable = []string{"/etc/", "/var/", "/usr/local/", "/opt/", "/home/", "/root/", "/srv/", "/mnt/"}

var volatile = []string{"/run/", "/var/run/", "/tmp/", "/dev/"}

// knownDirectories are on every node, so no file can take their place.
var knownDirectories = []string{
	"/etc", "/var", "/usr/local", "/usr/local/bin", "/opt", "/etc/containers", "/etc/crio", "/etc/kubernetes", "/etc/modprobe.d", "/etc/ssh",
	"/etc/sysctl.d", "/etc/systemd", "/etc/systemd/system", "/etc/udev/rules.d", "/etc/NetworkManager/system-connections",
}

func checkPaths(u *update) {
	for file := range u.newFiles() {
		if !path.IsAbs(file.Path) || u.was.File(file.Path) != nil || file.Path == forceFile {
			continue
		}
		if f, wrong := u.pathProblem(path.Clean(file.Path)); wrong {
			f.reason, f.about = unwritablePath, file.Path
			u.report(u.fileAt(file.Path, "", "path"), f)
		}
	}
}

func (u *update) pathProblem(name string) (f problem, wrong bool) {
	below := func(dir string) bool { return strings.HasPrefix(name, dir) }
	for _, other := range u.is.Files {
		if below(other.Path + "/") {
			return problem{message: fmt.Sprintf("%s lies beneath %s, which is a file", name, other.Path), advice: "Choose another directory."}, true
		}
		if strings.HasPrefix(other.Path, name+"/") && u.was.File(other.Path) != nil {
			return problem{message: fmt.Sprintf("%s is a directory, which holds %s", name, other.Path), advice: "Add the file's own name to the path."}, true
		}
	}
	switch {
	case slices.Contains(knownDirectories, name):
		f = problem{message: name + " is a directory", advice: "Add the file's own name to the path."}
	case slices.ContainsFunc(volatile, below):
		f.message = name + " is gone after a reboot, and the daemon degrades when it misses a managed file"
	case slices.ContainsFunc(writable, below), !u.runsCoreOS():
	default:
		f.message = name + " cannot be written, since CoreOS keeps that part of the file system read-only"
		for dir, instead := range map[string]string{"/usr/bin/": "/usr/local/bin/", "/usr/sbin/": "/usr/local/sbin/", "/usr/lib/systemd/": "/etc/systemd/"} {
			if below(dir) {
				f.advice = "Put it at " + instead + strings.TrimPrefix(name, dir) + "."
			}
		}
	}
	return f, f.message != ""
}

// runsCoreOS is false only for a pool whose nodes all name another operating system, as RHEL workers do.
func (u *update) runsCoreOS() bool {
	return u.pool == nil || len(u.pool.Nodes) == 0 || slices.ContainsFunc(u.pool.Nodes, func(node *corev1.Node) bool {
		system := node.Status.NodeInfo.OSImage
		return !strings.Contains(system, "Linux") || strings.Contains(system, "CoreOS")
	})
}
