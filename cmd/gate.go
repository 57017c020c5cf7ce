package cmd

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/pflag"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/control/rollout/machine"
	"example.com/flightgate/internal/evidence/live"
)

// gateFlags are the flags of `pre` and `post` that wait for a rollout or gate it.
type gateFlags struct {
	gate, wait bool
	actor      actorFlags
	timing     timingFlags
}

func (g *gateFlags) addFlags(flags *pflag.FlagSet, phase checks.Phase) {
	g.actor.addFlags(flags)
	if phase == checks.Pre {
		flags.BoolVar(&g.gate, "gate", false, "Open the gate on go; otherwise close it, which pauses the pools")
		return
	}
	flags.BoolVar(&g.gate, "gate", false, "Release the gate on go; otherwise close it, to hold what has not rolled")
	flags.BoolVar(&g.wait, "wait", false, "First wait until the pools and the version have arrived, and let things settle")
	g.timing.addFlags(flags)
}

func (g *gateFlags) validate(e *evaluator) error {
	replayed := !e.source.Live() || e.source.now != ""
	switch {
	case g.gate && replayed:
		return errors.New("--gate acts on the cluster as it is now, so it cannot be used with --from or --now")
	case g.wait && replayed:
		return errors.New("--wait follows the cluster as it is now, so it cannot be used with --from or --now")
	case g.gate:
		if err := g.actor.validate(e); err != nil {
			return err
		}
	case g.actor.owner != "" || g.actor.dryRun:
		return errors.New("--owner and --dry-run need --gate")
	}
	return g.timing.validate()
}

// evaluate waits if asked to, evaluates, and sets the gate by the verdict.
func (g *gateFlags) evaluate(ctx context.Context, e *evaluator, request checks.Request) (checks.Evaluation, error) {
	if !g.gate && !g.wait {
		return e.Evaluate(ctx, request)
	}
	gates, err := g.actor.gateClient(e.app)
	if err != nil {
		return checks.Evaluation{}, err
	}
	evaluate := e.Evaluate
	if g.wait {
		evaluate = g.timing.runner(gates, e).Wait
	}
	if !g.gate {
		return evaluate(ctx, request)
	}
	order := &gate.Command{Client: gates, Request: request, Evaluate: evaluate, Result: gates.NewResult(""), Waits: g.wait, Image: e.NodeFacts.ReleaseImage}
	evaluation, err := order.ByVerdict(ctx)
	// A pool can be deleted during the wait, which does not make the call a wrong one.
	if errors.Is(err, gate.ErrUsage) && (evaluation.Report == nil || !g.wait) {
		return evaluation, err
	}
	if err != nil {
		evaluation.Report.Fail(fmt.Errorf("--gate: %w", err))
	}
	order.Result.Annotate()
	return evaluation, nil
}

// actorFlags say on whose behalf a gate is moved.
type actorFlags struct {
	owner, reason string
	dryRun        bool
}

func (f *actorFlags) addFlags(flags *pflag.FlagSet) {
	flags.StringVar(&f.owner, "owner", "", "Hold the gate under this `name`, and never open or release another's hold")
	flags.StringVar(&f.reason, "reason", "", "Why, for the gate's annotation and its Event")
	flags.BoolVar(&f.dryRun, "dry-run", false, "Say what would be done, and write nothing")
}

func (f *actorFlags) validate(e *evaluator) error {
	const longest = 500
	switch {
	case e.Policy.Narrowed() && f.reason == "":
		return errors.New("moving a gate with --only or --skip needs --reason, to record why checks were left out")
	case len(f.reason) > longest || len(f.owner) > longest:
		return fmt.Errorf("--reason and --owner take at most %d bytes", longest)
	case f.owner == gate.GuardOwner || f.owner == machine.DefaultOwner:
		return fmt.Errorf("--owner %s: that name is flightgate's own", f.owner)
	}
	return nil
}

func (f *actorFlags) gateClient(a *app) (*gate.Client, error) {
	client, err := a.kubeClient()
	if err != nil {
		return nil, err
	}
	if a.protectFromSignals != nil {
		a.protectFromSignals()
	}
	gates := gate.NewClient(client, live.NewReader(a.restConfig), a.logf)
	gates.Actor, gates.Reason, gates.DryRun = gate.Actor{Owner: f.owner, Yields: f.owner != ""}, f.reason, f.dryRun
	return gates, nil
}
