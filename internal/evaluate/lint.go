package evaluate

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/change/read"
	"example.com/flightgate/internal/mco"
)

const needsCluster = "needs a cluster"

// Lint judges a change with no cluster, as on a release such as 4.18, or on the usual one if that is "".
func Lint(ctx context.Context, env Env, p *Policy, files read.Files, release string) (*checks.Report, error) {
	config, err := p.Source.Load(ctx, env)
	if err != nil {
		return nil, err
	}
	runner, err := p.runnerOf(env, config)
	if err != nil {
		return nil, err
	}
	var predictions []*change.Prediction
	for _, manifests := range files.PerCluster() {
		predictions = append(predictions, change.PredictAlone(mco.ReleaseOf(release), manifests))
	}
	runner.Checks = slices.Clone(runner.Checks)
	idle := 0
	for i, check := range runner.Checks {
		if check.Lints {
			runner.Checks[i] = overEach(predictions, check)
			continue
		}
		runner.Checks[i] = skipping(check, needsCluster)
		delete(runner.Off, check.ID)
		idle++
	}
	if idle+len(runner.Off) == len(runner.Checks) {
		return nil, errors.New("every check that needs no cluster is switched off, so there would be nothing to judge by")
	}
	// The report already says which checks failed.
	report, _ := runner.Run(ctx, cluster.NewBuilder().Build("", time.Now()), checks.Request{Scope: checks.Scope{Phase: checks.Lint}, Change: change.Set{Unjudged: files.Unjudged}})
	report.Cluster.Version = cmp.Or(release, mco.ReleaseOf("").String())
	report.Change = &change.Summary{Pools: []change.PoolSummary{}, Unjudged: files.Unjudged, Skipped: files.Skipped}
	for _, manifest := range files.Apply {
		report.Change.Objects = append(report.Change.Objects, change.ObjectSummary{Object: manifest.Ref(), Location: manifest.Location()})
	}
	p.Source.annotate(report)
	return report, nil
}

// overEach runs a check on each cluster's change, and asks for no evidence.
func overEach(predictions []*change.Prediction, check checks.Check) checks.Check {
	run := check.Run
	check.Subject, check.Requires, check.Uses = nil, nil, nil
	check.Run = func(pass *checks.Pass) (err error) {
		for _, pass.Prediction = range predictions {
			err = errors.Join(err, run(pass))
		}
		return err
	}
	return check
}
