package machineconfig

import (
	"fmt"
	"regexp"
	"slices"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/nodeconfig"
	"example.com/flightgate/internal/nodeconfig/nodefile"
)

var notExecutable = checks.Reason{
	Name: "NotExecutable", Severity: checks.Warn,
	Doc: "A file that a unit starts, or a script in a directory of programs, is not executable. A script that another names may be sourced, and is no finding.",
	Fix: "Give it mode: 0755, which is 493 in decimal.",
}

var programDirectories = regexp.MustCompile(`/s?bin/|^/etc/NetworkManager/dispatcher\.d/|^/etc/cron\.(hourly|daily|weekly|monthly)/`)

func checkScripts(u *update) {
	if len(u.diff.Files)+len(u.diff.Units) == 0 {
		return
	}
	startedBy, passed := programsOf(u.is)
	startedBefore, _ := programsOf(u.was)
	for _, file := range u.is.Files {
		isNew := slices.Contains(nodeconfig.Names(u.diff.Files), file.Path)
		if file.Permissions()&0o111 != 0 {
			continue
		}
		f := problem{reason: notExecutable, about: file.Path}
		switch {
		case startedBy[file.Path] != "" && (isNew || startedBefore[file.Path] == ""):
			f.message = fmt.Sprintf("%s starts %s, whose mode %04o is not executable", startedBy[file.Path], file.Path, file.Permissions())
		case isNew && !passed[file.Path] && programDirectories.MatchString(file.Path) && file.Facts().Script && !mentionsOf(u.is)[nodefile.LocalPath(file.Path)]:
			f.message = fmt.Sprintf("%s is a script, and its mode %04o is not executable", file.Path, file.Permissions())
		default:
			continue
		}
		u.report(u.fileAt(file.Path, "", "mode"), f)
	}
}

// programsOf maps each program to a unit that starts it, and lists the paths that units pass to a program such as bash.
func programsOf(config *nodeconfig.Config) (startedBy map[string]string, passed map[string]bool) {
	startedBy, passed = map[string]string{}, map[string]bool{}
	note := func(unit string, part *nodefile.UnitPart) {
		if part == nil {
			return
		}
		for _, program := range part.Programs {
			startedBy[program] = unit
		}
		for _, argument := range part.Arguments {
			passed[argument] = true
		}
	}
	for _, unit := range config.Units {
		for _, text := range unit.Texts() {
			note(unit.Name, text.Facts().Unit)
		}
	}
	for _, file := range config.Files {
		if unit := nodefile.UnitOf(file.Path); unit != "" {
			note(unit, file.Facts().Unit)
		}
	}
	return startedBy, passed
}
