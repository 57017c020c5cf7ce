package machineconfig

import (
	"fmt"
	"maps"
	"regexp"
	"slices"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/nodeconfig"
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

// checkPool judges the step from each config that the pool's nodes run to the pool's target.
func (c configCheck) checkPool(pool *cluster.Pool) {
	nodesAt, imageOnly := map[string]int{}, 0
	for _, node := range pool.Pending() {
		config := cluster.ConfigOf(node)
		if config.Current != pool.Target() {
			nodesAt[config.Current]++
		} else if config.CurrentImage != config.DesiredImage || config.Desired == config.Current && !pool.Targeted(node) {
			imageOnly++
		}
	}
	if imageOnly > 0 {
		c.reportImage(pool, imageOnly)
	}
	predicted := c.Prediction.Renders(pool.Target())
	if predicted && len(nodesAt) == 0 {
		nodesAt[c.Prediction.Pool(pool.Name).Current.Name] = 0
	}
	to := cluster.MachineConfigs.Get(c.Snapshot, "", pool.Target())
	for _, name := range slices.Sorted(maps.Keys(nodesAt)) {
		from := cluster.MachineConfigs.Get(c.Snapshot, "", name)
		// The report's own section describes a predicted change.
		if !predicted {
			c.reportPending(pool, name, nodesAt[name])
		}
		if from == nil || to == nil {
			c.Need(cluster.MachineConfigs)
			continue
		}
		if nodeconfig.Of(from).Unreadable || nodeconfig.Of(to).Unreadable {
			continue
		}
		if lacks := nodeconfig.Of(to).Lacks; lacks != "" {
			c.Note(lacks)
		}
		step := c.newUpdate(pool, from, to, change.Sources(c.release, pool.Config, cluster.MachineConfigs.All(c.Snapshot)))
		step.run()
		if !predicted {
			step.reportSensitive()
		}
	}
}

func (c configCheck) reportImage(pool *cluster.Pool, nodes int) {
	image := "another OS image"
	if pool.TargetImage() != "" && !pool.Building() {
		image = "the OS image " + pool.TargetImage()
	}
	c.Report(pending, checks.Finding{
		Object: cluster.MachineConfigPools.Ref(pool.Config),
		Message: fmt.Sprintf("%s of pool %s will boot %s, and stay on %s; %s", checks.Count(nodes, "node"), pool.Name, image, pool.Target(),
			cost(cluster.ConfigChange{Drain: !c.Snapshot.SingleNode(), Reboot: true})),
		Fix: checks.Advise("See how the image is built:", "oc get machineosconfigs,machineosbuilds"),
	})
}

func (c configCheck) reportPending(pool *cluster.Pool, from string, nodes int) {
	change := c.Snapshot.ConfigChange(from, pool.Target())
	c.Report(pending, aboutStep(pool, from, "See the whole change:",
		fmt.Sprintf("%s of pool %s will go from %s to %s%s; %s", checks.Count(nodes, "node"), pool.Name, from, pool.Target(), contents(change), cost(change))))
}

func (u *update) reportSensitive() {
	for _, area := range sensitive {
		touched := slices.DeleteFunc(slices.Clone(u.byAdministrator), func(name string) bool { return !area.names.MatchString(name) })
		if len(touched) == 0 {
			continue
		}
		finding := aboutStep(u.pool, u.from.Name, "Check the change, and let one node take it first:",
			fmt.Sprintf("%s changes %s on pool %s: %s", u.to.Name, area.what, u.pool.Name, checks.List(touched)))
		if u.Scope.Underway || u.Prediction != nil && u.Prediction.Pool(u.pool.Name) != nil {
			finding.Severity = checks.Info
		}
		u.Report(area.reason, finding)
	}
}

// aboutStep is a finding about a pool's whole step between two rendered configs that the cluster has.
func aboutStep(pool *cluster.Pool, from, advice, message string) checks.Finding {
	was, is := cluster.Ref{Kind: "MachineConfig", Name: from}, cluster.Ref{Kind: "MachineConfig", Name: pool.Target()}
	return checks.Finding{
		Object: cluster.MachineConfigPools.Ref(pool.Config), Message: message, Identity: was.Name + " " + is.Name, Related: []cluster.Ref{was, is},
		Fix: checks.Advise(advice, fmt.Sprintf("diff <(%s) <(%s)", checks.CommandOn("get", was, "-o", "yaml"), checks.CommandOn("get", is, "-o", "yaml"))),
	}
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
