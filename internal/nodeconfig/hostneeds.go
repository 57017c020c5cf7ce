package nodeconfig

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/coreos/ignition/v2/config/v3_5/types"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	"k8s.io/utils/ptr"

	"example.com/flightgate/internal/nodeconfig/nodefile"
)

// HostNeeds is what an update from one config to another takes for granted on a node.
type HostNeeds struct {
	// Files are those that are written anew, units included.
	Files []File
	// Programs are started by new or changed units, and are not among the config's files.
	Programs []Program
	// Units are to be enabled, and the config has no text for them.
	Units []string
	// Runtime lists the places of the OCI runtime's binary, of which one must hold it.
	Runtime []string
	// Modules are newly loaded at boot, and PCIDevices newly bound by their ID.
	Modules, PCIDevices []string
	// NewOS is set when the node gets another image, kernel or set of packages, and so another /usr.
	NewOS bool
}

// Program is one that a unit starts. It is Vital if the node is lost without that unit.
type Program struct {
	Path, Unit string
	Vital      bool
}

// HostNeedsOf compares two rendered configs.
func HostNeedsOf(from, to *mcfgv1.MachineConfig) HostNeeds {
	diff, config := Diff(from, to), Of(to)
	needs := HostNeeds{
		NewOS:   slices.ContainsFunc(diff.Host, func(what string) bool { return what != "kernel arguments" }),
		Runtime: runtimePaths(to),
	}
	for _, name := range Names(diff.Files) {
		if file := config.File(name); file != nil && path.IsAbs(name) {
			needs.Files = append(needs.Files, *file)
		}
	}
	for _, name := range Names(diff.Units) {
		if unit := config.Unit(name); unit != nil && !ptr.Deref(unit.Mask, false) {
			needs.addUnit(config, unit)
		}
	}
	oldModules, oldDevices := hardwareOf(from)
	modules, devices := hardwareOf(to)
	needs.Modules = slices.DeleteFunc(modules, func(name string) bool { return slices.Contains(oldModules, name) })
	needs.PCIDevices = slices.DeleteFunc(devices, func(id string) bool { return slices.Contains(oldDevices, id) })
	return needs
}

func hardwareOf(config *mcfgv1.MachineConfig) (modules, devices []string) {
	devices = nodefile.PCIDevices(strings.Join(KernelArguments(config), "\n"))
	for _, file := range Of(config).Files {
		if strings.HasPrefix(file.Path, "/etc/mod") {
			modules, devices = append(modules, file.Facts().Modules...), append(devices, file.Facts().PCIDevices...)
		}
	}
	slices.Sort(modules)
	slices.Sort(devices)
	return slices.Compact(modules), slices.Compact(devices)
}

func (n *HostNeeds) addUnit(config *Config, unit *Unit) {
	file := nodefile.SystemdUnits + unit.Name
	if unit.Text.Sum() != "" {
		n.Files = append(n.Files, File{Node: types.Node{Path: file}})
	} else if ptr.Deref(unit.Enabled, false) && !slices.ContainsFunc(UnitPaths(unit.Name), func(place string) bool {
		return config.File(place) != nil || place != file && config.Unit(path.Base(place)) != nil && path.Base(place) != unit.Name
	}) {
		n.Units = append(n.Units, unit.Name)
	}
	for _, dropIn := range unit.DropIns {
		n.Files = append(n.Files, File{Node: types.Node{Path: path.Join(file+".d", dropIn.Name)}})
	}
	n.Programs = append(n.Programs, foreignPrograms(config, unit)...)
}

// Unshipped lists the programs in /usr/local that a config's units start and that it does not write. No image has any there.
func Unshipped(config *Config) (programs []Program) {
	for i := range config.Units {
		programs = append(programs, foreignPrograms(config, &config.Units[i])...)
	}
	return slices.DeleteFunc(programs, func(program Program) bool {
		// The unit may unpack it there.
		unpacks := false
		for _, text := range config.Unit(program.Unit).Texts() {
			unpacks = unpacks || slices.Contains(text.Facts().Mentions, path.Dir(nodefile.LocalPath(program.Path)))
		}
		return unpacks || !strings.HasPrefix(nodefile.LocalPath(program.Path), "/usr/local/")
	})
}

// foreignPrograms lists those that a unit needs and that the config does not write.
func foreignPrograms(config *Config, unit *Unit) (foreign []Program) {
	if !ptr.Deref(unit.Enabled, true) || ptr.Deref(unit.Mask, false) {
		return nil
	}
	vital := unit.Name == "kubelet.service" || unit.Name == "crio.service"
	var programs, excused []string
	for _, text := range unit.Texts() {
		if part := text.Facts().Unit; part != nil {
			// These may fail, are tested for first, or are made by the unit itself.
			excused = slices.Concat(excused, part.Optional, part.Conditions, part.Arguments)
			programs, vital = append(programs, part.Programs...), vital || part.Required
		}
	}
	slices.Sort(programs)
	for _, program := range slices.Compact(programs) {
		if !slices.Contains(excused, program) && !volatileOrVariable.MatchString(program) && !config.Writes(program) {
			foreign = append(foreign, Program{Path: program, Unit: unit.Name, Vital: vital})
		}
	}
	return foreign
}

var volatileOrVariable = regexp.MustCompile(`^/(run|var/run|tmp)/|[%$]`)

var coreOSLinks = strings.NewReplacer("/var/usrlocal/", "/usr/local/", "/var/opt/", "/opt/", "/var/home/", "/home/", "/var/roothome/", "/root/")

// Writes reports whether the config has a file. It allows for the links of CoreOS, by which one file has two paths.
func (c *Config) Writes(name string) bool {
	name = coreOSLinks.Replace(path.Clean(name))
	return slices.ContainsFunc(c.Files, func(file File) bool { return coreOSLinks.Replace(file.Path) == name })
}

func runtimePaths(config *mcfgv1.MachineConfig) []string {
	runtime := RuntimeOf(config)
	name, binary := runtime.Name, runtime.Binary
	places := []string{binary}
	if binary == "" {
		if name != "runc" && name != "crun" {
			return nil
		}
		places = []string{"/usr/bin/" + name, "/usr/sbin/" + name, "/usr/local/bin/" + name, "/usr/local/sbin/" + name}
	}
	if slices.ContainsFunc(places, func(place string) bool { return Of(config).Writes(place) }) {
		return nil
	}
	return places
}

// UnitPaths lists where systemd looks for a unit, or for the template of an instance.
func UnitPaths(unit string) (places []string) {
	names := []string{unit}
	if template, _, isInstance := strings.Cut(unit, "@"); isInstance {
		names = append(names, template+"@"+path.Ext(unit))
	}
	for _, name := range names {
		places = append(places, nodefile.SystemdUnits+name, "/usr/lib/systemd/system/"+name, "/usr/local/lib/systemd/system/"+name)
	}
	return places
}

// Paths lists what must be looked up on the node.
func (n HostNeeds) Paths() []string {
	paths := slices.Clone(n.Runtime)
	for _, file := range n.Files {
		paths = append(paths, file.Path)
	}
	for _, program := range n.Programs {
		paths = append(paths, program.Path)
	}
	for _, unit := range n.Units {
		paths = append(paths, UnitPaths(unit)...)
	}
	return paths
}

// HasOthersFiles reports whether a config has a file that root can read only with a capability.
func HasOthersFiles(config *mcfgv1.MachineConfig) bool {
	return slices.ContainsFunc(Of(config).Files, func(file File) bool {
		readable := 0o004
		if ptr.Deref(file.User.ID, 0) == 0 && cmp.Or(ptr.Deref(file.User.Name, ""), "root") == "root" {
			readable = 0o400
		}
		return file.Permissions()&readable == 0 || strings.Contains(file.Path, "/home/")
	})
}
