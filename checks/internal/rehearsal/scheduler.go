package rehearsal

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

const (
	// smallCluster is the size up to which every node is scored. In a larger one a few are, as kube-scheduler samples too.
	smallCluster = 24
	sampledNodes = 3
	// recentNodes is how many of the nodes that last came back, and so are emptiest, are always scored.
	recentNodes = 2
)

// queue holds the pods that have no node. One that found no place is tried again only where something has changed.
type queue struct {
	fresh, unplaced []*pod
	// vacated lists the nodes that have gained room since the last pass.
	vacated []int
	// stirrings counts the changes to each tally, and cordonings those to the cordons.
	stirrings       []int
	cordonings      int
	stirredLastPass int
	stirred         int
	recent          []int
	// cursor is where the next search starts.
	cursor int
}

func newQueue(m *model) queue { return queue{stirrings: make([]int, m.tallies)} }

func (q *queue) vacate(n int) {
	if !slices.Contains(q.vacated, n) {
		q.vacated = append(q.vacated, n)
	}
}

func (q *queue) stir(x *pod) {
	for _, t := range x.shape.counted {
		q.stirrings[t.index]++
		q.stirred++
	}
}

// surroundings grows whenever something changes that a shape's rules about other pods depend on.
func (q *queue) surroundings(s *shape) int {
	sum := 0
	for _, tallies := range [][]*tally{s.avoids, s.joins, s.mounts} {
		for _, t := range tallies {
			sum += q.stirrings[t.index]
		}
	}
	for _, c := range s.spreads {
		if sum += q.stirrings[c.index]; c.skipsCordons {
			sum += q.cordonings
		}
	}
	return sum
}

// schedule makes one pass over the queue, and reports whether it placed a pod.
func (p *play) schedule() (placed bool) {
	vacated, trying := p.vacated, p.fresh
	for _, x := range trying {
		x.triedAt = -1
	}
	if len(vacated) > 0 || p.stirredLastPass != p.stirred+p.cordonings {
		trying = slices.Concat(p.takeHopeful(vacated), trying)
	}
	p.vacated, p.fresh, p.stirredLastPass = nil, nil, p.stirred+p.cordonings
	p.arrange(trying)
	slices.SortStableFunc(trying, func(a, b *pod) int { return cmp.Compare(b.shape.priority, a.shape.priority) })
	for _, x := range trying {
		among := vacated
		if x.triedAt != p.surroundings(x.shape) {
			among = nil
		}
		if n := p.place(x, among); n >= 0 {
			p.bind(x, n)
			placed = true
		} else {
			x.triedAt = p.surroundings(x.shape)
			p.unplaced = append(p.unplaced, x)
		}
	}
	return placed
}

// takeHopeful takes from the queue the pods that a change may have helped.
func (p *play) takeHopeful(vacated []int) (hopeful []*pod) {
	p.unplaced = slices.DeleteFunc(p.unplaced, func(x *pod) bool {
		s := x.shape
		helped := x.triedAt != p.surroundings(s) || slices.ContainsFunc(vacated, func(n int) bool {
			return p.open(s, n) && (p.mayPreempt(s) || shortOf(p.room.on(n), s.demands) == nil)
		})
		if helped {
			hopeful = append(hopeful, x)
		}
		return helped
	})
	return hopeful
}

// place finds a node among those given, or among all, by preemption if it must. It returns -1 when there is none.
func (p *play) place(x *pod, among []int) int {
	if n := p.choose(x, among); n >= 0 || !p.mayPreempt(x.shape) || p.barred(x.shape) {
		return n
	}
	return p.preempt(x, among)
}

// barred also plays out the chance that something which is not modelled keeps a pod from starting.
func (p *play) barred(s *shape) bool { return s.barrier != nil || p.unlucky && s.unmodelled != "" }

func (p *play) choose(x *pod, among []int) int {
	s := x.shape
	if p.barred(s) {
		return -1
	}
	limits := p.limitsOf(s)
	best, bestScore := -1, math.Inf(-1)
	consider := func(n int) bool {
		if !p.open(s, n) || p.misfitOn(s, n, limits) != fits {
			return false
		}
		if score := p.prefer(p, x, n); score > bestScore {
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
	enough := len(p.nodes)
	if len(p.nodes) > smallCluster {
		enough = sampledNodes
		for _, n := range p.recent {
			consider(n)
		}
	}
	p.search(s, enough, consider)
	return best
}

// search offers the nodes that may have room until enough have been taken.
func (p *play) search(s *shape, enough int, take func(n int) bool) {
	blocks := len(s.eligible)
	p.cursor += 1 + blockSize*7
	for i := range blocks {
		block := (p.cursor/blockSize + i) % blocks
		word := s.eligible[block] & p.up[block]
		if word == 0 || shortOf(p.room.ceilingOf(block), s.demands) != nil {
			continue
		}
		turned := p.cursor % blockSize
		for word = bits.RotateLeft64(word, -turned); word != 0; word &= word - 1 {
			if take(block*blockSize + (bits.TrailingZeros64(word)+turned)%blockSize) {
				if enough--; enough == 0 {
					return
				}
			}
		}
		p.room.tighten(block)
	}
}

func (p *play) open(s *shape, n int) bool {
	return s.eligible.has(n) && p.up.has(n) && (s.toleratesCordon || !p.cordoned.has(n))
}

func (p *play) limitsOf(s *shape) []spreadLimit {
	var limits []spreadLimit
	for _, c := range s.spreads {
		limits = append(limits, p.limitOf(c))
	}
	return limits
}

// misfitOn applies the filters that depend on other pods.
func (p *play) misfitOn(s *shape, n int, limits []spreadLimit) misfit {
	switch {
	case shortOf(p.room.on(n), s.demands) != nil:
		return noRoom
	case p.portInUse(s, n) != 0:
		return portTaken
	case s.pinned:
		return fits
	case slices.ContainsFunc(limits, func(limit spreadLimit) bool { return !p.withinLimit(limit, n) }):
		return skewed
	case !p.attracted(s, n):
		return alone
	case p.repelled(s, n):
		return repelled
	case !p.volumesFree(s, n):
		return volumeBusy
	}
	return fits
}
