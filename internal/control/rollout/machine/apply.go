package machine

import "example.com/flightgate/checks"

// applyStep applies the change or asks for the upgrade. In an abort it takes that back.
type applyStep struct {
	written bool
	// preflight is the last evaluation that allowed an upgrade, or nil.
	preflight *Evaluation
}

func (s applyStep) clone() step { return &s }

func (s *applyStep) run(c *call) {
	switch {
	case !c.secure(c.Record.preparing()):
	case c.Record.To != "" && c.Record.Aborting:
		s.withdrawUpgrade(c)
	case c.Record.To != "":
		s.requestUpgrade(c)
	case s.written:
		c.goTo(Render)
	case c.Record.Aborting:
		s.written = true
		c.do(Action{Kind: RevertChange})
	default:
		s.written = true
		c.do(Action{Kind: ApplyChange})
	}
}

// requestUpgrade opens the cluster's gate to one release and asks for it, on a pre-flight that this run has just made.
func (s *applyStep) requestUpgrade(c *call) {
	record, version := &c.Record, &c.Cluster.Version
	switch {
	case version.Accepted == record.To:
		c.goTo(ControlPlane)
		return
	case version.Requested == record.To && version.RequestedImage == record.Image:
		c.goTo(Accept)
		return
	}
	if evaluation := c.Evaluation; evaluation != nil {
		c.logf("%s", evaluation.summary())
		if !evaluation.passed() && !c.overruled(c.pools) {
			c.stop(evaluation, "%s: the upgrade was not requested, and the gate is closed", evaluation.summary())
			return
		}
		s.preflight = evaluation
	}
	if !c.fresh(s.preflight) {
		c.do(Action{Kind: Evaluate, Check: checks.Request{Scope: c.upgradeScope(record.To, record.AllowNotRecommended, len(record.Held) > 0)}})
		return
	}
	if !c.upgradeFits(s.preflight) {
		return
	}
	detail := c.Request.detail(s.preflight.summary())
	window := c.window(planOf(s.preflight))
	notAfter := window.lastStart(s.preflight.At.Add(Freshness), window.controlPlaneTime(c.Cluster))
	detail.Target, detail.Image = record.To, record.Image
	c.do(Action{Kind: Open, Gate: version.Gate, Move: opening(c.Request.Actor, detail), NotAfter: notAfter})
	c.do(Action{Kind: RequestUpgrade, NotAfter: notAfter})
	s.preflight = nil
}

// withdrawUpgrade takes back a request that the CVO has not accepted. It would go on trying, and might start with nobody watching.
func (s *applyStep) withdrawUpgrade(c *call) {
	record := &c.Record
	switch {
	case c.Cluster.Version.Accepted == record.To:
		record.Aborting, record.Refusal = false, ""
		c.goTo(ControlPlane)
		c.refuse("the release has just been accepted: follow the upgrade with `%s`", record.Command())
	case s.written:
		// Only pools that an earlier hop has left behind stay held.
		record.Held = namesOf(where(c.Cluster.named(record.Held), (*Pool).pending))
		c.goTo(Finish)
	default:
		s.written = true
		c.do(Action{Kind: WithdrawUpgrade})
	}
}
