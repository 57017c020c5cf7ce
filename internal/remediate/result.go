// Package remediate turns the remedies of findings into a plan, predicts its outcome on a copy of the snapshot,
// carries it out under a journal, and undoes it. See docs/reference/remediation.md.
package remediate

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// Result is a plan, and what came of it if it was applied.
type Result struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Undo       bool   `json:"undo"`
	Applied    bool   `json:"applied"`
	// Changed reports whether any change is Done.
	Changed bool     `json:"changed"`
	Changes []Change `json:"changes"`
	// Withheld lists the remedies that were not planned, for findings that have no change.
	Withheld []Withheld `json:"withheld,omitempty"`
	// Prediction, Verdict and Report are absent from an undo. The report is the last one made of the real cluster.
	Prediction *Prediction    `json:"prediction,omitempty"`
	Verdict    checks.Verdict `json:"verdict,omitempty"`
	Errors     []string       `json:"errors,omitempty"`
	Report     *checks.Report `json:"report,omitempty"`
}

func newResult() *Result {
	return &Result{APIVersion: checks.APIVersion, Kind: "Remediation", Changes: []Change{}}
}

// record adds a change that has been tried.
func (r *Result) record(change Change) {
	r.Changes = append(r.Changes, change)
	r.Changed = r.Changed || change.Status == Done
	if change.Status == Failed {
		r.Errors = append(r.Errors, change.Summary+": "+change.Reason)
	}
}

// conclude sets the last report, in which an error turns a go into incomplete.
func (r *Result) conclude(report *checks.Report) {
	for _, text := range r.Errors {
		report.Fail(errors.New(text))
	}
	r.Report, r.Verdict = report, report.Verdict
}

// Status says how far a change got.
type Status string

// The statuses.
const (
	Planned Status = "planned"
	Done    Status = "done"
	// Unchanged: the object was already as wanted.
	Unchanged Status = "unchanged"
	// Skipped: it was left alone, for the Reason given.
	Skipped Status = "skipped"
	// Failed: the cluster refused the write or did not answer.
	Failed Status = "failed"
)

// Change is one action on one object.
type Change struct {
	checks.Remedy
	// Finding is the ID of the finding that asked for it.
	Finding string `json:"finding,omitempty"`
	// Summary is in the imperative: "uncordon Node worker-1".
	Summary    string `json:"summary"`
	Before     Values `json:"before"`
	After      Values `json:"after"`
	Reversible bool   `json:"reversible"`
	// Temporary changes are undone at the end of `flightgate rollout`.
	Temporary bool `json:"temporary"`
	// ManagedBy names what may revert the change, such as Argo CD.
	ManagedBy string `json:"managedBy,omitempty"`
	Caveat    string `json:"caveat,omitempty"`
	// MadeAt is when the change that an undo reverses was made.
	MadeAt time.Time `json:"madeAt,omitzero"`
	Status Status    `json:"status"`
	Reason string    `json:"reason,omitempty"`
}

// end sets the status by the outcome of an attempt.
func (c *Change) end(err error) {
	var left skipped
	switch {
	case err == nil:
		c.Status = Done
	case errors.As(err, &left):
		c.Status, c.Reason = left.status, left.reason
	default:
		c.Status, c.Reason = Failed, err.Error()
	}
}

// skipped ends an attempt with no write and no failure.
type skipped struct {
	status Status
	reason string
}

func (l skipped) Error() string { return l.reason }

func refuse(format string, args ...any) error {
	return skipped{Skipped, fmt.Sprintf(format, args...)}
}

func alreadyDone(reason string) error { return skipped{Unchanged, reason} }

// Values holds the fields of an object that a change is about. One that is not set is absent.
type Values map[string]any

// equal compares as JSON, since a number read from the journal has another type than one read from the API.
func (v Values) equal(other Values) bool {
	return v.String() == other.String()
}

// String is the values as JSON.
func (v Values) String() string {
	// They all came from JSON.
	text, _ := json.Marshal(v)
	return string(text)
}

// Withheld is a remedy that is not in the plan.
type Withheld struct {
	checks.Remedy
	Finding string `json:"finding"`
	Reason  string `json:"reason"`
	// Needs is the flag that would allow it. It is empty when the remedy is refused outright.
	Needs string `json:"needs,omitempty"`
}

// Prediction is what the checks say of a copy of the snapshot with the plan applied.
type Prediction struct {
	Verdict checks.Verdict `json:"verdict"`
	// Remaining lists the findings that would still make it a no-go.
	Remaining []Remaining `json:"remaining,omitempty"`
	// NewWarnings lists the warnings that only the copy has: what the plan would cost.
	NewWarnings []Remaining `json:"newWarnings,omitempty"`
	// Unknown lists the checks that lack evidence.
	Unknown []string `json:"unknown,omitempty"`
}

// Remaining is a finding that the plan is not proven to clear.
type Remaining struct {
	ID       string          `json:"id"`
	Severity checks.Severity `json:"severity"`
	Object   cluster.Ref     `json:"object"`
	Message  string          `json:"message"`
	// MayClear is set when the plan treats the finding or its cause, and only the cluster can show whether that works.
	MayClear bool `json:"mayClear,omitempty"`
}
