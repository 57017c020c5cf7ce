package cmd

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/atomicfile"
	"example.com/flightgate/internal/evidence/dump"
)

func newSnapshotCommand(a *app) *cobra.Command {
	e := &evaluator{app: a}
	command := &cobra.Command{
		Use:   "snapshot FILE",
		Short: "Save what the checks read, to judge it later or attach it to a ticket",
		Long: `Save what the checks read, with its capture time and how complete it is. Read it back with --from.

The file holds no Secret, environment value, container command, last-applied annotation or MachineConfig file
content. Cloud-init data, providerSpecs, storage drivers' options and the annotations that no check reads are dropped
too, unless a plug-in reads their kind. Credentials in the rest are redacted.
It is JSON, compressed if FILE ends in .gz, .zst or .xz. The FILE - is standard output.

The exit code is 3 if a kind could not be read. The file is then saved all the same, and says so.`,
		Example: `  flightgate snapshot cluster.json.gz
  flightgate snapshot small.json.zst --from must-gather.tar.gz
  flightgate pre --from cluster.json.gz`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 || args[0] == "" {
				return errors.New("snapshot takes one FILE, such as cluster.json.gz, or - for standard output")
			}
			return nil
		},
		RunE: func(command *cobra.Command, args []string) error { return saveSnapshot(command.Context(), e, args[0]) },
	}
	e.addReadingFlags(command.Flags())
	e.source.addFlags(command.Flags())
	return command
}

func saveSnapshot(ctx context.Context, e *evaluator, path string) error {
	if err := e.prepare(ctx); err != nil {
		return err
	}
	if path != "-" {
		if err := atomicfile.Check(path); err != nil {
			return incomplete(err)
		}
	}
	snapshot, err := e.Snapshot(ctx)
	if err != nil {
		return err
	}
	if ctx.Err() != nil {
		return incomplete(fmt.Errorf("%s is not saved: %w", path, context.Cause(ctx)))
	}
	if nodes := snapshot.Coverage(cluster.Nodes); nodes.State == cluster.Missing {
		return incomplete(fmt.Errorf("%s is not saved, since it would hold no nodes: %s", path, nodes.Cause))
	}
	spared := pluginKinds(e.Runner)
	if e.Runner.Settings.TeamAnnotation != "" {
		spared = append(spared, cluster.Namespaces)
	}
	if snapshot, err = snapshot.Reduced(spared...); err != nil {
		return incomplete(err)
	}
	write := func(to io.Writer) error { return dump.SaveAs(to, path, snapshot, version) }
	if path == "-" {
		err = write(e.app.stdout)
	} else {
		err = atomicfile.Write(path, 0o600, write)
	}
	if err != nil {
		return incomplete(err)
	}
	e.app.log.SavedSnapshot(snapshot, path)
	if e.source.Live() && !e.Whole(snapshot) {
		return exitError{code: exitIncomplete}
	}
	return nil
}

// pluginKinds lists what the checks that are not built in read. They do not say which fields.
func pluginKinds(runner *checks.Runner) (kinds []cluster.Kind) {
	builtIn := builtInChecks()
	for _, check := range runner.Checks {
		isPlugin := !slices.ContainsFunc(builtIn, func(own checks.Check) bool { return own.ID == check.ID })
		if isPlugin && runner.Off[check.ID] == "" {
			kinds = append(kinds, check.Kinds()...)
		}
	}
	return append(kinds, runner.Settings.RuleKinds()...)
}
