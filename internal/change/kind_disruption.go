package change

import (
	"fmt"
	"slices"

	operatorv1 "github.com/openshift/api/operator/v1"

	"example.com/flightgate/cluster"
)

// A node disruption policy rolls no node. It decides what the rest of the change costs.
var disruptionKind = judgedAs(cluster.MachineConfigurations, &controller{render: (*predictor).setDisruptionPolicy}, Kind{
	Effect: "change which edits drain and reboot a node", Ambiguous: true, sole: true, merged: true,
	Gate: "It rolls no node by itself: apply it with oc first, and then roll out the rest.",
})

var disruptionActions = []operatorv1.NodeDisruptionPolicySpecActionType{"None", "DaemonReload", "Reload", "Restart", "Drain", "Reboot"}

func (p *predictor) setDisruptionPolicy(objects []*Object) {
	was, is, by := settingsOf(p, cluster.MachineConfigurations, objects)
	if by == nil {
		return
	}
	old, policy := was.Spec.NodeDisruptionPolicy, is.Spec.NodeDisruptionPolicy
	hadPolicy := len(old.Files)+len(old.Units)+len(old.SSHKey.Actions) > 0
	by.noteDropped("nodeDisruptionPolicy", hadPolicy)
	for i, file := range policy.Files {
		checkActions(by, fmt.Sprint("files.", i), file.Actions)
	}
	for i, unit := range policy.Units {
		checkActions(by, fmt.Sprint("units.", i), unit.Actions)
	}
	checkActions(by, "sshkey", policy.SSHKey.Actions)
	after := was.DeepCopy()
	after.Name, after.Spec = soleName, is.Spec
	// The status mixes the old policy with the release's, which is known without it.
	if hadPolicy {
		after.Status.NodeDisruptionPolicyStatus = operatorv1.NodeDisruptionPolicyStatus{}
	}
	if !p.Release.Since(17) && len(policy.Files)+len(policy.Units)+len(policy.SSHKey.Actions) > 0 && len(was.Status.NodeDisruptionPolicyStatus.ClusterPolicies.Files) == 0 {
		by.remark(NoEffect, "spec.nodeDisruptionPolicy", "Expect the usual drain and reboot.", "OpenShift %s heeds no node disruption policy", p.Release)
		after.Spec.NodeDisruptionPolicy = operatorv1.NodeDisruptionPolicyConfig{}
	}
	p.store(cluster.MachineConfigurations, after)
}

func checkActions(by *Object, entry string, actions []operatorv1.NodeDisruptionPolicySpecAction) {
	for i, action := range actions {
		why := ""
		switch {
		case !slices.Contains(disruptionActions, action.Type):
			why = fmt.Sprintf("there is no action %q", action.Type)
		case len(actions) > 1 && (action.Type == "None" || action.Type == "Reboot"):
			why = fmt.Sprintf("the action %s must stand alone", action.Type)
		case (action.Type == "Reload") != (action.Reload != nil), (action.Type == "Restart") != (action.Restart != nil):
			why = "Reload takes reload.serviceName, Restart takes restart.serviceName, and no other action takes either"
		default:
			continue
		}
		by.remark(Refused, fmt.Sprintf("spec.nodeDisruptionPolicy.%s.actions.%d", entry, i), "Correct the action.", "the API server would refuse it: %s", why)
	}
}
