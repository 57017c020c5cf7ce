package machineconfig

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/coreos/ignition/v2/config/v3_5/types"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/mco/ignition"
	"example.com/flightgate/internal/mco/nodefile"
)

var unsupportedUser = checks.Reason{
	Name: "UnsupportedUser", Severity: checks.Block,
	Doc: "On a running node MCO changes only the SSH keys and the password of the user core. Before 4.16 the first node finds that out, and degrades.",
	Fix: "Give core the SSH keys, and leave out every other user and field.",
}

func judgeUsers(u *update) {
	if !u.diff.Users {
		return
	}
	for _, user := range u.is.Passwd.Users {
		f := fault{reason: unsupportedUser, about: user.Name}
		hasMore := func(user types.PasswdUser) bool {
			return nodefile.Digest(mco.WithoutCredentials(user)) != nodefile.Digest(types.PasswdUser{Name: "core"})
		}
		switch {
		case user.Name != "core":
			f.message = fmt.Sprintf("MCO would refuse the user %s: it manages only core", user.Name)
		case hasMore(user):
			f.message = "MCO would refuse the user core with any field but sshAuthorizedKeys and passwordHash"
		case len(user.SSHAuthorizedKeys) == 0 && user.PasswordHash == nil && !u.offline:
			f.message = "MCO would refuse the user core with neither an SSH key nor a password"
		default:
			continue
		}
		u.report(u.placeOf(func(source *mcfgv1.MachineConfig) []string {
			users := ignition.Of(source).Passwd.Users
			i := slices.IndexFunc(users, func(other types.PasswdUser) bool { return other.Name == user.Name && hasMore(other) == hasMore(user) })
			if i < 0 {
				return nil
			}
			return inConfig("passwd", "users", strconv.Itoa(i))
		}), f)
	}
}
