package machine

import (
	"fmt"
	"slices"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/gate"
)

// finishStep leaves the gates as they were found, unless that would start something, and then cleans up.
type finishStep struct {
	cleaned bool
}

func (s finishStep) clone() step { return &s }

func (s *finishStep) run(c *call) {
	record := &c.Record
	withdrawn := record.To != "" && record.Aborting
	if !withdrawn && c.rerender() {
		return
	}
	// A machine may have joined meanwhile, without the change or, in an abort, with it.
	returning, diverted := c.wayBack().sortForAbort()
	if !record.Aborting && slices.ContainsFunc(c.pools, (*Pool).pending) || record.Aborting && !withdrawn && len(returning)+len(diverted) > 0 {
		c.goTo(Check)
		return
	}
	kept, restoring := s.restoreGates(c)
	switch {
	case restoring:
		return
	case len(record.Held) > 0:
		record.Found = slices.DeleteFunc(slices.Clone(record.Found), func(g gate.Gate) bool { return !c.Record.isHeld(g) })
		c.goTo(Held)
	case !s.cleaned:
		s.cleaned = true
		c.do(Action{Kind: Cleanup})
		return
	default:
		c.goTo(Done)
	}
	if record.Refusal != "" {
		c.refuse("release %s was not accepted, and the request has been withdrawn: %s", record.To, record.Refusal)
		return
	}
	message := s.outcome(c)
	if len(kept) > 0 {
		message += fmt.Sprintf("; %s stays closed, since another change is pending there", checks.List(kept))
	}
	c.end(End{Message: message})
}

func (r *Record) isHeld(g gate.Gate) bool {
	return g.IsPool() && slices.Contains(r.Held, g.Object.Name)
}

// restoreGates names the gates that must stay closed, and reports whether it has planned a move.
func (s *finishStep) restoreGates(c *call) (kept []string, restoring bool) {
	for _, found := range c.Record.Found {
		g := c.Cluster.Gate(found.Object)
		if g.State == gate.Released || c.Record.isHeld(g) {
			continue
		}
		restore := Move{Verb: RestoreGate, Actor: c.Request.Actor, Found: found, Seen: g.WouldRoll(), If: IfUnchanged}
		after, _ := restore.Apply(g) // It cannot fail.
		if g.PendingNodes > 0 && after != g && after.State != gate.Closed {
			kept = append(kept, g.String())
			if !holds(&g) {
				restoring = c.move(Hold, g, claim(c.Request.yielding(), c.Request.detail(uncheckedChange))) || restoring
			}
			continue
		}
		restoring = c.move(Restore, g, restore) || restoring
	}
	return kept, restoring
}

func (s *finishStep) outcome(c *call) string {
	record := &c.Record
	switch {
	case record.Aborting:
		return "the rollout has been taken back"
	case record.To != "" && len(record.Held) > 0:
		release := Record{To: record.To, Owner: record.Owner, Flags: record.Flags}
		return fmt.Sprintf("the cluster is at %s, and holds %s: take the next hop, or let the workers go with `%s`", record.To, checks.List(record.Held), release.Command())
	case record.To != "":
		return "the cluster is at " + record.To
	case !record.hasFiles() && (len(record.Returning) > 0 || len(where(c.pools, c.wayBack().atStart)) == len(c.pools)):
		return "every node is back on the config that its pool had completed"
	case len(record.Skipped) > 0:
		return "pool " + checks.List(record.Pools) + " has the change" + skippedPools(record.Skipped)
	}
	return "the rollout is complete"
}

func skippedPools(names []string) string {
	if len(names) == 0 {
		return ""
	}
	return "; pool " + checks.List(names) + " is paused, and takes it only when it is unpaused"
}
