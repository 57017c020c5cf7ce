package evaluate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/policy"
)

// Policy chooses the checks and how their findings are judged.
type Policy struct {
	Source PolicySource
	// Only and Skip hold check IDs.
	Only, Skip []string
	Strict     bool

	webhook policy.Webhook
}

// WebhookURL is that of the policy as it was last read, or "".
func (p *Policy) WebhookURL() (string, error) { return p.webhook.URL() }

// Narrowed reports whether --only or --skip switches a check off.
func (p *Policy) Narrowed() bool { return len(p.Only)+len(p.Skip) > 0 }

// runner reads a policy file and validates Only and Skip. It reads a policy in the cluster only if they name a check that is not known yet.
func (p *Policy) runner(ctx context.Context, env Env, live bool) (*checks.Runner, error) {
	config, err := p.Source.open(env, live)
	if err != nil {
		return nil, err
	}
	if p.unknownID(config) != nil {
		fromCluster, err := p.Source.reread(ctx, env)
		if err != nil {
			return nil, err
		}
		config = cmp.Or(fromCluster, config)
	}
	return p.runnerOf(env, config)
}

// refresh brings the runner up to date with the policy in the cluster, so that a long rollout or the guard sees an edit.
func (p *Policy) refresh(ctx context.Context, env Env, runner *checks.Runner) error {
	config, err := p.Source.reread(ctx, env)
	if err != nil || config == nil {
		return err
	}
	fresh, err := p.runnerOf(env, config)
	if err != nil {
		p.Source.forget()
		return err
	}
	*runner = *fresh
	return nil
}

func (p *Policy) unknownID(config *policy.Config) error {
	ids := policy.IDs(config.Checks)
	for i, id := range slices.Concat(p.Only, p.Skip) {
		flag := "--only"
		if i >= len(p.Only) {
			flag = "--skip"
		}
		if !slices.Contains(ids, id) {
			return fmt.Errorf("%s: there is no check %q; %s", flag, id, policy.Suggest(id, ids))
		}
	}
	return nil
}

func (p *Policy) runnerOf(env Env, config *policy.Config) (*checks.Runner, error) {
	if err := p.unknownID(config); err != nil {
		return nil, errors.Join(err, p.Source.readErr)
	}
	runner := &checks.Runner{
		Checks: config.Checks, Off: map[string]string{}, Settings: config.Settings, Policy: config.Policy,
		Strict: p.Strict || config.Strict, Tool: env.Version,
	}
	for _, check := range runner.Checks {
		switch {
		case slices.Contains(p.Skip, check.ID):
			runner.Off[check.ID] = "--skip"
		case slices.Contains(p.Only, check.ID):
		case len(p.Only) > 0:
			runner.Off[check.ID] = "--only"
		case slices.Contains(config.Skip, check.ID):
			runner.Off[check.ID] = "the policy"
		}
	}
	if len(runner.Off) == len(runner.Checks) {
		return nil, errors.New("every check is switched off, so there would be nothing to judge by")
	}
	p.webhook = config.Webhook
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
