// Package machine makes every decision of a rollout, and does no I/O. See docs/reference/rollout.md for its states.
//
// Next is level-triggered: it acts on what it observes and not on what it did before, so a run may end between any two
// actions, and observations may come from polls or from watches.
package machine

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/redact"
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
	// draft is the record of a new rollout, until its pre-flight has passed.
	draft Record
	// rules are those that the run goes by, also before the record is its own.
	rules Rules
	// began is the time of the run's first call.
	began time.Time
	last  sighting
	// departed names the baseline's workers that are gone.
	departed []string
	// baselineIsOld is set from the resumption of a rollout that had stopped with all well until its first checks.
	baselineIsOld bool
	// upgradeGo is the last pre-flight that allowed an upgrade.
	upgradeGo  *Evaluation
	step       stepMemory
	progress   string
	eagerCalls int
}

// phase is how far a run has come with making the record its own.
type phase int

const (
	starting phase = iota
	// deciding follows once no earlier run has a gate open.
	deciding
	awaitingRender
	checking
	driving
	// idle ends a run that found nothing to do.
	idle
)

// stepMemory is forgotten when the step changes.
type stepMemory struct {
	since time.Time
	// acted says that the step's writes have been made.
	acted bool
	// still is when something last moved, and checked when the checks last ended.
	still, checked time.Time
	render         renderWait
	roll           rollMemory
}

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
	return g.IsPool() && slices.Contains(s.draft.Pools, g.Object.Name)
}

// machine is one call of Next.
type machine struct {
	State
	Input
	plan Plan
	// pools are those of the record that exist.
	pools []*Pool
	// eager asks for the next call at once.
	eager bool
}

// Next returns the state and the plan that follow from a state and an input. It changes neither.
func Next(state State, input Input) (State, Plan) {
	m := &machine{State: state, Input: input, plan: Plan{Wait: input.Timing.Poll}}
	m.pools = m.Cluster.named(m.Record.Pools)
	if m.began.IsZero() {
		m.began = m.Now
	}
	switch {
	case m.Interrupt != nil:
		m.interrupt(m.Interrupt)
	case m.phase == starting || m.phase == deciding:
		m.begin()
	case m.phase == awaitingRender:
		m.awaitEarlierChange()
	case m.phase == checking:
		m.preflight()
	default:
		m.drive()
	}
	m.eagerCalls++
	if (m.eager || len(m.plan.Actions) > 0) && m.eagerCalls <= maxEagerCalls {
		m.plan.Wait = 0
	} else {
		m.eagerCalls = 0
	}
	return m.State, m.plan
}

func (m *machine) drive() {
	if m.Now.After(m.Record.Deadline) {
		m.interrupt(fmt.Errorf("the deadline, %s, has passed", m.Record.Deadline.Format(time.RFC3339)))
		return
	}
	if len(m.pools) < len(m.Record.Pools) {
		m.poolDeleted()
		return
	}
	m.trackNodes()
	if evaluation := m.Evaluation; evaluation != nil && m.Record.Step != Apply {
		m.Record.Passing = evaluation.passed() && len(Unsettled(evaluation.Report)) == 0
	}
	if m.takeInNewPools() {
		return
	}
	m.noteUncheckedNodes()
	switch m.Record.Step {
	case Close:
		m.close()
	case Apply:
		m.apply()
	case Accept:
		m.accept()
	case ControlPlane:
		m.controlPlane()
	case Render:
		m.render()
	case Check:
		m.check()
	case Roll:
		m.roll()
	case Postflight:
		m.postflight()
	case Finish:
		m.finish()
	default:
		m.end(End{Err: fmt.Errorf("the rollout on record is at step %q, which this flightgate does not know", m.Record.Step)})
	}
}

func (m *machine) goTo(step Step) {
	m.Record.Step, m.step, m.eager = step, stepMemory{since: m.Now, still: m.Now}, true
	if step != Done && step != Held && !m.Request.DryRun {
		m.plan.Log = append(m.plan.Log, "step "+string(step))
	}
}

func (m *machine) do(action Action) { m.plan.Actions = append(m.plan.Actions, action) }

func (m *machine) evaluate(scope checks.Scope) {
	m.do(Action{Kind: Evaluate, Check: checks.Request{Scope: scope, Baseline: m.baseline()}})
}

func (m *machine) fresh(evaluation *Evaluation) bool {
	return evaluation != nil && m.Now.Sub(evaluation.At) <= Freshness
}

func (m *machine) logf(format string, args ...any) {
	m.plan.Log = append(m.plan.Log, fmt.Sprintf(format, args...))
}

// note logs something once, and keeps it for the report.
func (m *machine) note(format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	if !slices.Contains(m.Notes, text) {
		m.Notes = append(slices.Clip(m.Notes), text)
		m.plan.Log = append(m.plan.Log, text)
	}
}

// showProgress logs a line unless it is the last one again, and reports whether it did.
func (m *machine) showProgress(line string) bool {
	if line == m.progress {
		return false
	}
	m.progress = line
	m.plan.Log = append(m.plan.Log, line)
	return true
}

// stalled takes one observation, and reports whether nothing has moved for longer than limit.
func (m *machine) stalled(limit time.Duration, moving bool) bool {
	if moving || m.step.still.IsZero() {
		m.step.still = m.Now
	}
	return m.Now.Sub(m.step.still) > limit
}

// end is the only way out of a run. If the run leaves its rollout unfinished, end closes the gates and records why.
func (m *machine) end(end End) {
	if end.Err != nil {
		end.Message = end.Err.Error()
	}
	m.plan.End = &end
	if departed := without(m.departed, m.Record.Lost); len(departed) > 0 {
		m.note("%s left the cluster during the rollout.", checks.List(departed))
	}
	if m.phase != driving || m.Superseded || m.Request.DryRun || !m.Record.Unfinished() || m.Record.Step == Held {
		return
	}
	m.Record.Stopped = &Stop{At: m.Now.UTC().Truncate(time.Second), Reason: redact.Text(end.Message)}
	if m.Record.Step != Finish {
		m.closeOnExit()
	}
}

func (m *machine) refuse(format string, args ...any) { m.end(End{Err: gate.Refusef(format, args...)}) }

// decline ends a run that will not take the rollout on record over. That may have died with a gate open.
func (m *machine) decline(why error) {
	if !m.Request.DryRun {
		m.closeFor(m.Record.Owner, m.pools, "the rollout has stopped")
	}
	m.end(End{Err: why})
}

// stop ends a run because of an evaluation.
func (m *machine) stop(evaluation *Evaluation, format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	if evaluation.Report == nil {
		m.end(End{Err: errors.New(message)})
		return
	}
	subject, verb := "The rollout", " has stopped: "
	if m.phase == driving && m.Record.hasFiles() {
		var objects []string
		for _, prior := range m.Record.Bulk.Priors {
			objects = append(objects, prior.Object.String())
		}
		subject += " of " + checks.List(objects)
	}
	if m.Request.DryRun {
		verb = " would stop: "
	}
	m.Notes = append(slices.Clip(m.Notes), subject+verb+message+".")
	m.end(End{Message: message, Stopped: true})
}

func (m *machine) interrupt(cause error) {
	switch {
	case m.phase != driving || errors.Is(cause, gate.ErrRefused):
		m.end(End{Err: cause})
	case m.Superseded:
		m.end(End{Err: fmt.Errorf("%w, so this one has left the gates to it", cause)})
	default:
		// Not wrapped: once something is on record, no failure is a wrong call that ends without a report.
		m.end(End{Err: fmt.Errorf("the rollout was cut short at step %s, and the same command resumes it: %s", m.Record.Step, cause.Error())})
	}
}

// poolDeleted ends the run, since the pool's nodes now go to another pool, which this rollout may not hold.
func (m *machine) poolDeleted() {
	gone := without(m.Record.Pools, namesOf(m.pools))
	m.Record.Pools, m.Record.Named = namesOf(m.pools), without(m.Record.Named, gone)
	problem := fmt.Sprintf("pool %s has been deleted, and MCO moves its nodes to whichever pool selects them now", checks.List(gone))
	if len(m.Record.Named) == 0 && m.Record.To == "" {
		m.Record.Named = m.Record.Pools
	}
	if len(m.pools) == 0 && m.Record.To == "" {
		m.refuse("%s. `%s` restores what this rollout applied", problem, m.Record.AbortCommand())
		return
	}
	m.refuse("%s. Go on with `%s`", problem, m.Record.Command())
}

func (m *machine) waysOn() string {
	switch {
	case m.Record.To != "":
		return "run the same command to go on"
	case !m.Record.hasFiles():
		return "fix that or revert the change, and run the same command"
	}
	return "run the same command to go on, or add --abort to go back"
}
