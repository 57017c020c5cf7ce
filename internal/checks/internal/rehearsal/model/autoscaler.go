package model

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	resourcehelper "k8s.io/component-helpers/resource"

	"example.com/flightgate/cluster"
)

const (
	machineAPI         = "machine.openshift.io/"
	maxSizeAnnotation  = machineAPI + "cluster-api-autoscaler-node-group-max-size"
	capacityAnnotation = "capacity.cluster-autoscaler.kubernetes.io/"
	// mostSpares bounds the nodes that are rehearsed for one MachineSet. With more to spare, the rehearsal says nothing for sure.
	mostSpares = 20
)

// What OpenShift's autoscaler goes by.
var (
	ClusterAutoscalers = cluster.Custom(cluster.KindInfo{Group: "autoscaling.openshift.io", Version: "v1", Kind: "ClusterAutoscaler", Resource: "clusterautoscalers"}).
				Reading("spec.{podPriorityThreshold,resourceLimits}")
	MachineAutoscalers = cluster.Custom(cluster.KindInfo{Group: "autoscaling.openshift.io", Version: "v1beta1", Kind: "MachineAutoscaler", Resource: "machineautoscalers", Namespaced: true}).
				Reading("spec.{maxReplicas,scaleTargetRef}")
	MachineSets = cluster.Custom(cluster.KindInfo{Group: "machine.openshift.io", Version: "v1beta1", Kind: "MachineSet", Resource: "machinesets", Namespaced: true}).
			Reading("spec.replicas", "spec.template.spec.{metadata.labels,taints}", "metadata.annotations."+maxSizeAnnotation,
			"metadata.annotations."+machineAPI+"{vCPU,memoryMb,GPU}", "metadata.annotations."+capacityAnnotation+"{cpu,memory,gpu-count,gpu-type,labels}")
)

// Autoscaler is what the cluster's autoscaler can do about pods that fit nowhere.
type Autoscaler struct {
	// Opaque is set when it is not known which nodes it would add.
	Opaque bool
	// LowestPriority is that of the least important pod for which it adds a node.
	LowestPriority int64
	Groups         []NodeGroup
}

// NodeGroup is a MachineSet that may grow.
type NodeGroup struct {
	Name string
	Room int
	// template is a new node, less what its DaemonSets take.
	template *corev1.Node
	like     string
}

// Autoscaler returns nil if none runs. Call it after Populate, and only when it matters: it records gaps.
func (m *Model) Autoscaler() *Autoscaler {
	openShifts, other := m.autoscalersRunning()
	if other {
		return &Autoscaler{Opaque: true}
	}
	if !openShifts {
		return nil
	}
	a := &Autoscaler{LowestPriority: -10}
	for _, kind := range []cluster.Kind{ClusterAutoscalers, MachineAutoscalers, MachineSets} {
		a.Opaque = !m.Pass.Need(kind) || a.Opaque
	}
	sizes := map[cluster.Ref]int64{}
	for _, scaler := range MachineAutoscalers.All(m.Snapshot) {
		name, _, _ := unstructured.NestedString(scaler.Object, "spec", "scaleTargetRef", "name")
		sizes[cluster.Ref{Kind: "MachineSet", Namespace: scaler.GetNamespace(), Name: name}] = number(scaler, 0, "spec", "maxReplicas")
		a.Opaque = a.Opaque || MachineSets.Get(m.Snapshot, scaler.GetNamespace(), name) == nil
	}
	members := m.nodesByMachineSet()
	for _, set := range MachineSets.All(m.Snapshot) {
		ref, replicas := MachineSets.Ref(set), number(set, 1, "spec", "replicas")
		size := quantityOf(set.GetAnnotations()[maxSizeAnnotation])
		room := cmp.Or(sizes[ref], size.Value()) - replicas
		switch {
		case room <= 0:
		case len(members[ref]) > 0:
			a.Groups = append(a.Groups, NodeGroup{ref.Name, int(min(room, math.MaxInt32)), m.nodeLike(set, members[ref]), members[ref][0].Name})
		case replicas > 0:
			m.Pass.Need(cluster.Machines)
			a.Opaque = true
		default:
			if template := nodeFromAnnotations(set); template != nil {
				a.Groups = append(a.Groups, NodeGroup{Name: ref.Name, Room: int(min(room, math.MaxInt32)), template: template})
			}
		}
	}
	for _, config := range ClusterAutoscalers.All(m.Snapshot) {
		a.LowestPriority = number(config, a.LowestPriority, "spec", "podPriorityThreshold")
		m.applyLimits(a, config)
	}
	return a
}

func (m *Model) autoscalersRunning() (openShifts, other bool) {
	seen := false
	for _, class := range m.classes {
		if class.Labels["k8s-app"] == "cluster-autoscaler" || class.Labels["app"] == "cluster-autoscaler" || class.Labels["app.kubernetes.io/name"] == "karpenter" {
			runs := slices.ContainsFunc(class.Owner.Pods, func(info *PodInfo) bool { return info.Health == Healthy || info.Health == Starting })
			own := class.Namespace == "openshift-machine-api"
			seen, openShifts, other = seen || own, openShifts || runs && own, other || runs && !own
		}
	}
	return openShifts || !seen && len(ClusterAutoscalers.All(m.Snapshot)) > 0, other
}

// applyLimits holds each group to the limits on the whole cluster, as if no other grew.
func (m *Model) applyLimits(a *Autoscaler, config *unstructured.Unstructured) {
	limit := func(path ...string) int64 {
		return cmp.Or(number(config, 0, append([]string{"spec", "resourceLimits"}, path...)...), math.MaxInt32)
	}
	nodes := limit("maxNodesTotal") - int64(len(m.Nodes))
	cores, memory := limit("cores", "max"), min(limit("memory", "max"), math.MaxInt32)<<30
	for _, n := range m.Nodes {
		cores, memory = cores-n.Status.Capacity.Cpu().Value(), memory-n.Status.Capacity.Memory().Value()
	}
	for i := range a.Groups {
		size := a.Groups[i].template.Status.Capacity
		a.Groups[i].Room = int(min(int64(a.Groups[i].Room), nodes, cores/max(1, size.Cpu().Value()), memory/max(1, size.Memory().Value())))
	}
	a.Groups = slices.DeleteFunc(a.Groups, func(group NodeGroup) bool { return group.Room <= 0 })
}

// nodesByMachineSet goes by the Machines, and without them by the name that a node has for its Machine.
func (m *Model) nodesByMachineSet() map[cluster.Ref][]*corev1.Node {
	setOf := map[string]cluster.Ref{}
	for _, machine := range cluster.Machines.All(m.Snapshot) {
		name := machine.Labels[machineAPI+"cluster-api-machineset"]
		if owner := metav1.GetControllerOfNoCopy(machine); owner != nil {
			name = owner.Name
		}
		if machine.Status.NodeRef != nil && name != "" {
			setOf[machine.Status.NodeRef.Name] = cluster.Ref{Kind: "MachineSet", Namespace: machine.Namespace, Name: name}
		}
	}
	members := map[cluster.Ref][]*corev1.Node{}
	for _, node := range cluster.Nodes.All(m.Snapshot) {
		set, known := setOf[node.Name]
		if namespace, machine, _ := strings.Cut(node.Annotations[machineAPI+"machine"], "/"); !known {
			set = cluster.Ref{Kind: "MachineSet", Namespace: namespace, Name: machine[:max(0, strings.LastIndex(machine, "-"))]}
		}
		members[set] = append(members[set], node)
	}
	return members
}

// nodeLike makes a node like those that a MachineSet has. A label that only some of them have was put there by hand.
func (m *Model) nodeLike(set *unstructured.Unstructured, members []*corev1.Node) *corev1.Node {
	sample := members[0]
	common := maps.Clone(sample.Labels)
	maps.DeleteFunc(common, func(key, value string) bool {
		return value == sample.Name || slices.ContainsFunc(members, func(n *corev1.Node) bool { return !labels.Set(n.Labels).Has(key) || n.Labels[key] != value })
	})
	allocatable := sample.Status.Allocatable.DeepCopy()
	if resized := m.NodeNamed[sample.Name].Resized; resized != nil {
		allocatable = resized.Allocatable.DeepCopy()
	}
	for _, pod := range m.Snapshot.PodsOn(sample.Name) {
		if ownerRef(pod).Kind != "DaemonSet" || cluster.PodFinished(pod) {
			continue
		}
		requests := resourcehelper.PodRequests(pod, resourcehelper.PodResourcesOptions{})
		requests[corev1.ResourcePods] = resource.MustParse("1")
		for name, left := range allocatable {
			left.Sub(requests[name])
			allocatable[name] = left
		}
	}
	return newNode(set, common, sample.Status.Capacity, allocatable)
}

// nodeFromAnnotations makes a node for a MachineSet that has none. It returns nil if the autoscaler could not either.
func nodeFromAnnotations(set *unstructured.Unstructured) *corev1.Node {
	notes := set.GetAnnotations()
	cpu := quantityOf(cmp.Or(notes[capacityAnnotation+"cpu"], notes[machineAPI+"vCPU"]))
	memory := quantityOf(cmp.Or(notes[capacityAnnotation+"memory"], notes[machineAPI+"memoryMb"]+"Mi"))
	if cpu.IsZero() || memory.IsZero() {
		return nil
	}
	capacity := corev1.ResourceList{
		corev1.ResourceCPU: cpu, corev1.ResourceMemory: memory, corev1.ResourcePods: resource.MustParse("250"),
		// Its disk is not known.
		corev1.ResourceEphemeralStorage: resource.MustParse("1Pi"),
	}
	capacity[corev1.ResourceName(cmp.Or(notes[capacityAnnotation+"gpu-type"], "nvidia.com/gpu"))] = quantityOf(cmp.Or(notes[capacityAnnotation+"gpu-count"], notes[machineAPI+"GPU"]))
	known := map[string]string{corev1.LabelOSStable: "linux", corev1.LabelArchStable: "amd64", "node-role.kubernetes.io/worker": ""}
	for pair := range strings.SplitSeq(notes[capacityAnnotation+"labels"], ",") {
		if key, value, found := strings.Cut(pair, "="); found {
			known[key] = value
		}
	}
	return newNode(set, known, capacity, capacity)
}

func newNode(set *unstructured.Unstructured, known map[string]string, capacity, allocatable corev1.ResourceList) *corev1.Node {
	node := &corev1.Node{Status: corev1.NodeStatus{
		Capacity: capacity, Allocatable: allocatable, Conditions: []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}},
	}}
	stated, _, _ := unstructured.NestedStringMap(set.Object, "spec", "template", "spec", "metadata", "labels")
	node.Labels = labels.Merge(known, stated)
	if taints, found, _ := unstructured.NestedFieldNoCopy(set.Object, "spec", "template", "spec", "taints"); found {
		// A taint that does not parse keeps no pod away.
		_ = runtime.DefaultUnstructuredConverter.FromUnstructured(map[string]any{"taints": taints}, &node.Spec)
	}
	return node
}

// AddSpares adds the nodes that an autoscaler may, and returns each one's group. Call it before Populate.
func (m *Model) AddSpares(a *Autoscaler) map[*Node]*NodeGroup {
	groupOf := map[*Node]*NodeGroup{}
	for i := range a.Groups {
		group := &a.Groups[i]
		for number := range min(group.Room, mostSpares) {
			node := *group.template
			node.Name = fmt.Sprintf("%s (new %d)", group.Name, number+1)
			node.Labels = labels.Merge(node.Labels, labels.Set{corev1.LabelHostname: node.Name})
			n := &Node{Node: &node, Index: len(m.Nodes), Spare: true, like: group.like}
			m.Nodes, groupOf[n] = append(m.Nodes, n), group
		}
	}
	return groupOf
}

// Unrehearsed reports whether a group can grow further than AddSpares takes it.
func (group *NodeGroup) Unrehearsed() bool { return group.Room > mostSpares }

func number(object *unstructured.Unstructured, absent int64, path ...string) int64 {
	value, _, _ := unstructured.NestedFieldNoCopy(object.Object, path...)
	switch value := value.(type) {
	case int64:
		return value
	case float64:
		return int64(value)
	}
	return absent
}

// quantityOf is zero for anything but a quantity.
func quantityOf(text string) resource.Quantity {
	quantity, _ := resource.ParseQuantity(text)
	return quantity
}
