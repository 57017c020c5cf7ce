package rollout

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/control/findings"
	"example.com/flightgate/internal/control/gate"
	"example.com/flightgate/internal/control/rollout/machine"
	"example.com/flightgate/internal/kube"
)

// OnRecord is what other commands say of the unfinished rollout. The zero value means that there is none.
type OnRecord struct {
	Record machine.Record
	// Holder names the run that is at work on it, if one is.
	Holder string
}

// ReadOnRecord is for advice only: it trusts the Lease's own time so as not to wait, and what it may not read it leaves out.
func ReadOnRecord(ctx context.Context, client *kube.Client) OnRecord {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	record, err := newRecords(client).load(ctx, false)
	if err != nil || !record.Unfinished() {
		return OnRecord{}
	}
	lease, err := client.NewLeaseReader(recordName).Read(ctx)
	if err != nil || record.Stopped != nil || lease.Overdue(time.Now()) {
		return OnRecord{Record: record}
	}
	return OnRecord{Record: record, Holder: lease.Holder}
}

// Running reports whether a run is at work.
func (o OnRecord) Running() bool { return o.Holder != "" }

// String says in a few words which rollout is unfinished and why, or is "".
func (o OnRecord) String() string {
	record := &o.Record
	text := fmt.Sprintf("`%s` is at step %s", record.Command(), record.Step)
	switch {
	case !record.Unfinished():
		return ""
	case o.Running():
		return fmt.Sprintf("a rollout is running, by %s, and moves its gates itself: %s", o.Holder, text)
	case record.Stopped != nil:
		return fmt.Sprintf("%s, and stopped at %s: %s", text, record.Stopped.At.Format(time.RFC3339), record.Stopped.Reason)
	}
	return text
}

// Holds reports whether this gate is the rollout's, whose own ways on then come before any release.
func (o OnRecord) Holds(g gate.Gate) bool {
	return g.IsPool() && slices.Contains(o.Record.Pools, g.Object.Name)
}

// Annotate names the rollout in another command's report, and replaces any advice to open a gate behind its back.
func (o OnRecord) Annotate(report *checks.Report, snapshot *cluster.Snapshot) {
	record := &o.Record
	if !record.Unfinished() || record.Step == machine.Held {
		return
	}
	pools, advice := record.Pools, checks.Advise("An unfinished rollout holds the pool. Resume it.", record.Command())
	if o.Running() {
		pools = slices.Concat(record.Pools, record.Held)
		advice = checks.Advise("A rollout is running, and moves the gate itself. See what it waits for.", checks.Command("flightgate", "status"))
	}
	text := o.String()
	report.Notes = append(report.Notes, strings.ToUpper(text[:1])+strings.TrimSuffix(text[1:], ".")+".")
	for check, finding := range report.Findings() {
		if !findings.OpensGate(check, finding) || finding.Object != gate.Pool(finding.Object.Name) || !slices.Contains(pools, finding.Object.Name) {
			continue
		}
		if pool := snapshot.Pool(finding.Object.Name); pool != nil && pool.PausedByGate() {
			finding.Fix = advice
		}
	}
}
