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
func (m *machine) trackNodes() {
	record, health := &m.Record, healthOf(m.Evaluation)
	takers, present, spared := map[string]Taker{}, map[string]bool{}, map[string]bool{}
	for i := range m.Cluster.Pools {
		pool := &m.Cluster.Pools[i]
		rolls, full := slices.Contains(record.Pools, pool.Name) && !m.atStart(pool), pool.full()
		for j := range pool.Nodes {
			node := &pool.Nodes[j]
			was := record.Takers[node.Name]
			if was.UID != "" && was.UID != node.UID {
				was = Taker{}
			} else {
				present[node.Name] = true
			}
			switch {
			case rolls && node.Targeted || was.took() && !record.ranAtStart(node):
				takers[node.Name] = taker(node, health.stateOf(node, was.State))
				spared[node.Name] = takers[node.Name].State == Healthy
			case rolls && node.mayBeChosen() && (!holds(&pool.Gate) || was.State == Exposed):
				// It stays on record between the batches, so that opening a gate again takes no other write.
				takers[node.Name], spared[node.Name] = taker(node, Exposed), full || holds(&pool.Gate)
			}
		}
	}
	watched := m.Now.Sub(m.last.at) <= Freshness
	for name, was := range record.Takers {
		soaking := name == record.Canary.Node && !record.Canary.Passed
		if !present[name] && (was.State != Healthy || soaking) && (!watched || !m.last.spared[name]) {
			record.Lost, record.Proven = union(record.Lost, []string{name}), nil
		}
	}
	if !maps.Equal(takers, record.Takers) {
		record.Takers = takers
	}
	m.last = sighting{at: m.Now, spared: spared}
}

func taker(node *Node, state TakerState) Taker {
	if state == Healthy {
		return Taker{State: state}
	}
	return Taker{State: state, UID: node.UID}
}

// mark puts nodes on record before anything can happen to them, unless they have taken the change already.
func (m *machine) mark(state TakerState, nodes ...*Node) {
	if len(nodes) == 0 {
		return
	}
	m.Record.Takers, m.last.spared = cloned(m.Record.Takers), cloned(m.last.spared)
	for _, node := range nodes {
		if state != Exposed || !m.Record.Takers[node.Name].took() {
			m.Record.Takers[node.Name] = taker(node, state)
			delete(m.last.spared, node.Name)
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
func (m *machine) stopAtLoss() bool {
	record := &m.Record
	if len(record.Lost) == 0 || record.Aborting || len(where(m.pools, m.atStart)) == len(m.pools) {
		return false
	}
	headline := checks.List(record.Lost) + " vanished before it had come back healthy from the change"
	m.hold(m.pools, headline)
	if m.Evaluation == nil {
		m.evaluate(m.rollScope())
		return true
	}
	m.noteNewMachines()
	if m.Evaluation.Report == nil {
		m.refuse("%s: %s", headline, m.wayOnFromLoss())
		return true
	}
	m.blameLoss(m.Evaluation.Report, headline)
	m.stop(m.Evaluation, "%s, so no other node gets it: %s", headline, m.wayOnFromLoss())
	return true
}

// acceptLosses takes a person's word that the rollout may go on: nodes that they name, or gates that they have forced.
func (m *machine) acceptLosses() {
	accepted := without(m.Record.Lost, without(m.Record.Lost, m.Request.AcceptLost))
	if allForced(m.pools) {
		accepted = m.Record.Lost
	}
	if len(accepted) > 0 {
		m.Record.Lost = without(m.Record.Lost, accepted)
		m.note("%s.", m.detail("The loss of "+checks.List(accepted)+" has been accepted").Reason)
	}
	if strangers := without(m.Request.AcceptLost, accepted); len(strangers) > 0 {
		m.logf("--accept-lost: the rollout has not lost %s", checks.List(strangers))
	}
}

// Witness updates the takers from an observation that was made after the run had closed its gates. Without it, a node that
// MCO was free to choose would count as lost if it were scaled away before the next run.
func Witness(state State, input Input) State {
	m := &machine{State: state, Input: input}
	m.pools = m.Cluster.named(m.Record.Pools)
	m.trackNodes()
	m.forgetExposed()
	return m.State
}

// forgetExposed drops the nodes that a closed gate now keeps from being chosen.
func (m *machine) forgetExposed() {
	m.Record.Takers = maps.Clone(m.Record.Takers)
	for _, pool := range where(m.pools, func(pool *Pool) bool { return holds(&pool.Gate) }) {
		for _, node := range pool.Nodes {
			if m.Record.Takers[node.Name].State == Exposed {
				delete(m.Record.Takers, node.Name)
			}
		}
	}
}

// HasExposed reports whether Witness has anything to settle.
func (r *Record) HasExposed() bool { return r.hasTaker(Exposed) }

func (r *Record) hasTaker(state TakerState) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(r.Takers)), func(taker Taker) bool { return taker.State == state })
}
