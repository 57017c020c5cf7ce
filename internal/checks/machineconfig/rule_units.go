package machineconfig

import (
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/coreos/ignition/v2/config/v3_5/types"
	"k8s.io/utils/ptr"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/mco/ignition"
	"example.com/flightgate/internal/mco/nodefile"
)

var unitRefused = checks.Reason{
	Name: "UnitRefused", Severity: checks.Block,
	Doc: "systemd would not load a unit, or a unit with its drop-ins. It only warns for a unit that is not enabled and that the node does not need.",
	Fix: "Correct the unit. A drop-in that replaces ExecStart must first empty it, with a line ExecStart= of its own.",
}

func judgeUnits(u *update) {
	var changed []string
	for _, entry := range u.diff.Units {
		if unit := u.is.Unit(entry.Name); unit != nil && !ptr.Deref(unit.Mask, false) {
			changed = append(changed, unit.Name)
			u.judgeTexts(unit)
		}
	}
	for file := range u.newFiles() {
		if name := nodefile.UnitOf(file.Path); name != "" && !slices.Contains(changed, name) {
			changed = append(changed, name)
		}
	}
	for _, name := range changed {
		for _, flaw := range newFlaws(wholeUnitFlaws(u.was, name), wholeUnitFlaws(u.is, name), false) {
			f := faultOf(name, flaw)
			if flaw.Kind == nodefile.UnitRefused {
				f.severity = u.unitSeverity(name)
			}
			u.report(u.wholeUnitAt(name), f)
		}
	}
}

// judgeTexts reads the unit's own text and each of its drop-ins.
func (u *update) judgeTexts(unit *types.Unit) {
	before, after := textsOf(u.was.Unit(unit.Name)), textsOf(unit)
	for _, dropIn := range slices.Sorted(maps.Keys(after)) {
		if ignition.Sum(before[dropIn]) == ignition.Sum(after[dropIn]) {
			continue
		}
		at := u.unitAt(unit.Name, func(source *types.Unit) []string {
			if ignition.Sum(textsOf(source)[dropIn]) != ignition.Sum(after[dropIn]) {
				return nil
			}
			if dropIn == "" {
				return []string{"contents"}
			}
			return []string{"dropins", strconv.Itoa(slices.IndexFunc(source.Dropins, func(d types.Dropin) bool { return d.Name == dropIn })), "contents"}
		})
		for _, flaw := range newFlaws(ignition.UnitFacts(unit.Name, before[dropIn]).Flaws, ignition.UnitFacts(unit.Name, after[dropIn]).Flaws, at.proposed) {
			f := faultOf(strings.TrimSuffix(unit.Name+".d/"+dropIn, ".d/"), flaw)
			if flaw.Kind == nodefile.UnitRefused {
				f.severity = u.unitSeverity(unit.Name)
			}
			u.report(at, f)
		}
	}
}

func (u *update) wholeUnitAt(name string) place {
	for file := range u.newFiles() {
		if nodefile.UnitOf(file.Path) == name && !slices.Contains(mco.Names(u.diff.Units), name) {
			return u.fileAt(file.Path, "", "contents")
		}
	}
	return u.unitAt(name, func(*types.Unit) []string { return []string{"name"} })
}

func (u *update) unitSeverity(name string) checks.Severity {
	if unit := u.is.Unit(name); essentialUnits[name] != "" || unit != nil && ptr.Deref(unit.Enabled, false) {
		return checks.Block
	}
	return checks.Warn
}

// textsOf maps each drop-in of a unit, which may be nil, to its text, and "" to the unit's own.
func textsOf(unit *types.Unit) map[string]*string {
	if unit == nil {
		return nil
	}
	texts := map[string]*string{"": unit.Contents}
	for _, dropIn := range unit.Dropins {
		texts[dropIn.Name] = dropIn.Contents
	}
	return texts
}

// unitParts maps drop-ins as textsOf does, and includes those that are written as plain files.
func unitParts(config *ignition.Config, name string) map[string]*nodefile.UnitPart {
	parts := map[string]*nodefile.UnitPart{}
	for _, file := range config.Storage.Files {
		if nodefile.UnitOf(file.Path) == name {
			parts[strings.TrimSuffix(path.Base(file.Path), name)] = ignition.FileFacts(&file).Unit
		}
	}
	for dropIn, text := range textsOf(config.Unit(name)) {
		if part := ignition.UnitFacts(name, text).Unit; part != nil {
			parts[dropIn] = part
		}
	}
	return parts
}

func wholeUnitFlaws(config *ignition.Config, name string) []nodefile.Flaw {
	parts := unitParts(config, name)
	var dropIns []*nodefile.UnitPart
	for _, dropIn := range slices.Sorted(maps.Keys(parts)) {
		if dropIn != "" && parts[dropIn] != nil {
			dropIns = append(dropIns, parts[dropIn])
		}
	}
	return nodefile.UnitFlaws(name, parts[""], dropIns)
}
