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

// hops reports whether the request takes the control plane to a release that it has not completed.
func (m *machine) hops() bool {
	version := &m.Cluster.Version
	return m.Request.To != "" && (version.Current != m.Request.To || version.Upgrading)
}

// planUpgrade names the pools that roll after the control plane, or with --hold-workers are held. It reports whether the run goes on.
func (m *machine) planUpgrade(draft *Record) bool {
	var workers []string
	for _, pool := range m.Cluster.Pools {
		switch {
		case !pool.ControlPlane:
			workers = append(workers, pool.Name)
		case pool.Gate.PausedByGate:
			m.refuse("the gate of pool %s is closed, which would stall the upgrade: `flightgate gate release --pool %[1]s`", pool.Name)
			return false
		}
	}
	draft.Pools, draft.Held = m.rollable(workers), nil
	if m.Request.HoldWorkers {
		draft.Pools, draft.Held = nil, draft.Pools
	}
	return true
}

// upgradeScope is that of `pre` with the same flags.
func (m *machine) upgradeScope(to string, allowNotRecommended, holdWorkers bool) checks.Scope {
	scope := checks.Scope{Phase: checks.Pre, To: to, AllowNotRecommended: allowNotRecommended, HoldWorkers: holdWorkers, Underway: m.Cluster.Version.Accepted == to}
	for _, pool := range m.Cluster.Pools {
		if pool.Gate.Held && pool.Gate.Paused && (m.phase != driving || pool.pending()) {
			scope.Held = append(scope.Held, pool.Name)
		}
	}
	return scope
}

// requestUpgrade opens the cluster's gate to one release and asks for it, on a pre-flight that this run has just made.
func (m *machine) requestUpgrade() {
	record, version := &m.Record, &m.Cluster.Version
	switch {
	case version.Accepted == record.To:
		m.goTo(ControlPlane)
		return
	case version.Requested == record.To && version.RequestedImage == record.Image:
		m.goTo(Accept)
		return
	}
	if evaluation := m.Evaluation; evaluation != nil {
		m.logf("%s", evaluation.summary())
		if !evaluation.passed() && !m.overruled(m.pools) {
			m.stop(evaluation, "%s: the upgrade was not requested, and the gate is closed", evaluation.summary())
			return
		}
		m.upgradeGo = evaluation
	}
	if !m.fresh(m.upgradeGo) {
		m.do(Action{Kind: Evaluate, Check: checks.Request{Scope: m.upgradeScope(record.To, record.AllowNotRecommended, len(record.Held) > 0)}})
		return
	}
	if !m.upgradeFits(m.upgradeGo) {
		return
	}
	detail := m.detail(m.upgradeGo.summary())
	notAfter := m.lastStart(m.upgradeGo.At.Add(Freshness), m.controlPlaneTime(planOf(m.upgradeGo)))
	detail.Target, detail.Image = record.To, record.Image
	m.do(Action{Kind: Open, Gate: version.Gate, Move: m.Request.Open(detail), NotAfter: notAfter})
	m.do(Action{Kind: RequestUpgrade, NotAfter: notAfter})
	m.upgradeGo = nil
}

// withdrawUpgrade takes back a request that the CVO has not accepted. It would go on trying, and might start with nobody watching.
func (m *machine) withdrawUpgrade() {
	record := &m.Record
	switch {
	case m.Cluster.Version.Accepted == record.To:
		record.Aborting, record.Refusal = false, ""
		m.goTo(ControlPlane)
		m.refuse("the release has just been accepted: follow the upgrade with `%s`", record.Command())
	case m.step.acted:
		// Only pools that an earlier hop has left behind stay held.
		record.Held = namesOf(where(m.Cluster.named(record.Held), (*Pool).pending))
		m.goTo(Finish)
	default:
		m.step.acted = true
		m.do(Action{Kind: WithdrawUpgrade})
	}
}

func (m *machine) accept() {
	record, version := &m.Record, &m.Cluster.Version
	if !m.secure(m.preparing()) {
		return
	}
	patience := m.Timing.RenderTimeout
	switch {
	case version.Accepted == record.To:
		m.goTo(ControlPlane)
		return
	case version.Requested != record.To:
		m.giveUp("somebody has withdrawn the request")
		return
	case version.Refusal == "":
		m.showProgress("waiting for the cluster to accept " + record.To)
	case strings.Contains(version.Refusal, etcdBackup):
		patience = max(patience, etcdBackupTime)
		m.showProgress("the cluster backs up etcd before it accepts " + record.To + "; waiting up to " + checks.Duration(patience))
	default:
		m.showProgress("not accepted so far: " + version.Refusal)
	}
	if m.stalled(patience, version.Refusal == "") {
		m.giveUp(version.Refusal)
	}
}

// giveUp takes the way of an abort, which then fails the run.
func (m *machine) giveUp(why string) {
	m.Record.Aborting, m.Record.Refusal = true, why
	m.goTo(Apply)
}

// controlPlane follows what nothing can hold: an accepted upgrade, up to the masters.
func (m *machine) controlPlane() {
	record, version := &m.Record, &m.Cluster.Version
	switch {
	case !m.secure("the control plane is being upgraded"):
		return
	case !version.Upgrading && version.Current == record.To:
		m.goTo(Render)
		return
	case version.Accepted != record.To:
		m.refuse("the cluster is now heading for %s: release the gates with `flightgate gate release`, and follow that upgrade instead", version.Accepted)
		return
	}
	var pools []*Pool
	for i := range m.Cluster.Pools {
		pools = append(pools, &m.Cluster.Pools[i])
	}
	masters := m.survey(slices.DeleteFunc(pools, func(pool *Pool) bool { return !pool.ControlPlane }))
	m.showProgress(masters.line + version.progressLine())
	if m.stalled(failingPatience*m.Timing.Settle, masters.rebooting || !version.Failing && len(masters.harmed) == 0) {
		m.evaluate(checks.Scope{Phase: checks.Post, To: record.To, Held: union(record.Pools, m.notExpected())})
		m.end(End{Err: gate.Refusef("the upgrade has stalled (%s). The workers are held: fix it, and run the same command", m.progress)})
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
