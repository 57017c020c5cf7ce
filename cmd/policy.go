package cmd

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/policy"
)

// policyFlags choose the checks and how their findings are judged.
type policyFlags struct {
	source     policySource
	only, skip []string
	strict     bool
}

func (p *policyFlags) addFlags(flags *pflag.FlagSet) {
	p.source.addFlags(flags)
	flags.StringSliceVar(&p.only, "only", nil, "Run only these checks")
	flags.StringSliceVar(&p.skip, "skip", nil, "Do not run these checks")
	flags.BoolVar(&p.strict, "strict", false, "Treat a warning as a no-go")
}

// narrowed reports whether the flags switch a check off.
func (p *policyFlags) narrowed() bool { return len(p.only)+len(p.skip) > 0 }

// runner validates the flags and reads a policy file. A policy in the cluster is left to refresh, unless the flags name one of its checks.
func (p *policyFlags) runner(ctx context.Context, a *app, live bool) (*checks.Runner, error) {
	config, err := p.source.open(a, live)
	if err != nil {
		return nil, err
	}
	if p.unknownID(config) != nil {
		fromCluster, err := p.source.reread(ctx, a)
		if err != nil {
			return nil, err
		} else if fromCluster != nil {
			config = fromCluster
		}
	}
	return p.runnerOf(config)
}

// refresh brings the runner up to date with the policy in the cluster, so that a long rollout or the guard sees an edit.
func (p *policyFlags) refresh(ctx context.Context, a *app, runner *checks.Runner) error {
	config, err := p.source.reread(ctx, a)
	if err != nil || config == nil {
		return err
	}
	fresh, err := p.runnerOf(config)
	if err != nil {
		p.source.forget()
		return err
	}
	*runner = *fresh
	return nil
}

func (p *policyFlags) unknownID(config *policy.Config) error {
	ids := policy.IDs(config.Checks)
	for i, id := range slices.Concat(p.only, p.skip) {
		flag := "--only"
		if i >= len(p.only) {
			flag = "--skip"
		}
		if !slices.Contains(ids, id) {
			return fmt.Errorf("%s: there is no check %q; %s", flag, id, policy.Suggest(id, ids))
		}
	}
	return nil
}

func (p *policyFlags) runnerOf(config *policy.Config) (*checks.Runner, error) {
	if err := p.unknownID(config); err != nil {
		return nil, errors.Join(err, p.source.unread)
	}
	runner := &checks.Runner{
		Checks: config.Checks, Off: map[string]string{}, Settings: config.Settings, Policy: config.Policy,
		Strict: p.strict || config.Strict, Tool: version,
	}
	for _, check := range runner.Checks {
		switch {
		case slices.Contains(p.skip, check.ID):
			runner.Off[check.ID] = "switched off by --skip"
		case slices.Contains(p.only, check.ID):
		case len(p.only) > 0:
			runner.Off[check.ID] = "switched off by --only"
		case slices.Contains(config.Skip, check.ID):
			runner.Off[check.ID] = "switched off by the policy"
		}
	}
	if len(runner.Off) == len(runner.Checks) {
		return nil, errors.New("every check is switched off, so there would be nothing to judge by")
	}
	return runner, nil
}

// validateCatalog refuses a check given to Main that cannot run, or whose ID is taken.
func validateCatalog(catalog []checks.Check) error {
	ids := policy.IDs(catalog)
	for i, check := range catalog {
		if check.ID == "" || check.Run == nil {
			return fmt.Errorf("this program has a check, %q, that lacks an ID or a Run", check.ID)
		}
		if slices.Index(ids, check.ID) < i {
			return fmt.Errorf("this program has two checks named %q", check.ID)
		}
	}
	return nil
}
