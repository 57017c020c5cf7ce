package scheduler

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/rehearsal/model"
)

// rejection gathers the nodes that turn a pod away for one reason.
type rejection struct {
	reason filterReason
	// detail is a resource, a port or a topology key.
	detail string
}

// WhyUnschedulable explains a pod that has no node.
func (sched *Scheduler) WhyUnschedulable(class *model.EquivalenceClass) model.Obstacle {
	if class.Unschedulable != nil {
		return *class.Unschedulable
	}
	if sched.blocked(class) {
		return model.Obstacle{
			Cause: model.NotModelled, Why: "the replacement depends on " + class.Unmodelled + ", which the rehearsal does not model",
			Advice: "Delete one of its pods and see that the replacement starts on another node", Doubt: "it may well start",
		}
	}
	limits, counts := sched.limitsOf(class), map[rejection]int{}
	example, nearMisses := map[rejection]*model.Node{}, map[rejection]*model.Node{}
	var shrunk *shrinkage
	keepFirst := func(nodes map[rejection]*model.Node, why rejection, n *model.Node) {
		if nodes[why] == nil || n.Name < nodes[why].Name {
			nodes[why] = n
		}
	}
	var all []rejection
	for _, n := range sched.model.Nodes {
		all = sched.rejectionsBy(all[:0], class, n.Index, limits)
		counts[all[0]]++
		keepFirst(example, all[0], n)
		if len(all) == 1 && all[0].reason == insufficientResources && (shrunk == nil || n.Name < shrunk.node.Name) {
			shrunk = cmp.Or(sched.shrinkageOf(n, class), shrunk)
		}
		if len(all) == 1 && (all[0].reason != insufficientResources || sched.roomCanBeMade(class, n.Index)) {
			keepFirst(nearMisses, all[0], n)
		}
	}
	reasons := slices.SortedFunc(maps.Keys(counts), nearestFirst)
	var clauses []string
	for i, why := range reasons {
		clauses = append(clauses, why.clause(counts[why], i == 0))
	}
	nearest := reasons[0]
	obstacle := model.Obstacle{Cause: model.ReplacementUnschedulable, Why: "the replacement fits nowhere: " + strings.Join(clauses, ", "), Doubt: sched.model.PlacementDoubt}
	if nearest.reason == notReady || nearest.reason == cordoned || nearest.reason == tainted {
		obstacle.Object = cluster.NodeRef(example[nearest].Name)
	}
	if class.Unmodelled != "" {
		obstacle.Doubt = "it uses " + class.Unmodelled + ", which the rehearsal does not model"
	}
	obstacle.WantsNode = !class.Pinned && !sched.tiedToHost(class) && len(class.Rules.Mounts) == 0
	fixes := sched.placementFixes(class, nearMisses)
	if shrunk != nil {
		obstacle.Why += ". " + shrunk.String()
		obstacle.Shrunk, obstacle.TooBig = true, obstacle.Doubt == "" && !slices.ContainsFunc(slices.Collect(maps.Keys(nearMisses)), rejection.passes)
		fixes = slices.Insert(fixes, 0, model.Fix{Advice: "Change " + shrunk.settings + " so that the pod fits on an updated node, or make the pod smaller first"})
	}
	obstacle.SetFixes(fixes)
	return obstacle
}

// passes reports whether a node that turns a pod away for this reason alone may take it later, or in another rehearsal.
func (r rejection) passes() bool {
	return r.reason != tainted && r.reason != selectorMismatch && r.reason != volumeElsewhere
}

func nearestFirst(a, b rejection) int {
	return cmp.Or(int(b.reason-a.reason), cmp.Compare(a.detail, b.detail))
}

// rejectionsBy fills all with every filter that rejects a pod on a node, or else fits. The first is the one to report: that a
// node is full says little when the pod may not run there anyway.
func (sched *Scheduler) rejectionsBy(all []rejection, class *model.EquivalenceClass, n int, limits []spreadLimit) []rejection {
	add := func(applies bool, why filterReason, detail string) {
		if applies {
			all = append(all, rejection{why, detail})
		}
	}
	rolling, shut := sched.state.Updates[n] != nil && sched.state.Updates[n].End == 0, sched.state.Cordoned.Has(n) && !class.ToleratesCordon
	add(!class.Tolerated.Has(n), tainted, "")
	add(!class.Selected.Has(n), selectorMismatch, "")
	add(!class.Reachable.Has(n), volumeElsewhere, "")
	add(rolling && (shut || !sched.state.Up.Has(n)), draining, "")
	add(!rolling && !sched.state.Up.Has(n), notReady, "")
	add(!rolling && shut, cordoned, "")
	if !class.Pinned {
		add(sched.violatesAntiAffinity(class, n), antiAffinityConflict, "")
		for _, limit := range limits {
			add(!sched.withinLimit(limit, n), skewed, limit.spread.Key)
		}
		add(!sched.satisfiesAffinity(class, n), affinityUnmet, "")
		add(!sched.volumesFree(class, n), volumeBusy, "")
	}
	if port := sched.portInUse(class, n); port != 0 {
		add(true, portTaken, fmt.Sprint(port))
	}
	if short := firstShortage(sched.resources.on(n), class.Requests); short != nil {
		add(true, insufficientResources, string(sched.model.Dimensions[short.Dimension]))
	}
	add(len(all) == 0, fits, "")
	return all
}

// roomCanBeMade reports whether a node would hold the pod if it ran only the pods that belong to it.
func (sched *Scheduler) roomCanBeMade(class *model.EquivalenceClass, n int) bool {
	free := slices.Clone(sched.resources.allocatableOn(n))
	for _, pod := range sched.state.PodsOn[n] {
		if pod.Info.SkipsDrain && pod.HoldsResources() {
			for _, d := range pod.Class.Requests {
				free[d.Dimension] -= d.Amount
			}
		}
	}
	return firstShortage(free, class.Requests) == nil
}

// clause is "2 nodes lack CPU", or "2 lack CPU" after the first.
func (r rejection) clause(nodes int, first bool) string {
	detail := cmp.Or(map[string]string{"cpu": "CPU", "pods": "room for another pod"}[r.detail], r.detail)
	if driver, counts := model.AttachedBy(corev1.ResourceName(r.detail)); counts {
		detail = "room to attach more volumes of " + driver
	}
	words := map[filterReason][3]string{
		fits:                  {"is", "are", "taken by other pods"},
		draining:              {"is", "are", "being drained"},
		tainted:               {"is", "are", "tainted"},
		selectorMismatch:      {"does", "do", "not match its node selector"},
		volumeElsewhere:       {"cannot", "cannot", "reach its volume"},
		notReady:              {"is", "are", "not Ready"},
		cordoned:              {"is", "are", "cordoned"},
		insufficientResources: {"lacks", "lack", detail},
		portTaken:             {"has", "have", "host port " + detail + " in use"},
		skewed:                {"would", "would", "break its spread over " + detail},
		affinityUnmet:         {"has", "have", "none of the pods that it must run beside"},
		antiAffinityConflict:  {"is", "are", "ruled out by anti-affinity"},
		volumeBusy:            {"cannot", "cannot", "attach its ReadWriteOnce volume while another pod uses it"},
	}[r.reason]
	subject, verb := fmt.Sprint(nodes), words[1]
	if first {
		subject = checks.Count(nodes, "node")
	}
	if nodes == 1 {
		verb = words[0]
	}
	return subject + " " + verb + " " + words[2]
}
