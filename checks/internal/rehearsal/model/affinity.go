package model

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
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
}

// topologyOf gives each node a domain of its own for the key "".
func (f *NodeFilters) topologyOf(key string) *Topology {
	if f.Topologies[key] == nil {
		t, domains := &Topology{DomainOf: make([]int32, len(f.nodes)), labelled: newNodeSet(len(f.nodes))}, map[string]int32{}
		for _, n := range f.nodes {
			value, labelled := n.Labels[key]
			if key == "" {
				value, labelled = n.Name, true
			}
			if _, seen := domains[value]; !seen {
				domains[value] = int32(len(domains))
			}
			t.DomainOf[n.Index] = -1
			if labelled {
				t.DomainOf[n.Index] = domains[value]
				t.labelled.Put(n.Index, true)
			}
		}
		f.Topologies[key] = t
	}
	return f.Topologies[key]
}

func (m *Model) newCounter(t *Topology, within NodeSet) *Counter {
	m.Counters++
	return &Counter{Index: m.Counters - 1, Topology: t, Within: within}
}

// linker turns affinity terms and spread constraints into counters. Equal terms share one counter.
type linker struct {
	model             *Model
	index             classIndex
	antiAffinityTerms map[string]antiAffinityTerm
	spreads           map[spreadKey]*Counter
	domains           map[spreadKey]map[int32]int32
}

// antiAffinityTerm counts both the pods that have a term and those that it matches, since each kind keeps the other away.
type antiAffinityTerm struct{ holders, matched *Counter }

func (m *Model) linkInterPodRules(index classIndex) {
	l := &linker{model: m, index: index, antiAffinityTerms: map[string]antiAffinityTerm{}, spreads: map[spreadKey]*Counter{}, domains: map[spreadKey]map[int32]int32{}}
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
}

func (l *linker) linkAntiAffinity(class *EquivalenceClass, term corev1.PodAffinityTerm) {
	if term.LabelSelector == nil {
		return
	}
	namespaces, selector := l.namespacesOf(class, term), selectorOf(term.LabelSelector, class.Labels, term.MatchLabelKeys, term.MismatchLabelKeys)
	key := strings.Join(namespaces, ",") + "\x00" + selector.String() + "\x00" + term.TopologyKey
	link, known := l.antiAffinityTerms[key]
	if !known {
		t := l.model.Filters.topologyOf(term.TopologyKey)
		link = antiAffinityTerm{holders: l.model.newCounter(t, nil), matched: l.model.newCounter(t, nil)}
		l.antiAffinityTerms[key] = link
		for _, other := range l.matching(namespaces, selector) {
			other.Rules.CountedIn, other.Rules.AntiAffinity = append(other.Rules.CountedIn, link.matched), append(other.Rules.AntiAffinity, link.holders)
		}
	}
	class.Rules.CountedIn, class.Rules.AntiAffinity = append(class.Rules.CountedIn, link.holders), append(class.Rules.AntiAffinity, link.matched)
}

// linkAffinity counts only the pods that match every term, as the scheduler does.
func (l *linker) linkAffinity(class *EquivalenceClass, terms []corev1.PodAffinityTerm) {
	var wanted []*EquivalenceClass
	for i, term := range terms {
		namespaces := l.namespacesOf(class, term)
		if slices.ContainsFunc(namespaces, func(namespace string) bool { return !l.model.covered(cluster.Pods, namespace) }) ||
			term.NamespaceSelector != nil && !l.model.Pass.Need(cluster.Namespaces) {
			return
		}
		matched := l.matching(namespaces, selectorOf(term.LabelSelector, class.Labels, term.MatchLabelKeys, term.MismatchLabelKeys))
		if i > 0 {
			matched = slices.DeleteFunc(matched, func(other *EquivalenceClass) bool { return !slices.Contains(wanted, other) })
		}
		wanted = matched
	}
	class.Rules.MatchesOwnAffinity = slices.Contains(wanted, class)
	for _, term := range terms {
		counter := l.model.newCounter(l.model.Filters.topologyOf(term.TopologyKey), nil)
		counter.CountsTerminating = true
		class.Rules.Affinity = append(class.Rules.Affinity, counter)
		for _, other := range wanted {
			other.Rules.CountedIn = append(other.Rules.CountedIn, counter)
		}
	}
}

func (l *linker) matching(namespaces []string, selector labels.Selector) []*EquivalenceClass {
	var classes []*EquivalenceClass
	for _, namespace := range namespaces {
		classes = append(classes, l.index.matching(namespace, selector)...)
	}
	return classes
}

func (l *linker) namespacesOf(class *EquivalenceClass, term corev1.PodAffinityTerm) []string {
	if term.NamespaceSelector == nil && len(term.Namespaces) == 0 {
		return []string{class.Namespace}
	}
	selector, names := selectorOf(term.NamespaceSelector, nil, nil, nil), slices.Clone(term.Namespaces)
	if term.NamespaceSelector != nil {
		if selector.Empty() {
			return []string{metav1.NamespaceAll}
		}
		l.model.Pass.Need(cluster.Namespaces)
		for _, namespace := range cluster.Namespaces.All(l.model.Snapshot) {
			if selector.Matches(labels.Set(namespace.Labels)) {
				names = append(names, namespace.Name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
