// Package health judges ClusterOperators, for the checks that report them and what follows from them.
package health

import (
	"slices"
	"strings"

	configv1 "github.com/openshift/api/config/v1"
	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/update"
	"example.com/flightgate/internal/mco"
)

// The problems of an operator. They are also the names of the operators check's reasons.
const (
	Unavailable = "Unavailable"
	Degraded    = "Degraded"
)

// Problem is an operator's bad condition and what it means for this rollout.
type Problem struct {
	Name      string
	Condition configv1.ClusterOperatorStatusCondition
	// Severity is "" for a problem that flightgate's own rollout or pause explains.
	Severity checks.Severity
	// Softened says why the problem only warns.
	Softened string
}

// peripheral lists the operators that no drain, reboot or returning pod depends on.
var peripheral = []string{
	"baremetal", "cluster-autoscaler", "console", "csi-snapshot-controller", "insights", "kube-storage-version-migrator",
	"marketplace", "monitoring", "olm", "openshift-samples", "operator-lifecycle-manager",
	"operator-lifecycle-manager-catalog", "operator-lifecycle-manager-packageserver",
}

// Problems returns what is wrong with an operator: Unavailable first, then Degraded.
func Problems(pass *checks.Pass, patience update.Patience, operator *configv1.ClusterOperator) (problems []Problem) {
	conditions := operator.Status.Conditions
	available := cluster.OperatorCondition(conditions, configv1.OperatorAvailable)
	if available.Status != configv1.ConditionTrue {
		if available.Status == "" {
			available.LastTransitionTime, available.Message = operator.CreationTimestamp, "it has reported no status"
		}
		problems = append(problems, Problem{Name: Unavailable, Condition: available})
	}
	degraded := cluster.OperatorCondition(conditions, configv1.OperatorDegraded)
	if degraded.Status == configv1.ConditionTrue {
		problems = append(problems, Problem{Name: Degraded, Condition: degraded})
	}
	for i, problem := range problems {
		problems[i].Severity, problems[i].Softened = weigh(pass, patience, operator, problem)
	}
	return problems
}

func weigh(pass *checks.Pass, patience update.Patience, operator *configv1.ClusterOperator, problem Problem) (checks.Severity, string) {
	version := pass.Snapshot.ClusterVersion()
	upgrade := update.Target(pass) != "" || mco.UpgradeInProgress(version) && !mco.Installing(version)
	if waitsForPools(operator, problem.Condition) {
		degraded := slices.DeleteFunc(slices.Clone(pass.Snapshot.Pools()), func(pool *cluster.Pool) bool {
			return pool.Condition(mcfgv1.MachineConfigPoolDegraded).Status != "True"
		})
		paused := strings.Contains(problem.Condition.Message, "paused")
		switch {
		case len(degraded) == 0 && heldByUs(pass, paused):
			return "", ""
		case upgrade:
		case len(degraded) == 0 && paused:
			return checks.Warn, "the pause stops only a cluster upgrade"
		case len(degraded) > 0 && !slices.ContainsFunc(pass.RollingPools(), func(pool *cluster.Pool) bool { return slices.Contains(degraded, pool) }):
			return checks.Warn, "the degraded pool is not in this rollout"
		}
	}
	if patience.Covers(problem.Condition.LastTransitionTime.Time) {
		if pass.Scope.Underway {
			return "", ""
		}
		return checks.Warn, "it may recover by itself"
	}
	// With neither a baseline nor a pool, a post-flight may well follow an upgrade.
	maybeUpgrade := pass.Scope.Phase == checks.Post && pass.Baseline == nil && len(pass.Scope.Pools) == 0
	if upgrade || maybeUpgrade || !slices.Contains(peripheral, operator.Name) ||
		update.BrokenByRollout(pass, "operators", problem.Name, cluster.ClusterOperators.Ref(operator)) {
		return checks.Block, ""
	}
	return checks.Warn, "only a cluster upgrade depends on it"
}

// waitsForPools recognises the machine-config operator's complaint that its pools have not finished.
func waitsForPools(operator *configv1.ClusterOperator, condition configv1.ClusterOperatorStatusCondition) bool {
	return operator.Name == "machine-config" &&
		(condition.Reason == "RequiredPoolsFailed" || strings.Contains(condition.Message, "syncRequiredMachineConfigPools"))
}

// heldByUs reports whether it is flightgate that keeps a control plane pool from finishing.
// The operator keeps reporting a pause until its next sync after the unpause.
func heldByUs(pass *checks.Pass, blamesPause bool) bool {
	var ours bool
	for _, pool := range pass.Snapshot.Pools() {
		if !mco.IsControlPlanePool(pool.Config) {
			continue
		}
		if pool.Paused() && !pool.PausedByGate() {
			return false
		}
		opened := blamesPause && pool.Config.Annotations[cluster.GateAnnotation] != ""
		moving := pass.Scope.Underway && (blamesPause || len(pool.Pending()) > 0)
		ours = ours || pool.PausedByGate() || opened || moving
	}
	return ours
}
