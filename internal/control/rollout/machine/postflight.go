package machine

import (
	"slices"
	"time"

	"example.com/flightgate/checks"
)

// postflightStep lets things settle. If they do not, the gates stay closed and the record stays, whichever way the nodes have gone.
type postflightStep struct {
	// checked is when the checks last ended.
	began, checked time.Time
}

func (s postflightStep) clone() step { return &s }

func (s *postflightStep) run(c *call) {
	record, evaluation := &c.Record, c.Evaluation
	if c.rerender() || c.stopAtLoss() || !c.secure("the post-flight is running") {
		return
	}
	if !record.Aborting && slices.ContainsFunc(c.pools, (*Pool).pending) {
		c.goTo(Check)
		return
	}
	if evaluation == nil {
		if c.Now.Sub(s.checked) >= c.Timing.RecheckInterval() {
			c.evaluate(s.scope(c))
		}
		return
	}
	first := s.checked.IsZero()
	s.checked = c.Now
	settled := evaluation.passed() && len(Unsettled(evaluation.Report)) == 0
	switch {
	case !settled && c.Now.Sub(s.began) < c.Timing.Settle:
		if first {
			c.logf("%s so far; things have %s to settle", evaluation.summary(), c.Timing.Settle)
		}
	case evaluation.passed():
		c.goTo(Finish)
	case record.Aborting || len(record.Returning) > 0 || allForced(c.pools):
		c.hold(c.pools, evaluation.summary())
		c.stop(evaluation, "%s, after every node has arrived: fix that and run the same command, or drop the rollout with `%s`", evaluation.summary(), record.releaseCommand())
	default:
		c.hold(c.pools, evaluation.summary())
		c.stop(evaluation, "%s, after every node has arrived: %s", evaluation.summary(), c.Record.waysOn())
	}
}

func (s *postflightStep) scope(c *call) checks.Scope {
	scope := checks.Scope{Phase: checks.Post, To: c.Record.To, Held: c.Record.notExpected(c.Cluster)}
	if c.Record.To == "" {
		scope.Pools = c.Record.Pools
	}
	if c.Record.Aborting {
		scope.Held = union(scope.Held, namesOf(where(c.pools, (*Pool).pending)))
	}
	return scope
}
