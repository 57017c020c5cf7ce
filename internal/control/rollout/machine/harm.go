package machine

import (
	"maps"
	"slices"
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/findings"
)

// MCO stops at a broken node only while that node is there: once a health check has deleted it, MCO takes the next.
// So the record remembers who took the change, and a node that vanishes before it has come back healthy stops the rollout.

// Taker is a node that has taken the change, or that MCO is free to choose.
type Taker struct {
	State TakerState `json:"state"`
	// UID tells the node from a new one of its name. A healthy node needs none.
	UID string `json:"uid,omitempty"`
}

// TakerState says how far a node has come.
type TakerState string

// The states of a taker.
const (
	// Exposed nodes had not been chosen when they were last seen, and their gate was open.
	Exposed  TakerState = "exposed"
	Updating TakerState = "updating"
	// Back nodes are Ready, and no check has seen them yet.
	Back    TakerState = "back"
	Healthy TakerState = "healthy"
	Broken  TakerState = "broken"
)

func (t Taker) took() bool { return t.State != "" && t.State != Exposed }

// sighting is what a run knows of its last observation beyond the record.
type sighting struct {
	at time.Time
	// spared holds the nodes that cannot have come to harm a moment later: those that MCO had no room to choose, and a healthy canary.
	spared map[string]bool
}

// trackNodes brings the takers up to date, and adds those that have vanished to the lost.
func (c *call) trackNodes() {
	record, health := &c.Record, healthOf(c.Evaluation)
	takers, present, spared := map[string]Taker{}, map[string]bool{}, map[string]bool{}
	for i := range c.Cluster.Pools {
		pool := &c.Cluster.Pools[i]
		ours, full := slices.Contains(record.Pools, pool.Name), pool.full()
		rolls, anew := ours && c.bringsChange(pool), ours && !c.wayBack().atStart(pool)
		for j := range pool.Nodes {
			node := &pool.Nodes[j]
			was := record.Takers[node.Name]
			if was.UID != "" && was.UID != node.UID {
				was = Taker{}
			} else {
				present[node.Name] = true
			}
			switch {
			case node.Targeted && (anew || rolls && (was.State != "" || node.Updating())) || was.took() && !record.ranAtStart(node):
				takers[node.Name] = taker(node, health.stateOf(node, was.State))
				spared[node.Name] = takers[node.Name].State == Healthy
			case rolls && node.mayBeChosen() && (!holds(&pool.Gate) || was.State == Exposed):
				// It stays on record between the batches, so that opening a gate again takes no other write.
				takers[node.Name], spared[node.Name] = taker(node, Exposed), full || holds(&pool.Gate)
			}
		}
	}
	watched := c.Now.Sub(c.last.at) <= Freshness
	for name, was := range record.Takers {
		soaking := name == record.Canary.Node && !record.Canary.Passed
		if !present[name] && (was.State != Healthy || soaking) && (!watched || !c.last.spared[name]) {
			record.Lost, record.Proven = union(record.Lost, []string{name}), nil
		}
	}
	if !maps.Equal(takers, record.Takers) {
		record.Takers = takers
	}
	c.last = sighting{at: c.Now, spared: spared}
}

func taker(node *Node, state TakerState) Taker {
	if state == Healthy {
		return Taker{State: state}
	}
	return Taker{State: state, UID: node.UID}
}

// mark puts nodes on record before anything can happen to them, unless they have taken the change already.
func (c *call) mark(state TakerState, nodes ...*Node) {
	if len(nodes) == 0 {
		return
	}
	c.Record.Takers, c.last.spared = cloned(c.Record.Takers), cloned(c.last.spared)
	for _, node := range nodes {
		if state != Exposed || !c.Record.Takers[node.Name].took() {
			c.Record.Takers[node.Name] = taker(node, state)
			delete(c.last.spared, node.Name)
		}
	}
}

func (n *Node) mayBeChosen() bool { return n.Pending && n.Unready == "" && !n.Leaving }

// full reports whether MCO has no room to choose a node.
func (p *Pool) full() bool {
	return len(p.nodesWhere(func(node *Node) bool { return node.Unready != "" || node.Updating() })) >= p.MaxUnavailable
}

// nodeHealth is what one evaluation says of the nodes. Its zero value says nothing.
type nodeHealth struct {
	judged           bool
	broken, starting map[string]bool
}

func healthOf(evaluation *Evaluation) nodeHealth {
	if evaluation == nil || evaluation.Report == nil {
		return nodeHealth{}
	}
	health := nodeHealth{judged: evaluation.Report.Verdict != checks.Incomplete, broken: map[string]bool{}, starting: map[string]bool{}}
	for check, finding := range evaluation.Report.Findings() {
		if finding.Severity == checks.Block && slices.Contains(findings.NodeHealth, check) {
			health.broken[finding.Node] = true
		} else if findings.CNIStarting.Is(check, finding) {
			health.starting[finding.Node] = true
		}
	}
	return health
}

// stateOf calls a node healthy only by checks that began after it was seen back.
func (h nodeHealth) stateOf(node *Node, was TakerState) TakerState {
	switch seenBack := was == Back || was == Broken; {
	case node.Updating():
		return Updating
	case was == Healthy && node.Leaving:
		// A node that is scaled away is cordoned first, and goes down after that.
		return Healthy
	case !node.Ready || node.Failing() || h.broken[node.Name]:
		return Broken
	case seenBack && h.judged && !h.starting[node.Name]:
		return Healthy
	case seenBack || was == Healthy:
		return was
	}
	return Back
}

// unharmed reports whether every node that has taken the change is known to be healthy.
func (r *Record) unharmed() bool {
	for _, taker := range r.Takers {
		if taker.took() && taker.State != Healthy {
			return false
		}
	}
	return len(r.Lost) == 0
}

// stopAtLoss ends a rollout that has lost a node and is not going back, and reports whether it does.
func (c *call) stopAtLoss() bool {
	record := &c.Record
	if len(record.Lost) == 0 || record.Aborting || !slices.ContainsFunc(c.pools, c.bringsChange) {
		return false
	}
	headline := checks.List(record.Lost) + " vanished before it had come back healthy from the change"
	c.hold(c.pools, headline)
	if c.Evaluation == nil {
		c.evaluate(c.Record.rollScope(c.Cluster))
		return true
	}
	c.noteNewMachines()
	if c.Evaluation.Report == nil {
		c.refuse("%s: %s", headline, c.Record.wayOnFromLoss())
		return true
	}
	blameLoss(c, c.Evaluation.Report, headline)
	c.stop(c.Evaluation, "%s, so no other node gets it: %s", headline, c.Record.wayOnFromLoss())
	return true
}

// acceptLosses takes a person's word that the rollout may go on: nodes that they name, or gates that they have forced.
func (c *call) acceptLosses() {
	accepted := without(c.Record.Lost, without(c.Record.Lost, c.Request.AcceptLost))
	if allForced(c.pools) {
		accepted = c.Record.Lost
	}
	if len(accepted) > 0 {
		c.Record.Lost = without(c.Record.Lost, accepted)
		c.note("%s.", c.Request.detail("The loss of "+checks.List(accepted)+" has been accepted").Reason)
	}
	if strangers := without(c.Request.AcceptLost, accepted); len(strangers) > 0 {
		c.logf("--accept-lost: the rollout has not lost %s", checks.List(strangers))
	}
}

// Witness updates the takers from an observation that was made after the run had closed its gates. Without it, a node that
// MCO was free to choose would count as lost if it were scaled away before the next run.
func Witness(state State, input Input) State {
	c := &call{State: state, Input: input}
	c.pools = c.Cluster.named(c.Record.Pools)
	c.trackNodes()
	c.Record.forgetExposed(c.pools)
	return c.State
}

// forgetExposed drops the nodes that a closed gate now keeps from being chosen.
func (r *Record) forgetExposed(pools []*Pool) {
	r.Takers = maps.Clone(r.Takers)
	for _, pool := range where(pools, func(pool *Pool) bool { return holds(&pool.Gate) }) {
		for _, node := range pool.Nodes {
			if r.Takers[node.Name].State == Exposed {
				delete(r.Takers, node.Name)
			}
		}
	}
}

// HasExposed reports whether Witness has anything to settle.
func (r *Record) HasExposed() bool { return r.hasTaker(Exposed) }

func (r *Record) hasTaker(state TakerState) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(r.Takers)), func(taker Taker) bool { return taker.State == state })
}

// noteNewMachines warns that MCO's server gives new machines a pool's target as soon as one node has reached it.
func (c *call) noteNewMachines() {
	for _, pool := range c.pools {
		if pool.pending() && pool.Gate.PendingNodes < len(pool.Nodes) {
			c.note("A machine that joins pool %s now boots %s, although the gate is closed. Add none, and watch the autoscaler and MachineHealthChecks, until the change is fixed or taken back.",
				pool.Name, pool.Target.Rendered)
		}
	}
}
