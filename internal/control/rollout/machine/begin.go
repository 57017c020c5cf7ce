package machine

import (
	"bytes"
	"maps"
	"slices"
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/gate"
)

// begin decides between the rollout on record and a new one.
func (m *machine) begin() {
	request, stored := m.Request, &m.Record
	if id := m.Cluster.Version.ClusterID; stored.Unfinished() && stored.Cluster != "" && id != stored.Cluster && !request.CloseOnly {
		m.refuse("the rollout on record is of cluster %s, and this is %s: if the state namespace was copied here, delete its ConfigMap flightgate-rollout", stored.Cluster, id)
		return
	}
	if stored.Unfinished() && stored.Step != Held {
		m.trackNodes()
		if request.CloseOnly {
			m.forgetExposed()
		}
	}
	if m.phase == starting && stored.Unfinished() && !request.Abort && !request.CloseOnly && m.overtaken() {
		m.logf("dropping the unfinished `%s`, which has been overtaken", stored.Command())
		m.Record, m.pools = Record{}, nil
	}
	if m.phase == starting && m.closeAfterDeadRun() {
		m.phase, m.eager = deciding, true
		return
	}
	switch {
	case request.CloseOnly && m.phase == starting:
		m.end(End{Message: "no gate was left open"})
	case request.CloseOnly:
		m.end(End{Message: "a rollout's Lease has run out, so its gates have been closed"})
	case stored.Unfinished() && request.Yields && stored.Owner != request.Owner:
		m.refuse("a rollout by %s is unfinished, at step %s: %s", stored.Owner, stored.Step, stored.Command())
	case stored.bulk().Unreadable != nil:
		m.end(End{Err: stored.Bulk.Unreadable})
	case request.Abort:
		m.beginAbort()
	case !stored.Unfinished() || stored.Step == Held:
		m.beginNew()
	case m.resumes():
		m.resume()
	case stored.To == "" && len(request.Change.Manifests) > 0:
		m.correct()
	default:
		m.refuse("a rollout is unfinished, at step %s: resume it with `%s`, take it back with --abort, or drop it with `flightgate gate release`", stored.Step, stored.Command())
	}
}

// closeAfterDeadRun closes the gates that an earlier run left open, whatever this one goes on to do. After a takeover it
// also rewrites the closed gates and the record, so that a write which the old run still has in flight conflicts.
func (m *machine) closeAfterDeadRun() bool {
	stored, deadRun := &m.Record, m.Request.DeadRun
	if m.Request.DryRun || deadRun == "" && stored.Unfinished() && m.resumes() && !m.Request.CloseOnly {
		return false
	}
	owner, pools := stored.Owner, m.pools
	if !stored.Unfinished() {
		if !m.Request.CloseOnly {
			return false
		}
		owner = DefaultOwner
		for i := range m.Cluster.Pools {
			pools = append(pools, &m.Cluster.Pools[i])
		}
	}
	reason := "the run that held it has died"
	if deadRun != "" {
		reason = "the Lease of " + deadRun + " has run out"
	}
	acted := m.closeFor(owner, pools, reason)
	if stored.Unfinished() && stored.Step != Held && (acted || deadRun != "") {
		stored.Takeovers++
		stored.Stopped = &Stop{At: m.Now.UTC().Truncate(time.Second), Reason: reason}
		return true
	}
	return acted
}

// closeFor closes an owner's gates in that owner's name, and reports whether it has planned a move.
func (m *machine) closeFor(owner string, pools []*Pool, reason string) (acted bool) {
	actor := gate.Actor{Owner: owner, Yields: true}
	for _, pool := range pools {
		g := pool.Gate
		if g.State != gate.Released && g.Owner == owner && (!holds(&g) || m.Request.DeadRun != "") {
			acted = m.move(Hold, g, actor.Close(gate.Detail{Reason: reason})) || acted
		}
	}
	return acted
}

// resumes reports whether the request is the one on record. Once the files are applied they need not be named again.
func (m *machine) resumes() bool {
	stored, digest := &m.Record, m.Request.Change.Digest
	applied := stored.Step != Close && stored.Step != Apply
	sameFiles := digest == stored.Digest && !stored.Aborting || digest == "" && (applied || stored.Aborting)
	return stored.Step != Held && stored.To == m.Request.To && slices.Equal(stored.Named, union(m.Request.Pools)) && sameFiles
}

// overtaken reports whether the rollout on record no longer matters: an upgrade has come since, somebody has removed all
// its gates, it has arrived with nobody watching or, if it is guard's, another owner wants to roll. One that may have harmed
// a node is dropped only by a person, since a new rollout would take the next batch.
func (m *machine) overtaken() bool {
	stored, resumes := &m.Record, m.resumes()
	switch {
	case len(stored.Lost) > 0 || stored.hasTaker(Broken):
	case stored.To == "" && len(stored.Held) == 0 && stored.Release != m.Cluster.Version.Current:
		return true
	case stored.Owner == gate.GuardOwner && m.Request.Owner != gate.GuardOwner && (!resumes || m.Request.Yields):
		return true
	case resumes && (stored.Step == Close || stored.Step == Finish):
		return false
	case !resumes && m.arrivedUnwatched():
		return true
	}
	return stored.Ungated(m.Cluster)
}

// arrivedUnwatched reports whether every node has arrived through gates that the rollout no longer holds.
// Another change must not take over such a rollout: its abort would also undo this one, however long ago that was.
func (m *machine) arrivedUnwatched() bool {
	stored := &m.Record
	unfinished := func(pool *Pool) bool {
		held := pool.Gate.State == gate.Closed && pool.Gate.Owner == stored.Owner
		return held || pool.pending() && pool.Target == stored.checked(pool.Name)
	}
	return len(stored.Held) == 0 && !m.Cluster.Version.Upgrading && len(stored.Checked) > 0 && !slices.ContainsFunc(m.pools, unfinished)
}

func (m *machine) resume() {
	stored := &m.Record
	otherwise := m.Request.HoldWorkers && len(stored.Pools) > 0 || !m.Request.HoldWorkers && len(stored.Held) > 0
	if stored.To != "" && !stored.Aborting && otherwise {
		m.refuse("this upgrade was started otherwise: resume it with `%s`", stored.Command())
		return
	}
	if !m.keepRules(stored.Rules) {
		return
	}
	m.logf("resuming at step %s", stored.Step)
	m.baselineIsOld = stored.Passing && stored.unharmed() && !stored.Aborting
	step := stored.Step
	switch {
	case stored.Diverted:
		m.logf("the abort could not take the nodes back, so what is still pending is checked and rolled")
		stored.Aborting, stored.Diverted, stored.Digest, stored.Bulk = false, false, "", &Bulk{Baseline: stored.bulk().Baseline}
		step = Render
	case len(m.Request.Change.Priors) > 0 && stored.To == "":
		// The cluster's objects differ from the files, as when somebody has edited or deleted one.
		m.adoptChange(stored)
		if step != Apply {
			step = Close
		}
	case stored.Version < RecordVersion && len(stored.Pools) > 0 && (step == Check || step == Roll || step == Postflight):
		// The earlier formats were written on weaker evidence that the rendered configs show the change.
		step = Render
	}
	m.takeOver(step, "an unfinished rollout would be resumed")
}

// correct puts other files in the place of those that stopped a rollout. The damage is checked for only after they render.
func (m *machine) correct() {
	stored := &m.Record
	if len(without(m.Request.Pools, stored.Pools)) > 0 {
		m.refuse("a rollout of other pools is unfinished, at step %s: resume it with `%s`, or take it back with --abort", stored.Step, stored.Command())
		return
	}
	if !m.keepRules(stored.Rules) || !m.correctionIsSound() {
		return
	}
	if len(stored.Lost) > 0 && slices.ContainsFunc(m.Request.Change.Priors, func(prior Prior) bool { return stored.bulk().priorOf(prior.Object) >= 0 }) {
		m.note("These files correct the change under which %s was lost, so the rollout goes on.", checks.List(stored.Lost))
		stored.Lost = nil
	}
	m.logf("these files take over the rollout that stopped at step %s", stored.Step)
	stored.Correcting, stored.Aborting, stored.Diverted = true, false, false
	stored.Pools = union(stored.Pools, m.rollable(without(m.Request.Change.Reached, stored.Held)))
	m.adopt(stored)
}

// correctionIsSound stops at a fault in the files themselves. The damage that they are to fix does not count.
func (m *machine) correctionIsSound() bool {
	evaluation := m.Evaluation
	if evaluation == nil {
		scope := checks.Scope{Phase: checks.Pre, Pools: m.Record.Pools, Underway: true}
		m.do(Action{Kind: Evaluate, Check: checks.Request{Scope: scope, Change: m.Request.Change.Manifests}})
		m.phase = deciding
		return false
	}
	if evaluation.Report == nil {
		m.end(End{Err: gate.UsageErrorf("%w", evaluation.Err)})
		return false
	}
	for _, finding := range evaluation.Report.Findings() {
		if finding.Severity == checks.Block && finding.Location != nil {
			m.stop(evaluation, "%s: nothing was applied", evaluation.summary())
			return false
		}
	}
	return true
}

// takeOver makes the record this run's.
func (m *machine) takeOver(step Step, dryRunMessage string) {
	record, request, previous := &m.Record, m.Request, m.Record.Owner
	m.phase, m.pools = driving, m.Cluster.named(record.Pools)
	if record.Version > 0 && record.Version < RecordVersion {
		record.Others = m.others(record)
	}
	record.Version, record.Owner, record.Stopped, record.Cluster = RecordVersion, request.Owner, nil, m.Cluster.Version.ClusterID
	record.Rules, record.Flags = m.rules, request.Flags
	record.AllowNotRecommended = record.AllowNotRecommended || request.AllowNotRecommended
	if bulk := record.bulk(); !bytes.Equal(bulk.Policy, record.Judging.Policy) {
		bulk.Policy = record.Judging.Policy
		record.Bulk = &bulk
	}
	m.acceptLosses()
	if !record.Deadline.After(m.Now) {
		record.Deadline = m.Now.Add(m.Timing.Deadline).UTC().Truncate(time.Second)
	}
	if record.Expected == nil {
		m.expectWhatNodesHave(m.pools)
	}
	m.goTo(step)
	if request.DryRun {
		m.showChange()
		m.end(End{Message: dryRunMessage})
		return
	}
	for _, pool := range m.pools {
		if pool.SRIOV {
			m.note("The SR-IOV operator unpauses pool %s after its own drains, whoever paused it. Install manifests/policy to refuse that, and change no SR-IOV policy during the rollout.", pool.Name)
		}
		// A person who runs it again means it to go on, whoever has held it since.
		g := pool.Gate
		if step != Close && step != Finish && g.Owner != request.Owner && (g.State == gate.Closed || g.Owner == previous) {
			m.move(Hold, g, request.Claim(m.detail("a rollout is being resumed")))
		}
	}
}

func (m *machine) expectWhatNodesHave(pools []*Pool) {
	for _, pool := range pools {
		m.expect(pool.Completed)
		for i := range pool.Nodes {
			m.expect(pool.Nodes[i].Desired)
		}
	}
}

// showChange gives a dry run the list of objects that the real one would have.
func (m *machine) showChange() {
	switch {
	case m.Record.To != "" || m.Record.Step != Close:
	case m.Record.Aborting:
		m.do(Action{Kind: RevertChange})
	default:
		m.do(Action{Kind: ApplyChange})
	}
}

// adopt makes the request the rollout on record. It plans no action, so the record is stored before anything is touched.
func (m *machine) adopt(next *Record) {
	request := m.Request
	next.Named, next.To, next.Image, next.Release = union(request.Pools), request.To, request.Image, m.Cluster.Version.Current
	next.Skipped = without(request.Change.Reached, next.Pools)
	next.Found, next.Ran, next.RanImages, next.RanSources = slices.Clip(next.Found), cloned(next.Ran), cloned(next.RanImages), cloned(next.RanSources)
	var added []*Pool
	for _, pool := range m.Cluster.named(union(next.Pools, next.Held)) {
		if next.found(pool.Gate.Object) {
			continue
		}
		added, next.Found = append(added, pool), append(next.Found, pool.Gate)
		next.Ran[pool.Name], next.RanSources[pool.Name] = pool.Completed, pool.CompletedSources
		if pool.Completed == "" {
			// The pool is new.
			next.Ran[pool.Name], next.RanSources[pool.Name] = pool.Target.Rendered, pool.Sources
		}
		for _, node := range pool.Nodes {
			if node.Current == pool.Completed {
				next.RanImages[pool.Name] = node.CurrentImage
			}
		}
	}
	if request.To != "" && !next.found(gate.Version) {
		next.Found = append(next.Found, m.Cluster.Version.Gate)
	}
	m.adoptChange(next)
	m.Record = *next
	m.expectWhatNodesHave(added)
	m.takeOver(Close, "the rollout would go ahead")
}

func (m *machine) adoptChange(next *Record) {
	change, bulk := &m.Request.Change, next.bulk()
	bulk.Priors = slices.Clone(bulk.Priors)
	for _, prior := range change.Priors {
		// An abort goes back to the very first content.
		if i := bulk.priorOf(prior.Object); i >= 0 {
			known := &bulk.Priors[i]
			known.Written, known.Labelled = union(known.Written, prior.Written), union(known.Labelled, prior.Labelled)
		} else {
			bulk.Priors = append(bulk.Priors, prior)
		}
		for _, edit := range m.Request.Edits {
			if edit.Object == prior.Object {
				m.note("%s, and the files replace that edit.", edit)
			}
		}
	}
	// Objects of earlier files that these do not name are no longer required to show: the user may have deleted them.
	bulk.Objects = change.Objects
	next.Bulk, next.Digest = &bulk, change.Digest
}

// rollable leaves out the pools that somebody else has paused: they stay as they are.
func (m *machine) rollable(names []string) []string {
	return namesOf(where(m.Cluster.named(names), func(pool *Pool) bool { return !pool.pausedByOthers() }))
}

func targets(pools []*Pool) map[string]string {
	rendered := make(map[string]string, len(pools))
	for _, pool := range pools {
		rendered[pool.Name] = pool.Target.Rendered
	}
	return rendered
}

func cloned[V any](from map[string]V) map[string]V {
	to := make(map[string]V, len(from))
	maps.Copy(to, from)
	return to
}
