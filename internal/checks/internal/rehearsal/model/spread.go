package model

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
)

// Spread is a topology spread constraint that the scheduler must keep.
type Spread struct {
	Counter             *Counter
	Key                 string
	MaxSkew, MinDomains int32
	// SelfMatch is 1 when the pod matches its own selector.
	SelfMatch int32
	Domains   *Domains
	// SkipsCordons is set by nodeTaintsPolicy Honor. Without it a cordoned node is still a domain, and an empty one.
	SkipsCordons bool
}

// Domains counts the nodes of each domain. Constraints over the same nodes share one.
type Domains struct{ Sizes map[int32]int32 }

type spreadKey struct {
	namespace, selector string
	topology            *Topology
	within              *uint64
}

func (l *linker) linkSpreads(class *EquivalenceClass) {
	constraints := slices.DeleteFunc(slices.Clone(class.Spec.TopologySpreadConstraints), func(c corev1.TopologySpreadConstraint) bool {
		return c.WhenUnsatisfiable != corev1.DoNotSchedule
	})
	f, labelled := l.model.Filters, l.model.Filters.Every
	for _, constraint := range constraints {
		labelled = f.both(labelled, f.topologyOf(constraint.TopologyKey).labelled)
	}
	for _, constraint := range constraints {
		within, honorsTaints := labelled, ptr.Deref(constraint.NodeTaintsPolicy, "") == corev1.NodeInclusionPolicyHonor
		if ptr.Deref(constraint.NodeAffinityPolicy, "") != corev1.NodeInclusionPolicyIgnore {
			within = f.both(within, class.Selected)
		}
		if honorsTaints {
			within = f.both(within, class.Tolerated)
		}
		counter := l.spreadCounter(class, constraint, within)
		c := &Spread{
			Counter: counter, Key: constraint.TopologyKey, MaxSkew: constraint.MaxSkew, MinDomains: ptr.Deref(constraint.MinDomains, 1),
			Domains: l.domainsOf(counter), SkipsCordons: honorsTaints && !class.ToleratesCordon,
		}
		counter.SkipsCordons = counter.SkipsCordons || c.SkipsCordons
		if slices.Contains(class.Rules.CountedIn, counter) {
			c.SelfMatch = 1
		}
		class.Rules.Spreads = append(class.Rules.Spreads, c)
	}
}

func (l *linker) spreadCounter(class *EquivalenceClass, constraint corev1.TopologySpreadConstraint, within NodeSet) *Counter {
	selector, t := selectorOf(constraint.LabelSelector, class.Labels, constraint.MatchLabelKeys, nil), l.model.Filters.topologyOf(constraint.TopologyKey)
	key := spreadKey{class.Namespace, selector.String(), t, within.identity()}
	if l.spreads[key] == nil {
		l.spreads[key] = l.model.newCounter(t, within)
		// Here, unlike elsewhere, an empty selector counts nothing.
		if !selector.Empty() {
			for _, other := range l.index.matching(class.Namespace, selector) {
				other.Rules.CountedIn = append(other.Rules.CountedIn, l.spreads[key])
			}
		}
	}
	return l.spreads[key]
}

func (l *linker) domainsOf(counter *Counter) *Domains {
	key := spreadKey{topology: counter.Topology, within: counter.Within.identity()}
	if l.domains[key] == nil {
		sizes := map[int32]int32{}
		for n := range counter.Within.All() {
			sizes[counter.Topology.DomainOf[n]]++
		}
		l.domains[key] = &Domains{sizes}
	}
	return l.domains[key]
}
