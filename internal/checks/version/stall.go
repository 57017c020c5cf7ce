package version

import (
	"slices"
	"strings"
	"time"

	configv1 "github.com/openshift/api/config/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/health"
	"example.com/flightgate/internal/checks/internal/update"
)

// longUpdate is the age from which an update's wait is worth a look. The CVO itself expects no operator to take over 90 minutes.
const longUpdate = 2 * time.Hour

// names reports whether a condition's message mentions an operator.
func names(message string, operator *configv1.ClusterOperator) bool {
	return slices.Contains(strings.FieldsFunc(message, func(r rune) bool { return strings.ContainsRune(" ,.:\n", r) }), operator.Name)
}

// withHolder starts a finding about an unfinished update with what blocks it. It changes nothing if the update is only slow.
func (v versionCheck) withHolder(finding checks.Finding) checks.Finding {
	failure := v.condition("Failing")
	said := v.condition(configv1.OperatorProgressing).Message + "\n" + failure.Message
	var awaited, others []*configv1.ClusterOperator
	for _, operator := range cluster.ClusterOperators.All(v.Snapshot) {
		if names(said, operator) {
			awaited = append(awaited, operator)
		} else {
			others = append(others, operator)
		}
	}
	patience := update.PatienceOf(v.Pass)
	for _, operator := range slices.Concat(awaited, others) {
		problems := health.Problems(v.Pass, patience, operator)
		i := slices.IndexFunc(problems, func(problem health.Problem) bool { return problem.Severity == checks.Block })
		if i >= 0 {
			ref := cluster.ClusterOperators.Ref(operator)
			finding.Causes = slices.Insert(finding.Causes, 0, checks.Cause{Check: "operators", Reason: problems[i].Name, Object: ref})
			finding.Fix = checks.Advise("The update cannot finish until operator "+operator.Name+" is healthy:", checks.CommandOn("describe", ref))
			return finding
		}
	}
	// The machine-config operator reports itself healthy long after the master pool has stalled.
	if slices.ContainsFunc(awaited, func(operator *configv1.ClusterOperator) bool { return operator.Name == "machine-config" }) {
		for _, reason := range []string{"ConfigRefused", "PoolDegraded", "NodeDegraded", "StaleDrainRequest", "NoCapacity", "Paused"} {
			finding.Causes = append(finding.Causes, checks.Cause{Check: "pools", Reason: reason, Object: cluster.Ref{Kind: "MachineConfigPool", Name: "master"}})
		}
	}
	history := v.version.Status.History
	overdue := len(history) > 0 && !history[0].StartedTime.IsZero() && v.Snapshot.Age(history[0].StartedTime.Time) > longUpdate
	switch {
	case failure.Status == configv1.ConditionTrue && !patience.Covers(failure.LastTransitionTime.Time):
		finding.Causes = append(finding.Causes, checks.Cause{Check: "version", Reason: failing.Name})
		finding.Fix = checks.Advise("The update cannot finish while the cluster version operator is failing:", showUpdates)
	case overdue && len(awaited) > 0:
		finding.Fix = checks.Advise("The update is waiting for operator "+awaited[0].Name+". See whether that is making progress:",
			checks.CommandOn("describe", cluster.ClusterOperators.Ref(awaited[0])))
	}
	return finding
}
