package nodeconfig

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"

	"example.com/flightgate/internal/nodeconfig/nodefile"
)

// Runtime is what CRI-O runs containers with under a rendered config.
type Runtime struct {
	// Name is that of the default OCI runtime, or "" if no file sets one. File is the drop-in that has the last word.
	Name, File string
	// Defined says that the runtime is built in, or that a file has a table for it.
	Defined bool
	// Binary is the runtime's path, if a file names one.
	Binary     string
	PauseImage string
	// Faults lists the settings that CRI-O refuses, and that no later file replaces.
	Faults []RuntimeFault
}

// RuntimeFault is a problem of one of CRI-O's files. Handler names the runtime in whose table it is, or is "".
type RuntimeFault struct {
	nodefile.Problem
	File, Handler string
}

// RuntimeOf reads CRI-O's files in the order in which CRI-O does. Of two configs that hold a file, the later counts.
func RuntimeOf(configs ...*mcfgv1.MachineConfig) (runtime Runtime) {
	files := map[string]*nodefile.CRIO{}
	for _, config := range configs {
		for _, file := range Of(config).Files {
			if file.Path == nodefile.CRIOConf || strings.HasPrefix(file.Path, nodefile.CRIODropIns) {
				files[file.Path] = file.Facts().CRIO
			}
		}
	}
	defined, binaries := []string{"", "runc", "crun"}, map[string]string{}
	setIn := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		crio := files[name]
		if crio == nil {
			continue
		}
		defined, runtime.PauseImage = append(defined, crio.Runtimes...), cmp.Or(crio.PauseImage, runtime.PauseImage)
		for _, handler := range crio.Runtimes {
			binaries[handler] = crio.Binaries[handler]
		}
		for key := range crio.Settings {
			setIn[key] = name
		}
		if crio.DefaultRuntime != "" {
			runtime.Name, runtime.File = crio.DefaultRuntime, name
		}
	}
	for _, key := range slices.Sorted(maps.Keys(setIn)) {
		for _, problem := range files[setIn[key]].Settings[key] {
			runtime.Faults = append(runtime.Faults, RuntimeFault{problem, setIn[key], nodefile.HandlerOf(key)})
		}
	}
	runtime.Defined, runtime.Binary = slices.Contains(defined, runtime.Name), binaries[runtime.Name]
	return runtime
}
