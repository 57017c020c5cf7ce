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

// drainTime is what a drain is assumed to take.
const drainTime = time.Minute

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
	// Message says why the pool starts no node.
	Message     string `json:"message,omitempty"`
	SecondsLeft int    `json:"secondsLeft"`
	// SecondsPerNode is behind SecondsLeft. It is Measured in this rollout, or else assumed.
	SecondsPerNode int  `json:"secondsPerNode"`
	Measured       bool `json:"measured"`
	// Nodes lists those that are on their way, or in the way.
	Nodes []Node `json:"nodes"`
}

// poolOf takes every node to have its update ahead of it if beforeNodes is set.
func poolOf(snapshot *cluster.Snapshot, pool *cluster.Pool, settings checks.Settings, beforeNodes bool) Pool {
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
			p.Nodes = append(p.Nodes, nodeOf(snapshot, node, settings))
		}
	}
	var malformed error
	p.Width, malformed = pool.MaxUnavailable()
	waiting := len(pending) - p.count(Node.moving)
	p.State, p.Message = p.judge(pool, waiting, malformed)
	if beforeNodes && len(pending) == 0 {
		p.Updated, waiting, p.Message = 0, p.Total, cmp.Or(p.Message, "its update comes after the operators")
	}
	turn := measuredTurn(pool, p.Since, p.Width)
	p.Measured = turn > 0
	turn = cmp.Or(turn, drainTime+settings.RebootTime)
	p.SecondsPerNode, p.SecondsLeft = seconds(turn), seconds(p.timeLeft(snapshot, waiting, turn, min(turn, settings.RebootTime)))
	return p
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

func (p *Pool) judge(pool *cluster.Pool, waiting int, malformed error) (State, string) {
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

// measuredTurn is the median time between the return of a node and that of the node which took its slot, or 0.
// The median keeps one stall or pause out of the estimate.
func measuredTurn(pool *cluster.Pool, since time.Time, width int) time.Duration {
	var returns []time.Time
	for _, node := range pool.Nodes {
		back := cluster.NodeCondition(node, corev1.NodeReady).LastTransitionTime.Time
		if !since.IsZero() && back.After(since) && cluster.NodeReady(node) && cluster.ConfigOf(node).At(pool.Target()) {
			returns = append(returns, back)
		}
	}
	slices.SortFunc(returns, time.Time.Compare)
	var turns []time.Duration
	for i := width; i < len(returns); i++ {
		turns = append(turns, returns[i].Sub(returns[i-width]))
	}
	if len(turns) == 0 {
		return 0
	}
	slices.Sort(turns)
	return turns[(len(turns)-1)/2]
}

// timeLeft gives each waiting node the slot that is free first. An unavailable node keeps its slot, unless that leaves none.
func (p *Pool) timeLeft(snapshot *cluster.Snapshot, waiting int, turn, reboot time.Duration) time.Duration {
	var slots []time.Duration
	for _, node := range p.Nodes {
		switch {
		case !node.moving():
		case node.Phase == Preparing || node.Phase == Failed || node.CordonedAt.IsZero():
			slots = append(slots, turn)
		case node.Phase == Draining:
			slots = append(slots, max(turn-snapshot.Age(node.CordonedAt), reboot))
		case node.Phase == Rebooting:
			slots = append(slots, max(reboot-snapshot.Age(node.Since), turn/10))
		default:
			slots = append(slots, max(turn-snapshot.Age(node.CordonedAt), turn/10))
		}
	}
	free := max(min(p.Width-len(p.Nodes), waiting), 1-len(slots), 0)
	slots = append(slots, make([]time.Duration, free)...)
	for range waiting {
		slots[slices.Index(slots, slices.Min(slots))] += turn
	}
	return slices.Max(slots)
}
