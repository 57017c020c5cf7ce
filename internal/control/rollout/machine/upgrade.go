package machine

import (
	"slices"
	"strings"
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/gate"
)

const (
	// failingPatience multiplies the settling time: the CVO reports Failing for a while in many an upgrade that ends well.
	failingPatience = 3
	// etcdBackup is the precondition with which the CVO of 4.14 and earlier refuses a minor release until etcd has been backed up.
	etcdBackup     = "RecentBackup"
	etcdBackupTime = 15 * time.Minute
)

// upgradeScope is that of `pre` with the same flags.
func (c *call) upgradeScope(to string, allowNotRecommended, holdWorkers bool) checks.Scope {
	scope := checks.Scope{Phase: checks.Pre, To: to, AllowNotRecommended: allowNotRecommended, HoldWorkers: holdWorkers, Underway: c.Cluster.Version.Accepted == to}
	for _, pool := range c.Cluster.Pools {
		if pool.Gate.Held && pool.Gate.Paused && (c.phase != driving || pool.pending()) {
			scope.Held = append(scope.Held, pool.Name)
		}
	}
	return scope
}

// acceptStep waits for the CVO to accept the release.
type acceptStep struct {
	stall stallClock
}

func (s acceptStep) clone() step { return &s }

func (s *acceptStep) run(c *call) {
	record, version := &c.Record, &c.Cluster.Version
	if !c.secure(c.Record.preparing()) {
		return
	}
	patience := c.Timing.RenderTimeout
	switch {
	case version.Accepted == record.To:
		c.goTo(ControlPlane)
		return
	case version.Requested != record.To:
		s.giveUp(c, "somebody has withdrawn the request")
		return
	case version.Refusal == "":
		c.showProgress("waiting for the cluster to accept " + record.To)
	case strings.Contains(version.Refusal, etcdBackup):
		patience = max(patience, etcdBackupTime)
		c.showProgress("the cluster backs up etcd before it accepts " + record.To + "; waiting up to " + checks.Duration(patience))
	default:
		c.showProgress("not accepted so far: " + version.Refusal)
	}
	if s.stall.outlasts(c.Now, patience, version.Refusal == "") {
		s.giveUp(c, version.Refusal)
	}
}

// giveUp takes the way of an abort, which then fails the run.
func (s *acceptStep) giveUp(c *call, why string) {
	c.Record.Aborting, c.Record.Refusal = true, why
	c.goTo(Apply)
}

// controlPlaneStep follows what nothing can hold: an accepted upgrade, up to the masters.
type controlPlaneStep struct {
	stall stallClock
}

func (s controlPlaneStep) clone() step { return &s }

func (s *controlPlaneStep) run(c *call) {
	record, version := &c.Record, &c.Cluster.Version
	switch {
	case !c.secure("the control plane is being upgraded"):
		return
	case !version.Upgrading && version.Current == record.To:
		c.goTo(Render)
		return
	case version.Accepted != record.To:
		c.refuse("the cluster is now heading for %s: release the gates with `flightgate gate release`, and follow that upgrade instead", version.Accepted)
		return
	}
	var pools []*Pool
	for i := range c.Cluster.Pools {
		pools = append(pools, &c.Cluster.Pools[i])
	}
	masters := c.survey(slices.DeleteFunc(pools, func(pool *Pool) bool { return !pool.ControlPlane }))
	c.showProgress(masters.line + version.progressLine())
	if s.stall.outlasts(c.Now, failingPatience*c.Timing.Settle, masters.rebooting || !version.Failing && len(masters.harmed) == 0) {
		c.evaluate(checks.Scope{Phase: checks.Post, To: record.To, Held: union(record.Pools, c.Record.notExpected(c.Cluster))})
		c.end(End{Err: gate.Refusef("the upgrade has stalled (%s). The workers are held: fix it, and run the same command", c.progress)})
	}
}

// progressLine is the end of a line of progress. It is "" unless an upgrade has been asked for and has not completed.
func (v *Version) progressLine() string {
	switch {
	case v.Upgrading:
		return " | " + v.Progress
	case v.Unaccepted:
		return " | the requested release has not been accepted"
	}
	return ""
}
