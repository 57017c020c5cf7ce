package machineconfig

import (
	"fmt"
	"slices"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"
	"k8s.io/utils/ptr"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/change"
	"example.com/flightgate/internal/mco"
	"example.com/flightgate/internal/nodeconfig"
	"example.com/flightgate/internal/nodeconfig/nodefile"
)

var essentialRemoved = checks.Reason{
	Name: "EssentialRemoved", Severity: checks.Block,
	Doc: "The change masks, disables or removes the kubelet, CRI-O, the node's network or the pull secret. Usually a custom pool does not select the workers' MachineConfigs.",
	Fix: "Leave the unit as the release has it.",
}

var essentialUnits = map[string]string{
	"kubelet.service": "the kubelet", "crio.service": "CRI-O", "NetworkManager.service": "the node's network",
	"openvswitch.service": "the pod network", "ovs-vswitchd.service": "the pod network", "ovsdb-server.service": "the pod network",
}

var essentialFiles = []string{nodefile.KubeletConf, nodefile.PullSecret, nodefile.CRIODropIns + "00-default"}

func checkEssentials(u *update) {
	var removed []string
	for _, entry := range slices.Concat(u.diff.Units, u.diff.Files) {
		// The other units belong to the operating system, and only lose their drop-ins.
		if entry.Action == nodeconfig.Removed && (entry.Name == "kubelet.service" || slices.Contains(essentialFiles, entry.Name)) {
			removed = append(removed, entry.Name)
		} else if entry.Action != nodeconfig.Removed && essentialUnits[entry.Name] != "" {
			u.checkSwitchedOff(entry.Name)
		}
	}
	if len(removed) == 0 {
		return
	}
	at := place{object: cluster.MachineConfigPools.Ref(u.pool.Config)}
	finding := checks.Finding{
		Object: at.object, Identity: u.pool.Name,
		Message: fmt.Sprintf("the next config of pool %s lacks %s, without which its nodes would not come back", u.pool.Name, checks.List(removed)),
	}
	selectsWorkers := mco.Selects(u.pool.Config.Spec.MachineConfigSelector, map[string]string{mcfgv1.MachineConfigRoleLabelKey: "worker"})
	if selectsWorkers || u.pool.Name == "master" {
		u.report(at, problem{reason: essentialRemoved, message: finding.Message, advice: "Restore the release's MachineConfig that held them."})
		return
	}
	// A pool of the change has a finding of its own, with its file and line.
	if u.Prediction != nil && slices.ContainsFunc(u.Prediction.Objects, func(proposed *change.Object) bool { return proposed.Ref() == at.object }) {
		return
	}
	finding.Message += ": the pool does not select the workers' MachineConfigs"
	finding.Fix = checks.Advise("Add the role worker to the pool's machineConfigSelector, beside its own.", checks.CommandOn("edit", at.object))
	u.Report(essentialRemoved, finding)
}

func (u *update) checkSwitchedOff(name string) {
	switchedOff := func(unit *nodeconfig.Unit) []string {
		switch {
		case unit == nil:
			return nil
		case ptr.Deref(unit.Mask, false):
			return []string{"mask"}
		// The kubelet starts CRI-O by itself, and the release switches Open vSwitch by the network type.
		case !ptr.Deref(unit.Enabled, true) && (name == "kubelet.service" || name == "NetworkManager.service"):
			return []string{"enabled"}
		}
		return nil
	}
	how := switchedOff(u.is.Unit(name))
	if how == nil || switchedOff(u.was.Unit(name)) != nil {
		return
	}
	verb := map[string]string{"mask": "masks", "enabled": "disables"}[how[0]]
	u.report(u.unitAt(name, switchedOff), problem{
		reason: essentialRemoved, about: name, message: fmt.Sprintf("it %s %s, so the nodes would come back without %s", verb, name, essentialUnits[name]),
	})
}
