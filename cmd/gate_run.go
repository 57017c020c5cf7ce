package cmd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/pflag"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/report"
)

// gateRun is what `gate` and `rollout` share: their flags, and how they end.
type gateRun struct {
	evaluator
	pools     []string
	to, image string
	keeper    keeperFlags
	output    outputFlags
	store     storeFlags
	// allowNotRecommended accepts the risks of the release.
	allowNotRecommended bool
	// judgesNothing is set for a command that has no flags for checks or reports.
	judgesNothing bool
}

func (g *gateRun) addFlags(flags *pflag.FlagSet) {
	g.keeper.addFlags(flags)
	g.evaluator.addFlags(flags)
	g.output.addFlags(flags)
	g.store.addFlags(flags)
}

func (g *gateRun) addImageFlag(flags *pflag.FlagSet) {
	flags.StringVar(&g.image, "to-image", "", "The release of --to by `digest`, for a cluster that is offered no updates")
}

// start refuses a wrong call before anything is read from the cluster or written to it.
func (g *gateRun) start(ctx context.Context) (*gate.Keeper, error) {
	var err error
	if g.to, err = parseTarget(g.to, g.allowNotRecommended); err != nil {
		return nil, err
	}
	if g.image != "" && g.to == "" {
		return nil, errors.New("--to-image needs --to")
	}
	if g.judgesNothing {
		if g.output.format != "text" && g.output.format != "json" {
			return nil, fmt.Errorf("--output %q: want text or json", g.output.format)
		}
		return g.keeper.keeper(g.app)
	}
	if err := cmp.Or(gate.ValidateImage(g.image), g.keeper.validate(&g.evaluator), g.output.validate()); err != nil {
		return nil, err
	}
	if err := cmp.Or(g.prepare(ctx), g.output.checkWritable()); err != nil {
		return nil, err
	}
	return g.keeper.keeper(g.app)
}

// conclude writes the reports and then the document, which holds result, and exits by the last verdict.
func (g *gateRun) conclude(ctx context.Context, result *gate.Result, document any, failure error) error {
	if errors.Is(failure, gate.ErrWrongCall) {
		return failure
	}
	result.Annotate()
	last := result.Report
	if failure != nil {
		result.Message = failure.Error()
	}
	if last == nil {
		last = g.unjudged(ctx, result.Message)
	}
	if failure != nil {
		last.Fail(failure)
		if last.Verdict = checks.Incomplete; errors.Is(failure, gate.ErrRefused) {
			last.Verdict = checks.NoGo
		}
	}
	// A run that had nothing to do leaves the stored report of the last that had.
	if result.DryRun || result.Report == nil && failure == nil {
		g.store.name = ""
	}
	g.store.save(ctx, g.app, last)
	err := g.print(result, document, last)
	if err == nil && failure != nil && !g.printsText() {
		g.app.logf("%v", failure)
	}
	return cmp.Or(err, exitBy(last.Verdict))
}

// unjudged is the report of a run that needed no check, for whoever expects a file.
func (g *gateRun) unjudged(ctx context.Context, why string) *checks.Report {
	runner := checks.Runner{Checks: g.app.catalog, Off: map[string]string{}, Tool: version}
	for _, check := range runner.Checks {
		runner.Off[check.ID] = strings.TrimSuffix("no check ran: "+why, ": ")
	}
	scope := checks.Scope{Phase: checks.Pre, Pools: g.pools, To: g.to}
	skipped, _ := runner.Run(ctx, cluster.NewBuilder().Build("", time.Now()), checks.Request{Scope: scope}) // No check runs, so none fails.
	skipped.Inventory = nil
	return skipped
}

func (g *gateRun) printsText() bool { return g.output.format == "text" || g.output.format == "wide" }

func (g *gateRun) print(result *gate.Result, document any, last *checks.Report) error {
	text := g.printsText()
	destination := *g.app
	if g.output.format == "json" || text && result.Report == nil {
		destination.stdout = io.Discard
	}
	failure := g.output.write(&destination, last)
	if result.Report != nil || last.Verdict != checks.Go {
		result.Verdict = last.Verdict
	}
	if result.Message == "" {
		result.Message = describeChange(result)
	}
	switch {
	case g.output.format == "json":
		return cmp.Or(failure, incomplete(report.JSON(g.app.stdout, document)))
	case !text:
		return failure
	case result.Report == nil && result.DryRun:
		failure = cmp.Or(failure, incomplete(printGates(g.app.stdout, result.Before)))
	case result.Report == nil:
		failure = cmp.Or(failure, incomplete(printGates(g.app.stdout, result.After)))
	}
	g.app.logf("%s", result.Message)
	return failure
}

func describeChange(result *gate.Result) string {
	verb := "is"
	if result.DryRun {
		verb = "would be"
	}
	var states []string
	for _, g := range result.After {
		states = append(states, fmt.Sprintf("%s %s %s", g, verb, g.State))
	}
	switch {
	case !result.Changed:
		return "no gate was changed"
	case result.DryRun:
		return "dry run: " + checks.List(states)
	}
	return checks.List(states)
}

func printGates(w io.Writer, gates []gate.Gate) error {
	if len(gates) == 0 {
		return nil
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	row := func(cells ...string) {
		for i := range cells {
			cells[i] = cmp.Or(report.Safe(cells[i]), "-")
		}
		_, _ = fmt.Fprintln(table, strings.Join(cells, "\t")) // Flush reports a failed write.
	}
	row("NAME", "GATE", "PAUSED", "PENDING", "OWNER", "BY", "AGE", "REASON")
	for _, g := range gates {
		name, paused, pending, age := "clusterversion", "", "", ""
		if g.IsPool() {
			name, paused, pending = g.Object.Name, describePause(g), checks.Count(g.PendingNodes, "node")
		}
		if !g.Since.IsZero() {
			age = checks.Duration(max(0, time.Since(g.Since)))
		}
		row(name, describeState(g), paused, pending, g.Owner, g.By, age, g.Reason)
	}
	return table.Flush()
}

func describeState(g gate.Gate) string {
	switch {
	case g.Forced() && !g.ForcedUntil.IsZero():
		return "forced for " + checks.Duration(time.Until(g.ForcedUntil))
	case g.Forced():
		return "forced"
	case g.State == gate.Open && !g.IsPool() && g.Target != "":
		return "open to " + g.Target
	}
	return string(g.State)
}

func describePause(g gate.Gate) string {
	switch {
	case g.PausedByGate:
		return "by the gate"
	case g.Paused:
		return "by another"
	case g.State == gate.Closed:
		return "no: not held"
	}
	return "no"
}
