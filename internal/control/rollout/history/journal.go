package history

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/control/rollout/machine"
	"example.com/flightgate/internal/rolloutplan"
)

// mostEvents bounds a history. The first and the latest stay.
const mostEvents = 200

// journal writes a history from what a run sees. It does no I/O.
type journal struct {
	rolloutplan.History
	// holding is what the last checks held the rollout for, or "".
	holding string
}

func (j *journal) add(at time.Time, kind, by, text string) {
	if len(j.Events) >= mostEvents {
		j.Events = slices.Delete(j.Events, mostEvents/2, mostEvents/2+1)
	}
	j.Events = append(j.Events, rolloutplan.Event{At: stamp(at), Kind: kind, By: by, Text: text})
}

func (j *journal) addOnce(at time.Time, kind, by, text string) {
	if !slices.ContainsFunc(j.Events, func(event rolloutplan.Event) bool { return event.Kind == kind && event.Text == text }) {
		j.add(at, kind, by, text)
	}
}

func stamp(t time.Time) time.Time { return t.UTC().Truncate(time.Second) }

// plan gives each node the times that the pre-flight expected.
func (j *journal) plan(plan *rolloutplan.Plan) {
	if plan == nil {
		return
	}
	at := func(seconds int) time.Time { return j.Began.Add(time.Duration(seconds) * time.Second) }
	for _, pool := range plan.Pools {
		for _, node := range pool.Nodes {
			j.Turns = append(j.Turns, rolloutplan.Turn{Node: node.Name, Pool: pool.Name, PlannedStart: at(node.Start), PlannedEnd: at(node.End)})
		}
	}
}

// noteReport records each waiver once, and each time that the checks begin to hold the rollout.
func (j *journal) noteReport(at time.Time, report *checks.Report) {
	for check, finding := range report.Findings() {
		if finding.Waiver != nil {
			j.addOnce(at, "waived", "", fmt.Sprintf("%s/%s on %s: %s", check, finding.Reason, finding.Object, finding.Waiver.Justification))
		}
	}
	was := j.holding
	if j.holding = ""; report.Verdict != checks.Go {
		j.holding = gate.Summary(report)
	}
	if j.holding != "" && was == "" {
		j.add(at, "held", "", j.holding)
	}
}

// noteCluster records forced gates and the nodes' turns, and reports whether a turn has ended.
func (j *journal) noteCluster(at time.Time, record *machine.Record, observed *machine.Cluster) (ended bool) {
	// open holds each node's first turn that has not ended.
	open := map[string]int{}
	for i, turn := range slices.Backward(j.Turns) {
		if turn.End.IsZero() {
			open[turn.Node] = i
		}
	}
	j.noteForce(observed.Version.Gate, record.To != "")
	for _, pool := range observed.Pools {
		j.noteForce(pool.Gate, slices.Contains(record.Pools, pool.Name))
		if !slices.Contains(record.Pools, pool.Name) && (record.To == "" || !pool.ControlPlane) {
			continue
		}
		for _, node := range pool.Nodes {
			i, known := open[node.Name]
			if !known && node.Updating() {
				i, known, j.Turns = len(j.Turns), true, append(j.Turns, rolloutplan.Turn{Node: node.Name, Pool: pool.Name})
			}
			// A node can take its whole turn between two looks, or while no run watches.
			unseen := node.Targeted && !node.Pending && record.Takers[node.Name].State != "" && !record.Aborting
			if known && advance(&j.Turns[i], at, &node, unseen) {
				ended = true
			}
		}
	}
	return ended
}

func (j *journal) noteForce(g gate.Gate, ours bool) {
	if ours && g.Forced() {
		j.addOnce(cmp.Or(g.Since, j.Ended), "forced", g.By, fmt.Sprintf("the gate of %s: %s", g, g.Reason))
	}
}

// advance reports whether the turn has ended.
func advance(turn *rolloutplan.Turn, at time.Time, node *machine.Node, unseen bool) bool {
	switch {
	case node.Updating():
		turn.Start = cmp.Or(turn.Start, stamp(at))
	case node.Ready && !node.Failing() && (!turn.Start.IsZero() || unseen):
		turn.End, turn.Rebooted = stamp(at), !turn.Start.IsZero() && !node.ReadySince.Before(turn.Start)
		// It came back while no run watched.
		if turn.Rebooted && at.Sub(node.ReadySince) > 5*time.Minute {
			turn.End = stamp(node.ReadySince)
		}
		return true
	}
	return false
}

// summarize brings up to date what follows from the record and the turns.
func (j *journal) summarize(at time.Time, record *machine.Record) {
	j.Ended, j.Pools, j.To, j.Objects, j.TurnSeconds = stamp(at), record.Pools, record.To, nil, nil
	if record.Bulk != nil {
		for _, prior := range record.Bulk.Priors {
			action := "updated"
			if prior.Content == nil {
				action = "created"
			} else if slices.Contains(record.Bulk.Deleted, prior.Object) {
				action = "deleted"
			}
			j.Objects = append(j.Objects, rolloutplan.Written{Object: prior.Object, Action: action})
		}
	}
	took := map[string][]int{}
	for _, turn := range j.Turns {
		if turn.Rebooted {
			took[turn.Pool] = append(took[turn.Pool], int(turn.End.Sub(turn.Start).Seconds()))
		}
	}
	if len(took) > 0 {
		j.TurnSeconds = map[string]int{}
	}
	for pool, seconds := range took {
		slices.Sort(seconds)
		j.TurnSeconds[pool] = seconds[len(seconds)/2]
	}
}
