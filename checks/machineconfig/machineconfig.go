// Package machineconfig says what a pending rendered config changes.
package machineconfig

import (
	"fmt"
	"maps"
	"regexp"
	"slices"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

const tryOnOne = "Check the difference, and let one node take it first with `flightgate rollout --step`."

var (
	pending = checks.Reason{
		Name: "PendingChange", Severity: checks.Info,
		Doc: "A pool has a rendered config that some nodes do not run yet. The finding says what changes, and whether that takes a drain and a reboot.",
		Fix: "Compare the two rendered configs, if the change is not the one you expect.",
	}
	changesCNI = checks.Reason{
		Name: "ChangesCNI", Severity: checks.Warn, Fix: tryOnOne,
		Doc: "The change touches CNI, Multus or Open vSwitch files. A mistake there leaves a node without a pod network.",
	}
	changesKubelet = checks.Reason{
		Name: "ChangesKubelet", Severity: checks.Warn, Fix: tryOnOne,
		Doc: "The change touches the kubelet's configuration or unit. A mistake there keeps a node from coming back.",
	}
	changesCRIO = checks.Reason{
		Name: "ChangesCRIO", Severity: checks.Warn, Fix: tryOnOne,
		Doc: "The change touches CRI-O's configuration or unit. A mistake there keeps every container from starting.",
	}
	irreconcilable = checks.Reason{
		Name: "Irreconcilable", Severity: checks.Block,
		Doc: "The change touches what MCO cannot alter on a running node (FIPS, disks, file systems, RAID, directories, links, groups), so the first node will degrade the pool.",
		Fix: "Revert that part of the MachineConfig. It can apply only to newly installed nodes.",
	}
)

// sensitive matches the paths and unit names without which a node does not come back.
var sensitive = []struct {
	reason checks.Reason
	what   string
	names  *regexp.Regexp
}{
	{changesCNI, "the pod network", regexp.MustCompile(`/cni/|multus|openvswitch|\bovs\b|\bovn`)},
	{changesKubelet, "the kubelet", regexp.MustCompile(`kubelet(\.conf|\.service|-env|-workaround)|kubenswrapper|^/etc/kubernetes/kubeconfig$|^/etc/node-sizing`)},
	{changesCRIO, "CRI-O", regexp.MustCompile(`^/etc/crio/crio\.conf|crio\.service|^/etc/containers/storage\.conf$`)},
}

// Check asks what the pending rendered config changes.
var Check = checks.Check{
	ID: "machineconfig", Category: "platform",
	Question: "What does the pending rendered config change, and does that take a drain and a reboot?",
	Doc: `Compares the rendered config that each node of a rolling pool runs with the pool's target, by digest: file content is never kept.
Drain and reboot are decided as MCO decides them, from its built-in rules, the cluster's node disruption policies and the safe
edits of registries.conf. Where that cannot be worked out, both are assumed.

What an upgrade's release itself changes in CRI-O, the kubelet and the pod network is no warning. An administrator's change that
rides along with it still is. A new layered image counts as a change, with a drain and a reboot.

A change shows only once MCO has rendered it, so close the gate, apply the MachineConfig, and check then. In a rollout that
flightgate follows, the change is the one that was asked for, and only what MCO would refuse is more than ` + "`info`" + `.`,
	Reasons:  []checks.Reason{pending, changesCNI, changesKubelet, changesCRIO, irreconcilable},
	Subject:  cluster.MachineConfigPools,
	Requires: []cluster.Kind{cluster.Nodes},
	Uses:     []cluster.Kind{cluster.MachineConfigs, cluster.MachineConfigurations},
	Run:      run,
}

func run(pass *checks.Pass) error {
	for _, pool := range pass.RollingPools() {
		if slices.Contains(pass.Scope.Held, pool.Name) {
			continue
		}
		nodesAt := map[string]int{}
		imageOnly := 0
		for _, node := range pool.Pending() {
			if config := cluster.ConfigOf(node); config.Current != pool.Target() {
				nodesAt[config.Current]++
			} else if config.CurrentImage != config.DesiredImage || config.Desired == config.Current && !pool.Targeted(node) {
				imageOnly++
			}
		}
		if imageOnly > 0 {
			reportImage(pass, pool, imageOnly)
		}
		for _, from := range slices.Sorted(maps.Keys(nodesAt)) {
			reportChange(pass, pool, from, nodesAt[from])
		}
	}
	return nil
}

func reportImage(pass *checks.Pass, pool *cluster.Pool, nodes int) {
	image := "another OS image"
	if pool.TargetImage() != "" && !pool.Building() {
		image = "the OS image " + pool.TargetImage()
	}
	pass.Report(pending, checks.Finding{
		Object: cluster.MachineConfigPools.Ref(pool.Config),
		Message: fmt.Sprintf("%s of pool %s will boot %s, and stay on %s; %s", checks.Count(nodes, "node"), pool.Name, image, pool.Target(),
			cost(cluster.ConfigChange{Drain: !pass.Snapshot.SingleNode(), Reboot: true})),
		Fix: checks.Advise("See how the image is built:", "oc get machineosconfigs,machineosbuilds"),
	})
}

func reportChange(pass *checks.Pass, pool *cluster.Pool, from string, nodes int) {
	to := pool.Target()
	was, is := cluster.MachineConfigs.Get(pass.Snapshot, "", from), cluster.MachineConfigs.Get(pass.Snapshot, "", to)
	if was == nil || is == nil {
		pass.Need(cluster.MachineConfigs)
	}
	change := pass.Snapshot.ConfigChange(from, to)
	report := func(reason checks.Reason, severity checks.Severity, advice, message string) {
		pass.Report(reason, checks.Finding{
			Object: cluster.MachineConfigPools.Ref(pool.Config), Severity: severity, Message: message, Identity: from + " " + to,
			Related: []cluster.Ref{{Kind: "MachineConfig", Name: from}, {Kind: "MachineConfig", Name: to}},
			Fix:     checks.Advise(advice, fmt.Sprintf("diff <(%s) <(%s)", show(from), show(to))),
		})
	}
	report(pending, checks.Info, "See the whole change:",
		fmt.Sprintf("%s of pool %s will go from %s to %s%s; %s", checks.Count(nodes, "node"), pool.Name, from, to, contents(change), cost(change)))
	if len(change.Refused) > 0 {
		report(irreconcilable, checks.Block, "Revert the MachineConfig that makes this change:",
			fmt.Sprintf("%s changes %s, which MCO cannot apply to the running nodes of pool %s", to, checks.List(change.Refused), pool.Name))
	}
	severity := checks.Warn
	if pass.Scope.Underway {
		severity = checks.Info
	}
	changed := slices.Concat(change.Files, change.Units)
	if crossesReleases(was, is) {
		changed = administratorsPart(pass.Snapshot, pool, was, changed)
	}
	for _, area := range sensitive {
		touched := slices.DeleteFunc(slices.Clone(changed), func(name string) bool { return !area.names.MatchString(name) })
		if len(touched) > 0 {
			report(area.reason, severity, "Check the change, and let one node take it first:",
				fmt.Sprintf("%s changes %s on pool %s: %s", to, area.what, pool.Name, checks.List(touched)))
		}
	}
}

func show(rendered string) string {
	return checks.CommandOn("get", cluster.Ref{Kind: "MachineConfig", Name: rendered}, "-o", "yaml")
}

func contents(change cluster.ConfigChange) string {
	parts := slices.Concat(change.Others, change.Refused)
	if len(change.Files) > 0 {
		parts = append(parts, fmt.Sprintf("%s (%s)", checks.Count(len(change.Files), "file"), checks.List(change.Files)))
	}
	if len(change.Units) > 0 {
		parts = append(parts, fmt.Sprintf("%s (%s)", checks.Count(len(change.Units), "unit"), checks.List(change.Units)))
	}
	if len(parts) == 0 {
		return ""
	}
	return ", which changes " + checks.List(parts)
}

func cost(change cluster.ConfigChange) string {
	text := "neither a drain nor a reboot"
	switch {
	case change.Drain && change.Reboot:
		text = "a drain and a reboot"
	case change.Drain:
		text = "a drain but no reboot"
	case change.Reboot:
		text = "a reboot but no drain"
	}
	if change.Assumed != "" {
		return "expect " + text + ", since " + change.Assumed
	}
	return "that takes " + text
}
