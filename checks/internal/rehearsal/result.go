package rehearsal

import (
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// Result is what the rehearsal found. Apart from Stalls and Outages, it describes the likeliest play.
type Result struct {
	// Plan is nil when no node has a rollout ahead of it.
	Plan *checks.Plan
	// Harmless is set when the pending change is known to need no drain. The result then shows what a drain would do.
	Harmless bool
	// Undrained is set on a single-node cluster, which MCO reboots with its pods in place.
	Undrained bool
	// Reboots is set unless the pending change is known to need no reboot.
	Reboots bool
	// LeftOut names the nodes that MCO will not choose as they are.
	LeftOut []string
	// Stalls are in the order of the rollout, one for each budget, operator's workload or stuck pod.
	Stalls []*Stall
	// Evictions lists each of today's pods that the rollout removes, in order.
	Evictions []*Eviction
	Outages   []*Outage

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
	*checks.NodePlan
	Pool string
	// Place counts from 1 to Of.
	Place, Of int
}

// Cause is a kind of obstacle. Its value is the name of the drain check's reason.
type Cause string

// The causes.
const (
	BudgetExhausted          Cause = "BudgetExhausted"
	BudgetUncountable        Cause = "BudgetUncountable"
	BudgetsOverlap           Cause = "BudgetsOverlap"
	BudgetBrieflyShut        Cause = "BudgetBrieflyShut"
	PodsUnhealthy            Cause = "PodsUnhealthy"
	NotReplaced              Cause = "NotReplaced"
	ReplacementRefused       Cause = "ReplacementRefused"
	ReplacementUnschedulable Cause = "ReplacementUnschedulable"
	NotModelled              Cause = "NotModelled"
	StuckTerminating         Cause = "StuckTerminating"
	VMCannotMigrate          Cause = "VMCannotMigrate"
	OperatorHolds            Cause = "OperatorHolds"
)

// Obstacle says why a pod cannot leave, or why its replacement never becomes ready.
type Obstacle struct {
	Cause Cause
	// Why is a clause, such as "the replacement fits nowhere: 2 nodes lack CPU".
	Why string
	// Advice is the smallest fix, and Command carries it out where one command can.
	Advice, Command string
	// edit is what Command does, where that can be rehearsed. fallbacks are for when it does not help.
	edit      Edit
	fallbacks []Fix
	// Object is what stands in the way, if that is an object.
	Object cluster.Ref
	// Doubt says why the real cluster may get past it.
	Doubt string
}

// Fixes lists the ways past the obstacle, best first. [Result.FirstHelpful] chooses among them.
func (o *Obstacle) Fixes() []Fix {
	if o.Advice == "" {
		return nil
	}
	return append([]Fix{{Advice: o.Advice, Command: o.Command, Edit: o.edit}}, o.fallbacks...)
}

func (o *Obstacle) setFixes(fixes []Fix) {
	if len(fixes) > 0 {
		o.Advice, o.Command, o.edit, o.fallbacks = fixes[0].Advice, fixes[0].Command, fixes[0].Edit, fixes[1:]
	}
}

// Stall is a drain that does not finish.
type Stall struct {
	Obstacle
	Node string
	// LaterNodes stall for the same reason.
	LaterNodes []string
	// Pod cannot leave. When Moved is set, the pod meant is a replacement of it that an earlier drain put on Node.
	Pod   *corev1.Pod
	Moved bool
	// Held counts the pods that this obstacle holds on Node.
	Held int
	// Subject is what holds the pod: a budget, an operator's object, or the pod itself.
	Subject cluster.Ref
	// Budget is set when the subject is a budget.
	Budget *BudgetStatus
	// Certain is set when every play stalls and nothing is in doubt. The stall showed in Seen of Plays.
	Certain     bool
	Seen, Plays int

	// firstPlay is the number of the first play that had it.
	firstPlay int
}

// BudgetStatus is a budget as it stands at a stall.
type BudgetStatus struct {
	*policyv1.PodDisruptionBudget
	Healthy, Desired, Expected int
	// Workloads are those whose pods it selects.
	Workloads []cluster.Ref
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
	// Stranded: the replacement is refused, or still has no node when the rollout ends.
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
	Obstacle *Obstacle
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
	checks.Outage
	// Batches counts the batches that it spans, and is 0 when only the replacement's start is awaited.
	Batches int
	// Endless is set when the workload is still down at the end.
	Endless bool

	// expected keeps it out of the plan.
	expected bool
	workload *workload
	lane     *lane
	// firstBatch is the lane's batch when the outage began.
	firstBatch int
}
