package machineconfig

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/nodeconfig"
	"example.com/flightgate/internal/nodeconfig/nodefile"
)

var (
	noSuchUnit = checks.Reason{
		Name: "NoSuchUnit", Severity: checks.Warn,
		Doc: "A unit waits for, requires or is wanted by one that CoreOS does not have: another distribution's, a misspelt one, or one that the change removes. It is quiet where the unit is in the meant order anyway, and blocks where the kubelet or CRI-O requires one that was never there.",
		Fix: "Name the unit that CoreOS has.",
	}
	orderingCycle = checks.Reason{
		Name: "OrderingCycle", Severity: checks.Warn,
		Doc: "Units that start at boot wait for each other, by their own settings or by systemd's default ones. systemd then leaves one of them out, and not always the same.",
		Fix: "Take out one After= or Before=. A service that must run before a local mount, or before basic.target, needs DefaultDependencies=no.",
	}
	neverStarted = checks.Reason{
		Name: "NeverStarted", Severity: checks.Warn,
		Doc: "A unit is enabled, but has no [Install] section and no other unit starts it, so it never runs.",
		Fix: "Add [Install] with WantedBy=multi-user.target, or leave out enabled if something else starts it.",
	}
)

// bootProblem is a problem of one unit among the others.
type bootProblem struct {
	problem
	unit string
}

func checkBoot(u *update) {
	changed := u.changedUnits()
	if len(changed)+len(u.diff.Units) == 0 {
		return
	}
	was, is := bootUnits(u.was), bootUnits(u.is)
	before := u.bootProblems(u.was, was, changed)
	for _, found := range slices.Concat(u.bootProblems(u.is, is, changed), lostRequirements(was, is)) {
		if !slices.ContainsFunc(before, func(old bootProblem) bool { return old.about == found.about }) {
			u.report(u.wholeUnitAt(found.unit), found.problem)
		}
	}
}

// bootProblems lays a cycle at the door of a changed unit, if it has one.
func (u *update) bootProblems(config *nodeconfig.Config, units map[string]nodefile.BootUnit, changed []string) (problems []bootProblem) {
	boot, inCycle := nodefile.NewBoot(units), map[string]bool{}
	unchanged := slices.DeleteFunc(slices.Sorted(maps.Keys(units)), func(name string) bool { return slices.Contains(changed, name) })
	for _, name := range slices.Concat(changed, unchanged) {
		unit, has := units[name]
		links := unit.Links()
		if !has || unit.Masked || links == nil {
			continue
		}
		add := func(f problem) { problems = append(problems, bootProblem{f, name}) }
		if u.runsCoreOS() {
			for _, f := range absentUnits(boot, name, unit.Enabled, links) {
				add(f)
			}
		}
		if cycle := boot.Cycle(name); cycle != nil && !inCycle[name] {
			for _, member := range cycle {
				inCycle[member] = true
			}
			add(problem{
				reason: orderingCycle, about: strings.Join(slices.Sorted(slices.Values(cycle[1:])), " "),
				message: fmt.Sprintf("%s is in an ordering cycle, so systemd would leave one of these out at boot: %s", name, strings.Join(cycle, " after ")),
			})
		}
		if unit.Enabled && unit.File != nil && !links.Installs && !boot.Pulled(name) && startsByInstall(config.Unit(name)) {
			add(problem{reason: neverStarted, about: name, message: name + " is enabled, but has no WantedBy in an [Install] section, so nothing starts it"})
		}
	}
	return problems
}

// lostRequirements finds the units that require one which the change removes.
func lostRequirements(was, is map[string]nodefile.BootUnit) (problems []bootProblem) {
	for _, name := range slices.Sorted(maps.Keys(is)) {
		links := is[name].Links()
		if links == nil || is[name].Masked {
			continue
		}
		for _, other := range links.Requires {
			if was[other].File != nil && is[other].File == nil && !nodefile.StockUnit(other) {
				problems = append(problems, bootProblem{unit: name, problem: problem{
					reason: noSuchUnit, about: name + " " + other, advice: "Keep the unit, or take it out of Requires too.",
					message: fmt.Sprintf("%s requires %s, which the change removes, so it would not start", name, other),
				}})
			}
		}
	}
	return problems
}

// startsByInstall is false for what is started in other ways, and for a unit that has a finding on the line that was meant to start it.
func startsByInstall(unit *nodeconfig.Unit) bool {
	if path.Ext(unit.Name) == ".slice" || strings.Contains(unit.Name, "@.") || unit.Text.Facts().Unit != nil && unit.Text.Facts().Unit.Fatal != nil {
		return false
	}
	return !slices.ContainsFunc(unit.Text.Facts().Problems, func(found nodefile.Problem) bool { return strings.Contains(found.Key+found.Message, "Install") })
}

func absentUnits(boot *nodefile.Boot, name string, enabled bool, links *nodefile.UnitLinks) (problems []problem) {
	var seen []string
	judge := func(key string, others []string, consequence string, harmless func(meant string) bool) {
		for _, other := range others {
			if meant := boot.Meant(other); meant != "" && meant != name && !slices.Contains(seen, other) && !harmless(meant) {
				seen = append(seen, other)
				f := problem{
					reason: noSuchUnit, about: name + " " + other, advice: fmt.Sprintf("Write %s in place of %s.", meant, other),
					message: fmt.Sprintf("%s has %s=%s, which CoreOS does not have, so %s", name, key, other, consequence),
				}
				if key == "Requires" && essentialUnits[name] != "" {
					f.severity = checks.Block
				}
				problems = append(problems, f)
			}
		}
	}
	judge("Requires", links.Requires, "it would not start", func(string) bool { return false })
	judge("WantedBy", links.WantedBy, "nothing starts it", func(string) bool {
		return !enabled || boot.Pulled(name) || slices.ContainsFunc(links.WantedBy, func(other string) bool { return boot.Meant(other) == "" })
	})
	judge("After", links.After, "it does not wait for that", func(meant string) bool {
		// A unit for several distributions names each one's network service, as MCO's own do.
		portable := slices.Contains(links.After, "network.service") || slices.Contains(links.After, "networking.service")
		return boot.WaitsFor(name, meant) || meant == "network-online.target" && portable && boot.WaitsFor(name, "NetworkManager.service")
	})
	judge("Before", links.Before, "nothing waits for it there", func(meant string) bool { return boot.WaitsFor(meant, name) })
	return problems
}

// bootUnits includes the units and drop-ins that are written as plain files.
func bootUnits(config *nodeconfig.Config) map[string]nodefile.BootUnit {
	units := map[string]nodefile.BootUnit{}
	for _, file := range config.Files {
		if name := nodefile.UnitOf(file.Path); name != "" {
			units[name] = nodefile.BootUnit{}
		}
	}
	for _, unit := range config.Units {
		units[unit.Name] = nodefile.BootUnit{Enabled: ptr.Deref(unit.Enabled, false), Masked: ptr.Deref(unit.Mask, false)}
	}
	for name, unit := range units {
		unit.File, unit.DropIns = orderedParts(config, name)
		units[name] = unit
	}
	return units
}
