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

// versionCheck is one pass over one ClusterVersion.
type versionCheck struct {
	*checks.Pass
	version *configv1.ClusterVersion
	ref     cluster.Ref
}

func (v versionCheck) condition(kind configv1.ClusterStatusConditionType) configv1.ClusterOperatorStatusCondition {
	return cluster.OperatorCondition(v.version.Status.Conditions, kind)
}

func (v versionCheck) report(reason checks.Reason, finding checks.Finding) {
	finding.Object = v.ref
	v.Report(reason, finding)
}

func (v versionCheck) failing() {
	condition := v.condition("Failing")
	if condition.Status != configv1.ConditionTrue {
		return
	}
	patience := update.PatienceOf(v.Pass)
	severity, causes := v.blamedOperators(condition, patience)
	if len(causes) == 0 {
		severity = checks.Block
		if patience.Covers(condition.LastTransitionTime.Time) {
			severity = checks.Warn
		}
		if severity == checks.Warn && v.Scope.Underway {
			severity = ""
		}
	}
	if severity != checks.Block && blamesOperators(condition) {
		v.Need(cluster.ClusterOperators)
	}
	if severity == "" {
		return
	}
	v.report(failing, checks.Finding{
		Severity: severity, Causes: causes, Fix: showUpdates,
		Message: "the cluster version operator has been failing" + update.For(v.Snapshot, condition.LastTransitionTime.Time) + update.Because(condition.Reason, condition.Message),
	})
}

func blamesOperators(condition configv1.ClusterOperatorStatusCondition) bool {
	return strings.HasPrefix(condition.Reason, "ClusterOperator")
}

// blamedOperators weighs a Failing condition that only repeats what operators say. It returns no causes for any other.
func (v versionCheck) blamedOperators(condition configv1.ClusterOperatorStatusCondition, patience update.Patience) (severity checks.Severity, causes []checks.Cause) {
	if !blamesOperators(condition) {
		return "", nil
	}
	for _, operator := range cluster.ClusterOperators.All(v.Snapshot) {
		if !names(condition.Message, operator) {
			continue
		}
		cause := checks.Cause{Check: "operators", Object: cluster.ClusterOperators.Ref(operator)}
		problems := health.Problems(v.Pass, patience, operator)
		if len(problems) == 0 {
			// The condition stays until the CVO's next sync after the operator has recovered.
			problems = []health.Problem{{Name: health.Degraded, Severity: checks.Warn}}
			if v.Scope.Underway {
				problems[0].Severity = ""
			}
		}
		for _, problem := range problems {
			cause.Reason = problem.Name
			if problem.Severity.Rank() > severity.Rank() {
				severity, causes = problem.Severity, slices.Insert(causes, 0, cause)
			} else {
				causes = append(causes, cause)
			}
		}
	}
	return severity, causes
}

// requested names the release that the spec asks for and the CVO has not taken up, or is "".
func (v versionCheck) requested() string {
	want, has := v.version.Spec.DesiredUpdate, v.version.Status.Desired
	if want == nil || want.Image != "" && want.Image == has.Image || want.Version != "" && want.Version == has.Version {
		return ""
	}
	return cmp.Or(want.Version, want.Image)
}

// refusal is why the CVO will not take up the requested release, or "".
func (v versionCheck) refusal() string {
	if accepted := v.condition("ReleaseAccepted"); accepted.Status == configv1.ConditionFalse {
		return "was refused" + update.Because(accepted.Reason, accepted.Message)
	}
	if invalid := v.condition("Invalid"); invalid.Status == configv1.ConditionTrue {
		return "is invalid" + update.Because(invalid.Reason, invalid.Message)
	}
	return ""
}

func (v versionCheck) progress() string {
	return update.Because("", v.condition(configv1.OperatorProgressing).Message)
}

func (v versionCheck) otherUpdate() {
	current, requested, refusal := update.Current(v.Snapshot), v.requested(), v.refusal()
	wait := checks.Advise("Let it finish first:", "flightgate post --wait")
	switch {
	case mco.Installing(v.version):
		v.report(updateUnderway, v.withHolder(checks.Finding{Message: "the cluster has not finished installing " + current + v.progress(), Fix: wait}))
	case mco.UpgradeInProgress(v.version):
		v.report(updateUnderway, v.withHolder(checks.Finding{Message: "an update to " + current + " is under way" + v.progress(), Fix: wait}))
	case requested != "" && refusal != "":
		v.report(updateRefused, checks.Finding{
			Message: fmt.Sprintf("the request to update to %s still stands, and %s", requested, refusal),
			Fix:     "oc adm upgrade --clear",
		})
	case requested != "":
		v.report(updateUnderway, checks.Finding{Message: "an update to " + requested + " has been requested and is about to begin", Fix: wait})
	case v.Scope.Phase == checks.Pre && v.Scope.To == current && current != "":
		v.report(alreadyThere, checks.Finding{Message: "the cluster already runs " + current, Fix: showUpdates})
	}
}

func (v versionCheck) arrival() {
	current, target := update.Current(v.Snapshot), update.Target(v.Pass)
	finding := checks.Finding{Fix: showUpdates, Causes: []checks.Cause{{Check: "version", Reason: failing.Name}}}
	switch {
	case mco.UpgradeInProgress(v.version):
		finding.Message = "the update to " + current + " has not completed" + v.progress()
		finding = v.withHolder(finding)
	case target != "" && target != current:
		finding.Message = fmt.Sprintf("the cluster is at %s, not %s", current, target)
		if refusal := v.refusal(); refusal != "" {
			finding.Message += "; the update " + refusal
		}
	default:
		v.otherUpdate()
		return
	}
	v.report(notArrived, finding)
}
