package rehearsal

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	corev1helpers "k8s.io/component-helpers/scheduling/corev1"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
	"k8s.io/klog/v2"
)

type label struct{ key, value string }

// nodeFilters answers the scheduler's questions that no rollout changes, each once.
type nodeFilters struct {
	nodes      []*node
	every      nodeSet
	byLabel    map[label][]*node
	known      map[string]nodeSet
	joined     map[[2]*uint64]nodeSet
	topologies map[string]*topology
}

func newNodeFilters(nodes []*node) *nodeFilters {
	f := &nodeFilters{
		nodes: nodes, every: newNodeSet(len(nodes)), byLabel: map[label][]*node{},
		known: map[string]nodeSet{}, joined: map[[2]*uint64]nodeSet{}, topologies: map[string]*topology{},
	}
	for _, n := range nodes {
		f.every.put(n.index, true)
		for key, value := range n.Labels {
			f.byLabel[label{key, value}] = append(f.byLabel[label{key, value}], n)
		}
	}
	return f
}

var cordonTaint = corev1.Taint{Key: corev1.TaintNodeUnschedulable, Effect: corev1.TaintEffectNoSchedule}

func (m *model) findEligible(s *shape) {
	f := m.filters
	var required *corev1.NodeSelector
	if affinity := s.Spec.Affinity; affinity != nil && affinity.NodeAffinity != nil {
		required = affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution
	}
	s.selected, s.tolerated, s.reachable = f.selecting(s.Spec.NodeSelector, required), f.tolerating(s.Spec.Tolerations), m.reachableBy(s)
	s.toleratesCordon = tolerates(s.Spec.Tolerations, &cordonTaint)
	if template := s.owner.template; template != nil && template.Spec.NodeName != "" {
		named := newNodeSet(len(m.nodes))
		if n := m.nodeNamed[template.Spec.NodeName]; n != nil {
			named.put(n.index, true)
		}
		s.selected, s.tolerated, s.toleratesCordon, s.pinned = s.selected.and(named), f.every, true, true
	}
	s.eligible = f.both(s.selected, s.tolerated).and(s.reachable)
}

func (f *nodeFilters) both(a, b nodeSet) nodeSet {
	key := [2]*uint64{a.identity(), b.identity()}
	if f.joined[key] == nil {
		f.joined[key] = a.and(b)
	}
	return f.joined[key]
}

func (f *nodeFilters) selecting(selector map[string]string, required *corev1.NodeSelector) nodeSet {
	if len(selector) == 0 && required == nil {
		return f.every
	}
	return f.remember(fmt.Sprint(selector, required), func(set nodeSet) {
		matcher := nodeaffinity.GetRequiredNodeAffinity(&corev1.Pod{Spec: corev1.PodSpec{
			NodeSelector: selector,
			Affinity:     &corev1.Affinity{NodeAffinity: &corev1.NodeAffinity{RequiredDuringSchedulingIgnoredDuringExecution: required}},
		}})
		for _, n := range f.shortlist(selector, required) {
			// To the scheduler too, a malformed term matches nothing.
			matches, _ := matcher.Match(n.Node)
			set.put(n.index, matches)
		}
	})
}

// shortlist spares thousands of pods and volumes that are each tied to one node a look at every node.
func (f *nodeFilters) shortlist(selector map[string]string, required *corev1.NodeSelector) []*node {
	shortest := f.nodes
	consider := func(key, value string) {
		if labelled := f.byLabel[label{key, value}]; len(labelled) < len(shortest) {
			shortest = labelled
		}
	}
	for key, value := range selector {
		consider(key, value)
	}
	if required != nil && len(required.NodeSelectorTerms) == 1 {
		for _, expression := range required.NodeSelectorTerms[0].MatchExpressions {
			if expression.Operator == corev1.NodeSelectorOpIn && len(expression.Values) == 1 {
				consider(expression.Key, expression.Values[0])
			}
		}
	}
	return shortest
}

func (f *nodeFilters) tolerating(tolerations []corev1.Toleration) nodeSet {
	var key strings.Builder
	for _, t := range tolerations {
		key.WriteString(t.Key + "\x00" + string(t.Operator) + "\x00" + t.Value + "\x00" + string(t.Effect) + "\x00")
	}
	return f.remember("tolerations\x00"+key.String(), func(set nodeSet) {
		for _, n := range f.nodes {
			set.put(n.index, n.repelling(tolerations) == nil)
		}
	})
}

// repelling returns a lasting taint that keeps a pod away. Cordons and reboots are the play's to track.
func (n *node) repelling(tolerations []corev1.Toleration) *corev1.Taint {
	i := slices.IndexFunc(n.Spec.Taints, func(taint corev1.Taint) bool {
		passing := taint.Key == corev1.TaintNodeUnschedulable || n.returning && strings.HasPrefix(taint.Key, "node.kubernetes.io/")
		return !passing && taint.Effect != corev1.TaintEffectPreferNoSchedule && !tolerates(tolerations, &taint)
	})
	if i < 0 {
		return nil
	}
	return &n.Spec.Taints[i]
}

func tolerates(tolerations []corev1.Toleration, taint *corev1.Taint) bool {
	return corev1helpers.TolerationsTolerateTaint(klog.Logger{}, tolerations, taint, true)
}

func (f *nodeFilters) remember(question string, answer func(nodeSet)) nodeSet {
	if f.known[question] == nil {
		f.known[question] = newNodeSet(len(f.nodes))
		answer(f.known[question])
	}
	return f.known[question]
}

// confined reports whether a pod's own rules leave it at most one node.
func (m *model) confined(s *shape) bool {
	if s.eligible == nil {
		return false
	}
	nodes := 0
	for n := range s.selected.all() {
		if s.tolerated.has(n) {
			nodes++
		}
		if nodes > 1 {
			return false
		}
	}
	return true
}
