// Package findings names the checks and reasons that rollout and remediate act on. Those packages may not import the
// checks, so the names are spelt here, and a test in cmd fails when one stops existing.
package findings

import "example.com/flightgate/checks"

// Kind is one reason of one check, or with an empty Reason all of its reasons.
type Kind struct{ Check, Reason string }

// Is reports whether a check's finding is of this kind.
func (k Kind) Is(check string, finding *checks.Finding) bool {
	return k.Check == check && (k.Reason == "" || k.Reason == finding.Reason)
}

// All lists every kind that this package names.
var All []Kind

func reason(check, name string) Kind {
	All = append(All, Kind{check, name})
	return Kind{check, name}
}

func check(id string) string { return reason(id, "").Check }

// The checks and reasons.
var (
	Nodes       = check("nodes")
	NFS         = check("nfs")
	Drain       = check("drain")
	Regressions = check("regressions")
	// NodeHealth lists the checks whose blockers on a node say that it does not work.
	NodeHealth = []string{check("cni"), Nodes, check("pools"), check("csr"), check("regressions")}
	// Consequences lists the checks whose new findings follow when nodes break.
	Consequences = []string{Drain, check("disruption"), check("regressions"), check("pools"), check("operators")}
	// Settling lists the checks whose new warnings may be the last trace of a reboot.
	Settling = []string{check("cni"), Nodes, check("regressions")}

	CNIStarting  = reason("cni", "Starting")
	NeverReturns = reason("disruption", "NeverReturns")
	notArrived   = reason("pools", "NotArrived")
	kubeletSkew  = reason("nodes", "KubeletSkew")
	PodLost      = reason("disruption", "PodLost")
)

// OpensGate reports whether a finding's fix is `gate open`, if it is about a pool that the gate has paused.
func OpensGate(check string, finding *checks.Finding) bool {
	return notArrived.Is(check, finding) || kubeletSkew.Is(check, finding)
}

// A rollout adds these findings to a report itself. They belong to no check of the catalog. Harm is any of them.
var (
	Harm              = Kind{Check: "rollout"}
	ChangeBreaksNodes = Kind{Check: Harm.Check, Reason: "ChangeBreaksNodes"}
	NodeLost          = Kind{Check: Harm.Check, Reason: "NodeLost"}
)
