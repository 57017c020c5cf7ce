package machine

import (
	"fmt"
	"slices"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/gate"
)

// postflight lets things settle. If they do not, the gates stay closed and the record stays, whichever way the nodes have gone.
func (m *machine) postflight() {
	record, evaluation := &m.Record, m.Evaluation
	if m.rerender() || m.stopAtLoss() || !m.secure("the post-flight is running") {
		return
	}
	if !record.Aborting && slices.ContainsFunc(m.pools, (*Pool).pending) {
		m.goTo(Check)
		return
	}
	if evaluation == nil {
		if m.Now.Sub(m.step.checked) >= m.Timing.RecheckInterval() {
			m.evaluate(m.postflightScope())
		}
		return
	}
	first := m.step.checked.IsZero()
	m.step.checked = m.Now
	settled := evaluation.passed() && len(Unsettled(evaluation.Report)) == 0
	switch {
	case !settled && m.Now.Sub(m.step.since) < m.Timing.Settle:
		if first {
			m.logf("%s so far; things have %s to settle", evaluation.summary(), m.Timing.Settle)
		}
	case evaluation.passed():
		m.goTo(Finish)
	case record.Aborting || len(record.Returning) > 0 || allForced(m.pools):
		m.hold(m.pools, evaluation.summary())
		m.stop(evaluation, "%s, after every node has arrived: fix that and run the same command, or drop the rollout with `%s`", evaluation.summary(), record.releaseCommand())
	default:
		m.hold(m.pools, evaluation.summary())
		m.stop(evaluation, "%s, after every node has arrived: %s", evaluation.summary(), m.waysOn())
	}
}

func (m *machine) postflightScope() checks.Scope {
	scope := checks.Scope{Phase: checks.Post, To: m.Record.To, Held: m.notExpected()}
	if m.Record.To == "" {
		scope.Pools = m.Record.Pools
	}
	if m.Record.Aborting {
		scope.Held = union(scope.Held, namesOf(where(m.pools, (*Pool).pending)))
	}
	return scope
}

// finish leaves the gates as they were found, unless that would start something, and then cleans up.
func (m *machine) finish() {
	record := &m.Record
	withdrawn := record.To != "" && record.Aborting
	if !withdrawn && m.rerender() {
		return
	}
	// A machine may have joined meanwhile, without the change or, in an abort, with it.
	returning, diverted := m.sortForAbort()
	if !record.Aborting && slices.ContainsFunc(m.pools, (*Pool).pending) || record.Aborting && !withdrawn && len(returning)+len(diverted) > 0 {
		m.goTo(Check)
		return
	}
	kept, restoring := m.restoreGates()
	switch {
	case restoring:
		return
	case len(record.Held) > 0:
		record.Found = slices.DeleteFunc(slices.Clone(record.Found), func(g gate.Gate) bool { return !m.isHeld(g) })
		m.goTo(Held)
	case !m.step.acted:
		m.step.acted = true
		m.do(Action{Kind: Cleanup})
		return
	default:
		m.goTo(Done)
	}
	if record.Refusal != "" {
		m.refuse("release %s was not accepted, and the request has been withdrawn: %s", record.To, record.Refusal)
		return
	}
	message := m.outcome()
	if len(kept) > 0 {
		message += fmt.Sprintf("; %s stays closed, since another change is pending there", checks.List(kept))
	}
	m.end(End{Message: message})
}

func (m *machine) isHeld(g gate.Gate) bool {
	return g.IsPool() && slices.Contains(m.Record.Held, g.Object.Name)
}

// restoreGates names the gates that must stay closed, and reports whether it has planned a move.
func (m *machine) restoreGates() (kept []string, restoring bool) {
	for _, found := range m.Record.Found {
		g, restore := m.Cluster.Gate(found.Object), m.Request.Restore(found)
		if g.State == gate.Released || m.isHeld(g) {
			continue
		}
		after, _ := restore(g) // It cannot fail.
		if g.PendingNodes > 0 && after != g && after.State != gate.Closed {
			kept = append(kept, g.String())
			if !holds(&g) {
				restoring = m.move(Hold, g, m.politely().Claim(m.detail(uncheckedChange))) || restoring
			}
			continue
		}
		seen := g.WouldRoll()
		unlessMoved := func(g gate.Gate) (gate.Gate, error) {
			if g.WouldRoll() != seen {
				return g, nil
			}
			return restore(g)
		}
		restoring = m.move(Restore, g, unlessMoved) || restoring
	}
	return kept, restoring
}

func (m *machine) outcome() string {
	record := &m.Record
	switch {
	case record.Aborting:
		return "the rollout has been taken back"
	case record.To != "" && len(record.Held) > 0:
		release := Record{To: record.To, Owner: record.Owner, Flags: record.Flags}
		return fmt.Sprintf("the cluster is at %s, and holds %s: take the next hop, or let the workers go with `%s`", record.To, checks.List(record.Held), release.Command())
	case record.To != "":
		return "the cluster is at " + record.To
	case !record.hasFiles() && (len(record.Returning) > 0 || len(where(m.pools, m.atStart)) == len(m.pools)):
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
