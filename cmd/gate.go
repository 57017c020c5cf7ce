package cmd

import (
	"context"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/flightgate/checks"
)

func gateCommands(*app) []*cobra.Command { return nil }

// gateFlags are the flags of `pre` and `post` that wait for a rollout or gate it.
type gateFlags struct{}

func (g *gateFlags) addFlags(*pflag.FlagSet, checks.Phase) {}

func (g *gateFlags) validate(*evaluator) error { return nil }

// evaluate waits if asked to, evaluates, and sets the gate by the verdict.
func (g *gateFlags) evaluate(ctx context.Context, e *evaluator, request checks.Request) (checks.Evaluation, error) {
	return e.evaluate(ctx, request)
}
