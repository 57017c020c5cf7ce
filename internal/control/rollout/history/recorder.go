package history

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/internal/control/rollout/machine"
	"example.com/flightgate/internal/rolloutplan"
)

// saveTime bounds one write. With the closing of the gates it stays within a pod's grace period.
const saveTime = 5 * time.Second

// Recorder follows one run. A history never stands in a rollout's way: it is written beside the driver, and a failure is only logged.
type Recorder struct {
	Store   Store
	Request *machine.Request
	// User runs the command, and Reverts is the value of --revert.
	User, Reverts string
	Logf          func(format string, args ...any)

	// earlier is the history of the rollout on record. unreadable names one that is there, and must not be overwritten.
	earlier    *Entry
	unreadable string
	// journal is nil until the run has taken on a rollout.
	journal *journal
	// last is the latest report, and plan that of the pre-flight.
	last *checks.Report
	plan *rolloutplan.Plan
	// saving is held while a write is under way.
	saving sync.Mutex
}

// Resume reads the history of the rollout on record, if there is one.
func (r *Recorder) Resume(ctx context.Context, stored *machine.Record) {
	if stored.ID == "" {
		return
	}
	var err error
	if r.earlier, err = r.Store.Load(ctx, stored.ID); err != nil && !errors.Is(err, ErrNone) {
		r.unreadable = stored.ID
		r.Logf("the history of rollout %s cannot be read, so this run is not added to it: %v", stored.ID, err)
	}
}

// Evaluated takes in one run of the checks.
func (r *Recorder) Evaluated(evaluation checks.Evaluation) {
	r.last = evaluation.Report
	if r.journal == nil {
		r.plan = r.last.Plan
		return
	}
	r.journal.noteReport(time.Now(), r.last)
	r.journal.noteDowntime(evaluation.Snapshot)
}

// Observed takes in the state after each step. It saves whenever a node has come back, so that a run which is killed loses little.
func (r *Recorder) Observed(ctx context.Context, now time.Time, record *machine.Record, observed *machine.Cluster) {
	if r.journal == nil {
		r.begin(now, record)
	}
	r.journal.Ended = stamp(now)
	if !r.journal.noteCluster(now, record, observed) || !r.saving.TryLock() {
		return
	}
	entry, err := r.pack(now, record, r.last)
	go func() {
		defer r.saving.Unlock()
		r.save(ctx, entry, err)
	}()
}

func (r *Recorder) begin(now time.Time, record *machine.Record) {
	j, kind := &journal{}, "resumed"
	if r.earlier != nil && r.earlier.Report.History.ID == record.ID {
		j.History = *r.earlier.Report.History
		if j.Outcome == rolloutplan.Unfinished {
			j.add(j.Ended, "died", "", "the run recorded no end, and was last heard of at this time")
		}
	} else {
		j.ID, j.By, j.Reason, j.Reverts, j.Began, j.Turns = record.ID, r.User, r.Request.Reason, r.Reverts, stamp(now), []rolloutplan.Turn{}
		j.plan(r.plan)
		if record.Step == machine.Close {
			kind = "started"
		}
	}
	if r.Request.Abort {
		kind = "aborting"
	}
	var said []string
	if r.Request.Overwrite {
		said = append(said, "--force")
	}
	for _, node := range r.Request.AcceptLost {
		said = append(said, "--accept-lost "+node)
	}
	if r.Request.Reason != "" {
		said = append(said, fmt.Sprintf("--reason %q", r.Request.Reason))
	}
	r.journal, j.Outcome = j, rolloutplan.Unfinished
	j.add(now, kind, r.User, strings.Join(said, " "))
	if r.last != nil {
		j.noteReport(now, r.last)
	}
}

// End saves the history, and returns it. That is nil for a run that took on no rollout. The report may be nil.
func (r *Recorder) End(ctx context.Context, now time.Time, record *machine.Record, message string, report *checks.Report) *rolloutplan.History {
	j := r.journal
	if j == nil {
		return nil
	}
	kind := "ended"
	switch {
	case record.Step != machine.Done && record.Step != machine.Held:
		j.Outcome, kind = rolloutplan.Stopped, "stopped"
	case record.Aborting:
		j.Outcome = rolloutplan.Aborted
	default:
		j.Outcome = rolloutplan.Complete
	}
	j.add(now, kind, "", message)
	r.saving.Lock()
	defer r.saving.Unlock()
	entry, err := r.pack(now, record, report)
	r.save(ctx, entry, err)
	return &j.History
}

func (r *Recorder) pack(now time.Time, record *machine.Record, last *checks.Report) (packed, error) {
	r.journal.summarize(now, record)
	entry := Entry{Named: record.Named}
	report := checks.Report{APIVersion: checks.APIVersion, Kind: checks.ReportKind, Verdict: checks.Incomplete}
	if last != nil {
		report = *last
	} else if r.earlier != nil {
		report = *r.earlier.Report
	}
	if record.Bulk != nil {
		entry.Priors = record.Bulk.Priors
	}
	report.History, report.Inventory, entry.Report = &r.journal.History, nil, &report
	return pack(entry)
}

func (r *Recorder) save(ctx context.Context, entry packed, err error) {
	if entry.name == namePrefix+r.unreadable {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), saveTime)
	defer cancel()
	if err == nil {
		err = r.Store.save(ctx, entry)
	}
	if err == nil {
		err = r.Store.prune(ctx)
	}
	if err != nil {
		r.Logf("the rollout's history was not saved: %v", err)
	}
}
