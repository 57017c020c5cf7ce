package rehearsal

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"example.com/flightgate/cluster"
)

const (
	// startupSeconds is how long a pod is taken to need from its placement until it is ready.
	startupSeconds = 15
	// platformGraceSeconds caps the grace period of a platform pod. The router's is an hour, of which it uses a minute.
	platformGraceSeconds = 90
)

type state uint8

const (
	// unborn: its owner cannot create it yet.
	unborn state = iota
	pending
	// unready: bound, and starting, broken or on a node that is down.
	unready
	ready
	// inert: it has finished, and holds nothing.
	inert
	leaving
	gone
)

// pod is a resident, or one of its replacements, in a play.
type pod struct {
	origin   *resident
	shape    *shape
	workload *workload
	budgets  []*budget
	node     *node
	state    state
	// sick is set on a pod that never becomes ready, and original on one of the snapshot's.
	sick, original bool
	// aside is set while preemption tries the node without it.
	aside bool
	// succeeded is set once it has a replacement, or needs none.
	succeeded bool
	// turn is the drain that waits for it.
	turn *turn
	// triedAt is the state of its neighbours when it last found no place.
	triedAt int
}

func (x *pod) active() bool { return (x.state == unready || x.state == ready) && !x.aside }

func (x *pod) holdsRoom() bool { return x.active() || x.state == leaving }

// seat puts the cluster in its state at the capture.
func (p *play) seat() {
	pods := make([]pod, len(p.residents))
	for i, r := range p.residents {
		x := &pods[i]
		*x = pod{origin: r, shape: r.shape, workload: r.owner.workload, budgets: r.shape.budgets, original: true, sick: r.health == broken}
		p.current[i] = x
		if r.health != owed {
			p.seatOne(x)
		}
	}
	if p.detailed {
		p.noteShutBudgets()
	}
	for _, x := range p.current {
		switch {
		case x.origin.health == owed:
			x.sick = x.origin.relapse == certain
			p.create(x)
		// It has long had no node although the model sees one, so the model lacks the reason.
		case x.origin.health == unscheduled && p.choose(x, nil) >= 0:
			x.sick = true
			p.fresh = slices.DeleteFunc(p.fresh, func(other *pod) bool { return other == x })
		}
	}
}

func (p *play) seatOne(x *pod) {
	r := x.origin
	p.enrol(x, 1)
	if r.node != nil {
		x.node = r.node
		p.podsOn[r.node.index] = append(p.podsOn[r.node.index], x)
	}
	if cluster.PodFinished(r.Pod) || r.node == nil && r.DeletionTimestamp != nil {
		x.state, x.succeeded = inert, true
		return
	}
	if r.health != stuck {
		p.charge(x, 1)
	}
	switch {
	case r.node == nil:
		x.state = pending
		p.fresh = append(p.fresh, x)
	case r.DeletionTimestamp != nil:
		x.state, x.succeeded = leaving, r.owner.replaces == atOnce || r.owner.set != nil && r.ordinal >= r.owner.wanted
		p.room.take(r.node.index, x.shape.demands, 1)
		p.tallyUp(x, true, 1)
		if r.health == terminating && (p.up.has(r.node.index) || r.node.returning) {
			p.after(max(1, min(graceOf(r), int(r.DeletionTimestamp.Sub(p.snapshot.Time).Seconds()))), event{pod: x, gone: true})
		}
	default:
		x.state = unready
		p.weigh(x, 1)
		if r.health == healthy {
			p.setReady(x, true)
		} else {
			p.start(x)
		}
	}
}

// weigh adds a running pod to its node's load and to its neighbours' tallies, or takes it off.
func (p *play) weigh(x *pod, delta int32) {
	p.room.take(x.node.index, x.shape.demands, int64(delta))
	p.tallyUp(x, false, delta)
	p.tallyUp(x, true, delta)
}

// replace has a pod's owner make its replacement.
func (p *play) replace(x *pod) {
	r := x.origin
	next := &pod{origin: r, shape: r.next, workload: x.workload, budgets: x.budgets}
	if x.shape != r.next {
		next.budgets = r.next.budgets
	}
	// A StatefulSet's pod takes its data with it, and so usually its fault.
	next.sick = r.relapse == certain || r.relapse == possible && x.sick && (p.mishap() || r.owner.set != nil && !p.largestFirst)
	x.succeeded, p.current[r.index] = true, next
	p.create(next)
}

// create passes a new pod through its controller and admission to the scheduler, or leaves it unborn.
func (p *play) create(x *pod) {
	switch o := x.origin.owner; {
	case x.shape.refusal != nil:
	case p.unreadyElder(x) != nil:
		p.awaitingSibling[o] = append(p.awaitingSibling[o], x)
	case p.exceeded(x.shape) != nil:
		p.awaitingQuota[o.ref.Namespace] = append(p.awaitingQuota[o.ref.Namespace], x)
	default:
		x.state = pending
		p.charge(x, 1)
		p.enrol(x, 1)
		p.fresh = append(p.fresh, x)
	}
}

// unreadyElder returns the pod that an ordered StatefulSet waits for before it creates this one.
func (p *play) unreadyElder(x *pod) *pod {
	o := x.origin.owner
	if o.set == nil || o.set.Spec.PodManagementPolicy == appsv1.ParallelPodManagement {
		return nil
	}
	var eldest *pod
	for _, r := range o.residents {
		if elder := p.current[r.index]; r.ordinal < x.origin.ordinal && elder.state != ready && r.health != finished &&
			(eldest == nil || r.ordinal < eldest.origin.ordinal) {
			eldest = elder
		}
	}
	return eldest
}

func createAll[K comparable](p *play, waiting map[K][]*pod, key K) {
	if pods := waiting[key]; pods != nil {
		delete(waiting, key)
		p.arrange(pods)
		for _, x := range pods {
			p.create(x)
		}
	}
}

func (p *play) bind(x *pod, n int) {
	x.node, x.state = p.nodes[n], unready
	p.podsOn[n] = append(p.podsOn[n], x)
	p.weigh(x, 1)
	p.stir(x)
	p.start(x)
	p.recordBinding(x)
}

func (p *play) start(x *pod) {
	if !x.sick && p.up.has(x.node.index) {
		p.after(p.lasting(startupSeconds), event{pod: x})
	}
}

func (p *play) comeUp(x *pod) {
	if x.state == unready && p.up.has(x.node.index) {
		p.setReady(x, true)
		createAll(p, p.awaitingSibling, x.origin.owner)
	}
}

func (p *play) setReady(x *pod, isReady bool) {
	if isReady == (x.state == ready) {
		return
	}
	delta := -1
	if x.state = unready; isReady {
		x.state, delta = ready, 1
	}
	for _, b := range x.budgets {
		p.budgetStates[b.index].healthy += delta
	}
	p.recordReadiness(x, delta)
}

// remove deletes a bound pod, whatever its budget says.
func (p *play) remove(x *pod) {
	p.recordEviction(x)
	p.setReady(x, false)
	x.state = leaving
	p.tallyUp(x, false, -1)
	p.stir(x)
	if !x.succeeded && x.origin.owner.replaces == atOnce {
		p.replace(x)
	}
	p.after(p.lasting(graceOf(x.origin)), event{pod: x, gone: true})
	if o := x.origin.owner; o.collapses {
		for _, r := range o.residents {
			if sibling := p.current[r.index]; sibling.active() {
				p.remove(sibling)
			}
		}
	}
}

func graceOf(r *resident) int {
	seconds := int(min(ptr.Deref(r.Spec.TerminationGracePeriodSeconds, corev1.DefaultTerminationGracePeriodSeconds), 1<<24))
	if cluster.PlatformNamespace(r.Namespace) {
		return min(seconds, platformGraceSeconds)
	}
	return seconds
}

// bury ends a pod that has stopped.
func (p *play) bury(x *pod) {
	if x.state == gone {
		return
	}
	n, r := x.node.index, x.origin
	if x.state == leaving {
		p.room.take(n, x.shape.demands, -1)
		p.tallyUp(x, true, -1)
		p.stir(x)
		p.vacate(n)
		if !x.original || r.health != stuck {
			p.charge(x, -1)
		}
	}
	x.state = gone
	p.enrol(x, -1)
	i := slices.Index(p.podsOn[n], x)
	p.podsOn[n] = slices.Delete(p.podsOn[n], i, i+1)
	if !x.succeeded && r.owner.replaces == whenGone {
		p.replace(x)
	}
	createAll(p, p.awaitingQuota, r.Namespace)
	if x.turn != nil {
		p.release(x.turn)
	}
}
