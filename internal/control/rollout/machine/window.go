package machine

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"example.com/flightgate/checks"
)

// With --window the rollout goes batch by batch, since MCO would start the next node of an open pool by itself.

const (
	// These times stand in where the rehearsal gives none, as when the check drain is switched off.
	assumedDrainTime    = time.Minute
	assumedOperatorTime = time.Hour

	windowReason = "held for the next maintenance window"
)

// windowMemory holds what one Roll step knows of how long each pool's nodes take.
type windowMemory struct {
	plan *checks.Plan
	// began is when the batch that is on its way was let go, and took how long the last one needed.
	began map[string]time.Time
	took  map[string]time.Duration
}

func (m *machine) hasWindow() bool { return m.rules.Window > 0 }

func (m *machine) windowLeft() time.Duration { return max(0, m.rules.WindowEnd.Sub(m.Now)) }

func planOf(evaluation *Evaluation) *checks.Plan {
	if evaluation == nil || evaluation.Report == nil {
		return nil
	}
	return evaluation.Report.Plan
}

// nodeTime is the longer of a pool's last batch and its slowest node in the plan, since MCO may choose any.
func (m *machine) nodeTime(plan *checks.Plan, pool *Pool) time.Duration {
	var planned time.Duration
	if plan != nil {
		for _, poolPlan := range plan.Pools {
			for _, node := range poolPlan.Nodes {
				if poolPlan.Name == pool.Name {
					planned = max(planned, time.Duration(node.Seconds())*time.Second, time.Second)
				}
			}
		}
	}
	return max(cmp.Or(planned, assumedDrainTime+m.Timing.RebootTime), m.step.roll.window.took[pool.Name])
}

// controlPlaneTime is how long an upgrade goes on, once it is accepted, before anything can hold it.
func (m *machine) controlPlaneTime(plan *checks.Plan) time.Duration {
	if plan != nil && len(plan.Hops) > 0 {
		return time.Duration(plan.Hops[0].End-plan.Hops[0].Start) * time.Second
	}
	total := assumedOperatorTime
	for i := range m.Cluster.Pools {
		if pool := &m.Cluster.Pools[i]; pool.ControlPlane {
			total += time.Duration(len(pool.Nodes)) * m.nodeTime(plan, pool)
		}
	}
	return total
}

// lastStart brings notAfter forward to the last moment at which something of this length still ends in the window.
func (m *machine) lastStart(notAfter time.Time, length time.Duration) time.Time {
	last := m.rules.WindowEnd.Add(-length)
	if m.hasWindow() && last.Before(notAfter) {
		return last
	}
	return notAfter
}

func (m *machine) lastNodeStart(notAfter time.Time, pool *Pool) time.Time {
	return m.lastStart(notAfter, m.nodeTime(m.step.roll.window.plan, pool))
}

// outOfWindow reports whether a pool has a node to start, which would end too late.
func (m *machine) outOfWindow(pool *Pool) bool {
	return m.hasWindow() && !pool.Gate.Forced() && pool.anyNode((*Node).unstarted) && m.nodeTime(m.step.roll.window.plan, pool) > m.windowLeft()
}

func (n *Node) unstarted() bool { return n.Pending && !n.Updating() }

// timeBatches keeps the latest plan, and measures each batch that has come back.
func (m *machine) timeBatches() {
	if !m.hasWindow() {
		return
	}
	memory := &m.step.roll.window
	memory.plan = cmp.Or(planOf(m.Evaluation), memory.plan)
	memory.began, memory.took = cloned(memory.began), cloned(memory.took)
	for _, pool := range m.pools {
		began, timing := memory.began[pool.Name]
		updating := pool.anyNode((*Node).Updating)
		switch {
		case updating && !timing:
			memory.began[pool.Name] = m.Now
		case !updating && timing:
			memory.took[pool.Name] = m.Now.Sub(began)
			delete(memory.began, pool.Name)
		}
	}
}

// stopAtWindow ends the run once the last batch is back and has passed, and no further node fits. It reports whether it did.
func (m *machine) stopAtWindow(now progress) bool {
	if !m.hasWindow() || m.Evaluation == nil || !m.Evaluation.passed() || m.step.roll.holding != "" || len(now.updating) > 0 {
		return false
	}
	next := inRolloutOrder(where(m.pools, (*Pool).pending))
	if m.Record.Canary.Enabled && len(next) > 0 {
		next = next[:1]
	}
	if len(next) == 0 || len(where(next, m.outOfWindow)) < len(next) {
		return false
	}
	m.hold(m.pools, windowReason)
	m.Record.WindowUsed = m.Record.WindowUsed || !m.began.After(m.rules.WindowEnd)
	command := m.Record.Command()
	if !m.Record.WindowUsed {
		command = m.Record.Command(withReason("--window", m.rules.Window.String())...)
	}
	m.endAtWindow(m.Evaluation, fmt.Sprintf("%s: the rollout is unfinished, with %s held for the next window. Go on then with `%s`",
		m.nodeIsTooLong(m.step.roll.window.plan, next[0]), checks.Count(len(now.pending), "node"), command))
	return true
}

func (m *machine) nodeIsTooLong(plan *checks.Plan, pool *Pool) string {
	return fmt.Sprintf("a node of pool %s takes about %s, and the window has %s left", pool.Name, checks.Duration(m.nodeTime(plan, pool)), checks.Duration(m.windowLeft()))
}

// upgradeFits ends the run if the control plane would outlast the window.
func (m *machine) upgradeFits(evaluation *Evaluation) bool {
	needed := m.controlPlaneTime(planOf(evaluation))
	if !m.hasWindow() || needed <= m.windowLeft() {
		return true
	}
	advice := "Run it with a longer --window"
	if m.phase == driving {
		advice += " and a --reason"
	}
	m.endAtWindow(evaluation, fmt.Sprintf("the control plane takes about %s and cannot be held once it has begun, and the window has %s left: the upgrade was not requested. %s",
		checks.Duration(needed), checks.Duration(m.windowLeft()), advice))
	return false
}

// anythingFits ends a run, before it has written anything, whose window is too short for the first node.
func (m *machine) anythingFits(evaluation *Evaluation, pools []*Pool) bool {
	if m.hops() {
		return m.Cluster.Version.Accepted == m.Request.To || m.upgradeFits(evaluation)
	}
	plan := planOf(evaluation)
	fits := func(pool *Pool) bool {
		return pool.anyNode((*Node).Updating) || pool.Gate.Forced() || m.nodeTime(plan, pool) <= m.windowLeft()
	}
	if !m.hasWindow() || len(pools) == 0 || slices.ContainsFunc(pools, fits) {
		return true
	}
	m.endAtWindow(evaluation, m.nodeIsTooLong(plan, pools[0])+": nothing was applied or started. Run it with a longer --window")
	return false
}

func (m *machine) endAtWindow(evaluation *Evaluation, message string) {
	if m.phase == driving {
		// Otherwise tonight's deadline would cut tomorrow's window short.
		m.Record.Deadline = time.Time{}
	}
	m.stop(evaluation, "%s", message)
	m.plan.End.OutOfWindow = true
}
