package machineconfig

import (
	"fmt"
	"slices"
	"strconv"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/nodeconfig"
)

var invalidMode = checks.Reason{
	Name: "InvalidMode", Severity: checks.Block,
	Doc: "A file's mode is above 0777, which MCO refuses. Usually 644 was written for 0644. A smaller mode that looks like that mistake warns.",
	Fix: "Write the mode in octal with a leading zero, or in decimal: 0644 is 420, 0600 is 384 and 0755 is 493.",
}

// checkOwnModes covers a file that a later MachineConfig overrides, since MCO validates each one.
func checkOwnModes(o *object) {
	config := o.machineConfig()
	if config == nil {
		return
	}
	for _, file := range nodeconfig.Of(config).Files {
		if f, wrong := modeProblem(&file); wrong {
			o.reportAt(fileField(config, file.Path, "mode"), f)
		}
	}
}

func checkModes(u *update) {
	for file := range u.newFiles() {
		if f, wrong := modeProblem(file); wrong {
			u.report(u.fileAt(file.Path, "", "mode"), f)
		}
	}
}

func modeProblem(file *nodeconfig.File) (f problem, wrong bool) {
	mode := file.Permissions()
	f = problem{reason: invalidMode, about: file.Path}
	if meant, err := strconv.ParseInt(strconv.Itoa(mode), 8, 0); err == nil && meant <= 0o777 {
		f.advice = fmt.Sprintf("Write mode: %04o, or %d in decimal.", meant, meant)
	}
	switch {
	case mode > 0o777:
		f.message = fmt.Sprintf("the mode of %s is %d, which is %#o in octal, and MCO refuses any above 0777", file.Path, mode, mode)
	case slices.Contains([]int{400, 440, 444, 500}, mode):
		f.severity = checks.Warn
		f.message = fmt.Sprintf("the mode of %s is %d, which is %#o in octal", file.Path, mode, mode)
	}
	return f, f.message != ""
}
