package scheduler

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
	"example.com/flightgate/internal/checks/internal/rehearsal/model"
)

// placementFixes lists what would give a pod a node, best first. nearMisses holds, for each filter, a node that only
// this filter rejects: fixing one of several would change nothing.
func (sched *Scheduler) placementFixes(class *model.EquivalenceClass, nearMisses map[rejection]*model.Node) []model.Fix {
	var fixes []model.Fix
	for _, why := range slices.SortedFunc(maps.Keys(nearMisses), nearestFirst) {
		if fix := sched.fixFor(class, why, nearMisses[why]); fix.Advice != "" {
			fixes = append(fixes, fix)
		}
	}
	if !sched.newNodeWouldDo(class) {
		return fixes
	}
	if len(fixes) > 0 && fixes[0].Command == "" {
		fixes[0].Advice += ", or add a node"
	}
	return append(fixes, model.Fix{Advice: "Add a node that it can run on"})
}

// fixFor is the fix for one filter on one node. It has no Advice when there is none.
func (sched *Scheduler) fixFor(class *model.EquivalenceClass, why rejection, n *model.Node) model.Fix {
	switch why.reason {
	case insufficientResources:
		return sched.makeRoomFix(class, n)
	case cordoned:
		return uncordonFix(n)
	case notReady:
		return model.Fix{Advice: "Bring " + n.Name + " back", Command: checks.CommandOn("describe", cluster.NodeRef(n.Name))}
	case selectorMismatch:
		return labelFix(class, n)
	case skewed:
		return sched.spreadFix(class, why.detail)
	case antiAffinityConflict:
		return model.Fix{Advice: "Make the anti-affinity preferred and not required"}
	case affinityUnmet:
		return model.Fix{Advice: "Make its pod affinity preferred and not required"}
	case volumeBusy:
		return model.Fix{Advice: "Give each replica a volume of its own, or one that is ReadWriteMany"}
	}
	return model.Fix{}
}

func (sched *Scheduler) makeRoomFix(class *model.EquivalenceClass, n *model.Node) model.Fix {
	var short []string
	for _, d := range class.Requests {
		if d.Amount > sched.resources.on(n.Index)[d.Dimension] {
			short = append(short, sched.describeRequest(d))
		}
	}
	return model.Fix{Advice: fmt.Sprintf("Make room for %s on %s", checks.List(short), n.Name)}
}

func uncordonFix(n *model.Node) model.Fix {
	// MCO would cordon it again.
	if strings.HasPrefix(cluster.ConfigOf(n.Node).DesiredDrain, "drain-") {
		return model.Fix{}
	}
	return model.Fix{
		Advice: "Uncordon a node that it fits on", Command: checks.Command("oc", "adm", "uncordon", n.Name),
		Edit: model.Changing(cluster.Nodes, n.Node, func(node *corev1.Node) {
			node.Spec.Unschedulable = false
			node.Spec.Taints = slices.DeleteFunc(node.Spec.Taints, func(taint corev1.Taint) bool { return taint.Key == model.CordonTaint.Key })
		}),
	}
}

func labelFix(class *model.EquivalenceClass, n *model.Node) model.Fix {
	missing := missingLabels(class.Spec.NodeSelector, n.Node)
	if len(missing) == 0 || class.Pinned {
		return model.Fix{Advice: fmt.Sprintf("Let %s run on a second node", class.Owner.Workload.Ref)}
	}
	wanted := class.Spec.NodeSelector
	return model.Fix{
		Advice: "Label another node for it, such as", Command: checks.CommandOn("label", cluster.NodeRef(n.Name), append(missing, "--overwrite")...),
		Edit: model.Changing(cluster.Nodes, n.Node, func(node *corev1.Node) { node.Labels = labels.Merge(node.Labels, wanted) }),
	}
}

// missingLabels returns the labels that a node lacks, or none if one is Kubernetes' own, such as its zone, or says what
// CPU it has: changing that is no fix.
func missingLabels(selector map[string]string, n *corev1.Node) []string {
	var missing []string
	for _, key := range slices.Sorted(maps.Keys(selector)) {
		if value, labelled := n.Labels[key]; !labelled || value != selector[key] {
			if strings.Contains(key, "kubernetes.io/") || strings.Contains(key, "kubevirt.io/") {
				return nil
			}
			missing = append(missing, key+"="+selector[key])
		}
	}
	return missing
}

func (sched *Scheduler) spreadFix(class *model.EquivalenceClass, key string) model.Fix {
	hard := func(c corev1.TopologySpreadConstraint) bool {
		return c.TopologyKey == key && c.WhenUnsatisfiable == corev1.DoNotSchedule
	}
	i := slices.IndexFunc(class.Spec.TopologySpreadConstraints, hard)
	constraint := class.Spec.TopologySpreadConstraints[i]
	if constraint.MinDomains != nil || ptr.Deref(constraint.NodeTaintsPolicy, "") == corev1.NodeInclusionPolicyHonor {
		return model.Fix{Advice: "Raise the maxSkew of its spread over " + key}
	}
	fix := model.Fix{
		Advice: "Keep cordoned and tainted nodes out of its spread (this restarts its pods)",
		Edit: sched.model.EditPodSpecs(class.Owner, func(spec *corev1.PodSpec) {
			if at := slices.IndexFunc(spec.TopologySpreadConstraints, hard); at >= 0 {
				spec.TopologySpreadConstraints[at].NodeTaintsPolicy = new(corev1.NodeInclusionPolicyHonor)
			}
		}),
	}
	if class.Owner.Template == nil {
		fix.Advice += ": set nodeTaintsPolicy to Honor"
		return fix
	}
	patch := fmt.Sprintf(`[{"op":"add","path":"/spec/template/spec/topologySpreadConstraints/%d/nodeTaintsPolicy","value":"Honor"}]`, i)
	fix.Command = checks.CommandOn("patch", class.Owner.Workload.Ref, "--type=json", "-p", patch)
	return fix
}

// newNodeWouldDo reports whether the pod would fit on an empty node that is like one of today's in all but its name.
func (sched *Scheduler) newNodeWouldDo(class *model.EquivalenceClass) bool {
	perNode := func(counter *model.Counter) bool {
		return counter.Topology == sched.model.Filters.Topologies[corev1.LabelHostname]
	}
	if class.Pinned || sched.tiedToHost(class) || len(class.Rules.Mounts) > 0 || slices.ContainsFunc(class.Rules.Affinity, perNode) {
		return false
	}
	limits := sched.limitsOf(class)
	for n := range class.Eligible.All() {
		repels := func(counter *model.Counter) bool { return !perNode(counter) && sched.count(counter, n) > 0 }
		skews := func(limit spreadLimit) bool { return !perNode(limit.spread.Counter) && !sched.withinLimit(limit, n) }
		if !slices.ContainsFunc(class.Rules.AntiAffinity, repels) && !slices.ContainsFunc(limits, skews) && sched.satisfiesAffinity(class, n) {
			return true
		}
	}
	return false
}

// tiedToHost reports whether a pod, or a volume of it, asks for nodes by name.
func (sched *Scheduler) tiedToHost(class *model.EquivalenceClass) bool {
	if class.Spec.NodeSelector[corev1.LabelHostname] != "" {
		return true
	}
	affinity := class.Spec.Affinity
	if affinity != nil && affinity.NodeAffinity != nil && sched.namesHosts(affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution) {
		return true
	}
	return slices.ContainsFunc(model.ClaimNames(class.Pod), func(name string) bool {
		claim := cmp.Or(cluster.PersistentVolumeClaims.Get(sched.model.Snapshot, class.Namespace, name), &corev1.PersistentVolumeClaim{})
		volume := cluster.PersistentVolumes.Get(sched.model.Snapshot, "", claim.Spec.VolumeName)
		return volume != nil && volume.Spec.NodeAffinity != nil && sched.namesHosts(volume.Spec.NodeAffinity.Required)
	})
}

// namesHosts reports whether a selector picks nodes by name. It checks values too, since each local storage driver has
// its own key.
func (sched *Scheduler) namesHosts(selector *corev1.NodeSelector) bool {
	byName := func(r corev1.NodeSelectorRequirement) bool {
		return r.Operator == corev1.NodeSelectorOpIn && (r.Key == corev1.LabelHostname || len(r.Values) > 0 && sched.model.NodeNamed[r.Values[0]] != nil)
	}
	return selector != nil && !slices.ContainsFunc(selector.NodeSelectorTerms, func(term corev1.NodeSelectorTerm) bool {
		return !slices.ContainsFunc(slices.Concat(term.MatchExpressions, term.MatchFields), byName)
	})
}

func (sched *Scheduler) describeRequest(d model.Request) string {
	switch d.Dimension {
	case model.PodSlots:
		return "one more pod"
	case model.CPU:
		return resource.NewMilliQuantity(d.Amount, resource.DecimalSI).String() + " CPU"
	}
	if driver, counts := model.AttachedBy(sched.model.Dimensions[d.Dimension]); counts {
		return checks.Count(int(d.Amount), "volume") + " of " + driver
	}
	return resource.NewQuantity(d.Amount, resource.BinarySI).String() + " " + string(sched.model.Dimensions[d.Dimension])
}
