package evaluate

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/machineconfig"
	"example.com/flightgate/internal/evidence/change"
	"example.com/flightgate/internal/mco"
)

const needsCluster = "needs a cluster"

// Lint judges a change with no cluster, as on a release such as 4.18, or on the usual one if that is "".
func Lint(ctx context.Context, env Env, p *Policy, files change.Change, release string) (*checks.Report, error) {
	config, err := p.Source.Load(ctx, env)
	if err != nil {
		return nil, err
	}
	runner, err := p.runnerOf(env, config)
	if err != nil {
		return nil, err
	}
	empty := cluster.NewBuilder().Build("", time.Now())
	runner.Checks = slices.Clone(runner.Checks)
	idle := 0
	for i, check := range runner.Checks {
		switch {
		case check.ID == machineconfig.Check.ID:
			runner.Checks[i] = lintEach(files.PerCluster(), release)
		case slices.Contains(config.ChangeRules, check.ID):
			runner.Checks[i].Run = func(pass *checks.Pass) error {
				pass.Snapshot = empty.WithChange(files.Manifests)
				return check.Run(pass)
			}
		default:
			runner.Checks[i] = skipping(check, needsCluster)
			delete(runner.Off, check.ID)
			idle++
		}
	}
	if idle+len(runner.Off) == len(runner.Checks) {
		return nil, errors.New("every check that needs no cluster is switched off, so there would be nothing to judge by")
	}
	// The report already says which checks failed.
	report, _ := runner.Run(ctx, empty, checks.Request{Scope: checks.Scope{Phase: checks.Lint}, Unjudged: files.Unjudged})
	report.Cluster.Version = cmp.Or(release, mco.ReleaseOf("").String())
	report.Change = &checks.Change{Pools: []checks.PoolChange{}, Unjudged: files.Unjudged, Skipped: files.Skipped}
	for _, manifest := range files.Manifests {
		object := cluster.Ref{Kind: manifest.GetKind(), Name: manifest.GetName()}
		report.Change.Objects = append(report.Change.Objects, checks.ChangeObject{Object: object, Location: checks.LocationOf(manifest)})
	}
	p.Source.annotate(report)
	return report, nil
}

func lintEach(changes [][]cluster.Manifest, release string) checks.Check {
	check := machineconfig.Lint(nil, release)
	check.Run = func(pass *checks.Pass) (err error) {
		for _, manifests := range changes {
			err = errors.Join(err, machineconfig.Lint(manifests, release).Run(pass))
		}
		return err
	}
	return check
}
