package cmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/change/read"
	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/control/rollout"
	"example.com/flightgate/internal/control/rollout/machine"
	"example.com/flightgate/internal/control/webhook"
	"example.com/flightgate/internal/remediate"
)

const (
	defaultLease = 30 * time.Second
	// webhookPatience is how long the program waits for its last message, once the gates are set and the report is written.
	webhookPatience = 5 * time.Second
)

// rolloutRun is one run of `rollout`.
type rolloutRun struct {
	gateRun
	change  read.Options
	request rollout.Request
	timing  timingFlags
}

func newRolloutCommand(a *app) *cobra.Command {
	r := &rolloutRun{gateRun: gateRun{evaluator: evaluator{app: a}}}
	command := &cobra.Command{
		Use:   "rollout (--pool NAME [-f FILE...] | --to VERSION)",
		Short: "See a change or an upgrade through, from pre-flight to post-flight",
		Long: `Check, close the gate, apply, check what was rendered, open, follow, check again, and leave the pools as they were.
A new blocker on the way closes the gate. Wherever a run ends, the same command resumes it.`,
		Example: `  flightgate rollout --pool worker -f 50-mtu.yaml --canary --soak 15m
  flightgate rollout --pool worker --abort
  flightgate rollout --to 4.21.6`,
		Args: moreFiles(&r.change.Paths),
		RunE: func(command *cobra.Command, _ []string) error { return r.run(command.Context()) },
	}
	flags := command.Flags()
	flags.StringSliceVar(&r.pools, "pool", nil, "Pool to roll; repeat for more")
	flags.StringArrayVarP(&r.change.Paths, "filename", "f", nil, "Apply the objects of this `file`, folder or overlay, or - for standard input; repeat for more (default: roll what is pending)")
	addBaseFlags(flags, &r.change)
	addDeleteFlag(flags, &r.change)
	flags.StringVar(&r.to, "to", "", "Upgrade the cluster to this version")
	r.addImageFlag(flags)
	addAllowNotRecommendedFlag(flags, &r.allowNotRecommended)
	flags.BoolVar(&r.request.HoldWorkers, "hold-workers", false, "Upgrade only the control plane, and keep the workers for a later --to")
	r.timing.addPaceFlags(flags, &r.request.Pace)
	flags.DurationVar(&r.request.Window, "window", 0, "Start no node that would end later than this from now, and hold the rest for the next window")
	flags.BoolVar(&r.request.Abort, "abort", false, "Restore the objects that the unfinished rollout replaced, and take the nodes back")
	flags.StringVar(&r.request.Reverts, "revert", "", "Take back the finished rollout that has this `ID` in the history, as a rollout of its own")
	flags.BoolVar(&r.request.Overwrite, "force", false, "With --abort or --revert, also restore an object that somebody else has edited since; needs --reason")
	flags.StringSliceVar(&r.request.AcceptLost, "accept-lost", nil, "Go on although this `node` vanished before it had come back healthy; needs --reason")
	r.timing.addFlags(flags)
	r.timing.addLeaseFlag(flags)
	r.addFlags(flags)
	return command
}

func (r *rolloutRun) run(ctx context.Context) error {
	switch {
	case r.to != "" && (len(r.pools) > 0 || namesChange(r.change)):
		return errors.New("--to upgrades every pool, so it cannot be used with --pool or -f")
	case r.flags.Changed("revert") && (r.request.Reverts == "" || r.to != "" || r.request.Abort || namesChange(r.change)):
		return errors.New("--revert takes an ID of `flightgate history`, and cannot be used with --to, -f, --delete or --abort")
	case r.to == "" && len(r.pools) == 0 && !r.request.Abort && r.request.Reverts == "":
		return errors.New("name what to roll: --pool or --to")
	case r.to == "" && r.request.HoldWorkers:
		return errors.New("--hold-workers needs --to")
	case r.flags.Changed("window") && r.request.Window <= 0:
		return fmt.Errorf("--window %s: want a positive duration, such as 4h", r.request.Window)
	case r.request.Window > 0 && r.request.Abort:
		return errors.New("nothing holds the way back, so --abort cannot be used with --window")
	case r.request.Overwrite && !r.request.Abort && r.request.Reverts == "":
		return errors.New("--force needs --abort or --revert; to get past a blocker, use `flightgate gate open --force`")
	case (r.request.Overwrite || len(r.request.AcceptLost) > 0) && r.actor.reason == "":
		return errors.New("--force and --accept-lost need --reason")
	}
	if err := r.timing.validate(); err != nil {
		return err
	}
	// An abort needs only the record, so a file that has been lost or broken does not stand in its way.
	if !r.request.Abort {
		set, err := r.readApplicable(ctx, r.change)
		if err := cmp.Or(err, r.output.refuseOverwriting(set.Apply)); err != nil {
			return err
		}
		r.request.Change = set
	}
	// An empty --node-facts takes the facts out of a rollout's rules.
	r.NodeFacts.Paths = slices.DeleteFunc(r.NodeFacts.Paths, func(path string) bool { return path == "" && r.actor.reason != "" })
	r.NodeFacts.ForRollout = true
	gates, err := r.start(ctx)
	if err != nil {
		return err
	}
	if gates.Owner == "" {
		gates.Owner = machine.DefaultOwner
	}
	r.request.Pools, r.request.To, r.request.Image = r.pools, r.to, r.image
	r.request.AllowNotRecommended = r.allowNotRecommended
	r.request.Judging, r.request.Flags = r.judging(), wordsOf(r.flags, r.isRepeated)
	r.flags.Visit(func(flag *pflag.Flag) { r.request.Given = append(r.request.Given, flag.Name) })
	runner := r.timing.runner(gates, &r.evaluator)
	if r.request.Reverts != "" {
		if err := r.reverse(ctx, runner); err != nil {
			result := &rollout.Result{Result: gates.NewResult("RolloutResult"), Step: machine.Preflight}
			return r.conclude(ctx, result.Result, result, err)
		}
	}
	if r.app.log.Redraws() {
		runner.Progress.Estimate = estimator
		runner.Progress.Show = r.app.log.ShowStatus
	}
	defer r.app.log.Stamp()()
	defer runner.Webhook.Flush(webhookPatience)
	result, err := runner.Run(ctx, r.request)
	result.Notes, result.Recovery = r.app.target().Each(result.Notes), r.app.target().Each(result.Recovery)
	return r.conclude(ctx, result.Result, result, err)
}

// isRepeated reports whether the commands that a run prints repeat a flag. They take what is rolled and its pace from the record,
// and the connection from the target.
func (r *rolloutRun) isRepeated(flag string) bool {
	return r.app.globalFlags.Lookup(flag) == nil && !slices.Contains([]string{
		"pool", "filename", "base", "since", "exclude", "delete", "to", "to-image", "allow-not-recommended", "hold-workers", "step", "canary", "soak", "window", "owner",
		"abort", "revert", "force", "accept-lost", "dry-run",
	}, flag)
}

// timingFlags set the waits of whatever follows a rollout.
type timingFlags struct {
	rollout.Timing
	// checks holds the test of each flag's value.
	checks []func() error
}

func (t *timingFlags) addFlags(flags *pflag.FlagSet) {
	t.add(flags, &t.Deadline, "deadline", 24*time.Hour, time.Second, "Longest time for the whole rollout")
	t.add(flags, &t.Settle, "settle", 10*time.Minute, 0, "Time that a blocker gets to clear by itself")
	t.add(flags, &t.Poll, "poll", 5*time.Second, 10*time.Millisecond, "Longest time between looks at the nodes and pools")
	t.add(flags, &t.CheckInterval, "check-interval", time.Minute, 10*time.Millisecond, "Longest time between runs of the checks")
	t.add(flags, &t.RenderQuiet, "render-quiet", 15*time.Second, 0, "Time for which the rendered configs must stay the same")
	t.add(flags, &t.RenderTimeout, "render-timeout", 2*time.Minute, time.Second, "Time that the cluster gets to render a change or accept a release")
	markTuning(flags, "poll", "check-interval", "render-quiet", "render-timeout")
}

func (t *timingFlags) addLeaseFlag(flags *pflag.FlagSet) {
	t.add(flags, &t.Lease, "lease", defaultLease, time.Second, "Time for which a run that has died keeps others out")
	markTuning(flags, "lease")
}

func (t *timingFlags) add(flags *pflag.FlagSet, value *time.Duration, name string, usual, least time.Duration, usage string) {
	flags.DurationVar(value, name, usual, usage)
	t.checks = append(t.checks, func() error {
		if *value < least {
			return fmt.Errorf("--%s %s: want %s or more", name, *value, least)
		}
		return nil
	})
}

func (t *timingFlags) validate() error {
	for _, check := range t.checks {
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}

func (t *timingFlags) runner(gates *gate.Client, e *evaluator) *rollout.Runner {
	gates.Reader = e.startWatching()
	cleanup := func(ctx context.Context, pools []string) error {
		config, err := e.app.restConfig()
		if err != nil {
			return err
		}
		return remediate.UndoTemporaryFor(ctx, remediate.Cluster{Config: config, StateNamespace: e.app.stateNamespace, Logf: e.app.logf}, pools)
	}
	read := func(ctx context.Context, kinds []cluster.Kind) (*cluster.Snapshot, error) {
		return e.Source.Load(ctx, e.Env, kinds)
	}
	return &rollout.Runner{
		Gates: gates, Timing: t.Timing, Logf: e.app.logf, Evaluate: e.Evaluate, Read: read, UseFlags: e.useFlags, Settings: e.Settings, Cleanup: cleanup,
		Progress: &rollout.Progress{Read: read, Logf: e.app.logf},
		Webhook:  &webhook.Sender{URL: e.Policy.WebhookURL, Commands: func(text string) string { return e.app.target().Commands(text) }, Logf: e.app.logf, Pause: time.Second},
	}
}

func (t *timingFlags) addPaceFlags(flags *pflag.FlagSet, pace *rollout.Pace) {
	flags.BoolVar(&pace.Stepwise, "step", false, "Pause behind each batch of nodes, and check before the next")
	flags.BoolVar(&pace.Canary, "canary", false, "Update one node first and watch it for --soak; then take the pools in turn, masters last")
	t.add(flags, &pace.Soak, "soak", 10*time.Minute, 0, "Time for which the node of --canary must stay healthy")
	t.checks = append(t.checks, func() error {
		if flags.Changed("soak") && !pace.Canary {
			return errors.New("--soak needs --canary")
		}
		return nil
	})
}
