package cmd

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/evaluate"
	"example.com/flightgate/internal/remediate"
	"example.com/flightgate/internal/report"
)

// remediation is one run of `remediate`.
type remediation struct {
	evaluator
	remediator          remediate.Remediator
	baseline            baselineFlags
	phase, format       string
	apply, undo, forget bool
}

func newRemediateCommand(a *app) *cobra.Command {
	r := &remediation{evaluator: evaluator{app: a, Evaluator: evaluate.Evaluator{ExtraKinds: remediate.Kinds()}}}
	command := &cobra.Command{
		Use:   "remediate",
		Short: "Plan the fixes for what blocks a rollout, apply them, and undo them",
		Long: `Prints the changes that would fix the findings, and the verdict on a copy of the cluster with them made.
Nothing is written without --apply.

Default actions: ` + strings.Join(remediate.Actions()[:2], ", ") + `
Only when named: ` + strings.Join(remediate.Actions()[2:], ", "),
		Example: `  flightgate remediate --pool worker
  flightgate remediate --pool worker --allow force-delete-pod,relax-budget --apply
  flightgate remediate --undo --only relax-budget --apply`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return r.run(command.Context(), command.LocalNonPersistentFlags())
		},
	}
	r.addFlags(command.Flags())
	for _, name := range []string{"only", "allow"} {
		// It fails only for a flag that does not exist.
		_ = command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(remediate.Actions(), cobra.ShellCompDirectiveNoFileComp))
	}
	return command
}

func (r *remediation) addFlags(flags *pflag.FlagSet) {
	scope := &r.remediator.Request.Scope
	flags.BoolVar(&r.apply, "apply", false, "Make the changes")
	flags.BoolVar(&r.undo, "undo", false, "Reverse the changes in the journal")
	flags.BoolVar(&r.forget, "forget", false, "With --undo, drop the changes from the journal and leave them in place")
	flags.StringSliceVar(&r.remediator.Only, "only", nil, "Plan only for these actions, checks or finding IDs; an action or a finding named here is also allowed")
	flags.Lookup("only").Annotations = map[string][]string{ungroupedAnnotation: nil}
	flags.StringSliceVar(&r.remediator.Allow, "allow", nil, "Actions to allow in addition to the default ones")
	flags.StringSliceVar(&r.remediator.BootstrapNodes, "bootstrap-node", nil, "Node whose bootstrap certificate request you know to be its own; repeat for more")
	flags.IntVar(&r.remediator.MaxChanges, "max-changes", 25, "Apply no plan with more changes than this")
	flags.DurationVar(&r.remediator.Settle, "settle", 2*time.Minute, "Longest wait for a new pod, and for the findings to clear")
	flags.StringSliceVar(&scope.Pools, "pool", nil, "Pool that rolls; repeat for more (default: every pool)")
	flags.StringVar(&scope.To, "to", "", "Target version of a cluster upgrade")
	addAllowNotRecommendedFlag(flags, &scope.AllowNotRecommended)
	flags.StringVar(&r.phase, "phase", string(checks.Pre), "Whose findings to fix: pre or post")
	flags.StringVarP(&r.format, "output", "o", "text", "Format on standard output: text, json")
	r.baseline.addFlags(flags)
	r.source.addFlags(flags)
	// AddFlagSet keeps this command's own --only. Every check still runs, so the verdict is that of `pre` or `post`.
	judging := pflag.NewFlagSet("", pflag.ContinueOnError)
	r.evaluator.addFlags(judging)
	flags.AddFlagSet(judging)
}

func (r *remediation) run(ctx context.Context, flags *pflag.FlagSet) error {
	if err := r.validate(flags); err != nil {
		return err
	}
	result, err := r.result(ctx)
	if err != nil {
		return err
	}
	target := r.app.target()
	result.Report = target.Report(result.Report)
	if r.format == "json" {
		err = report.JSON(r.app.stdout, result)
	} else {
		err = report.Remediation(r.app.stdout, result, target)
	}
	switch {
	case err != nil:
		return incomplete(fmt.Errorf("standard output: %w", err))
	case r.apply && !r.undo:
		return exitBy(result.Verdict)
	case len(result.Errors) > 0:
		return exitError{code: exitIncomplete}
	}
	return nil
}

func (r *remediation) validate(flags *pflag.FlagSet) error {
	var stray error
	flags.VisitAll(func(flag *pflag.Flag) {
		if r.undo && flag.Changed && !slices.Contains([]string{"undo", "apply", "forget", "only", "output"}, flag.Name) {
			stray = fmt.Errorf("--%s does not go with --undo, which reads the live cluster's journal and runs no check", flag.Name)
		}
	})
	scope := &r.remediator.Request.Scope
	scope.Phase = checks.Phase(r.phase)
	switch {
	case stray != nil:
		return stray
	case r.format != "text" && r.format != "json":
		return fmt.Errorf("--output %q: want text or json", r.format)
	case scope.Phase != checks.Pre && scope.Phase != checks.Post:
		return fmt.Errorf("--phase %q: want pre or post", r.phase)
	case scope.Phase == checks.Pre && flags.Changed("baseline"):
		return errors.New("--baseline needs --phase post")
	case scope.Phase == checks.Post && scope.To != "":
		return errors.New("--to needs --phase pre")
	case r.forget && !r.undo:
		return errors.New("--forget needs --undo")
	case r.apply && !r.source.Live():
		return errors.New("--apply changes the live cluster, so it cannot go by a dump: drop --from")
	case r.apply && r.source.now != "":
		return errors.New("--apply goes by the real time: drop --now")
	case r.remediator.MaxChanges < 1:
		return fmt.Errorf("--max-changes %d: want 1 or more", r.remediator.MaxChanges)
	case r.remediator.Settle <= 0:
		return fmt.Errorf("--settle %s: want a positive duration, such as 2m", r.remediator.Settle)
	// An unset shell variable must not widen the run to everything.
	case flags.Changed("only") && len(r.remediator.Only) == 0:
		return errors.New("--only is empty")
	}
	var err error
	scope.To, err = parseTarget(scope.To, scope.AllowNotRecommended)
	return err
}

func (r *remediation) result(ctx context.Context) (*remediate.Result, error) {
	target := remediate.Cluster{StateNamespace: r.app.stateNamespace, Logf: r.app.logf}
	var err error
	if r.apply || r.undo {
		if target.Config, err = r.app.restConfig(); err != nil {
			return nil, err
		}
	}
	if r.undo {
		return remediate.Undo(ctx, target, remediate.UndoOptions{Only: r.remediator.Only, Apply: r.apply, Forget: r.forget})
	}
	if err := r.prepare(ctx); err != nil {
		return nil, err
	}
	if r.remediator.Request.Baseline, err = r.baseline.read(ctx, r.app); err != nil {
		return nil, err
	}
	r.remediator.Runner, r.remediator.Evaluate = r.Runner, r.Evaluate
	if r.apply {
		return r.remediator.Apply(ctx, target)
	}
	return r.remediator.Plan(ctx)
}
