// Package rollout sees a change or an upgrade through, from pre-flight to post-flight. See docs/reference/rollout.md and docs/tasks/upgrade.md.
//
// Package machine makes the decisions. This one reads the cluster for it, stores its record and takes its actions.
package rollout

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/control/rollout/history"
	"example.com/flightgate/internal/control/rollout/machine"
	"example.com/flightgate/internal/control/webhook"
	"example.com/flightgate/internal/kube"
)

// Timing holds every wait of a rollout.
type Timing = machine.Timing

// Request says what to roll.
type Request struct {
	Pools  []string
	Change change.Set
	// Reverts names the finished rollout that Change takes back.
	Reverts string
	// To is the release of an upgrade, and Image the value of --to-image.
	To, Image   string
	HoldWorkers bool
	// AllowNotRecommended accepts the risks of that release.
	AllowNotRecommended bool
	Pace
	// Window, if set, is the time from now in which every node that starts is to end.
	Window time.Duration
	// Judging is what the runner's checks go by so far. Given names the flags that were given, which outrank a rollout on record.
	Judging machine.Judging
	Given   []string
	// Flags holds the words that a printed command is to repeat.
	Flags []string
	// AcceptLost names the vanished nodes that are not to stop the rollout.
	AcceptLost []string
	// Overwrite lets an abort replace what somebody else has edited since.
	Abort, Overwrite bool
	// CloseOnly closes the gates that a dead run left open, and rolls nothing.
	CloseOnly bool
}

// Pace says how cautiously nodes roll.
type Pace struct {
	// Stepwise checks between the batches.
	Stepwise bool
	// Canary updates one node first, watches it for Soak, and then takes the pools in turn.
	Canary bool
	Soak   time.Duration
}

// Runner runs rollouts on one cluster, one at a time.
type Runner struct {
	Gates *gate.Client
	Timing
	Logf     func(format string, args ...any)
	Evaluate checks.Evaluator
	// Read lists kinds as they are now.
	Read func(context.Context, []cluster.Kind) (*cluster.Snapshot, error)
	// UseFlags makes Evaluate go by the flags of a rollout on record.
	UseFlags func(context.Context, machine.Judging) error
	// Settings reads the policy's settings, which may change during a rollout.
	Settings func(context.Context) checks.Settings
	// Cleanup runs once a rollout has arrived or is aborted. It is given the pools, or nil after an upgrade of the whole cluster.
	Cleanup func(ctx context.Context, pools []string) error
	// Progress, if set, follows the nodes of each run.
	Progress *Progress
	// Webhook, if set, is told when a rollout starts, stops or ends.
	Webhook *webhook.Sender

	// lease keeps one identity for every run, so that none waits for a Lease that the last could not give back.
	lease *kube.Lease
	// pools names those of the run that is at work.
	pools atomic.Pointer[[]string]
}

// Result is what `rollout` prints with -o json.
type Result struct {
	*gate.Result
	Step    machine.Step   `json:"step"`
	Objects []ObjectChange `json:"objects,omitempty"`
	// OutOfWindow says that the run stopped because nothing more fitted in its window.
	OutOfWindow bool `json:"outOfWindow,omitempty"`
	// Recovery holds, for each node that MCO cannot take back, what to do by hand.
	Recovery []string `json:"recovery,omitempty"`
	// Notes holds what happened beside the rollout, and what it has left paused.
	Notes []string `json:"notes,omitempty"`
}

// Run starts a rollout, or resumes the one on record. It always returns a result. A rollout that its checks have
// stopped is no error: the result's verdict says so.
func (r *Runner) Run(ctx context.Context, request Request) (*Result, error) {
	result := &Result{Result: r.Gates.NewResult("RolloutResult"), Step: machine.Preflight}
	began := time.Now().Round(0)
	env := r.newLive(ctx, result)
	defer r.pools.Store(nil)
	// A wrong call leaves nothing behind, not even the namespace.
	if _, err := env.prepare(ctx, request); err != nil {
		return result, err
	}
	var deadRun string
	if !r.Gates.DryRun {
		var err error
		env.lease = r.ownLease(ctx)
		deadRun, err = env.lease.Acquire(ctx, r.Poll, r.Logf)
		if err != nil {
			return result, err
		}
		var release func()
		ctx, release = env.lease.Hold(ctx, r.Poll)
		defer release()
	}
	// Another run may have changed the objects while this one waited for the Lease.
	prepared, err := env.prepare(ctx, request)
	if err != nil {
		return result, err
	}
	prepared.DeadRun, prepared.Window, prepared.WindowEnd = deadRun, request.Window, began.Add(request.Window)
	stored, err := env.records.load(ctx, true)
	if err != nil {
		return result, err
	}
	if request.Abort || !request.Change.Empty() {
		if prepared.Edits, err = env.findEdits(ctx, &stored); err != nil {
			return result, err
		}
	}
	if r.Progress != nil {
		defer r.Progress.start(ctx, progressInterval)()
	}
	driver := newDriver(env, prepared, r.Timing, stored, result, r.Logf)
	env.onChange = driver.holdEarly
	if r.Webhook != nil {
		driver.notify = r.Webhook.Send
	}
	if !r.Gates.DryRun {
		env.history = &history.Recorder{Store: history.NewStore(env.client), Request: prepared, User: env.client.User(ctx), Reverts: request.Reverts, Logf: r.Logf}
		env.history.Resume(ctx, &stored)
		driver.record = env.history.Observed
	}
	err = driver.run(ctx)
	// After a takeover, the history is the successor's to write.
	if env.history != nil && !driver.input.Superseded {
		result.History = env.history.End(ctx, env.now(), &driver.state.Record, result.Message, concluded(result.Report, err))
	}
	if result.Step == machine.Done && result.Objects == nil {
		result.Objects = env.previewed
	}
	return result, err
}

// concluded is a report as the command will print it, or nil.
func concluded(report *checks.Report, failure error) *checks.Report {
	if report == nil {
		return nil
	}
	copied := *report
	copied.Checks, copied.Errors = slices.Clone(report.Checks), slices.Clone(report.Errors)
	return (&gate.Result{Report: &copied}).Conclude(failure, nil)
}

func (r *Runner) ownLease(ctx context.Context) *kube.Lease {
	if r.lease == nil {
		r.lease = r.Gates.Kube().NewLease(ctx, recordName, r.Lease)
	}
	return r.lease
}

// Drives reports whether a run that is at work moves a pool's gate. Any goroutine may call it.
func (r *Runner) Drives(pool string) bool {
	pools := r.pools.Load()
	return pools != nil && slices.Contains(*pools, pool)
}

// Record returns the unfinished rollout without its bulk, or the zero record.
func (r *Runner) Record(ctx context.Context) (machine.Record, error) {
	return newRecords(r.Gates.Kube()).load(ctx, false)
}

// Unwatched reports whether a rollout has an open gate and no live run. It takes a Lease's duration of repeated calls to know that a run is dead.
func (r *Runner) Unwatched(ctx context.Context, view *gate.View, record machine.Record) (bool, error) {
	owner := machine.DefaultOwner
	if record.Unfinished() {
		owner = record.Owner
	}
	open := func(g gate.Gate) bool {
		its := !record.Unfinished() || slices.Contains(record.Pools, g.Object.Name)
		return its && g.IsPool() && g.Owner == owner && g.State == gate.Open && !g.Forced()
	}
	if !slices.ContainsFunc(view.Gates, open) {
		return false, nil
	}
	return r.ownLease(ctx).IsFree(ctx)
}

// DropUngated deletes the record of a rollout whose gates have all been released, unless that rollout is running.
// Otherwise the next gate on those pools would bring it back to life.
func (r *Runner) DropUngated(ctx context.Context) error {
	stored, err := r.Record(ctx)
	if !stored.Unfinished() {
		return err
	}
	view, err := r.Gates.Look(ctx)
	if err != nil || !stored.Ungated(clusterOf(view)) {
		return err
	}
	lease := r.ownLease(ctx)
	if _, err := lease.Acquire(ctx, r.Poll, r.Logf); err != nil {
		return err
	}
	ctx, release := lease.Hold(ctx, r.Poll)
	defer release()
	r.Logf("dropping the unfinished `%s`", stored.Command())
	return newRecords(r.Gates.Kube()).save(ctx, &machine.Record{}, func() error { return lease.Renew(ctx) })
}
