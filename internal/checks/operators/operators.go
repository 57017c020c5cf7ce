// Package operators checks the ClusterOperators.
package operators

import (
	"fmt"
	"slices"

	configv1 "github.com/openshift/api/config/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/health"
	"example.com/flightgate/internal/checks/internal/update"
)

var (
	unavailable = checks.Reason{
		Name: health.Unavailable, Severity: checks.Block,
		Doc: "The operator does not report Available=True.",
		Fix: "Fix what the operator's message names. Its related objects lead to its pods and their logs.",
	}
	degraded = checks.Reason{
		Name: health.Degraded, Severity: checks.Block,
		Doc: "The operator reports Degraded=True. An upgrade does not finish while it does.",
		Fix: "Fix what the operator's message names. Its related objects lead to its pods and their logs.",
	}
	progressing = checks.Reason{
		Name: "Progressing", Severity: checks.Warn,
		Doc: "The operator is rolling out a change of its own. This is `info` for the first `notReadyGrace`.",
		Fix: "Let it finish, so that two rollouts do not overlap.",
	}
	notUpgradeable = checks.Reason{
		Name: "NotUpgradeable", Severity: checks.Block,
		Doc: "The operator reports Upgradeable=False. That stops a minor update, and is `info` before anything else.",
		Fix: "Do what the operator's message asks before the next minor update.",
	}
	notArrived = checks.Reason{
		Name: "NotArrived", Severity: checks.Block,
		Doc: "After an upgrade the operator still reports an earlier release.",
		Fix: "Wait for it, or find what holds it in its conditions.",
	}
)

// Check asks whether the cluster's operators are healthy.
var Check = checks.Check{
	ID: "operators", Category: "platform",
	Question: "Are the cluster operators healthy, and will they allow this update?",
	Doc: `Reads each ClusterOperator's conditions.

An operator that has been unavailable or degraded for less than ` + "`notReadyGrace`" + ` only warns, and so does one that
recovers from a reboot, for up to ` + "`rebootGrace`" + `. When only pools roll, an operator that no drain or reboot depends on
(console, insights, monitoring, samples, OLM and the like) warns, unless the baseline shows that the rollout broke it.

These are fine: the machine-config operator's complaint about a pause that flightgate made, and operators that are
briefly down during a rollout that flightgate follows.`,
	Reasons: []checks.Reason{unavailable, degraded, progressing, notUpgradeable, notArrived},
	Subject: cluster.ClusterOperators,
	Uses:    []cluster.Kind{cluster.ClusterVersions, cluster.MachineConfigPools, cluster.Nodes},
	Run:     run,
}

func run(pass *checks.Pass) error {
	patience := update.PatienceOf(pass)
	for _, operator := range cluster.ClusterOperators.All(pass.Snapshot) {
		problems := health.Problems(pass, patience, operator)
		for _, problem := range problems {
			reportProblem(pass, operator, problem)
		}
		if pass.Scope.Underway {
			continue
		}
		if len(problems) == 0 {
			reportProgress(pass, operator)
		}
		if pass.Scope.Phase == checks.Pre {
			reportUpgradeable(pass, operator)
		} else {
			reportArrival(pass, operator)
		}
	}
	return nil
}

func reportProblem(pass *checks.Pass, operator *configv1.ClusterOperator, problem health.Problem) {
	if problem.Severity == "" {
		return
	}
	if problem.Severity != checks.Block {
		// In a cluster that is still installing it would block.
		pass.Need(cluster.ClusterVersions)
	}
	ref := cluster.ClusterOperators.Ref(operator)
	reason, state, causes := unavailable, "unavailable", rootsOf(operator.Name)
	if problem.Name == health.Degraded {
		reason, state = degraded, "degraded"
		causes = append(causes, checks.Cause{Check: "operators", Reason: unavailable.Name, Object: ref})
	}
	for _, node := range namedNodes(pass, problem.Condition.Message) {
		causes = append(causes, checks.Cause{Check: "nodes", Node: node})
	}
	state += update.For(pass.Snapshot, problem.Condition.LastTransitionTime.Time)
	if problem.Softened != "" {
		state += ", though " + problem.Softened
	}
	pass.Report(reason, checks.Finding{
		Object: ref, Severity: problem.Severity, Causes: causes, Fix: inspect(ref),
		Message: fmt.Sprintf("operator %s has been %s%s", operator.Name, state, update.Because(problem.Condition.Reason, problem.Condition.Message)),
	})
}

func reportProgress(pass *checks.Pass, operator *configv1.ClusterOperator) {
	condition := cluster.OperatorCondition(operator.Status.Conditions, configv1.OperatorProgressing)
	if condition.Status != configv1.ConditionTrue {
		return
	}
	ref, since := cluster.ClusterOperators.Ref(operator), condition.LastTransitionTime.Time
	finding := checks.Finding{
		Object:  ref,
		Message: fmt.Sprintf("operator %s has been progressing%s%s", operator.Name, update.For(pass.Snapshot, since), update.Because(condition.Reason, condition.Message)),
		Fix:     checks.CommandOn("wait", ref, "--for=condition=Progressing=False", "--timeout=30m"),
		Causes:  []checks.Cause{{Check: "version", Reason: "UpdateUnderway"}, {Check: "version", Reason: "NotArrived"}},
	}
	if pass.Snapshot.Age(since) <= pass.Settings.NotReadyGrace {
		finding.Severity = checks.Info
	}
	pass.Report(progressing, finding)
}

func reportUpgradeable(pass *checks.Pass, operator *configv1.ClusterOperator) {
	condition := cluster.OperatorCondition(operator.Status.Conditions, configv1.OperatorUpgradeable)
	if condition.Status != configv1.ConditionFalse {
		return
	}
	ref := cluster.ClusterOperators.Ref(operator)
	severity, what := checks.Info, "will stop the next minor update, though not this rollout"
	if update.MinorAhead(pass) {
		severity, what = checks.Block, "stops the update to "+pass.Scope.To
	}
	var causes []checks.Cause
	switch condition.Reason {
	case "DegradedPool":
		causes = rootsOf(operator.Name)
	case "IncompatibleOperatorsInstalled":
		causes = []checks.Cause{{Check: "olm", Reason: "MaxVersionExceeded"}}
	}
	pass.Report(notUpgradeable, checks.Finding{
		Object: ref, Severity: severity, Causes: causes, Fix: inspect(ref),
		Message: fmt.Sprintf("operator %s is not upgradeable, which %s%s", operator.Name, what, update.Because(condition.Reason, condition.Message)),
	})
}

// reportArrival passes over a version that the cluster never ran: an add-on's ClusterOperator has its own numbering.
func reportArrival(pass *checks.Pass, operator *configv1.ClusterOperator) {
	version := pass.Snapshot.ClusterVersion()
	i := slices.IndexFunc(operator.Status.Versions, func(v configv1.OperandVersion) bool { return v.Name == "operator" })
	if !pass.Need(cluster.ClusterVersions) || version == nil || i < 0 {
		return
	}
	has, want := operator.Status.Versions[i].Version, update.Current(pass.Snapshot)
	ranBefore := slices.ContainsFunc(version.Status.History, func(h configv1.UpdateHistory) bool { return h.Version == has }) ||
		pass.Baseline != nil && pass.Baseline.Cluster.Version == has
	if has == want || !ranBefore {
		return
	}
	ref := cluster.ClusterOperators.Ref(operator)
	pass.Report(notArrived, checks.Finding{
		Object: ref, Fix: inspect(ref),
		Message: fmt.Sprintf("operator %s is still at %s, not %s", operator.Name, has, want),
		Causes: []checks.Cause{
			{Check: "operators", Reason: unavailable.Name, Object: ref}, {Check: "operators", Reason: degraded.Name, Object: ref},
			{Check: "version", Reason: "NotArrived"},
		},
	})
}

func inspect(operator cluster.Ref) string {
	return checks.Advise("Read its conditions, and follow its related objects to its pods:", checks.CommandOn("describe", operator))
}
