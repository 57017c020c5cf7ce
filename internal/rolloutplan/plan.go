// Package rolloutplan holds a rollout as a report shows it: as it was rehearsed, and as it went.
package rolloutplan

import "example.com/flightgate/cluster"

// Plan is the rollout as it was rehearsed. Times are seconds from its start, and assume that every stall is fixed.
type Plan struct {
	EstimatedSeconds int        `json:"estimatedSeconds"`
	Pools            []PoolPlan `json:"pools"`
	// Outages lists the spans in which a workload has no ready replica.
	Outages []Outage `json:"outages,omitempty"`
	// Incomplete is set when the rehearsal lacked evidence or time, so that drains may take longer, or stall.
	Incomplete bool `json:"incomplete,omitempty"`
	// NeedsNoDrain is set when MCO applies the change in place. Findings about drains then only show what one would meet.
	NeedsNoDrain bool `json:"needsNoDrain,omitempty"`
	// Unrehearsed names the other checks that block. What they found may stall drains, or cost downtime, beyond what the plan shows.
	Unrehearsed []string `json:"unrehearsed,omitempty"`
	// Hops lists the control plane's updates, in an upgrade that has any left: one, or two on an EUS path.
	Hops []Hop `json:"hops,omitempty"`
	// Migrations is set when virtual machines live-migrate.
	Migrations *Migrations `json:"migrations,omitempty"`
	// CephRecoverySeconds is how long Ceph is taken to need between two storage nodes.
	CephRecoverySeconds int `json:"cephRecoverySeconds,omitempty"`
}

// Migrations says how the live migrations were timed.
type Migrations struct {
	Count int `json:"count"`
	// PerNode and PerCluster are how many may run at once.
	PerNode    int `json:"perNode"`
	PerCluster int `json:"perCluster"`
	// BytesPerSecond is the rate of each. The default is a node's, which its migrations share.
	BytesPerSecond int64  `json:"bytesPerSecond"`
	Source         Source `json:"source"`
}

// Source says where a duration comes from.
type Source string

// The sources.
const (
	FromDefault        Source = "default"
	FromPolicy         Source = "policy"
	FromHistory        Source = "updateHistory"
	FromLastRollout    Source = "lastRollout"
	FromPastMigrations Source = "pastMigrations"
	FromBandwidthLimit Source = "bandwidthLimit"
)

// Hop is one update of the control plane: its operators, and then its nodes.
type Hop struct {
	// To is the release. It is only a minor release where the cluster offers none of that yet.
	To    string `json:"to"`
	Start int    `json:"start"`
	End   int    `json:"end"`
	// The operators take the first OperatorSeconds of it.
	OperatorSeconds int    `json:"operatorSeconds"`
	OperatorSource  Source `json:"operatorSource"`
	// Before lists what must be done before it starts. That takes none of the plan's time.
	Before []HopStep `json:"before,omitempty"`
}

// HopStep is something that an administrator must do before a hop.
type HopStep struct {
	Action HopAction `json:"action"`
	Name   string    `json:"name"`
}

// HopAction is the sort of a HopStep.
type HopAction string

// The actions, with what the step's Name is for each.
const (
	SetChannel     HopAction = "setChannel"     // the channel
	Acknowledge    HopAction = "acknowledge"    // the key in admin-acks
	UpdateOperator HopAction = "updateOperator" // the ClusterServiceVersion, as "namespace/name"
)

// PoolPlan is one pool's part of the rollout.
type PoolPlan struct {
	Name string `json:"name"`
	// Width is how many nodes update at once.
	Width   int `json:"width"`
	Batches int `json:"batches"`
	// Nodes are in the order in which they start.
	Nodes []NodePlan `json:"nodes"`
	// Release is set on an EUS path, where a pool is listed once for each hop.
	Release string `json:"release,omitempty"`
	// RebootSeconds is how long a drained node is taken to be out. It is 0 for a change that needs no reboot.
	RebootSeconds int    `json:"rebootSeconds,omitempty"`
	RebootSource  Source `json:"rebootSource,omitempty"`
	// Blocked says why MCO will start no node of the pool as it is.
	Blocked string `json:"blocked,omitempty"`
	// Options compares values of maxUnavailable, narrowest first, if the scope asks for that.
	Options []WidthOption `json:"options,omitempty"`
}

// Seconds is the time from the start of the pool's first node to the return of its last.
func (p PoolPlan) Seconds() (seconds int) {
	for _, node := range p.Nodes {
		seconds = max(seconds, node.End-p.Nodes[0].Start)
	}
	return seconds
}

// WidthOption is a pool's rollout at one value of maxUnavailable.
type WidthOption struct {
	MaxUnavailable int `json:"maxUnavailable"`
	// Seconds is the pool's own time, and TotalSeconds that of the whole rollout with the other pools as planned.
	Seconds      int `json:"seconds"`
	TotalSeconds int `json:"totalSeconds"`
	// Blocked is set when the nodes that are unavailable already leave MCO none to start at this value.
	Blocked bool `json:"blocked,omitempty"`
	// Stalls counts the nodes whose drain will or may stall, and CertainStalls those that will. The runner counts them from StallOf.
	Stalls        int              `json:"stalls"`
	CertainStalls int              `json:"certainStalls,omitempty"`
	StallOf       map[string]Stall `json:"-"`
	// WorkloadsDown counts the workloads that have an outage, and WorkloadsLost those of them that do not come back.
	// DowntimeSeconds adds up the outages of the others.
	WorkloadsDown   int `json:"workloadsDown"`
	WorkloadsLost   int `json:"workloadsLost,omitempty"`
	DowntimeSeconds int `json:"downtimeSeconds"`
	// Planned marks the value that the rest of the plan uses.
	Planned bool `json:"planned,omitempty"`
	// WidestSafe marks the highest value up to which nothing stalls, and no workload is worse off than at the lowest.
	WidestSafe bool `json:"widestSafe,omitempty"`
}

// Stall says how sure it is that a drain stalls. Its values are the severities of the findings that say so.
type Stall string

// The degrees of a stall.
const (
	WillStall Stall = "block"
	MayStall  Stall = "warn"
)

// Or returns the surer of two stalls.
func (s Stall) Or(other Stall) Stall {
	if s == "" || other == WillStall {
		return other
	}
	return s
}

// NodePlan is one node's turn.
type NodePlan struct {
	Name string `json:"name"`
	// Batch counts from 1.
	Batch int `json:"batch"`
	// The node is cordoned at Start, is empty at Drained, and is back at End.
	Start   int   `json:"start"`
	Drained int   `json:"drained"`
	End     int   `json:"end"`
	Stall   Stall `json:"stall,omitempty"`
	// Finding is the ID of the finding that explains the stall.
	Finding string `json:"finding,omitempty"`
	// HeldPod is the pod, as "namespace/name", that the stalled drain waits for, if that is known.
	HeldPod string `json:"heldPod,omitempty"`
	Moves   []Move `json:"moves,omitempty"`
}

// Seconds is how long the node's turn takes.
func (n NodePlan) Seconds() int { return n.End - n.Start }

// Move is one evicted pod.
type Move struct {
	// Pod is "namespace/name".
	Pod string `json:"pod"`
	// To is a node that the replacement fits on. The scheduler may choose another. It is empty when there is none.
	To string `json:"to,omitempty"`
}

// Outage is a span in which a workload has no ready replica.
type Outage struct {
	Workload cluster.Ref `json:"workload"`
	// Node is the node whose drain began it.
	Node  string `json:"node"`
	Start int    `json:"start"`
	End   int    `json:"end"`
	// Endless is set when the workload does not come back. End is then the end of the rollout.
	Endless bool `json:"endless,omitempty"`
}
