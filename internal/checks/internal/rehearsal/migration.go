package rehearsal

import (
	"slices"

	"example.com/flightgate/internal/checks/internal/rehearsal/model"
	"example.com/flightgate/internal/rolloutplan"
)

// emptyLauncherSeconds bounds how long a launcher takes to stop once its machine has left. Its grace period is for a guest's shutdown.
const emptyLauncherSeconds = 30

// migrations times the live migrations of one simulation.
type migrations struct {
	rules *rolloutplan.Migrations
	count int
	// The cluster and each node have a slot for each migration that may run at once.
	cluster slots
	nodes   map[*model.Node]slots
	// linkFree is when each node has sent all that is booked. It counts only where migrations share the node's link.
	linkFree map[*model.Node]int
}

// slots holds, in order, the time at which each slot that has been used is free again.
type slots []int

func (s slots) firstFree(limit int) int {
	if len(s) < limit {
		return 0
	}
	return s[0]
}

// take uses the slot that came free last before begin, which leaves the earlier ones to other nodes.
func (s slots) take(begin, end int) slots {
	if free, _ := slices.BinarySearch(s, begin+1); free > 0 {
		s = slices.Delete(s, free-1, free)
	}
	at, _ := slices.BinarySearch(s, end)
	return slices.Insert(s, at, end)
}

// book queues the migration to a target that has its node, and returns when it ends.
func (q *migrations) book(target *model.Pod, now, startup int) int {
	if q.nodes == nil {
		q.nodes, q.linkFree = map[*model.Node]slots{}, map[*model.Node]int{}
	}
	source := target.Source
	begin := max(now, q.nodes[source].firstFree(q.rules.PerNode), q.cluster.firstFree(q.rules.PerCluster))
	sending := begin + startup
	if q.rules.Source == rolloutplan.FromDefault {
		sending = max(sending, q.linkFree[source])
	}
	end := sending + int(min(target.Info.MigrationBytes/q.rules.BytesPerSecond, 1<<24))
	q.nodes[source], q.cluster, q.linkFree[source] = q.nodes[source].take(begin, end), q.cluster.take(begin, end), end
	q.count++
	return end
}

func (q *migrations) summary() *rolloutplan.Migrations {
	if q.count == 0 {
		return nil
	}
	summary := *q.rules
	summary.Count = q.count
	return &summary
}
