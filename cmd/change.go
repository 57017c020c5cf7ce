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
	read.Options
	diff bool
}

func (c *changeFlags) addFlags(flags *pflag.FlagSet) {
	flags.StringArrayVarP(&c.Paths, "filename", "f", nil, "Judge the cluster as it would be with the objects of this `file`, folder or overlay, or - for standard input; repeat for more")
	addBaseFlags(flags, &c.Options)
	addDeleteFlag(flags, &c.Options)
	flags.BoolVar(&c.diff, "diff", false, "Show the text of the files and units that differ, except keys and files that are not world-readable")
}

// addBaseFlags adds the flags that say which part of the files is the change.
func addBaseFlags(flags *pflag.FlagSet, options *read.Options) {
	flags.StringArrayVar(&options.Base, "base", nil, "The same files before the change, at this `path`: what is gone is deleted, and what is the same is left out; repeat for more")
	flags.StringVar(&options.Since, "since", "", "Take the files before the change from this `revision` in Git")
	flags.StringArrayVar(&options.Exclude, "exclude", nil, "Do not read the files and folders that match this `glob`; repeat for more")
}

func addDeleteFlag(flags *pflag.FlagSet, options *read.Options) {
	flags.StringArrayVar(&options.Delete, "delete", nil, "The change deletes this object, given as `KIND/NAME`; repeat for more")
}

// refuseEmptySince catches a pipeline's variable that is not set, with which every deletion would go unseen.
func refuseEmptySince(flags *pflag.FlagSet, options read.Options) error {
	if flags.Changed("since") && options.Since == "" {
		return errors.New(`--since "": want a revision, such as origin/main`)
	}
	return nil
}

func namesChange(options read.Options) bool { return len(options.Paths)+len(options.Delete) > 0 }

// readUnder reads a change by a policy's settings.
func (a *app) readUnder(ctx context.Context, settings checks.Settings, options read.Options) (read.Files, error) {
	options.Stdin, options.Exclude, options.ManagedElsewhere = a.stdin, slices.Concat(options.Exclude, settings.Exclude), settings.ManagedElsewhere
	return read.Read(ctx, options)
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
	if namesChange(f.change.Options) && f.gate.gate {
		return read.Files{}, errors.New("--gate would open for what is rendered now, and -f judges something else; `flightgate rollout -f` judges, applies and gates a change")
	}
	if slices.Contains(slices.Concat(f.change.Paths, f.change.Base), "-") && slices.Contains(f.source.Dumps, "-") {
		return read.Files{}, errors.New("-f and --from cannot both read standard input")
	}
	// The evaluation reports a policy that cannot be read.
	settings, _ := f.settingsFor(ctx, f.change.Options)
	files, err := f.readFiles(ctx, settings, f.change.Options)
	return files, cmp.Or(err, f.output.refuseOverwriting(files.Apply))
}

// settingsFor reads the policy ahead of the files, since it says which of them count.
func (e *evaluator) settingsFor(ctx context.Context, options read.Options) (checks.Settings, error) {
	if len(options.Paths) == 0 {
		return checks.Settings{}, nil
	}
	ctx, cancel := context.WithTimeout(ctx, e.Timeout)
	defer cancel()
	settings, err := e.Policy.Source.Preview(ctx, e.app.env(), e.source.Live())
	e.ReadWithoutPolicy = err != nil
	return settings, err
}

func (e *evaluator) readFiles(ctx context.Context, settings checks.Settings, options read.Options) (read.Files, error) {
	if err := refuseEmptySince(e.flags, options); err != nil {
		return read.Files{}, err
	}
	files, err := e.app.readUnder(ctx, settings, options)
	e.Unjudged, e.Skipped = files.Unjudged, files.Skipped
	return files, err
}

// readApplicable also logs what it skips, since a run that resumes or has nothing to do has no pre-flight to say so.
func (e *evaluator) readApplicable(ctx context.Context, options read.Options) (change.Set, error) {
	settings, unreadPolicy := e.settingsFor(ctx, options)
	files, err := e.readFiles(ctx, settings, options)
	if err != nil {
		return change.Set{}, err
	}
	files.Set = files.ForRollout()
	e.Unjudged = files.Unjudged
	manifests, err := files.Applicable(settings)
	if err != nil && unreadPolicy != nil {
		return change.Set{}, fmt.Errorf("-f %w\nThe policy may allow that, but: %s", err, unreadPolicy.Error())
	} else if err != nil {
		return change.Set{}, fmt.Errorf("-f %w", err)
	}
	for _, part := range files.Unjudged {
		e.app.logf("not applying %s: the policy leaves it to somebody else", part)
	}
	if line := report.LeftOut(files.Skipped); line != "" {
		e.app.logf("not applying %s", line)
	}
	if files.Idle {
		e.app.logf("nothing in the files is a change, so only what is pending rolls")
	}
	return change.Set{Apply: manifests, Delete: files.Delete}, nil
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
