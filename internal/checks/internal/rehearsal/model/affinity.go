package model

import (
	"fmt"
	"math"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"example.com/flightgate/cluster"
)

// InterPodRules holds an equivalence class's rules about other pods, each as a counter that a simulation keeps up to date.
type InterPodRules struct {
	// CountedIn lists the counters that a pod of this class adds to.
	CountedIn []*Counter
	// A node's domain must count zero in each of AntiAffinity, and more than zero in each of Affinity.
	AntiAffinity, Affinity []*Counter
	// MatchesOwnAffinity is set when it matches its own affinity, so that the first such pod can go anywhere.
	MatchesOwnAffinity bool
	Spreads            []*Spread
	// Mounts count the pods that share a volume with it.
	Mounts       []*Counter
	sharesVolume bool
}

// Topology divides nodes by the value of one label.
type Topology struct {
	// DomainOf is -1 for a node without the label.
	DomainOf []int32
	// Members holds the nodes of each domain. PerNode is set when no domain has two.
	Members  [][]Block
	PerNode  bool
	labelled NodeSet
}

// Counter counts certain pods in each domain of a topology.
type Counter struct {
	Index    int
	Topology *Topology
	// Within limits the nodes whose pods count, unless it is nil.
	Within NodeSet
	// CountsTerminating is set when terminating pods count. kube-scheduler counts them for anti-affinity too, but there they
	// only delay a placement.
	CountsTerminating bool
	// SkipsCordons is set when some spread leaves out its pods on cordoned nodes.
	SkipsCordons bool
	// LowestPriority is that of the least important pod that it counts.
	LowestPriority int32
}

// topologyOf gives each node a domain of its own for the key "".
func (f *NodeFilters) topologyOf(key string) *Topology {
	if f.Topologies[key] == nil {
		t, domains := &Topology{DomainOf: make([]int32, len(f.nodes)), PerNode: true, labelled: newNodeSet(len(f.nodes))}, map[string]int32{}
		for _, n := range f.nodes {
			value, labelled := n.Labels[key]
			if key == "" {
				value, labelled = n.Name, true
			}
			if _, seen := domains[value]; !seen {
				domains[value] = int32(len(domains))
				t.Members = append(t.Members, nil)
			}
			t.DomainOf[n.Index] = -1
			if domain := domains[value]; labelled {
				t.PerNode = t.PerNode && t.Members[domain] == nil
				t.DomainOf[n.Index], t.Members[domain] = domain, withNode(t.Members[domain], n.Index)
				t.labelled.Put(n.Index, true)
			}
		}
		f.Topologies[key] = t
	}
	return f.Topologies[key]
}

func (m *Model) newCounter(t *Topology, within NodeSet) *Counter {
	m.Counters++
	return &Counter{Index: m.Counters - 1, Topology: t, Within: within, LowestPriority: math.MaxInt32}
}

// linker turns affinity terms and spread constraints into counters. Equal terms share one counter.
type linker struct {
	model             *Model
	index             classIndex
	antiAffinityTerms map[string]antiAffinityTerm
	affinities        map[string]*affinityTerms
	scopes            map[string]*namespaceScope
	spreads           map[spreadKey]*Counter
	domains           map[spreadKey]*Domains
}

// antiAffinityTerm counts both the pods that have a term and those that it matches, since each kind keeps the other away.
type antiAffinityTerm struct{ holders, matched *Counter }

// affinityTerms holds a counter for each term of a pod's affinity, and the classes that they count.
type affinityTerms struct {
	counters []*Counter
	matched  map[*EquivalenceClass]bool
}

func (m *Model) linkInterPodRules(index classIndex) {
	l := &linker{
		model: m, index: index, antiAffinityTerms: map[string]antiAffinityTerm{}, affinities: map[string]*affinityTerms{},
		scopes: map[string]*namespaceScope{}, spreads: map[spreadKey]*Counter{}, domains: map[spreadKey]*Domains{},
	}
	for _, class := range m.classes {
		affinity := class.Spec.Affinity
		if affinity != nil && affinity.PodAntiAffinity != nil {
			for _, term := range affinity.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution {
				l.linkAntiAffinity(class, term)
			}
		}
		if class.Eligible == nil {
			continue
		}
		if affinity := class.Spec.Affinity; affinity != nil && affinity.PodAffinity != nil {
			l.linkAffinity(class, affinity.PodAffinity.RequiredDuringSchedulingIgnoredDuringExecution)
		}
		l.linkSpreads(class)
	}
	m.linkSharedVolumes()
	for _, class := range m.classes {
		for _, counter := range class.Rules.CountedIn {
			counter.LowestPriority = min(counter.LowestPriority, class.Priority)
		}
	}
}

func (l *linker) linkAntiAffinity(class *EquivalenceClass, term corev1.PodAffinityTerm) {
	if term.LabelSelector == nil {
		return
	}
	scope, selector := l.scopeOf(class, term), termSelector(class, term)
	key := termKey(scope, selector, term)
	link, known := l.antiAffinityTerms[key]
	if !known {
		t := l.model.Filters.topologyOf(term.TopologyKey)
		link = antiAffinityTerm{holders: l.model.newCounter(t, nil), matched: l.model.newCounter(t, nil)}
		l.antiAffinityTerms[key] = link
		for _, other := range l.matching(scope, selector) {
			other.Rules.CountedIn, other.Rules.AntiAffinity = append(other.Rules.CountedIn, link.matched), append(other.Rules.AntiAffinity, link.holders)
		}
	}
	class.Rules.CountedIn, class.Rules.AntiAffinity = append(class.Rules.CountedIn, link.holders), append(class.Rules.AntiAffinity, link.matched)
}

// linkAffinity counts only the pods that match every term, as the scheduler does.
func (l *linker) linkAffinity(class *EquivalenceClass, terms []corev1.PodAffinityTerm) {
	var key string
	for _, term := range terms {
		scope := l.scopeOf(class, term)
		if !scope.covered || term.NamespaceSelector != nil && !l.model.Pass.Need(cluster.Namespaces) {
			return
		}
		// An absent selector matches nothing, and prints as the empty one that matches everything.
		selector := termSelector(class, term)
		key += fmt.Sprintln(termKey(scope, selector, term), selector.Empty())
	}
	if l.affinities[key] == nil {
		l.affinities[key] = l.newAffinity(class, terms)
	}
	class.Rules.Affinity, class.Rules.MatchesOwnAffinity = l.affinities[key].counters, l.affinities[key].matched[class]
}

func (l *linker) newAffinity(class *EquivalenceClass, terms []corev1.PodAffinityTerm) *affinityTerms {
	link := &affinityTerms{}
	for i, term := range terms {
		matched := map[*EquivalenceClass]bool{}
		for _, other := range l.matching(l.scopeOf(class, term), termSelector(class, term)) {
			if i == 0 || link.matched[other] {
				matched[other] = true
			}
		}
		counter := l.model.newCounter(l.model.Filters.topologyOf(term.TopologyKey), nil)
		counter.CountsTerminating = true
		link.counters, link.matched = append(link.counters, counter), matched
	}
	for other := range link.matched {
		other.Rules.CountedIn = append(other.Rules.CountedIn, link.counters...)
	}
	return link
}

func termSelector(class *EquivalenceClass, term corev1.PodAffinityTerm) labels.Selector {
	return selectorOf(term.LabelSelector, class.Labels, term.MatchLabelKeys, term.MismatchLabelKeys)
}

func termKey(scope *namespaceScope, selector labels.Selector, term corev1.PodAffinityTerm) string {
	return scope.key + "\x00" + selector.String() + "\x00" + term.TopologyKey
}
