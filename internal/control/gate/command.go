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

// Command acts on the gates of one scope. Its methods fill Result, whether or not they fail.
type Command struct {
	Client  *Client
	Request checks.Request
	// Image is the value of --to-image.
	Image    string
	Evaluate checks.Evaluator
	Result   *Result
	// Waits says that Evaluate first waits for a rollout to arrive.
	Waits bool
}

func (c *Command) look(ctx context.Context) (*View, error) {
	view, err := c.Client.Look(ctx)
	if err != nil {
		return nil, err
	}
	return view, view.Validate(c.Request.Scope)
}

// Status changes nothing. It says how to release each paused pool, unless a running rollout drives its gate.
func (c *Command) Status(ctx context.Context, driven func(Gate) bool) error {
	view, err := c.look(ctx)
	if err != nil {
		return err
	}
	c.Result.Note(view.Covered(c.Request.Scope)...)
	c.Result.Policies = c.Client.policies(ctx)
	c.Result.Message = c.Result.Policies.explain()
	for _, g := range c.Result.After {
		if g.PausedByGate && g.Owner != GuardOwner && !driven(g) {
			c.Result.Message += fmt.Sprintf("; %s is paused by flightgate: %s", g, g.HowToRelease())
		}
		if g.StandsOpenUnchecked() {
			c.Result.Unchecked = append(c.Result.Unchecked, g.Object.Name)
			c.Result.Message += fmt.Sprintf("; the gate of %s is open over %s, which no check has passed", g, g.WouldRoll().Rendered)
			if g.PendingNodes > 0 && !g.Forced() {
				c.Result.Message += ": check it with `" + checks.Command("flightgate", "gate", "open", "--pool", g.Object.Name) + "`, which closes the gate on anything but go"
			}
		}
	}
	return nil
}

// Close holds the scope.
func (c *Command) Close(ctx context.Context) error {
	view, err := c.look(ctx)
	if err != nil {
		return err
	}
	detail := c.detail(view, cmp.Or(c.Client.Reason, "closed by hand"))
	return c.Client.MoveAll(ctx, c.Result, view.ToClose(c.Request.Scope), Each(c.Client.CloseByHand(detail)))
}

// CheckAndClose holds the scope for a change that is about to be made, if the pre-flight lets that change go ahead.
func (c *Command) CheckAndClose(ctx context.Context) error {
	view, err := c.look(ctx)
	if err != nil {
		return err
	}
	gates := view.ToClose(c.Request.Scope)
	c.Result.Note(gates...)
	if AllForced(gates) {
		c.Result.Message = "the gate is forced open, so nothing was checked or held"
		return nil
	}
	for _, g := range gates {
		// Another owner would open the gate for its own change, and let this one through too. A person's hold opens nothing.
		if !c.Client.MayOpen(g) && g.Owner != "" {
			return Refusef("%s is held by %s", g, g.Holder())
		}
	}
	// The new change may be the fix for the one that was stopped, and it is checked before anything rolls.
	if c.holdsAChange(gates) {
		c.Result.Message = "an earlier change is still held, so the check is left to the rollout"
	} else {
		evaluation, err := c.evaluate(ctx)
		if err != nil || evaluation.Report.Verdict != checks.Go {
			return err
		}
	}
	return c.Client.MoveAll(ctx, c.Result, gates, Each(c.Client.Claim(c.detail(view, cmp.Or(c.Client.Reason, "a change is being applied")))))
}

// holdsAChange reports whether the owner's own hold keeps a change from some pool.
func (c *Command) holdsAChange(gates []Gate) bool {
	return c.Client.Yields && slices.ContainsFunc(gates, func(g Gate) bool { return g.State == Closed && g.Owner == c.Client.Owner && g.PendingNodes > 0 })
}

// Force opens the scope unchecked.
func (c *Command) Force(ctx context.Context, length time.Duration) error {
	view, err := c.look(ctx)
	if err != nil {
		return err
	}
	return c.Client.MoveAll(ctx, c.Result, view.ToOpen(c.Request.Scope), Each(c.Client.Force(c.detail(view, c.Client.Reason), length)))
}

// Release removes the scope's gates. Without force it removes none if that would start a rollout.
func (c *Command) Release(ctx context.Context, force bool) error {
	view, err := c.look(ctx)
	if err != nil {
		return err
	}
	gates := view.Covered(c.Request.Scope)
	c.Result.Note(gates...)
	var starts []string
	for _, g := range gates {
		if c.Client.MayRelease(g) && g.PausedByGate && g.PendingNodes > 0 {
			starts = append(starts, fmt.Sprintf("%s of %s", checks.Count(g.PendingNodes, "node"), g))
		}
	}
	if len(starts) > 0 && !force {
		return Refusef("a change is pending, and %s will reboot unchecked: roll it with `flightgate rollout`, or give --force and --reason", checks.List(starts))
	}
	if len(starts) > 0 {
		c.Result.Message = checks.List(starts) + " will reboot"
		if c.Client.DryRun {
			c.Result.Message = checks.List(starts) + " would reboot"
		}
	}
	reason := cmp.Or(c.Client.Reason, "`gate release` was run")
	return c.Client.MoveAll(ctx, c.Result, gates, func(g Gate) Move {
		if force {
			return c.Client.Release(Revision{}, reason)
		}
		return c.Client.Release(g.WouldRoll(), reason)
	})
}

// ByVerdict evaluates. It closes the gates on anything but go; on go it opens them before a rollout and releases them after.
func (c *Command) ByVerdict(ctx context.Context) (evaluation checks.Evaluation, err error) {
	for range rechecks {
		evaluation, err = c.evaluate(ctx)
		if err != nil {
			return evaluation, err
		}
		if c.Waits && ctx.Err() != nil {
			// The rollout may have evicted the pod that waits for it. Pausing would leave its successor waiting for ever.
			evaluation.Report.Notes = append(evaluation.Report.Notes, "The wait was interrupted, so the gate was left as it is.")
			return evaluation, nil
		}
		err = c.setGates(ctx, evaluation)
		if !errors.Is(err, ErrRenderMoved) {
			return evaluation, err
		}
		c.Client.logf("a pool was rendered anew during the check")
	}
	evaluation.Report.Fail(errors.New("the pools kept being rendered anew, so what would roll has not been checked"))
	return evaluation, c.setGates(ctx, evaluation)
}

func (c *Command) evaluate(ctx context.Context) (checks.Evaluation, error) {
	evaluation, err := c.Evaluate(ctx, c.Request)
	if err != nil {
		return evaluation, UsageErrorf("%w", err)
	}
	RequireACheck(evaluation.Report)
	c.Result.SetReport(evaluation.Report)
	return evaluation, nil
}

func (c *Command) setGates(ctx context.Context, evaluation checks.Evaluation) error {
	if ctx.Err() != nil {
		var cancel func()
		ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), closingTime)
		defer cancel()
	}
	view, err := c.look(ctx)
	if err != nil {
		return err
	}
	scope, report := c.Request.Scope, evaluation.Report
	reason := c.Client.Because(Summary(report))
	checked := func(g Gate) Revision {
		if pool := evaluation.Snapshot.Pool(g.Object.Name); g.IsPool() && pool != nil {
			return RevisionOf(pool)
		}
		return Revision{}
	}
	switch {
	case report.Verdict != checks.Go:
		gates := view.ToClose(scope)
		version := view.Gate(Version)
		if scope.Phase == checks.Post && len(scope.Pools) == 0 && version.State != Released {
			gates = append(gates, version)
		}
		err = c.Client.MoveAll(ctx, c.Result, gates, Each(c.Client.Close(c.detail(view, reason))))
	case scope.Phase == checks.Post:
		gates := slices.DeleteFunc(view.Covered(scope), func(g Gate) bool { return g.Held || g.Forced() })
		err = c.Client.MoveAll(ctx, c.Result, gates, func(g Gate) Move { return c.Client.Release(checked(g), reason) })
	default:
		err = c.Client.MoveAll(ctx, c.Result, view.ToOpen(scope), func(g Gate) Move {
			detail := c.detail(view, reason)
			if g.IsPool() {
				detail.Target, detail.Image = checked(g).Rendered, checked(g).Image
			}
			return c.Client.Open(detail)
		})
	}
	report.Notes = append(report.Notes, c.caveats(view)...)
	return err
}

// caveats tell where the gate does less than its state suggests.
func (c *Command) caveats(view *View) (caveats []string) {
	for _, g := range c.Result.After {
		switch {
		case g.Forced():
			caveats = append(caveats, fmt.Sprintf("The gate of %s is forced open until %s (%s).", g, g.ForcedUntil.Format(time.RFC3339), g.Reason))
		case g.State == Open && g.Paused:
			caveats = append(caveats, fmt.Sprintf("The gate of %s is open, but somebody else has paused the pool.", g))
		}
	}
	scope := c.Request.Scope
	if c.Result.Verdict != checks.Go && scope.To == "" && len(scope.Pools) == 0 && view.Gate(Pool("master")).State != Closed {
		caveats = append(caveats, "Pool master is not held: it is paused only when --pool names it.")
	}
	return caveats
}

func (c *Command) detail(view *View, reason string) Detail {
	to := c.Request.Scope.To
	return Detail{Reason: reason, Target: to, Image: view.ReleaseImage(to, c.Image)}
}

// Because adds the user's own reason to flightgate's.
func (c *Client) Because(reason string) string {
	if c.Reason == "" {
		return reason
	}
	return reason + "; " + c.Reason
}

// Summary is a report in a few words, such as "pre-flight no-go (cni, taints) on Node worker-1" or "pre-flight go, 1 blocker waived".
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
	for _, finding := range report.Findings() {
		if finding.Severity == checks.Block && finding.CausedBy == "" && finding.Object.Name != "" {
			summary += " on " + finding.Object.String()
			break
		}
	}
	return strings.Join(append([]string{summary}, report.Caveats...), ", ")
}
