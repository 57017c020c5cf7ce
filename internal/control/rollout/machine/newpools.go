package machine

import (
	"slices"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/gate"
)

// A pool that is made or unpaused in mid-rollout gets the change from MCO like any other, so it joins the rollout.

// reaches reports whether the change goes into a pool's rendered config.
func (r *Record) reaches(pool *Pool) bool {
	return r.To != "" && !pool.ControlPlane || pool.inherits(r.Pools) || pool.inherits(r.Held) || slices.Contains(r.Skipped, pool.Name) ||
		slices.ContainsFunc(r.bulk().Priors, func(prior Prior) bool {
			return prior.Object == pool.Gate.Object || slices.Contains(pool.Sources, prior.Object.Name)
		})
}

func (p *Pool) inherits(pools []string) bool {
	return slices.ContainsFunc(p.Inherits, func(name string) bool { return slices.Contains(pools, name) })
}

// outsiders returns the pools that the change reaches, and of which the record knows nothing.
func (r *Record) outsiders(observed *Cluster) (pools []*Pool) {
	for i := range observed.Pools {
		pool := &observed.Pools[i]
		known := slices.Contains(r.Pools, pool.Name) || slices.Contains(r.Held, pool.Name) || slices.Contains(r.Others, pool.Name)
		if !known && r.reaches(pool) {
			pools = append(pools, pool)
		}
	}
	return pools
}

// others names the pools that are there from the start, and that the rollout is to leave alone whatever they do.
func (r *Record) others(in *Input) []string {
	reached := in.Request.Change.Reached
	return namesOf(where(r.outsiders(in.Cluster), func(pool *Pool) bool {
		return !slices.Contains(reached, pool.Name) && !pool.inherits(reached) && !slices.Contains(r.Skipped, pool.Name)
	}))
}

// newPools returns the pools that are to join. From Finish on there is nothing left to check.
func (r *Record) newPools(in *Input) []*Pool {
	if r.Step == Finish || r.Step == Held {
		return nil
	}
	return slices.DeleteFunc(r.outsiders(in.Cluster), in.heldByOthers)
}

// staysHeld reports whether a new pool waits with the workers that an upgrade holds.
func (r *Record) staysHeld(request *Request, pool *Pool) bool {
	return (request.HoldWorkers || len(r.Held) > 0) && !pool.inherits(r.Pools)
}

func (c *call) holdNewPools(pools []*Pool) {
	for _, pool := range pools {
		detail := c.Request.detail(uncheckedChange)
		if c.Record.staysHeld(c.Request, pool) {
			detail = heldDetail(c.Request.detail(heldReason))
		}
		c.move(Hold, pool.Gate, claim(c.Request.yielding(), detail))
	}
}

// takeInNewPools reports whether a pool has joined. The next observation then covers it.
func (c *call) takeInNewPools() bool {
	record, pools := &c.Record, c.Record.newPools(&c.Input)
	if paused := without(namesOf(where(record.outsiders(c.Cluster), c.heldByOthers)), record.Skipped); len(paused) > 0 {
		record.Skipped = union(record.Skipped, paused)
		c.note("The change also reaches pool %s, which somebody else has paused. It joins the rollout if it is unpaused meanwhile.", checks.List(paused))
	}
	if len(pools) == 0 {
		return false
	}
	c.holdNewPools(pools)
	for _, pool := range pools {
		c.note("Pool %s has come to take the change too, so it has been closed and joins the rollout.", pool.Name)
		found := pool.Gate
		if found.Owner == c.Request.Owner {
			// Early has closed it.
			found = gate.Gate{Object: found.Object, State: gate.Released}
		}
		if !record.found(found.Object) {
			record.Found = append(slices.Clip(record.Found), found)
		}
		record.Skipped = without(record.Skipped, []string{pool.Name})
		if c.Record.staysHeld(c.Request, pool) {
			record.Held = union(record.Held, []string{pool.Name})
		} else {
			record.Pools = union(record.Pools, []string{pool.Name})
		}
	}
	c.eager = true
	if slices.Contains([]Step{Render, Check, Roll, Postflight}, record.Step) {
		c.hold(c.pools, uncheckedChange)
		c.goTo(Render)
	}
	return true
}
