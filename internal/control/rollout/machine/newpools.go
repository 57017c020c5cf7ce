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
		slices.ContainsFunc(r.bulk().Priors, func(prior Prior) bool { return slices.Contains(pool.Sources, prior.Object.Name) })
}

func (p *Pool) inherits(pools []string) bool {
	return slices.ContainsFunc(p.Inherits, func(name string) bool { return slices.Contains(pools, name) })
}

// outsiders returns the pools that the change reaches, and of which the record knows nothing.
func (m *machine) outsiders(record *Record) (pools []*Pool) {
	for i := range m.Cluster.Pools {
		pool := &m.Cluster.Pools[i]
		known := slices.Contains(record.Pools, pool.Name) || slices.Contains(record.Held, pool.Name) || slices.Contains(record.Others, pool.Name)
		if !known && record.reaches(pool) {
			pools = append(pools, pool)
		}
	}
	return pools
}

// others names the pools that are there from the start, and that the rollout is to leave alone whatever they do.
func (m *machine) others(record *Record) []string {
	reached := m.Request.Change.Reached
	return namesOf(where(m.outsiders(record), func(pool *Pool) bool {
		return !slices.Contains(reached, pool.Name) && !pool.inherits(reached) && !slices.Contains(record.Skipped, pool.Name)
	}))
}

// heldByOthers pools take nothing for now, and are left alone.
func (m *machine) heldByOthers(pool *Pool) bool {
	return pool.pausedByOthers() || !m.politely().MayOpen(pool.Gate)
}

// newPools returns the pools that are to join. From Finish on there is nothing left to check.
func (m *machine) newPools() []*Pool {
	if m.Record.Step == Finish || m.Record.Step == Held {
		return nil
	}
	return slices.DeleteFunc(m.outsiders(&m.Record), m.heldByOthers)
}

// staysHeld reports whether a new pool waits with the workers that an upgrade holds.
func (m *machine) staysHeld(pool *Pool) bool {
	return (m.Request.HoldWorkers || len(m.Record.Held) > 0) && !pool.inherits(m.Record.Pools)
}

func (m *machine) holdNewPools(pools []*Pool) {
	for _, pool := range pools {
		detail := m.detail(uncheckedChange)
		if m.staysHeld(pool) {
			detail = heldDetail(m.detail(heldReason))
		}
		m.move(Hold, pool.Gate, m.politely().Claim(detail))
	}
}

// takeInNewPools reports whether a pool has joined. The next observation then covers it.
func (m *machine) takeInNewPools() bool {
	record, pools := &m.Record, m.newPools()
	if paused := without(namesOf(where(m.outsiders(record), m.heldByOthers)), record.Skipped); len(paused) > 0 {
		record.Skipped = union(record.Skipped, paused)
		m.note("The change also reaches pool %s, which somebody else has paused. It joins the rollout if it is unpaused meanwhile.", checks.List(paused))
	}
	if len(pools) == 0 {
		return false
	}
	m.holdNewPools(pools)
	for _, pool := range pools {
		m.note("Pool %s has come to take the change too, so it has been closed and joins the rollout.", pool.Name)
		found := pool.Gate
		if found.Owner == m.Request.Owner {
			// Early has closed it.
			found = gate.Gate{Object: found.Object, State: gate.Released}
		}
		record.Found, record.Skipped = append(slices.Clip(record.Found), found), without(record.Skipped, []string{pool.Name})
		if m.staysHeld(pool) {
			record.Held = union(record.Held, []string{pool.Name})
		} else {
			record.Pools = union(record.Pools, []string{pool.Name})
		}
	}
	m.eager = true
	if slices.Contains([]Step{Render, Check, Roll, Postflight}, record.Step) {
		m.hold(m.pools, uncheckedChange)
		m.goTo(Render)
	}
	return true
}
