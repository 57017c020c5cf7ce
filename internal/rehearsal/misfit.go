package rehearsal

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/utils/ptr"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// misfit is the first filter that turns a pod away from a node. The later the filter, the nearer the miss.
type misfit int

const (
	fits misfit = iota
	draining
	tainted
	unselected
	volumeElsewhere
	down
	cordoned
	noRoom
	portTaken
	skewed
	alone
	repelled
	volumeBusy
)

// rejection gathers the nodes that turn a pod away for one reason.
type rejection struct {
	misfit
	// detail is a resource, a port or a topology key.
	detail string
}

// whyUnplaced explains a pod that has no node.
func (p *play) whyUnplaced(s *shape) Obstacle {
	if s.barrier != nil {
		return *s.barrier
	}
	if p.barred(s) {
		return Obstacle{
			Cause: NotModelled, Why: "the replacement depends on " + s.unmodelled + ", which the rehearsal does not model",
			Advice: "Delete one of its pods and see that the replacement starts on another node", Doubt: "it may well start",
		}
	}
	limits, counts, example := p.limitsOf(s), map[rejection]int{}, map[rejection]*node{}
	for _, n := range p.nodes {
		why := p.rejectionBy(s, n.index, limits)
		if counts[why]++; example[why] == nil || n.Name < example[why].Name {
			example[why] = n
		}
	}
	reasons := slices.SortedFunc(maps.Keys(counts), func(a, b rejection) int { return cmp.Or(int(b.misfit-a.misfit), cmp.Compare(a.detail, b.detail)) })
	var clauses []string
	for i, why := range reasons {
		clauses = append(clauses, why.clause(counts[why], i == 0))
	}
	nearest := reasons[0]
	obstacle := Obstacle{Cause: ReplacementUnschedulable, Why: "the replacement fits nowhere: " + strings.Join(clauses, ", "), Doubt: p.placementDoubt}
	if nearest.misfit == down || nearest.misfit == cordoned || nearest.misfit == tainted {
		obstacle.Object = cluster.NodeRef(example[nearest].Name)
	}
	if s.unmodelled != "" {
		obstacle.Doubt = "it uses " + s.unmodelled + ", which the rehearsal does not model"
	}
	obstacle.Advice, obstacle.Command = p.remedyFor(s, nearest, example[nearest])
	return obstacle
}

func (p *play) rejectionBy(s *shape, n int, limits []spreadLimit) rejection {
	rolling := p.turnOf[n] != nil && p.turnOf[n].End == 0
	switch {
	case !s.tolerated.has(n):
		return rejection{misfit: tainted}
	case !s.selected.has(n):
		return rejection{misfit: unselected}
	case !s.reachable.has(n):
		return rejection{misfit: volumeElsewhere}
	case !p.open(s, n) && rolling:
		return rejection{misfit: draining}
	case !p.up.has(n):
		return rejection{misfit: down}
	case !p.open(s, n):
		return rejection{misfit: cordoned}
	}
	why := rejection{misfit: p.misfitOn(s, n, limits)}
	switch why.misfit {
	case noRoom:
		why.detail = string(p.dimensions[shortOf(p.room.on(n), s.demands).dimension])
	case portTaken:
		why.detail = fmt.Sprint(p.portInUse(s, n))
	case skewed:
		why.detail = limits[slices.IndexFunc(limits, func(limit spreadLimit) bool { return !p.withinLimit(limit, n) })].key
	}
	return why
}

// clause is "2 nodes lack CPU", or "2 lack CPU" after the first.
func (r rejection) clause(nodes int, first bool) string {
	detail := cmp.Or(map[string]string{"cpu": "CPU", "pods": "room for another pod"}[r.detail], r.detail)
	words := map[misfit][3]string{
		fits:            {"is", "are", "taken by other pods"},
		draining:        {"is", "are", "being drained"},
		tainted:         {"is", "are", "tainted"},
		unselected:      {"does", "do", "not match its node selector"},
		volumeElsewhere: {"cannot", "cannot", "reach its volume"},
		down:            {"is", "are", "not Ready"},
		cordoned:        {"is", "are", "cordoned"},
		noRoom:          {"lacks", "lack", detail},
		portTaken:       {"has", "have", "host port " + detail + " in use"},
		skewed:          {"would", "would", "break its spread over " + detail},
		alone:           {"has", "have", "none of the pods that it must run beside"},
		repelled:        {"is", "are", "ruled out by anti-affinity"},
		volumeBusy:      {"cannot", "cannot", "attach its ReadWriteOnce volume while another pod uses it"},
	}[r.misfit]
	subject, verb := fmt.Sprint(nodes), words[1]
	if first {
		subject = checks.Count(nodes, "node")
	}
	if nodes == 1 {
		verb = words[0]
	}
	return subject + " " + verb + " " + words[2]
}

func (p *play) remedyFor(s *shape, why rejection, n *node) (advice, command string) {
	workload := s.owner.workload.ref
	switch why.misfit {
	case noRoom:
		short := shortOf(p.room.on(n.index), s.demands)
		return fmt.Sprintf("Make room for %s on another node, or add a node", p.inWords(*short)), ""
	case cordoned:
		return "Uncordon a node that it fits on", checks.Command("oc", "adm", "uncordon", n.Name)
	case down:
		return "Bring " + n.Name + " back", checks.CommandOn("describe", cluster.NodeRef(n.Name))
	case unselected:
		if labels := missingLabels(s.Spec.NodeSelector, n.Node); len(labels) > 0 && !s.pinned {
			return "Label another node for it, such as", checks.CommandOn("label", cluster.NodeRef(n.Name), append(labels, "--overwrite")...)
		}
		return fmt.Sprintf("Let %s run on a second node", workload), ""
	case skewed:
		return p.remedyForSkew(s, why.detail)
	case volumeElsewhere:
		return "Add a node that can reach its volume", ""
	case repelled:
		return "Add a node for it, or make the anti-affinity preferred and not required", ""
	case alone:
		return "Make its pod affinity preferred and not required", ""
	case volumeBusy:
		return "Give each replica a volume of its own, or one that is ReadWriteMany", ""
	}
	return "Add a node that it can run on", ""
}

func (p *play) remedyForSkew(s *shape, key string) (advice, command string) {
	i := slices.IndexFunc(s.Spec.TopologySpreadConstraints, func(c corev1.TopologySpreadConstraint) bool {
		return c.TopologyKey == key && c.WhenUnsatisfiable == corev1.DoNotSchedule
	})
	constraint := s.Spec.TopologySpreadConstraints[i]
	if constraint.MinDomains != nil || ptr.Deref(constraint.NodeTaintsPolicy, "") == corev1.NodeInclusionPolicyHonor {
		return "Raise the maxSkew of its spread over " + key + ", or add a node", ""
	}
	advice = "Keep cordoned and tainted nodes out of its spread (this restarts its pods)"
	if s.owner.template == nil {
		return advice + ": set nodeTaintsPolicy to Honor", ""
	}
	patch := fmt.Sprintf(`[{"op":"add","path":"/spec/template/spec/topologySpreadConstraints/%d/nodeTaintsPolicy","value":"Honor"}]`, i)
	return advice, checks.CommandOn("patch", s.owner.workload.ref, "--type=json", "-p", patch)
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
