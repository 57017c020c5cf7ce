package status

import (
	"slices"
	"time"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/change"
)

// Changed is an object that is new, edited or deleted in the config which a broken node was given.
type Changed struct {
	Object cluster.Ref `json:"object"`
	// Action is added, edited or deleted.
	Action string `json:"action"`
	// By is the field manager that last wrote its spec, and At is when. A snapshot does not hold them, so the caller sets them.
	By string    `json:"by,omitempty"`
	At time.Time `json:"at,omitzero"`
}

// broken is false for a node that has yet to get the new config.
func (n Node) broken() bool {
	return n.Stalled && n.targeted && n.Phase != Draining && n.Phase != Preparing
}

// nameChanges says, for each pool with a broken node, what its new config brings. In an upgrade that is the release.
func (s *Status) nameChanges(snapshot *cluster.Snapshot) {
	for i := range s.Pools {
		pool := &s.Pools[i]
		if s.Upgrade != nil || !slices.ContainsFunc(pool.Nodes, Node.broken) {
			continue
		}
		for _, source := range change.Pending(snapshot, snapshot.Pool(pool.Name)) {
			pool.Changed = append(pool.Changed, Changed{Object: source.Object, Action: source.Action})
		}
	}
}
