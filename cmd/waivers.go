package cmd

import (
	"io"

	"github.com/spf13/cobra"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/policy"
)

func (f *flight) addSuggestFlag(command *cobra.Command) {
	command.Flags().BoolVar(&f.suggestWaivers, "suggest-waivers", false, "Print a policy that waives today's findings, in place of the report")
	command.MarkFlagsMutuallyExclusive("suggest-waivers", "output")
}

// write writes the report's files, and on standard output the report or the waivers for it.
func (f *flight) write(evaluation checks.Evaluation) error {
	if !f.suggestWaivers {
		return f.output.write(f.app, evaluation.Report)
	}
	quiet := *f.app
	quiet.stdout = io.Discard
	if err := f.output.write(&quiet, evaluation.Report); err != nil {
		return err
	}
	for _, result := range evaluation.Report.Checks {
		if len(result.Gaps) > 0 {
			f.app.logf("%s did not see everything, and may have more findings: %s", result.ID, result.Gaps[0].Cause)
		}
	}
	return incomplete(policy.SuggestWaivers(f.app.stdout, evaluation))
}
