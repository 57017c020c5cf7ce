package rehearsal

import "example.com/flightgate/checks"

// record is what a play writes down. Only the likeliest keeps more than which workloads went down.
type record struct {
	detailed bool
	// serving counts each workload's ready pods, and darkness holds its outage while that is 0.
	serving  []int32
	darkness map[*workload]*Outage
	outages  []*Outage

	evictions   []*Eviction
	evictionOf  map[*resident]*Eviction
	moveOf      map[*resident]move
	shutAtStart []*Stall
}

// move finds a pod's latest entry in the plan.
type move struct {
	turn  *turn
	index int
}

func newRecord(m *model, detailed bool) record {
	return record{
		detailed: detailed, serving: make([]int32, len(m.workloads)), darkness: map[*workload]*Outage{},
		evictionOf: map[*resident]*Eviction{}, moveOf: map[*resident]move{},
	}
}

func (p *play) recordEviction(x *pod) {
	r := x.origin
	if !p.detailed || r.stays {
		return
	}
	if t := x.turn; t != nil {
		p.moveOf[r] = move{t, len(t.Moves)}
		t.Moves = append(t.Moves, checks.Move{Pod: r.ref().Path()})
	}
	if x.original && r.health != owed {
		e := &Eviction{Pod: r.Pod, Workload: x.workload.ref, At: p.now, Budgeted: len(x.budgets) > 0, Unmodelled: r.next.unmodelled}
		e.Confined = p.confined(r.next)
		p.evictionOf[r] = e
		p.evictions = append(p.evictions, e)
	}
	// A migration's target is ready before its source leaves.
	if target := p.current[r.index]; target != x && target.state == ready {
		p.recordBinding(target)
		if e := p.evictionOf[r]; e != nil {
			e.Fate, e.Back = Migrates, p.now
		}
	}
}

func (p *play) recordLeftover(x *pod) {
	if r := x.origin; p.detailed && x.original && (r.health == finished || r.DeletionTimestamp != nil) {
		p.evictions = append(p.evictions, &Eviction{Pod: r.Pod, Workload: x.workload.ref, Fate: Finished, At: p.now})
	}
}

// recordBinding notes that a pod has a node that is up.
func (p *play) recordBinding(x *pod) {
	if !p.detailed || x.origin.stays {
		return
	}
	if outage := p.darkness[x.workload]; outage != nil && outage.Batches == 0 && p.sinceReturn(outage.Start, x) {
		outage.Batches = (p.started[outage.lane.index]-1)/outage.lane.width + 2 - outage.firstBatch
	}
	if moved, known := p.moveOf[x.origin]; known && moved.turn.Moves[moved.index].To == "" {
		moved.turn.Moves[moved.index].To = x.node.Name
	}
	if e := p.evictionOf[x.origin]; e != nil && e.To == "" {
		e.To = x.node.Name
		if e.To == e.Pod.Spec.NodeName || p.sinceReturn(e.At, x) {
			e.Fate = Waits
		}
	}
}

// sinceReturn reports whether a pod has had to wait, since the given time, for its node to come back.
func (p *play) sinceReturn(since int, x *pod) bool {
	t := p.turnOf[x.node.index]
	return t != nil && t.End == p.now && p.now > since+graceOf(x.origin)
}

func (p *play) recordReadiness(x *pod, delta int) {
	w, r := x.workload, x.origin
	if r.stays {
		return
	}
	p.serving[w.index] += int32(delta)
	if e := p.evictionOf[r]; e != nil && e.Back == 0 && delta > 0 {
		e.Back = p.now
	}
	switch outage := p.darkness[w]; {
	case delta > 0 && outage != nil:
		outage.End, outage.Endless = p.now, false
		delete(p.darkness, w)
	case delta < 0 && p.serving[w.index] == 0:
		p.down[w.index] = true
		if p.detailed {
			p.beginOutage(x)
		}
	}
}

func (p *play) beginOutage(x *pod) {
	// A pod that is preempted can be on a node that does not roll.
	l := x.node.lane
	if l == nil {
		l = p.lanes[0]
	}
	outage := &Outage{
		Outage:  checks.Outage{Workload: x.workload.ref, Node: x.node.Name, Start: p.now},
		Endless: true, expected: Expendable(x.origin.Pod), workload: x.workload, lane: l, firstBatch: (p.started[l.index]-1)/l.width + 1,
	}
	p.darkness[x.workload] = outage
	p.outages = append(p.outages, outage)
}

// result describes the play once it has ended.
func (p *play) result() *Result {
	result := &Result{Plan: &checks.Plan{}, Harmless: p.harmless, Undrained: p.undrained, Evictions: p.evictions, turns: map[string]Turn{}}
	for _, l := range p.lanes {
		pool := checks.PoolPlan{Name: l.pool.Name, Width: l.width, Nodes: make([]checks.NodePlan, len(l.queue))}
		for i, n := range l.queue {
			pool.Nodes[i] = p.turnOf[n.index].NodePlan
			pool.Batches = pool.Nodes[i].Batch
			result.Plan.EstimatedSeconds = max(result.Plan.EstimatedSeconds, pool.Nodes[i].End)
			result.turns[n.Name] = Turn{NodePlan: &pool.Nodes[i], Pool: pool.Name, Place: i + 1, Of: len(l.queue)}
		}
		result.Plan.Pools = append(result.Plan.Pools, pool)
		result.Reboots = result.Reboots || l.reboot
		result.LeftOut = append(result.LeftOut, l.leftOut...)
	}
	for _, outage := range p.outages {
		if outage.Endless {
			outage.End = max(outage.Start, result.Plan.EstimatedSeconds)
		}
	}
	p.settleFates()
	return result
}

func (p *play) settleFates() {
	explained := map[*shape]*Obstacle{}
	for _, r := range p.residents {
		e, x := p.evictionOf[r], p.current[r.index]
		switch {
		case e == nil:
		case x.state == gone:
			e.Fate, e.Obstacle = Lost, &Obstacle{Cause: NotReplaced, Why: r.owner.whyNot}
		case x.state == unborn || x.state == pending:
			if explained[x.shape] == nil {
				explained[x.shape] = new(p.whyNotReady(x))
			}
			e.Fate, e.Obstacle = Stranded, explained[x.shape]
		}
	}
}

// markPlan adds to the plan what only all the plays together can say.
func (r *Result) markPlan() {
	for _, stall := range r.Stalls {
		severity := checks.Warn
		if stall.Certain {
			severity = checks.Block
		}
		for _, name := range append([]string{stall.Node}, stall.LaterNodes...) {
			if turn := r.turns[name]; !r.Harmless && stall.Cause != BudgetBrieflyShut && severity.Rank() > turn.Stall.Rank() {
				turn.Stall = severity
			}
		}
	}
	for _, outage := range r.Outages {
		if !r.Harmless && !outage.expected {
			r.Plan.Outages = append(r.Plan.Outages, outage.Outage)
		}
	}
}
