package machine

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/gate"
)

const uncheckedChange = "a new rendered config or OS image has not been checked"

func (m *machine) detail(reason string) gate.Detail {
	if m.Request.Reason != "" {
		reason += "; " + m.Request.Reason
	}
	return gate.Detail{Reason: reason}
}

// politely is the run's actor once it is under way: whoever closes a gate meanwhile is not overruled.
func (m *machine) politely() gate.Actor { return gate.Actor{Owner: m.Request.Owner, Yields: true} }

// move plans a move unless it would change nothing, and reports whether it did.
func (m *machine) move(kind Kind, g gate.Gate, move gate.Move) bool {
	after, err := move(g)
	if err == nil && after == g {
		return false
	}
	m.do(Action{Kind: kind, Gate: g, Move: move})
	return true
}

func (m *machine) hold(pools []*Pool, reason string) {
	for _, pool := range pools {
		m.move(Hold, pool.Gate, m.politely().Claim(m.detail(reason)))
	}
}

func heldDetail(detail gate.Detail) gate.Detail {
	detail.Held = true
	return detail
}

const heldReason = "held until the last hop of the upgrade"

// secure closes each of the rollout's gates that is not forced or in mayStayOpen, and pauses again a pool that somebody has
// unpaused. It stops the run if somebody else has closed a gate. It reports whether all was as it should be.
func (m *machine) secure(reason string, mayStayOpen ...*Pool) bool {
	secure := true
	for _, pool := range m.pools {
		g := &pool.Gate
		if g.State == gate.Closed && g.Owner != m.Request.Owner && g.Owner != gate.GuardOwner {
			m.refuse("the gate of %s has been closed by %s; %s", g, g.Holder(), m.waysOn())
			return false
		}
		if holds(g) || g.Forced() || g.State == gate.Open && slices.Contains(mayStayOpen, pool) {
			continue
		}
		m.noteUnpause(pool)
		m.hold([]*Pool{pool}, reason)
		secure = false
	}
	for _, pool := range m.Cluster.named(m.Record.Held) {
		if pool.Gate.State == gate.Closed && !pool.Gate.Paused {
			m.noteUnpause(pool)
			m.move(Hold, pool.Gate, m.politely().Close(heldDetail(m.detail(heldReason))))
			secure = false
		}
	}
	return secure
}

func holds(g *gate.Gate) bool { return g.State == gate.Closed && g.Paused }

func (m *machine) noteUnpause(pool *Pool) {
	switch {
	case pool.Gate.State == gate.Open:
	case pool.SRIOV:
		m.note("Pool %s was unpaused while the rollout held it, probably by the SR-IOV operator, and has been paused again.", pool.Name)
	default:
		m.note("Pool %s was unpaused by somebody else while the rollout held it, and has been paused again. To let it roll unchecked, force its gate open.", pool.Name)
	}
}

// open opens pools on their checked configs. One that has been rendered anew stays closed, for the next observation to find.
func (m *machine) open(pools []*Pool, reason string, notAfter time.Time) {
	for _, pool := range pools {
		checked, detail := m.Record.checked(pool.Name), m.detail(reason)
		detail.Target, detail.Image = checked.Rendered, checked.Image
		m.expect(checked.Rendered)
		if !m.atStart(pool) {
			m.mark(Exposed, pool.nodesWhere((*Node).mayBeChosen)...)
		}
		m.do(Action{Kind: Open, Gate: pool.Gate, Move: ifPossible(m.politely().Open(detail)), NotAfter: notAfter})
	}
}

// ifPossible turns a refused move into one that changes nothing.
func ifPossible(move gate.Move) gate.Move {
	return func(g gate.Gate) (gate.Gate, error) {
		if after, err := move(g); err == nil {
			return after, nil
		}
		return g, nil
	}
}

// closeOnExit does not go by the observation, which may be older than the run's last write.
func (m *machine) closeOnExit() {
	detail := m.detail("the rollout was interrupted")
	if m.plan.End.Stopped || m.Interrupt == nil {
		detail = m.detail("the rollout has stopped")
	}
	claim := m.politely().Claim(detail)
	unlessHeld := func(g gate.Gate) (gate.Gate, error) {
		if holds(&g) && g.Owner != gate.GuardOwner {
			return g, nil
		}
		return claim(g)
	}
	for _, name := range m.Record.Pools {
		m.do(Action{Kind: Hold, Gate: m.Cluster.Gate(gate.Pool(name)), Move: unlessHeld})
	}
	for _, name := range m.Record.Held {
		m.do(Action{Kind: Hold, Gate: m.Cluster.Gate(gate.Pool(name)), Move: m.politely().Close(heldDetail(m.detail(heldReason)))})
	}
	if m.Record.To == "" {
		return
	}
	detail.Target, detail.Image = m.Record.To, m.Record.Image
	actor := m.politely()
	m.do(Action{Kind: Hold, Gate: m.Cluster.Gate(gate.Version), Move: func(g gate.Gate) (gate.Gate, error) {
		if g.State != gate.Open || g.Owner != actor.Owner {
			return g, nil
		}
		return actor.Close(detail)(g)
	}})
}

func (m *machine) expect(rendered string) {
	if !slices.Contains(m.Record.Expected, rendered) {
		m.Record.Expected = append(slices.Clip(m.Record.Expected), rendered)
	}
}

// noteUncheckedNodes tells of nodes that were given a config which this rollout never let through.
func (m *machine) noteUncheckedNodes() {
	for _, pool := range m.pools {
		for i := range pool.Nodes {
			config := pool.Nodes[i].Desired
			if config == "" || slices.Contains(m.Record.Expected, config) {
				continue
			}
			var nodes []string
			for _, node := range pool.Nodes {
				if node.Desired == config {
					nodes = append(nodes, node.Name)
				}
			}
			var contents string
			if foreign := m.foreignSources(pool); config == pool.Target.Rendered && len(foreign) > 0 {
				contents = " It holds MachineConfig " + checks.List(foreign) + ", which this rollout did not apply."
			}
			m.note("%s got %s before any check had passed it, and closing the gate does not stop a node that has begun.%s", checks.List(nodes), config, contents)
			m.expect(config)
		}
	}
}

// foreignSources names the MachineConfigs that have joined a pool's config, and are not this rollout's.
func (m *machine) foreignSources(pool *Pool) []string {
	ran, known := m.Record.RanSources[pool.Name]
	if !known {
		ran = pool.CompletedSources
	}
	return slices.DeleteFunc(without(pool.Sources, ran), func(source string) bool {
		return !m.Record.Aborting && slices.ContainsFunc(m.Record.bulk().Priors, func(prior Prior) bool {
			return prior.Object.Name == source || prior.Object.Kind != "MachineConfig" && strings.Contains(source, "-generated-")
		})
	})
}

// moved reports whether a pool has a new rendered config or layered image since the Render step.
func (m *machine) moved() bool {
	return slices.ContainsFunc(m.pools, func(pool *Pool) bool { return pool.Target != m.Record.checked(pool.Name) })
}

// rerender goes back to Render if a pool has moved, and reports whether it did.
func (m *machine) rerender() bool {
	if !m.moved() {
		return false
	}
	m.hold(m.pools, uncheckedChange)
	m.goTo(Render)
	return true
}

// PauseAdvice says, for each of these gates that keeps its pool paused for an owner, how to get the pool going again.
// stopped says that the checks have ended the run.
func PauseAdvice(gates []gate.Gate, owner string, flags []string, record *Record, stopped bool) (advice []string) {
	for _, g := range gates {
		if !g.PausedByGate || g.Owner != owner || owner == gate.GuardOwner {
			continue
		}
		resume := "`" + (&Record{Named: []string{g.Object.Name}, Owner: owner, Flags: flags}).Command() + "`"
		if record.Unfinished() && slices.Contains(record.Pools, g.Object.Name) {
			resume = "`" + record.Command() + "`"
		} else if stopped {
			resume = "the same command"
		}
		advice = append(advice, fmt.Sprintf("Pool %s stays paused by flightgate. Go on with %s, or %s.", g.Object.Name, resume, g.HowToRelease()))
	}
	return advice
}
