package cmd

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/drain"
	"example.com/flightgate/internal/control/rollout"
	"example.com/flightgate/internal/control/status"
	"example.com/flightgate/internal/report"
)

var estimator = status.Estimator{Kinds: drain.Check.Kinds(), Plan: drain.Estimate}

// statusRun is one run of `status`.
type statusRun struct {
	evaluator
	format    string
	watch     bool
	poll      time.Duration
	inspector rollout.Inspector
	// stalled says that the last look found a stall.
	stalled bool
}

func newStatusCommand(a *app) *cobra.Command {
	r := &statusRun{evaluator: evaluator{app: a}}
	command := &cobra.Command{
		Use:   "status",
		Short: "Show what a rollout is doing, and what holds it up",
		Long: `Show each pool and moving node, the pods that have yet to leave and what holds each, the workloads that are down,
and the time left. For a stall it gives the cause and the fix. It only reads, and works on any rollout, whoever started it.

The exit code is 3 if the nodes or the pools cannot be read, and otherwise 0.`,
		Example: `  flightgate status
  flightgate status --watch -o json`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return r.run(command.Context()) },
	}
	flags := command.Flags()
	flags.StringVarP(&r.format, "output", "o", "text", "Format: text, wide or json")
	flags.BoolVarP(&r.watch, "watch", "w", false, "Keep showing it, until a rollout has been seen to end")
	flags.DurationVar(&r.poll, "poll", 10*time.Second, "With --watch, the time between looks")
	flags.DurationVar(&r.Timeout, "timeout", 5*time.Minute, "Longest time for reading the cluster once")
	addConfigFlag(flags, &r.Policy)
	r.source.addFlags(flags)
	r.flags = flags
	return command
}

func (r *statusRun) run(ctx context.Context) error {
	switch {
	case !slices.Contains([]string{"text", "wide", "json"}, r.format):
		return fmt.Errorf("--output %q: want text, wide or json", r.format)
	case r.watch && (!r.source.Live() || r.source.now != ""):
		return errors.New("--watch follows the cluster as it is now, so it cannot be used with --from or --now")
	case r.poll < 100*time.Millisecond:
		return fmt.Errorf("--poll %s: want 100ms or more", r.poll)
	}
	if err := r.prepare(ctx); err != nil {
		return err
	}
	if r.source.Live() {
		var err error
		if r.inspector.Kube, err = r.app.kubeClient(); err != nil {
			return err
		}
	}
	style := report.StyleOf(r.app.stdout)
	style.Wide = r.format == "wide"
	if r.watch {
		r.startWatching()
		return r.follow(ctx, &report.StatusWatch{Out: r.app.stdout, JSON: r.format == "json", Style: style})
	}
	now, err := r.look(ctx)
	if err != nil {
		return err
	}
	if r.format == "json" {
		err = report.JSON(r.app.stdout, now)
	} else {
		err = report.Status(r.app.stdout, now, style)
	}
	if err == nil && now.State == status.Unknown {
		return exitError{code: exitIncomplete}
	}
	return incomplete(err)
}

// follow outlasts an API server that is down, as it is when masters reboot.
func (r *statusRun) follow(ctx context.Context, watch *report.StatusWatch) error {
	ticker := time.NewTicker(r.poll)
	defer ticker.Stop()
	var ending status.Ending
	for {
		now, err := r.look(ctx)
		if ctx.Err() != nil {
			return nil
		}
		if err != nil {
			return err
		}
		if err := watch.Show(now); err != nil || ending.Seen(now) {
			return incomplete(err)
		}
		select {
		case <-ctx.Done():
			return nil
		case <-ticker.C:
		}
	}
}

// read gets what the checks need only for a stall, or from a dump, which cannot always be read twice.
func (r *statusRun) read(ctx context.Context) (*status.Status, *cluster.Snapshot, error) {
	if r.source.Live() && !r.stalled {
		snapshot, err := r.Read(ctx, status.Kinds(estimator.Kinds...))
		if err != nil {
			return nil, nil, err
		}
		if now := status.Of(snapshot, r.Runner.Settings); now.State != status.Stalled {
			return now, snapshot, nil
		}
	}
	snapshot, err := r.Read(ctx, status.Kinds(slices.Concat(estimator.Kinds, r.Runner.KindsFor(checks.Scope{Phase: checks.Pre, Underway: true}, false))...))
	if err != nil {
		return nil, nil, err
	}
	now := status.Of(snapshot, r.Runner.Settings)
	r.stalled = now.State == status.Stalled
	return now, snapshot, nil
}

// look asks after the runner first, since that takes a while and the nodes move on meanwhile.
func (r *statusRun) look(ctx context.Context) (*status.Status, error) {
	if !r.watch {
		defer r.app.log.Progress("reading the cluster, and the Lease of any rollout")()
	}
	var run *status.Run
	var unread error
	if r.source.Live() {
		inspecting, cancel := context.WithTimeout(ctx, r.Timeout)
		defer cancel()
		run, unread = r.inspector.Inspect(inspecting)
	}
	now, snapshot, err := r.read(ctx)
	if err != nil {
		return nil, err
	}
	now.Run = run
	judging, cancel := context.WithTimeout(ctx, r.Timeout)
	defer cancel()
	now.AddTimes(judging, estimator, snapshot, r.Runner.Settings)
	if now.State == status.Stalled {
		scope := now.Scope()
		scope.Underway = true
		// A check that fails explains nothing, and the stall then gets the cause that its own object gives.
		report, _ := r.Runner.Run(judging, snapshot, checks.Request{Scope: scope})
		now.Explain(report, snapshot)
		if r.source.Live() {
			r.inspector.NameWriters(judging, now)
		}
	}
	if unread != nil && now.State != status.Unknown {
		now.Gaps = append(now.Gaps, checks.Gap{
			Cause:  "whether flightgate runs this rollout: " + unread.Error(),
			Remedy: checks.Advise("That needs the role flightgate-status in the namespace " + r.app.stateNamespace),
		})
	}
	return r.app.target().Status(now), nil
}
