package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/flightgate/checks"
)

// rechecks bounds how often a verdict is made again because a pool was rendered anew under it.
const rechecks = 3

// closingTime is what closing a gate may take once the run has been told to end.
const closingTime = 10 * time.Second

// Order is one command to the gates of a scope. Its methods fill Result, whether or not they fail.
type Order struct {
	*Keeper
	Request checks.Request
	// Image is the value of --to-image.
	Image    string
	Evaluate checks.Evaluator
	Result   *Result
	// Waits says that Evaluate first waits for a rollout to arrive.
	Waits bool
}

func (o *Order) look(ctx context.Context) (*View, error) {
	view, err := o.Look(ctx)
	if err != nil {
		return nil, err
	}
	return view, view.Validate(o.Request.Scope)
}

// Status changes nothing.
func (o *Order) Status(ctx context.Context) error {
	view, err := o.look(ctx)
	if err != nil {
		return err
	}
	o.Result.Note(view.Covered(o.Request.Scope)...)
	o.Result.Policies = o.policies(ctx)
	o.Result.Message = o.Result.Policies.explain()
	return nil
}

// Close holds the scope.
func (o *Order) Close(ctx context.Context) error {
	view, err := o.look(ctx)
	if err != nil {
		return err
	}
	detail := o.detail(view, cmp.Or(o.Reason, "closed by hand"))
	return o.MoveAll(ctx, o.Result, view.ToClose(o.Request.Scope), Each(o.Shut(detail)))
}

// CheckAndClose holds the scope for a change that is about to be made, if the pre-flight lets that change go ahead.
func (o *Order) CheckAndClose(ctx context.Context) error {
	view, err := o.look(ctx)
	if err != nil {
		return err
	}
	gates := view.ToClose(o.Request.Scope)
	o.Result.Note(gates...)
	if AllForced(gates) {
		o.Result.Message = "the gate is forced open, so nothing was checked or held"
		return nil
	}
	for _, g := range gates {
		// That owner would let this change through with its own. A person's hold only keeps it back for longer.
		if !o.MayOpen(g) && g.Owner != "" {
			return Refusef("%s is held by %s", g, g.Holder())
		}
	}
	// The new change may be the cure for the one that was stopped, and it is checked before anything rolls.
	if o.holdsAChange(gates) {
		o.Result.Message = "an earlier change is still held, so the check is left to the rollout"
	} else if evaluation, err := o.judge(ctx); err != nil || evaluation.Report.Verdict != checks.Go {
		return err
	}
	return o.MoveAll(ctx, o.Result, gates, Each(o.Claim(o.detail(view, cmp.Or(o.Reason, "a change is being applied")))))
}

// holdsAChange reports whether the owner's own hold keeps a change from some pool.
func (o *Order) holdsAChange(gates []Gate) bool {
	return o.Yields && slices.ContainsFunc(gates, func(g Gate) bool { return g.State == Closed && g.Owner == o.Owner && g.PendingNodes > 0 })
}

// Force opens the scope unchecked.
func (o *Order) Force(ctx context.Context, length time.Duration) error {
	view, err := o.look(ctx)
	if err != nil {
		return err
	}
	return o.MoveAll(ctx, o.Result, view.ToOpen(o.Request.Scope), Each(o.Actor.Force(o.detail(view, o.Reason), length)))
}

// Release removes the scope's gates. Without force it removes none if that would start a rollout.
func (o *Order) Release(ctx context.Context, force bool) error {
	view, err := o.look(ctx)
	if err != nil {
		return err
	}
	gates := view.Covered(o.Request.Scope)
	o.Result.Note(gates...)
	var starts []string
	for _, g := range gates {
		if o.MayRelease(g) && g.PausedByGate && g.PendingNodes > 0 {
			starts = append(starts, fmt.Sprintf("%s of %s", checks.Count(g.PendingNodes, "node"), g))
		}
	}
	if len(starts) > 0 && !force {
		return Refusef("a change is pending, and %s will reboot unchecked: roll it with `flightgate rollout`, or give --force and --reason", checks.List(starts))
	}
	if len(starts) > 0 {
		o.Result.Message = checks.List(starts) + " will reboot"
		if o.DryRun {
			o.Result.Message = checks.List(starts) + " would reboot"
		}
	}
	reason := cmp.Or(o.Reason, "`gate release` was run")
	return o.MoveAll(ctx, o.Result, gates, func(g Gate) Move {
		if force {
			return o.Actor.Release(Revision{}, reason)
		}
		return o.Actor.Release(g.revision(), reason)
	})
}

// ByVerdict evaluates. It closes the gates on anything but go; on go it opens them before a rollout and releases them after.
func (o *Order) ByVerdict(ctx context.Context) (evaluation checks.Evaluation, err error) {
	for range rechecks {
		if evaluation, err = o.judge(ctx); err != nil {
			return evaluation, err
		}
		if o.Waits && ctx.Err() != nil {
			// The rollout may have evicted the pod that waits for it. Pausing would leave its successor waiting for ever.
			evaluation.Report.Notes = append(evaluation.Report.Notes, "The wait was interrupted, so the gate was left as it is.")
			return evaluation, nil
		}
		if err = o.obey(ctx, evaluation); !errors.Is(err, ErrRenderMoved) {
			return evaluation, err
		}
		o.Logf("a pool was rendered anew during the check")
	}
	evaluation.Report.Fail(errors.New("the pools kept being rendered anew, so what would roll has not been checked"))
	return evaluation, o.obey(ctx, evaluation)
}

func (o *Order) judge(ctx context.Context) (checks.Evaluation, error) {
	evaluation, err := o.Evaluate(ctx, o.Request)
	if err != nil {
		return evaluation, Wrongf("%w", err)
	}
	o.Result.Judge(evaluation.Report)
	return evaluation, nil
}

func (o *Order) obey(ctx context.Context, evaluation checks.Evaluation) error {
	if ctx.Err() != nil {
		var cancel func()
		ctx, cancel = Closing(ctx)
		defer cancel()
	}
	view, err := o.look(ctx)
	if err != nil {
		return err
	}
	scope, report := o.Request.Scope, evaluation.Report
	reason := o.Because(Summary(report))
	checked := func(g Gate) Revision {
		if pool := evaluation.Snapshot.Pool(g.Object.Name); g.IsPool() && pool != nil {
			return RevisionOf(pool)
		}
		return Revision{}
	}
	switch {
	case report.Verdict != checks.Go:
		gates := view.ToClose(scope)
		if version := view.Gate(Version); scope.Phase == checks.Post && len(scope.Pools) == 0 && version.State != Released {
			gates = append(gates, version)
		}
		err = o.MoveAll(ctx, o.Result, gates, Each(o.Actor.Close(o.detail(view, reason))))
	case scope.Phase == checks.Post:
		gates := slices.DeleteFunc(view.Covered(scope), func(g Gate) bool { return g.Held || g.Forced() })
		err = o.MoveAll(ctx, o.Result, gates, func(g Gate) Move { return o.Actor.Release(checked(g), reason) })
	default:
		err = o.MoveAll(ctx, o.Result, view.ToOpen(scope), func(g Gate) Move {
			detail := o.detail(view, reason)
			if g.IsPool() {
				detail.Target, detail.Image = checked(g).Rendered, checked(g).Image
			}
			return o.Open(detail)
		})
	}
	report.Notes = append(report.Notes, o.remarks(view)...)
	return err
}

// remarks tell where the gate does less than its state suggests.
func (o *Order) remarks(view *View) (remarks []string) {
	for _, g := range o.Result.After {
		switch {
		case g.Forced():
			remarks = append(remarks, fmt.Sprintf("The gate of %s is forced open until %s (%s).", g, g.ForcedUntil.Format(time.RFC3339), g.Reason))
		case g.State == Open && g.Paused:
			remarks = append(remarks, fmt.Sprintf("The gate of %s is open, but somebody else has paused the pool.", g))
		}
	}
	if scope := o.Request.Scope; o.Result.Verdict != checks.Go && scope.To == "" && len(scope.Pools) == 0 && view.Gate(Pool("master")).State != Closed {
		remarks = append(remarks, "Pool master is not held: it is paused only when --pool names it.")
	}
	return remarks
}

func (o *Order) detail(view *View, reason string) Detail {
	to := o.Request.Scope.To
	return Detail{Reason: reason, Target: to, Image: view.ReleaseImage(to, o.Image)}
}

// Because adds the user's own reason to flightgate's.
func (k *Keeper) Because(reason string) string {
	if k.Reason == "" {
		return reason
	}
	return reason + "; " + k.Reason
}

// Closing gives a run that has been told to end the time to close its gates.
func Closing(ctx context.Context) (context.Context, func()) {
	return context.WithTimeout(context.WithoutCancel(ctx), closingTime)
}

// Summary is a report in a few words, such as "pre-flight no-go (cni, taints)" or "pre-flight go, 1 blocker waived".
func Summary(report *checks.Report) string {
	var culprits []string
	for _, result := range report.Checks {
		blocks := result.Status == checks.StatusBlock || report.Strict && result.Status == checks.StatusWarn
		if blocks || report.Verdict == checks.Incomplete && result.Status == checks.StatusUnknown {
			culprits = append(culprits, result.ID)
		}
	}
	summary := fmt.Sprintf("%s-flight %s", report.Phase, report.Verdict)
	if report.Underway {
		summary = "check " + string(report.Verdict)
	}
	if len(culprits) > 0 {
		summary += " (" + strings.Join(culprits, ", ") + ")"
	}
	return strings.Join(append([]string{summary}, checks.CaveatsOf(report)...), ", ")
}
