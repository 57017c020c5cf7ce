package cluster

import "slices"

// State says how much of a kind a snapshot holds.
type State string

// The states of a kind.
const (
	// Complete: every object is there.
	Complete State = "complete"
	// Partial: some objects may be absent, outside the namespaces in Coverage.CompleteIn.
	Partial State = "partial"
	// Missing: the kind was not collected.
	Missing State = "missing"
	// NotServed: the cluster does not have this API, so it has no such objects.
	NotServed State = "notServed"
)

// Coverage says how complete one kind is, and why.
type Coverage struct {
	State State `json:"state"`
	// CompleteIn lists the namespaces that a Partial kind holds whole.
	CompleteIn []string `json:"completeIn,omitempty"`
	// Cause says why the kind is Partial or Missing, and Remedy what to collect or grant.
	Cause  string `json:"cause,omitempty"`
	Remedy string `json:"remedy,omitempty" redact:"shell"`
	// Collects says that Remedy is the one command that completes the whole dump.
	Collects bool `json:"collects,omitempty"`
	// Dropped lists the fields that were removed when the snapshot was saved, beyond those of [Omitted].
	Dropped []string `json:"dropped,omitempty"`
}

// Whole reports whether an object that is absent from the snapshot is absent from the cluster.
func (c Coverage) Whole() bool { return c.State == Complete || c.State == NotServed }

// Covers is Whole for one namespace.
func (c Coverage) Covers(namespace string) bool {
	return c.Whole() || c.State == Partial && slices.Contains(c.CompleteIn, namespace)
}
