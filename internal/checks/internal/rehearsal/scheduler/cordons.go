package scheduler

import (
	"slices"

	"example.com/flightgate/internal/checks/internal/rehearsal/model"
)

// cordons tracks what a spread with nodeTaintsPolicy Honor does not see.
type cordons struct {
	nodes model.NodeSet
	// counts holds the part of each counter that is on cordoned nodes, for those that need it.
	counts []map[int32]int32
	// closed remembers closedDomains until a cordon changes.
	closed map[*model.Domains]int
}

func newCordons(m *model.Model, state *model.State) cordons {
	return cordons{nodes: slices.Clone(state.Cordoned), counts: make([]map[int32]int32, m.Counters), closed: map[*model.Domains]int{}}
}

// set cordons or uncordons a node that has these pods.
func (c *cordons) set(n int, cordoned bool, pods []*model.Pod) {
	if c.nodes.Has(n) == cordoned {
		return
	}
	c.nodes.Put(n, cordoned)
	clear(c.closed)
	delta := int32(-1)
	if cordoned {
		delta = 1
	}
	for _, pod := range pods {
		for _, counter := range pod.Class.Rules.CountedIn {
			if counter.SkipsCordons && pod.Active() && counter.Within.Has(n) {
				addCount(c.counts, counter, n, delta)
			}
		}
	}
}

// closedDomains counts the domains of a spread that have only cordoned nodes.
func (c *cordons) closedDomains(spread *model.Spread) int {
	closed, known := c.closed[spread.Domains]
	if known {
		return closed
	}
	nodes := map[int32]int32{}
	for n := range c.nodes.All() {
		if spread.Counter.Within.Has(n) {
			domain := spread.Counter.Topology.DomainOf[n]
			nodes[domain]++
			if nodes[domain] == spread.Domains.Sizes[domain] {
				closed++
			}
		}
	}
	c.closed[spread.Domains] = closed
	return closed
}
