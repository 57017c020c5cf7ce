package rehearsal

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// placementFixes lists what would give a pod a node, best first. nearMisses holds a node for each filter that is alone
// in turning the pod away: lifting one of several would change nothing.
func (p *play) placementFixes(s *shape, nearMisses map[rejection]*node) []Fix {
	var fixes []Fix
	for _, why := range slices.SortedFunc(maps.Keys(nearMisses), nearestFirst) {
		if fix := p.lifting(s, why, nearMisses[why]); fix.Advice != "" {
			fixes = append(fixes, fix)
		}
	}
	if !p.newNodeWouldDo(s) {
		return fixes
	}
	if len(fixes) > 0 && fixes[0].Command == "" {
		fixes[0].Advice += ", or add a node"
	}
	return append(fixes, Fix{Advice: "Add a node that it can run on"})
}

// lifting is the fix for one filter on one node. It has no Advice when there is none.
func (p *play) lifting(s *shape, why rejection, n *node) Fix {
	switch why.misfit {
	case noRoom:
		return p.makingRoom(s, n)
	case cordoned:
		return uncordoning(n)
	case down:
		return Fix{Advice: "Bring " + n.Name + " back", Command: checks.CommandOn("describe", cluster.NodeRef(n.Name))}
	case unselected:
		return labelling(s, n)
	case skewed:
		return p.easingSpread(s, why.detail)
	case repelled:
		return Fix{Advice: "Make the anti-affinity preferred and not required"}
	case alone:
		return Fix{Advice: "Make its pod affinity preferred and not required"}
	case volumeBusy:
		return Fix{Advice: "Give each replica a volume of its own, or one that is ReadWriteMany"}
	}
	return Fix{}
}

func (p *play) makingRoom(s *shape, n *node) Fix {
	var short []string
	for _, d := range s.demands {
		if d.amount > p.room.on(n.index)[d.dimension] {
			short = append(short, p.inWords(d))
		}
	}
	return Fix{Advice: fmt.Sprintf("Make room for %s on %s", checks.List(short), n.Name)}
}

func uncordoning(n *node) Fix {
	// MCO would cordon it again.
	if strings.HasPrefix(cluster.ConfigOf(n.Node).DesiredDrain, "drain-") {
		return Fix{}
	}
	return Fix{
		Advice: "Uncordon a node that it fits on", Command: checks.Command("oc", "adm", "uncordon", n.Name),
		Edit: Changing(cluster.Nodes, n.Node, func(node *corev1.Node) {
			node.Spec.Unschedulable = false
			node.Spec.Taints = slices.DeleteFunc(node.Spec.Taints, func(taint corev1.Taint) bool { return taint.Key == cordonTaint.Key })
		}),
	}
}

func labelling(s *shape, n *node) Fix {
	missing := missingLabels(s.Spec.NodeSelector, n.Node)
	if len(missing) == 0 || s.pinned {
		return Fix{Advice: fmt.Sprintf("Let %s run on a second node", s.owner.workload.ref)}
	}
	wanted := s.Spec.NodeSelector
	return Fix{
		Advice: "Label another node for it, such as", Command: checks.CommandOn("label", cluster.NodeRef(n.Name), append(missing, "--overwrite")...),
		Edit: Changing(cluster.Nodes, n.Node, func(node *corev1.Node) { node.Labels = labels.Merge(node.Labels, wanted) }),
	}
}

// missingLabels returns none when a node's own identity is among them: relabelling that is no fix.
func missingLabels(selector map[string]string, n *corev1.Node) []string {
	var missing []string
	for _, key := range slices.Sorted(maps.Keys(selector)) {
		if value, labelled := n.Labels[key]; !labelled || value != selector[key] {
			if strings.Contains(key, "kubernetes.io/") {
				return nil
			}
			missing = append(missing, key+"="+selector[key])
		}
	}
	return missing
}

func (p *play) easingSpread(s *shape, key string) Fix {
	hard := func(c corev1.TopologySpreadConstraint) bool {
		return c.TopologyKey == key && c.WhenUnsatisfiable == corev1.DoNotSchedule
	}
	i := slices.IndexFunc(s.Spec.TopologySpreadConstraints, hard)
	constraint := s.Spec.TopologySpreadConstraints[i]
	if constraint.MinDomains != nil || ptr.Deref(constraint.NodeTaintsPolicy, "") == corev1.NodeInclusionPolicyHonor {
		return Fix{Advice: "Raise the maxSkew of its spread over " + key}
	}
	fix := Fix{
		Advice: "Keep cordoned and tainted nodes out of its spread (this restarts its pods)",
		Edit: p.respecifying(s.owner, func(spec *corev1.PodSpec) {
			if at := slices.IndexFunc(spec.TopologySpreadConstraints, hard); at >= 0 {
				spec.TopologySpreadConstraints[at].NodeTaintsPolicy = new(corev1.NodeInclusionPolicyHonor)
			}
		}),
	}
	if s.owner.template == nil {
		fix.Advice += ": set nodeTaintsPolicy to Honor"
		return fix
	}
	patch := fmt.Sprintf(`[{"op":"add","path":"/spec/template/spec/topologySpreadConstraints/%d/nodeTaintsPolicy","value":"Honor"}]`, i)
	fix.Command = checks.CommandOn("patch", s.owner.workload.ref, "--type=json", "-p", patch)
	return fix
}

// newNodeWouldDo reports whether the pod would fit on an empty node that is like one of today's in all but its name.
func (p *play) newNodeWouldDo(s *shape) bool {
	perNode := func(t *tally) bool { return t.topology == p.filters.topologies[corev1.LabelHostname] }
	if s.pinned || p.tiedToHost(s) || len(s.mounts) > 0 || slices.ContainsFunc(s.joins, perNode) {
		return false
	}
	limits := p.limitsOf(s)
	for n := range s.eligible.all() {
		repels := func(t *tally) bool { return !perNode(t) && p.count(t, n) > 0 }
		skews := func(limit spreadLimit) bool { return !perNode(limit.tally) && !p.withinLimit(limit, n) }
		if !slices.ContainsFunc(s.avoids, repels) && !slices.ContainsFunc(limits, skews) && p.attracted(s, n) {
			return true
		}
	}
	return false
}

// tiedToHost reports whether a pod, or a volume of it, asks for nodes by name.
func (m *model) tiedToHost(s *shape) bool {
	if s.Spec.NodeSelector[corev1.LabelHostname] != "" {
		return true
	}
	if affinity := s.Spec.Affinity; affinity != nil && affinity.NodeAffinity != nil && m.namesHosts(affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution) {
		return true
	}
	return slices.ContainsFunc(claimNames(s.Pod), func(name string) bool {
		claim := cmp.Or(cluster.PersistentVolumeClaims.Get(m.snapshot, s.Namespace, name), &corev1.PersistentVolumeClaim{})
		volume := cluster.PersistentVolumes.Get(m.snapshot, "", claim.Spec.VolumeName)
		return volume != nil && volume.Spec.NodeAffinity != nil && m.namesHosts(volume.Spec.NodeAffinity.Required)
	})
}

// namesHosts goes by the values too, since each driver of local storage has a key of its own for the node's name.
func (m *model) namesHosts(selector *corev1.NodeSelector) bool {
	byName := func(r corev1.NodeSelectorRequirement) bool {
		return r.Operator == corev1.NodeSelectorOpIn && (r.Key == corev1.LabelHostname || len(r.Values) > 0 && m.nodeNamed[r.Values[0]] != nil)
	}
	return selector != nil && !slices.ContainsFunc(selector.NodeSelectorTerms, func(term corev1.NodeSelectorTerm) bool {
		return !slices.ContainsFunc(slices.Concat(term.MatchExpressions, term.MatchFields), byName)
	})
}

func (m *model) inWords(d demand) string {
	switch d.dimension {
	case podSlots:
		return "one more pod"
	case cpu:
		return resource.NewMilliQuantity(d.amount, resource.DecimalSI).String() + " CPU"
	}
	return resource.NewQuantity(d.amount, resource.BinarySI).String() + " " + string(m.dimensions[d.dimension])
}
