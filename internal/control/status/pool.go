package status

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// Who has paused a pool.
const (
	ByGate = "gate"
	// ByHold: flightgate keeps the pool back for a later upgrade.
	ByHold    = "hold"
	ByAnother = "another"
)

// Pool is one pool's part of the rollout.
type Pool struct {
	Name    string `json:"name"`
	State   State  `json:"state"`
	Updated int    `json:"updated"`
	Total   int    `json:"total"`
	// Width is how many nodes may update at once.
	Width int `json:"width"`
	// Since is when the pool began to update.
	Since    time.Time `json:"since,omitzero"`
	PausedBy string    `json:"pausedBy,omitempty"`
	// StalledSince is when a stalled pool stopped moving, if anything dates that.
	StalledSince time.Time `json:"stalledSince,omitzero"`
	// Message says why the pool starts no node.
	Message     string `json:"message,omitempty"`
	SecondsLeft int    `json:"secondsLeft"`
	// SecondsPerNode is behind SecondsLeft. It is Measured in this rollout or the last, or else assumed.
	SecondsPerNode int  `json:"secondsPerNode"`
	Measured       bool `json:"measured"`
	// Nodes lists those that are on their way, or in the way.
	Nodes []Node `json:"nodes"`
	// Changed is set when a node has broken on the pool's new config.
	Changed []Changed `json:"changed,omitempty"`
}

// poolOf takes every node to have its update ahead of it if beforeNodes is set.
func poolOf(snapshot *cluster.Snapshot, pool *cluster.Pool, settings checks.Settings, last signs, beforeNodes bool) Pool {
	pending := pool.Pending()
	p := Pool{Name: pool.Name, Total: len(pool.Nodes), Updated: len(pool.Nodes) - len(pending), PausedBy: pausedBy(snapshot, pool), Nodes: []Node{}}
	updating := pool.Condition(mcfgv1.MachineConfigPoolUpdating)
	if updating.Status == corev1.ConditionTrue {
		p.Since = updating.LastTransitionTime.Time
	}
	for _, node := range pool.Nodes {
		config := cluster.ConfigOf(node)
		inTheWay := cluster.Unready(node) != "" && (len(pending) > 0 || !p.Since.IsZero())
		if config.Updating() || config.Failing() || inTheWay {
			n := nodeOf(snapshot, node, settings)
			n.targeted = pool.Targeted(node)
			p.Nodes = append(p.Nodes, n)
		}
	}
	var malformed error
	p.Width, malformed = pool.MaxUnavailable()
	waiting := len(pending) - p.count(Node.moving)
	p.State, p.Message = p.stateOf(pool, waiting, malformed)
	if p.State == Stalled {
		p.StalledSince = p.dateStall(pool)
	}
	p.noteStandstill(snapshot, pool, last)
	if beforeNodes && len(pending) == 0 {
		p.Updated, p.Message = 0, cmp.Or(p.Message, "its update comes after the operators")
	}
	return p
}

func (p *Pool) dateStall(pool *cluster.Pool) (since time.Time) {
	for _, node := range p.Nodes {
		if node.Stalled && !node.Since.IsZero() {
			// A node that was in the way before has held the pool only since that began.
			since = earliest(since, latest(node.Since, p.Since))
		}
	}
	for _, kind := range []mcfgv1.MachineConfigPoolConditionType{mcfgv1.MachineConfigPoolNodeDegraded, mcfgv1.MachineConfigPoolRenderDegraded} {
		if condition := pool.Condition(kind); condition.Status == corev1.ConditionTrue {
			since = earliest(since, condition.LastTransitionTime.Time)
		}
	}
	return since
}

func pausedBy(snapshot *cluster.Snapshot, pool *cluster.Pool) string {
	switch {
	case !pool.Paused():
		return ""
	case slices.Contains(snapshot.HeldPools(), pool.Name):
		return ByHold
	case pool.PausedByGate():
		return ByGate
	}
	return ByAnother
}

func (p *Pool) count(match func(Node) bool) int {
	n := 0
	for _, node := range p.Nodes {
		if match(node) {
			n++
		}
	}
	return n
}

func (p *Pool) stateOf(pool *cluster.Pool, waiting int, malformed error) (State, string) {
	moving := p.count(Node.moving)
	render := pool.Condition(mcfgv1.MachineConfigPoolRenderDegraded)
	switch {
	case p.count(func(n Node) bool { return n.Stalled && n.moving() }) > 0:
		return Stalled, p.pause(pool)
	case moving > 0:
		return Rolling, p.pause(pool)
	case render.Status == corev1.ConditionTrue:
		return Stalled, "MCO cannot render its config: " + render.Message
	case pool.Building():
		return Rolling, "its image is being built"
	case waiting <= 0 && p.count(func(n Node) bool { return n.Stalled }) > 0:
		return Stalled, "every node has the config, and not all are back in service"
	case waiting <= 0 && len(p.Nodes) > 0:
		return Rolling, ""
	case waiting <= 0:
		return Idle, p.pause(pool)
	case p.PausedBy != "":
		return Paused, p.pause(pool)
	case malformed != nil:
		return Stalled, malformed.Error()
	case p.count(func(n Node) bool { return n.Stalled }) >= min(p.Width, p.Total):
		return Stalled, fmt.Sprintf("it can start no node: maxUnavailable is %d, with %s unavailable", p.Width, checks.Count(len(p.Nodes), "node"))
	}
	return Rolling, ""
}

func (p *Pool) pause(pool *cluster.Pool) string {
	switch p.PausedBy {
	case "":
		return ""
	case ByAnother:
		return "paused, and not by flightgate"
	case ByHold:
		return "held for a later upgrade"
	}
	gate, _ := cluster.ParseGate(pool.Config.Annotations) // A newer format has no reason to show.
	return "paused by the gate: " + cmp.Or(gate.Reason, "no reason was given")
}
