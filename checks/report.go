package checks

import (
	"iter"
	"time"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/rolloutplan"
	"example.com/flightgate/internal/teams"
)

// The format of a report.
const (
	APIVersion = "flightgate/v1"
	ReportKind = "Report"
)

// Verdict is the answer.
type Verdict string

// The verdicts.
const (
	Go         Verdict = "go"
	NoGo       Verdict = "no-go"
	Incomplete Verdict = "incomplete"
)

// Status is the outcome of one check.
type Status string

// The statuses, in order of precedence.
const (
	StatusBlock   Status = "block"
	StatusUnknown Status = "unknown"
	StatusWarn    Status = "warn"
	StatusPass    Status = "pass"
	StatusSkip    Status = "skip"
)

// Report is the outcome of a run. A pre-flight's is also the baseline of the post-flight.
type Report struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Scope
	Verdict Verdict `json:"verdict"`
	// Caveats lists what the verdict leaves out, such as "1 blocker waived".
	Caveats []string `json:"caveats,omitempty"`
	Strict  bool     `json:"strict,omitempty"`
	// Tool is the version of flightgate that made the report.
	Tool       string      `json:"tool,omitempty"`
	Cluster    ClusterInfo `json:"cluster"`
	CapturedAt time.Time   `json:"capturedAt"`
	// BaselineAt is when the baseline was captured, if there was one.
	BaselineAt time.Time `json:"baselineAt,omitzero"`
	// Summary says in a sentence what an incomplete verdict does establish, if anything.
	Summary string `json:"summary,omitempty"`
	// Collect is the one command that completes a dump. It is the Remedy of each gap that it closes.
	Collect string `json:"collect,omitempty" redact:"shell"`
	// Errors lists what went wrong outside the checks, such as a failed write. Add to it with Fail.
	Errors []string `json:"errors,omitempty"`
	// OutOfWindow says that the first of them is a rollout's planned stop at the end of its window.
	OutOfWindow bool `json:"outOfWindow,omitempty"`
	// Notes lists what the reader should know beside the findings, such as an expired waiver.
	Notes []string `json:"notes,omitempty"`
	// Teams says who answers for the namespaces that the report mentions, where a label or an annotation tells.
	Teams []teams.Team `json:"teams,omitempty"`
	// Gates lists what the run did to the gate.
	Gates []GateChange `json:"gates,omitempty"`
	// Change says what the objects of -f would do.
	Change    *change.Summary    `json:"change,omitempty"`
	Checks    []Result           `json:"checks"`
	Plan      *rolloutplan.Plan  `json:"plan,omitempty"`
	Inventory *cluster.Inventory `json:"inventory,omitempty"`
	// History is set in the last report of a run of `rollout` or `guard`.
	History *rolloutplan.History `json:"history,omitempty"`

	imposed    Verdict
	runCaveats []string
}

// ClusterInfo says which cluster a report is about.
type ClusterInfo struct {
	ID      string `json:"id,omitempty"`
	Name    string `json:"name,omitempty"`
	Version string `json:"version,omitempty"`
	Source  string `json:"source,omitempty"`
	Nodes   int    `json:"nodes"`
}

// GateChange is the state in which a run left one gate.
type GateChange struct {
	Object cluster.Ref `json:"object"`
	// State is "open", "closed" or "released".
	State   string `json:"state"`
	Paused  bool   `json:"paused"`
	Changed bool   `json:"changed"`
	// DryRun says that nothing was written: the other fields are what a real run would have left.
	DryRun bool `json:"dryRun,omitempty"`
}

// Result is the outcome of one check.
type Result struct {
	ID       string `json:"id"`
	Category string `json:"category,omitempty"`
	Question string `json:"question,omitempty"`
	Status   Status `json:"status"`
	// Findings are in order of severity.
	Findings []Finding `json:"findings"`
	// Resolved lists the baseline's findings that are gone.
	Resolved []Finding `json:"resolved,omitempty"`
	Gaps     []Gap     `json:"gaps,omitempty"`
	// Skipped says why the check does not apply.
	Skipped string `json:"skipped,omitempty"`
	// SwitchedOffBy is "--skip", "--only" or "the policy", for a check that was not run.
	SwitchedOffBy string `json:"switchedOffBy,omitempty"`
	// Caveats lists what the check left out, with no effect on its status.
	Caveats []Caveat `json:"caveats,omitempty"`
	// Unread marks a check that applies, and was skipped because its evidence was out of reach.
	Unread bool     `json:"unread,omitempty"`
	Notes  []string `json:"notes,omitempty"`
	// Took stays out of the JSON, so that one cluster always gives one report.
	Took time.Duration `json:"-"`
}

// Gap is evidence that a check could not get, or work that it had no time for.
type Gap struct {
	// Kind is the ID of the kind that was not whole, if that was the trouble.
	Kind  string `json:"kind,omitempty"`
	Cause string `json:"cause"`
	// Remedy says what to collect or grant.
	Remedy string `json:"remedy,omitempty" redact:"shell"`
	// Unfinished says that no evidence is meant: the run's time ended, or it was stopped, before the check did.
	Unfinished bool `json:"unfinished,omitempty"`
}

// Findings yields every finding with the ID of its check.
func (r *Report) Findings() iter.Seq2[string, *Finding] {
	return func(yield func(string, *Finding) bool) {
		for _, result := range r.Checks {
			for i := range result.Findings {
				if !yield(result.ID, &result.Findings[i]) {
					return
				}
			}
		}
	}
}

// Result returns the outcome of one check, or nil.
func (r *Report) Result(id string) *Result {
	for i := range r.Checks {
		if r.Checks[i].ID == id {
			return &r.Checks[i]
		}
	}
	return nil
}
