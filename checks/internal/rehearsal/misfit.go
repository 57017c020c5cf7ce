package rehearsal

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// misfit is a filter that turns a pod away from a node. The later the filter, the nearer the miss.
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
	limits, counts := p.limitsOf(s), map[rejection]int{}
	example, nearMisses := map[rejection]*node{}, map[rejection]*node{}
	keepFirst := func(nodes map[rejection]*node, why rejection, n *node) {
		if nodes[why] == nil || n.Name < nodes[why].Name {
			nodes[why] = n
		}
	}
	for _, n := range p.nodes {
		all := p.rejectionsBy(s, n.index, limits)
		counts[all[0]]++
		keepFirst(example, all[0], n)
		if len(all) == 1 && (all[0].misfit != noRoom || p.roomCanBeMade(s, n.index)) {
			keepFirst(nearMisses, all[0], n)
		}
	}
	reasons := slices.SortedFunc(maps.Keys(counts), nearestFirst)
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
	obstacle.setFixes(p.placementFixes(s, nearMisses))
	return obstacle
}

func nearestFirst(a, b rejection) int {
	return cmp.Or(int(b.misfit-a.misfit), cmp.Compare(a.detail, b.detail))
}

// rejectionsBy lists every filter that turns a pod away from a node, or else fits. The first is the one to tell:
// that a node is full says little when the pod may not run there anyway.
func (p *play) rejectionsBy(s *shape, n int, limits []spreadLimit) []rejection {
	var all []rejection
	add := func(applies bool, why misfit, detail string) {
		if applies {
			all = append(all, rejection{why, detail})
		}
	}
	rolling, shut := p.turnOf[n] != nil && p.turnOf[n].End == 0, p.cordoned.has(n) && !s.toleratesCordon
	add(!s.tolerated.has(n), tainted, "")
	add(!s.selected.has(n), unselected, "")
	add(!s.reachable.has(n), volumeElsewhere, "")
	add(rolling && (shut || !p.up.has(n)), draining, "")
	add(!rolling && !p.up.has(n), down, "")
	add(!rolling && shut, cordoned, "")
	if !s.pinned {
		add(p.repelled(s, n), repelled, "")
		for _, limit := range limits {
			add(!p.withinLimit(limit, n), skewed, limit.key)
		}
		add(!p.attracted(s, n), alone, "")
		add(!p.volumesFree(s, n), volumeBusy, "")
	}
	if port := p.portInUse(s, n); port != 0 {
		add(true, portTaken, fmt.Sprint(port))
	}
	if short := shortOf(p.room.on(n), s.demands); short != nil {
		add(true, noRoom, string(p.dimensions[short.dimension]))
	}
	add(len(all) == 0, fits, "")
	return all
}

// roomCanBeMade reports whether a node would hold the pod if it ran only the pods that belong to it.
func (p *play) roomCanBeMade(s *shape, n int) bool {
	free := slices.Clone(p.capacity.on(n))
	for _, x := range p.podsOn[n] {
		if x.origin.stays && x.holdsRoom() {
			for _, d := range x.shape.demands {
				free[d.dimension] -= d.amount
			}
		}
	}
	return shortOf(free, s.demands) == nil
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
