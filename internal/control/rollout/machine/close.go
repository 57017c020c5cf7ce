package machine

// closeStep takes over whatever holds the owner may take over. From the next step on, another's hold stops the run.
type closeStep struct {
	closed bool
	// preflight is the go that began the rollout, if this run has had it. The next step needs it for an upgrade.
	preflight *Evaluation
}

func (s closeStep) clone() step { return &s }

func (s *closeStep) run(c *call) {
	if s.closed {
		c.goTo(Apply)
		c.step = &applyStep{preflight: s.preflight}
		return
	}
	s.closed, c.eager = true, true
	for _, pool := range c.pools {
		c.move(Hold, pool.Gate, claim(c.Request.Actor, c.Request.detail(c.Record.preparing())))
	}
	for _, pool := range c.Cluster.named(c.Record.Held) {
		c.move(Hold, pool.Gate, claim(c.Request.Actor, heldDetail(c.Request.detail(heldReason))))
	}
}
