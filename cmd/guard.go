package cmd

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"time"
	_ "time/tzdata" // The image has no zone files.

	"github.com/spf13/cobra"

	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/control/guard"
	"example.com/flightgate/internal/control/rollout"
)

// guardRun is one run of `guard`.
type guardRun struct {
	evaluator
	guard        guard.Guard
	listen, zone string
	windows      []string
	actor        actorFlags
	timing       timingFlags
	store        storeFlags
}

func newGuardCommand(a *app) *cobra.Command {
	g := &guardRun{evaluator: evaluator{app: a}}
	command := &cobra.Command{
		Use:   "guard",
		Short: "Keep pools closed, and check and roll every change that reaches them",
		Long:  "A controller for changes that nobody announces. A pool opts in with the label " + guard.Label + "=true.",
		Example: `  flightgate guard --step
  flightgate guard --window "Sat,Sun 22:00-04:00" --time-zone Europe/Berlin`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return g.run(command.Context()) },
	}
	flags := command.Flags()
	flags.StringVar(&g.listen, "listen", ":8080", "Address for /metrics, /healthz and /readyz")
	flags.StringArrayVar(&g.windows, "window", nil, `Roll only in this weekly span, such as "Mon-Fri 01:00-05:00"; repeat for more`)
	flags.StringVar(&g.zone, "time-zone", "UTC", "Time zone of --window")
	g.timing.addPaceFlags(flags, &g.guard.Pace)
	flags.StringVar(&g.actor.reason, "reason", "", "Why checks are left out with --only or --skip")
	g.timing.add(flags, &g.guard.Retry, "retry", 5*time.Minute, 10*time.Millisecond, "Time between attempts at a blocked change")
	g.timing.add(flags, &g.guard.AlertAfter, "alert-after", 24*time.Hour, time.Second, "Leave a warning Event when a change has been held this long")
	g.timing.addFlags(flags)
	g.timing.addLeaseFlag(flags)
	g.addFlags(flags)
	g.store.addFlags(flags)
	return command
}

func (g *guardRun) run(ctx context.Context) error {
	var err error
	if g.guard.Zone, err = time.LoadLocation(g.zone); err != nil {
		return fmt.Errorf("--time-zone %q: want a name such as Europe/Berlin", g.zone)
	}
	for _, text := range g.windows {
		window, err := guard.ParseWindow(text)
		if err != nil {
			return fmt.Errorf("--window %w", err)
		}
		g.guard.Windows = append(g.guard.Windows, window)
	}
	if err := cmp.Or(g.timing.validate(), g.actor.validate(&g.evaluator)); err != nil {
		return err
	}
	g.NodeFacts.ForRollout = true
	if err := g.prepare(ctx); err != nil {
		return err
	}
	g.actor.owner = gate.GuardOwner
	gates, err := g.actor.gateClient(g.app)
	if err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", g.listen)
	if err != nil {
		return fmt.Errorf("--listen: %w", err)
	}
	g.guard.Runner, g.guard.Judging = g.timing.runner(gates, &g.evaluator), g.judging()
	defer g.guard.Runner.Webhook.Flush(webhookPatience)
	g.guard.Ended = func(result *rollout.Result, err error) { g.tell(ctx, result, err) }
	return incomplete(g.guard.Run(ctx, listener))
}

// tell logs how an attempt ended, and what stood in its way.
func (g *guardRun) tell(ctx context.Context, result *rollout.Result, failure error) {
	if failure != nil {
		result.Message = failure.Error()
	}
	g.app.logf("%s", result.Message)
	if result.Report == nil {
		return
	}
	if failure != nil {
		result.Report.Fail(failure)
	}
	result.Annotate()
	g.store.save(ctx, g.app, result.Report)
	g.app.log.Blockers(result.Report)
}
