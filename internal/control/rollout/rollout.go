// Package rollout sees a change or an upgrade through, from pre-flight to post-flight. See docs/machineconfig.md and docs/upgrade.md.
//
// A rollout is a row of steps. Each can be run twice, and the next is recorded in the cluster before it starts,
// so a run that ends anywhere can be resumed.
package rollout

import (
	"context"
	"errors"
	"fmt"
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/kube"
)

// DefaultOwner owns the gates of a rollout that was given no --owner.
const DefaultOwner = "rollout"

// Step names how far a rollout has come.
type Step string

// The steps, in order. Only an upgrade takes Accept and ControlPlane, and only one that holds its workers ends at Held.
const (
	Preflight    Step = "preflight"
	Close        Step = "close"
	Apply        Step = "apply"
	Accept       Step = "accept"
	ControlPlane Step = "control-plane"
	Render       Step = "render"
	Check        Step = "check"
	Roll         Step = "roll"
	Postflight   Step = "postflight"
	Finish       Step = "finish"
	Held         Step = "held"
	Done         Step = "done"
)

// Request says what to roll.
type Request struct {
	Pools  []string
	Change Change
	// To is the release of an upgrade, and Image the value of --to-image.
	To, Image   string
	HoldWorkers bool
	// AllowNotRecommended accepts the risks of that release.
	AllowNotRecommended bool
	// Stepwise checks between the batches.
	Stepwise bool
	Abort    bool
}

// Timing holds every wait of a rollout.
type Timing struct {
	// Poll is the time between looks at the nodes, and CheckInterval the longest between runs of the checks.
	Poll, CheckInterval time.Duration
	// Settle is how long a blocker may take to heal by itself.
	Settle time.Duration
	// RenderQuiet is how long the rendered configs must stay the same, and RenderTimeout how long MCO may take to react.
	RenderQuiet, RenderTimeout time.Duration
	// RebootGrace is how long a node may be down on schedule.
	RebootGrace time.Duration
	Deadline    time.Duration
	// Lease is how long a run that has fallen silent keeps others out.
	Lease time.Duration
}

// Runner runs rollouts on one cluster.
type Runner struct {
	Gates *gate.Client
	Kube  *kube.Client
	Logf  func(format string, args ...any)
	Timing
	Evaluate checks.Evaluator
	// Cleanup runs once a rollout has arrived or is aborted.
	Cleanup func(context.Context) error
}

// Result is what `rollout` prints with -o json.
type Result struct {
	*gate.Result
	Step    Step           `json:"step"`
	Objects []ObjectChange `json:"objects,omitempty"`
	// Recovery holds, for each node that MCO cannot take back, what to do by hand.
	Recovery []string `json:"recovery,omitempty"`
}

// run is one attempt at a rollout.
type run struct {
	*Runner
	request Request
	result  *Result
	record  *record
	// lastProgress keeps a line of progress from being repeated.
	lastProgress string
}

// errStopped ends a run whose last report says why.
var errStopped = errors.New("stopped")

// Run starts a rollout, or resumes the one on record. It always returns a result. A rollout that its checks have
// stopped is no error: the result's verdict says so.
func (r *Runner) Run(ctx context.Context, request Request) (*Result, error) {
	attempt := &run{Runner: r, request: request, result: &Result{Result: r.Gates.NewResult("RolloutResult"), Step: Preflight}}
	err := attempt.underLease(ctx)
	if errors.Is(err, errStopped) {
		err = nil
	}
	return attempt.result, err
}

func (r *run) underLease(ctx context.Context) error {
	// A wrong call leaves nothing behind, not even the namespace.
	view, err := r.Gates.Look(ctx)
	if err == nil {
		err = r.validate(ctx, view)
	}
	if err != nil {
		return err
	}
	if !r.Gates.DryRun {
		var release func()
		if ctx, release, err = r.holdLease(ctx); err != nil {
			return err
		}
		defer release()
	}
	if err := r.begin(ctx); err != nil || r.record == nil || r.Gates.DryRun {
		return err
	}
	return r.drive(ctx)
}

// drive takes the steps that are left.
func (r *run) drive(ctx context.Context) error {
	r.record.Stepwise = r.request.Stepwise
	if !r.record.Deadline.After(time.Now()) {
		r.record.Deadline = time.Now().Add(r.Deadline).UTC().Truncate(time.Second)
	}
	ctx, cancel := context.WithDeadlineCause(ctx, r.record.Deadline, fmt.Errorf("the deadline, %s, has passed", r.record.Deadline.Format(time.RFC3339)))
	defer cancel()
	steps := map[Step]func(context.Context, *gate.View) (Step, error){
		Close: r.close, Apply: r.apply, Accept: r.accept, ControlPlane: r.controlPlane,
		Render: r.render, Check: r.check, Roll: r.roll, Postflight: r.postflight, Finish: r.finish,
	}
	for {
		step := r.record.Step
		r.result.Step = step
		if err := r.retryTransient(ctx, func() error { return r.save(ctx) }); err != nil {
			return r.interrupted(ctx, err)
		}
		if step == Done || step == Held {
			if r.record.Refusal != "" {
				return gate.Refusef("release %s was not accepted, and the request has been withdrawn: %s", r.record.To, r.record.Refusal)
			}
			return nil
		}
		if steps[step] == nil {
			return gate.UsageErrorf("the rollout on record is at step %q, which this flightgate does not know", step)
		}
		r.Logf("step %s", step)
		if err := r.retryTransient(ctx, func() error {
			view, err := r.look(ctx)
			if err != nil {
				return err
			}
			next, err := steps[step](ctx, view)
			if err == nil {
				r.record.Step = next
			}
			return err
		}); err != nil {
			return r.interrupted(ctx, err)
		}
	}
}

// interrupted holds what has not rolled yet, since nobody will be watching it.
func (r *run) interrupted(ctx context.Context, err error) error {
	if errors.Is(err, errStopped) {
		return err
	}
	if ctx.Err() != nil {
		err = fmt.Errorf("the rollout was cut short at step %s, and the same command resumes it: %w", r.record.Step, context.Cause(ctx))
	}
	if r.record.Step != Roll || r.record.Back || errors.Is(err, kube.ErrLeaseLost) {
		return err
	}
	ctx, cancel := gate.Closing(ctx)
	defer cancel()
	view, closeErr := r.look(ctx)
	if closeErr == nil {
		closeErr = r.hold(ctx, view, "the rollout was interrupted")
	}
	return errors.Join(err, closeErr)
}

// look reads the cluster, and notes the rollout's gates in the result.
func (r *run) look(ctx context.Context) (*gate.View, error) {
	view, err := r.Gates.Look(ctx)
	if err == nil && r.record != nil {
		for _, found := range r.record.Found {
			r.result.Note(view.Gate(found.Object))
		}
	}
	return view, err
}

// next waits, and looks again.
func (r *run) next(ctx context.Context, wait time.Duration) (*gate.View, error) {
	if err := kube.Sleep(ctx, wait); err != nil {
		return nil, err
	}
	return r.look(ctx)
}

func (r *run) judge(ctx context.Context, request checks.Request) (checks.Evaluation, error) {
	evaluation, err := r.Evaluate(ctx, request)
	if err != nil {
		return evaluation, gate.UsageErrorf("%w", err)
	}
	r.result.SetReport(evaluation.Report)
	return evaluation, ctx.Err()
}

func (r *run) move(ctx context.Context, gates []gate.Gate, move gate.Move) error {
	return r.Gates.MoveAll(ctx, r.result.Result, gates, gate.Each(move))
}

// hold closes the gates of the pools that roll.
func (r *run) hold(ctx context.Context, view *gate.View, reason string) error {
	return r.move(ctx, view.OfPools(r.record.Pools), r.Gates.Close(gate.Detail{Reason: r.Gates.Because(reason)}))
}

// stop also tells the last report, whose reader may see nothing else, where the rollout stands.
func (r *run) stop(format string, args ...any) error {
	r.result.Message = fmt.Sprintf(format, args...)
	subject := "The rollout"
	if r.record != nil && len(r.record.bulk.Priors) > 0 {
		var objects []string
		for _, was := range r.record.bulk.Priors {
			objects = append(objects, was.Object.String())
		}
		subject += " of " + checks.List(objects)
	}
	verb := " has stopped: "
	if r.Gates.DryRun {
		verb = " would stop: "
	}
	r.result.Report.Notes = append(r.result.Report.Notes, subject+verb+r.result.Message+".")
	return errStopped
}

func (r *run) progress(line string) {
	if line != r.lastProgress {
		r.lastProgress = line
		r.Logf("%s", line)
	}
}

func (r *Runner) retryTransient(ctx context.Context, attempt func() error) error {
	return kube.RetryTransient(ctx, kube.Outage{LoginGrace: time.Minute, Logf: r.Logf}, r.Poll, attempt)
}

// holdLease returns a context that ends if the Lease is lost.
func (r *Runner) holdLease(ctx context.Context) (held context.Context, release func(), err error) {
	lease := r.Kube.NewLease(ctx, recordName, r.Lease)
	if err := lease.Acquire(ctx, r.Poll, r.Logf); err != nil {
		return ctx, nil, err
	}
	held, release = lease.Hold(ctx, r.Poll)
	return held, release, nil
}
