package machine

import (
	"slices"
	"strings"
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/gate"
)

func (m *machine) beginAbort() {
	request, stored := m.Request, &m.Record
	if !stored.Unfinished() {
		m.abortWithoutRecord()
		return
	}
	otherPools := len(request.Pools) > 0 && len(without(request.Pools, stored.Pools)) == len(request.Pools)
	if otherPools || request.To != "" && request.To != stored.To {
		m.refuse("the unfinished rollout is another: %s", stored.Command())
		return
	}
	if stored.Step == Held || stored.To != "" && m.Cluster.Version.Accepted == stored.To {
		// An earlier abort has come too late.
		stored.Aborting = false
		m.refuse("OpenShift cannot take back an upgrade that it has accepted: fix what blocks it and run `%s`, or hold the workers with `flightgate gate close`", stored.Command())
		return
	}
	if !m.keepRules(stored.Rules) || !m.mayOverwrite() {
		return
	}
	m.logf("resuming at step %s", stored.Step)
	if !stored.Aborting {
		stored.Aborting, stored.Deadline = true, time.Time{}
	}
	stored.Diverted, stored.Returning = false, nil
	for _, pool := range m.pools {
		for _, node := range pool.Nodes {
			if node.Updating() && node.Desired != stored.Ran[pool.Name] {
				m.note("%s has begun to update, and an abort cannot stop that: it finishes its drain, which may wait for an hour, takes the change, and only then goes back.", node.Name)
			}
		}
	}
	m.takeOver(Close, "an unfinished rollout would be resumed")
}

// mayOverwrite ends an abort that would undo somebody else's edit, unless it is told to. It reports whether the abort goes on.
func (m *machine) mayOverwrite() bool {
	edits := m.Request.Edits
	if len(edits) == 0 || m.Request.Overwrite {
		for _, edit := range edits {
			m.note("%s.", m.detail(edit.String()+", and the abort overwrites that edit").Reason)
		}
		return true
	}
	var said []string
	for _, edit := range edits {
		said = append(said, edit.String())
	}
	m.showRecovery(m.sendBack(m.pools))
	m.decline(gate.Refusef("%s, so nothing was restored. Save the edit with `%s`, and overwrite it with `%s`; or roll a file that keeps it",
		strings.Join(said, "; "), checks.CommandOn("get", edits[0].Object, "-o", "yaml"), m.Record.AbortCommand(withReason("--force")...)))
	return false
}

// abortWithoutRecord succeeds only if it leaves no pool paused.
func (m *machine) abortWithoutRecord() {
	var pools []*Pool
	for i := range m.Cluster.Pools {
		pool := &m.Cluster.Pools[i]
		// The files may have reached more pools than --pool names.
		if pool.Gate.Owner == m.Request.Owner && !pool.Gate.Held && (len(m.Request.Pools) == 0 || slices.Contains(m.Request.Pools, pool.Name) || pool.pending()) {
			pools = append(pools, pool)
		}
	}
	m.draft.Pools = namesOf(pools)
	m.nothingToRoll(pools, "no rollout is unfinished")
	stuck := where(pools, func(pool *Pool) bool { return pool.pending() && !pool.Gate.Forced() })
	if len(stuck) == 0 {
		return
	}
	m.hold(where(stuck, func(pool *Pool) bool { return !holds(&pool.Gate) }), "the rollout's record is gone")
	roll := Record{Named: namesOf(stuck), Owner: m.Request.Owner, Flags: m.Request.Flags}
	m.refuse("no rollout is on record, so nothing was restored, and pool %s stays closed on a pending change: revert it by hand, and run `%s`",
		checks.List(roll.Named), roll.Command())
}

// checkAbort opens the way only for pools whose nodes have to go back, and only to a config that they have run.
func (m *machine) checkAbort() {
	returning, diverted := m.sortForAbort()
	m.Record.Returning = namesOf(returning)
	switch {
	case len(returning) > 0:
		m.Record.WentBack = true
		m.goTo(Roll)
	case len(diverted) > 0:
		m.refuseDiverted(diverted)
	case m.Record.WentBack:
		m.goTo(Postflight)
	default:
		m.goTo(Finish)
	}
}

// sortForAbort splits the pools whose nodes still have the change by whether their target is the way back.
func (m *machine) sortForAbort() (returning, diverted []*Pool) {
	for _, pool := range m.pools {
		ran, known := m.Record.Ran[pool.Name]
		image, imageKnown := m.Record.RanImages[pool.Name]
		touched := pool.anyNode(func(node *Node) bool {
			if !known {
				return node.Desired != "" && !m.Record.ranAtStart(node)
			}
			newImage := imageKnown && node.DesiredImage != image || !imageKnown && !m.Record.hasFiles() && pool.Layered && node.Targeted
			return node.Desired != "" && (node.Desired != ran || node.Current != ran) || newImage
		})
		switch {
		case !touched:
		case known && !m.Record.hasFiles() && (pool.Target.Rendered != ran || pool.Layered && pool.Target.Image != image):
			diverted = append(diverted, pool)
		case !pool.pending():
		case m.isWayBack(pool):
			returning = append(returning, pool)
		default:
			diverted = append(diverted, pool)
		}
	}
	return returning, diverted
}

func (m *machine) refuseDiverted(pools []*Pool) {
	m.Record.Diverted = true
	m.showRecovery(m.sendBack(pools))
	if !m.Record.hasFiles() {
		m.refuse("this rollout applied no files, so it has none to restore: revert the change where it was made, and run --abort again")
		return
	}
	var foreign []string
	for _, pool := range pools {
		foreign = union(foreign, m.foreignSources(pool))
	}
	other := "another change"
	if len(foreign) > 0 {
		other += " (MachineConfig " + checks.List(foreign) + ")"
	}
	forward := m.Record
	forward.Aborting = false
	m.refuse("the objects are restored, but no node of pool %s was taken back: %s is pending there, so its config is one that no node has run and no check has passed. "+
		"The gate stays closed. Revert that change and run `%s`, or check and roll it with `%s`",
		checks.List(namesOf(pools)), other, m.Record.AbortCommand(), forward.Command())
}

// rollBack asks no check. It stops only when the nodes that are left need a person.
func (m *machine) rollBack() {
	pools := m.Cluster.named(m.Record.Returning)
	if slices.ContainsFunc(pools, func(pool *Pool) bool { return !m.isWayBack(pool) }) {
		m.goTo(Check)
		return
	}
	if !m.secure("another pool is going back", pools...) {
		return
	}
	now := m.survey(pools)
	if now.arrived {
		m.Recovery = nil
		m.afterReturn()
		return
	}
	m.open(where(pools, func(pool *Pool) bool { return pool.Gate.State == gate.Closed && pool.pending() }), "the way back", time.Time{})
	steps := recovery(pools)
	m.showRecovery(steps)
	moving := m.showProgress(now.line) || now.atWork()
	switch {
	case len(steps) > 0 && m.stalled(m.Timing.Settle, moving):
		m.refuse("MCO cannot take %s back: follow the recovery steps, and run the same command", checks.Count(len(steps), "node"))
	case len(steps) == 0:
		m.standsStill(now, moving)
	}
}

func (m *machine) afterReturn() {
	if _, diverted := m.sortForAbort(); m.Record.Aborting && len(diverted) > 0 {
		m.refuseDiverted(diverted)
		return
	}
	m.goTo(Postflight)
}
