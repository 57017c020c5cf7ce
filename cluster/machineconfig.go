package cluster

import (
	"cmp"
	"maps"
	"slices"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"
)

// ConfigChange is what differs between two rendered configs, and how MCO applies it.
type ConfigChange struct {
	// Files and Units name those that are added, changed or removed.
	Files, Units []string
	// Others says what else changes, such as "kernel arguments".
	Others []string
	// Refused names the changes that MCO cannot apply to a running node, such as "storage.disks".
	Refused       []string
	Drain, Reboot bool
	// Assumed says why Drain and Reboot are the worst case and not worked out, or is "".
	Assumed string
}

// NeedsDrain reports whether MCO drains a node to take it from one rendered config to another. When unsure, it does.
// It reads MachineConfigs and MachineConfigurations.
func (s *Snapshot) NeedsDrain(from, to string) bool { return s.ConfigChange(from, to).Drain }

// NeedsReboot reports whether MCO reboots a node to take it from one rendered config to another. When unsure, it does.
// It reads MachineConfigs and MachineConfigurations.
func (s *Snapshot) NeedsReboot(from, to string) bool { return s.ConfigChange(from, to).Reboot }

// ConfigChange compares two rendered configs. It reads MachineConfigs and MachineConfigurations.
func (s *Snapshot) ConfigChange(from, to string) ConfigChange {
	change := s.compareConfigs(MachineConfigs.Get(s, "", from), MachineConfigs.Get(s, "", to))
	change.Reboot = change.Reboot || change.Assumed != ""
	change.Drain = (change.Drain || change.Reboot) && !s.SingleNode()
	return change
}

func (s *Snapshot) compareConfigs(from, to *mcfgv1.MachineConfig) ConfigChange {
	if from == nil || to == nil {
		return ConfigChange{Assumed: "a rendered config is absent"}
	}
	was, is := digestOf(from), digestOf(to)
	if was.Unreadable || is.Unreadable {
		return ConfigChange{Assumed: "a rendered config's Ignition cannot be read"}
	}
	change := ConfigChange{
		Files: differing(was.Files, is.Files), Units: differing(was.Units, is.Units),
		Others: hostChanges(from.Spec, to.Spec), Refused: s.refusedSections(was, is),
	}
	if from.Spec.FIPS != to.Spec.FIPS {
		change.Refused = append(change.Refused, "fips")
	}
	change.Reboot = len(change.Others)+len(change.Refused) > 0
	usersChange := was.Users != is.Users
	if usersChange {
		change.Others = append(change.Others, "SSH keys or password")
	}
	switch {
	case change.Reboot:
	case len(change.Files)+len(change.Units)+len(change.Others) == 0:
		// Some dumps blank the files, and the change to come may not be rendered yet.
		change.Assumed = "no difference shows"
	case s.layered(from.Name):
		change.Assumed = "the nodes boot a layered image"
	default:
		needed := s.disruptionPolicy().judge(change, usersChange, was.Registries.safelyBecomes(is.Registries))
		change.Drain, change.Reboot = needed >= drainNode, needed == rebootNode
		if !s.Coverage(MachineConfigurations).Whole() {
			change.Assumed = "the node disruption policies were not collected"
		}
	}
	return change
}

// hostChanges lists the changes that always take a reboot.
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

func (s *Snapshot) refusedSections(was, is ignitionDigest) []string {
	// MCO lets every link be removed, and the administrator can waive its check of some storage sections.
	allowed := map[string]bool{"storage.links": is.Fixed["storage.links"] == ""}
	if knobs := MachineConfigurations.Get(s, "", "cluster"); knobs != nil {
		sections := map[string]string{"Disks": "storage.disks", "FileSystems": "storage.filesystems", "Raid": "storage.raid"}
		for _, override := range knobs.Spec.IrreconcilableValidationOverrides.Storage {
			allowed[sections[string(override)]] = true
		}
	}
	return slices.DeleteFunc(differing(was.Fixed, is.Fixed), func(section string) bool { return allowed[section] })
}

func (s *Snapshot) layered(rendered string) bool {
	return slices.ContainsFunc(Nodes.All(s), func(node *corev1.Node) bool {
		config, pool := ConfigOf(node), s.PoolOf(node.Name)
		return config.Current == rendered && (config.CurrentImage != "" || pool != nil && pool.layering.config != nil)
	})
}

// ConfigContents names the files and the units that a MachineConfig writes.
func ConfigContents(config *mcfgv1.MachineConfig) (files, units []string) {
	contents := digestOf(config)
	return slices.Sorted(maps.Keys(contents.Files)), slices.Sorted(maps.Keys(contents.Units))
}

// differing returns the sorted keys whose values are not the same in both maps.
func differing(a, b map[string]string) []string {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(keys)
	return slices.DeleteFunc(slices.Compact(keys), func(key string) bool { return a[key] == b[key] })
}
