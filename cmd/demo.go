package cmd

import (
	"github.com/spf13/cobra"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/evidence/demo"
)

func newDemoCommand(a *app) *cobra.Command {
	var output outputFlags
	command := &cobra.Command{
		Use:   "demo",
		Short: "Run a pre-flight on a small built-in cluster",
		Long: `Runs every check on a built-in cluster of three masters and three workers. It looks healthy, but one drain
will stall and one node will come back without its pod network. No real cluster is read, and the exit code is 0.`,
		Example: `  flightgate demo
  flightgate demo --html demo.html`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if err := output.validate(); err != nil {
				return err
			}
			runner := checks.Runner{Checks: a.catalog, Settings: checks.DefaultSettings(), Tool: version}
			snapshot, err := demo.Snapshot(command.Context(), runner.Kinds())
			if err != nil {
				return incomplete(err)
			}
			// The report already says which checks failed.
			report, _ := runner.Run(command.Context(), snapshot, checks.Request{Scope: checks.Scope{Phase: checks.Pre, Pools: []string{demo.Pool}, CompareWidths: output.writesHTML()}})
			return output.write(a, report)
		},
	}
	output.addFlags(command.Flags())
	return command
}
