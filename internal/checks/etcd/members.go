package etcd

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	configv1 "github.com/openshift/api/config/v1"
	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/nodestate"
)

const openShiftNamespace = "openshift-etcd"

// availableMembers is how the operator's conditions count them.
var availableMembers = regexp.MustCompile(`(\d+) of (\d+) members are available`)

type member struct {
	node string
	// problem says what is wrong with the member, and transient that it may recover by itself.
	problem   string
	transient bool
}

func namespaceOf(s *cluster.Snapshot) string {
	if s.Lacks(cluster.ClusterVersions) && len(cluster.Pods.In(s, openShiftNamespace)) == 0 {
		return "kube-system"
	}
	return openShiftNamespace
}

// findMembers takes every master for a member, except on plain Kubernetes, where the pods say which are.
func findMembers(pass *checks.Pass) []member {
	namespace, pods := namespaceOf(pass.Snapshot), map[string]*corev1.Pod{}
	for _, pod := range cluster.Pods.In(pass.Snapshot, namespace) {
		if pod.Labels["app"] == "etcd" || pod.Labels["component"] == "etcd" || pod.Name == "etcd-"+pod.Spec.NodeName {
			pods[pod.Spec.NodeName] = pod
		}
	}
	fromPods := len(pods) > 0 && pass.Snapshot.Coverage(cluster.Pods).Covers(namespace)
	var members []member
	for _, node := range cluster.Nodes.All(pass.Snapshot) {
		_, arbiter := node.Labels["node-role.kubernetes.io/arbiter"]
		pod, master := pods[node.Name], cluster.ControlPlane(node) || arbiter
		if pod != nil || master && (!fromPods || namespace == openShiftNamespace) {
			members = append(members, memberOf(pass, node, pod, fromPods))
		}
	}
	if len(members) > 0 && !fromPods && !pass.Snapshot.Hosted() {
		pass.Note("Judged from the masters and the etcd operator, since etcd's pods were not all seen.")
	}
	return members
}

func memberOf(pass *checks.Pass, node *corev1.Node, pod *corev1.Pod, fromPods bool) member {
	m := member{node: node.Name}
	switch {
	case pass.OnSchedule(node):
	case nodestate.Unreachable(node) || !cluster.NodeReady(node) && pod == nil:
		// A kubelet that reports NotReady still runs its static pods, so there the pod decides.
		m.problem, m.transient = "is not Ready", nodestate.Blip(pass, node, corev1.NodeReady)
	case pod == nil && fromPods:
		// A new revision takes the pod away for a moment.
		progressing := operatorCondition(pass.Snapshot, configv1.OperatorProgressing)
		m.problem, m.transient = "has no etcd pod", progressing.Status == configv1.ConditionTrue && pass.Snapshot.Age(progressing.LastTransitionTime.Time) <= pass.Settings.RebootGrace
	case pod != nil && !cluster.PodReady(pod):
		m.problem, m.transient = "has an unready etcd pod ("+nodestate.PodState(pod)+")", nodestate.Starting(pass, pod, node)
	}
	return m
}

func operatorCondition(s *cluster.Snapshot, kind configv1.ClusterStatusConditionType) configv1.ClusterOperatorStatusCondition {
	if operator := cluster.ClusterOperators.Get(s, "", "etcd"); operator != nil {
		return cluster.OperatorCondition(operator.Status.Conditions, kind)
	}
	return configv1.ClusterOperatorStatusCondition{}
}

// tally counts the members. Those that are neither healthy nor transient are down.
type tally struct {
	total, healthy, transient int
	problems, nodes           []string
}

func countMembers(pass *checks.Pass, members []member, rolls bool) tally {
	t, rebooting := tally{total: len(members)}, 0
	for _, m := range members {
		if pass.OnSchedule(cluster.Nodes.Get(pass.Snapshot, "", m.node)) {
			rebooting++
		}
		if m.problem == "" {
			t.healthy++
			continue
		}
		t.problems, t.nodes = append(t.problems, m.node+" "+m.problem), append(t.nodes, m.node)
		if m.transient {
			t.transient++
		}
	}
	if rolls {
		pass.Need(cluster.ClusterOperators)
	}
	// The operator asks etcd itself, so it also knows of members whose Node is gone or whose pod looks ready.
	for _, kind := range []configv1.ClusterStatusConditionType{configv1.OperatorDegraded, configv1.OperatorAvailable} {
		said := availableMembers.FindStringSubmatch(operatorCondition(pass.Snapshot, kind).Message)
		if said == nil {
			continue
		}
		available, _ := strconv.Atoi(said[1])
		total, _ := strconv.Atoi(said[2])
		down := total - available - rebooting
		if down > t.total-t.healthy {
			t.total, t.healthy, t.transient = total, total-down, 0
			t.problems = append(t.problems, "the etcd operator says that "+said[0])
			// Degraded is raised only after a delay, so a problem that shows only in Available may be transient.
			if kind == configv1.OperatorAvailable && operatorCondition(pass.Snapshot, configv1.OperatorDegraded).Status != configv1.ConditionTrue {
				t.transient = down
			}
		}
	}
	return t
}

func (t tally) finding(s *cluster.Snapshot, quorum int) checks.Finding {
	finding := checks.Finding{
		Object: cluster.Ref{Kind: "Namespace", Name: namespaceOf(s)}, Identity: strings.Join(slices.Concat([]string{"etcd"}, t.nodes), "/"),
		Message: nodestate.Join(fmt.Sprintf("%d of %s are healthy and a quorum is %d", t.healthy, checks.Count(t.total, "member"), quorum), checks.List(t.problems)),
		Fix:     checks.Advise("Bring back or replace the missing member before any master reboots.", checks.Command("oc", "get", "pods", "-n", namespaceOf(s), "-o", "wide")),
	}
	if operator := cluster.ClusterOperators.Get(s, "", "etcd"); operator != nil {
		finding.Object = cluster.ClusterOperators.Ref(operator)
	}
	for _, node := range t.nodes {
		finding.Causes = append(finding.Causes, nodestate.NodeDown(node))
	}
	if len(t.nodes) > 0 {
		finding.Node, finding.Object = t.nodes[0], cluster.NodeRef(t.nodes[0])
	}
	return finding
}
