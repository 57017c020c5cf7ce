package machine

import (
	"fmt"
	"time"
)

// step is one step of a run. Its fields are what it remembers between calls, and they are gone when the run moves on.
type step interface {
	// run plans what to do now. It may move on with goTo, or end the run.
	run(c *call)
	// clone lets run leave the earlier state as it was. So a step replaces its maps and slices, and never changes them.
	clone() step
}

// enter returns the step that a record is at, with nothing remembered.
func enter(record *Record, now time.Time) step {
	switch record.Step {
	case Close:
		return &closeStep{}
	case Apply:
		return &applyStep{}
	case Accept:
		return &acceptStep{stall: stallClock{now}}
	case ControlPlane:
		return &controlPlaneStep{stall: stallClock{now}}
	case Render:
		return &renderStep{wait: renderWait{began: now}}
	case Check:
		return &checkStep{}
	case Roll:
		if len(record.Returning) > 0 {
			return &returnStep{stall: stallClock{now}}
		}
		return &rollStep{stall: stallClock{now}}
	case Postflight:
		return &postflightStep{began: now}
	case Finish:
		return &finishStep{}
	}
	return noStep{}
}

// noStep follows the last step, and stands for one that this program does not know.
type noStep struct{}

func (s noStep) clone() step { return s }

func (noStep) run(c *call) {
	c.end(End{Err: fmt.Errorf("the rollout on record is at step %q, which this flightgate does not know", c.Record.Step)})
}

func (c *call) goTo(step Step) {
	c.Record.Step = step
	c.step, c.eager = enter(&c.Record, c.Now), true
	if step != Done && step != Held && !c.Request.DryRun {
		c.plan.Log = append(c.plan.Log, "step "+string(step))
	}
}
