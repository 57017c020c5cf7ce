package pools

import (
	"fmt"
	"slices"
	"strings"
	"time"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/version"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/nodestate"
	"example.com/flightgate/internal/mco"
)

const (
	// longestDrain is when a working daemon gives up on a drain.
	longestDrain = time.Hour
)

// certificatesDespitePause is the first release that rotates the kubelet's CA on a paused pool.
var certificatesDespitePause = version.MajorMinor(4, 13)

func (c poolCheck) checkCapacity() {
	width, err := c.pool.MaxUnavailable()
	if err != nil {
		c.Report(badMaxUnavailable, checks.Finding{
			Object: c.ref, Severity: c.gravity(), Message: fmt.Sprintf("pool %s will update no node: %v", c.pool.Name, err),
			Fix: checks.Advise(badMaxUnavailable.Fix, checks.CommandOn("patch", c.ref, "--type=merge", "-p", `{"spec":{"maxUnavailable":1}}`)),
		})
		return
	}
	finding := checks.Finding{Object: c.ref, Identity: c.pool.Name, Severity: checks.Warn}
	var states, commands []string
	lasting := 0
	for _, node := range c.pool.Nodes {
		state := c.unavailable(node)
		if state == "" {
			continue
		}
		if !c.transient(node) {
			lasting++
		}
		states = append(states, node.Name+" "+state)
		// With a baseline, another node's being down is news.
		finding.Identity += "/" + node.Name
		finding.Related = append(finding.Related, cluster.NodeRef(node.Name))
		finding.Causes = append(finding.Causes, checks.Cause{Check: "pools", Reason: nodeDegraded.Name, Node: node.Name},
			checks.Cause{Check: "pools", Reason: staleDrainRequest.Name, Node: node.Name},
			nodestate.NodeDown(node.Name), checks.Cause{Check: "nodes", Node: node.Name})
		commands = append(commands, bringBack(node, state))
	}
	if len(states) < width {
		return
	}
	if lasting >= width {
		finding.Severity = c.gravity()
	}
	if len(states) == 1 {
		finding.Node = finding.Related[0].Name
	}
	finding.Message = fmt.Sprintf("pool %s can start no node, because maxUnavailable is %d and %s", c.pool.Name, width, checks.List(states))
	finding.Fix = checks.Advise(noCapacity.Fix, commands[:min(len(commands), 5)]...)
	c.Report(noCapacity, finding)
}

// bringBack advises an uncordon only for a cordon that no controller holds.
func bringBack(node *corev1.Node, state string) string {
	switch config := cluster.ConfigOf(node); {
	case hasStaleDrainRequest(node):
		return withdrawDrainRequest(node)
	case nodestate.SRIOVState(node) != "":
		return nodestate.ShowSRIOV
	case state == "is cordoned" && config.At(config.Current):
		return checks.Command("oc", "adm", "uncordon", node.Name)
	}
	return checks.CommandOn("describe", cluster.NodeRef(node.Name))
}

// unavailable says why a node counts against maxUnavailable and is not about to recover, or returns "".
func (c poolCheck) unavailable(node *corev1.Node) string {
	config := cluster.ConfigOf(node)
	switch cordoned := nodestate.CordonedFor(c.Snapshot, node); {
	case config.Updating() && cluster.NodeReady(node) && cordoned > longestDrain+c.Settings.RebootGrace:
		return "has been updating for " + checks.Duration(cordoned)
	case c.OnSchedule(node):
		return ""
	case config.Failing() && config.Desired == c.pool.Target():
		return "is " + config.State
	}
	return cluster.Unready(node)
}

// transient reports whether an unavailable node is likely to be available, or gone, in a moment.
func (c poolCheck) transient(node *corev1.Node) bool {
	if nodestate.Leaving(c.Pass, node) {
		return true
	}
	if node.Spec.Unschedulable || cluster.ConfigOf(node).Failing() {
		return false
	}
	for _, kind := range []corev1.NodeConditionType{corev1.NodeDiskPressure, corev1.NodeNetworkUnavailable} {
		if mco.ConditionRaised(node, kind) && !nodestate.Blip(c.Pass, node, kind) {
			return false
		}
	}
	return cluster.NodeReady(node) || nodestate.Blip(c.Pass, node, corev1.NodeReady)
}

func (c poolCheck) checkPause() {
	if !c.pool.Paused() || len(c.pool.Nodes) == 0 {
		return
	}
	holdsUpgrade := c.Scope.To != "" && c.Scope.Phase == checks.Pre && mco.IsControlPlanePool(c.pool.Config)
	switch {
	case c.pool.PausedByGate() && holdsUpgrade:
		c.Note(fmt.Sprintf("The gate holds pool %s, and the upgrade cannot finish until it is released: `flightgate gate release --pool %[1]s`", c.pool.Name))
	case holdsUpgrade:
		c.Report(masterPaused, checks.Finding{
			Object: c.ref, Fix: nodestate.Unpause(c.pool),
			Message: fmt.Sprintf("pool %s is paused, so the upgrade to %s would stall at the machine-config operator", c.pool.Name, c.Scope.To),
		})
	case !c.pool.PausedByGate() && !c.held() && c.gravity() == checks.Block:
		message := fmt.Sprintf("pool %s is paused, so its %s will not update", c.pool.Name, checks.Count(len(c.pool.Nodes), "node"))
		release, err := version.ParseGeneric(c.Snapshot.Version())
		if err == nil && release.LessThan(certificatesDespitePause) {
			message += ". On this release a pause also withholds the kubelet's CA rotation"
		}
		fix := checks.Advise(paused.Fix, nodestate.Unpause(c.pool))
		if nodestate.SRIOVState(c.pool.Config) == "Paused" {
			fix = checks.Advise("The SR-IOV operator paused it for a drain of its own, and unpauses it afterwards.", nodestate.ShowSRIOV)
		}
		c.Report(paused, checks.Finding{Object: c.ref, Message: message, Fix: fix})
	}
}

// checkArrival reports only in a post-flight. A baseline is a pre-flight, so it never holds the finding and cannot soften it.
func (c poolCheck) checkArrival() {
	if c.Scope.Phase != checks.Post || c.Scope.Underway || c.held() || c.gravity() != checks.Block || len(c.pool.Nodes) == 0 {
		return
	}
	finding := checks.Finding{
		Object: c.ref,
		Fix:    checks.Advise(notArrived.Fix, checks.Command("flightgate", "post", "--pool", c.pool.Name, "--wait")),
		Causes: []checks.Cause{{Check: "pools", Object: c.ref}},
	}
	var pending []string
	// A change of the layered image alone keeps the rendered config's name.
	awaited := "its new OS image"
	for _, node := range c.pool.Pending() {
		// A node that is degraded on the target itself has its own finding.
		config := cluster.ConfigOf(node)
		if config.Failing() && config.Current == c.pool.Target() && c.pool.Targeted(node) {
			continue
		}
		if cluster.ConfigOf(node).Current != c.pool.Target() || !c.pool.Layered() {
			awaited = c.pool.Target()
		}
		pending = append(pending, node.Name)
		finding.Causes = append(finding.Causes, checks.Cause{Check: "nodes", Node: node.Name})
	}
	var why string
	switch unrendered := c.unrendered(); {
	case len(unrendered) > 0:
		why = fmt.Sprintf("%s does not yet hold %s", c.pool.Target(), checks.List(unrendered))
	case c.building():
		why = "its image is still being built"
	case len(pending) > 0:
		why = fmt.Sprintf("%s has yet to reach %s of %d: %s", awaited, checks.Count(len(pending), "node"), len(c.pool.Nodes), checks.List(pending))
	case c.pool.Config.Status.Configuration.Name != c.pool.Target():
		why = fmt.Sprintf("its nodes run %s, but MCO has not yet seen them all available", c.pool.Target())
	default:
		return
	}
	finding.Message = fmt.Sprintf("pool %s has not arrived: %s", c.pool.Name, why)
	if c.pool.Condition(mcfgv1.MachineConfigPoolUpdated).Status == corev1.ConditionTrue {
		finding.Message += ". Its Updated=True is stale"
	}
	if c.pool.PausedByGate() {
		finding.Fix = checks.Advise("The gate holds the pool.", checks.Command("flightgate", "gate", "open", "--pool", c.pool.Name))
	}
	c.Report(notArrived, finding)
}

func (c poolCheck) building() bool {
	return c.pool.Building() || slices.ContainsFunc([]mcfgv1.MachineConfigPoolConditionType{mcfgv1.MachineConfigPoolBuildPending, mcfgv1.MachineConfigPoolBuilding},
		func(kind mcfgv1.MachineConfigPoolConditionType) bool {
			return c.pool.Condition(kind).Status == corev1.ConditionTrue
		})
}

// unrendered names the pool's MachineConfigs that are not among the sources of its rendered config.
func (c poolCheck) unrendered() []string {
	sources := c.pool.Config.Spec.Configuration.Source
	rendered := cluster.MachineConfigs.Get(c.Snapshot, "", c.pool.Target())
	var names []string
	selector := mco.PoolSelector(c.pool.Config.Spec.MachineConfigSelector)
	for _, config := range cluster.MachineConfigs.All(c.Snapshot) {
		if strings.HasPrefix(config.Name, "rendered-") || config.DeletionTimestamp != nil || !selector.Matches(labels.Set(config.Labels)) {
			continue
		}
		included := slices.ContainsFunc(sources, func(source corev1.ObjectReference) bool { return source.Name == config.Name })
		if len(sources) == 0 {
			included = rendered == nil || !rendered.CreationTimestamp.Before(&config.CreationTimestamp)
		}
		if !included {
			names = append(names, config.Name)
		}
	}
	return names
}
