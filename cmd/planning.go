package cmd

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"time"

	"github.com/spf13/pflag"

	"example.com/flightgate/checks"
)

// planningFlags ask a pre-flight about the maintenance window.
type planningFlags struct {
	window         time.Duration
	maxUnavailable string
	holdWorkers    bool
	flags          *pflag.FlagSet
}

var numberOrPercentage = regexp.MustCompile(`^([1-9]\d{0,5}|([1-9]\d?|100)%)$`)

func (p *planningFlags) addFlags(flags *pflag.FlagSet) {
	p.flags = flags
	flags.DurationVar(&p.window, "window", 0, "Block unless the rollout fits a maintenance window this long, and compare values of maxUnavailable")
	flags.StringVar(&p.maxUnavailable, "max-unavailable", "", "Judge as if the pools outside the control plane had this `number` or percentage")
	flags.BoolVar(&p.holdWorkers, "hold-workers", false, "With --to, plan only the control plane; the target may then be the next EUS release")
}

// apply refuses a wrong call, and completes the scope.
func (p *planningFlags) apply(scope *checks.Scope, gate bool) error {
	switch {
	case p.flags == nil:
		return nil
	case p.flags.Changed("window") && p.window < time.Second:
		return fmt.Errorf("--window %s: want a length of time, such as 4h", p.window)
	case p.flags.Changed("max-unavailable") && !numberOrPercentage.MatchString(p.maxUnavailable):
		return fmt.Errorf("--max-unavailable %q: want a number from 1, or a percentage such as 10%%", p.maxUnavailable)
	case p.maxUnavailable != "" && gate:
		return errors.New("--max-unavailable only asks what if, so it cannot be used with --gate")
	case p.holdWorkers && scope.To == "":
		return errors.New("--hold-workers needs --to")
	case p.holdWorkers && gate:
		return errors.New("--gate would open the workers' gates, so it cannot be used with --hold-workers; `flightgate rollout --hold-workers` holds them")
	case p.holdWorkers && (len(scope.Pools) > 0 || p.maxUnavailable != ""):
		return errors.New("--hold-workers plans the control plane alone, so it cannot be used with --pool or --max-unavailable")
	}
	scope.WindowSeconds, scope.MaxUnavailable, scope.HoldWorkers = int(p.window.Seconds()), p.maxUnavailable, p.holdWorkers
	scope.CompareWidths = p.window > 0 || p.maxUnavailable != ""
	return nil
}

// validateChecks refuses a window that no check would judge.
func (p *planningFlags) validateChecks(runner *checks.Runner) error {
	if why := runner.Off["drain"]; p.window > 0 && why != "" {
		return fmt.Errorf("--window needs the check drain, which is %s", why)
	}
	return nil
}

// writesHTML reports whether a page is asked for, which shows the widths in any case.
func (o *outputFlags) writesHTML() bool {
	return o.format == "html" || slices.ContainsFunc(o.files, func(file *outputFile) bool { return file.format == "html" && file.path != "" })
}
