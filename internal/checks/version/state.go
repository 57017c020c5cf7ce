package version

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	configv1 "github.com/openshift/api/config/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/health"
	"example.com/flightgate/internal/checks/internal/update"
	"example.com/flightgate/internal/mco"
)

const showUpdates = "oc adm upgrade"

// judge is one pass over one ClusterVersion.
type judge struct {
	*checks.Pass
	version *configv1.ClusterVersion
	ref     cluster.Ref
}

func (j judge) condition(kind configv1.ClusterStatusConditionType) configv1.ClusterOperatorStatusCondition {
	return cluster.OperatorCondition(j.version.Status.Conditions, kind)
}

func (j judge) report(reason checks.Reason, finding checks.Finding) {
	finding.Object = j.ref
	j.Report(reason, finding)
}

func (j judge) failing() {
	condition := j.condition("Failing")
	if condition.Status != configv1.ConditionTrue {
		return
	}
	patience := update.PatienceOf(j.Pass)
	severity, causes := j.blamedOperators(condition, patience)
	if len(causes) == 0 {
		severity = checks.Block
		if patience.Covers(condition.LastTransitionTime.Time) {
			severity = checks.Warn
		}
		if severity == checks.Warn && j.Scope.Underway {
			severity = ""
		}
	}
	if severity != checks.Block && blamesOperators(condition) {
		j.Need(cluster.ClusterOperators)
	}
	if severity == "" {
		return
	}
	j.report(failing, checks.Finding{
		Severity: severity, Causes: causes, Fix: showUpdates,
		Message: "the cluster version operator has been failing" + update.For(j.Snapshot, condition.LastTransitionTime.Time) + update.Because(condition.Reason, condition.Message),
	})
}

func blamesOperators(condition configv1.ClusterOperatorStatusCondition) bool {
	return strings.HasPrefix(condition.Reason, "ClusterOperator")
}

// blamedOperators weighs a Failing condition that only repeats what operators say. It returns no causes for any other.
func (j judge) blamedOperators(condition configv1.ClusterOperatorStatusCondition, patience update.Patience) (severity checks.Severity, causes []checks.Cause) {
	if !blamesOperators(condition) {
		return "", nil
	}
	for _, operator := range cluster.ClusterOperators.All(j.Snapshot) {
		if !names(condition.Message, operator) {
			continue
		}
		cause := checks.Cause{Check: "operators", Object: cluster.ClusterOperators.Ref(operator)}
		faults := health.Faults(j.Pass, patience, operator)
		if len(faults) == 0 {
			// The condition stays until the CVO's next sync after the operator has recovered.
			faults = []health.Fault{{Name: health.Degraded, Severity: checks.Warn}}
			if j.Scope.Underway {
				faults[0].Severity = ""
			}
		}
		for _, fault := range faults {
			cause.Reason = fault.Name
			if fault.Severity.Rank() > severity.Rank() {
				severity, causes = fault.Severity, slices.Insert(causes, 0, cause)
			} else {
				causes = append(causes, cause)
			}
		}
	}
	return severity, causes
}

// requested names the release that the spec asks for and the CVO has not taken up, or is "".
func (j judge) requested() string {
	want, has := j.version.Spec.DesiredUpdate, j.version.Status.Desired
	if want == nil || want.Image != "" && want.Image == has.Image || want.Version != "" && want.Version == has.Version {
		return ""
	}
	return cmp.Or(want.Version, want.Image)
}

// refusal is why the CVO will not take up the requested release, or "".
func (j judge) refusal() string {
	if accepted := j.condition("ReleaseAccepted"); accepted.Status == configv1.ConditionFalse {
		return "was refused" + update.Because(accepted.Reason, accepted.Message)
	}
	if invalid := j.condition("Invalid"); invalid.Status == configv1.ConditionTrue {
		return "is invalid" + update.Because(invalid.Reason, invalid.Message)
	}
	return ""
}

func (j judge) progress() string {
	return update.Because("", j.condition(configv1.OperatorProgressing).Message)
}

func (j judge) otherUpdate() {
	current, requested, refusal := update.Current(j.Snapshot), j.requested(), j.refusal()
	wait := checks.Advise("Let it finish first:", "flightgate post --wait")
	switch {
	case mco.Installing(j.version):
		j.report(updateUnderway, j.withHolder(checks.Finding{Message: "the cluster has not finished installing " + current + j.progress(), Fix: wait}))
	case mco.UpgradeInProgress(j.version):
		j.report(updateUnderway, j.withHolder(checks.Finding{Message: "an update to " + current + " is under way" + j.progress(), Fix: wait}))
	case requested != "" && refusal != "":
		j.report(updateRefused, checks.Finding{
			Message: fmt.Sprintf("the request to update to %s still stands, and %s", requested, refusal),
			Fix:     "oc adm upgrade --clear",
		})
	case requested != "":
		j.report(updateUnderway, checks.Finding{Message: "an update to " + requested + " has been requested and is about to begin", Fix: wait})
	case j.Scope.Phase == checks.Pre && j.Scope.To == current && current != "":
		j.report(alreadyThere, checks.Finding{Message: "the cluster already runs " + current, Fix: showUpdates})
	}
}

func (j judge) arrival() {
	current, target := update.Current(j.Snapshot), update.Target(j.Pass)
	finding := checks.Finding{Fix: showUpdates, Causes: []checks.Cause{{Check: "version", Reason: failing.Name}}}
	switch {
	case mco.UpgradeInProgress(j.version):
		finding.Message = "the update to " + current + " has not completed" + j.progress()
		finding = j.withHolder(finding)
	case target != "" && target != current:
		finding.Message = fmt.Sprintf("the cluster is at %s, not %s", current, target)
		if refusal := j.refusal(); refusal != "" {
			finding.Message += "; the update " + refusal
		}
	default:
		j.otherUpdate()
		return
	}
	j.report(notArrived, finding)
}
