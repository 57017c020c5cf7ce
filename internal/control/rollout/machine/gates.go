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

// move plans a move unless it would change nothing, and reports whether it did.
func (c *call) move(kind Kind, g gate.Gate, move Move) bool {
	after, err := move.Apply(g)
	if err == nil && after == g {
		return false
	}
	c.do(Action{Kind: kind, Gate: g, Move: move})
	return true
}

func (c *call) hold(pools []*Pool, reason string) {
	for _, pool := range pools {
		c.move(Hold, pool.Gate, claim(c.Request.yielding(), c.Request.detail(reason)))
	}
}

func heldDetail(detail gate.Detail) gate.Detail {
	detail.Held = true
	return detail
}

const heldReason = "held until the last hop of the upgrade"

// secure closes each of the rollout's gates that is not forced or in mayStayOpen, and pauses again a pool that somebody has
// unpaused. It stops the run if somebody else has closed a gate. It reports whether all was as it should be.
func (c *call) secure(reason string, mayStayOpen ...*Pool) bool {
	secure := true
	for _, pool := range c.pools {
		g := &pool.Gate
		if g.State == gate.Closed && g.Owner != c.Request.Owner && g.Owner != gate.GuardOwner {
			c.refuse("the gate of %s has been closed by %s; %s", g, g.Holder(), c.Record.waysOn())
			return false
		}
		if holds(g) || g.Forced() || g.State == gate.Open && slices.Contains(mayStayOpen, pool) {
			continue
		}
		c.noteUnpause(pool)
		c.hold([]*Pool{pool}, reason)
		secure = false
	}
	for _, pool := range c.Cluster.named(c.Record.Held) {
		if pool.Gate.State == gate.Closed && !pool.Gate.Paused {
			c.noteUnpause(pool)
			c.move(Hold, pool.Gate, closing(c.Request.yielding(), heldDetail(c.Request.detail(heldReason))))
			secure = false
		}
	}
	return secure
}

func holds(g *gate.Gate) bool { return g.State == gate.Closed && g.Paused }

func (c *call) noteUnpause(pool *Pool) {
	switch {
	case pool.Gate.State == gate.Open:
	case pool.SRIOV:
		c.note("Pool %s was unpaused while the rollout held it, probably by the SR-IOV operator, and has been paused again.", pool.Name)
	default:
		c.note("Pool %s was unpaused by somebody else while the rollout held it, and has been paused again. To let it roll unchecked, force its gate open.", pool.Name)
	}
}

// open opens pools on their checked configs. One that has been rendered anew stays closed, for the next observation to find.
func (c *call) open(pools []*Pool, reason string, notAfter time.Time) {
	for _, pool := range pools {
		checked, detail := c.Record.checked(pool.Name), c.Request.detail(reason)
		detail.Target, detail.Image = checked.Rendered, checked.Image
		c.Record.expect(checked.Rendered)
		if c.bringsChange(pool) {
			c.mark(Exposed, pool.nodesWhere((*Node).mayBeChosen)...)
		}
		c.do(Action{Kind: Open, Gate: pool.Gate, Move: opening(c.Request.yielding(), detail).only(IfAllowed), NotAfter: notAfter})
	}
}

func (r *Record) expect(rendered string) {
	if !slices.Contains(r.Expected, rendered) {
		r.Expected = append(slices.Clip(r.Expected), rendered)
	}
}

// noteUncheckedNodes tells of nodes that were given a config which this rollout never let through.
func (c *call) noteUncheckedNodes() {
	for _, pool := range c.pools {
		for i := range pool.Nodes {
			config := pool.Nodes[i].Desired
			if config == "" || slices.Contains(c.Record.Expected, config) {
				continue
			}
			var nodes []string
			for _, node := range pool.Nodes {
				if node.Desired == config {
					nodes = append(nodes, node.Name)
				}
			}
			var contents string
			if foreign := c.Record.foreignSources(pool); config == pool.Target.Rendered && len(foreign) > 0 {
				contents = " It holds MachineConfig " + checks.List(foreign) + ", which this rollout did not apply."
			}
			c.note("%s got %s before any check had passed it, and closing the gate does not stop a node that has begun.%s", checks.List(nodes), config, contents)
			c.Record.expect(config)
		}
	}
}

// foreignSources names the MachineConfigs that have joined a pool's config, and are not this rollout's.
func (r *Record) foreignSources(pool *Pool) []string {
	ran, known := r.RanSources[pool.Name]
	if !known {
		ran = pool.CompletedSources
	}
	return slices.DeleteFunc(without(pool.Sources, ran), func(source string) bool {
		return !r.Aborting && slices.ContainsFunc(r.bulk().Priors, func(prior Prior) bool {
			return prior.Object.Name == source || prior.Object.Kind != "MachineConfig" && strings.Contains(source, "-generated-")
		})
	})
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

func (r *Record) preparing() string {
	if r.Aborting {
		return "a rollout is being aborted"
	}
	return "a rollout is being prepared"
}

// closeFor closes an owner's gates in that owner's name, and reports whether it has planned a move.
func (c *call) closeFor(owner string, pools []*Pool, reason string) (acted bool) {
	actor := gate.Actor{Owner: owner, Yields: true}
	for _, pool := range pools {
		g := pool.Gate
		if g.State != gate.Released && g.Owner == owner && (!holds(&g) || c.Request.DeadRun != "") {
			acted = c.move(Hold, g, closing(actor, gate.Detail{Reason: reason})) || acted
		}
	}
	return acted
}
