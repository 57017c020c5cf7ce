package model

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/rolloutplan"
)

// State is what changes during one simulation. The scheduler and the eviction API share it.
type State struct {
	// Current holds the latest Pod of each PodInfo.
	Current []*Pod
	// The rest are indexed by node.
	PodsOn       [][]*Pod
	Up, Cordoned NodeSet
	// Updates is nil for a node whose update has not begun.
	Updates []*NodeUpdate
}

// NewState returns the nodes as they are at the capture, with no pods yet.
func NewState(m *Model) *State {
	nodes := len(m.Nodes)
	state := &State{
		Current: make([]*Pod, len(m.Pods)), PodsOn: make([][]*Pod, nodes),
		Up: newNodeSet(nodes), Cordoned: newNodeSet(nodes), Updates: make([]*NodeUpdate, nodes),
	}
	for _, n := range m.Nodes {
		tainted := slices.ContainsFunc(n.Spec.Taints, func(taint corev1.Taint) bool { return taint.Key == CordonTaint.Key })
		state.Up.Put(n.Index, cluster.NodeReady(n.Node))
		state.Cordoned.Put(n.Index, n.Spec.Unschedulable || tainted && !n.Returning)
	}
	return state
}

// NodeUpdate is one node's drain and reboot.
type NodeUpdate struct {
	rolloutplan.NodePlan
	Node *Node
	// Remaining counts the pods that the drain waits for.
	Remaining int
	// Bound lists the evicted pods that come back with the node.
	Bound []*Pod
}

// Precedence orders updates by their start, then by pool, then by their place in the pool.
func (update *NodeUpdate) Precedence(other *NodeUpdate) int {
	return cmp.Or(update.Start-other.Start, update.Node.Queue.Index-other.Node.Queue.Index, update.Node.Place-other.Node.Place)
}

// PodState is where a pod is in its life.
type PodState uint8

const (
	// PodNotCreated: its owner cannot create it yet.
	PodNotCreated PodState = iota
	PodPending
	// PodUnready: bound, and starting, broken or on a node that is down.
	PodUnready
	PodReady
	// PodCompleted: it has finished, and holds nothing.
	PodCompleted
	PodTerminating
	PodGone
)

// Pod is a PodInfo, or one of its replacements, in a simulation.
type Pod struct {
	Info     *PodInfo
	Class    *EquivalenceClass
	Workload *Workload
	Budgets  []*Budget
	Node     *Node
	// Source is set on the target of a live migration: the node that the machine leaves.
	Source *Node
	State  PodState
	// NeverReady is set on a pod that will not become ready. Original is set on a pod of the snapshot.
	NeverReady, Original bool
	// CannotStart says why a new pod stays Pending on its node. It is then NeverReady too.
	CannotStart *Obstacle
	// Aside is set while preemption tries the node without it.
	Aside bool
	// Replaced is set once it has a replacement, or needs none.
	Replaced bool
	// Update is the drain that waits for it.
	Update *NodeUpdate
	// TriedAt is the scheduling queue's generation when the pod last found no node.
	TriedAt int
}

// Active reports whether a pod is on a node and not terminating.
func (pod *Pod) Active() bool {
	return (pod.State == PodUnready || pod.State == PodReady) && !pod.Aside
}

// HoldsResources reports whether a pod's requests count against its node.
func (pod *Pod) HoldsResources() bool { return pod.Active() || pod.State == PodTerminating }
