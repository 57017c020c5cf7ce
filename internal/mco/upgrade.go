package mco

import (
	"slices"

	configv1 "github.com/openshift/api/config/v1"
)

// UpgradeInProgress reports whether the CVO is installing or upgrading the cluster: its newest history entry is Partial,
// or it says that it is Progressing. It is false for nil.
func UpgradeInProgress(version *configv1.ClusterVersion) bool {
	if version == nil {
		return false
	}
	history := version.Status.History
	if len(history) > 0 && history[0].State == configv1.PartialUpdate {
		return true
	}
	return slices.ContainsFunc(version.Status.Conditions, func(condition configv1.ClusterOperatorStatusCondition) bool {
		return condition.Type == configv1.OperatorProgressing && condition.Status == configv1.ConditionTrue
	})
}

// Installing reports whether the cluster has never finished installing.
func Installing(version *configv1.ClusterVersion) bool {
	completed := func(entry configv1.UpdateHistory) bool { return entry.State == configv1.CompletedUpdate }
	return UpgradeInProgress(version) && len(version.Status.History) > 0 && !slices.ContainsFunc(version.Status.History, completed)
}
