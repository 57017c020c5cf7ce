package model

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

// NodeFilters caches the scheduler's filters that no rollout changes: selectors, taints and volume zones.
type NodeFilters struct {
	nodes      []*Node
	Every      NodeSet
	byLabel    map[label][]*Node
	known      map[string]NodeSet
	joined     map[[2]*uint64]NodeSet
	Topologies map[string]*Topology
}

func newNodeFilters(nodes []*Node) *NodeFilters {
	f := &NodeFilters{
		nodes: nodes, Every: newNodeSet(len(nodes)), byLabel: map[label][]*Node{},
		known: map[string]NodeSet{}, joined: map[[2]*uint64]NodeSet{}, Topologies: map[string]*Topology{},
	}
	for _, n := range nodes {
		f.Every.Put(n.Index, true)
		for key, value := range n.Labels {
			f.byLabel[label{key, value}] = append(f.byLabel[label{key, value}], n)
		}
	}
	return f
}

// CordonTaint is the taint of a cordoned node.
var CordonTaint = corev1.Taint{Key: corev1.TaintNodeUnschedulable, Effect: corev1.TaintEffectNoSchedule}

func (m *Model) findEligible(class *EquivalenceClass) {
	f := m.Filters
	var required *corev1.NodeSelector
	affinity := class.Spec.Affinity
	if affinity != nil && affinity.NodeAffinity != nil {
		required = affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution
	}
	class.Selected, class.Tolerated, class.Reachable = f.selecting(class.Spec.NodeSelector, required), f.tolerating(class.Spec.Tolerations), m.reachableBy(class)
	class.ToleratesCordon = tolerates(class.Spec.Tolerations, &CordonTaint)
	template := class.Owner.Template
	if template != nil && template.Spec.NodeName != "" {
		named := newNodeSet(len(m.Nodes))
		if n := m.NodeNamed[template.Spec.NodeName]; n != nil {
			named.Put(n.Index, true)
		}
		class.Selected, class.Tolerated, class.ToleratesCordon, class.Pinned = class.Selected.and(named), f.Every, true, true
	}
	class.Eligible = f.both(class.Selected, class.Tolerated).and(class.Reachable)
}

func (f *NodeFilters) both(a, b NodeSet) NodeSet {
	key := [2]*uint64{a.identity(), b.identity()}
	if f.joined[key] == nil {
		f.joined[key] = a.and(b)
	}
	return f.joined[key]
}

func (f *NodeFilters) selecting(selector map[string]string, required *corev1.NodeSelector) NodeSet {
	if len(selector) == 0 && required == nil {
		return f.Every
	}
	return f.remember(fmt.Sprint(selector, required), func(set NodeSet) {
		matcher := nodeaffinity.GetRequiredNodeAffinity(&corev1.Pod{Spec: corev1.PodSpec{
			NodeSelector: selector,
			Affinity:     &corev1.Affinity{NodeAffinity: &corev1.NodeAffinity{RequiredDuringSchedulingIgnoredDuringExecution: required}},
		}})
		for _, n := range f.shortlist(selector, required) {
			// To the scheduler too, a malformed term matches nothing.
			matches, _ := matcher.Match(n.Node)
			set.Put(n.Index, matches)
		}
	})
}

// shortlist narrows the nodes by one required label. Thousands of pods and volumes can each be tied to a single node.
func (f *NodeFilters) shortlist(selector map[string]string, required *corev1.NodeSelector) []*Node {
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

func (f *NodeFilters) tolerating(tolerations []corev1.Toleration) NodeSet {
	var key strings.Builder
	for _, t := range tolerations {
		key.WriteString(t.Key + "\x00" + string(t.Operator) + "\x00" + t.Value + "\x00" + string(t.Effect) + "\x00")
	}
	return f.remember("tolerations\x00"+key.String(), func(set NodeSet) {
		for _, n := range f.nodes {
			set.Put(n.Index, n.untoleratedTaint(tolerations) == nil)
		}
	})
}

// untoleratedTaint returns a permanent taint that keeps a pod off the node. State tracks cordons and reboots.
func (n *Node) untoleratedTaint(tolerations []corev1.Toleration) *corev1.Taint {
	i := slices.IndexFunc(n.Spec.Taints, func(taint corev1.Taint) bool {
		passing := taint.Key == corev1.TaintNodeUnschedulable || n.Returning && strings.HasPrefix(taint.Key, "node.kubernetes.io/")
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

func (f *NodeFilters) remember(question string, answer func(NodeSet)) NodeSet {
	if f.known[question] == nil {
		f.known[question] = newNodeSet(len(f.nodes))
		answer(f.known[question])
	}
	return f.known[question]
}

// Confined reports whether a pod's own rules leave it at most one node.
func (m *Model) Confined(class *EquivalenceClass) bool {
	if class.Eligible == nil {
		return false
	}
	nodes := 0
	for n := range class.Selected.All() {
		if class.Tolerated.Has(n) {
			nodes++
		}
		if nodes > 1 {
			return false
		}
	}
	return true
}
