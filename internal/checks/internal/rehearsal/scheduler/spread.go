package scheduler

import (
	"math"
	"slices"

	"example.com/flightgate/internal/checks/internal/rehearsal/model"
)

// spreadLimit is a spread constraint as it stands at one placement.
type spreadLimit struct {
	spread *model.Spread
	// most is how many pods a domain may already have.
	most int32
	// skipped counts, by domain, the pods on cordoned nodes that the constraint does not see.
	skipped map[int32]int32
}

func (sched *Scheduler) limitsOf(class *model.EquivalenceClass) []spreadLimit {
	var limits []spreadLimit
	for _, c := range class.Rules.Spreads {
		limits = append(limits, sched.limitOf(c))
	}
	return limits
}

func (sched *Scheduler) limitOf(c *model.Spread) spreadLimit {
	limit, counts, domains := spreadLimit{spread: c}, sched.counts[c.Counter.Index], len(c.Domains.Sizes)
	if c.SkipsCordons {
		limit.skipped = sched.cordons.counts[c.Counter.Index]
		domains -= sched.cordons.closedDomains(c)
	}
	limit.most = c.MaxSkew - c.SelfMatch
	if domains > 0 && len(counts) >= domains && domains >= int(c.MinDomains) {
		limit.most += sched.emptiest(limit, domains)
	}
	return limit
}

// emptiest is the lowest count among a constraint's domains.
func (sched *Scheduler) emptiest(limit spreadLimit, domains int) int32 {
	counter := limit.spread.Counter
	if levels := sched.levelsOf(counter); levels != nil {
		nodes := slices.Clone(counter.Within)
		if limit.spread.SkipsCordons {
			nodes.Drop(sched.state.Cordoned)
		}
		return levels.lowest(nodes)
	}
	occupied, fewest := 0, int32(math.MaxInt32)
	for domain, count := range sched.counts[counter.Index] {
		count -= limit.skipped[domain]
		if count > 0 {
			occupied, fewest = occupied+1, min(fewest, count)
		}
	}
	if occupied < domains {
		return 0
	}
	return fewest
}

func (sched *Scheduler) withinLimit(limit spreadLimit, n int) bool {
	domain := limit.spread.Counter.Topology.DomainOf[n]
	return domain >= 0 && sched.count(limit.spread.Counter, n)-limit.skipped[domain] <= limit.most
}
