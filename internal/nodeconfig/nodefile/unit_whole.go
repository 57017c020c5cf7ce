package nodefile

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
)

// stockDaemons are services that a node has, with one ExecStart and a type other than oneshot.
var stockDaemons = []string{
	"kubelet", "crio", "chronyd", "sshd", "NetworkManager", "auditd", "irqbalance", "iscsid", "multipathd", "rpcbind",
	"ovs-vswitchd", "ovsdb-server", "systemd-journald", "systemd-logind", "systemd-udevd",
}

// wholeUnit is a unit with its drop-ins applied.
type wholeUnit struct {
	name     string
	settings map[string]string
	entries  map[string]int
	// complete is false where the unit file is not at hand, so that nothing can be called missing.
	complete bool
}

// UnitProblems lists what is wrong only with a unit as a whole. The drop-ins are in the order of their names.
// The unit file is nil where the operating system brings it.
func UnitProblems(unit string, file *UnitPart, dropIns []*UnitPart) (problems []Problem) {
	if file != nil && file.Fatal != nil {
		return []Problem{*file.Fatal}
	}
	u := wholeUnit{name: unit, settings: map[string]string{}, entries: map[string]int{}, complete: file != nil}
	if file != nil {
		u.apply(file)
	} else if slices.Contains(stockDaemons, strings.TrimSuffix(unit, ".service")) {
		u.settings["Service.Type"], u.entries["Service.ExecStart"] = "notify", 1
	}
	for _, dropIn := range dropIns {
		u.apply(dropIn)
		if fatal := dropIn.Fatal; fatal != nil {
			message := fmt.Sprintf("has a drop-in that systemd reads no further than line %d, as it %s", fatal.Line, fatal.Message)
			problems = append(problems, Problem{Kind: Ignored, Key: fatal.Key, Message: message})
		}
	}
	for _, rule := range unitRules {
		if rule.ext == path.Ext(unit) && rule.broken(u) {
			return append(problems, Problem{Kind: UnitRefused, Key: rule.key, Message: rule.message})
		}
	}
	return problems
}

func (u wholeUnit) apply(part *UnitPart) {
	maps.Copy(u.settings, part.Settings)
	for _, list := range part.Emptied {
		u.entries[list] = 0
	}
	for list, count := range part.Added {
		u.entries[list] += count
	}
}

// unitRules are what every version of systemd checks once it has read a unit.
var unitRules = []struct {
	ext, key, message string
	broken            func(wholeUnit) bool
}{
	{".service", "Service.ExecStart", "has no ExecStart, which only a service with Type=oneshot may leave out", func(u wholeUnit) bool {
		return u.lacks("Service.ExecStart") && u.isDaemon()
	}},
	{".service", "Service.ExecStart", "has no ExecStart, nor an ExecStop with RemainAfterExit=yes", func(u wholeUnit) bool {
		stops := u.entries["Service.ExecStop"] > 0 && u.has("Service.RemainAfterExit")
		return u.complete && u.lacks("Service.ExecStart") && !stops && !u.has("Unit.SuccessAction")
	}},
	{".service", "Service.ExecStart", "has more than one ExecStart, which only a service with Type=oneshot may have", func(u wholeUnit) bool {
		return u.entries["Service.ExecStart"] > 1 && u.isDaemon()
	}},
	{".service", "Service.Restart", "has Restart=always or on-success, which a service with Type=oneshot may not have", func(u wholeUnit) bool {
		return u.serviceType() == "oneshot" && slices.Contains([]string{"always", "on-success"}, u.settings["Service.Restart"])
	}},
	{".service", "Service.BusName", "has Type=dbus and no BusName", func(u wholeUnit) bool {
		return u.complete && u.serviceType() == "dbus" && !u.has("Service.BusName")
	}},
	{".mount", "Mount.Where", "is not named after its Where, as `systemd-escape --path` writes it", func(u wholeUnit) bool {
		return u.misnamed("Mount.Where")
	}},
	{".mount", "Mount.What", "has no What", func(u wholeUnit) bool { return u.complete && !u.has("Mount.What") && u.name != "-.mount" }},
	{".automount", "Automount.Where", "is not named after its Where, as `systemd-escape --path` writes it", func(u wholeUnit) bool {
		return u.misnamed("Automount.Where")
	}},
	{".swap", "Swap.What", "is not named after its What, as `systemd-escape --path` writes it", func(u wholeUnit) bool {
		return u.misnamed("Swap.What")
	}},
	{".timer", "Timer.OnCalendar", "has no valid trigger, such as OnCalendar or OnBootSec", func(u wholeUnit) bool {
		return u.complete && u.lacks(timerTriggers) && !u.has("Timer.OnClockChange") && !u.has("Timer.OnTimezoneChange")
	}},
	{".path", "Path.PathExists", "watches no path, as PathExists or PathChanged would", func(u wholeUnit) bool { return u.lacks(watchedPaths) }},
	{".socket", "Socket.ListenStream", "listens on nothing, as ListenStream would", func(u wholeUnit) bool { return u.lacks(listeners) }},
}

func (u wholeUnit) has(setting string) bool { return u.settings[setting] == "true" }

// lacks is true of a list that a drop-in empties, even where the unit file is not at hand.
func (u wholeUnit) lacks(list string) bool {
	count, touched := u.entries[list]
	return count == 0 && (u.complete || touched)
}

// serviceType is "" where it is not known.
func (u wholeUnit) serviceType() string {
	implied := "oneshot"
	switch {
	case !u.complete:
		implied = ""
	case u.has("Service.BusName"):
		implied = "dbus"
	case u.entries["Service.ExecStart"] > 0:
		implied = "simple"
	}
	return cmp.Or(u.settings["Service.Type"], implied)
}

func (u wholeUnit) isDaemon() bool { return u.serviceType() != "" && u.serviceType() != "oneshot" }

func (u wholeUnit) misnamed(setting string) bool {
	place := u.settings[setting]
	if !path.IsAbs(place) || strings.Contains(place, "%") || strings.Contains(place, "..") {
		return false
	}
	return escapePath(place) != strings.TrimSuffix(u.name, path.Ext(u.name))
}

// escapePath turns a path into a unit's name, as systemd.unit(5) describes.
func escapePath(place string) string {
	var name strings.Builder
	for i, c := range []byte(strings.Trim(path.Clean(place), "/")) {
		switch {
		case c == '/':
			name.WriteByte('-')
		case 'a' <= c && c <= 'z', 'A' <= c && c <= 'Z', '0' <= c && c <= '9', c == ':', c == '_', c == '.' && i > 0:
			name.WriteByte(c)
		default:
			fmt.Fprintf(&name, `\x%02x`, c)
		}
	}
	return cmp.Or(name.String(), "-")
}
