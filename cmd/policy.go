package cmd

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/pflag"

	"example.com/flightgate/checks"
)

// policyFlags choose the checks and how their findings are judged.
type policyFlags struct {
	only, skip []string
	strict     bool
}

func (p *policyFlags) addFlags(flags *pflag.FlagSet) {
	flags.StringSliceVar(&p.only, "only", nil, "Run only these checks")
	flags.StringSliceVar(&p.skip, "skip", nil, "Do not run these checks")
	flags.BoolVar(&p.strict, "strict", false, "Treat a warning as a no-go")
}

// narrowed reports whether the flags switch a check off.
func (p *policyFlags) narrowed() bool { return len(p.only)+len(p.skip) > 0 }

func (p *policyFlags) runner(_ context.Context, a *app, _ bool) (*checks.Runner, error) {
	runner := &checks.Runner{Checks: a.catalog, Off: map[string]string{}, Settings: checks.DefaultSettings(), Strict: p.strict, Tool: version}
	for _, id := range slices.Concat(p.only, p.skip) {
		if !slices.ContainsFunc(runner.Checks, func(check checks.Check) bool { return check.ID == id }) {
			return nil, fmt.Errorf("there is no check %q", id)
		}
	}
	for _, check := range runner.Checks {
		if slices.Contains(p.skip, check.ID) {
			runner.Off[check.ID] = "switched off by --skip"
		} else if len(p.only) > 0 && !slices.Contains(p.only, check.ID) {
			runner.Off[check.ID] = "switched off by --only"
		}
	}
	return runner, nil
}
