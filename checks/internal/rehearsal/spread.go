package rehearsal

import (
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
)

// spread is a topology spread constraint that the scheduler must keep.
type spread struct {
	*tally
	key                 string
	maxSkew, minDomains int32
	// self is 1 when the pod matches its own selector.
	self int32
	// sizes counts the nodes of each domain.
	sizes map[int32]int32
	// skipsCordons is set by nodeTaintsPolicy Honor. Without it a cordoned node is still a domain, and an empty one.
	skipsCordons bool
}

type spreadKey struct {
	namespace, selector string
	topology            *topology
	within              *uint64
}

func (l *linker) linkSpreads(s *shape) {
	constraints := slices.DeleteFunc(slices.Clone(s.Spec.TopologySpreadConstraints), func(c corev1.TopologySpreadConstraint) bool {
		return c.WhenUnsatisfiable != corev1.DoNotSchedule
	})
	f, labelled := l.filters, l.filters.every
	for _, constraint := range constraints {
		labelled = f.both(labelled, f.topologyOf(constraint.TopologyKey).labelled)
	}
	for _, constraint := range constraints {
		within, honorsTaints := labelled, ptr.Deref(constraint.NodeTaintsPolicy, "") == corev1.NodeInclusionPolicyHonor
		if ptr.Deref(constraint.NodeAffinityPolicy, "") != corev1.NodeInclusionPolicyIgnore {
			within = f.both(within, s.selected)
		}
		if honorsTaints {
			within = f.both(within, s.tolerated)
		}
		t := l.spreadTally(s, constraint, within)
		c := &spread{
			tally: t, key: constraint.TopologyKey, maxSkew: constraint.MaxSkew, minDomains: ptr.Deref(constraint.MinDomains, 1),
			sizes: l.domainSizes(t), skipsCordons: honorsTaints && !s.toleratesCordon,
		}
		if slices.Contains(s.counted, t) {
			c.self = 1
		}
		s.spreads = append(s.spreads, c)
	}
}

func (l *linker) spreadTally(s *shape, constraint corev1.TopologySpreadConstraint, within nodeSet) *tally {
	selector, t := selectorOf(constraint.LabelSelector, s.Labels, constraint.MatchLabelKeys, nil), l.filters.topologyOf(constraint.TopologyKey)
	key := spreadKey{s.Namespace, selector.String(), t, within.identity()}
	if l.spreads[key] == nil {
		l.spreads[key] = l.newTally(t, within)
		// Here, unlike elsewhere, an empty selector counts nothing.
		if !selector.Empty() {
			for _, other := range l.index.matching(s.Namespace, selector) {
				other.counted = append(other.counted, l.spreads[key])
			}
		}
	}
	return l.spreads[key]
}

func (l *linker) domainSizes(t *tally) map[int32]int32 {
	key := spreadKey{topology: t.topology, within: t.within.identity()}
	if l.domains[key] == nil {
		sizes := map[int32]int32{}
		for n := range t.within.all() {
			sizes[t.domainOf[n]]++
		}
		l.domains[key] = sizes
	}
	return l.domains[key]
}

// spreadLimit is a spread constraint as it stands at one placement.
type spreadLimit struct {
	*spread
	// most is how many pods a domain may already have.
	most int32
	// skipped counts, by domain, the pods on cordoned nodes that the constraint does not see.
	skipped map[int32]int32
}

func (p *play) limitOf(c *spread) spreadLimit {
	limit, counts, domains := spreadLimit{spread: c}, p.counts[c.index], len(c.sizes)
	if c.skipsCordons {
		var lost int
		limit.skipped, lost = p.cordonedOut(c)
		domains -= lost
	}
	var emptiest int32
	if len(counts) >= domains && domains >= int(c.minDomains) {
		occupied, fewest := 0, int32(math.MaxInt32)
		for domain, count := range counts {
			if count -= limit.skipped[domain]; count > 0 {
				occupied, fewest = occupied+1, min(fewest, count)
			}
		}
		if occupied == domains {
			emptiest = fewest
		}
	}
	limit.most = emptiest + c.maxSkew - c.self
	return limit
}

// cordonedOut returns the pods on cordoned nodes by domain, and how many domains have only such nodes.
func (p *play) cordonedOut(c *spread) (pods map[int32]int32, domains int) {
	pods, nodes := map[int32]int32{}, map[int32]int32{}
	for n := range p.cordoned.all() {
		if !c.within.has(n) {
			continue
		}
		domain := c.domainOf[n]
		if nodes[domain]++; nodes[domain] == c.sizes[domain] {
			domains++
		}
		if p.count(c.tally, n) == 0 {
			continue
		}
		for _, member := range p.podsOn[n] {
			if member.active() && slices.Contains(member.shape.counted, c.tally) {
				pods[domain]++
			}
		}
	}
	return pods, domains
}

func (p *play) withinLimit(limit spreadLimit, n int) bool {
	domain := limit.domainOf[n]
	return domain >= 0 && p.count(limit.tally, n)-limit.skipped[domain] <= limit.most
}
