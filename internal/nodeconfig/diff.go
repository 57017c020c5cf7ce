package nodeconfig

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	operatorv1 "github.com/openshift/api/operator/v1"
	"k8s.io/utils/ptr"

	"example.com/flightgate/internal/nodeconfig/nodefile"
)

// The actions of an Entry.
const (
	Added   = "added"
	Changed = "changed"
	Removed = "removed"
)

// Entry is one thing that differs between two configs.
type Entry struct{ Name, Action string }

// Difference is what differs between two rendered configs. Each list is sorted by name.
type Difference struct {
	Files, Units, KernelArguments, Extensions []Entry
	// Keys lists SSH keys and passwords, by user and digest.
	Keys []Entry
	// Host says what else changes that always takes a reboot, such as "the OS image".
	Host []string
	// Users says that passwd.users differs in any way.
	Users bool
	// Fixed names the sections that differ although they cannot change on a running node, such as "storage.disks".
	Fixed []string
}

// Empty reports whether nothing differs.
func (d Difference) Empty() bool {
	return len(d.Files)+len(d.Units)+len(d.Host)+len(d.Fixed) == 0 && !d.Users
}

// Names lists the entries' names.
func Names(entries []Entry) (names []string) {
	for _, entry := range entries {
		names = append(names, entry.Name)
	}
	return names
}

// Diff compares two rendered configs as the machine-config daemon does.
func Diff(from, to *mcfgv1.MachineConfig) Difference {
	was, is := Of(from), Of(to)
	fixed := Names(compare(FixedSections(from), FixedSections(to)))
	if from.Spec.FIPS != to.Spec.FIPS {
		fixed = append(fixed, "fips")
	}
	spelling := keepsEmptyCompression(was, is)
	return Difference{
		Files:           compare(fileSums(was, spelling), fileSums(is, spelling)),
		Units:           compare(unitSums(was), unitSums(is)),
		KernelArguments: compare(asSet(KernelArguments(from)), asSet(KernelArguments(to))),
		Extensions:      compare(asSet(from.Spec.Extensions), asSet(to.Spec.Extensions)),
		Keys:            compare(keySums(was), keySums(is)),
		Host:            hostChanges(from.Spec, to.Spec),
		Users:           !maps.Equal(keySums(was), keySums(is)) || !maps.Equal(userSums(was), userSums(is)),
		Fixed:           fixed,
	}
}

// KernelArguments lists a config's arguments one by one. An item of the field may hold several.
func KernelArguments(config *mcfgv1.MachineConfig) []string {
	return strings.Fields(strings.Join(config.Spec.KernelArguments, " "))
}

func hostChanges(from, to mcfgv1.MachineConfigSpec) (changes []string) {
	for what, differs := range map[string]bool{
		"the OS image":     from.OSImageURL != to.OSImageURL,
		"kernel arguments": !slices.Equal(from.KernelArguments, to.KernelArguments),
		"the kernel type":  cmp.Or(from.KernelType, "default") != cmp.Or(to.KernelType, "default"),
		"extensions":       !slices.Equal(from.Extensions, to.Extensions),
	} {
		if differs {
			changes = append(changes, what)
		}
	}
	slices.Sort(changes)
	return changes
}

// FixedSections maps each section of Ignition that only an installation can apply, and that the config has, to its digest.
func FixedSections(config *mcfgv1.MachineConfig) map[string]string {
	fixed := Of(config).Fixed
	arguments := fixed.KernelArguments
	sums := map[string]string{}
	add := func(section string, entries int, value any) {
		if entries > 0 {
			sums[section] = nodefile.Digest(value)
		}
	}
	add("storage.disks", len(fixed.Disks), fixed.Disks)
	add("storage.filesystems", len(fixed.Filesystems), fixed.Filesystems)
	add("storage.raid", len(fixed.Raid), fixed.Raid)
	add("storage.directories", len(fixed.Directories), fixed.Directories)
	add("storage.links", len(fixed.Links), fixed.Links)
	add("passwd.groups", len(fixed.Groups), fixed.Groups)
	add("kernelArguments", len(arguments.ShouldExist)+len(arguments.ShouldNotExist), arguments)
	return sums
}

// Irreconcilable names the sections whose change MCO refuses. The MachineConfiguration may be nil.
func (d Difference) Irreconcilable(to *mcfgv1.MachineConfig, settings *operatorv1.MachineConfiguration) []string {
	// MCO lets every link be removed, and the administrator can waive its check of some storage sections.
	allowed := map[string]bool{"storage.links": len(Of(to).Fixed.Links) == 0}
	if settings != nil {
		sections := map[string]string{"Disks": "storage.disks", "FileSystems": "storage.filesystems", "Raid": "storage.raid"}
		for _, override := range settings.Spec.IrreconcilableValidationOverrides.Storage {
			allowed[sections[string(override)]] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(d.Fixed), func(section string) bool { return allowed[section] })
}

// keepsEmptyCompression reports whether `compression: ""`, which Butane writes, differs from no compression. It does to the daemon,
// but MCO drops it from 4.20. A prediction counts on it only where the pool's config shows that it is kept.
func keepsEmptyCompression(was, is *Config) bool {
	return !was.dropsEmptyCompression && !is.dropsEmptyCompression && (!is.Predicted || slices.ContainsFunc(was.Files, hasEmptyCompression))
}

func hasEmptyCompression(file File) bool { return file.Compression != nil && *file.Compression == "" }

func fileSums(config *Config, spelling bool) map[string]string {
	sums := map[string]string{}
	for _, file := range config.Files {
		sums[file.Path] = file.Sum()
		if spelling && hasEmptyCompression(file) {
			sums[file.Path] += " uncompressed"
		}
	}
	return sums
}

func unitSums(config *Config) map[string]string {
	sums := map[string]string{}
	for _, unit := range config.Units {
		sums[unit.Name] = unit.Sum()
	}
	return sums
}

func keySums(config *Config) map[string]string {
	sums := map[string]string{}
	for _, user := range config.Users {
		if sum := ptr.Deref(user.Password, ""); sum != "" {
			sums["the password of "+user.Account.Name] = sum
		}
		for _, sum := range user.Keys {
			if sum != "" {
				sums["SSH key "+sum[:min(8, len(sum))]+" of "+user.Account.Name] = sum
			}
		}
	}
	return sums
}

func userSums(config *Config) map[string]string {
	sums := map[string]string{}
	for _, user := range config.Users {
		sums[user.Account.Name] = nodefile.Digest([]any{user.Account, strings.Join(user.Keys, " ")})
	}
	return sums
}

func asSet(names []string) map[string]string {
	set := map[string]string{}
	for _, name := range names {
		set[name] = "present"
	}
	return set
}

func compare(was, is map[string]string) (entries []Entry) {
	names := slices.AppendSeq(slices.Collect(maps.Keys(was)), maps.Keys(is))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		switch {
		case was[name] == "":
			entries = append(entries, Entry{name, Added})
		case is[name] == "":
			entries = append(entries, Entry{name, Removed})
		case was[name] != is[name]:
			entries = append(entries, Entry{name, Changed})
		}
	}
	return entries
}
