package rehearsal

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/cluster"
)

// play is one run of the rollout. Its slices are indexed as the model's are.
type play struct {
	*model
	temperament
	outcome
	// explained holds the stalls that the likeliest play has already put into words. It is nil in that play.
	explained map[cluster.Ref]*Stall

	now    int
	agenda map[int][]event
	// times lists the agenda's keys in order.
	times []int

	// current holds, for each resident, its latest pod.
	current      []*pod
	podsOn       [][]*pod
	up, cordoned nodeSet
	room         *room
	counts       []map[int32]int32
	budgetStates []budgetState
	scalePods    map[budgetScale]int32
	used         []int64

	progress
	queue
	// awaitingQuota holds unborn pods by namespace, and awaitingSibling by owner.
	awaitingQuota   map[string][]*pod
	awaitingSibling map[*owner][]*pod
	record
}

// event is a pod's going or becoming ready, or a node's going or return.
type event struct {
	pod  *pod
	gone bool
	turn *turn
}

func newPlay(m *model, t temperament, explained map[cluster.Ref]*Stall) *play {
	p := &play{
		model: m, temperament: t, explained: explained, agenda: map[int][]event{},
		outcome: outcome{stallOf: map[cluster.Ref]*Stall{}, down: make([]bool, len(m.workloads))},
		current: make([]*pod, len(m.residents)), podsOn: make([][]*pod, len(m.nodes)),
		up: newNodeSet(len(m.nodes)), cordoned: newNodeSet(len(m.nodes)), room: newRoom(m),
		counts: make([]map[int32]int32, m.tallies), budgetStates: make([]budgetState, len(m.budgets)),
		scalePods: map[budgetScale]int32{}, used: make([]int64, len(m.ledgers)),
		awaitingQuota: map[string][]*pod{}, awaitingSibling: map[*owner][]*pod{},
		progress: newProgress(m), queue: newQueue(m), record: newRecord(m, explained == nil),
	}
	for _, n := range m.nodes {
		p.up.put(n.index, cluster.NodeReady(n.Node))
		p.cordoned.put(n.index, n.Spec.Unschedulable || slices.ContainsFunc(n.Spec.Taints, func(taint corev1.Taint) bool {
			return taint.Key == cordonTaint.Key && !n.returning
		}))
	}
	p.seat()
	return p
}

func (p *play) run(ctx context.Context) error {
	for {
		if err := ctx.Err(); err != nil {
			return context.Cause(ctx)
		}
		p.settle()
		if len(p.times) > 0 {
			p.advance()
		} else if !p.breakDeadlock() {
			return nil
		}
	}
}

// settle does all that takes no time.
func (p *play) settle() {
	for moved := true; moved; {
		// MCO takes seconds to start on the next node, so pods that waited for the last one get it first.
		moved = p.schedule()
		moved = p.startNodes() || moved
		moved = p.evictAll() || moved
		moved = p.schedule() || moved
	}
}

func (p *play) after(seconds int, e event) {
	when := p.now + seconds
	if p.agenda[when] == nil {
		i, _ := slices.BinarySearch(p.times, when)
		p.times = slices.Insert(p.times, i, when)
	}
	p.agenda[when] = append(p.agenda[when], e)
}

func (p *play) advance() {
	p.now, p.times = p.times[0], p.times[1:]
	events := p.agenda[p.now]
	delete(p.agenda, p.now)
	for _, e := range events {
		switch {
		case e.turn != nil && e.gone:
			p.takeDown(e.turn)
		case e.turn != nil:
			p.bringBack(e.turn)
		case e.gone:
			p.bury(e.pod)
		default:
			p.comeUp(e.pod)
		}
	}
}
