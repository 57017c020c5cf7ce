package machine

import (
	"slices"
	"strings"
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/gate"
)

func (s *startStep) beginAbort(c *call) {
	request, stored := c.Request, &c.Record
	if !stored.Unfinished() {
		s.abortWithoutRecord(c)
		return
	}
	otherPools := len(request.Pools) > 0 && len(without(request.Pools, stored.Pools)) == len(request.Pools)
	if otherPools || request.To != "" && request.To != stored.To {
		c.refuse("the unfinished rollout is another: %s", stored.Command())
		return
	}
	if stored.Step == Held || stored.To != "" && c.Cluster.Version.Accepted == stored.To {
		// An earlier abort has come too late.
		stored.Aborting = false
		c.refuse("OpenShift cannot take back an upgrade that it has accepted: fix what blocks it and run `%s`, or hold the workers with `flightgate gate close`", stored.Command())
		return
	}
	if !c.keepRules(stored.Rules) || !s.mayOverwrite(c) {
		return
	}
	c.logf("resuming at step %s", stored.Step)
	if !stored.Aborting {
		stored.Aborting, stored.Deadline = true, time.Time{}
	}
	stored.Diverted, stored.Returning = false, nil
	for _, pool := range c.pools {
		for _, node := range pool.Nodes {
			if node.Updating() && node.Desired != stored.Ran[pool.Name] {
				c.note("%s has begun to update, and an abort cannot stop that: it finishes its drain, which may wait for an hour, takes the change, and only then goes back.", node.Name)
			}
		}
	}
	c.takeOver(Close, "an unfinished rollout would be resumed")
}

// mayOverwrite ends an abort that would undo somebody else's edit, unless it is told to. It reports whether the abort goes on.
func (s *startStep) mayOverwrite(c *call) bool {
	edits := c.Request.Edits
	if len(edits) == 0 || c.Request.Overwrite {
		for _, edit := range edits {
			c.note("%s.", c.Request.detail(edit.String()+", and the abort overwrites that edit").Reason)
		}
		return true
	}
	var said []string
	for _, edit := range edits {
		said = append(said, edit.String())
	}
	c.showRecovery(c.Record.sendBack(c.pools))
	c.decline(gate.Refusef("%s, so nothing was restored. Save the edit with `%s`, and overwrite it with `%s`; or roll a file that keeps it",
		strings.Join(said, "; "), checks.CommandOn("get", edits[0].Object, "-o", "yaml"), c.Record.AbortCommand(withReason("--force")...)))
	return false
}

// abortWithoutRecord succeeds only if it leaves no pool paused.
func (s *startStep) abortWithoutRecord(c *call) {
	var pools []*Pool
	for i := range c.Cluster.Pools {
		pool := &c.Cluster.Pools[i]
		// The files may have reached more pools than --pool names.
		if pool.Gate.Owner == c.Request.Owner && !pool.Gate.Held && (len(c.Request.Pools) == 0 || slices.Contains(c.Request.Pools, pool.Name) || pool.pending()) {
			pools = append(pools, pool)
		}
	}
	c.considered = namesOf(pools)
	c.nothingToRoll(pools, "no rollout is unfinished")
	stuck := where(pools, func(pool *Pool) bool { return pool.pending() && !pool.Gate.Forced() })
	if len(stuck) == 0 {
		return
	}
	c.hold(where(stuck, func(pool *Pool) bool { return !holds(&pool.Gate) }), "the rollout's record is gone")
	roll := Record{Named: namesOf(stuck), Owner: c.Request.Owner, Flags: c.Request.Flags}
	c.refuse("no rollout is on record, so nothing was restored, and pool %s stays closed on a pending change: revert it by hand, and run `%s`",
		checks.List(roll.Named), roll.Command())
}

func (c *call) refuseDiverted(pools []*Pool) {
	c.Record.Diverted = true
	c.showRecovery(c.Record.sendBack(pools))
	if !c.Record.hasFiles() {
		c.refuse("this rollout applied no files, so it has none to restore: revert the change where it was made, and run --abort again")
		return
	}
	var foreign []string
	for _, pool := range pools {
		foreign = union(foreign, c.Record.foreignSources(pool))
	}
	other := "another change"
	if len(foreign) > 0 {
		other += " (MachineConfig " + checks.List(foreign) + ")"
	}
	forward := c.Record
	forward.Aborting = false
	c.refuse("the objects are restored, but no node of pool %s was taken back: %s is pending there, so its config is one that no node has run and no check has passed. "+
		"The gate stays closed. Revert that change and run `%s`, or check and roll it with `%s`",
		checks.List(namesOf(pools)), other, c.Record.AbortCommand(), forward.Command())
}
