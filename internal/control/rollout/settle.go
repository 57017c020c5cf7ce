package rollout

import (
	"context"
	"slices"
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/findings"
	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/kube"
)

// recheckInterval is the time between checks while something is expected to heal.
func (t Timing) recheckInterval() time.Duration { return max(t.Poll, t.CheckInterval/4) }

// settle evaluates until all is well, or the settling time is over.
func (r *Runner) settle(ctx context.Context, request checks.Request, evaluate checks.Evaluator) (checks.Evaluation, error) {
	for started, told := time.Now(), false; ; told = true {
		evaluation, err := evaluate(ctx, request)
		if err != nil {
			return evaluation, err
		}
		report := evaluation.Report
		if report.Verdict == checks.Go && len(unsettled(report)) == 0 || time.Since(started) >= r.Settle {
			return evaluation, nil
		}
		if !told {
			r.Logf("%s so far; things have %s to settle", gate.Summary(report), r.Settle)
		}
		if err := kube.Sleep(ctx, r.recheckInterval()); err != nil {
			return evaluation, err
		}
	}
}

// unsettled lists the findings that are either the last trace of a reboot or the first of a fault: new warnings,
// and CNI pods that are still within their grace period. Only time tells which.
func unsettled(report *checks.Report) (ids []string) {
	for check, finding := range report.Findings() {
		passing := slices.Contains(findings.Settling, check)
		if passing && finding.Severity == checks.Warn && finding.Baseline == checks.New || findings.CNIStarting.Is(check, finding) {
			ids = append(ids, finding.ID)
		}
	}
	return ids
}

// standstill measures how long nothing has moved.
type standstill struct{ since time.Time }

// exceeds takes one observation, and reports whether the standstill has outlasted a limit.
func (s *standstill) exceeds(limit time.Duration, moving bool) bool {
	if moving || s.since.IsZero() {
		s.since = time.Now()
		return false
	}
	return time.Since(s.since) > limit
}
