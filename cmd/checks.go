package cmd

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/evaluate"
	"example.com/flightgate/internal/policy"
	"example.com/flightgate/internal/report"
	"example.com/flightgate/internal/report/reference"
)

func newChecksCommand(a *app) *cobra.Command {
	var source evaluate.PolicySource
	var format string
	command := &cobra.Command{
		Use:   "checks [ID]",
		Short: "List the checks, or explain one with its reasons and fixes",
		Example: `  flightgate checks
  flightgate checks drain
  flightgate checks --config policy.yaml -o json`,
		Args: cobra.MaximumNArgs(1),
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			if len(args) > 0 {
				return nil, cobra.ShellCompDirectiveNoFileComp
			}
			return policy.IDs(a.catalog), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(command *cobra.Command, args []string) error {
			if err := refuseEmptyConfig(command.Flags()); err != nil {
				return err
			}
			list, err := chosenChecks(command.Context(), a, &source, args)
			switch {
			case err != nil:
				return err
			case format == "json":
				return incomplete(report.JSON(a.stdout, reference.Catalog(list)))
			case format == "markdown":
				return incomplete(reference.Markdown(a.stdout, list))
			case format != "text":
				return fmt.Errorf("--output %q: want text, json or markdown", format)
			case len(args) == 1:
				return incomplete(reference.Explain(a.stdout, list[0]))
			}
			return incomplete(reference.List(a.stdout, list))
		},
	}
	command.Flags().StringVarP(&format, "output", "o", "text", "Format: text, json or markdown")
	command.Flags().StringVar(&source.Location, "config", "", "Also list the checks of this policy, and so validate it: a `file` or configmap/[NAMESPACE/]NAME")
	return command
}

// chosenChecks returns the check that args names, or else all of them.
func chosenChecks(ctx context.Context, a *app, source *evaluate.PolicySource, args []string) ([]checks.Check, error) {
	config, err := source.Load(ctx, a.env())
	if err != nil {
		return nil, err
	}
	if len(args) == 0 {
		return config.Checks, nil
	}
	ids := policy.IDs(config.Checks)
	if i := slices.Index(ids, args[0]); i >= 0 {
		return config.Checks[i : i+1], nil
	}
	return nil, fmt.Errorf("there is no check %q; %s", args[0], policy.Suggest(args[0], ids))
}
