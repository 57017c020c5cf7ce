package checks

import "example.com/flightgate/cluster"

// Plan is the rollout as it was rehearsed. Times are seconds from its start, and assume that every stall is fixed.
type Plan struct {
	EstimatedSeconds int        `json:"estimatedSeconds"`
	Pools            []PoolPlan `json:"pools"`
	// Outages lists the spans in which a workload has no ready replica.
	Outages []Outage `json:"outages,omitempty"`
}

// PoolPlan is one pool's part of the rollout.
type PoolPlan struct {
	Name string `json:"name"`
	// Width is how many nodes update at once.
	Width   int `json:"width"`
	Batches int `json:"batches"`
	// Nodes are in the order in which they start.
	Nodes []NodePlan `json:"nodes"`
}

// NodePlan is one node's turn.
type NodePlan struct {
	Name string `json:"name"`
	// Batch counts from 1.
	Batch int `json:"batch"`
	// The node is cordoned at Start, is empty at Drained, and is back at End.
	Start   int `json:"start"`
	Drained int `json:"drained"`
	End     int `json:"end"`
	// Stall is Block when the drain will stall and Warn when it may.
	Stall Severity `json:"stall,omitempty"`
	Moves []Move   `json:"moves,omitempty"`
}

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
}
