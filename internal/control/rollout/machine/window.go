package machine

import (
	"cmp"
	"fmt"
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/rolloutplan"
)

// With --window the rollout goes batch by batch, since MCO would start the next node of an open pool by itself.

const (
	// These times stand in where the rehearsal gives none, as when the check drain is switched off.
	assumedDrainTime    = time.Minute
	assumedOperatorTime = time.Hour

	windowReason = "held for the next maintenance window"
)

// window says what still fits in --window. Its times are the rehearsal's.
type window struct {
	// set is false without --window, and everything fits then.
	set  bool
	end  time.Time
	left time.Duration
	plan *rolloutplan.Plan
	// took holds how long each pool's last batch needed.
	took map[string]time.Duration
	// unplanned is the time of a node that the plan lacks.
	unplanned time.Duration
}

func (c *call) window(plan *rolloutplan.Plan) window {
	end := c.rules.WindowEnd
	return window{set: c.rules.Window > 0, end: end, left: max(0, end.Sub(c.Now)), plan: plan, unplanned: assumedDrainTime + c.Timing.RebootTime}
}

func planOf(evaluation *Evaluation) *rolloutplan.Plan {
	if evaluation == nil || evaluation.Report == nil {
		return nil
	}
	return evaluation.Report.Plan
}

// nodeTime is the longer of a pool's last batch and its slowest node in the plan, since MCO may choose any.
func (w window) nodeTime(pool *Pool) time.Duration {
	var planned time.Duration
	if w.plan != nil {
		for _, poolPlan := range w.plan.Pools {
			for _, node := range poolPlan.Nodes {
				if poolPlan.Name == pool.Name {
					planned = max(planned, time.Duration(node.Seconds())*time.Second, time.Second)
				}
			}
		}
	}
	return max(cmp.Or(planned, w.unplanned), w.took[pool.Name])
}

// controlPlaneTime is how long an upgrade goes on, once it is accepted, before anything can hold it.
func (w window) controlPlaneTime(observed *Cluster) time.Duration {
	if plan := w.plan; plan != nil && len(plan.Hops) > 0 {
		return time.Duration(plan.Hops[0].End-plan.Hops[0].Start) * time.Second
	}
	total := assumedOperatorTime
	for i := range observed.Pools {
		if pool := &observed.Pools[i]; pool.ControlPlane {
			total += time.Duration(len(pool.Nodes)) * w.nodeTime(pool)
		}
	}
	return total
}

// lastStart brings notAfter forward to the last moment at which something of this length still ends in the window.
func (w window) lastStart(notAfter time.Time, length time.Duration) time.Time {
	last := w.end.Add(-length)
	if w.set && last.Before(notAfter) {
		return last
	}
	return notAfter
}

// excludes reports whether a pool has a node to start, which would end too late.
func (w window) excludes(pool *Pool) bool {
	return w.set && !pool.Gate.Forced() && pool.anyNode((*Node).unstarted) && w.nodeTime(pool) > w.left
}

func (n *Node) unstarted() bool { return n.Pending && !n.Updating() }

func (w window) tooShortFor(pool *Pool) string {
	return fmt.Sprintf("a node of pool %s takes about %s, and the window has %s left", pool.Name, checks.Duration(w.nodeTime(pool)), checks.Duration(w.left))
}

// upgradeFits ends the run if the control plane would outlast the window.
func (c *call) upgradeFits(evaluation *Evaluation) bool {
	window := c.window(planOf(evaluation))
	needed := window.controlPlaneTime(c.Cluster)
	if !window.set || needed <= window.left {
		return true
	}
	advice := "Run it with a longer --window"
	if c.phase == driving {
		advice += " and a --reason"
	}
	c.endAtWindow(evaluation, fmt.Sprintf("the control plane takes about %s and cannot be held once it has begun, and the window has %s left: the upgrade was not requested. %s",
		checks.Duration(needed), checks.Duration(window.left), advice))
	return false
}

func (c *call) endAtWindow(evaluation *Evaluation, message string) {
	if c.phase == driving {
		// Otherwise tonight's deadline would cut tomorrow's window short.
		c.Record.Deadline = time.Time{}
	}
	c.stop(evaluation, "%s", message)
	c.plan.End.OutOfWindow = true
}

func (s *rollStep) window(c *call) window {
	window := c.window(s.plan)
	window.took = s.batchTook
	return window
}

func (s *rollStep) lastNodeStart(c *call, notAfter time.Time, pool *Pool) time.Time {
	window := s.window(c)
	return window.lastStart(notAfter, window.nodeTime(pool))
}

// timeBatches keeps the latest plan, and measures each batch that has come back.
func (s *rollStep) timeBatches(c *call) {
	if c.rules.Window == 0 {
		return
	}
	s.plan = cmp.Or(planOf(c.Evaluation), s.plan)
	s.batchBegan, s.batchTook = cloned(s.batchBegan), cloned(s.batchTook)
	for _, pool := range c.pools {
		began, timing := s.batchBegan[pool.Name]
		updating := pool.anyNode((*Node).Updating)
		switch {
		case updating && !timing:
			s.batchBegan[pool.Name] = c.Now
		case !updating && timing:
			s.batchTook[pool.Name] = c.Now.Sub(began)
			delete(s.batchBegan, pool.Name)
		}
	}
}

// stopAtWindow ends the run once the last batch is back and has passed, and no further node fits. It reports whether it did.
func (s *rollStep) stopAtWindow(c *call, now progress) bool {
	if c.rules.Window == 0 || c.Evaluation == nil || !c.Evaluation.passed() || s.holding != "" || len(now.updating) > 0 {
		return false
	}
	next := inRolloutOrder(where(c.pools, (*Pool).pending))
	if c.Record.Canary.Enabled && len(next) > 0 {
		next = next[:1]
	}
	if len(next) == 0 || len(where(next, s.window(c).excludes)) < len(next) {
		return false
	}
	c.hold(c.pools, windowReason)
	c.Record.WindowUsed = c.Record.WindowUsed || !c.began.After(c.rules.WindowEnd)
	command := c.Record.Command()
	if !c.Record.WindowUsed {
		command = c.Record.Command(withReason("--window", c.rules.Window.String())...)
	}
	c.endAtWindow(c.Evaluation, fmt.Sprintf("%s: the rollout is unfinished, with %s held for the next window. Go on then with `%s`",
		s.window(c).tooShortFor(next[0]), checks.Count(len(now.pending), "node"), command))
	return true
}
