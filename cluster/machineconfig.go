package cluster

import (
	"slices"
	"strings"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/nodeconfig"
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
	if nodeconfig.Of(from).Unreadable || nodeconfig.Of(to).Unreadable {
		return ConfigChange{Assumed: "a rendered config's Ignition cannot be read"}
	}
	diff, settings := nodeconfig.Diff(from, to), MachineConfigurations.Get(s, "", "cluster")
	change := ConfigChange{Files: nodeconfig.Names(diff.Files), Units: nodeconfig.Names(diff.Units), Others: diff.Host, Refused: diff.Irreconcilable(to, settings)}
	change.Reboot = len(change.Others)+len(change.Refused) > 0
	if diff.Users {
		change.Others = append(change.Others, "SSH keys or password")
	}
	switch {
	case change.Reboot:
	case len(change.Files)+len(change.Units)+len(change.Others) == 0 && !nodeconfig.Of(to).Predicted && !sameRendering(from.Name, to.Name):
		// Some dumps blank the files, and the change to come may not be rendered yet.
		change.Assumed = "no difference shows"
	case s.layered(from.Name):
		change.Assumed = "the nodes boot a layered image"
	default:
		needed := mco.NewDisruptionPolicy(mco.ReleaseOf(s.Version()), settings).Cost(diff, from, to)
		change.Drain, change.Reboot = needed >= mco.Drain, needed == mco.Reboot
		if !s.Coverage(MachineConfigurations).Whole() {
			change.Assumed = "the node disruption policies were not collected"
		}
	}
	return change
}

// sameRendering reports whether two pools have the same config. MCO names it by its content.
func sameRendering(a, b string) bool {
	poolA, poolB := PoolOfRendered(a), PoolOfRendered(b)
	return poolA != "" && poolB != "" && poolA != poolB && strings.TrimPrefix(a, "rendered-"+poolA) == strings.TrimPrefix(b, "rendered-"+poolB)
}

func (s *Snapshot) layered(rendered string) bool {
	return slices.ContainsFunc(Nodes.All(s), func(node *corev1.Node) bool {
		config, pool := ConfigOf(node), s.PoolOf(node.Name)
		return config.Current == rendered && (config.CurrentImage != "" || pool != nil && pool.layering.config != nil)
	})
}

// ResizedNodes maps each node whose allocatable resources its pool's pending config changes to what they become.
// It reads MachineConfigs.
func (s *Snapshot) ResizedNodes() map[string]*nodeconfig.Resized {
	settings := map[string]*nodeconfig.Resources{}
	settingsOf := func(rendered string) *nodeconfig.Resources {
		if config := MachineConfigs.Get(s, "", rendered); config != nil && settings[rendered] == nil {
			settings[rendered] = new(nodeconfig.ResourcesOf(config))
		}
		return settings[rendered]
	}
	resized := map[string]*nodeconfig.Resized{}
	for _, pool := range s.Pools() {
		for _, node := range pool.Pending() {
			// A node that is updating may already report its new size.
			config := ConfigOf(node)
			if config.Updating() {
				continue
			}
			from, to := settingsOf(config.Current), settingsOf(pool.Target())
			if from == nil || to == nil {
				continue
			}
			if after := nodeconfig.Resize(node, *from, *to); after != nil {
				resized[node.Name] = after
			}
		}
	}
	return resized
}
