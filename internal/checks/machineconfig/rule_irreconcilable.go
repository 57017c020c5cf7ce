package machineconfig

import (
	"fmt"
	"slices"
	"strings"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/nodeconfig"
)

const forceFile = "/run/machine-config-daemon-force"

var irreconcilable = checks.Reason{
	Name: "Irreconcilable", Severity: checks.Block,
	Doc: "The change touches what MCO cannot alter on a running node: FIPS, disks, file systems, RAID, directories, links, groups or Ignition's own kernel arguments. Nor will it append to a file. Under `lint`, FIPS and storage only warn, since the cluster may have been installed with them, and an installer's folder may hold any of these sections.",
	Fix: "Revert that part of the MachineConfig. It can apply only to newly installed nodes.",
}

// alternatives says how to get, on a running node, what a section is usually meant for.
var alternatives = map[string]string{
	"storage.links":       "Make the link with a file in /etc/tmpfiles.d, or with a unit.",
	"storage.directories": "Make the directory with a file in /etc/tmpfiles.d. The daemon makes a file's parents by itself.",
	"kernelArguments":     "Move the arguments to spec.kernelArguments.",
}

var setAtInstallation = []string{"fips", "storage.disks", "storage.filesystems", "storage.raid"}

func checkIrreconcilable(u *update) {
	for _, file := range u.is.Files {
		if file.Appends > 0 {
			u.report(u.fileAt(file.Path, "", "append"), problem{
				reason: irreconcilable, about: file.Path, message: "MCO would refuse to append to " + file.Path,
				advice: "Write the whole file with contents, or use a drop-in.",
			})
		}
		if file.Path == forceFile {
			u.report(u.fileAt(file.Path, "", "path"), problem{reason: irreconcilable, about: file.Path, message: "MCO would refuse to write " + forceFile, advice: "Leave the file out."})
		}
	}
	// Ignition applies an installer's manifests to a new node, and MCO finds them in place.
	if u.offline && !slices.ContainsFunc(u.Prediction.Objects, func(object *change.Object) bool { return !object.AtInstallation }) {
		return
	}
	refused := u.diff.Irreconcilable(u.to, cluster.MachineConfigurations.Get(u.Snapshot, "", "cluster"))
	if len(refused) > 0 && u.pool != nil && !u.Prediction.Renders(u.to.Name) {
		u.Report(irreconcilable, aboutStep(u.pool, u.from.Name, "Revert the MachineConfig that makes this change:",
			fmt.Sprintf("%s changes %s, which MCO cannot apply to the running nodes of pool %s", u.to.Name, checks.List(refused), u.pool.Name)))
		return
	}
	for _, section := range refused {
		f := problem{
			reason: irreconcilable, about: section, advice: alternatives[section],
			message: fmt.Sprintf("MCO would refuse the change of %s, which it cannot apply to a running node", section),
		}
		if u.offline && slices.Contains(setAtInstallation, section) {
			f.severity, f.message = checks.Warn, fmt.Sprintf("MCO refuses %s unless the cluster was installed with it", section)
		}
		u.report(u.placeOf(func(source *mcfgv1.MachineConfig) []string {
			if section == "fips" && source.Spec.FIPS {
				return []string{"spec", "fips"}
			}
			if nodeconfig.FixedSections(source)[section] == "" {
				return nil
			}
			return inConfig(strings.Split(section, ".")...)
		}), f)
	}
}
