package cmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/change/read"
	"example.com/flightgate/internal/report"
)

// changeFlags name objects to judge before they are applied.
type changeFlags struct {
	files []string
	diff  bool
}

func (c *changeFlags) addFlags(flags *pflag.FlagSet) {
	flags.StringArrayVarP(&c.files, "filename", "f", nil, "Judge the cluster as it would be with the objects of this `file` or folder, or - for standard input; repeat for more")
	flags.BoolVar(&c.diff, "diff", false, "Show the text of the files and units that differ, except keys and files that are not world-readable")
}

// moreFiles accepts what the shell makes of `-f *.yaml`.
func moreFiles(files *[]string) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(*files) == 0 {
			return cobra.NoArgs(command, args)
		}
		*files = append(*files, args...)
		return nil
	}
}

func (f *flight) readChange(ctx context.Context) (read.Files, error) {
	if len(f.change.files) > 0 && f.gate.gate {
		return read.Files{}, errors.New("--gate would open for what is rendered now, and -f judges something else; `flightgate rollout -f` judges, applies and gates a change")
	}
	if slices.Contains(f.change.files, "-") && slices.Contains(f.source.Dumps, "-") {
		return read.Files{}, errors.New("-f and --from cannot both read standard input")
	}
	files, err := f.readFiles(ctx, f.change.files)
	return files, cmp.Or(err, f.output.refuseOverwriting(files.Apply))
}

func (e *evaluator) readFiles(ctx context.Context, paths []string) (read.Files, error) {
	files, err := read.Read(ctx, read.Options{Paths: paths, Stdin: e.app.stdin})
	if err != nil {
		return files, fmt.Errorf("-f %w", err)
	}
	e.Unjudged, e.Skipped = files.Unjudged, files.Skipped
	return files, nil
}

// readApplicable also logs what it skips, since a run that resumes or has nothing to do has no pre-flight to say so.
func (e *evaluator) readApplicable(ctx context.Context, paths []string) ([]change.Manifest, error) {
	files, err := e.readFiles(ctx, paths)
	if err != nil {
		return nil, err
	}
	files.Set = files.ForRollout()
	e.Unjudged = files.Unjudged
	// Only a kind can be left to somebody else, so nothing else waits for the policy.
	var settings checks.Settings
	var unreadPolicy error
	if slices.ContainsFunc(files.Unjudged, func(part change.Unjudged) bool { return part.PolicyHint() != "" }) {
		settings, unreadPolicy = e.Policy.Source.SettingsOnCluster(ctx, e.app.env())
	}
	manifests, err := files.Applicable(settings)
	if err != nil && unreadPolicy != nil {
		return nil, fmt.Errorf("-f %w\nThe policy may allow that, but: %s", err, unreadPolicy.Error())
	} else if err != nil {
		return nil, fmt.Errorf("-f %w", err)
	}
	for _, part := range files.Unjudged {
		e.app.logf("not applying %s: the policy leaves it to somebody else", part)
	}
	for _, line := range report.LeftOut(files.Skipped) {
		e.app.logf("not applying %s", line)
	}
	return manifests, nil
}

// refuseOverwriting covers the files that no flag names: arguments, and those in a folder.
func (o *outputFlags) refuseOverwriting(manifests []change.Manifest) error {
	for _, file := range o.namedFiles() {
		if slices.ContainsFunc(manifests, func(manifest change.Manifest) bool { return sameFile(file.path, manifest.File) }) {
			return fmt.Errorf("--%s %s would overwrite a file of the change", file.format, file.path)
		}
	}
	return nil
}
