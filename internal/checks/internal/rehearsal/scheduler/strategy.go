package scheduler

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"example.com/flightgate/internal/checks/internal/rehearsal/model"
)

// Strategy makes, for one simulation, the choices that the snapshot leaves open: node scores, timing and order.
type Strategy struct {
	// score rates a node that a pod fits on. The highest wins.
	score func(sched *Scheduler, pod *model.Pod, n int) float64
	// worstCase loses every race, and whatever can go wrong does. LargestFirst schedules large pods first, which packs best.
	worstCase, LargestFirst bool
	// rand is nil in a simulation that leaves nothing to chance.
	rand *rand.Rand
}

// FixedStrategies is the number of strategies that use no randomness.
const FixedStrategies = len(fixedStrategies)

// fixedStrategies are those of the first simulations, the likeliest first.
var fixedStrategies = [...]Strategy{
	// kube-scheduler, given the taint by which MCO steers pods away from nodes that have yet to update.
	{score: func(sched *Scheduler, pod *model.Pod, n int) float64 {
		return 4*sched.updated(n) - 2*sched.siblingsOn(pod, n) + sched.emptiness(n)
	}},
	// kube-scheduler without that taint, as in a drain by hand.
	{score: func(sched *Scheduler, pod *model.Pod, n int) float64 {
		return sched.emptiness(n) - 2*sched.siblingsOn(pod, n)
	}},
	// The worst case: replicas share a node, and small pods take the large spaces.
	{worstCase: true, score: func(sched *Scheduler, pod *model.Pod, n int) float64 {
		return sched.emptiness(n) + 2*sched.siblingsOn(pod, n)
	}},
	// The best case: replicas keep apart, and each pod takes the smallest space that it fits.
	{LargestFirst: true, score: func(sched *Scheduler, pod *model.Pod, n int) float64 {
		return 4*sched.updated(n) - 2*sched.siblingsOn(pod, n) - sched.emptiness(n)
	}},
}

// NewStrategy returns the strategy of a numbered simulation. After the fixed ones, the number seeds a random source. Odd
// numbers score nodes at random, and even ones add noise to kube-scheduler's score.
func NewStrategy(number int) Strategy {
	if number < len(fixedStrategies) {
		return fixedStrategies[number]
	}
	strategy := Strategy{rand: rand.New(rand.NewPCG(uint64(number), 0))}
	strategy.score = func(*Scheduler, *model.Pod, int) float64 { return strategy.rand.Float64() }
	if number%2 == 0 {
		usual := fixedStrategies[number/2%2].score
		strategy.score = func(sched *Scheduler, pod *model.Pod, n int) float64 {
			return usual(sched, pod, n) + strategy.rand.Float64()
		}
	}
	return strategy
}

// WorstCase reports whether this is the strategy in which whatever can go wrong does.
func (s *Strategy) WorstCase() bool { return s.worstCase }

func (sched *Scheduler) updated(n int) float64 {
	if sched.model.Nodes[n].Queue == nil || sched.state.Updates[n] != nil {
		return 1
	}
	return 0
}

// siblingsOn tends to 1 as a node holds more of the owner's pods. It walks the owner's pods or the node's, whichever are fewer.
func (sched *Scheduler) siblingsOn(pod *model.Pod, n int) float64 {
	siblings, o, host := 0.0, pod.Info.Owner, sched.model.Nodes[n]
	if len(o.Pods) < len(sched.state.PodsOn[n]) {
		for _, info := range o.Pods {
			if other := sched.state.Current[info.Index]; other.Node == host && other.Active() {
				siblings++
			}
		}
	} else {
		for _, other := range sched.state.PodsOn[n] {
			if other.Info.Owner == o && other.Active() {
				siblings++
			}
		}
	}
	return siblings / (siblings + 1)
}

// emptiness is the free share of a node's CPU and memory.
func (sched *Scheduler) emptiness(n int) float64 {
	free, whole := sched.resources.on(n), sched.resources.allocatableOn(n)
	return (float64(free[model.CPU])/float64(whole[model.CPU]+1) + float64(free[model.Memory])/float64(whole[model.Memory]+1)) / 2
}

// GoesWrong reports whether something that usually goes well fails this time.
func (s *Strategy) GoesWrong() bool { return s.worstCase || s.rand != nil && s.rand.IntN(4) == 0 }

// Duration varies the time that something takes, widely enough to change who wins a race.
func (s *Strategy) Duration(seconds int) int {
	if s.rand != nil {
		seconds = []int{0, seconds / 10, seconds, seconds, 5 * seconds}[s.rand.IntN(5)]
	}
	return max(1, seconds)
}

// Order decides which goes first among pods that act at the same moment.
func (s *Strategy) Order(pods []*model.Pod) {
	switch {
	case s.rand != nil:
		s.rand.Shuffle(len(pods), func(i, j int) { pods[i], pods[j] = pods[j], pods[i] })
	case s.worstCase:
		slices.Reverse(pods)
	case s.LargestFirst:
		slices.SortStableFunc(pods, func(a, b *model.Pod) int { return cmp.Compare(sizeOf(b.Class), sizeOf(a.Class)) })
	}
}

// sizeOf weighs a core as much as 4 GB.
func sizeOf(class *model.EquivalenceClass) int64 {
	var size int64
	for _, d := range class.Requests {
		switch d.Dimension {
		case model.CPU:
			size += d.Amount * 4e6
		case model.Memory:
			size += d.Amount
		}
	}
	return size
}
