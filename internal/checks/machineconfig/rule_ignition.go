package machineconfig

import (
	"fmt"
	"slices"
	"strconv"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/nodeconfig"
)

var invalidIgnition = checks.Reason{
	Name: "InvalidIgnition", Severity: checks.Block,
	Doc: "The Ignition config is not valid, or its spec is newer than the release's MCO reads. MCO stops rendering the pool.",
	Fix: "Correct the field.",
}

func checkIgnition(o *object) {
	config := o.machineConfig()
	if config == nil {
		return
	}
	content := nodeconfig.Of(config)
	specs := fmt.Sprintf("On %s MCO reads the specs 2.2.0 and 3.0.0 to %s.", o.release, o.release.NewestIgnition())
	for _, found := range content.Problems {
		path := inConfig(found.Path...)
		if !found.Fatal {
			if !knownInAnyCase(nodeconfig.Schema(), found.Path) && !o.changesNothing(path) {
				o.reportUnknownKey(path, nodeconfig.Schema(), found.Path, "MCO")
			}
			continue
		}
		f := problem{reason: invalidIgnition, message: fmt.Sprintf("MCO would refuse %s%s: %s", field(path), entryOf(content, found.Path), found.Message)}
		if slices.Contains(found.Path, "version") {
			f.advice = specs
		}
		o.reportAt(path, f)
	}
	if !content.Invalid() && content.Spec > o.release.NewestIgnition() {
		o.reportAt(inConfig("ignition", "version"), problem{
			reason: invalidIgnition, advice: specs, message: fmt.Sprintf("MCO on %s would refuse the Ignition spec %s", o.release, content.Spec),
		})
	}
}

// changesNothing reports whether an unknown key says what holds without it, as the leftovers of spec 2 do.
func (o *object) changesNothing(path []string) bool {
	value, entry := valueAt(o.Object.Object, path), path[:len(path)-1]
	switch path[len(path)-1] {
	case "filesystem":
		return value == "root"
	case "overwrite":
		return true
	case "enable":
		return value == false || valueAt(o.Object.Object, append(slices.Clone(entry), "enabled")) == true
	}
	return false
}

// checkMerge finds what only the merged config shows, such as a file that no source gives any content.
func checkMerge(u *update) {
	for _, found := range u.is.Validate() {
		file := fileOf(u.is, found.Path)
		if file == nil || !slices.Contains(nodeconfig.Names(u.diff.Files), file.Path) || u.invalidSource(file.Path) {
			continue
		}
		f := problem{reason: invalidIgnition, about: file.Path, message: fmt.Sprintf("MCO would refuse the file %s once it is merged: %s", file.Path, found.Message)}
		if file.Text == nil {
			// Offline, the file may come from a MachineConfig that is not at hand.
			if u.offline {
				f.severity = checks.Warn
			}
			f.message, f.advice = fmt.Sprintf("MCO would refuse the file %s, which has no contents.source", file.Path), `Give it a source. That of an empty file is "data:,".`
		}
		u.report(u.fileAt(file.Path, ""), f)
	}
}

// invalidSource reports whether a file comes from an object of the change that already has an InvalidIgnition finding.
func (u *update) invalidSource(path string) bool {
	return slices.ContainsFunc(u.sources, func(source *mcfgv1.MachineConfig) bool {
		return u.proposes(source) && nodeconfig.Of(source).Invalid() && nodeconfig.Of(source).File(path) != nil
	})
}

func fileOf(config *nodeconfig.Config, path []string) *nodeconfig.File {
	if i, found := indexBelow(path, "files", len(config.Files)); found {
		return &config.Files[i]
	}
	return nil
}

// entryOf names the file or the unit that a path leads into, in parentheses.
func entryOf(config *nodeconfig.Config, path []string) string {
	if file := fileOf(config, path); file != nil {
		return " (" + file.Path + ")"
	}
	if i, found := indexBelow(path, "units", len(config.Units)); found {
		return " (" + config.Units[i].Name + ")"
	}
	return ""
}

func indexBelow(path []string, list string, length int) (int, bool) {
	if len(path) < 3 || path[1] != list {
		return 0, false
	}
	i, err := strconv.Atoi(path[2])
	return i, err == nil && i < length
}
