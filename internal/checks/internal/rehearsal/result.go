package rehearsal

import (
	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/rehearsal/eviction"
	"example.com/flightgate/internal/checks/internal/rehearsal/model"
	"example.com/flightgate/internal/rolloutplan"
)

// Result is what the rehearsal found. Apart from Stalls and Outages, it describes the likeliest simulation.
type Result struct {
	// Plan is nil when no node has a rollout ahead of it, or the likeliest simulation was cut short.
	// In an upgrade its times include the operators', and those of the other fields do not.
	Plan *rolloutplan.Plan
	// Harmless is set when the pending change is known to need no drain. The result then shows what a drain would do.
	Harmless bool
	// Undrained is set on a single-node cluster, which MCO reboots with its pods in place.
	Undrained bool
	// Reboots is set unless the pending change is known to need no reboot.
	Reboots bool
	// LeftOut names the nodes that MCO will not choose as they are.
	LeftOut []string
	// Stalls are in the order of the rollout, one for each PodDisruptionBudget, operator's workload or stuck pod.
	Stalls []*Stall
	// Evictions lists each of today's pods that the rollout removes, in order.
	Evictions []*Eviction
	Outages   []*Outage
	// SCCChanges has one entry for each workload.
	SCCChanges []model.SCCChange

	turns map[string]Turn
}

// Severity is the given one, or Info when the pending change drains nothing.
func (r *Result) Severity(severity checks.Severity) checks.Severity {
	if r.Harmless {
		return checks.Info
	}
	return severity
}

// Turn returns a node's place in the rollout, if it has one.
func (r *Result) Turn(node string) (Turn, bool) {
	turn, rolls := r.turns[node]
	return turn, rolls
}

// Turn is a node's place in its pool's order.
type Turn struct {
	*rolloutplan.NodePlan
	Pool string
	// Place counts from 1 to Of.
	Place, Of int
}

// Stall is a drain that does not finish.
type Stall struct {
	model.Obstacle
	Node string
	// LaterNodes stall for the same reason.
	LaterNodes []string
	// Pod is the pod that cannot be evicted. With Moved set, it is really its replacement, which an earlier drain put on Node.
	Pod   *corev1.Pod
	Moved bool
	// Held counts the pods that this obstacle holds on Node.
	Held int
	// Subject is what holds the pod: a budget, an operator's object, or the pod itself.
	Subject cluster.Ref
	// Budget is set when the subject is a budget.
	Budget *eviction.BudgetStatus
	// Certain is set when every simulation stalls and nothing is in doubt. Of the Simulations that ran, Seen had the stall.
	Certain           bool
	Seen, Simulations int

	// firstSimulation is the number of the first simulation that had it.
	firstSimulation int
}

// Nodes lists those whose drain it stalls. A budget that is only briefly shut stalls none.
func (s *Stall) Nodes() []string {
	if s.Cause == model.BudgetBrieflyShut {
		return nil
	}
	return append([]string{s.Node}, s.LaterNodes...)
}

// Severity is Block for a certain stall, and otherwise Warn.
func (s *Stall) Severity() checks.Severity {
	if s.Certain {
		return checks.Block
	}
	return checks.Warn
}

// Fate is what becomes of a pod that the rollout removes.
type Fate int

// The fates.
const (
	// Moves: a replacement starts on another node at once.
	Moves Fate = iota
	// Waits: the replacement has no node until one is back from its reboot, or runs on the node that reboots.
	Waits
	// Migrates: a virtual machine moves while it runs.
	Migrates
	// Stranded: the replacement is refused, cannot start, or still has no node when the rollout ends.
	Stranded
	// Lost: nothing replaces it.
	Lost
	// Finished: it had already finished or been deleted, and the drain only waits for it to go.
	Finished
)

// Eviction is the removal of one of today's pods.
type Eviction struct {
	Pod      *corev1.Pod
	Workload cluster.Ref
	Fate     Fate
	// Obstacle is set for a pod that is Stranded or Lost.
	Obstacle *model.Obstacle
	// The pod stops At, and its replacement is ready at Back, in seconds. Back is 0 if that never happens.
	At, Back int
	// To is where the replacement first lands.
	To string
	// Budgeted is set when a budget selects the pod.
	Budgeted bool
	// Unmodelled names what the pod uses that the rehearsal cannot judge.
	Unmodelled string
	// Confined is set when its selector and tolerations leave it no second node.
	Confined bool
}

// Outage is a span in which a workload has no ready replica.
type Outage struct {
	rolloutplan.Outage
	// Batches counts the batches that it spans, and is 0 when only the replacement's start is awaited.
	Batches int
	// Inevitable is set when every simulation ends with the workload down, and no budget of its own held a drain first.
	Inevitable bool

	// expected is set for an Expendable pod, and stranded when the outage is endless because a replacement cannot start.
	expected, stranded bool
	workload           *model.Workload
	queue              *model.PoolQueue
	// firstBatch is the queue's batch when the outage began.
	firstBatch int
}
