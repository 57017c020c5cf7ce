// Package checks is the contract between flightgate and its checks, built in or not, and the runner that applies it.
//
// A check is a pure function of one snapshot: it holds no client, reads no clock and prints nothing.
package checks

import (
	"slices"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/probeplan"
)

// Check asks one question of a cluster.
type Check struct {
	// ID is the check's name in flags, configuration and reports.
	ID string
	// Category groups checks in JUnit: "nodes", "workloads", "platform" or "custom".
	Category string
	// Question is what the check answers, in one line.
	Question string
	// Doc is the help text, in Markdown: what is examined, what is deliberately fine, and the limits.
	Doc string
	// Reasons lists everything that the check can report.
	Reasons []Reason

	// Subject, when set, makes the check skip on a cluster that has no object of this kind. It is also required.
	Subject cluster.Kind
	// Requires lists the kinds that the check needs whole. With one Missing the check is unknown and does not run.
	// With one Partial it runs on what there is, and is unknown unless it blocks.
	Requires []cluster.Kind
	// Uses lists the other kinds that it reads. Where one turns out to matter, Run says so with Pass.Need.
	Uses []cluster.Kind

	// Omits, if set, lists those of them that it will not look at in a scope, so that they need not be read.
	// probed says whether there may be node facts.
	Omits func(scope Scope, probed bool) []cluster.Kind
	// Probe, if set, says what it needs the probe to look at on each node.
	Probe func(*Pass) probeplan.Plan
	// Lints marks a check that `lint` runs too. It then gets a Prediction of the files alone, and an empty snapshot.
	Lints bool

	// Run reports through the pass. An error or a panic makes the check unknown.
	Run func(*Pass) error
}

// Reason is one kind of finding.
type Reason struct {
	// Name is stable and in CamelCase.
	Name string
	// Severity is the usual severity. A finding can set its own.
	Severity Severity
	// Doc says what is wrong, and Fix gives general advice. A finding's own Fix is a command.
	Doc string
	Fix string
}

// Kinds lists every kind that the check may read.
func (c Check) Kinds() []cluster.Kind { return slices.Concat(c.required(), c.Uses) }

func (c Check) required() []cluster.Kind {
	if c.Subject == nil {
		return c.Requires
	}
	return slices.Concat([]cluster.Kind{c.Subject}, c.Requires)
}
