package remediate

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

var findingID = regexp.MustCompile(`^(.+)-[0-9a-f]{12}$`)

// Remediator plans and applies the remedies of a cluster's findings.
type Remediator struct {
	// Evaluate reads the cluster, with Kinds among what it reads, and Runner judges the copies.
	Evaluate checks.Evaluator
	Runner   *checks.Runner
	Request  checks.Request

	// Only narrows the plan to these actions, checks and findings. Naming an action or a finding also allows it.
	Only []string
	// Allow names actions beside the default ones.
	Allow []string
	// BootstrapNodes names the nodes whose bootstrap requests the user vouches for.
	BootstrapNodes []string
	// MaxChanges is the largest plan that is applied.
	MaxChanges int
	// Settle is how long the cluster is given to catch up with a change.
	Settle time.Duration
}

// Plan says what Apply would do and what the verdict would then be. It writes nothing, and fails only on a wrong request.
func (r *Remediator) Plan(ctx context.Context) (*Result, error) {
	if err := r.validate(); err != nil {
		return nil, err
	}
	now, err := r.Evaluate(ctx, r.Request)
	if err != nil {
		return nil, err
	}
	planned, result := r.plan(ctx, now, nil), newResult()
	result.Withheld, result.Prediction = planned.withheld, planned.prediction()
	for _, step := range planned.steps {
		result.Changes = append(result.Changes, step.Change)
	}
	if len(planned.steps) > r.MaxChanges {
		result.Errors = append(result.Errors, r.overLimit(len(planned.steps)))
	}
	if nodes := now.Snapshot.Coverage(cluster.Nodes); nodes.State == cluster.Missing {
		result.Errors = append(result.Errors, "the nodes could not be read: "+nodes.Cause)
	}
	if ctx.Err() != nil {
		result.Errors = append(result.Errors, fmt.Sprintf("planning was cut short: %v", context.Cause(ctx)))
	}
	result.Report, result.Verdict = now.Report, now.Report.Verdict
	return result, nil
}

func (r *Remediator) overLimit(changes int) string {
	return fmt.Sprintf("a plan of %s is not applied, since --max-changes is %d: raise it, or narrow the plan with --only", checks.Count(changes, "change"), r.MaxChanges)
}

func (r *Remediator) validate() error {
	if err := refuseUnknownActions("--allow", r.Allow); err != nil {
		return err
	}
	for _, id := range r.Only {
		known := slices.ContainsFunc(r.Runner.Checks, func(check checks.Check) bool {
			return check.ID == id || check.ID == findingID.ReplaceAllString(id, "$1")
		})
		if !known && !slices.Contains(Actions(), id) {
			return fmt.Errorf("--only: %q is no action, check or finding; the actions are %s", id, strings.Join(Actions(), ", "))
		}
	}
	return nil
}

func refuseUnknownActions(flag string, names []string) error {
	for _, name := range names {
		if !slices.Contains(Actions(), name) {
			return fmt.Errorf("%s: there is no action %q; there are %s", flag, name, strings.Join(Actions(), ", "))
		}
	}
	return nil
}

// selects reports whether Only leaves room for a remedy.
func (r *Remediator) selects(check string, finding *checks.Finding, action checks.Action) bool {
	return len(r.Only) == 0 || slices.Contains(r.Only, check) || slices.Contains(r.Only, finding.ID) || slices.Contains(r.Only, string(action))
}

func (r *Remediator) allows(finding *checks.Finding, act *action) bool {
	return act.byDefault || slices.Contains(slices.Concat(r.Allow, r.Only), string(act.name)) || slices.Contains(r.Only, finding.ID)
}
