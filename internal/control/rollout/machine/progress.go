package machine

import (
	"strconv"
	"strings"

	"example.com/flightgate/checks"
)

// progress is where the nodes of some pools are.
type progress struct {
	// pending have yet to reach their pool's config, and updating are on their way.
	pending, updating []string
	// harmed have been given the config, and have failed or come back not Ready.
	harmed []string
	// draining is set while an updating node is still up, and rebooting while one is down on schedule.
	draining, rebooting bool
	building            bool
	// arrived is set once MCO's own status agrees that no node is pending.
	arrived bool
	line    string
}

// atWork reports whether something is going on that may show no change for long.
func (p progress) atWork() bool { return p.building || p.draining || p.rebooting }

func (in *Input) survey(pools []*Pool) progress {
	p := progress{arrived: true}
	var line strings.Builder
	for i, pool := range pools {
		var busy []string
		for j := range pool.Nodes {
			node := &pool.Nodes[j]
			if node.Pending {
				p.pending = append(p.pending, node.Name)
			}
			switch {
			case node.Updating():
				p.updating = append(p.updating, node.Name)
				p.draining = p.draining || node.Ready
				p.rebooting = p.rebooting || !node.Ready && in.Now.Sub(node.ReadySince) < in.Timing.RebootGrace
			case node.harmed():
				p.harmed = append(p.harmed, node.Name)
			default:
				continue
			}
			busy = append(busy, node.Name+" "+node.activity())
		}
		if i > 0 {
			line.WriteString(" | ")
		}
		line.WriteString(pool.Name + ": " + strconv.Itoa(len(pool.Nodes)-pool.Gate.PendingNodes) + " of " + strconv.Itoa(len(pool.Nodes)) + " updated")
		if len(busy) > 0 {
			line.WriteString("; " + checks.List(busy))
		}
		if pool.Building {
			p.building = true
			line.WriteString("; building its image")
		}
		p.arrived = p.arrived && !pool.pending() && pool.Counted
	}
	p.line = line.String()
	return p
}

func (n *Node) harmed() bool { return !n.Updating() && n.Targeted && (n.Failing() || !n.Ready) }

// Draining reports whether MCO has asked for a drain that has not ended.
func (n *Node) Draining() bool {
	return strings.HasPrefix(n.DesiredDrain, "drain-") && n.DesiredDrain != n.LastAppliedDrain
}

func (n *Node) activity() string {
	switch {
	case n.Failing():
		return "is " + n.State
	case !n.Updating():
		return "is not Ready"
	case !n.Ready:
		return "rebooting"
	case n.Draining():
		return "draining"
	}
	return "updating"
}

// sibling reports whether two rendered configs, named rendered-POOL-HASH, differ and are of one pool.
func sibling(a, b string) bool {
	return a != b && a[:strings.LastIndex(a, "-")+1] == b[:strings.LastIndex(b, "-")+1]
}
