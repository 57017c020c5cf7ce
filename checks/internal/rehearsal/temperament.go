package rehearsal

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// temperament makes, for one play, the choices that the snapshot does not settle.
type temperament struct {
	// prefer scores a node that a pod fits on.
	prefer func(p *play, newcomer *pod, n int) float64
	// unlucky loses every race and every chance. largestFirst packs pods as well as a simple rule can.
	unlucky, largestFirst bool
	// dice is nil in a play that leaves nothing to chance.
	dice *rand.Rand
}

// temperaments are the first plays. The first is the likeliest.
var temperaments = []temperament{
	// kube-scheduler, given the taint by which MCO steers pods away from nodes that have yet to update.
	{prefer: func(p *play, newcomer *pod, n int) float64 {
		return 4*p.updated(n) - 2*p.siblingsOn(newcomer, n) + p.emptiness(n)
	}},
	// kube-scheduler without that taint, as in a drain by hand.
	{prefer: func(p *play, newcomer *pod, n int) float64 { return p.emptiness(n) - 2*p.siblingsOn(newcomer, n) }},
	// The worst: replicas huddle, and small pods take the large spaces.
	{unlucky: true, prefer: func(p *play, newcomer *pod, n int) float64 { return p.emptiness(n) + 2*p.siblingsOn(newcomer, n) }},
	// The best: replicas keep apart, and each pod takes the smallest space that it fits.
	{largestFirst: true, prefer: func(p *play, newcomer *pod, n int) float64 {
		return 4*p.updated(n) - 2*p.siblingsOn(newcomer, n) - p.emptiness(n)
	}},
}

// temperamentOf gives each later play seeded dice. Half of them choose nodes by those too.
func temperamentOf(number int) temperament {
	if number < len(temperaments) {
		return temperaments[number]
	}
	t := temperament{dice: rand.New(rand.NewPCG(uint64(number), 0))}
	t.prefer = func(*play, *pod, int) float64 { return t.dice.Float64() }
	if number%2 == 0 {
		usual := temperaments[number/2%2].prefer
		t.prefer = func(p *play, newcomer *pod, n int) float64 { return usual(p, newcomer, n) + t.dice.Float64() }
	}
	return t
}

func (p *play) updated(n int) float64 {
	if p.nodes[n].lane == nil || p.turnOf[n] != nil {
		return 1
	}
	return 0
}

// siblingsOn tends to 1 as a node holds more of the owner's pods. It counts through the shorter of the two lists.
func (p *play) siblingsOn(newcomer *pod, n int) float64 {
	siblings, o, host := 0.0, newcomer.origin.owner, p.nodes[n]
	if len(o.residents) < len(p.podsOn[n]) {
		for _, r := range o.residents {
			if other := p.current[r.index]; other.node == host && other.active() {
				siblings++
			}
		}
	} else {
		for _, other := range p.podsOn[n] {
			if other.origin.owner == o && other.active() {
				siblings++
			}
		}
	}
	return siblings / (siblings + 1)
}

// emptiness is the free share of a node's CPU and memory.
func (p *play) emptiness(n int) float64 {
	free, whole := p.room.on(n), p.capacity.on(n)
	return (float64(free[cpu])/float64(whole[cpu]+1) + float64(free[memory])/float64(whole[memory]+1)) / 2
}

// mishap decides something that usually goes well.
func (t *temperament) mishap() bool { return t.unlucky || t.dice != nil && t.dice.IntN(4) == 0 }

// lasting varies the time that something takes, widely enough to change who wins a race.
func (t *temperament) lasting(seconds int) int {
	if t.dice != nil {
		seconds = []int{0, seconds / 10, seconds, seconds, 5 * seconds}[t.dice.IntN(5)]
	}
	return max(1, seconds)
}

// arrange orders pods that act at the same moment.
func (t *temperament) arrange(pods []*pod) {
	switch {
	case t.dice != nil:
		t.dice.Shuffle(len(pods), func(i, j int) { pods[i], pods[j] = pods[j], pods[i] })
	case t.unlucky:
		slices.Reverse(pods)
	case t.largestFirst:
		slices.SortStableFunc(pods, func(a, b *pod) int { return cmp.Compare(b.shape.size(), a.shape.size()) })
	}
}

// size weighs a core as much as 4 GB.
func (s *shape) size() int64 {
	var size int64
	for _, d := range s.demands {
		switch d.dimension {
		case cpu:
			size += d.amount * 4e6
		case memory:
			size += d.amount
		}
	}
	return size
}
