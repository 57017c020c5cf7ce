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
	runner.Checks = slices.Clone(runner.Checks)
	idle := 0
	for i, check := range runner.Checks {
		if check.Lints {
			runner.Checks[i] = overEach(&predictions, check)
			continue
		}
		runner.Checks[i] = skipping(check, needsCluster)
		delete(runner.Off, check.ID)
		idle++
	}
	if idle+len(runner.Off) == len(runner.Checks) {
		return nil, errors.New("every check that needs no cluster is switched off, so there would be nothing to judge by")
	}
	judge := func(clusters [][]change.Manifest, unjudged []change.Unjudged) *checks.Report {
		predictions = nil
		for _, manifests := range clusters {
			predictions = append(predictions, change.PredictAlone(mco.ReleaseOf(release), manifests))
		}
		// The report already says which checks failed.
		report, _ := runner.Run(ctx, cluster.NewBuilder().Build("", time.Now()), checks.Request{Scope: checks.Scope{Phase: checks.Lint}, Change: change.Set{Unjudged: unjudged}})
		return report
	}
	report := judge(files.PerCluster, files.Unjudged)
	if len(files.Before) > 0 {
		dropOldFindings(report, judge(files.Before, nil), files.Apply)
	}
	report.Cluster.Version = cmp.Or(release, mco.ReleaseOf("").String())
	report.Change = &change.Summary{Pools: []change.PoolSummary{}, Unjudged: files.Unjudged, Skipped: files.Skipped}
	for _, manifest := range files.Apply {
		report.Change.Objects = append(report.Change.Objects, change.ObjectSummary{Object: manifest.Ref(), Location: manifest.Location()})
	}
	for _, ref := range files.Delete {
		report.Change.Objects = append(report.Change.Objects, change.ObjectSummary{Object: ref, Deleted: true})
	}
	p.Source.annotate(report)
	return report, nil
}

// dropOldFindings keeps a finding on an unchanged object only if the change brings it about, as by deleting the script that a unit runs.
func dropOldFindings(report, before *checks.Report, changed []change.Manifest) {
	old := map[string]bool{}
	for _, finding := range before.Findings() {
		old[finding.ID] = true
	}
	for i := range report.Checks {
		report.Checks[i].Findings = slices.DeleteFunc(report.Checks[i].Findings, func(finding checks.Finding) bool {
			return old[finding.ID] && !slices.ContainsFunc(changed, func(manifest change.Manifest) bool { return manifest.Ref() == finding.Object })
		})
	}
	report.Verdict = ""
	report.Conclude()
}

// overEach runs a check on each cluster's change, and asks for no evidence.
func overEach(predictions *[]*change.Prediction, check checks.Check) checks.Check {
	run := check.Run
	check.Subject, check.Requires, check.Uses = nil, nil, nil
	check.Run = func(pass *checks.Pass) (err error) {
		for _, pass.Prediction = range *predictions {
			err = errors.Join(err, run(pass))
		}
		return err
	}
	return check
}
