package checks

import (
	"crypto/sha256"
	"fmt"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/redact"
)

// Severity says what a finding means for the rollout.
type Severity string

// The severities.
const (
	// Block: the rollout will stall or break something.
	Block Severity = "block"
	// Warn: the rollout will cost something.
	Warn Severity = "warn"
	// Info: worth knowing.
	Info Severity = "info"
)

// Rank orders severities: the graver, the higher. An invalid one is 0.
func (s Severity) Rank() int {
	switch s {
	case Block:
		return 3
	case Warn:
		return 2
	case Info:
		return 1
	}
	return 0
}

// History compares a finding with the baseline.
type History string

// The histories of a finding.
const (
	New        History = "new"
	Persisting History = "persisting"
	Resolved   History = "resolved"
)

// Finding names an object, what is wrong with it, and the fix.
type Finding struct {
	// ID is the same in every run. The runner sets it, and also Reason, CausedBy, Baseline, Waiver and LoweredFrom.
	ID       string   `json:"id"`
	Reason   string   `json:"reason"`
	Severity Severity `json:"severity"`
	// Node is the node on which the trouble shows, if there is one.
	Node    string      `json:"node,omitempty"`
	Object  cluster.Ref `json:"object"`
	Message string      `json:"message"`
	// Location is where the fault is written, for an object of -f.
	Location *change.Location `json:"location,omitempty"`
	// Fix is a command that can be pasted, built with Command. Advice goes in "# " comment lines above it.
	Fix string `json:"fix,omitempty" redact:"shell"`
	// CausedBy is the ID of the finding that explains this one.
	CausedBy string `json:"causedBy,omitempty"`
	// Related names other objects that the finding is about.
	Related []cluster.Ref `json:"related,omitempty"`
	// Remedies are the fixes that `flightgate remediate` can carry out.
	Remedies []Remedy `json:"remedies,omitempty"`
	Baseline History  `json:"baseline,omitempty"`
	// Waiver is set on a finding that the policy excuses. Its Severity is then Info.
	Waiver *AppliedWaiver `json:"waiver,omitempty"`
	// LoweredFrom is the check's own severity, if the policy gave the finding a lower one.
	LoweredFrom Severity `json:"loweredFrom,omitempty"`

	// Identity, with the check and the reason, makes the ID. It defaults to the object and the node.
	// Set it when one object can have two findings for a reason, or when a replaced pod has the same fault.
	Identity string `json:"-"`
	// Stalls names the nodes whose drain it holds. The plan marks them: as stalling for a blocker, else as maybe stalling.
	// They count at every width, unless Rehearsed says that the rehearsal has found them, as it does anew at each.
	Stalls    []string `json:"-"`
	Rehearsed bool     `json:"-"`
	// Causes lists what would explain this finding, likeliest first. The first that was found becomes CausedBy.
	Causes []Cause `json:"-"`
}

// Cause describes another finding. An empty field matches anything.
type Cause struct {
	Check  string
	Reason string
	Node   string
	// Object matches a finding's Object or one of its Related.
	Object cluster.Ref
}

// Remedy is a fix as data: an action of `flightgate remediate` and the object to apply it to.
type Remedy struct {
	Action Action      `json:"action"`
	Object cluster.Ref `json:"object"`
	// Argument is what the action needs beside its object.
	Argument string `json:"argument,omitempty" redact:"-"`
}

// Action names something that `flightgate remediate` can do.
type Action string

// The actions, with the object and the argument that each takes.
const (
	RemoveVolumeTaint Action = "remove-volume-taint" // Node
	RemoveTaint       Action = "remove-taint"        // Node; the taint's key
	DeleteRejectedPod Action = "delete-rejected-pod" // Pod
	RecreateBarePod   Action = "recreate-bare-pod"   // Pod
	RestartCNIPod     Action = "restart-cni-pod"     // Pod
	ForceDeletePod    Action = "force-delete-pod"    // Pod
	ApproveCSR        Action = "approve-csr"         // CertificateSigningRequest
	Uncordon          Action = "uncordon"            // Node
	RetainVolume      Action = "retain-volume"       // PersistentVolume
	RelaxBudget       Action = "relax-budget"        // PodDisruptionBudget; a JSON merge patch
	AddReplica        Action = "add-replica"         // Deployment, StatefulSet or the like; the new number of replicas
	PauseHealthCheck  Action = "pause-health-check"  // MachineHealthCheck or NodeHealthCheck
)

func findingID(check string, f Finding) string {
	identity := f.Identity
	if identity == "" {
		identity = f.Object.String() + "\x00" + f.Node
	}
	// A short secret could be guessed from its digest.
	sum := sha256.Sum256([]byte(f.Reason + "\x00" + redact.Text(identity)))
	return fmt.Sprintf("%s-%x", check, sum[:6])
}
