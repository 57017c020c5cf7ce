package machine

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"example.com/flightgate/checks"
)

// renderStep waits for MCO to render the change. It fixes what each pool is to roll from the observation that shows the change in it.
type renderStep struct {
	wait renderWait
}

func (s renderStep) clone() step { return &s }

func (s *renderStep) run(c *call) {
	consequence := "the gate stays closed: correct the files and run again, or add --abort to go back"
	if c.Record.Aborting {
		consequence = "the gate stays closed: fix that, and run --abort again"
	}
	if !c.secure(uncheckedChange) || !s.wait.done(c, &c.Record, consequence) {
		return
	}
	c.Record.startSmall(c.pools)
	c.Record.Checked, c.Record.CheckedImages = targets(c.pools), map[string]string{}
	for _, pool := range c.pools {
		if pool.Target.Image != "" {
			c.Record.CheckedImages[pool.Name] = pool.Target.Image
		}
	}
	c.goTo(Check)
}

func (*renderStep) query(record *Record) Query { return record.query() }

// query asks whether the rendered configs show the rollout's change.
func (r *Record) query() Query {
	bulk := r.bulk()
	query := Query{Pools: r.Pools, Release: r.To}
	if !r.Aborting {
		query.Objects, query.Deleted = bulk.Objects, bulk.Deleted
	}
	for _, prior := range bulk.Priors {
		query.Altered = append(query.Altered, prior.Object)
		switch {
		case r.Aborting && prior.Content == nil:
			query.Deleted = append(query.Deleted, prior.Object)
		case r.Aborting:
			query.Objects = append(query.Objects, prior.Content)
		case len(bulk.Objects)+len(bulk.Deleted) == 0:
			query.Live = append(query.Live, prior.Object)
		}
	}
	return query
}

// renderWait is a wait for MCO to render.
type renderWait struct {
	began time.Time
	// The rendered configs have been seen since then.
	seen  map[string]string
	since time.Time
}

func (w *renderWait) quietFor(pools []*Pool, now time.Time) time.Duration {
	if current := targets(pools); w.since.IsZero() || !maps.Equal(current, w.seen) {
		w.seen, w.since = current, now
	}
	return now.Sub(w.since)
}

// done reports whether the pools' configs show everything that was applied, and have stayed the same for a while.
// It ends the run if MCO refuses, or stays silent for too long.
func (w *renderWait) done(c *call, record *Record, consequence string) bool {
	pools := c.Cluster.named(record.Pools)
	if len(pools) == 0 {
		return true
	}
	if !c.Cluster.Compared {
		c.eager = true
		return false
	}
	c.plan.Wait = min(c.Timing.Poll, max(c.Timing.RenderQuiet, time.Millisecond))
	quiet := w.quietFor(pools, c.Now) >= c.Timing.RenderQuiet
	late := c.Now.Sub(w.began) > c.Timing.RenderTimeout
	// An abort wants nothing more of a pool that is back at what it ran.
	open := where(pools, func(pool *Pool) bool { return !record.Aborting || pool.Target.Rendered != record.Ran[pool.Name] })
	state := firstProblem(open)
	switch {
	case state.Failure != "":
		// After a correction, the failure may be left over from the earlier files.
		if late || quiet && !record.Correcting && !record.Aborting {
			c.do(Action{Kind: Evaluate, Check: checks.Request{Scope: checks.Scope{Phase: checks.Pre, Pools: record.Pools, Underway: true}}})
			c.refuse("%s; %s", state.Failure, consequence)
		}
		return false
	case state.Missing != "":
		if late {
			c.end(End{Err: fmt.Errorf("MCO has not rendered the change within --render-timeout %s, and gives no reason: %s; %s", c.Timing.RenderTimeout, state.Missing, consequence)})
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

// moved reports whether a pool has a new rendered config or layered image since the Render step.
func (r *Record) moved(pools []*Pool) bool {
	return slices.ContainsFunc(pools, func(pool *Pool) bool { return pool.Target != r.checked(pool.Name) })
}

// rerender goes back to Render if a pool has moved, and reports whether it did.
func (c *call) rerender() bool {
	if !c.Record.moved(c.pools) {
		return false
	}
	c.hold(c.pools, uncheckedChange)
	c.goTo(Render)
	return true
}
