package nodefile

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
)

// BootUnit is a unit as a config has it.
type BootUnit struct {
	// File is nil where the operating system brings it.
	File            *UnitPart
	DropIns         []*UnitPart
	Enabled, Masked bool
}

// stockOrder says how the units are tied together that every node starts, where a config does not have their files.
var stockOrder = map[string]string{
	"local-fs-pre.target":            "",
	"local-fs.target":                "DefaultDependencies=no; Wants=local-fs-pre.target; After=local-fs-pre.target",
	"swap.target":                    "",
	"sysinit.target":                 "Wants=local-fs.target swap.target systemd-modules-load.service systemd-sysctl.service systemd-tmpfiles-setup.service; After=local-fs.target swap.target",
	"systemd-modules-load.service":   "DefaultDependencies=no; Before=sysinit.target",
	"systemd-sysctl.service":         "DefaultDependencies=no; After=systemd-modules-load.service; Before=sysinit.target",
	"systemd-tmpfiles-setup.service": "DefaultDependencies=no; After=local-fs.target; Before=sysinit.target",
	"sockets.target":                 "",
	"paths.target":                   "",
	"timers.target":                  "DefaultDependencies=no",
	"basic.target":                   "Wants=sysinit.target sockets.target paths.target timers.target; After=sysinit.target sockets.target paths.target; RequiresMountsFor=/var",
	"network-pre.target":             "",
	"NetworkManager.service":         "Wants=network.target network-pre.target; After=network-pre.target; Before=network.target",
	"network.target":                 "After=network-pre.target",

	"NetworkManager-wait-online.service": "After=NetworkManager.service; Before=network-online.target",
	"network-online.target":              "Wants=NetworkManager-wait-online.service; After=network.target",
	"remote-fs-pre.target":               "",
	"remote-fs.target":                   "DefaultDependencies=no; After=remote-fs-pre.target",
	"ovs-configuration.service":          "After=NetworkManager-wait-online.service; Before=kubelet-dependencies.target",
	"kubelet-dependencies.target":        "Wants=basic.target network-online.target",
	"crio.service":                       "Wants=network-online.target kubelet-dependencies.target; After=network-online.target kubelet-dependencies.target; Before=kubelet.service",
	"kubelet.service":                    "Wants=crio.service",
	"multi-user.target":                  "Wants=basic.target remote-fs.target NetworkManager.service crio.service kubelet.service; After=basic.target",
}

var stockUnits = sync.OnceValue(func() map[string]*UnitPart {
	parts := map[string]*UnitPart{}
	for name, settings := range stockOrder {
		parts[name] = readUnit(name, "[Unit]\n"+strings.ReplaceAll(settings, "; ", "\n")).part
	}
	return parts
})

// Boot is the order in which systemd starts a config's units, and those of the operating system that matter to them.
type Boot struct {
	units map[string]BootUnit
	// after maps a unit to those that it waits for, and pulls to those that are started with it.
	after, pulls map[string][]string
	// started holds the units that are known to be part of a boot.
	started map[string]bool
	names   []string
}

// NewBoot orders units by their own settings and by systemd's default dependencies.
func NewBoot(units map[string]BootUnit) *Boot {
	b := &Boot{units: units, after: map[string][]string{}, pulls: map[string][]string{}, started: map[string]bool{}}
	names := slices.Concat(slices.Collect(maps.Keys(units)), slices.Collect(maps.Keys(stockOrder)))
	slices.Sort(names)
	names = slices.Compact(names)
	defaults := map[string]bool{}
	for _, name := range names {
		defaults[name] = b.add(name)
	}
	// A target waits for what it starts, unless that waits for the target.
	for _, target := range names {
		for _, name := range b.pulls[target] {
			if path.Ext(target) == ".target" && defaults[target] && defaults[name] && !slices.Contains(b.after[name], target) {
				b.order(name, target)
			}
		}
	}
	for queue := []string{"multi-user.target", "default.target"}; len(queue) > 0; queue = queue[1:] {
		if name := queue[0]; !b.started[name] && !units[name].Masked {
			b.started[name], queue = true, append(queue, b.pulls[name]...)
		}
	}
	return b
}

func (b *Boot) order(first, then string) {
	if first != then {
		b.after[then] = append(b.after[then], first)
	}
}

// Links joins those of a unit's file and its drop-ins. It is nil if a part is of a snapshot that did not keep them.
func (u BootUnit) Links() *UnitLinks {
	all := &UnitLinks{}
	for _, part := range append([]*UnitPart{u.File}, u.DropIns...) {
		if part == nil {
			continue
		}
		own := part.Links
		if own == nil {
			return nil
		}
		all.After, all.Before, all.WantedBy = append(all.After, own.After...), append(all.Before, own.Before...), append(all.WantedBy, own.WantedBy...)
		all.Wants, all.Requires, all.Triggers = append(all.Wants, own.Wants...), append(all.Requires, own.Requires...), append(all.Triggers, own.Triggers...)
		all.Installs = all.Installs || own.Installs
	}
	return all
}

// add reports whether the unit is known to have default dependencies.
func (b *Boot) add(name string) bool {
	unit := b.units[name]
	unit.File = cmp.Or(unit.File, stockUnits()[name])
	links := unit.Links()
	if links == nil || unit.Masked {
		return false
	}
	whole := wholeUnit{name: name, settings: map[string]string{}, entries: map[string]int{}}
	for _, part := range append([]*UnitPart{unit.File}, unit.DropIns...) {
		if part != nil {
			whole.apply(part)
		}
	}
	defaults := unit.File != nil && whole.settings["Unit.DefaultDependencies"] != "false"
	if defaults {
		after, before := whole.defaultOrder()
		links.After, links.Before = append(links.After, after...), append(links.Before, before...)
	}
	if where := whole.settings["Mount.Where"]; where != "" {
		links.After = append(links.After, mountsOf(where)...)
	}
	for _, other := range links.After {
		b.order(other, name)
	}
	for _, other := range links.Before {
		b.order(name, other)
	}
	b.pulls[name] = slices.Concat(b.pulls[name], links.Wants, links.Requires)
	for _, other := range links.WantedBy {
		if unit.Enabled {
			b.pulls[other] = append(b.pulls[other], name)
		}
	}
	return defaults
}

func (u wholeUnit) defaultOrder() (after, before []string) {
	switch ext := path.Ext(u.name); ext {
	case ".service":
		return []string{"sysinit.target", "basic.target"}, nil
	case ".socket", ".timer", ".path":
		return []string{"sysinit.target"}, []string{ext[1:] + "s.target"}
	case ".swap":
		return nil, []string{"swap.target"}
	case ".automount":
		return []string{"local-fs-pre.target"}, []string{"local-fs.target"}
	case ".mount":
		after, before = []string{"local-fs-pre.target"}, []string{"local-fs.target"}
		if u.has(networkType) || u.has(networkDevice) {
			after, before = []string{"remote-fs-pre.target", "network-online.target"}, []string{"remote-fs.target"}
		}
		// systemd leaves the kernel's own file systems out of the order.
		if top, _, _ := strings.Cut(u.name, "-"); top == "sys" || top == "proc" || top == "dev" {
			return nil, nil
		} else if u.has(mayFail) {
			before = nil
		}
	}
	return after, before
}

// Cycle returns the shortest ordering cycle through a unit at boot, in which each waits for the next, or nil.
func (b *Boot) Cycle(name string) []string {
	if !b.started[name] {
		return nil
	}
	return b.chain(name, name, func(other string) bool { return b.started[other] && b.Has(other) })
}

// WaitsFor reports whether one unit is ordered after another, directly or not.
func (b *Boot) WaitsFor(name, other string) bool { return b.chain(name, other, b.Has) != nil }

func (b *Boot) chain(from, to string, counts func(string) bool) (chain []string) {
	reachedFrom := map[string]string{}
	for queue := []string{from}; len(queue) > 0; queue = queue[1:] {
		for _, next := range b.after[queue[0]] {
			if next == to {
				for step := queue[0]; step != from; step = reachedFrom[step] {
					chain = append(chain, step)
				}
				chain = append(chain, from)
				slices.Reverse(chain)
				return append(chain, to)
			}
			if reachedFrom[next] == "" && next != from && counts(next) {
				reachedFrom[next], queue = queue[0], append(queue, next)
			}
		}
	}
	return nil
}

// Has reports whether a unit is known to exist. The operating system has many more.
func (b *Boot) Has(name string) bool {
	_, stock := stockOrder[name]
	return stock || b.units[name].File != nil
}
