package gate

import (
	"context"
	"errors"
	"slices"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/rolloutplan"
)

// Result is what `gate` and `rollout` print with -o json.
type Result struct {
	// History goes into the last report.
	History *rolloutplan.History `json:"-"`

	APIVersion string         `json:"apiVersion"`
	Kind       string         `json:"kind"`
	Changed    bool           `json:"changed"`
	DryRun     bool           `json:"dryRun"`
	Verdict    checks.Verdict `json:"verdict,omitempty"`
	Message    string         `json:"message"`
	Before     []Gate         `json:"before"`
	After      []Gate         `json:"after"`
	Policies   Policies       `json:"policies,omitempty"`
	// Unchecked names, for `gate status`, the pools whose gate is open over a config that no check has passed.
	Unchecked []string `json:"unchecked,omitempty"`
	// Report is the last one, if any check ran.
	Report *checks.Report `json:"report,omitempty"`
}

// NewResult starts a result of the given kind.
func (c *Client) NewResult(kind string) *Result {
	return &Result{APIVersion: checks.APIVersion, Kind: kind, DryRun: c.DryRun, Before: []Gate{}, After: []Gate{}}
}

// Note records gates as they stand. The first state noted for each goes into Before.
func (r *Result) Note(gates ...Gate) {
	for _, g := range gates {
		if i := slices.IndexFunc(r.After, func(known Gate) bool { return known.Object == g.Object }); i >= 0 {
			r.After[i] = g
		} else {
			r.Before, r.After = append(r.Before, g), append(r.After, g)
		}
	}
}

// SetReport records the latest report and its verdict.
func (r *Result) SetReport(report *checks.Report) { r.Report, r.Verdict = report, report.Verdict }

// Annotate writes into the report where the gates were left.
func (r *Result) Annotate() {
	if r.Report == nil {
		return
	}
	r.Report.Gates = nil
	for i, g := range r.After {
		was := r.Before[i]
		r.Report.Gates = append(r.Report.Gates, checks.GateChange{
			Object: g.Object, State: string(g.State), Paused: g.Paused, Changed: g.State != was.State || g.Paused != was.Paused || g.Detail != was.Detail,
			DryRun: r.DryRun,
		})
	}
	if r.DryRun {
		r.Report.Notes = append(r.Report.Notes, "This was a dry run: no gate was written.")
	}
}

// MoveAll moves each gate and notes it in the result. One failure does not keep the others from being held.
func (c *Client) MoveAll(ctx context.Context, result *Result, gates []Gate, move func(Gate) Move) error {
	result.Note(gates...)
	var failures error
	for _, g := range gates {
		after, changed, err := c.Move(ctx, g, move(g))
		result.Note(after)
		result.Changed = result.Changed || changed
		failures = errors.Join(failures, err)
	}
	return failures
}

// Each is the same move for every gate.
func Each(move Move) func(Gate) Move { return func(Gate) Move { return move } }
