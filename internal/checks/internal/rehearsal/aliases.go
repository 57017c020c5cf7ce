package rehearsal

import (
	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/rehearsal/eviction"
	"example.com/flightgate/internal/checks/internal/rehearsal/model"
	"example.com/flightgate/internal/checks/internal/rehearsal/operators"
)

// Types of the subpackages that appear in a Result, so that a check imports only this package.
type (
	Cause        = model.Cause
	Obstacle     = model.Obstacle
	Fix          = model.Fix
	Edit         = model.Edit
	SCCChange    = model.SCCChange
	BudgetStatus = eviction.BudgetStatus
)

// The causes.
const (
	BudgetExhausted          = model.BudgetExhausted
	BudgetUncountable        = model.BudgetUncountable
	BudgetsOverlap           = model.BudgetsOverlap
	BudgetBrieflyShut        = model.BudgetBrieflyShut
	PodsUnhealthy            = model.PodsUnhealthy
	NotReplaced              = model.NotReplaced
	ReplacementRefused       = model.ReplacementRefused
	ReplacementUnschedulable = model.ReplacementUnschedulable
	ReplacementCannotStart   = model.ReplacementCannotStart
	NotModelled              = model.NotModelled
	StuckTerminating         = model.StuckTerminating
	VMCannotMigrate          = model.VMCannotMigrate
	OperatorHolds            = model.OperatorHolds
)

// Changing returns an Edit that changes a copy of an object. It does nothing for nil.
func Changing[T any, P interface {
	*T
	cluster.Object
	DeepCopy() P
}](kind cluster.Of[T], object P, change func(P)) Edit {
	return model.Changing(kind, object, change)
}

// Scaling returns an Edit that sets the replicas of a pod's workload, or nil when that cannot be scaled.
func Scaling(s *cluster.Snapshot, pod *corev1.Pod, replicas int) Edit {
	return model.Scaling(s, pod, replicas)
}

// PostgresInstance reports whether a pod is an instance of CloudNativePG, under any vendor's name.
func PostgresInstance(pod *corev1.Pod) bool { return operators.PostgresInstance(pod) }
