package cluster

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Alerts are the critical alerts and the warnings that were firing in the cluster's monitoring. The kind is NotServed, with a Cause,
// where there is no monitoring or the credentials cannot reach it, and Partial where it failed to answer.
var Alerts = declare[Alert](KindInfo{ID: "alerts", Group: "flightgate", Version: "v1", Kind: "Alert", Resource: "alerts", Namespaced: true, Gathered: true})

// Alert is every firing instance of one alert in one namespace. Its name is the alert's, its labels are those that
// the instances share, and its creation time is when the oldest became active.
type Alert struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`

	// Warning marks an alert that is not critical.
	Warning   bool `json:"warning,omitempty"`
	Instances int  `json:"instances,omitempty"`
	// Nodes is empty unless every instance names a node.
	Nodes   []string `json:"nodes,omitempty"`
	Summary string   `json:"summary,omitempty"`
	Runbook string   `json:"runbook,omitempty"`
}

// AlertBearsOnUpdates reports whether `oc adm upgrade recommend` and the CVO report an alert at any severity.
func AlertBearsOnUpdates(name string, labels map[string]string) bool {
	return labels["openShiftUpdatePrecheck"] == "true" || slices.Contains([]string{
		"PodDisruptionBudgetAtLimit", "KubeContainerWaiting", "KubeletHealthState", "KubeNodeNotReady", "KubeNodeReadinessFlapping",
		"KubeNodeUnreachable", "VirtHandlerDaemonSetRolloutFailing", "VMCannotBeEvicted",
	}, name)
}
