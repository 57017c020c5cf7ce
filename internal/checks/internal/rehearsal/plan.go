package rehearsal

import (
	"cmp"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/rehearsal/model"
	"example.com/flightgate/internal/rolloutplan"
)

// result describes the simulation once it has ended.
func (sim *simulation) result() *Result {
	result := &Result{Plan: &rolloutplan.Plan{}, Harmless: sim.model.Harmless, Undrained: sim.model.Undrained, Evictions: sim.recorder.evictions, Outages: sim.recorder.outages, turns: turnsOf(sim.model)}
	for _, queue := range sim.model.Queues {
		pool := rolloutplan.PoolPlan{Name: queue.Pool.Name, Width: queue.Width, Nodes: make([]rolloutplan.NodePlan, len(queue.Nodes))}
		for i, n := range queue.Nodes {
			pool.Nodes[i] = sim.state.Updates[n.Index].NodePlan
			pool.Batches = pool.Nodes[i].Batch
			result.Plan.EstimatedSeconds = max(result.Plan.EstimatedSeconds, pool.Nodes[i].End)
			turn := result.turns[n.Name]
			turn.NodePlan = &pool.Nodes[i]
			result.turns[n.Name] = turn
		}
		if queue.Reboot {
			pool.RebootSeconds, pool.RebootSource = queue.RebootSeconds, queue.RebootSource
		}
		// Nodes that are under way finish whatever holds the pool.
		if queue.Blocked != "" && queue.Underway == 0 {
			pool.Blocked = queue.Blocked
		}
		result.Plan.Pools = append(result.Plan.Pools, pool)
		result.Reboots = result.Reboots || queue.Reboot
		result.LeftOut = append(result.LeftOut, queue.LeftOut...)
	}
	for _, outage := range sim.recorder.outages {
		if outage.Endless {
			outage.End = max(outage.Start, result.Plan.EstimatedSeconds)
		}
	}
	result.Plan.Migrations, result.Plan.CephRecoverySeconds = sim.migrations.summary(), sim.cephRecovery()
	sim.recordFates()
	stranded := map[cluster.Ref]bool{}
	for _, e := range result.Evictions {
		stranded[e.Workload] = stranded[e.Workload] || e.Fate == Stranded && cluster.PodReady(e.Pod) && !Own(e.Pod)
	}
	for _, outage := range result.Outages {
		outage.stranded = outage.Endless && stranded[outage.Workload]
	}
	return result
}

// cephRecovery is the time that Ceph is given between two storage nodes, or 0 if no two are drained.
func (sim *simulation) cephRecovery() int {
	var first *model.Node
	for _, info := range sim.model.Pods {
		if info.RecoverySeconds > 0 && !sim.undrained {
			if first = cmp.Or(first, info.Node); first != info.Node {
				return info.RecoverySeconds
			}
		}
	}
	return 0
}

// turnsOf gives each node its place, but no times yet.
func turnsOf(m *model.Model) map[string]Turn {
	turns := map[string]Turn{}
	for _, queue := range m.Queues {
		for i, n := range queue.Nodes {
			turns[n.Name] = Turn{Pool: queue.Pool.Name, Place: i + 1, Of: len(queue.Nodes)}
		}
	}
	return turns
}

func (sim *simulation) recordFates() {
	explained := map[*model.EquivalenceClass]*model.Obstacle{}
	sim.unplaceable = map[*model.EquivalenceClass]model.Obstacle{}
	for _, info := range sim.model.Pods {
		e, pod := sim.recorder.evictionOf[info], sim.state.Current[info.Index]
		switch {
		case e == nil:
		case pod.State == model.PodGone:
			e.Fate, e.Obstacle = Lost, &model.Obstacle{Cause: model.NotReplaced, Why: info.Owner.WhyNot}
		case pod.State == model.PodNotCreated || pod.State == model.PodPending:
			if explained[pod.Class] == nil {
				explained[pod.Class] = new(sim.WhyNotReady(pod))
			}
			e.Fate, e.Obstacle = Stranded, explained[pod.Class]
		case pod.CannotStart != nil:
			e.Fate, e.Obstacle = Stranded, pod.CannotStart
		}
	}
}

// markPlan adds to the plan what only all the simulations together can say.
func (r *Result) markPlan() {
	r.Plan.NeedsNoDrain = r.Harmless && !r.Undrained
	for name, stall := range r.stalledNodes() {
		r.turns[name].Stall = stall
	}
	for _, outage := range r.Outages {
		if r.counts(outage) {
			r.Plan.Outages = append(r.Plan.Outages, outage.Outage)
		}
	}
}

// stalledNodes lists the nodes whose drain will or may stall.
func (r *Result) stalledNodes() map[string]rolloutplan.Stall {
	stalled := map[string]rolloutplan.Stall{}
	for _, stall := range r.Stalls {
		for _, name := range stall.Nodes() {
			if !r.Harmless && stalled[name] != rolloutplan.WillStall {
				stalled[name] = rolloutplan.Stall(stall.Severity())
			}
		}
	}
	return stalled
}

// counts reports whether an outage belongs in the plan. An expendable pod's does only when it cannot start again.
func (r *Result) counts(outage *Outage) bool {
	return !r.Harmless && (!outage.expected || outage.stranded)
}
