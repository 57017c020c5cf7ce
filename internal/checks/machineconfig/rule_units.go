package machineconfig

import (
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"k8s.io/utils/ptr"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/nodeconfig"
	"example.com/flightgate/internal/nodeconfig/nodefile"
)

var unitRefused = checks.Reason{
	Name: "UnitRefused", Severity: checks.Block,
	Doc: "systemd would not load a unit, or a unit with its drop-ins. It only warns for a unit that is not enabled and that the node does not need.",
	Fix: "Correct the unit. A drop-in that replaces ExecStart must first empty it, with a line ExecStart= of its own.",
}

// changedUnits names those that differ and are not masked, with those that are written as plain files.
func (u *update) changedUnits() (changed []string) {
	for _, entry := range u.diff.Units {
		if unit := u.is.Unit(entry.Name); unit != nil && !ptr.Deref(unit.Mask, false) {
			changed = append(changed, unit.Name)
		}
	}
	for file := range u.newFiles() {
		if name := nodefile.UnitOf(file.Path); name != "" && !slices.Contains(changed, name) {
			changed = append(changed, name)
		}
	}
	return changed
}

func checkUnits(u *update) {
	for _, name := range u.changedUnits() {
		if unit := u.is.Unit(name); unit != nil {
			u.checkTexts(unit)
		}
		for _, found := range newProblems(wholeUnitProblems(u.was, name), wholeUnitProblems(u.is, name), false) {
			f := problemOf(name, found)
			if found.Kind == nodefile.UnitRefused {
				f.severity = u.unitSeverity(name)
			}
			u.report(u.wholeUnitAt(name), f)
		}
	}
}

// checkTexts reads the unit's own text and each of its drop-ins.
func (u *update) checkTexts(unit *nodeconfig.Unit) {
	before, after := u.was.Unit(unit.Name).Texts(), unit.Texts()
	for _, dropIn := range slices.Sorted(maps.Keys(after)) {
		if before[dropIn].Sum() == after[dropIn].Sum() {
			continue
		}
		at := u.unitAt(unit.Name, func(source *nodeconfig.Unit) []string {
			if source.Texts()[dropIn].Sum() != after[dropIn].Sum() {
				return nil
			}
			if dropIn == "" {
				return []string{"contents"}
			}
			return []string{"dropins", strconv.Itoa(slices.IndexFunc(source.DropIns, func(d nodeconfig.DropIn) bool { return d.Name == dropIn })), "contents"}
		})
		for _, found := range newProblems(before[dropIn].Facts().Problems, after[dropIn].Facts().Problems, at.proposed) {
			f := problemOf(strings.TrimSuffix(unit.Name+".d/"+dropIn, ".d/"), found)
			if found.Kind == nodefile.UnitRefused {
				f.severity = u.unitSeverity(unit.Name)
			}
			u.report(at, f)
		}
	}
}

func (u *update) wholeUnitAt(name string) place {
	for file := range u.newFiles() {
		if nodefile.UnitOf(file.Path) == name && !slices.Contains(nodeconfig.Names(u.diff.Units), name) {
			return u.fileAt(file.Path, "", "contents")
		}
	}
	return u.unitAt(name, func(*nodeconfig.Unit) []string { return []string{"name"} })
}

func (u *update) unitSeverity(name string) checks.Severity {
	if unit := u.is.Unit(name); essentialUnits[name] != "" || unit != nil && ptr.Deref(unit.Enabled, false) {
		return checks.Block
	}
	return checks.Warn
}

// unitParts maps drop-ins as Unit.Texts does, and includes those that are written as plain files.
func unitParts(config *nodeconfig.Config, name string) map[string]*nodefile.UnitPart {
	parts := map[string]*nodefile.UnitPart{}
	for _, file := range config.Files {
		if nodefile.UnitOf(file.Path) == name {
			parts[strings.TrimSuffix(path.Base(file.Path), name)] = file.Facts().Unit
		}
	}
	for dropIn, text := range config.Unit(name).Texts() {
		if part := text.Facts().Unit; part != nil {
			parts[dropIn] = part
		}
	}
	return parts
}

func orderedParts(config *nodeconfig.Config, name string) (file *nodefile.UnitPart, dropIns []*nodefile.UnitPart) {
	parts := unitParts(config, name)
	for _, dropIn := range slices.Sorted(maps.Keys(parts)) {
		if dropIn != "" && parts[dropIn] != nil {
			dropIns = append(dropIns, parts[dropIn])
		}
	}
	return parts[""], dropIns
}

func wholeUnitProblems(config *nodeconfig.Config, name string) []nodefile.Problem {
	file, dropIns := orderedParts(config, name)
	return nodefile.UnitProblems(name, file, dropIns)
}
