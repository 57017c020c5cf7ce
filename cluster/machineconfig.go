package cluster

import mcfgv1 "github.com/openshift/api/machineconfiguration/v1"

// digestMachineConfig drops a MachineConfig's file content, which can hold credentials.
func digestMachineConfig(config *mcfgv1.MachineConfig) {
	config.Spec.Config.Raw = nil
}

// NeedsDrain reports whether MCO drains a node to take it from one rendered config to another. When unsure, it does.
func (s *Snapshot) NeedsDrain(from, to string) bool { return true }

// NeedsReboot reports whether MCO reboots a node to take it from one rendered config to another. When unsure, it does.
func (s *Snapshot) NeedsReboot(from, to string) bool { return true }
