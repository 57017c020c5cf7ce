package machine

import (
	"slices"

	"example.com/flightgate/internal/control/gate"
)

// A change can make, edit or delete a pool. One that it makes is born closed, and joins like any new pool.

// dropOwnDeletions forgets the pools that are gone because the rollout has deleted them. What they ran stays on record, for an abort.
func (r *Record) dropOwnDeletions(present []*Pool) {
	bulk := r.bulk()
	for _, name := range without(r.Pools, namesOf(present)) {
		i := bulk.priorOf(gate.Pool(name))
		if i >= 0 && (r.Aborting && bulk.Priors[i].Content == nil || !r.Aborting && slices.Contains(bulk.Deleted, gate.Pool(name))) {
			r.Pools = without(r.Pools, []string{name})
		}
	}
}

// bringsChange reports whether a pool's target can be new to a node. That is so even for a config which the pool has always had,
// if the change sends it nodes.
func (c *call) bringsChange(pool *Pool) bool {
	isPool := func(prior Prior) bool { return prior.Object == gate.Pool(prior.Object.Name) }
	return !c.wayBack().atStart(pool) || !c.Record.Aborting && slices.ContainsFunc(c.Record.bulk().Priors, isPool)
}
