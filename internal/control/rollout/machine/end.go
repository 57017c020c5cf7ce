package machine

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/redact"
)

// end is the only way out of a run. If the run leaves its rollout unfinished, end closes the gates and records why.
func (c *call) end(end End) {
	if end.Err != nil {
		end.Message = end.Err.Error()
	}
	c.plan.End = &end
	if departed := without(c.departed, c.Record.Lost); len(departed) > 0 {
		c.note("%s left the cluster during the rollout.", checks.List(departed))
	}
	if c.phase != driving || c.Superseded || c.Request.DryRun || !c.Record.Unfinished() || c.Record.Step == Held {
		return
	}
	c.Record.Stopped = &Stop{At: c.Now.UTC().Truncate(time.Second), Reason: redact.Text(end.Message)}
	if c.Record.Step != Finish {
		c.closeOnExit()
	}
}

func (c *call) refuse(format string, args ...any) { c.end(End{Err: gate.Refusef(format, args...)}) }

// decline ends a run that will not take the rollout on record over. That may have died with a gate open.
func (c *call) decline(why error) {
	if !c.Request.DryRun {
		c.closeFor(c.Record.Owner, c.pools, "the rollout has stopped")
	}
	c.end(End{Err: why})
}

// stop ends a run because of an evaluation.
func (c *call) stop(evaluation *Evaluation, format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	if evaluation.Report == nil {
		c.end(End{Err: errors.New(message)})
		return
	}
	subject, verb := "The rollout", " has stopped: "
	if c.phase == driving && c.Record.hasFiles() {
		var objects []string
		for _, prior := range c.Record.Bulk.Priors {
			objects = append(objects, prior.Object.String())
		}
		subject += " of " + checks.List(objects)
	}
	if c.Request.DryRun {
		verb = " would stop: "
	}
	c.Notes = append(slices.Clip(c.Notes), subject+verb+message+".")
	c.end(End{Message: message, Stopped: true})
}

func (c *call) interrupt(cause error) {
	switch {
	case c.phase != driving || errors.Is(cause, gate.ErrRefused):
		c.end(End{Err: cause})
	case c.Superseded:
		c.end(End{Err: fmt.Errorf("%w, so this one has left the gates to it", cause)})
	default:
		// Not wrapped: once something is on record, no failure is a wrong call that ends without a report.
		c.end(End{Err: fmt.Errorf("the rollout was cut short at step %s, and the same command resumes it: %s", c.Record.Step, cause.Error())})
	}
}

// poolDeleted ends the run, since the pool's nodes now go to another pool, which this rollout may not hold.
func (c *call) poolDeleted() {
	gone := without(c.Record.Pools, namesOf(c.pools))
	c.Record.Pools, c.Record.Named = namesOf(c.pools), without(c.Record.Named, gone)
	problem := fmt.Sprintf("pool %s has been deleted, and MCO moves its nodes to whichever pool selects them now", checks.List(gone))
	if len(c.Record.Named) == 0 && c.Record.To == "" {
		c.Record.Named = c.Record.Pools
	}
	if len(c.pools) == 0 && c.Record.To == "" {
		c.refuse("%s. `%s` restores what this rollout applied", problem, c.Record.AbortCommand())
		return
	}
	c.refuse("%s. Go on with `%s`", problem, c.Record.Command())
}

// closeOnExit does not go by the observation, which may be older than the run's last write.
func (c *call) closeOnExit() {
	detail := c.Request.detail("the rollout was interrupted")
	if c.plan.End.Stopped || c.Interrupt == nil {
		detail = c.Request.detail("the rollout has stopped")
	}
	actor := c.Request.yielding()
	for _, name := range c.Record.Pools {
		c.do(Action{Kind: Hold, Gate: c.Cluster.Gate(gate.Pool(name)), Move: claim(actor, detail).only(IfNotHeld)})
	}
	for _, name := range c.Record.Held {
		c.do(Action{Kind: Hold, Gate: c.Cluster.Gate(gate.Pool(name)), Move: closing(actor, heldDetail(c.Request.detail(heldReason)))})
	}
	if c.Record.To == "" {
		return
	}
	detail.Target, detail.Image = c.Record.To, c.Record.Image
	c.do(Action{Kind: Hold, Gate: c.Cluster.Gate(gate.Version), Move: closing(actor, detail).only(IfOwnAndOpen)})
}

// nothingToRoll removes the holds that this owner left earlier, where that starts nothing, and ends the run.
func (c *call) nothingToRoll(pools []*Pool, message string) {
	request := c.Request
	own := func(g gate.Gate) bool {
		return g.Owner == request.Owner && !g.Forced() && request.Owner != gate.GuardOwner
	}
	release := Move{Verb: ReleaseGate, Actor: request.Actor, Detail: request.detail(message), If: IfAllowed}
	for _, pool := range pools {
		if own(pool.Gate) && !pool.pending() {
			c.move(Restore, pool.Gate, release.at(pool.Target))
		}
	}
	if own(c.Cluster.Version.Gate) && len(request.Pools) == 0 {
		c.move(Restore, c.Cluster.Version.Gate, release)
	}
	c.phase = idle
	c.end(End{Message: message + skippedPools(without(request.Change.Reached, namesOf(pools)))})
}
