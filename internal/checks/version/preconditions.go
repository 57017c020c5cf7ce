package version

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	configv1 "github.com/openshift/api/config/v1"
	corev1 "k8s.io/api/core/v1"
	utilversion "k8s.io/apimachinery/pkg/util/version"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/update"
	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/rolloutplan"
)

var (
	adminGates = configMap("openshift-config-managed", "admin-gates")
	adminAcks  = configMap("openshift-config", "admin-acks")
)

func configMap(namespace, name string) cluster.Of[corev1.ConfigMap] {
	return cluster.Typed[corev1.ConfigMap](cluster.KindInfo{
		ID: "configmaps/" + name, Version: "v1", Kind: "ConfigMap", Resource: "configmaps",
		Namespaced: true, OnlyNamespace: namespace, OnlyName: name,
	})
}

func (v versionCheck) overrides() {
	var unmanaged []string
	for _, override := range v.version.Spec.Overrides {
		if override.Unmanaged {
			unmanaged = append(unmanaged, cluster.Ref{Kind: override.Kind, Namespace: override.Namespace, Name: override.Name}.String())
		}
	}
	if len(unmanaged) == 0 {
		return
	}
	current := update.Minor(update.Current(v.Snapshot))
	severity, effect := checks.Block, "the update to "+v.Scope.To+" will be refused"
	switch {
	case !update.Ahead(v.Pass):
		severity, effect = checks.Info, "they will stand in the way of a cluster upgrade"
	case !update.MinorAhead(v.Pass) && current.AtLeast(utilversion.MajorMinor(4, 22)):
		severity, effect = checks.Warn, "the update will leave them as they are"
	}
	v.report(overrides, checks.Finding{
		Severity: severity,
		Message:  fmt.Sprintf("overrides leave %s unmanaged, so %s", checks.List(unmanaged), effect),
		Fix:      v.overridesFix(),
	})
}

// overridesFix leaves the supported opt-out of signatures alone: without it, a site whose mirror has none can pull no release image.
func (v versionCheck) overridesFix() string {
	const restores = "This puts those objects back as the release has them:"
	var steps []string
	optedOut := false
	for i, override := range slices.Backward(v.version.Spec.Overrides) {
		if override.Unmanaged && override.Group == configv1.GroupName && override.Kind == "ClusterImagePolicy" && override.Name == "openshift" {
			optedOut = true
		} else if override.Unmanaged {
			name, _ := json.Marshal(override.Name) // A string always encodes.
			steps = append(steps, fmt.Sprintf(`{"op":"test","path":"/spec/overrides/%d/name","value":%s},{"op":"remove","path":"/spec/overrides/%[1]d"}`, i, name))
		}
	}
	if !optedOut {
		return checks.Advise(restores, checks.CommandOn("patch", v.ref, "--type=json", "-p", `[{"op":"remove","path":"/spec/overrides"}]`))
	}
	fix := checks.Advise("The override of ClusterImagePolicy openshift switches Sigstore signatures off. Remove it only once the mirror has the .sig tags of the present release and of the next.")
	if len(steps) > 0 {
		fix += "\n" + checks.Advise("This keeps it, and puts the other objects back as the release has them:", checks.CommandOn("patch", v.ref, "--type=json", "-p", "["+strings.Join(steps, ",")+"]"))
	}
	return fix
}

func (v versionCheck) acknowledgements() {
	gates, gatesKnown := v.data(adminGates)
	acks, acksKnown := v.data(adminAcks)
	prefix := fmt.Sprintf("ack-%s-", update.Minor(update.Current(v.Snapshot)))
	next := update.Hops(v.Pass)[0]
	var found bool
	for _, key := range slices.Sorted(maps.Keys(gates)) {
		if !acksKnown || !strings.HasPrefix(key, prefix) || acks[key] == "true" {
			continue
		}
		found = true
		v.BeforeHop(next, rolloutplan.HopStep{Action: rolloutplan.Acknowledge, Name: key})
		patch, _ := json.Marshal(map[string]any{"data": map[string]string{key: "true"}})
		acksRef := cluster.Ref{Kind: "ConfigMap", Namespace: adminAcks.Info().OnlyNamespace, Name: adminAcks.Info().OnlyName}
		v.report(ackMissing, checks.Finding{
			Identity: key, Related: []cluster.Ref{acksRef},
			Message: fmt.Sprintf("the update to %s needs the acknowledgement %s%s", next, key, update.Because("", gates[key])),
			Fix:     checks.Advise("Once you have done what it asks:", checks.CommandOn("patch", acksRef, "--type=merge", "-p", string(patch))),
		})
	}
	// The conditions lag behind the ConfigMaps, so they are used only when the ConfigMaps show nothing.
	if found || gatesKnown && acksKnown && len(gates) > 0 {
		return
	}
	for _, kind := range []configv1.ClusterStatusConditionType{"UpgradeableAdminAckRequired", configv1.OperatorUpgradeable} {
		condition := v.condition(kind)
		if condition.Status == configv1.ConditionFalse && (kind != configv1.OperatorUpgradeable || aboutAcks(condition)) {
			v.report(ackMissing, checks.Finding{
				Message: fmt.Sprintf("the update to %s needs an acknowledgement%s", next, update.Because("", condition.Message)),
				Fix:     checks.Advise("These are the keys to acknowledge:", "oc get configmap admin-gates -n openshift-config-managed -o yaml"),
			})
		}
	}
}

func aboutAcks(condition configv1.ClusterOperatorStatusCondition) bool {
	return condition.Reason == "AdminAckRequired"
}

func (v versionCheck) data(kind cluster.Of[corev1.ConfigMap]) (data map[string]string, known bool) {
	if found := kind.All(v.Snapshot); len(found) > 0 {
		return found[0].Data, true
	}
	return nil, v.Need(kind, kind.Info().OnlyNamespace)
}

func (v versionCheck) upgradeable() {
	var names []string
	causes := []checks.Cause{{Check: "operators", Reason: "NotUpgradeable"}}
	v.Need(cluster.ClusterOperators)
	for _, operator := range cluster.ClusterOperators.All(v.Snapshot) {
		if cluster.OperatorCondition(operator.Status.Conditions, configv1.OperatorUpgradeable).Status == configv1.ConditionFalse {
			names = append(names, operator.Name)
		}
	}
	message := "the update to " + v.Scope.To + " will be refused"
	condition := v.condition(configv1.OperatorUpgradeable)
	switch {
	case len(names) > 0:
		message += ", because of Upgradeable=False on " + checks.List(names)
	case condition.Status != configv1.ConditionFalse || !v.standsInTheWay(condition):
		return
	default:
		message += update.Because(condition.Reason, condition.Message)
		for _, reason := range []checks.Reason{overrides, ackMissing, updateUnderway} {
			causes = append(causes, checks.Cause{Check: "version", Reason: reason.Name})
		}
	}
	v.report(notUpgradeable, checks.Finding{Message: message, Causes: causes, Fix: showUpdates})
}

// standsInTheWay reports whether Upgradeable=False has a reason beside an acknowledgement, which is judged apart, and an update
// that has completed. The CVO works the condition out again when it is asked for the next update.
func (v versionCheck) standsInTheWay(condition configv1.ClusterOperatorStatusCondition) bool {
	reasons := []configv1.ClusterOperatorStatusCondition{condition}
	if condition.Reason == "MultipleReasons" {
		reasons = slices.DeleteFunc(slices.Clone(v.version.Status.Conditions), func(part configv1.ClusterOperatorStatusCondition) bool {
			return part.Type == condition.Type || !strings.HasPrefix(string(part.Type), string(condition.Type))
		})
	}
	return len(reasons) == 0 || slices.ContainsFunc(reasons, func(part configv1.ClusterOperatorStatusCondition) bool {
		leftOver := part.Reason == "UpdateInProgress" && !mco.UpgradeInProgress(v.version)
		return !leftOver && !aboutAcks(part)
	})
}

func (v versionCheck) network() {
	target := update.Minor(v.Scope.To)
	if target == nil || target.LessThan(utilversion.MajorMinor(4, 17)) {
		return
	}
	network := cluster.Networks.Get(v.Snapshot, "", "cluster")
	if network == nil {
		v.Need(cluster.Networks)
		return
	}
	// During a migration the two differ, and some nodes still run the old plug-in.
	if network.Status.NetworkType == "OpenShiftSDN" || network.Spec.NetworkType == "OpenShiftSDN" {
		v.Report(sdnRemoved, checks.Finding{
			Object:  cluster.Networks.Ref(network),
			Message: fmt.Sprintf("the cluster uses OpenShiftSDN, which %s does not have", v.Scope.To),
			Fix:     checks.Advise("Migrate to OVN-Kubernetes on 4.16 first. This shows how far it has come:", "oc describe network.config.openshift.io cluster"),
		})
	}
}
