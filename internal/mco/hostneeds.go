package mco

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/coreos/ignition/v2/config/v3_5/types"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	"k8s.io/utils/ptr"

	"example.com/flightgate/internal/mco/ignition"
	"example.com/flightgate/internal/mco/nodefile"
)

// CurrentConfigFile is where the daemon keeps the config that it last applied.
const CurrentConfigFile = "/etc/machine-config-daemon/currentconfig"

// HostNeeds is what an update from one config to another takes for granted on a node.
type HostNeeds struct {
	// Files are those that are written anew, units included.
	Files []types.File
	// Programs are started by new or changed units, and are not among the config's files.
	Programs []Program
	// Units are to be enabled, and the config has no text for them.
	Units []string
	// Runtime lists the places of the OCI runtime's binary, of which one must hold it.
	Runtime []string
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
	diff, config := Diff(from, to), ignition.Of(to)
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
	return needs
}

func (n *HostNeeds) addUnit(config *ignition.Config, unit *types.Unit) {
	file, hasText := nodefile.SystemdUnits+unit.Name, ptr.Deref(unit.Contents, "") != ""
	if hasText {
		n.Files = append(n.Files, types.File{Node: types.Node{Path: file}})
	} else if ptr.Deref(unit.Enabled, false) && !slices.ContainsFunc(UnitPaths(unit.Name), func(place string) bool {
		return config.File(place) != nil || place != file && config.Unit(path.Base(place)) != nil && path.Base(place) != unit.Name
	}) {
		n.Units = append(n.Units, unit.Name)
	}
	texts := []*string{unit.Contents}
	for _, dropIn := range unit.Dropins {
		texts = append(texts, dropIn.Contents)
		n.Files = append(n.Files, types.File{Node: types.Node{Path: path.Join(file+".d", dropIn.Name)}})
	}
	var whole string
	var programs, arguments []string
	for _, contents := range texts {
		text, _ := ignition.UnitText(contents)
		whole += "\n" + text
		if part := ignition.UnitFacts(unit.Name, contents).Unit; part != nil {
			programs, arguments = append(programs, part.Programs...), append(arguments, part.Arguments...)
		}
	}
	if !ptr.Deref(unit.Enabled, true) {
		return
	}
	vital := unit.Name == "kubelet.service" || unit.Name == "crio.service" || strings.Contains(whole, "\nRequiredBy=")
	slices.Sort(programs)
	for _, program := range slices.Compact(programs) {
		// These may fail, are tested for first, or are made by the unit itself.
		excused := regexp.MustCompile(`(=\s*[@:+!]*-[@:+!]*|\nCondition\w+=\|?)` + regexp.QuoteMeta(program) + `(\s|$)`).MatchString(whole)
		if !excused && !slices.Contains(arguments, program) && !volatileOrVariable.MatchString(program) && !writes(config, program) {
			n.Programs = append(n.Programs, Program{Path: program, Unit: unit.Name, Vital: vital})
		}
	}
}

var volatileOrVariable = regexp.MustCompile(`^/(run|var/run|tmp)/|[%$]`)

// writes allows for the links of CoreOS, by which one file has two paths.
func writes(config *ignition.Config, name string) bool {
	links := strings.NewReplacer("/var/usrlocal/", "/usr/local/", "/var/opt/", "/opt/", "/var/home/", "/home/", "/var/roothome/", "/root/")
	return slices.ContainsFunc(config.Storage.Files, func(file types.File) bool { return links.Replace(file.Path) == links.Replace(name) })
}

func runtimePaths(config *mcfgv1.MachineConfig) []string {
	name, content := OCIRuntimeOf(config).Name, ignition.Of(config)
	var binary, setBy string
	for _, file := range content.Storage.Files {
		if !strings.HasPrefix(file.Path, nodefile.CRIODropIns) || file.Path < setBy {
			continue
		}
		var settings struct {
			Crio struct {
				Runtime struct {
					Runtimes map[string]struct {
						Path string `toml:"runtime_path"`
					}
				}
			}
		}
		text, _ := ignition.Content(&file)
		_ = toml.Unmarshal(text, &settings) // The machineconfig check reports a file that is not valid.
		if given := settings.Crio.Runtime.Runtimes[name].Path; path.IsAbs(given) {
			binary, setBy = given, file.Path
		}
	}
	places := []string{binary}
	if binary == "" {
		if name != "runc" && name != "crun" {
			return nil
		}
		places = []string{"/usr/bin/" + name, "/usr/sbin/" + name, "/usr/local/bin/" + name, "/usr/local/sbin/" + name}
	}
	if slices.ContainsFunc(places, func(place string) bool { return writes(content, place) }) {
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
	return slices.ContainsFunc(ignition.Of(config).Storage.Files, func(file types.File) bool {
		readable := 0o004
		if ptr.Deref(file.User.ID, 0) == 0 && cmp.Or(ptr.Deref(file.User.Name, ""), "root") == "root" {
			readable = 0o400
		}
		return ignition.Mode(&file)&readable == 0 || strings.Contains(file.Path, "/home/")
	})
}

// DevicePath is the file in /dev that fstab or a mount unit means, or "" for what is no local device.
func DevicePath(what string) string {
	if strings.HasPrefix(what, "/dev/") && what != "/dev/root" && !strings.Contains(what, "%") {
		return what
	}
	tag, value, _ := strings.Cut(what, "=")
	if !slices.Contains([]string{"UUID", "LABEL", "PARTUUID", "PARTLABEL"}, tag) {
		return ""
	}
	// udev escapes a label so.
	escaped := unsafeInLabel.ReplaceAllStringFunc(strings.Trim(value, `"'`), func(unsafe string) string { return fmt.Sprintf(`\x%02x`, unsafe[0]) })
	return "/dev/disk/by-" + strings.ToLower(tag) + "/" + escaped
}

var unsafeInLabel = regexp.MustCompile(`[^\w#+.:=@[:^ascii:]-]`)

// extensionPackages gives the packages of each extension that has not just one of its own name.
var extensionPackages = map[string]*regexp.Regexp{
	"ipsec":                regexp.MustCompile(`^(NetworkManager-libreswan|libreswan|openvswitch.*-ipsec)$`),
	"kerberos":             regexp.MustCompile(`^(krb5-workstation|libkadm5)$`),
	"kernel-devel":         regexp.MustCompile(`^kernel-(.*devel|headers)$`),
	"sandboxed-containers": regexp.MustCompile(`^kata-containers$`),
	"two-node-ha":          regexp.MustCompile(`^(pacemaker|pcs|fence-agents-all)$`),
	"wasm":                 regexp.MustCompile(`^crun-wasm$`),
}

// ExplainsPackage reports whether the daemon itself layers or removes a package, for some extensions or a kernel type.
func ExplainsPackage(extensions []string, kernelType, name string) bool {
	if cmp.Or(kernelType, "default") != "default" && (name == "kernel" || strings.HasPrefix(name, "kernel-")) {
		return true
	}
	return slices.ContainsFunc(extensions, func(extension string) bool {
		return extension == name || extensionPackages[extension] != nil && extensionPackages[extension].MatchString(name)
	})
}

// CPULevel is the x86-64 level that CoreOS needs on a release, in a pool that may be nil.
func CPULevel(release Release, pool *mcfgv1.MachineConfigPool) int {
	switch {
	case LacksRunc(release, cmp.Or(pool, &mcfgv1.MachineConfigPool{}), nil):
		return 3
	case release.Since(16) || release.Since(13) && !release.OKD:
		return 2
	}
	return 1
}
