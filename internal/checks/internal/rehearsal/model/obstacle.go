package model

import (
	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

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
	ReplacementCannotStart   Cause = "ReplacementCannotStart"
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
	// Edit is what Command does, where that can be rehearsed. fallbacks are for when it does not help.
	Edit      Edit
	fallbacks []Fix
	// Object is what stands in the way, if that is an object.
	Object cluster.Ref
	// Doubt says why the real cluster may get past it.
	Doubt string
	// Shrunk says that the pod would fit but for what the update takes from the nodes. TooBig adds that moving other pods cannot help.
	Shrunk, TooBig bool
	// WantsNode is set for a pod that fits nowhere, and that is not tied to the nodes of today.
	WantsNode bool
}

// Fixes lists the ways past the obstacle, best first.
func (o *Obstacle) Fixes() []Fix {
	if o.Advice == "" {
		return nil
	}
	return append([]Fix{{Advice: o.Advice, Command: o.Command, Edit: o.Edit}}, o.fallbacks...)
}

// SetFixes sets the ways past the obstacle, best first.
func (o *Obstacle) SetFixes(fixes []Fix) {
	if len(fixes) > 0 {
		o.Advice, o.Command, o.Edit, o.fallbacks = fixes[0].Advice, fixes[0].Command, fixes[0].Edit, fixes[1:]
	}
}

// MaxFixAttempts bounds the fixes that are tried for one stall.
const MaxFixAttempts = 3

// Fix is a way past an obstacle.
type Fix struct {
	Advice, Command string
	// Edit is what Command does. It is nil when the outcome cannot be simulated, as for "fix the pod".
	Edit Edit
	// Remedy is the fix as data, if `flightgate remediate` can carry it out.
	Remedy *checks.Remedy
}
