package machineconfig

import (
	"fmt"
	"slices"
	"strconv"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/nodeconfig"
)

var unsupportedUser = checks.Reason{
	Name: "UnsupportedUser", Severity: checks.Block,
	Doc: "On a running node MCO changes only the SSH keys and the password of the user core. Before 4.16 the first node finds that out, and degrades.",
	Fix: "Give core the SSH keys, and leave out every other user and field.",
}

func checkUsers(u *update) {
	if !u.diff.Users {
		return
	}
	for _, user := range u.is.Users {
		f := problem{reason: unsupportedUser, about: user.Account.Name}
		switch {
		case user.Account.Name != "core":
			f.message = fmt.Sprintf("MCO would refuse the user %s: it manages only core", user.Account.Name)
		case !user.NameOnly():
			f.message = "MCO would refuse the user core with any field but sshAuthorizedKeys and passwordHash"
		case len(user.Keys) == 0 && user.Password == nil && !u.offline:
			f.message = "MCO would refuse the user core with neither an SSH key nor a password"
		default:
			continue
		}
		u.report(u.placeOf(func(source *mcfgv1.MachineConfig) []string {
			users := nodeconfig.Of(source).Users
			i := slices.IndexFunc(users, func(other nodeconfig.User) bool {
				return other.Account.Name == user.Account.Name && other.NameOnly() == user.NameOnly()
			})
			if i < 0 {
				return nil
			}
			return inConfig("passwd", "users", strconv.Itoa(i))
		}), f)
	}
}
