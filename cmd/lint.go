package cmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	utilversion "k8s.io/apimachinery/pkg/util/version"

	"example.com/flightgate/internal/change/read"
	"example.com/flightgate/internal/evaluate"
	"example.com/flightgate/internal/mco"
)

// lintRun is one run of `lint`.
type lintRun struct {
	app     *app
	input   read.Options
	release string
	policy  evaluate.Policy
	output  outputFlags
}

func newLintCommand(a *app) *cobra.Command {
	l := &lintRun{app: a, input: read.Options{ManyClusters: true}}
	command := &cobra.Command{
		Use:   "lint FILE...",
		Short: "Check MachineConfigs and their kin with no cluster",
		Long: `Says what MCO would refuse and what a node would not survive in MachineConfigs, KubeletConfigs, ContainerRuntimeConfigs,
mirror sets and Butane configs. A FILE may be a folder, a kustomize overlay, a whole repository, or - for standard input.
With a cluster, pre -f sees more.`,
		Example: `  flightgate lint examples/change --release 4.18
  flightgate lint examples/change --sarif lint.sarif --junit junit_lint.xml`,
		RunE: func(command *cobra.Command, args []string) error {
			l.input.Paths = append(l.input.Paths, args...)
			if err := cmp.Or(refuseEmptyConfig(command.Flags()), refuseEmptySince(command.Flags(), l.input)); err != nil {
				return err
			}
			if command.Flags().Changed("release") && !isRelease(l.release) {
				return fmt.Errorf("--release %q: want a version of OpenShift, such as 4.18", l.release)
			}
			return l.run(command.Context())
		},
	}
	flags := command.Flags()
	flags.StringArrayVarP(&l.input.Paths, "filename", "f", nil, "The same as a FILE argument")
	addBaseFlags(flags, &l.input)
	flags.StringVar(&l.release, "release", "", "Judge by the rules of this `version` of OpenShift (default "+mco.ReleaseOf("").String()+")")
	flags.BoolVar(&l.input.AllowEmpty, "allow-empty", false, "Pass if the files hold nothing for MCO, as a commit's files may")
	flags.StringVar(&l.policy.Source.Location, "config", "", "The policy `file`, for its waivers, severities and rules on proposed objects")
	flags.BoolVar(&l.policy.Strict, "strict", false, "Treat a warning as a no-go")
	l.output.addFlags(flags)
	return command
}

func isRelease(text string) bool {
	parsed, err := utilversion.ParseGeneric(text)
	return err == nil && parsed.Major() >= 4
}

func (l *lintRun) run(ctx context.Context) error {
	if len(l.input.Paths) == 0 {
		return errors.New("name the files or folders to check, or - for standard input")
	}
	if err := l.output.validate(); err != nil {
		return err
	}
	settings, err := l.policy.Source.Preview(ctx, l.app.env(), false)
	if err != nil {
		return err
	}
	files, err := l.app.readUnder(ctx, settings, l.input)
	if err != nil {
		return err
	}
	if err := l.output.refuseOverwriting(files.Apply); err != nil {
		return err
	}
	report, err := evaluate.Lint(ctx, l.app.env(), &l.policy, files, strings.TrimPrefix(l.release, "v"))
	if err != nil {
		return err
	}
	return cmp.Or(l.output.write(l.app, report), exitBy(report.Verdict))
}
