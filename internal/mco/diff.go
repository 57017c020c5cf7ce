package mco

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/coreos/ignition/v2/config/v3_5/types"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	operatorv1 "github.com/openshift/api/operator/v1"

	"example.com/flightgate/internal/mco/ignition"
	"example.com/flightgate/internal/mco/nodefile"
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
	was, is := ignition.Of(from), ignition.Of(to)
	fixed := Names(compare(FixedSections(from), FixedSections(to)))
	if from.Spec.FIPS != to.Spec.FIPS {
		fixed = append(fixed, "fips")
	}
	return Difference{
		Files:           compare(fileSums(was), fileSums(is)),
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
	content := ignition.Of(config)
	storage, arguments := content.Storage, content.KernelArguments
	sums := map[string]string{}
	add := func(section string, entries int, value any) {
		if entries > 0 {
			sums[section] = nodefile.Digest(value)
		}
	}
	add("storage.disks", len(storage.Disks), storage.Disks)
	add("storage.filesystems", len(storage.Filesystems), storage.Filesystems)
	add("storage.raid", len(storage.Raid), storage.Raid)
	add("storage.directories", len(storage.Directories), storage.Directories)
	add("storage.links", len(storage.Links), storage.Links)
	add("passwd.groups", len(content.Passwd.Groups), content.Passwd.Groups)
	add("kernelArguments", len(arguments.ShouldExist)+len(arguments.ShouldNotExist), arguments)
	return sums
}

// Irreconcilable names the sections whose change MCO refuses. The MachineConfiguration may be nil.
func (d Difference) Irreconcilable(to *mcfgv1.MachineConfig, settings *operatorv1.MachineConfiguration) []string {
	// MCO lets every link be removed, and the administrator can waive its check of some storage sections.
	allowed := map[string]bool{"storage.links": len(ignition.Of(to).Storage.Links) == 0}
	if settings != nil {
		sections := map[string]string{"Disks": "storage.disks", "FileSystems": "storage.filesystems", "Raid": "storage.raid"}
		for _, override := range settings.Spec.IrreconcilableValidationOverrides.Storage {
			allowed[sections[string(override)]] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(d.Fixed), func(section string) bool { return allowed[section] })
}

func fileSums(config *ignition.Config) map[string]string {
	sums := map[string]string{}
	for _, file := range config.Storage.Files {
		sums[file.Path] = ignition.FileSum(&file)
	}
	return sums
}

func unitSums(config *ignition.Config) map[string]string {
	sums := map[string]string{}
	for _, unit := range config.Systemd.Units {
		sums[unit.Name] = ignition.UnitSum(&unit)
	}
	return sums
}

func keySums(config *ignition.Config) map[string]string {
	sums := map[string]string{}
	for _, user := range config.Passwd.Users {
		if sum := ignition.Sum(user.PasswordHash); sum != "" {
			sums["the password of "+user.Name] = sum
		}
		for _, key := range user.SSHAuthorizedKeys {
			if sum := ignition.Sum(new(string(key))); sum != "" {
				sums["SSH key "+sum[:min(8, len(sum))]+" of "+user.Name] = sum
			}
		}
	}
	return sums
}

func userSums(config *ignition.Config) map[string]string {
	sums := map[string]string{}
	for _, user := range config.Passwd.Users {
		sums[user.Name] = nodefile.Digest(WithoutCredentials(user))
	}
	return sums
}

// WithoutCredentials drops the two fields of a user that MCO can change.
func WithoutCredentials(user types.PasswdUser) types.PasswdUser {
	user.PasswordHash, user.SSHAuthorizedKeys = nil, nil
	return user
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
