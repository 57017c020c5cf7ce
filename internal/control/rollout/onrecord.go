package rollout

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"example.com/flightgate/checks"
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
	lease, err := client.Typed.CoordinationV1().Leases(client.Namespace).Get(ctx, recordName, metav1.GetOptions{})
	if err != nil || record.Stopped != nil {
		return OnRecord{Record: record}
	}
	return OnRecord{Record: record, Holder: holderAt(lease.Spec, time.Now())}
}

func holderAt(lease coordinationv1.LeaseSpec, now time.Time) string {
	duration := time.Duration(ptr.Deref(lease.LeaseDurationSeconds, 0)) * time.Second
	if lease.RenewTime == nil || now.Sub(lease.RenewTime.Time) > duration {
		return ""
	}
	return ptr.Deref(lease.HolderIdentity, "")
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

// Drives reports whether a run at work moves this gate.
func (o OnRecord) Drives(g gate.Gate) bool {
	return o.Running() && g.IsPool() && slices.Contains(o.Record.Pools, g.Object.Name)
}

// Annotate names the rollout in another command's report, and replaces any advice to open a gate behind its back.
func (o OnRecord) Annotate(report *checks.Report) {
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
	for _, finding := range report.Findings() {
		opens := func(pool string) bool {
			return slices.Contains(strings.Split(finding.Fix, "\n"), checks.Command("flightgate", "gate", "open", "--pool", pool))
		}
		if slices.ContainsFunc(pools, opens) {
			finding.Fix = advice
		}
	}
}
