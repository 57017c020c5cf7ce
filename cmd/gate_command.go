package cmd

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/control/rollout"
)

func newGateCommand(a *app) *cobra.Command {
	command := &cobra.Command{
		Use:   "gate",
		Short: "Show, close, open or release the gate that holds a rollout",
		Args:  cobra.NoArgs,
		RunE:  func(*cobra.Command, []string) error { return errors.New("gate: want status, close, open or release") },
	}
	command.AddCommand(newGateStatusCommand(a), newGateCloseCommand(a), newGateOpenCommand(a), newGateReleaseCommand(a))
	return command
}

// gateSubcommand is one run of a subcommand of `gate`.
type gateSubcommand struct {
	gateRun
	force bool
}

// command runs act on the gates that the flags name.
func (g *gateSubcommand) command(use, short, example string, act func(context.Context, *gate.Command) error) *cobra.Command {
	command := &cobra.Command{
		Use: use, Short: short, Example: example, Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if g.force && g.actor.reason == "" {
				return errors.New("--force needs --reason")
			}
			gates, err := g.start(command.Context())
			if err != nil {
				return err
			}
			scope := checks.Scope{Phase: checks.Pre, Pools: g.pools, To: g.to, AllowNotRecommended: g.allowNotRecommended}
			order := &gate.Command{
				Client: gates, Request: checks.Request{Scope: scope},
				Image: g.image, Evaluate: g.Evaluate, Result: gates.NewResult("GateResult"),
			}
			return g.conclude(command.Context(), order.Result, order.Result, act(command.Context(), order))
		},
	}
	command.Flags().StringSliceVar(&g.pools, "pool", nil, "Pool whose gate is meant; repeat for more (default: every pool, but master is closed only by name)")
	command.Flags().StringVar(&g.to, "to", "", "Target version of a cluster upgrade, whose gate is meant too")
	return command
}

func newGateStatusCommand(a *app) *cobra.Command {
	g := &gateSubcommand{gateRun: gateRun{evaluator: evaluator{app: a}, runsNoChecks: true}}
	command := g.command("status", "Show each gate, who set it and why", "  flightgate gate status", a.gateStatus)
	command.Flags().StringVarP(&g.output.format, "output", "o", "text", "Format: text or json")
	command.PreRunE = func(*cobra.Command, []string) error {
		if g.output.format != "text" && g.output.format != "json" {
			return fmt.Errorf("--output %q: want text or json", g.output.format)
		}
		return nil
	}
	return command
}

func newGateCloseCommand(a *app) *cobra.Command {
	g := &gateSubcommand{gateRun: gateRun{evaluator: evaluator{app: a}}}
	var check bool
	command := g.command("close", "Hold the pools, or the cluster's version", `  flightgate gate close --pool worker --reason "change freeze"
  flightgate gate close --check --pool worker --owner argocd/nodes`,
		func(ctx context.Context, order *gate.Command) error {
			if check {
				return order.CheckAndClose(ctx)
			}
			return order.Close(ctx)
		})
	command.Flags().BoolVar(&check, "check", false, "Run the pre-flight first, and hold only on go: for a change that is applied next")
	addAllowNotRecommendedFlag(command.Flags(), &g.allowNotRecommended)
	g.addFlags(command.Flags())
	return command
}

func newGateOpenCommand(a *app) *cobra.Command {
	g := &gateSubcommand{gateRun: gateRun{evaluator: evaluator{app: a}}}
	var length time.Duration
	command := g.command("open", "Run the pre-flight, and open the gate on go", `  flightgate gate open --pool worker
  flightgate gate open --pool worker --force --reason "reverting 50-mtu" --for 2h`,
		func(ctx context.Context, order *gate.Command) error {
			if g.force {
				return order.Force(ctx, length)
			}
			_, err := order.ByVerdict(ctx)
			return err
		})
	command.PreRunE = func(command *cobra.Command, _ []string) error {
		if command.Flags().Changed("for") && !g.force {
			return errors.New("--for needs --force")
		}
		if length < time.Second {
			return fmt.Errorf("--for %s: want a duration of a second or more, such as 2h", length)
		}
		return nil
	}
	command.Flags().BoolVar(&g.force, "force", false, "Open without a check, and keep guard, rollout and Jobs from closing it")
	command.Flags().DurationVar(&length, "for", gate.DefaultForce, "How long --force binds them")
	g.addImageFlag(command.Flags())
	addAllowNotRecommendedFlag(command.Flags(), &g.allowNotRecommended)
	g.addFlags(command.Flags())
	return command
}

func newGateReleaseCommand(a *app) *cobra.Command {
	g := &gateSubcommand{gateRun: gateRun{evaluator: evaluator{app: a}, runsNoChecks: true}}
	command := g.command("release", "Remove the gate and its pause", "  flightgate gate release --pool worker",
		func(ctx context.Context, order *gate.Command) error {
			if err := order.Release(ctx, g.force); err != nil || !order.Result.Changed || order.Client.DryRun {
				return err
			}
			runner := rollout.Runner{Gates: order.Client, Logf: a.logf, Timing: rollout.Timing{Poll: time.Second, Lease: defaultLease}}
			// An account that may only gate has no rollout of its own to drop.
			if err := runner.DropUngated(ctx); err != nil && !apierrors.IsForbidden(err) {
				a.logf("the unfinished rollout stays on record: %v", err)
			}
			return nil
		})
	command.Flags().BoolVar(&g.force, "force", false, "Release although a change is pending, so that nodes reboot unchecked")
	g.addFlags(command.Flags())
	return command
}
