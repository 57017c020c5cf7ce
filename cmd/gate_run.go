package cmd

import (
	"cmp"
	"context"
	"errors"
	"io"
	"strings"

	"github.com/spf13/pflag"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/evaluate"
	"example.com/flightgate/internal/redact"
	"example.com/flightgate/internal/report"
)

// gateRun is what `gate` and `rollout` share: their flags, and how they end.
type gateRun struct {
	evaluator
	pools     []string
	to, image string
	actor     actorFlags
	output    outputFlags
	store     storeFlags
	// allowNotRecommended accepts the risks of the release.
	allowNotRecommended bool
	// runsNoChecks is set for a command that has no flags for checks, and so reads no policy.
	runsNoChecks bool
}

func (g *gateRun) addFlags(flags *pflag.FlagSet) {
	g.actor.addFlags(flags)
	if !g.runsNoChecks {
		g.evaluator.addFlags(flags)
	}
	g.output.addFlags(flags)
	g.store.addFlags(flags)
}

const toImageUsage = "The release of --to by `digest`, for a cluster that is offered no updates"

func (g *gateRun) addImageFlag(flags *pflag.FlagSet) {
	flags.StringVar(&g.image, "to-image", "", toImageUsage)
}

// start refuses a wrong call before anything is read from the cluster or written to it.
func (g *gateRun) start(ctx context.Context) (*gate.Client, error) {
	var err error
	if g.to, err = parseTarget(g.to, g.allowNotRecommended); err != nil {
		return nil, err
	}
	if g.image != "" && g.to == "" {
		return nil, errors.New("--to-image needs --to")
	}
	if err := cmp.Or(gate.ValidateImage(g.image), g.actor.validate(&g.evaluator), g.output.validate()); err != nil {
		return nil, err
	}
	g.NodeFacts.ReleaseImage = g.image
	if !g.runsNoChecks {
		err = g.prepare(ctx)
	}
	if err := cmp.Or(err, g.output.checkWritable()); err != nil {
		return nil, err
	}
	return g.actor.gateClient(g.app)
}

// conclude writes the reports and then the document, which holds result, and exits by the last verdict.
func (g *gateRun) conclude(ctx context.Context, result *gate.Result, document any, failure error) error {
	if errors.Is(failure, gate.ErrUsage) {
		return failure
	}
	last := result.Conclude(failure, func(why string) *checks.Report {
		return evaluate.Skipped(ctx, g.app.env(), checks.Scope{Phase: checks.Pre, Pools: g.pools, To: g.to}, why)
	})
	// A run with nothing to do does not overwrite the stored report.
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

func (g *gateRun) printsText() bool { return g.output.format == "text" || g.output.format == "wide" }

func (g *gateRun) print(result *gate.Result, document any, last *checks.Report) error {
	text := g.printsText()
	destination := *g.app
	if g.output.format == "json" || text && result.Report == nil {
		destination.stdout = io.Discard
	}
	failure := g.output.write(&destination, last)
	result.AdoptVerdict(last)
	if result.Message == "" {
		result.Message = report.GateChanges(result)
	}
	switch {
	case g.output.format == "json":
		target := g.app.target()
		result.Message, result.Report = target.Commands(result.Message), target.Report(result.Report)
		return cmp.Or(failure, incomplete(report.JSON(g.app.stdout, redact.Value(document))))
	case !text:
		return failure
	case result.Report == nil && result.DryRun:
		failure = cmp.Or(failure, incomplete(report.GateTable(g.app.stdout, result.Before)))
	case result.Report == nil:
		failure = cmp.Or(failure, incomplete(report.GateTable(g.app.stdout, result.After)))
	}
	for line := range strings.SplitSeq(result.Message, "\n") {
		g.app.logf("%s", line)
	}
	return failure
}
