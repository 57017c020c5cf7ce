package checks

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/change"
)

// changeCheck is the check that answers for the objects of -f.
const changeCheck = "machineconfig"

// summary is the report's section on the change, or nil. The snapshot has the change applied.
func (r Request) summary(snapshot *cluster.Snapshot) (summary *change.Summary) {
	switch {
	case r.prediction != nil || r.Diff:
		summary = change.Summarize(snapshot, r.prediction, r.Diff)
	case len(r.Change.Unjudged) > 0 && r.Scope.Phase != Post:
		summary = &change.Summary{Pools: []change.PoolSummary{}}
	default:
		return nil
	}
	summary.Unjudged, summary.Skipped = r.Change.Unjudged, r.Change.Skipped
	return summary
}

// accountFor makes a gap or a caveat of each part. A gap that the check cannot carry, since it does not run, is returned.
func (r *Runner) accountFor(report *Report, parts []change.Unjudged) error {
	if len(parts) == 0 {
		return nil
	}
	var gaps []Gap
	var caveats []Caveat
	for _, part := range parts {
		subject := cmp.Or(part.Kind, "remote or generated objects")
		if part.Unread && part.Wrapper != "" {
			subject += " inside " + part.Wrapper
		}
		switch {
		case part.ManagedElsewhere(r.Settings.ManagedElsewhere):
			caveats = append(caveats, Caveat{Subject: subject, Flag: "managedElsewhere in the policy"})
		case report.Phase == Lint && !part.Unread:
			caveats = append(caveats, Caveat{Subject: subject})
		default:
			remedy := strings.TrimSpace(cmp.Or(part.Remedy, "flightgate has no rules for this kind: review it yourself, and take it out of -f.") + " " + part.PolicyHint())
			gaps = append(gaps, Gap{Cause: fmt.Sprintf("%s was not judged: %s", part, part.Reason), Remedy: Advise(remedy)})
		}
	}
	result := report.Result(changeCheck)
	if result != nil {
		for _, caveat := range caveats {
			if !slices.Contains(result.Caveats, caveat) {
				result.Caveats = append(result.Caveats, caveat)
			}
		}
	}
	if result != nil && r.Off[changeCheck] == "" {
		result.Gaps = append(result.Gaps, gaps...)
		return nil
	}
	var causes []string
	for _, gap := range gaps {
		causes = append(causes, gap.Cause)
	}
	if len(causes) == 0 {
		return nil
	}
	return errors.New(List(causes))
}

// failIfUnrendered keeps a change that could not be rendered from passing, whichever checks ran.
func failIfUnrendered(report *Report, snapshot *cluster.Snapshot) {
	if snapshot.Lacks(cluster.MachineConfigPools) {
		report.Fail(errors.New("the change was not judged, since the cluster has no MachineConfigPools; flightgate lint needs none"))
	}
	for _, kind := range []cluster.Kind{cluster.MachineConfigPools, cluster.MachineConfigs, cluster.ClusterVersions} {
		if coverage := snapshot.Coverage(kind); !coverage.Whole() && report.Verdict == Go {
			report.Fail(fmt.Errorf("the change cannot be rendered without all %s: %s", kind.Info().ID, coverage.Cause))
		}
	}
}
