package remediate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/wait"

	"example.com/flightgate/checks"
)

// application is one run of Apply.
type application struct {
	*Remediator
	writer *writer
	result *Result
	// attempted holds the subjects of the changes so far, so that a fault which comes back is not fixed again and again.
	attempted sets.Set[string]
	// attempts counts against MaxChanges.
	attempts int
}

// Apply carries out the plan and checks again. Where the cluster then shows something that could not be foreseen,
// it plans again. It fails only on a wrong request: what goes wrong in the cluster is in the result.
func (r *Remediator) Apply(ctx context.Context, target Cluster) (*Result, error) {
	if err := r.validate(); err != nil {
		return nil, err
	}
	w, err := target.writer()
	if err != nil {
		return nil, err
	}
	now, err := r.Evaluate(ctx, r.Request)
	if err != nil {
		return nil, err
	}
	a := &application{Remediator: r, writer: w, result: newResult(), attempted: sets.New[string]()}
	a.result.Applied = true
	if now, err = a.run(ctx, now); err != nil {
		a.result.Errors = append(a.result.Errors, err.Error())
	}
	a.result.conclude(now.Report)
	return a.result, nil
}

// run returns the last evaluation, even with an error.
func (a *application) run(ctx context.Context, now checks.Evaluation) (checks.Evaluation, error) {
	reading, cancel := context.WithTimeout(ctx, changeTimeout)
	defer cancel()
	entries, err := a.writer.readJournal(reading)
	if err != nil {
		return now, fmt.Errorf("nothing was changed: %w", err)
	}
	a.writer.finishRecreations(reading, entries, true, a.result)
	if a.result.Changed {
		if now, err = a.evaluateAgain(ctx, now); err != nil {
			return now, err
		}
	}
	for ctx.Err() == nil {
		planned := a.plan(ctx, now, a.attempted)
		a.result.Withheld = slices.DeleteFunc(planned.withheld, func(w Withheld) bool {
			return slices.ContainsFunc(a.result.Changes, func(c Change) bool { return c.Action == w.Action && c.Object == w.Object })
		})
		if a.result.Prediction == nil {
			a.result.Prediction = planned.prediction()
		}
		if len(planned.steps) == 0 {
			return now, nil
		}
		a.attempts += len(planned.steps)
		if a.attempts > a.MaxChanges {
			for _, s := range planned.steps {
				s.end(refuse("the plan is over the limit"))
				a.result.record(s.Change)
			}
			return now, errors.New(a.overLimit(a.attempts))
		}
		made := a.takeSteps(ctx, planned.steps)
		expected := planned.predict(a.simulate(ctx, now.Snapshot, made), made)
		now, err = a.settle(ctx, now, expected)
		if err != nil {
			return now, err
		}
	}
	return now, fmt.Errorf("the run was cut short: %w", context.Cause(ctx))
}

// takeSteps tries every step, whatever came of the others, and returns those whose change now stands.
func (a *application) takeSteps(ctx context.Context, steps []step) (made []step) {
	for _, s := range steps {
		a.attempted.Insert(s.subject())
		if ctx.Err() != nil {
			s.end(refuse("the run was cut short"))
		} else {
			written, err := a.writer.apply(ctx, s)
			s.end(err)
			if err == nil && s.action.arrived != nil && !a.await(ctx, s, written) {
				s.Reason = "its pods were not ready after " + a.Settle.String()
			}
		}
		a.writer.log(s.Change)
		a.result.record(s.Change)
		if s.Status == Done || s.Status == Unchanged {
			made = append(made, s)
		}
	}
	return made
}

func (a *application) await(ctx context.Context, s step, written entry) bool {
	a.writer.logf("%s: waiting up to %s for the new pod", s.Summary, a.Settle)
	return wait.PollUntilContextTimeout(ctx, 500*time.Millisecond, a.Settle, true, func(ctx context.Context) (bool, error) {
		return s.action.arrived(ctx, a.writer, written), nil
	}) == nil
}

// settle checks again until only the predicted blockers remain, or the time is up.
func (a *application) settle(ctx context.Context, now checks.Evaluation, expected *Prediction) (checks.Evaluation, error) {
	unexpected := func(finding *checks.Finding) bool {
		return !slices.ContainsFunc(expected.Remaining, func(r Remaining) bool { return r.ID == finding.ID && !r.MayClear })
	}
	deadline := time.Now().Add(a.Settle)
	for pause := time.Second / 2; ; pause = min(2*pause, 15*time.Second) {
		var err error
		if now, err = a.evaluateAgain(ctx, now); err != nil {
			return now, err
		}
		blockers := newState(now).blockers()
		i := slices.IndexFunc(blockers, unexpected)
		if i < 0 || !time.Now().Before(deadline) {
			return now, nil
		}
		a.writer.logf("waiting for the cluster to catch up: %s", blockers[i].Message)
		select {
		case <-ctx.Done():
			return now, nil
		case <-time.After(min(pause, time.Until(deadline))):
		}
	}
}

// evaluateAgain returns the last evaluation if it cannot make another.
func (a *application) evaluateAgain(ctx context.Context, last checks.Evaluation) (checks.Evaluation, error) {
	next, err := a.Evaluate(ctx, a.Request)
	if err != nil {
		return last, fmt.Errorf("checking again: %w", err)
	}
	return next, nil
}
