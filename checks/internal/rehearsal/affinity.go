package rehearsal

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"example.com/flightgate/cluster"
)

// neighbours holds a shape's rules about other pods, each as a tally that a play keeps up to date.
type neighbours struct {
	// counted lists the tallies that a pod of this shape adds to.
	counted []*tally
	// avoids must be zero in a node's domain, and joins must not.
	avoids, joins []*tally
	// leads is set when it matches its own affinity, so that the first such pod can go anywhere.
	leads   bool
	spreads []*spread
	// mounts count the pods that share a volume with it.
	mounts       []*tally
	sharesVolume bool
}

// topology divides nodes by the value of one label.
type topology struct {
	// domainOf is -1 for a node without the label.
	domainOf []int32
	labelled nodeSet
}

// tally counts certain pods in each domain of a topology.
type tally struct {
	index int
	*topology
	// within limits the nodes whose pods count, unless it is nil.
	within nodeSet
	// lingers is set when a terminating pod counts. It does for anti-affinity too, but there that only delays a placement.
	lingers bool
}

// topologyOf gives each node a domain of its own for the key "".
func (f *nodeFilters) topologyOf(key string) *topology {
	if f.topologies[key] == nil {
		t, domains := &topology{domainOf: make([]int32, len(f.nodes)), labelled: newNodeSet(len(f.nodes))}, map[string]int32{}
		for _, n := range f.nodes {
			value, labelled := n.Labels[key]
			if key == "" {
				value, labelled = n.Name, true
			}
			if _, seen := domains[value]; !seen {
				domains[value] = int32(len(domains))
			}
			t.domainOf[n.index] = -1
			if labelled {
				t.domainOf[n.index] = domains[value]
				t.labelled.put(n.index, true)
			}
		}
		f.topologies[key] = t
	}
	return f.topologies[key]
}

func (m *model) newTally(t *topology, within nodeSet) *tally {
	m.tallies++
	return &tally{index: m.tallies - 1, topology: t, within: within}
}

// linker turns affinity terms and spread constraints into tallies, one for all that ask the same.
type linker struct {
	*model
	index      shapeIndex
	repulsions map[string]repulsion
	spreads    map[spreadKey]*tally
	domains    map[spreadKey]map[int32]int32
}

// repulsion is an anti-affinity term, which binds both the pods that hold it and those that it matches.
type repulsion struct{ holders, matched *tally }

func (m *model) linkNeighbours(index shapeIndex) {
	l := &linker{model: m, index: index, repulsions: map[string]repulsion{}, spreads: map[spreadKey]*tally{}, domains: map[spreadKey]map[int32]int32{}}
	for _, s := range m.shapes {
		if affinity := s.Spec.Affinity; affinity != nil && affinity.PodAntiAffinity != nil {
			for _, term := range affinity.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution {
				l.linkRepulsion(s, term)
			}
		}
		if s.eligible == nil {
			continue
		}
		if affinity := s.Spec.Affinity; affinity != nil && affinity.PodAffinity != nil {
			l.linkAttraction(s, affinity.PodAffinity.RequiredDuringSchedulingIgnoredDuringExecution)
		}
		l.linkSpreads(s)
	}
	m.linkSharedVolumes()
}

func (l *linker) linkRepulsion(s *shape, term corev1.PodAffinityTerm) {
	if term.LabelSelector == nil {
		return
	}
	namespaces, selector := l.namespacesOf(s, term), selectorOf(term.LabelSelector, s.Labels, term.MatchLabelKeys, term.MismatchLabelKeys)
	key := strings.Join(namespaces, ",") + "\x00" + selector.String() + "\x00" + term.TopologyKey
	link, known := l.repulsions[key]
	if !known {
		t := l.filters.topologyOf(term.TopologyKey)
		link = repulsion{holders: l.newTally(t, nil), matched: l.newTally(t, nil)}
		l.repulsions[key] = link
		for _, other := range l.matching(namespaces, selector) {
			other.counted, other.avoids = append(other.counted, link.matched), append(other.avoids, link.holders)
		}
	}
	s.counted, s.avoids = append(s.counted, link.holders), append(s.avoids, link.matched)
}

// linkAttraction counts only the pods that match every term, as the scheduler does.
func (l *linker) linkAttraction(s *shape, terms []corev1.PodAffinityTerm) {
	var wanted []*shape
	for i, term := range terms {
		namespaces := l.namespacesOf(s, term)
		if slices.ContainsFunc(namespaces, func(namespace string) bool { return !l.covered(cluster.Pods, namespace) }) ||
			term.NamespaceSelector != nil && !l.pass.Need(cluster.Namespaces) {
			return
		}
		matched := l.matching(namespaces, selectorOf(term.LabelSelector, s.Labels, term.MatchLabelKeys, term.MismatchLabelKeys))
		if i > 0 {
			matched = slices.DeleteFunc(matched, func(other *shape) bool { return !slices.Contains(wanted, other) })
		}
		wanted = matched
	}
	s.leads = slices.Contains(wanted, s)
	for _, term := range terms {
		t := l.newTally(l.filters.topologyOf(term.TopologyKey), nil)
		t.lingers = true
		s.joins = append(s.joins, t)
		for _, other := range wanted {
			other.counted = append(other.counted, t)
		}
	}
}

func (l *linker) matching(namespaces []string, selector labels.Selector) []*shape {
	var shapes []*shape
	for _, namespace := range namespaces {
		shapes = append(shapes, l.index.matching(namespace, selector)...)
	}
	return shapes
}

func (l *linker) namespacesOf(s *shape, term corev1.PodAffinityTerm) []string {
	if term.NamespaceSelector == nil && len(term.Namespaces) == 0 {
		return []string{s.Namespace}
	}
	selector, names := selectorOf(term.NamespaceSelector, nil, nil, nil), slices.Clone(term.Namespaces)
	if term.NamespaceSelector != nil {
		if selector.Empty() {
			return []string{metav1.NamespaceAll}
		}
		l.pass.Need(cluster.Namespaces)
		for _, namespace := range cluster.Namespaces.All(l.snapshot) {
			if selector.Matches(labels.Set(namespace.Labels)) {
				names = append(names, namespace.Name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (p *play) count(t *tally, n int) int32 { return p.counts[t.index][t.domainOf[n]] }

func (p *play) repelled(s *shape, n int) bool {
	return slices.ContainsFunc(s.avoids, func(t *tally) bool { return p.count(t, n) > 0 })
}

func (p *play) attracted(s *shape, n int) bool {
	company, first := true, s.leads
	for _, t := range s.joins {
		if t.domainOf[n] < 0 {
			return false
		}
		company, first = company && p.count(t, n) > 0, first && len(p.counts[t.index]) == 0
	}
	return company || first
}

func (p *play) volumesFree(s *shape, n int) bool {
	return !slices.ContainsFunc(s.mounts, func(t *tally) bool { return len(p.counts[t.index]) > 0 && p.count(t, n) == 0 })
}

// tallyUp counts a pod in, or out, of those of its tallies that linger or of those that do not.
func (p *play) tallyUp(member *pod, lingering bool, delta int32) {
	n := member.node.index
	for _, t := range member.shape.counted {
		domain := t.domainOf[n]
		if t.lingers != lingering || domain < 0 || t.within != nil && !t.within.has(n) {
			continue
		}
		if p.counts[t.index] == nil {
			p.counts[t.index] = map[int32]int32{}
		}
		if counts := p.counts[t.index]; counts[domain]+delta == 0 {
			delete(counts, domain)
		} else {
			counts[domain] += delta
		}
	}
}
