package cmd

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/kube"
	"example.com/flightgate/internal/report/store"
)

// storeTimeout is well within the Job's grace period, so that an evicted pod still leaves its report.
const storeTimeout = 20 * time.Second

// storeFlags make the report outlive a Job's pod.
type storeFlags struct {
	name           reportName
	terminationLog string
	// tried is the last report that was to be stored, and kept the last that was.
	tried, kept *checks.Report
}

// reportName is checked as its flag is parsed.
type reportName string

func (n *reportName) String() string { return string(*n) }
func (n *reportName) Type() string   { return "name" }

func (n *reportName) Set(text string) error {
	name, err := store.ParseName(text)
	*n = reportName(name)
	return err
}

func (s *storeFlags) addFlags(flags *pflag.FlagSet) {
	flags.Var(&s.name, "store", "Also keep the report in the ConfigMap of this name, in the state namespace")
	flags.StringVar(&s.terminationLog, "termination-log", "", "Also write a summary to this `file`, such as a pod's /dev/termination-log")
}

// save records a failure in the report. It also runs after a signal.
func (s *storeFlags) save(ctx context.Context, a *app, r *checks.Report) {
	s.keep(ctx, a, r)
	footer := ""
	if s.kept == r {
		footer = fmt.Sprintf("the whole report: flightgate report %s --state-namespace %s", s.name, a.stateNamespace)
	}
	if s.terminationLog == "" {
		return
	}
	// The kubelet mounts this file, so it cannot be replaced by a rename. It repeats the report, so its loss changes no verdict.
	if err := os.WriteFile(s.terminationLog, []byte(store.Summary(r, footer)), 0o644); err != nil {
		a.logf("--termination-log: %v", err)
	}
}

// keep also runs before a gate opens, so that no rollout starts without its baseline.
func (s *storeFlags) keep(ctx context.Context, a *app, r *checks.Report) {
	if s.name == "" {
		return
	}
	err := s.write(ctx, a, r)
	switch {
	case err == nil:
		s.kept = r
	case s.tried == r:
		// The first outcome stands. A Job that failed now would be retried in the midst of the rollout.
		a.logf("--store: %v", err)
	default:
		r.Fail(fmt.Errorf("--store: %w", err))
	}
	s.tried = r
}

func (s *storeFlags) write(ctx context.Context, a *app, r *checks.Report) error {
	reports, err := a.reports()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), storeTimeout)
	defer cancel()
	return reports.Save(ctx, string(s.name), r)
}

func (a *app) kubeClient() (*kube.Client, error) {
	config, err := a.restConfig()
	if err != nil {
		return nil, err
	}
	return kube.New(config, a.stateNamespace)
}

func (a *app) reports() (*store.Reports, error) {
	client, err := a.kubeClient()
	if err != nil {
		return nil, err
	}
	return store.New(client), nil
}

// storedReport returns a report's JSON. A name that holds no report is a wrong call, and a cluster that does not answer is not.
func (a *app) storedReport(ctx context.Context, given string) ([]byte, error) {
	name, err := store.ParseName(given)
	if err != nil {
		return nil, fmt.Errorf("%q: %w", given, err)
	}
	reports, err := a.reports()
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	text, err := reports.Load(ctx, name)
	if _, refused := errors.AsType[kube.ContentError](err); refused {
		return nil, err
	}
	return text, incomplete(err)
}

func newReportCommand(a *app) *cobra.Command {
	var output outputFlags
	command := &cobra.Command{
		Use:   "report [NAME]",
		Short: "Show a report that --store kept in the cluster, or list them",
		Example: `  flightgate report
  flightgate report pre-worker -o junit > junit_pre.xml`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if err := output.validate(); err != nil {
				return err
			}
			if len(args) > 0 {
				return showReport(command.Context(), a, args[0], &output)
			}
			if output.format != "text" || len(output.namedFiles()) > 0 {
				return errors.New("name the report to write; `flightgate report` alone lists them")
			}
			return listReports(command.Context(), a)
		},
	}
	output.addFlags(command.Flags())
	return command
}

func showReport(ctx context.Context, a *app, name string, output *outputFlags) error {
	text, err := a.storedReport(ctx, name)
	if err != nil {
		return err
	}
	stored, err := store.Decode(text)
	if err != nil {
		return fmt.Errorf("report %s: %w", name, err)
	}
	return output.write(a, stored)
}

func listReports(ctx context.Context, a *app) error {
	reports, err := a.reports()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	entries, err := reports.List(ctx)
	if err != nil {
		return incomplete(err)
	}
	if len(entries) == 0 {
		a.logf("no report is stored in namespace %s", a.stateNamespace)
	}
	return incomplete(store.WriteList(a.stdout, entries))
}
