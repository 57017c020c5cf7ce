// Package cmd is flightgate's command line. A program that adds checks of its own calls Main with them.
package cmd

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/evidence"
)

// The help lists commands in the order in which they are added.
func init() { cobra.EnableCommandSorting = false }

// Main runs flightgate with the built-in checks and the extra ones, and exits.
func Main(extra ...checks.Check) {
	setGCPercent()
	ctx, shutdown := newShutdown()
	a := newApp(os.Stdin, os.Stdout, shutdown.watch(os.Stderr), extra)
	a.protectFromSignals = shutdown.protect
	os.Exit(run(ctx, a, os.Args[1:]))
}

func run(ctx context.Context, a *app, args []string) int {
	root := newRootCommand(a)
	root.SetArgs(args)
	err := root.ExecuteContext(ctx)
	if err == nil {
		return exitGo
	}
	exit := exitError{code: exitUsage, cause: err}
	if unanswered, ok := errors.AsType[evidence.ClusterError](err); ok {
		exit = exitError{code: exitIncomplete, cause: unanswered}
	}
	errors.As(err, &exit)
	if exit.cause != nil {
		a.logf("%v", exit.cause)
	}
	return exit.code
}

func newRootCommand(a *app) *cobra.Command {
	root := &cobra.Command{
		Use:   "flightgate",
		Short: "Check an OpenShift cluster before and after an upgrade or a MachineConfig rollout",
		Long: `flightgate finds what will stall or break a rollout before it starts, holds the rollout until it is
safe, and afterwards says what changed for the worse.

Exit codes: 0 go, 1 no-go, 2 invalid arguments, configuration or input file, 3 incomplete.`,
		SilenceUsage:      true,
		SilenceErrors:     true,
		PersistentPreRunE: refuseEmptyFlags,
	}
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	a.addConnectionFlags(root.PersistentFlags())
	addGroup(root, "Check", newFlightCommand(a, checks.Pre), newFlightCommand(a, checks.Post), newLintCommand(a), newRemediateCommand(a))
	addGroup(root, "Roll out", newRolloutCommand(a), newStatusCommand(a), newHistoryCommand(a), newGateCommand(a), newGuardCommand(a))
	addGroup(root, "Evidence and reports", newSnapshotCommand(a), newProbeCommand(a), newReportCommand(a))
	addGroup(root, "Other", newDemoCommand(a), newChecksCommand(a), newOptionsCommand(), newVersionCommand())
	root.SetCompletionCommandGroupID("Other")
	root.SetUsageFunc(printUsage)
	finishRoot(a, root)
	return root
}

// refuseEmptyFlags keeps an unset variable in a script from changing what is checked, or which pools are gated.
func refuseEmptyFlags(command *cobra.Command, _ []string) error {
	for _, name := range []string{"pool", "to", "only", "baseline"} {
		flag := command.Flags().Lookup(name)
		if flag == nil || !flag.Changed {
			continue
		}
		values := []string{flag.Value.String()}
		if list, ok := flag.Value.(pflag.SliceValue); ok {
			values = list.GetSlice()
		}
		if len(values) == 0 || slices.Contains(values, "") {
			return fmt.Errorf("--%s is empty: give it a value, or leave it out", name)
		}
	}
	return nil
}
