package cmd

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/change/read"
	"example.com/flightgate/internal/control/rollout"
	"example.com/flightgate/internal/control/rollout/history"
	"example.com/flightgate/internal/kube"
	"example.com/flightgate/internal/report"
)

func newHistoryCommand(a *app) *cobra.Command {
	var output outputFlags
	command := &cobra.Command{
		Use:   "history [ID]",
		Short: "List the last rollouts, or show what happened in one",
		Example: `  flightgate history
  flightgate history 20260606-200000 --html change-1234.html`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if err := output.validate(); err != nil {
				return err
			}
			if len(args) == 0 && (output.format != "text" && output.format != "json" || len(output.namedFiles()) > 0) {
				return errors.New("name the rollout to write; `flightgate history` alone lists them, as text or JSON")
			}
			client, err := a.kubeClient()
			if err != nil {
				return err
			}
			ctx, cancel := context.WithTimeout(command.Context(), storeTimeout)
			defer cancel()
			if len(args) == 0 {
				return listHistories(ctx, a, history.NewStore(client), output.format == "json")
			}
			entry, err := history.NewStore(client).Load(ctx, args[0])
			if _, wrong := errors.AsType[kube.ContentError](err); wrong {
				return fmt.Errorf("rollout %q: %w", args[0], err)
			} else if err != nil {
				return incomplete(err)
			}
			return output.write(a, entry.Report)
		},
	}
	output.addFlags(command.Flags())
	return command
}

func listHistories(ctx context.Context, a *app, store history.Store, asJSON bool) error {
	summaries, err := store.List(ctx)
	switch {
	case err != nil:
		return incomplete(err)
	case asJSON:
		return incomplete(report.JSON(a.stdout, summaries))
	case len(summaries) == 0:
		a.logf("no rollout has a history in namespace %s", a.stateNamespace)
		return nil
	}
	return incomplete(report.Histories(a.stdout, summaries))
}

// reverse makes the request the change that takes a finished rollout back.
func (r *rolloutRun) reverse(ctx context.Context, runner *rollout.Runner) error {
	reversal, err := runner.Reverse(ctx, r.request.Reverts, r.request.Overwrite)
	if err != nil {
		return err
	}
	r.request.Change = change.Set{Delete: reversal.Delete}
	if len(r.pools) == 0 {
		r.pools, r.request.Pools = reversal.Pools, reversal.Pools
	}
	if len(reversal.Manifests) == 0 {
		return nil
	}
	files, err := read.Read(ctx, read.Options{Paths: []string{"-"}, Stdin: bytes.NewReader(reversal.Manifests)})
	for _, manifest := range files.Apply {
		manifest.File = "rollout " + r.request.Reverts
		r.request.Change.Apply = append(r.request.Change.Apply, manifest)
	}
	return err
}
