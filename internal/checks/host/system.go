package host

import (
	"slices"
	"strings"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/mco"
)

var (
	layered = checks.Reason{
		Name: "LayeredPackages", Severity: checks.Warn,
		Doc: "Packages were layered or overridden by hand, and rpm-ostree must apply them again to every new image. It blocks a new image when no repository is enabled to fetch them from.",
		Fix: "Remove them before the update, or move them into an extension or a layered image. The removal takes a drain and a reboot.",
	}
	staged = checks.Reason{
		Name: "DeploymentStaged", Severity: checks.Warn,
		Doc: "Another deployment waits for the next boot, and MCO did not put it there. A reboot applies it, and an update of the OS discards it.",
		Fix: "See what it holds. Unless it is wanted, discard it with rpm-ostree cleanup --pending.",
	}
	selinuxChanged = checks.Reason{
		Name: "SELinuxPolicyChanged", Severity: checks.Info,
		Doc: "The SELinux policy was rebuilt on the node, as by semodule or setsebool -P. ostree builds it again for each new image, with those changes. A new node will not have them.",
		Fix: "Nothing, for this rollout. This lists the modules, of which the site's own have the priority 400.",
	}
	forceFile = checks.Reason{
		Name: "ForceFile", Severity: checks.Warn,
		Doc: "The daemon's force file was left behind. The next update skips validation, overwrites what was edited and reboots, even if it would need no reboot.",
		Fix: "Remove it, unless that is what you want.",
	}
)

const forceFilePath = "/run/machine-config-daemon-force"

func (n *nodeCheck) checkSystem() {
	if n.facts.ForceFile {
		n.report(forceFile, checks.Finding{Message: forceFilePath + " is left over", Fix: n.fix(forceFile.Fix, "rm", forceFilePath)})
	}
	system := n.facts.OSTree
	if system == nil {
		return
	}
	if system.Staged {
		n.report(staged, checks.Finding{Message: "a staged deployment waits for its next boot", Fix: n.fix(staged.Fix, "rpm-ostree", "status")})
	}
	if n.sameOS() {
		return
	}
	n.checkPackages()
	if system.SELinuxChanged != "" {
		n.report(selinuxChanged, checks.Finding{
			Message: "its SELinux policy " + system.SELinuxChanged + " differs from the image's",
			Fix:     n.fix(selinuxChanged.Fix, "semodule", "--list-modules=full"),
		})
	}
}

func (n *nodeCheck) checkPackages() {
	system, applied := n.facts.OSTree, n.facts.Config
	if applied == nil {
		return
	}
	unexplained := func(names []string) []string {
		return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return mco.ExplainsPackage(applied.Extensions, applied.KernelType, name) })
	}
	fetched := unexplained(system.Packages)
	var clauses []string
	add := func(how string, names []string) {
		if len(names) > 0 {
			clauses = append(clauses, how+" "+checks.List(names))
		}
	}
	add("layers", slices.Concat(fetched, system.LocalPackages))
	add("removes", unexplained(system.Removed))
	add("replaces", system.Replaced)
	if len(clauses) == 0 {
		return
	}
	finding := checks.Finding{
		Message: "its deployment " + strings.Join(clauses, ", and ") + ", which no extension explains",
		Fix:     n.fix(layered.Fix+" Use rpm-ostree uninstall and rpm-ostree override reset on what this shows.", "rpm-ostree", "status", "--booted"),
	}
	// A package of an extension can be had from the repository that the daemon adds.
	obtainable := func(name string) bool { return mco.ExplainsPackage(n.release().Extensions(), "", name) }
	if n.newOS() && !system.Repositories && len(slices.DeleteFunc(fetched, obtainable)) > 0 {
		finding.Severity = checks.Block
		finding.Message += "; no repository is enabled, so the rebase will fail"
	}
	n.report(layered, finding)
}
