package scheduler

import (
	"math"
	"slices"

	"example.com/flightgate/checks/internal/rehearsal/model"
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
	limit, counts, domains := spreadLimit{spread: c}, sched.counts[c.Counter.Index], len(c.Sizes)
	if c.SkipsCordons {
		var lost int
		limit.skipped, lost = sched.cordonedOut(c)
		domains -= lost
	}
	var emptiest int32
	if len(counts) >= domains && domains >= int(c.MinDomains) {
		occupied, fewest := 0, int32(math.MaxInt32)
		for domain, count := range counts {
			count -= limit.skipped[domain]
			if count > 0 {
				occupied, fewest = occupied+1, min(fewest, count)
			}
		}
		if occupied == domains {
			emptiest = fewest
		}
	}
	limit.most = emptiest + c.MaxSkew - c.SelfMatch
	return limit
}

// cordonedOut returns the pods on cordoned nodes by domain, and how many domains have only such nodes.
func (sched *Scheduler) cordonedOut(c *model.Spread) (pods map[int32]int32, domains int) {
	pods, nodes := map[int32]int32{}, map[int32]int32{}
	for n := range sched.state.Cordoned.All() {
		if !c.Counter.Within.Has(n) {
			continue
		}
		domain := c.Counter.Topology.DomainOf[n]
		nodes[domain]++
		if nodes[domain] == c.Sizes[domain] {
			domains++
		}
		if sched.count(c.Counter, n) == 0 {
			continue
		}
		for _, member := range sched.state.PodsOn[n] {
			if member.Active() && slices.Contains(member.Class.Rules.CountedIn, c.Counter) {
				pods[domain]++
			}
		}
	}
	return pods, domains
}

func (sched *Scheduler) withinLimit(limit spreadLimit, n int) bool {
	domain := limit.spread.Counter.Topology.DomainOf[n]
	return domain >= 0 && sched.count(limit.spread.Counter, n)-limit.skipped[domain] <= limit.most
}
