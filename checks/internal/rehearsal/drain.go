package rehearsal

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// reloadSeconds is how long a node is out for a change that needs no reboot.
const reloadSeconds = 30

// progress is how far MCO has come.
type progress struct {
	// started and busy count each lane's nodes.
	started, busy []int
	turnOf        []*turn
	// held lists the pods that a drain has yet to evict.
	held []*pod
	// overruled holds the budgets and keepers that stalled a drain, and that the play has gone on without.
	overruled map[cluster.Ref]bool
}

// turn is one node's drain and reboot.
type turn struct {
	checks.NodePlan
	node *node
	// remaining counts the pods that the drain waits for.
	remaining int
	// bound lists the evicted pods that come back with the node.
	bound []*pod
}

func newProgress(m *model) progress {
	return progress{
		started: make([]int, len(m.lanes)), busy: make([]int, len(m.lanes)),
		turnOf: make([]*turn, len(m.nodes)), overruled: map[cluster.Ref]bool{},
	}
}

// startNodes fills each lane's window: the next node starts as soon as any one is back.
func (p *play) startNodes() (some bool) {
	for i, l := range p.lanes {
		for p.started[i] < len(l.queue) && (p.busy[i] < l.width || p.started[i] < l.underway) {
			n := l.queue[p.started[i]]
			t := &turn{node: n, NodePlan: checks.NodePlan{Name: n.Name, Batch: p.started[i]/l.width + 1, Start: p.now}}
			p.started[i]++
			p.busy[i]++
			p.turnOf[n.index] = t
			p.cordon(t)
			some = true
		}
	}
	return some
}

// cordon also lists what the drain must evict. A pod that lands on the node later stays through the reboot.
func (p *play) cordon(t *turn) {
	n := t.node.index
	p.cordoned.put(n, true)
	p.cordonings++
	t.remaining = 1
	for _, x := range p.podsOn[n] {
		if !x.origin.stays && p.up.has(n) && !p.undrained {
			x.turn = t
			t.remaining++
			p.held = append(p.held, x)
		}
	}
	p.release(t)
}

func (p *play) release(t *turn) {
	if t.remaining--; t.remaining > 0 {
		return
	}
	t.Drained = p.now
	if !t.node.lane.reboot {
		p.after(reloadSeconds, event{turn: t})
		return
	}
	// It stays Ready for a while, so a pod that tolerates the cordon takes what the drain has freed.
	p.after(1, event{turn: t, gone: true})
}

func (p *play) takeDown(t *turn) {
	p.up.put(t.node.index, false)
	for _, x := range p.podsOn[t.node.index] {
		if x.state == ready {
			p.setReady(x, false)
		}
	}
	p.after(p.lasting(int(p.pass.Settings.RebootTime.Seconds())-1), event{turn: t})
}

func (p *play) bringBack(t *turn) {
	n := t.node.index
	t.End = p.now
	p.busy[t.node.lane.index]--
	p.up.put(n, true)
	p.cordoned.put(n, false)
	p.cordonings++
	p.vacate(n)
	p.recent = append(p.recent[max(0, len(p.recent)-recentNodes+1):], n)
	for _, x := range p.podsOn[n] {
		if x.state == unready {
			p.start(x)
			p.recordBinding(x)
		}
	}
	for _, x := range t.bound {
		p.current[x.origin.index] = &pod{origin: x.origin, shape: x.shape, workload: x.workload, budgets: x.budgets, sick: x.sick}
		p.enrol(p.current[x.origin.index], 1)
		p.charge(x, 1)
		p.bind(p.current[x.origin.index], n)
	}
}

// evictAll asks once to evict each pod that a drain still holds.
func (p *play) evictAll() (some bool) {
	asking := p.held
	p.held = nil
	p.arrange(asking)
	for _, x := range asking {
		switch p.askEviction(x) {
		case waits:
			p.held = append(p.held, x)
			continue
		case refused:
			p.recordStall(x)
		}
		p.evict(x)
		some = true
	}
	return some
}

func (p *play) evict(x *pod) {
	if x.active() {
		if x.origin.owner.replaces == withNode {
			x.turn.bound = append(x.turn.bound, x)
		}
		p.remove(x)
		return
	}
	p.recordLeftover(x)
	if x.state == inert || x.original && x.origin.health == stuck {
		p.bury(x)
	}
}

// answer is the outcome of a request to evict.
type answer int

const (
	granted answer = iota
	// waits: not now.
	waits
	// refused: not ever, whatever else happens.
	refused
	// deferred is a keeper's answer when it leaves the decision to the budgets.
	deferred
)

// askEviction follows the eviction API, with operators' webhooks and their own budgets first.
func (p *play) askEviction(x *pod) answer {
	r := x.origin
	switch {
	case x.original && r.health == stuck:
		return refused
	case !x.active() || x.sick && r.Status.Phase == corev1.PodPending:
		return granted
	}
	if r.keeper != nil && !p.overruled[r.keeper.subject()] {
		if decision := r.keeper.decide(p, x); decision != deferred {
			return decision
		}
	} else if r.keeper != nil {
		return granted
	}
	return p.askBudgets(x)
}

// breakDeadlock runs when nothing more can happen. It records why the earliest waiting node stalls, and goes on as
// if that had been mended. It reports false when no node waits.
func (p *play) breakDeadlock() bool {
	if len(p.held) == 0 {
		return false
	}
	stalled := slices.MinFunc(p.held, func(a, b *pod) int { return a.turn.precedence(b.turn) }).turn
	here := slices.DeleteFunc(slices.Clone(p.held), func(x *pod) bool { return x.turn != stalled })
	slices.SortFunc(here, func(a, b *pod) int { return a.origin.index - b.origin.index })
	var subjects []cluster.Ref
	for _, x := range here {
		subjects = append(subjects, p.recordStall(x))
	}
	for _, subject := range subjects {
		p.overruled[subject] = true
	}
	return true
}

// precedence orders turns by their start, and then as their lanes do.
func (t *turn) precedence(other *turn) int {
	return cmp.Or(t.Start-other.Start, t.node.lane.index-other.node.lane.index, t.node.place-other.node.place)
}
