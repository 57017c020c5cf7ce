// Package model compiles a snapshot into what the rehearsal simulates: nodes in MCO's order, pods, their owners,
// PodDisruptionBudgets, quotas and scheduling rules. All simulations share one Model, and each has a State of its own.
package model

import (
	"cmp"
	"hash/crc32"
	"slices"

	corev1 "k8s.io/api/core/v1"
	psaapi "k8s.io/pod-security-admission/api"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/nodeconfig"
	"example.com/flightgate/internal/rolloutplan"
)

// Model is the snapshot, compiled once for all simulations. No simulation changes it.
type Model struct {
	Pass     *checks.Pass
	Snapshot *cluster.Snapshot

	Nodes               []*Node
	NodeNamed           map[string]*Node
	Queues              []*PoolQueue
	Harmless, Undrained bool
	// Doubt is a reason to doubt every stall, and PlacementDoubt one to doubt those on an unschedulable pod.
	Doubt, PlacementDoubt string

	Pods   []*PodInfo
	owners map[cluster.Ref]*Owner
	// ownerOrder keeps the model, and so the report, the same in every run.
	ownerOrder  []*Owner
	Workloads   map[cluster.Ref]*Workload
	scales      map[cluster.Ref]*Scale
	classes     []*EquivalenceClass
	Budgets     []*Budget
	BudgetNamed map[cluster.Ref]*Budget
	QuotaLimits []*QuotaLimit
	SCCChanges  []SCCChange
	// Dimensions lists the resources that any pod requests.
	Dimensions []corev1.ResourceName
	// Allocatable is what each node offers at the capture: one value for each dimension, node after node.
	Allocatable    []int64
	Counters       int
	LowestPriority int32

	Filters *NodeFilters
	// Migrations is nil unless a virtual machine will live-migrate.
	Migrations *rolloutplan.Migrations

	serverVersion psaapi.Version
	attachments   attachments
}

// Node is a node of the snapshot. Index is its position in Model.Nodes, and Place that in its Queue.
type Node struct {
	*corev1.Node
	Index int
	// Queue is nil for a node that does not roll.
	Queue *PoolQueue
	Place int
	// Returning is set on a node that MCO has targeted, whose cordon and outage will end.
	Returning bool
	// Resized is set on a node whose update changes what it can hold. AllocatableAfter then has a value for each dimension.
	Resized          *nodeconfig.Resized
	AllocatableAfter []int64
	// Spare is set on a node that the autoscaler has yet to add. like names a node of today that it resembles, if there is one.
	Spare bool
	like  string
}

// PodInfo is a pod of the snapshot, or one that its owner has yet to create. A simulation makes a Pod for it and for
// each replacement.
type PodInfo struct {
	*corev1.Pod
	Index int
	// Node is nil for a pod that is not bound.
	Node   *Node
	Owner  *Owner
	Health Health
	// Class describes the pod as it runs today, and NextClass its replacement.
	Class, NextClass *EquivalenceClass
	// SkipsDrain is set on what a drain leaves alone.
	SkipsDrain bool
	// ReplacementFails says whether its replacement is as broken as it is.
	ReplacementFails Likelihood
	Ordinal          int
	// lacks is set when its replacement needs a ConfigMap or a Secret that is gone.
	lacks *Obstacle
	// MigrationBytes is the memory of a virtual machine that will live-migrate.
	MigrationBytes int64
	// RecoverySeconds is how long a Ceph OSD has to run before the next may stop.
	RecoverySeconds int
}

// Rolls reports whether the pod is on a node that will update.
func (info *PodInfo) Rolls() bool { return info.Node != nil && info.Node.Queue != nil }

func (info *PodInfo) Ref() cluster.Ref { return cluster.Pods.Ref(info.Pod) }

// New orders the nodes that will update. Call Populate next, unless none will.
func New(pass *checks.Pass) *Model {
	m := &Model{
		Pass: pass, Snapshot: pass.Snapshot, NodeNamed: map[string]*Node{}, BudgetNamed: map[cluster.Ref]*Budget{},
		owners: map[cluster.Ref]*Owner{}, Workloads: map[cluster.Ref]*Workload{}, scales: map[cluster.Ref]*Scale{},
		Dimensions: []corev1.ResourceName{PodSlots: corev1.ResourcePods, CPU: corev1.ResourceCPU, Memory: corev1.ResourceMemory},
	}
	// Node names tend to sort by zone and role. Shuffling by hash lets the scheduler find a node of any zone early.
	mixed := slices.SortedStableFunc(slices.Values(cluster.Nodes.All(m.Snapshot)), func(a, b *corev1.Node) int {
		return cmp.Compare(crc32.ChecksumIEEE([]byte(a.Name)), crc32.ChecksumIEEE([]byte(b.Name)))
	})
	for i, object := range mixed {
		n := &Node{Node: object, Index: i, Returning: targeted(object)}
		m.Nodes = append(m.Nodes, n)
		m.NodeNamed[n.Name] = n
	}
	m.Undrained = m.Snapshot.SingleNode()
	m.planQueues()
	return m
}

// Populate adds the pods, their owners, and the rules that bind them. amend returns a replacement as its operator would make it.
func (m *Model) Populate(amend func(info *PodInfo, replacement *corev1.Pod) *corev1.Pod) {
	m.Filters, m.serverVersion = newNodeFilters(m.Nodes), m.admittingVersion()
	for _, object := range cluster.Pods.All(m.Snapshot) {
		// A pod on a node that is gone is about to be collected.
		bound := m.NodeNamed[object.Spec.NodeName]
		if bound != nil || object.Spec.NodeName == "" {
			info := m.addPod(object, m.ownerOf(object))
			info.Node, info.SkipsDrain = bound, info.Owner.skipsDrain && !cluster.PodFinished(object) || cluster.MirrorPod(object)
			info.Health = m.healthOf(info)
		}
	}
	m.addMissingReplicas()
	for _, o := range m.ownerOrder {
		o.predictReplacementFailures()
		o.orderPods()
	}
	m.findAttachments()
	for _, info := range m.Pods {
		info.Class = m.classOf(info, info.Pod)
		info.NextClass = info.Class
		if replacement := amend(info, m.replacementOf(info)); replacement != info.Pod {
			info.NextClass = m.classOf(info, replacement)
		}
	}
	m.readmit()
	resized := m.Snapshot.ResizedNodes()
	for _, n := range m.Nodes {
		n.Resized = resized[n.Name]
		for _, name := range m.Dimensions {
			m.Allocatable = append(m.Allocatable, m.offered(n, name, n.Status.Allocatable))
			if n.Resized != nil {
				n.AllocatableAfter = append(n.AllocatableAfter, m.offered(n, name, n.Resized.Allocatable))
			}
		}
	}
	index := newClassIndex(m.classes)
	m.linkBudgets(index)
	m.linkInterPodRules(index)
	for _, o := range m.ownerOrder {
		o.groupByPlacement()
	}
	m.linkQuotas()
	m.findMissingSources()
	m.findUnpullable()
	m.doubtPlacement()
	m.timeReboots()
}

func (m *Model) addPod(object *corev1.Pod, o *Owner) *PodInfo {
	info := &PodInfo{Pod: object, Index: len(m.Pods), Owner: o, Ordinal: o.ordinalOf(object.Name)}
	m.Pods = append(m.Pods, info)
	o.Pods = append(o.Pods, info)
	return info
}

func (m *Model) covered(kind cluster.Kind, namespace string) bool {
	return m.Snapshot.Coverage(kind).Covers(namespace)
}
