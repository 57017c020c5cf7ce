package rollout

import (
	"slices"
	"strconv"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/control/rollout/machine"
)

// The world's nodes: how they update, break, join and leave.

const (
	// healthCheckSteps is how long a health check lets a node be down, and leavingSteps how long one that is scaled away takes to go.
	healthCheckSteps, leavingSteps = 4, 3
)

type simNode struct {
	name, uid        string
	current, desired config
	// busy counts the steps until its update ends. It drains, and reboots in the last.
	busy int
	// down counts the steps for which it has been broken, and leaving those since it was cordoned to be scaled away.
	down, leaving int
}

func (w *world) addNode(pool *simPool, name string, runs config) {
	w.nodesMade++
	pool.nodes = append(pool.nodes, simNode{name: name, uid: strconv.Itoa(w.nodesMade), current: runs, desired: runs})
}

// join adds a machine. MCO's server gives it the pool's target once a node has that, and it may have asked before.
func (w *world) join(pool *simPool, name string, early bool) {
	runs := pool.first
	if !early && slices.ContainsFunc(pool.nodes, func(node simNode) bool { return node.current == pool.target }) {
		runs = pool.target
	} else if !early {
		runs = pool.completed
	}
	w.addNode(pool, name, runs)
	pool.counted = false
}

func (w *world) newName(pool *simPool) string { return pool.name + "-n" + strconv.Itoa(w.nodesMade) }

func (w *world) node(name string) (*simPool, *simNode) {
	for _, pool := range w.pools {
		if i := slices.IndexFunc(pool.nodes, func(node simNode) bool { return node.name == name }); i >= 0 {
			return pool, &pool.nodes[i]
		}
	}
	return nil, nil
}

func (w *world) remove(name string) {
	pool, _ := w.node(name)
	pool.nodes = slices.DeleteFunc(pool.nodes, func(node simNode) bool { return node.name == name })
}

func (w *world) broken(node *simNode) bool { return node.busy == 0 && node.current&w.breaks != 0 }

// stuck nodes have rebooted into a change from which they never return.
func (w *world) stuck(node *simNode) bool {
	return w.neverReturns && node.busy == 1 && node.desired&w.breaks != 0
}

func (w *world) ready(node *simNode) bool {
	return node.busy != 1 && !w.broken(node) && node.leaving < 2
}

// syncMachines is the health check and the autoscaler. A machine that takes a deleted one's place comes a step later, on bare
// metal under the same name.
func (w *world) syncMachines(pool *simPool) {
	for _, name := range pool.replacing {
		if w.chance(50) {
			name = w.newName(pool)
		}
		w.join(pool, name, false)
	}
	pool.replacing = nil
	for i := len(pool.nodes) - 1; i >= 0; i-- {
		node := &pool.nodes[i]
		if w.broken(node) || w.stuck(node) {
			node.down++
		}
		if node.leaving > 0 {
			node.leaving++
		}
		switch {
		case w.healthCheck && node.down > healthCheckSteps && pool.name != "master":
			pool.replacing = append(pool.replacing, node.name)
			w.remove(node.name)
		case node.leaving > leavingSteps:
			w.remove(node.name)
		}
	}
}

func (w *world) syncNodes(pool *simPool) {
	capacity := pool.width
	for i := range pool.nodes {
		node := &pool.nodes[i]
		switch {
		case w.stuck(node):
		case node.busy == 1:
			node.current, node.busy, node.down = node.desired, 0, 0
		case node.busy > 1:
			node.busy--
		case node.current != node.desired:
			node.busy = 2
		}
		if node.busy > 0 || w.broken(node) || node.leaving > 0 {
			capacity--
		}
	}
	for i := range pool.nodes {
		node := &pool.nodes[i]
		free := !pool.gate.Paused && !w.away && pool.target != unrendered && capacity > 0
		if free && node.desired != pool.target && node.busy == 0 && !w.broken(node) && node.leaving == 0 {
			w.choose(pool, node, pool.target)
			node.busy = 2
			capacity--
		}
	}
}

func (w *world) choose(pool *simPool, node *simNode, target config) {
	if w.onChoice != nil {
		w.onChoice(pool, node, target)
	}
	node.desired = target
}

func (w *world) observeNode(pool *simPool, node *simNode) machine.Node {
	seen := machine.Node{
		Name: node.name, UID: node.uid, NodeConfig: cluster.NodeConfig{Current: pool.nameOf(node.current), Desired: pool.nameOf(node.desired), State: "Done"},
		Targeted: node.desired == pool.target, Ready: w.ready(node), ReadySince: w.clock, Leaving: node.leaving > 0,
	}
	seen.Pending = pool.target != unrendered && (!seen.Targeted || node.current != pool.target || node.busy > 0)
	if node.busy > 0 {
		seen.State = "Working"
	}
	if !seen.Ready {
		seen.Unready = "is not Ready"
	} else if seen.Leaving {
		seen.Unready = "is cordoned"
	}
	return seen
}
