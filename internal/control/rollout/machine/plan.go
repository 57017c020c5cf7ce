package machine

import (
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/gate"
)

// Plan is what the driver is to do before it calls Next again, as plain data. It takes the Hold actions, stores the record, and takes
// the other actions in order. If one fails for good, it calls Next with that as the Interrupt.
type Plan struct {
	Actions []Action
	Log     []string
	// Report, if set, replaces that of the last evaluation.
	Report *checks.Report
	// Wait is the longest time until the next call. An earlier call does no harm.
	Wait time.Duration
	// End is set in the last plan of a run.
	End *End
}

// Kind says what an action does.
type Kind string

// The kinds of action.
const (
	// Hold, Open and Restore apply Move to Gate.
	Hold    Kind = "hold"
	Open    Kind = "open"
	Restore Kind = "restore"
	// Evaluate runs the checks of Check.
	Evaluate Kind = "evaluate"
	// ApplyChange writes the request's objects, and RevertChange the record's priors.
	ApplyChange  Kind = "apply-change"
	RevertChange Kind = "revert-change"
	// RequestUpgrade sets desiredUpdate to the record's release, and WithdrawUpgrade clears it.
	RequestUpgrade  Kind = "request-upgrade"
	WithdrawUpgrade Kind = "withdraw-upgrade"
	// UpdateNode gives Node the config in Revision, while its pool stays paused.
	UpdateNode Kind = "update-node"
	// Cleanup undoes what remediate changed for the record's pools.
	Cleanup Kind = "cleanup"
)

// Action is one thing to do. Each can be done twice.
type Action struct {
	Kind Kind
	// NotAfter, if set, is when the verdict behind the action goes stale. The driver skips the action after that.
	NotAfter time.Time

	Gate     gate.Gate
	Move     Move
	Check    checks.Request
	Node     string
	Revision gate.Revision
}

// End says how a run ended.
type End struct {
	Message string
	// Stopped says that the last report explains why the rollout is unfinished.
	Stopped bool
	// OutOfWindow says that it has stopped because nothing more fits in --window.
	OutOfWindow bool
	// Err is any other failure. A refusal matches gate.ErrRefused.
	Err error
}
