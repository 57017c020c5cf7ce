package machineconfig

import (
	"fmt"
	"path"

	"k8s.io/utils/ptr"

	"example.com/flightgate/checks"
)

var profileIgnored = checks.Reason{
	Name: "ProfileIgnored", Severity: checks.Warn,
	Doc: "NetworkManager skips a connection profile that anyone but root can read or write.",
	Fix: "Give it mode: 0600, which is 384 in decimal, and leave root as its owner.",
}

func checkProfiles(u *update) {
	for file := range u.newFiles() {
		if path.Dir(file.Path) != "/etc/NetworkManager/system-connections" {
			continue
		}
		f := problem{reason: profileIgnored, about: file.Path}
		if mode := file.Permissions(); mode&0o077 != 0 {
			f.message = fmt.Sprintf("NetworkManager would skip %s, whose mode is %04o", file.Path, mode)
			u.report(u.fileAt(file.Path, "", "mode"), f)
		} else if ptr.Deref(file.User.ID, 0) != 0 || ptr.Deref(file.User.Name, "root") != "root" {
			f.message = fmt.Sprintf("NetworkManager would skip %s, which root does not own", file.Path)
			u.report(u.fileAt(file.Path, "", "user"), f)
		}
	}
}
