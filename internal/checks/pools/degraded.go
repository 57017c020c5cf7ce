package pools

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/nodestate"
)

const daemonName = "machine-config-daemon"

var controllerLog = checks.Command("oc", "logs", "deployment/machine-config-controller", "-n", mcoNamespace, "-c", "machine-config-controller", "--tail=100")

func (c poolCheck) checkDegraded() {
	severity, explained := c.gravity(), false
	if c.Scope.To != "" {
		severity = checks.Block
	}
	for _, node := range c.pool.Nodes {
		if cluster.ConfigOf(node).Failing() {
			c.reportDegradedNode(node, severity)
			explained = true
		}
	}
	for _, condition := range c.pool.Config.Status.Conditions {
		summary := condition.Type == mcfgv1.MachineConfigPoolDegraded || condition.Type == mcfgv1.MachineConfigPoolNodeDegraded
		if !summary && strings.HasSuffix(string(condition.Type), "Degraded") && condition.Status == corev1.ConditionTrue {
			c.reportCondition(condition, severity)
			explained = true
		}
	}
	for _, kind := range []mcfgv1.MachineConfigPoolConditionType{mcfgv1.MachineConfigPoolNodeDegraded, mcfgv1.MachineConfigPoolDegraded} {
		if condition := c.pool.Condition(kind); !explained && condition.Status == corev1.ConditionTrue {
			c.reportCondition(condition, severity)
			explained = true
		}
	}
}

func (c poolCheck) reportDegradedNode(node *corev1.Node, severity checks.Severity) {
	config := cluster.ConfigOf(node)
	finding := checks.Finding{
		Node: node.Name, Object: cluster.NodeRef(node.Name), Related: []cluster.Ref{c.ref}, Severity: severity,
		Message: nodestate.Join(fmt.Sprintf("%s in pool %s is %s", node.Name, c.pool.Name, config.State), config.Reason),
		Fix: checks.Advise(nodeDegraded.Fix,
			checks.Command("oc", "get", "pods", "-n", mcoNamespace, "-l", "k8s-app="+daemonName, "--field-selector", "spec.nodeName="+node.Name, "-o", "name")+
				" | xargs "+checks.Command("oc", "logs", "-n", mcoNamespace, "-c", daemonName, "--tail=50")),
		Causes: []checks.Cause{{Check: "pools", Reason: renderedConfigGone.Name, Object: renderedRef(config.Current)}},
	}
	if strings.Contains(config.Reason, "failed to drain") {
		finding.Fix = checks.Advise("The controller's log names the pods that will not leave. The drain goes on once they can.", controllerLog)
		finding.Causes = []checks.Cause{{Check: "drain", Node: node.Name}}
	}
	c.Report(nodeDegraded, finding)
}

func (c poolCheck) reportCondition(condition mcfgv1.MachineConfigPoolCondition, severity checks.Severity) {
	c.Report(poolDegraded, checks.Finding{
		Object: c.ref, Identity: c.pool.Name + "/" + string(condition.Type), Severity: severity,
		Message: nodestate.Join(fmt.Sprintf("pool %s is %s", c.pool.Name, condition.Type), condition.Reason, condition.Message),
		Fix:     checks.Advise(poolDegraded.Fix, checks.CommandOn("describe", c.ref)),
	})
}

func renderedRef(name string) cluster.Ref { return cluster.Ref{Kind: "MachineConfig", Name: name} }

func knowsConfigs(pass *checks.Pass) bool {
	// MCO recreates its own MachineConfigs at once, so only a dump can have none at all.
	if pass.Snapshot.Lacks(cluster.MachineConfigs) {
		pass.Note("There are no MachineConfigs at all, so rendered configs were not looked for.")
		return false
	}
	return pass.Need(cluster.MachineConfigs)
}

func (c poolCheck) checkRenderedConfigs() {
	users := map[string][]string{}
	if len(c.pool.Nodes) > 0 {
		users[c.pool.Target()] = nil
	}
	for _, node := range c.pool.Nodes {
		config := cluster.ConfigOf(node)
		users[config.Current] = append(users[config.Current], node.Name)
		if _, listed := users[config.Desired]; !listed {
			users[config.Desired] = nil
		}
	}
	for _, name := range slices.Sorted(maps.Keys(users)) {
		if name == "" || cluster.MachineConfigs.Get(c.Snapshot, "", name) != nil {
			continue
		}
		finding := checks.Finding{
			Object: renderedRef(name), Related: []cluster.Ref{c.ref}, Severity: c.gravity(),
			Message: fmt.Sprintf("%s, which pool %s is moving to, no longer exists", name, c.pool.Name),
			Fix: checks.Advise("The controller renders the pool's config again when it starts.",
				checks.Command("oc", "delete", "pods", "-n", mcoNamespace, "-l", "k8s-app=machine-config-controller")),
		}
		if nodes := users[name]; len(nodes) > 0 {
			finding.Message = fmt.Sprintf("%s no longer exists, and is the current config of %s in pool %s", name, checks.List(nodes), c.pool.Name)
			finding.Fix = checks.Advise("Save the node's copy, remove its resourceVersion and uid, and create it again with oc create -f.",
				nodestate.OnHost(nodes[0], "cat", "/etc/machine-config-daemon/currentconfig")+" > "+checks.Command(name+".json"))
		}
		c.Report(renderedConfigGone, finding)
	}
}

// findDaemons returns each node's machine-config-daemon, or nil when they cannot be judged.
func findDaemons(pass *checks.Pass) map[string]*corev1.Pod {
	if !pass.Need(cluster.Pods, mcoNamespace) {
		return nil
	}
	pods := nodestate.DaemonPods(pass.Snapshot, mcoNamespace, daemonName)
	if len(pods) > 0 || cluster.DaemonSets.Get(pass.Snapshot, mcoNamespace, daemonName) != nil {
		return pods
	}
	if pass.Need(cluster.DaemonSets, mcoNamespace) {
		pass.Note("There is no machine-config-daemon DaemonSet, so its pods were not looked for.")
	}
	return nil
}

func (c poolCheck) checkDaemons(daemons map[string]*corev1.Pod) {
	set := cluster.Ref{Kind: "DaemonSet", Namespace: mcoNamespace, Name: daemonName}
	for _, node := range c.pool.Nodes {
		pod := daemons[node.Name]
		// A node that is Ready and Updating is not excused: without its daemon it stays so.
		if nodestate.Unreachable(node) || nodestate.Joining(c.Pass, node) || !cluster.NodeReady(node) && c.OnSchedule(node) ||
			pod != nil && (cluster.PodReady(pod) || nodestate.Starting(c.Pass, pod, node)) {
			continue
		}
		finding := checks.Finding{
			Node: node.Name, Object: cluster.NodeRef(node.Name), Related: []cluster.Ref{set}, Severity: c.gravity(),
			Message: fmt.Sprintf("%s has no machine-config-daemon, so nothing will update it", node.Name),
			Fix:     checks.Advise(noDaemon.Fix, checks.CommandOn("describe", set)),
			Causes:  []checks.Cause{nodestate.NodeDown(node.Name), {Check: "taints", Node: node.Name}},
		}
		if pod != nil {
			finding.Message = fmt.Sprintf("the machine-config-daemon %s on %s stays unready: %s", pod.Name, node.Name, nodestate.PodState(pod))
			finding.Fix = checks.Advise(noDaemon.Fix, checks.CommandOn("describe", cluster.Pods.Ref(pod)))
		}
		c.Report(noDaemon, finding)
	}
}
