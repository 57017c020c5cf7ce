package rollout

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/control/rollout/machine"
	"example.com/flightgate/internal/control/webhook"
	"example.com/flightgate/internal/kube"
)

const (
	// closingTime bounds the closing of the gates at the end of a run. It is well within a pod's grace period.
	closingTime = 20 * time.Second
	// witnessTime bounds the look at the nodes that follows.
	witnessTime = 5 * time.Second
	// An OAuth server that restarts refuses good credentials for a while, and an upgrade restarts it for certain.
	loginGrace, upgradeLoginGrace = time.Minute, 5 * time.Minute
)

// environment is all the I/O of a run: the cluster and the clock.
type environment interface {
	now() time.Time
	// wait may return early, when there is something new to observe.
	wait(ctx context.Context, longest time.Duration) error
	observe(ctx context.Context, query machine.Query) (*machine.Cluster, error)
	// useFlags sets the flags that the evaluations go by.
	useFlags(ctx context.Context, judging *machine.Judging)
	evaluate(ctx context.Context, request checks.Request) *machine.Evaluation
	settings() *checks.Settings
	// renewLease fails once the Lease is no longer this run's.
	renewLease(ctx context.Context) error
	// save stores an unfinished record, and deletes any other. It calls fence between its read and its conditional write.
	save(ctx context.Context, record *machine.Record, fence func() error) error
	moveGate(ctx context.Context, seen gate.Gate, move gate.Move) (after gate.Gate, changed bool, err error)
	// write takes an action that is neither a move nor an evaluation.
	write(ctx context.Context, action *machine.Action, record *machine.Record) error
}

// driver observes, stores and acts for one run. It decides nothing.
type driver struct {
	env    environment
	next   func(machine.State, machine.Input) (machine.State, machine.Plan)
	early  func(machine.State, machine.Input) (machine.State, machine.Plan)
	logf   func(format string, args ...any)
	result *Result
	// notify, if set, is told of the start and the end. announced says that it has heard of the start.
	notify    func(webhook.Message)
	announced bool
	// record, if set, is shown the state after each step of a rollout that is the run's own.
	record func(context.Context, time.Time, *machine.Record, *machine.Cluster)

	state machine.State
	input machine.Input
	// stored is the record as the cluster has it.
	stored machine.Record
	outage kube.Outage
	// earlyMoves counts the gates that holdEarly has closed.
	earlyMoves int
}

func newDriver(env environment, request *machine.Request, timing Timing, stored machine.Record, result *Result, logf func(string, ...any)) *driver {
	grace := loginGrace
	if request.To != "" {
		grace = upgradeLoginGrace
	}
	return &driver{
		env: env, next: machine.Next, early: machine.Early, logf: logf, result: result, state: machine.State{Record: stored}, stored: stored,
		input:  machine.Input{Request: request, Timing: timing, Cluster: &machine.Cluster{}},
		outage: kube.Outage{LoginGrace: min(grace, timing.Settle), Logf: logf},
	}
}

func (d *driver) run(ctx context.Context) error {
	var failure error
	for {
		if failure == nil {
			failure = d.observe(ctx)
		}
		if ctx.Err() != nil {
			failure = context.Cause(ctx)
		}
		settings := d.env.settings()
		d.input.Now, d.input.Timing.RebootGrace, d.input.Timing.RebootTime = d.env.now(), settings.RebootGrace, settings.RebootTime
		d.input.Interrupt, d.input.Superseded = failure, errors.Is(failure, kube.ErrLeaseLost)
		var plan machine.Plan
		d.state, plan = d.next(d.state, d.input)
		d.input.Evaluation = nil
		d.show(&plan)
		if judging := d.state.Judging(); judging != nil {
			d.env.useFlags(ctx, judging)
		}
		d.announceStart()
		if d.record != nil && d.state.Active() && failure == nil {
			d.record(ctx, d.input.Now, &d.state.Record, d.input.Cluster)
		}
		if plan.End != nil {
			return d.end(ctx, &plan)
		}
		failure = d.carryOut(ctx, &plan)
		if failure == nil && plan.Wait > 0 {
			failure = d.env.wait(ctx, plan.Wait)
		}
	}
}

func (d *driver) observe(ctx context.Context) error {
	return d.retry(ctx, time.Time{}, func() error {
		for {
			moves := d.earlyMoves
			observed, err := d.env.observe(ctx, d.state.Query())
			if err != nil {
				return err
			}
			// An observation must not be older than the run's last write.
			if d.earlyMoves == moves {
				d.input.Cluster = observed
				return nil
			}
		}
	})
}

// holdEarly closes the gates that cannot wait for the next plan. The environment calls it, on the driver's goroutine,
// while it observes, evaluates or waits. A failure is left to the next plan, which has the same holds.
func (d *driver) holdEarly(ctx context.Context, unconfirmed *machine.Cluster) {
	input := d.input
	input.Cluster = unconfirmed
	var plan machine.Plan
	d.state, plan = d.early(d.state, input)
	for i := range plan.Actions {
		if ctx.Err() == nil && d.moveGate(ctx, &plan.Actions[i]) == nil {
			d.earlyMoves++
		}
	}
}

// show logs a plan, and brings the result up to date.
func (d *driver) show(plan *machine.Plan) {
	for _, line := range plan.Log {
		d.logf("%s", line)
	}
	if plan.Report != nil {
		d.result.SetReport(plan.Report)
	}
	if d.input.Interrupt != nil {
		return // The observation is an old one.
	}
	observed := d.input.Cluster
	for i := range observed.Pools {
		if d.state.Concerns(&observed.Pools[i].Gate) {
			d.result.Note(observed.Pools[i].Gate)
		}
	}
	if d.state.Concerns(&observed.Version.Gate) {
		d.result.Note(observed.Version.Gate)
	}
}

// carryOut closes gates before it stores the record, and does everything else after.
func (d *driver) carryOut(ctx context.Context, plan *machine.Plan) error {
	if err := d.hold(ctx, time.Time{}, plan); err != nil {
		return err
	}
	if err := d.save(ctx, time.Time{}); err != nil {
		return err
	}
	return d.act(ctx, plan)
}

// hold tries every gate, whatever came of the others.
func (d *driver) hold(ctx context.Context, giveUp time.Time, plan *machine.Plan) (failures error) {
	for i := range plan.Actions {
		if action := &plan.Actions[i]; action.Kind == machine.Hold {
			failures = errors.Join(failures, d.retry(ctx, giveUp, func() error { return d.moveGate(ctx, action) }))
		}
	}
	return failures
}

func (d *driver) save(ctx context.Context, giveUp time.Time) error {
	record := &d.state.Record
	d.stored.Flags = record.Flags // They are not stored.
	if d.input.Request.DryRun || d.input.Superseded || reflect.DeepEqual(record, &d.stored) {
		return nil
	}
	return d.retry(ctx, giveUp, func() error {
		err := d.env.save(ctx, record, func() error { return d.env.renewLease(ctx) })
		if err == nil {
			d.stored = *record
		}
		return err
	})
}

func (d *driver) act(ctx context.Context, plan *machine.Plan) error {
	for i := range plan.Actions {
		action := &plan.Actions[i]
		if err := d.retry(ctx, time.Time{}, func() error { return d.take(ctx, action) }); err != nil {
			return err
		}
	}
	return nil
}

func (d *driver) take(ctx context.Context, action *machine.Action) error {
	switch action.Kind {
	case machine.Hold:
		return nil
	case machine.Open, machine.Restore:
		return d.moveGate(ctx, action)
	case machine.Evaluate:
		evaluation := d.env.evaluate(ctx, action.Check)
		// A report that a signal has cut short says less than the one before it.
		if evaluation.Report != nil && (ctx.Err() == nil || d.result.Report == nil) {
			d.result.SetReport(evaluation.Report)
		}
		d.input.Evaluation = evaluation
		return nil
	}
	if err := d.env.renewLease(ctx); err != nil || d.stale(action) {
		return err
	}
	return d.env.write(ctx, action, &d.state.Record)
}

func (d *driver) stale(action *machine.Action) bool {
	return !action.NotAfter.IsZero() && d.env.now().After(action.NotAfter)
}

// moveGate proves the Lease between the read of a gate and its conditional write. A successor rewrites the gates when it
// takes over, so a run that falls asleep after the proof meets a conflict, and then fails the proof.
func (d *driver) moveGate(ctx context.Context, action *machine.Action) error {
	fenced := func(g gate.Gate) (gate.Gate, error) {
		after, err := action.Move.Apply(g)
		if err != nil || after == g {
			return after, err
		}
		err = d.env.renewLease(ctx)
		// Nobody holds a Lease that has been deleted, so nobody else would close the gates.
		if action.Kind == machine.Hold && errors.Is(err, kube.ErrLeaseDeleted) {
			return after, nil
		}
		if err != nil || d.stale(action) {
			return g, err
		}
		return after, nil
	}
	after, changed, err := d.env.moveGate(ctx, action.Gate, fenced)
	if err == nil {
		d.result.Note(action.Gate, after)
		d.result.Changed = d.result.Changed || changed
	}
	return err
}

// retry waits out an outage, until giveUp if that is set.
func (d *driver) retry(ctx context.Context, giveUp time.Time, attempt func() error) error {
	for {
		err := attempt()
		if err == nil {
			d.outage.Succeeded()
			return nil
		}
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if final := d.outage.Failed(err, d.env.now()); final != nil {
			return final
		}
		pause := d.input.Timing.Poll
		if !giveUp.IsZero() {
			pause = min(pause, time.Second)
		}
		if !giveUp.IsZero() && d.env.now().After(giveUp) || d.env.wait(ctx, pause) != nil {
			return err
		}
	}
}

// end carries out the last plan, which no signal may cut short, and completes the result.
func (d *driver) end(ctx context.Context, plan *machine.Plan) error {
	closing, cancel := context.WithTimeout(context.WithoutCancel(ctx), closingTime)
	defer cancel()
	giveUp := d.env.now().Add(closingTime)
	holdErr := d.hold(closing, giveUp, plan)
	if holdErr != nil && !errors.Is(holdErr, kube.ErrLeaseLost) {
		holdErr = fmt.Errorf("nodes may go on rolling unwatched, so close the gates with `%s`: %w", closeCommand(plan), holdErr)
	}
	saveErr := d.save(closing, giveUp)
	if errors.Is(saveErr, kube.ErrLeaseDeleted) && plan.End.Err != nil {
		saveErr = nil // That is why the run ends.
	}
	if holdErr == nil && saveErr == nil {
		d.witness(closing, giveUp)
	}
	err := errors.Join(plan.End.Err, holdErr, saveErr, d.act(ctx, plan))
	d.conclude(plan.End)
	d.announceEnd(plan.End, err)
	return err
}

// witness records which nodes MCO had chosen by the time that the gates were closed. If it fails, the record errs on the safe side.
func (d *driver) witness(ctx context.Context, giveUp time.Time) {
	if !d.state.Active() || !d.state.Record.Unfinished() || !d.state.Record.HasExposed() || d.input.Request.DryRun || d.input.Superseded {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, witnessTime)
	defer cancel()
	observed, err := d.env.observe(ctx, machine.Query{})
	if err != nil {
		return
	}
	input := d.input
	input.Cluster, input.Now = observed, d.env.now()
	d.state = machine.Witness(d.state, input)
	_ = d.save(ctx, giveUp)
}

func closeCommand(plan *machine.Plan) string {
	words := []string{"flightgate", "gate", "close"}
	for _, action := range plan.Actions {
		if action.Kind == machine.Hold && action.Gate.IsPool() {
			words = append(words, "--pool", action.Gate.Object.Name)
		}
	}
	return checks.Command(words...)
}

func (d *driver) conclude(end *machine.End) {
	result, request := d.result, d.input.Request
	var advice []string
	if !request.DryRun && !d.input.Superseded {
		owner := request.Owner
		if request.CloseOnly {
			owner = cmp.Or(d.state.Record.Owner, machine.DefaultOwner)
		}
		advice = machine.PauseAdvice(result.After, owner, request.Flags, &d.state.Record, end.Stopped)
	}
	for _, line := range advice {
		d.logf("%s", line)
	}
	result.Message, result.Step, result.Recovery = end.Message, d.state.Step(), d.state.Recovery
	result.OutOfWindow = end.OutOfWindow
	result.Notes = slices.Concat(d.state.Notes, advice)
	result.Changed = result.Changed || d.state.Active()
	if result.Report == nil {
		return
	}
	result.Report.Notes = append(result.Report.Notes, result.Notes...)
	if end.Stopped && result.Report.Verdict == checks.Go {
		result.Report.OutOfWindow = end.OutOfWindow
		result.Report.Fail(errors.New(end.Message))
	}
}
