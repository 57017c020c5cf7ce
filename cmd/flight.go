package cmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	utilversion "k8s.io/apimachinery/pkg/util/version"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/control/gate"
)

// flight is one run of `pre` or `post`.
type flight struct {
	evaluator
	scope    checks.Scope
	baseline baselineFlags
	change   changeFlags
	gate     gateFlags
	notices  noticeFlags
	output   outputFlags
	store    storeFlags
	planning planningFlags
	// suggestWaivers prints waivers in place of the report.
	suggestWaivers bool
}

func newFlightCommand(a *app, phase checks.Phase) *cobra.Command {
	f := &flight{evaluator: evaluator{app: a}, scope: checks.Scope{Phase: phase}}
	command := &cobra.Command{
		Use:  string(phase),
		Args: moreFiles(&f.change.Paths),
		RunE: func(command *cobra.Command, _ []string) error { return f.run(command.Context()) },
	}
	flags := command.Flags()
	flags.StringSliceVar(&f.scope.Pools, "pool", nil, "Pool that rolls; repeat for more (default: every pool)")
	if phase == checks.Pre {
		command.Short = "Say whether a rollout or an upgrade is safe to start"
		command.Example = `  flightgate pre --pool worker --json pre.json
  flightgate pre -f machineconfigs/ --diff
  flightgate pre --to 4.21.6 --gate
  flightgate pre --to 4.21.6 --window 4h
  flightgate pre --from must-gather.tar.gz`
		flags.StringVar(&f.scope.To, "to", "", "Target version of a cluster upgrade")
		flags.StringVar(&f.NodeFacts.ReleaseImage, "to-image", "", toImageUsage)
		addAllowNotRecommendedFlag(flags, &f.scope.AllowNotRecommended)
		f.change.addFlags(flags)
		f.notices.addFlags(flags)
		f.planning.addFlags(flags)
	} else {
		command.Short = "Say whether a rollout has arrived, and what it made worse"
		command.Example = `  flightgate post --pool worker --baseline pre.json --wait`
		f.baseline.addFlags(flags)
	}
	f.addFlags(flags)
	f.source.addFlags(flags)
	f.gate.addFlags(flags, phase)
	f.output.addFlags(flags)
	f.store.addFlags(flags)
	f.addSuggestFlag(command)
	return command
}

func (f *flight) run(ctx context.Context) error {
	request, err := f.request(ctx)
	if err != nil {
		return err
	}
	if f.gate.actor.dryRun {
		f.store.name = ""
	} else if f.gate.gate && f.scope.Phase == checks.Pre {
		f.OnGo = func(ctx context.Context, report *checks.Report) { f.store.keep(ctx, f.app, report) }
	}
	evaluation, err := f.gate.evaluate(ctx, &f.evaluator, request)
	if err != nil {
		return err
	}
	f.mentionRollout(ctx, evaluation)
	unwritten := f.writeNotices(evaluation.Report)
	f.store.save(ctx, f.app, evaluation.Report)
	if err := cmp.Or(f.write(evaluation), unwritten); err != nil {
		return err
	}
	return exitBy(evaluation.Report.Verdict)
}

// request refuses a wrong call before anything is read from the cluster or written to it.
func (f *flight) request(ctx context.Context) (checks.Request, error) {
	var err error
	if f.scope.To, err = parseTarget(f.scope.To, f.scope.AllowNotRecommended); err != nil {
		return checks.Request{}, err
	}
	if f.NodeFacts.ReleaseImage != "" && f.scope.To == "" {
		return checks.Request{}, errors.New("--to-image needs --to")
	}
	if err := gate.ValidateImage(f.NodeFacts.ReleaseImage); err != nil {
		return checks.Request{}, err
	}
	if err := f.output.validate(); err != nil {
		return checks.Request{}, err
	}
	if err := f.notices.validate(); err != nil {
		return checks.Request{}, err
	}
	if err := f.gate.validate(&f.evaluator); err != nil {
		return checks.Request{}, err
	}
	if err := f.planning.apply(&f.scope, f.gate.gate); err != nil {
		return checks.Request{}, err
	}
	f.scope.CompareWidths = f.scope.CompareWidths || f.scope.Phase == checks.Pre && f.output.writesHTML()
	files, err := f.readChange(ctx)
	if err != nil {
		return checks.Request{}, err
	}
	if err := f.prepare(ctx); err != nil {
		return checks.Request{}, err
	}
	if err := f.planning.validateChecks(f.Runner); err != nil {
		return checks.Request{}, err
	}
	baseline, err := f.baseline.read(ctx, f.app)
	return checks.Request{Scope: f.scope, Baseline: baseline, Change: change.Set{Apply: files.Together(), Delete: files.Delete, Named: files.Named, Idle: files.Idle}, Diff: f.change.diff}, err
}

func addAllowNotRecommendedFlag(flags *pflag.FlagSet, allow *bool) {
	flags.BoolVar(allow, "allow-not-recommended", false, "Accept the risks of a --to that is not recommended for this cluster")
}

// parseTarget checks the value of --to, and drops a leading "v".
func parseTarget(to string, allowNotRecommended bool) (string, error) {
	if to == "" && allowNotRecommended {
		return "", errors.New("--allow-not-recommended needs --to")
	}
	if to == "" {
		return "", nil
	}
	if _, err := utilversion.ParseSemantic(to); err != nil {
		return "", fmt.Errorf("--to %q: want a release's whole version, such as 4.21.6", to)
	}
	return strings.TrimPrefix(strings.TrimSpace(to), "v"), nil
}
