package change

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/mco"
)

// Of a node, the labels are judged.
var nodeKind = judgedAs(cluster.Nodes, poolController, Kind{
	Effect: "move the node to another pool, or taint it", Ambiguous: true, merged: true,
	Gate: "Judge it with `flightgate pre -f`. Give the pool that it joins with --pool to `flightgate gate close`, label the node with oc, and give the same to `flightgate rollout`.",
})

// moveNodes gives each node its labels, and then its pool.
func (p *predictor) moveNodes(objects []*Object) {
	byRef, relabelled := map[cluster.Ref]*Object{}, map[string]*corev1.Node{}
	for _, object := range objects {
		byRef[object.Ref()] = object
		if object.GetKind() == cluster.Nodes.Info().Kind {
			relabelled[object.GetName()] = p.relabel(object)
		}
	}
	type move struct {
		by       *Object
		from, to string
		// rivals are the custom pools that select the node, if there are several.
		rivals string
	}
	var moves []move
	movers, membership := map[move][]string{}, mco.NewMembership(p.pools)
	p.members = map[string][]*corev1.Node{}
	for _, node := range cluster.Nodes.All(p.snapshot) {
		node = cmp.Or(relabelled[node.Name], node)
		to, custom := membership.PoolOf(node)
		p.members[to] = append(p.members[to], node)
		m := move{by: byRef[cluster.Nodes.Ref(node)], to: to}
		if today := p.snapshot.PoolOf(node.Name); today != nil && today.Config != nil {
			m.from = today.Name
		}
		if m.from == m.to {
			continue
		}
		for _, name := range append(custom, m.to, m.from) {
			m.by = cmp.Or(m.by, byRef[cluster.Ref{Kind: cluster.MachineConfigPools.Info().Kind, Name: name}])
		}
		if m.by = cmp.Or(m.by, objects[0]); to == "" {
			m.rivals = strings.Join(custom, " and ")
		}
		if movers[m] == nil {
			moves = append(moves, m)
		}
		movers[m] = append(movers[m], node.Name)
	}
	for _, m := range moves {
		m.by.enters, m.by.leaves, p.starting = append(m.by.enters, m.to), append(m.by.leaves, m.from), append(p.starting, m.to)
		field, nodes := "spec.nodeSelector", few(movers[m])
		if m.by.GetKind() == cluster.Nodes.Info().Kind {
			field = "metadata.labels"
		}
		switch {
		case m.rivals != "":
			m.by.remark(BreaksNodes, field, "Let only one custom pool select each node.", "pools %s would both select %s, and MCO updates no node that is in two custom pools", m.rivals, nodes)
		case m.to == "":
			m.by.remark(SideEffect, field, "Give each node the label node-role.kubernetes.io/worker, or that of a custom pool.", "no pool would select %s, which MCO would never update again", nodes)
		case m.from != "" && (m.from == mco.MasterPool) != (m.to == mco.MasterPool):
			m.by.remark(BreaksNodes, field, "Keep the masters in the pool master, and no other node.", "it moves %s from pool %s to pool %s, and a new config cannot make or unmake a master", nodes, m.from, m.to)
		}
	}
}

// relabel returns the node as it would be, or nil if it stays as it is.
func (p *predictor) relabel(object *Object) *corev1.Node {
	const byHand = "Make that change with oc, which leaves the rest of the node alone."
	held := cluster.Nodes.Get(p.snapshot, "", object.GetName())
	switch {
	case object.Deleted:
		object.remark(NotJudged, "metadata.name", "Drain the node before you delete it, or keep it from being pruned.", "its deletion ends the node's pods without a drain")
		if held != nil {
			p.store(cluster.Nodes, held)
		}
		return nil
	case p.alone:
		return nil
	case held == nil:
		if p.snapshot.Coverage(cluster.Nodes).Whole() {
			object.remark(NoEffect, "metadata.name", "Correct the name.", "the cluster has no such node, and applying it makes one with no machine behind it")
		}
		return nil
	}
	wanted, node := object.Typed.(*corev1.Node), held.DeepCopy()
	node.Labels = labelsAfter(held.Labels, object)
	if object.sets("spec", "unschedulable") {
		node.Spec.Unschedulable = wanted.Spec.Unschedulable
	}
	if object.sets("spec", "taints") {
		node.Spec.Taints = wanted.Spec.Taints
	}
	if slices.ContainsFunc(node.Spec.Taints, func(taint corev1.Taint) bool {
		return taint.Effect == corev1.TaintEffectNoExecute && !slices.ContainsFunc(held.Spec.Taints, func(old corev1.Taint) bool { return old.MatchTaint(&taint) })
	}) {
		object.remark(NotJudged, "spec.taints", byHand, "its NoExecute taint ends pods at once, whatever their budgets")
	}
	for _, key := range slices.Sorted(maps.Keys(wanted.Annotations)) {
		if strings.HasPrefix(key, mco.AnnotationPrefix) && strings.Contains(key, "Config") && held.Annotations[key] != wanted.Annotations[key] {
			object.remark(NotJudged, "metadata.annotations", "Take MCO's annotations out of the file.", "its annotation %s tells the daemon which config to run", key)
		}
	}
	if !equality.Semantic.DeepEqual(held, node) {
		p.store(cluster.Nodes, node)
	}
	return node
}
