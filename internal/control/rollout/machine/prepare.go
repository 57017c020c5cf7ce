package machine

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"example.com/flightgate/checks"
)

func (m *machine) preparing() string {
	if m.Record.Aborting {
		return "a rollout is being aborted"
	}
	return "a rollout is being prepared"
}

// close takes over whatever holds the owner may take over. From the next step on, another's hold stops the run.
func (m *machine) close() {
	if m.step.acted {
		m.goTo(Apply)
		return
	}
	m.step.acted, m.eager = true, true
	for _, pool := range m.pools {
		m.move(Hold, pool.Gate, m.Request.Claim(m.detail(m.preparing())))
	}
	for _, pool := range m.Cluster.named(m.Record.Held) {
		m.move(Hold, pool.Gate, m.Request.Claim(heldDetail(m.detail(heldReason))))
	}
}

func (m *machine) apply() {
	switch {
	case !m.secure(m.preparing()):
	case m.Record.To != "" && m.Record.Aborting:
		m.withdrawUpgrade()
	case m.Record.To != "":
		m.requestUpgrade()
	case m.step.acted:
		m.goTo(Render)
	case m.Record.Aborting:
		m.step.acted = true
		m.do(Action{Kind: RevertChange})
	default:
		m.step.acted = true
		m.do(Action{Kind: ApplyChange})
	}
}

// Query says what the next observation must compare.
func (s *State) Query() Query {
	record := &s.Record
	switch {
	case s.phase == awaitingRender:
		record = &s.draft
	case s.phase != driving || record.Step != Render:
		return Query{}
	}
	bulk := record.bulk()
	query := Query{Pools: record.Pools, Release: record.To}
	if !record.Aborting {
		query.Objects = bulk.Objects
	}
	for _, prior := range bulk.Priors {
		query.Altered = append(query.Altered, prior.Object)
		switch {
		case record.Aborting && prior.Content == nil:
			query.Deleted = append(query.Deleted, prior.Object)
		case record.Aborting:
			query.Objects = append(query.Objects, prior.Content)
		case len(bulk.Objects) == 0:
			query.Live = append(query.Live, prior.Object)
		}
	}
	return query
}

// render fixes what each pool is to roll, from the same observation that shows the change in it.
func (m *machine) render() {
	consequence := "the gate stays closed: correct the files and run again, or add --abort to go back"
	if m.Record.Aborting {
		consequence = "the gate stays closed: fix that, and run --abort again"
	}
	if !m.secure(uncheckedChange) || !m.rendered(&m.Record, consequence) {
		return
	}
	m.startSmall()
	m.Record.Checked, m.Record.CheckedImages = targets(m.pools), map[string]string{}
	for _, pool := range m.pools {
		if pool.Target.Image != "" {
			m.Record.CheckedImages[pool.Name] = pool.Target.Image
		}
	}
	m.goTo(Check)
}

// renderWait measures how long the rendered configs have stayed the same.
type renderWait struct {
	seen  map[string]string
	since time.Time
}

func (w *renderWait) quietFor(pools []*Pool, now time.Time) time.Duration {
	if current := targets(pools); w.since.IsZero() || !maps.Equal(current, w.seen) {
		w.seen, w.since = current, now
	}
	return now.Sub(w.since)
}

// rendered reports whether the pools' configs show everything that was applied, and have stayed the same for a while.
// It ends the run if MCO refuses, or stays silent for too long.
func (m *machine) rendered(record *Record, consequence string) bool {
	pools := m.Cluster.named(record.Pools)
	if len(pools) == 0 {
		return true
	}
	if !m.Cluster.Compared {
		m.eager = true
		return false
	}
	m.plan.Wait = min(m.Timing.Poll, max(m.Timing.RenderQuiet, time.Millisecond))
	quiet := m.step.render.quietFor(pools, m.Now) >= m.Timing.RenderQuiet
	late := m.Now.Sub(m.step.since) > m.Timing.RenderTimeout
	// An abort wants nothing more of a pool that is back at what it ran.
	open := where(pools, func(pool *Pool) bool { return !record.Aborting || pool.Target.Rendered != record.Ran[pool.Name] })
	state := firstProblem(open)
	switch {
	case state.Failure != "":
		// After a correction, the failure may be left over from the earlier files.
		if late || quiet && !record.Correcting && !record.Aborting {
			m.do(Action{Kind: Evaluate, Check: checks.Request{Scope: checks.Scope{Phase: checks.Pre, Pools: record.Pools, Underway: true}}})
			m.refuse("%s; %s", state.Failure, consequence)
		}
		return false
	case state.Missing != "":
		if late {
			m.end(End{Err: fmt.Errorf("MCO has not rendered the change within --render-timeout %s, and gives no reason: %s; %s", m.Timing.RenderTimeout, state.Missing, consequence)})
		}
		return false
	}
	return quiet
}

func firstProblem(pools []*Pool) (first RenderState) {
	for _, pool := range pools {
		if pool.Render.Failure != "" {
			return pool.Render
		}
		if first.Missing == "" {
			first = pool.Render
		}
		if first.Missing == "" && pool.unrendered() {
			first.Missing = "pool " + pool.Name + " has no rendered config"
		}
	}
	return first
}

// check decides which way the nodes go.
func (m *machine) check() {
	if m.rerender() || !m.secure(uncheckedChange) {
		return
	}
	if m.Record.Aborting {
		m.checkAbort()
		return
	}
	m.Record.Returning = namesOf(goingBack(m.pools, m.isWayBack))
	switch {
	case len(m.Record.Returning) > 0:
		m.logf("the pools are going back to what they ran, which no finding holds")
	case !slices.ContainsFunc(m.pools, (*Pool).pending):
		if m.Record.To == "" {
			m.logf("the rendered configs have not changed")
		}
		m.goTo(Postflight)
		return
	}
	m.goTo(Roll)
}
