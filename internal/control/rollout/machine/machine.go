// Package machine makes every decision of a rollout, and does no I/O. See docs/reference/rollout.md for its states.
//
// Next is level-triggered: it acts on what it observes and not on what it did before, so a run may end between any two
// actions, and observations may come from polls or from watches.
//
// step.go lists the steps. Each is a type that holds its own state. The scripts in ../testdata/traces show whole rollouts.
package machine

import (
	"fmt"
	"slices"
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/gate"
)

const (
	// Freshness is how long after the checks have ended their go may start something.
	Freshness = time.Minute
	// maxEagerCalls bounds the calls in a row without a wait, for when another controller undoes each write.
	maxEagerCalls = 20
)

// State is a rollout's record, and what one run remembers beside it. A run starts with only Record set.
type State struct {
	Record Record
	// Notes holds what the reader of the final report should know.
	Notes []string
	// Recovery holds, for each node that MCO cannot take back, what to do by hand.
	Recovery []string

	phase phase
	// step is the one that the run is at, with all that it remembers.
	step step

	// The rest outlasts a step.

	// considered names the pools that the run looks at before it has a record.
	considered []string
	// rules are those that the run goes by, also before the record is its own.
	rules Rules
	// began is the time of the run's first call.
	began time.Time
	last  sighting
	// departed names the baseline's workers that are gone.
	departed []string
	// baselineIsOld is set from the resumption of a rollout that had stopped with all well until its first checks.
	baselineIsOld bool
	progress      string
	eagerCalls    int
}

// phase says whether a run has made the record its own.
type phase int

const (
	starting phase = iota
	driving
	// idle ends a run that found nothing to do.
	idle
)

// Step is how far the run has come.
func (s *State) Step() Step {
	switch s.phase {
	case driving:
		return s.Record.Step
	case idle:
		return Done
	}
	return Preflight
}

// Active reports whether the run has taken on a rollout.
func (s *State) Active() bool { return s.phase == driving }

// Concerns reports whether a gate is one of this run's.
func (s *State) Concerns(g *gate.Gate) bool {
	if s.phase == driving {
		return s.Record.found(g.Object)
	}
	return g.IsPool() && slices.Contains(s.considered, g.Object.Name)
}

// Query says what the next observation must compare.
func (s *State) Query() Query {
	if waiting, ok := s.step.(interface{ query(*Record) Query }); ok {
		return waiting.query(&s.Record)
	}
	return Query{}
}

// call is one call of Next: its input, a copy of the state, and the plan so far. Its methods are what several steps do alike.
type call struct {
	State
	Input
	plan Plan
	// pools are those of the record that exist.
	pools []*Pool
	// eager asks for the next call at once.
	eager bool
}

// newCall starts a run at its first step.
func newCall(state State, input Input, first step) *call {
	c := &call{State: state, Input: input, plan: Plan{Wait: input.Timing.Poll}, pools: input.Cluster.named(state.Record.Pools)}
	if state.step == nil {
		c.step, c.began = first, input.Now
	} else {
		c.step = state.step.clone()
	}
	return c
}

// Next returns the state and the plan that follow from a state and an input. It changes neither.
func Next(state State, input Input) (State, Plan) {
	c := newCall(state, input, &startStep{})
	switch {
	case c.Interrupt != nil:
		c.interrupt(c.Interrupt)
	case c.phase != driving || c.keepUp():
		c.step.run(c)
	}
	c.eagerCalls++
	if (c.eager || len(c.plan.Actions) > 0) && c.eagerCalls <= maxEagerCalls {
		c.plan.Wait = 0
	} else {
		c.eagerCalls = 0
	}
	return c.State, c.plan
}

// keepUp does what comes before every step of a rollout on record, and reports whether the step is to run.
func (c *call) keepUp() bool {
	if c.Now.After(c.Record.Deadline) {
		c.interrupt(fmt.Errorf("the deadline, %s, has passed", c.Record.Deadline.Format(time.RFC3339)))
		return false
	}
	c.Record.dropOwnDeletions(c.pools)
	if len(c.pools) < len(c.Record.Pools) {
		c.poolDeleted()
		return false
	}
	c.trackNodes()
	if evaluation := c.Evaluation; evaluation != nil && c.Record.Step != Apply {
		c.Record.Passing = evaluation.passed() && len(Unsettled(evaluation.Report)) == 0
	}
	if c.takeInNewPools() {
		return false
	}
	c.noteUncheckedNodes()
	return true
}

func (c *call) do(action Action) { c.plan.Actions = append(c.plan.Actions, action) }

func (c *call) evaluate(scope checks.Scope) {
	c.do(Action{Kind: Evaluate, Check: checks.Request{Scope: scope, Baseline: c.baseline()}})
}

func (c *call) logf(format string, args ...any) {
	c.plan.Log = append(c.plan.Log, fmt.Sprintf(format, args...))
}

// note logs something once, and keeps it for the report.
func (c *call) note(format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	if !slices.Contains(c.Notes, text) {
		c.Notes = append(slices.Clip(c.Notes), text)
		c.plan.Log = append(c.plan.Log, text)
	}
}

// showProgress logs a line unless it is the last one again, and reports whether it did.
func (c *call) showProgress(line string) bool {
	if line == c.progress {
		return false
	}
	c.progress = line
	c.plan.Log = append(c.plan.Log, line)
	return true
}
