// Package scheduler simulates kube-scheduler: its queue, filters, scoring and preemption. It also explains why a pod
// fits nowhere, and what would fix that.
package scheduler

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"example.com/flightgate/internal/checks/internal/rehearsal/eviction"
	"example.com/flightgate/internal/checks/internal/rehearsal/model"
)

// PodActions carries out the scheduler's decisions.
type PodActions interface {
	Bind(pod *model.Pod, node int)
	Preempt(victim *model.Pod)
}

// Scheduler places the pods of one simulation. Nodes are given by their index in the model.
type Scheduler struct {
	model    *model.Model
	state    *model.State
	strategy Strategy
	budgets  *eviction.API
	pods     PodActions

	queue     schedulingQueue
	resources *resources
	// counts holds the value of each counter in each topology domain. A domain at zero has no entry.
	counts  []map[int32]int32
	levels  []levels
	cordons cordons
	// scratch holds the last result of candidates.
	scratch model.NodeSet
}

// New returns a scheduler whose nodes are all empty.
func New(m *model.Model, state *model.State, strategy Strategy, budgets *eviction.API, pods PodActions) *Scheduler {
	return &Scheduler{
		model: m, state: state, strategy: strategy, budgets: budgets, pods: pods,
		queue: schedulingQueue{
			generation: make([]int, m.Counters), waiting: map[*model.EquivalenceClass]*replicas{}, isFreed: make(model.NodeSet, len(state.Up)),
		},
		resources: newResources(m), counts: make([]map[int32]int32, m.Counters), levels: make([]levels, m.Counters), cordons: newCordons(m, state),
	}
}

const (
	// smallCluster is the size up to which every node is scored. In a larger one a few are, as kube-scheduler samples too.
	smallCluster = 24
	sampledNodes = 3
	// recentNodes is how many of the nodes that last came back, and so are emptiest, are always scored.
	recentNodes = 2
	// spareHandicap outweighs any score, since the autoscaler adds a node only for a pod that fits on no other.
	spareHandicap = 100
	// cursorStep is how far each search starts from the last.
	cursorStep = 1 + model.BlockSize*7
)

// Schedule makes one pass over the queue, and reports whether it placed a pod.
func (sched *Scheduler) Schedule() (placed bool) {
	freed, trying := sched.queue.freed, sched.queue.active
	for _, pod := range trying {
		pod.TriedAt = -1
	}
	generation := sched.queue.totalGeneration + sched.queue.cordonGeneration
	if len(freed) > 0 || sched.queue.lastPassGeneration != generation {
		trying = slices.Concat(sched.takeRetryable(freed), trying)
	}
	sched.queue.freed, sched.queue.active, sched.queue.lastPassGeneration = nil, nil, generation
	if freed != nil {
		clear(sched.queue.isFreed)
	}
	sched.strategy.Order(trying)
	slices.SortStableFunc(trying, func(a, b *model.Pod) int { return cmp.Compare(b.Class.Priority, a.Class.Priority) })
	for _, pod := range trying {
		placed = sched.try(pod, freed) || placed
	}
	return placed
}

// try places a pod and then those that wait behind it, until one finds no node. It reports whether it placed any.
func (sched *Scheduler) try(pod *model.Pod, freed []int) (placed bool) {
	behind, triedAt := sched.queue.takeBehind(pod), pod.TriedAt
	for {
		among, cursor := freed, sched.queue.cursor
		if triedAt != sched.queue.generationOf(pod.Class) {
			among = nil
		}
		n := sched.place(pod, among, len(behind) > 0)
		if n < 0 {
			// Move on as if each had searched, so that the line does not change where other pods land.
			sched.queue.cursor += len(behind) * (sched.queue.cursor - cursor)
			sched.queue.park(pod, behind)
			return placed
		}
		sched.pods.Bind(pod, n)
		if len(behind) == 0 {
			return true
		}
		pod, behind, placed = behind[0], behind[1:], true
	}
}

// place finds a node among those given, or among all, by preemption if it must. It returns -1 when there is none.
func (sched *Scheduler) place(pod *model.Pod, among []int, leadsLine bool) int {
	n := sched.choose(pod, among)
	if n >= 0 || !sched.mayPreempt(pod.Class) || sched.blocked(pod.Class) {
		return n
	}
	return sched.preempt(pod, among, leadsLine)
}

// blocked reports whether no node can take a pod. In the worst case that includes a pod that uses something not modelled.
func (sched *Scheduler) blocked(class *model.EquivalenceClass) bool {
	return class.Unschedulable != nil || sched.strategy.worstCase && class.Unmodelled != ""
}

func (sched *Scheduler) choose(pod *model.Pod, among []int) int {
	class := pod.Class
	if sched.blocked(class) {
		return -1
	}
	limits := sched.limitsOf(class)
	best, bestScore := -1, math.Inf(-1)
	consider := func(n int) bool {
		if !sched.schedulable(class, n) || sched.runFilters(class, n, limits) != fits {
			return false
		}
		score := sched.strategy.score(sched, pod, n)
		if sched.model.Nodes[n].Spare {
			score -= spareHandicap
		}
		if score > bestScore {
			best, bestScore = n, score
		}
		return true
	}
	if among != nil {
		for _, n := range among {
			consider(n)
		}
		return best
	}
	enough := len(sched.model.Nodes)
	if len(sched.model.Nodes) > smallCluster {
		enough = sampledNodes
		for _, n := range sched.queue.recent {
			consider(n)
		}
	}
	sched.search(class, limits, enough, consider)
	return best
}

// search calls take for the nodes that may have room, until it has accepted enough.
func (sched *Scheduler) search(class *model.EquivalenceClass, limits []spreadLimit, enough int, take func(n int) bool) {
	nodes, blocks := class.Eligible, len(class.Eligible)
	sched.queue.cursor += cursorStep
	if blocks > 1 {
		nodes = sched.candidates(class, limits, false)
	}
	for i := range blocks {
		block := (sched.queue.cursor/model.BlockSize + i) % blocks
		word := nodes[block] & sched.state.Up[block]
		if word == 0 || firstShortage(sched.resources.ceilingOf(block), class.Requests) != nil {
			continue
		}
		turned := sched.queue.cursor % model.BlockSize
		for word = bits.RotateLeft64(word, -turned); word != 0; word &= word - 1 {
			if take(block*model.BlockSize + (bits.TrailingZeros64(word)+turned)%model.BlockSize) {
				enough--
				if enough == 0 {
					return
				}
			}
		}
		sched.resources.refreshCeiling(block)
	}
}

// FitsSomewhere reports whether a pod would get a node without preemption.
func (sched *Scheduler) FitsSomewhere(pod *model.Pod) bool { return sched.choose(pod, nil) >= 0 }
