package regressions

import (
	"fmt"
	"slices"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/nodestate"
)

var hostWorse = checks.Reason{
	Name: "HostWorse", Severity: checks.Block,
	Doc: "A node has lost a device that it mounts, or has drifted from its config. It warns when the node has lost CPU features, or has gained a staged deployment, " +
		"or has lost packages or kernel arguments although its config is the same. A changed SELinux policy is information.",
	Fix: "See what the rollout, or somebody during it, did to the node.",
}

func (c *comparison) compareHost(facts *cluster.Facts, was *cluster.HostRecord) {
	now := facts.Host.Record()
	if was == nil || now == nil {
		if was != nil || now != nil {
			c.Note("Disks and operating systems were not compared on nodes of which one side has facts of an earlier flightgate.")
		}
		return
	}
	if now.Partial {
		c.Unknown(checks.Gap{Kind: cluster.NodeFacts.Info().ID, Cause: facts.Name + ": " + facts.Host.Unread[0]})
	}
	worse := func(what string, severity checks.Severity, cause, message string, look ...string) {
		finding := checks.Finding{
			Identity: facts.Name + "/" + what, Severity: severity, Message: facts.Name + " " + message,
			Fix: checks.Advise(hostWorse.Fix, nodestate.OnHost(facts.Name, look...)),
		}
		if cause != "" {
			finding.Causes = []checks.Cause{{Check: "host", Reason: cause, Node: facts.Name}}
		}
		c.reportNode(hostWorse, facts.Name, finding)
	}
	for _, mount := range facts.Host.Mounts {
		if mount.Absent && slices.Contains(was.Mounts, mount.Where) {
			worse(mount.Where, "", "DeviceAbsent", fmt.Sprintf("had a device for %s, and now %s is absent", mount.Where, mount.Device), "lsblk", "--fs")
		}
	}
	if now.CPULevel > 0 && now.CPULevel < was.CPULevel {
		worse("cpu", checks.Warn, "", fmt.Sprintf("had a CPU of x86-64-v%d, and now one of v%d", was.CPULevel, now.CPULevel), "lscpu")
	}
	// What one side could not read looks like a difference.
	if was.Partial || now.Partial {
		return
	}
	// The host check knows on which releases a unit's state counts.
	drifted := slices.DeleteFunc(without(now.Drift, was.Drift), func(path string) bool {
		return !slices.ContainsFunc(facts.Host.Config.Drift, func(drift cluster.Drift) bool { return drift.Path == path && drift.Kind != cluster.DriftEnabled })
	})
	if len(drifted) > 0 && was.Config != "" {
		worse("drift", "", "FileDrift", "has drifted from its config in "+checks.List(drifted), append([]string{"ls", "-l"}, drifted...)...)
	}
	if now.Staged && !was.Staged {
		worse("staged", checks.Warn, "DeploymentStaged", "has gained a staged deployment", "rpm-ostree", "status")
	}
	if now.SELinuxChanged && !was.SELinuxChanged {
		worse("selinux", checks.Info, "", "had the image's SELinux policy, and now has another", "diff", "-rq", "/usr/etc/selinux", "/etc/selinux")
	}
	// A new config may drop either on purpose.
	if now.Config != was.Config {
		return
	}
	if lost := without(was.Packages, now.Packages); len(lost) > 0 {
		worse("packages", checks.Warn, "", "has lost the layered "+checks.List(lost), "rpm-ostree", "status")
	}
	// Ignition's arguments are for the first boot alone.
	if lost := without(was.KernelArguments, append([]string{"$ignition_firstboot", "ignition.firstboot"}, now.KernelArguments...)); len(lost) > 0 {
		worse("arguments", checks.Warn, "KernelArgumentDrift", "has lost the kernel arguments "+checks.List(lost), "rpm-ostree", "kargs")
	}
}

func without(names, others []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(others, name) })
}
