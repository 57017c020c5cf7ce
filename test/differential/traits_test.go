package differential

import (
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/test/lab"
)

// trait puts one of the rehearsal's rules to work in a workload, with numbers that may or may not make it stall.
type trait struct {
	name  string
	apply func(*scenario, *workload)
}

var traits = []trait{
	{"budget arithmetic", budgetArithmetic},
	{"node selector", nodeSelector},
	{"full nodes", fullNodes},
	{"quota", quota},
	{"spread", spread},
	{"preemption", preemption},
	{"anti-affinity", antiAffinity},
	{"crashing", crashing},
	{"two budgets", twoBudgets},
	{"bare pods", barePods},
	{"job", job},
	{"daemon set", daemonSet},
	{"node affinity", nodeAffinity},
	{"label removed", labelRemoved},
	{"taint added", taintAdded},
	{"tolerates the cordon", toleratesCordon},
	{"init, sidecar and overhead", hiddenRequests},
	{"extended resource", extendedResource},
	{"pod count", podCount},
	{"host port", hostPort},
	{"another's anti-affinity", foreignAntiAffinity},
	{"pod affinity", podAffinity},
	{"spread policies", spreadPolicies},
	{"volume", volume},
	{"priority class deleted", priorityClassDeleted},
	{"account deleted", accountDeleted},
	{"pod security", podSecurity},
	{"ordered stateful set", orderedSet},
	{"template changed", templateChanged},
	{"held pod", heldPod},
	{"tight packing", tightPacking},
	{"admission policy", admissionPolicy},
	{"ConfigMap deleted", configMapDeleted},
}

func bystander(s *scenario, w *workload) {
	w.cpu, w.budgets = pick(s, 100, 300, 700), pick(s, []string{}, nil)
}

func budgetArithmetic(s *scenario, w *workload) {
	w.replicas = 1 + s.IntN(5)
	w.budgets = []string{pick(s, fmt.Sprint("minAvailable: ", w.replicas-s.IntN(2)), fmt.Sprintf(`minAvailable: "%d%%"`, pick(s, 50, 67, 80, 100)),
		fmt.Sprint("maxUnavailable: ", s.IntN(2)), fmt.Sprintf(`maxUnavailable: "%d%%"`, pick(s, 0, 1, 30)))}
}

func twoBudgets(s *scenario, w *workload) {
	w.budgets = []string{"maxUnavailable: 2"}
	selector := pick(s, "{}", "{matchLabels: {app: "+w.name+"}}", "{matchLabels: {app: other}}", "null")
	s.after = append(s.after, fmt.Sprintf("{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {namespace: %s, name: %s-more}, spec: {minAvailable: 1, selector: %s}}", s.id, w.name, selector))
}

func crashing(s *scenario, w *workload) {
	if s.oneIn(2) {
		w.kind, w.annotations[lab.NeverReady] = "Deployment", "true"
	} else {
		w.firstPod = "annotations: {" + lab.NeverReady + `: "true"}`
	}
	w.budgets = []string{pick(s, "maxUnavailable: 1", "maxUnavailable: 2", "minAvailable: 1") + pick(s, "", ", unhealthyPodEvictionPolicy: AlwaysAllow")}
}

func barePods(s *scenario, w *workload) {
	w.kind, w.budgets = "Pod", pick(s, []string{}, []string{"minAvailable: 0"}, []string{"minAvailable: 1"}, []string{"maxUnavailable: 3"})
}

func job(s *scenario, w *workload) {
	w.kind, w.spec.RestartPolicy, w.replicas = "Job", corev1.RestartPolicyNever, 2
	w.budgets = []string{pick(s, "minAvailable: 1", "minAvailable: 1", "minAvailable: 2", "maxUnavailable: 1")}
	w.settings["backoffLimit"] = pick(s, 0, 100, 100)
}

// daemonSet puts a daemon's pods under a budget of their own, or under a workload's.
func daemonSet(s *scenario, w *workload) {
	daemon := s.newWorkload()
	daemon.kind, daemon.placed, daemon.budgets = "DaemonSet", s.nodes, []string{"maxUnavailable: 0"}
	if s.oneIn(2) {
		daemon.budgets, w.budgets = []string{}, []string{}
		s.after = append(s.after, fmt.Sprintf("{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {namespace: %s, name: %s}, spec: {%s, selector: {matchExpressions: [{key: app, operator: In, values: [%[2]s, %[4]s]}]}}}",
			s.id, w.name, pick(s, "maxUnavailable: 3", "minAvailable: 2"), daemon.name))
	}
}

func (s *scenario) label(w *workload, nodes int) {
	w.home = s.some(nodes)
	for _, n := range w.home {
		n.labels[w.name] = "yes"
	}
}

func nodeSelector(s *scenario, w *workload) {
	s.label(w, 1+s.IntN(2))
	w.spec.NodeSelector[w.name] = "yes"
}

func nodeAffinity(s *scenario, w *workload) {
	w.home = pick(s, s.zones()...)
	w.spec.Affinity.NodeAffinity = &corev1.NodeAffinity{RequiredDuringSchedulingIgnoredDuringExecution: &corev1.NodeSelector{
		NodeSelectorTerms: []corev1.NodeSelectorTerm{among(s.key("zone"), w.home[0].zone), among(w.name, "nowhere")},
	}}
}

func labelRemoved(s *scenario, w *workload) {
	s.label(w, 3)
	w.spec.NodeSelector[w.name] = "yes"
	for _, n := range w.home[s.IntN(3):] {
		s.after = append(s.after, fmt.Sprintf("{apiVersion: v1, kind: Node, metadata: {name: %s, labels: {%s: null}}}", n.name, w.name))
	}
}

func taintAdded(s *scenario, w *workload) {
	s.steered = false
	for _, n := range s.some(len(s.nodes) - s.IntN(3)) {
		if !n.cordoned {
			s.after = append(s.after, fmt.Sprintf("{apiVersion: v1, kind: Node, metadata: {name: %s}, spec: {taints: [{key: dedicated, value: db, effect: NoSchedule}]}}", n.name))
		}
	}
	if s.oneIn(3) {
		w.spec.Tolerations = []corev1.Toleration{{Key: "dedicated", Value: pick(s, "db", "web")}}
	}
}

func toleratesCordon(s *scenario, w *workload) {
	s.label(w, 1)
	if w.spec.NodeSelector[w.name] = "yes"; s.oneIn(2) {
		w.spec.Tolerations = []corev1.Toleration{{Operator: corev1.TolerationOpExists}}
	} else {
		w.spec.NodeName = w.home[0].name
	}
}

// fill leaves a node the given CPU, with a pod that has no budget.
func (s *scenario) fill(n *node, leave int) *workload {
	filler := s.newWorkload()
	filler.kind, filler.replicas, filler.home, filler.cpu, filler.budgets = "Deployment", 1, []*node{n}, max(10, n.free-leave), []string{}
	s.place(filler)
	return filler
}

func (s *scenario) crowd(w *workload, leave ...int) []*workload {
	w.together, w.apart, w.replicas = !s.oneIn(4), false, 2
	s.place(w)
	var fillers []*workload
	for _, n := range w.home[1:] {
		fillers = append(fillers, s.fill(n, pick(s, leave...)))
	}
	return fillers
}

func fullNodes(s *scenario, w *workload) {
	w.cpu = 1500
	s.crowd(w, 500, 500, 1400, 1400, 1500)
}

func tightPacking(s *scenario, w *workload) {
	w.cpu, w.apart = pick(s, 1000, 1500), false
	s.place(w)
	for range len(s.nodes) {
		other := s.newWorkload()
		other.cpu, other.apart, other.budgets = pick(s, 700, 1000, 1500), false, []string{"maxUnavailable: 1"}
		s.place(other)
	}
}

func hiddenRequests(s *scenario, w *workload) {
	w.cpu, w.spec.Containers[0].Resources.Requests = 1500, cpu(500)
	helper := corev1.Container{Name: "helper", Image: "registry.example.com/helper:1"}
	switch s.IntN(3) {
	case 0:
		helper.Resources.Requests = cpu(1500)
		w.spec.InitContainers = []corev1.Container{helper}
	case 1:
		helper.Resources.Requests, helper.RestartPolicy = cpu(1000), new(corev1.ContainerRestartPolicyAlways)
		w.spec.InitContainers = []corev1.Container{helper}
	default:
		w.spec.RuntimeClassName = new(s.id + w.name)
		s.before = append(s.before, fmt.Sprintf("{apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: %s}, handler: kata, overhead: {podFixed: {cpu: 1}}}", s.id+w.name))
	}
	s.crowd(w, 1200, 1200, 1200, 1600)
}

func preemption(s *scenario, w *workload) {
	w.cpu, w.spec.PriorityClassName = 1500, s.priorityClass(w.name, 1000, pick(s, "PreemptLowerPriority", "PreemptLowerPriority", "Never"))
	rival := s.priorityClass(w.name+"-rival", pick(s, 10, 10, 1000), "PreemptLowerPriority")
	for _, filler := range s.crowd(w, 500) {
		filler.spec.PriorityClassName = rival
	}
}

func (s *scenario) priorityClass(name string, value int, policy string) string {
	name = s.id + "-" + name
	s.before = append(s.before, fmt.Sprintf("{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: %s}, value: %d, preemptionPolicy: %s}", name, value, policy))
	return name
}

func extendedResource(s *scenario, w *workload) {
	w.home, w.replicas, w.together, w.apart = s.some(1+s.IntN(2)), 2, true, false
	for _, n := range w.home {
		n.gpus += 2
	}
	w.spec.Containers[0].Resources.Limits = corev1.ResourceList{"example.com/gpu": resource.MustParse("1")}
}

func podCount(s *scenario, w *workload) {
	for _, filler := range s.crowd(w, 3000) {
		filler.home[0].pods = pick(s, 1, 1, 1, 3)
	}
}

func hostPort(s *scenario, w *workload) {
	port := corev1.ContainerPort{ContainerPort: 80, HostPort: int32(8000 + len(s.workloads))}
	w.spec.Containers[0].Ports, w.apart, w.replicas = []corev1.ContainerPort{port}, true, 2
	// Its rival takes the port on the other nodes, and on each of its own that falls free, unless the protocols differ.
	rival := s.newWorkload()
	port.Protocol = pick(s, corev1.ProtocolTCP, corev1.ProtocolTCP, corev1.ProtocolUDP)
	rival.spec.Containers[0].Ports, rival.home, rival.apart, rival.replicas = []corev1.ContainerPort{port}, w.home[2:], true, len(w.home)-2
	rival.budgets = []string{}
	s.place(rival)
	if s.oneIn(2) {
		rival.kind, rival.spec.NodeSelector[rival.name] = "DaemonSet", "yes"
		for _, n := range rival.home {
			n.labels[rival.name] = "yes"
		}
		s.after = append(s.after, fmt.Sprintf("{apiVersion: v1, kind: Node, metadata: {name: %s, labels: {%s: \"yes\"}}}", pick(s, w.home[:2]...).name, rival.name))
	}
}

func (s *scenario) term(w *workload, topology string) []corev1.PodAffinityTerm {
	return []corev1.PodAffinityTerm{{LabelSelector: &metav1.LabelSelector{MatchLabels: map[string]string{"app": w.name}}, TopologyKey: s.key(topology)}}
}

func antiAffinity(s *scenario, w *workload) {
	topology := pick(s, "host", "zone")
	w.apart, w.replicas = true, len(s.nodes)-s.IntN(2)
	// With more replicas than zones it runs as the rule would not have placed it, as after a relabelling.
	if topology == "zone" && !s.oneIn(3) {
		w.home = nil
		for _, zone := range s.zones() {
			w.home = append(w.home, zone[0])
		}
		w.replicas = len(w.home)
	}
	w.spec.Affinity.PodAntiAffinity = &corev1.PodAntiAffinity{RequiredDuringSchedulingIgnoredDuringExecution: s.term(w, topology)}
}

func foreignAntiAffinity(s *scenario, w *workload) {
	for _, other := range s.crowd(w, 3000) {
		if !s.oneIn(5) {
			other.spec.Affinity.PodAntiAffinity = &corev1.PodAntiAffinity{RequiredDuringSchedulingIgnoredDuringExecution: s.term(w, "host")}
		}
	}
}

func podAffinity(s *scenario, w *workload) {
	w.together, w.apart = true, false
	friend := w
	if !s.oneIn(3) {
		friend = s.fill(w.home[0], 3000)
		if s.oneIn(2) {
			friend.spec.NodeSelector[s.key("host")] = w.home[0].name
		}
	}
	w.spec.Affinity.PodAffinity = &corev1.PodAffinity{RequiredDuringSchedulingIgnoredDuringExecution: s.term(friend, pick(s, "host", "host", "zone"))}
}

func spread(s *scenario, w *workload) {
	w.apart, w.replicas = true, len(s.nodes)+s.IntN(len(s.nodes)+1)
	w.spec.TopologySpreadConstraints = []corev1.TopologySpreadConstraint{{
		MaxSkew: pick[int32](s, 1, 1, 2), TopologyKey: s.key(pick(s, "host", "host", "zone")), WhenUnsatisfiable: corev1.DoNotSchedule,
		LabelSelector: &metav1.LabelSelector{MatchLabels: map[string]string{"app": w.name}},
	}}
}

func spreadPolicies(s *scenario, w *workload) {
	spread(s, w)
	constraint := &w.spec.TopologySpreadConstraints[0]
	constraint.NodeTaintsPolicy = new(corev1.NodeInclusionPolicyHonor)
	switch s.IntN(3) {
	case 0:
		constraint.MinDomains = new(int32(len(s.nodes) - s.IntN(2)))
	case 1:
		s.label(w, len(s.nodes)-1)
		w.spec.NodeSelector[w.name], constraint.NodeAffinityPolicy = "yes", new(pick(s, corev1.NodeInclusionPolicyIgnore, corev1.NodeInclusionPolicyHonor))
	}
}

func volume(s *scenario, w *workload) {
	w.home = pick(s, s.zones()...)
	key, value, name := s.key("zone"), w.home[0].zone, s.id+"-"+w.name
	if s.oneIn(3) {
		key, value, w.home = s.key("host"), w.home[0].name, w.home[:1]
	}
	claim := fmt.Sprintf(`{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {namespace: %s, name: %s},
  spec: {accessModes: [ReadWriteMany], storageClassName: "", volumeName: %[2]s, resources: {requests: {storage: 1Gi}}}}`, s.id, name)
	s.before = append(s.before, fmt.Sprintf(`{apiVersion: v1, kind: PersistentVolume, metadata: {name: %s}, spec: {accessModes: [ReadWriteMany], capacity: {storage: 1Gi},
  local: {path: /data}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: %s, operator: In, values: [%s]}]}]}}}}`, name, key, value), claim)
	w.spec.Volumes = []corev1.Volume{{Name: "data", VolumeSource: corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: name}}}}
	if w.kind != "StatefulSet" && s.oneIn(5) {
		s.doomed = append(s.doomed, claim)
	}
}

// quota counts only its own workload, by a PriorityClass scope.
func quota(s *scenario, w *workload) {
	w.spec.PriorityClassName = s.priorityClass(w.name, 0, "PreemptLowerPriority")
	allowed := w.replicas + pick(s, -1, -1, 0, 1)
	hard := pick(s, fmt.Sprintf(`pods: "%d"`, allowed), fmt.Sprintf("requests.cpu: %dm", allowed*w.cpu), fmt.Sprintf("cpu: %dm", allowed*w.cpu), "limits.memory: 100Gi")
	s.after = append(s.after, fmt.Sprintf(`{apiVersion: v1, kind: ResourceQuota, metadata: {namespace: %s, name: %s},
  spec: {hard: {%s}, scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In, values: [%s]}]}}}`, s.id, w.name, hard, w.spec.PriorityClassName))
}

// generous sometimes lets all of a workload go, so that a refused replacement stalls nothing.
func (s *scenario) generous(w *workload) {
	if s.oneIn(3) {
		w.budgets = []string{pick(s, "minAvailable: 0", `maxUnavailable: "100%"`)}
	}
}

func priorityClassDeleted(s *scenario, w *workload) {
	w.spec.PriorityClassName = s.priorityClass(w.name, 0, "PreemptLowerPriority")
	s.doomed = append(s.doomed, s.before[len(s.before)-1])
	s.generous(w)
}

func accountDeleted(s *scenario, w *workload) {
	w.spec.ServiceAccountName = w.name
	s.before = append(s.before, fmt.Sprintf("{apiVersion: v1, kind: ServiceAccount, metadata: {namespace: %s, name: %s}}", s.id, w.name))
	s.doomed = append(s.doomed, s.before[len(s.before)-1])
	s.generous(w)
}

func podSecurity(s *scenario, w *workload) {
	w.spec.HostPID = s.oneIn(3)
	s.after = append(s.after, fmt.Sprintf("{apiVersion: v1, kind: Namespace, metadata: {name: %s, labels: {pod-security.kubernetes.io/enforce: %s}}}",
		s.id, pick(s, "baseline", "baseline", "restricted")))
}

// admissionPolicy comes after the pods, which may or may not meet it. It always denies the pod by which build sees it in force.
func admissionPolicy(s *scenario, w *workload) {
	rule := pick(s, "'team' in object.metadata.labels", "object.spec.containers.all(c, c.image.startsWith('mirror.example.com/'))",
		"object.spec.containers.all(c, c.image.startsWith('registry.example.com/'))",
		fmt.Sprintf("object.spec.containers.all(c, !quantity(c.resources.requests.cpu).isGreaterThan(quantity('%dm')))", pick(s, 50, 50, 100)))
	condition := pick(s, "true", "true", "true", "true", "true", "!request.userInfo.username.startsWith('system:serviceaccount:kube-system:')")
	name, action := s.id+"-"+w.name, pick(s, "Deny", "Deny", "Deny", "Deny", "Deny", "Audit")
	s.after = append(s.after, fmt.Sprintf(`{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {name: %s, labels: {scenario: %s}},
  spec: {matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}]},
    matchConditions: [{name: who, expression: %q}], validations: [{expression: "!('canary' in object.metadata.labels)"}, {expression: %q}]}}`, name, s.id, condition, rule),
		fmt.Sprintf(`{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {name: %s, labels: {scenario: %s}},
  spec: {policyName: %[1]s, validationActions: [%[3]s],
    matchResources: {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: %[2]s}}, objectSelector: {matchLabels: {app: %[4]s}}}}}`, name, s.id, action, w.name))
	w.policed = action == "Deny"
	s.generous(w)
}

func configMapDeleted(s *scenario, w *workload) {
	ref, optional, container := corev1.LocalObjectReference{Name: w.name}, s.oneIn(6), &w.spec.Containers[0]
	switch s.IntN(3) {
	case 0:
		container.EnvFrom = []corev1.EnvFromSource{{ConfigMapRef: &corev1.ConfigMapEnvSource{LocalObjectReference: ref, Optional: &optional}}}
	case 1:
		key := &corev1.ConfigMapKeySelector{LocalObjectReference: ref, Key: "level", Optional: &optional}
		container.Env = []corev1.EnvVar{{Name: "LEVEL", ValueFrom: &corev1.EnvVarSource{ConfigMapKeyRef: key}}}
	default:
		container.VolumeMounts = []corev1.VolumeMount{{Name: "settings", MountPath: "/settings"}}
		w.spec.Volumes = []corev1.Volume{{Name: "settings", VolumeSource: corev1.VolumeSource{ConfigMap: &corev1.ConfigMapVolumeSource{LocalObjectReference: ref, Optional: &optional}}}}
	}
	if !optional {
		w.annotations[lab.NeedsConfigMap] = w.name
	}
	s.before = append(s.before, fmt.Sprintf("{apiVersion: v1, kind: ConfigMap, metadata: {namespace: %s, name: %s}, data: {level: info}}", s.id, w.name))
	if !s.oneIn(6) {
		s.doomed = append(s.doomed, s.before[len(s.before)-1])
	}
	s.generous(w)
}

// orderedSet has a pod that is not ready, behind which an ordered set makes no other again.
func orderedSet(s *scenario, w *workload) {
	w.kind, w.replicas, w.apart, w.budgets = "StatefulSet", 4, true, []string{"maxUnavailable: 2"}
	w.settings["podManagementPolicy"], w.firstPod = pick(s, "OrderedReady", "OrderedReady", "Parallel"), "annotations: {"+lab.NeverReady+`: "true"}`
}

func templateChanged(s *scenario, w *workload) {
	if w.kind = pick(s, "ReplicaSet", "StatefulSet"); w.kind == "StatefulSet" {
		w.settings["updateStrategy"] = map[string]string{"type": "OnDelete"}
	}
	s.label(w, len(s.nodes))
	s.after = append(s.after, fmt.Sprintf(`{apiVersion: apps/v1, kind: %s, metadata: {namespace: %s, name: %s}, spec: {template: {spec: {nodeSelector: {%[3]s: %q}}}}}`,
		w.kind, s.id, w.name, pick(s, "yes", "no")))
}

const heldBy = "example.com/hold"

func heldPod(s *scenario, w *workload) {
	w.firstPod = pick(s, "finalizers: ["+heldBy+"]", "annotations: {"+lab.StuckTerminating+`: "true"}`)
	// Nothing in the API shows that a running pod will hang when it is deleted, except a finalizer.
	w.deleteFirst = strings.HasPrefix(w.firstPod, "annotations") || s.oneIn(2)
}
