// Package version checks ClusterVersion: whether an update can start, and whether it has arrived.
package version

import (
	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/update"
)

var (
	failing = checks.Reason{
		Name: "Failing", Severity: checks.Block,
		Doc: "The cluster version operator cannot reconcile the release. Where operators are the cause, this takes their severity.",
		Fix: "Fix the operator or the manifest that the message names.",
	}
	updateUnderway = checks.Reason{
		Name: "UpdateUnderway", Severity: checks.Block,
		Doc: "The cluster is still installing or updating, or has been asked to update.",
		Fix: "Fix the operator that holds that update, if one does. Otherwise let it finish first.",
	}
	updateRefused = checks.Reason{
		Name: "UpdateRefused", Severity: checks.Warn,
		Doc: "An earlier request to update was refused and still stands. It starts by itself once its obstacle is gone.",
		Fix: "Withdraw the request with `oc adm upgrade --clear`.",
	}
	notArrived = checks.Reason{
		Name: "NotArrived", Severity: checks.Block,
		Doc: "After the upgrade, the cluster has not completed the target release. A baseline never softens this.",
		Fix: "Wait with `flightgate post --wait`, or find what holds the update with `oc adm upgrade`.",
	}
	overrides = checks.Reason{
		Name: "Overrides", Severity: checks.Block,
		Doc: "`spec.overrides` leaves components unmanaged. That stops a minor update, and through 4.21 a patch update too.",
		Fix: "Remove the overrides from ClusterVersion. Keep that of the ClusterImagePolicy openshift until the mirror has the Sigstore signatures.",
	}
	notUpgradeable = checks.Reason{
		Name: "NotUpgradeable", Severity: checks.Block,
		Doc: "The cluster version operator will refuse a minor update, because of an operator or for a reason of its own.",
		Fix: "Do what `oc adm upgrade` asks under Upgradeable=False.",
	}
	ackMissing = checks.Reason{
		Name: "AdminAckMissing", Severity: checks.Block,
		Doc: "A minor update waits for an administrator's acknowledgement.",
		Fix: "Do what the gate's text asks, then set its key to \"true\" in the ConfigMap openshift-config/admin-acks.",
	}
	unsupportedTarget = checks.Reason{
		Name: "TargetUnsupported", Severity: checks.Block,
		Doc: "The target is older than the cluster, or more than one minor release ahead. 5.0 follows 4.22.",
		Fix: "Update one minor release at a time. From an even release, `pre --hold-workers` plans both hops to the next even one.",
	}
	notOffered = checks.Reason{
		Name: "TargetNotOffered", Severity: checks.Block,
		Doc: "The update graph was retrieved, and has no edge to the target in the cluster's channel. Or the graph data withdraws that edge.",
		Fix: "Choose an offered release, or change the channel.",
	}
	conditional = checks.Reason{
		Name: "TargetHasRisks", Severity: checks.Block,
		Doc: "The target is a conditional update that is not recommended for this cluster, by its update service or else by `--graph-data`. The finding names the risks, and only warns once they are accepted.",
		Fix: "Read the risks. Then choose a recommended release, or accept them with `--allow-not-recommended`.",
	}
	graphUnreachable = checks.Reason{
		Name: "GraphUnreachable", Severity: checks.Info,
		Doc: "The cluster cannot retrieve the update graph, as is usual when disconnected, so the target cannot be checked against it.",
		Fix: "Confirm the update path elsewhere and pass `--graph-data`, or give the cluster a channel and an update service.",
	}
	alreadyThere = checks.Reason{
		Name: "AlreadyAtTarget", Severity: checks.Info,
		Doc: "The cluster already runs the target.",
		Fix: "Name another target.",
	}
	bootstrapIncomplete = checks.Reason{
		Name: "BootstrapIncomplete", Severity: checks.Warn,
		Doc: "The ConfigMap kube-system/bootstrap does not say that bootstrapping is complete. Operators that wait for it can stall an upgrade.",
		Fix: "Once you are sure that the bootstrap machine is gone, mark bootstrapping as complete.",
	}
	sdnRemoved = checks.Reason{
		Name: "SDNRemoved", Severity: checks.Block,
		Doc: "The cluster's network plug-in is OpenShiftSDN, and the target is 4.17 or later.",
		Fix: "Migrate to OVN-Kubernetes before leaving 4.16.",
	}
)

// Check asks whether the cluster can take the update, and afterwards whether it has.
var Check = checks.Check{
	ID: "version", Category: "platform",
	Question: "Can the cluster take this update, and afterwards, has it arrived?",
	Doc: `Reads ClusterVersion. With ` + "`--to`" + ` it applies the cluster version operator's own preconditions beforehand, and holds the
target against the update graph, or without one against the risks of ` + "`--graph-data`" + `. Upgradeable=False and administrator acknowledgements stop a minor update only.
The Upgradeable=False that lingers after an update has completed, as between the hops of an EUS upgrade, stops nothing.

With ` + "`--release-manifests`" + ` it says what the CVO would stick on among [the target's own manifests](manifests.md).

A post-flight takes the target from its baseline. The update that ` + "`flightgate rollout`" + ` started and follows is no finding.`,
	Reasons: []checks.Reason{
		failing, updateUnderway, updateRefused, notArrived, overrides, notUpgradeable, ackMissing,
		unsupportedTarget, notOffered, conditional, graphUnreachable, alreadyThere, sdnRemoved, runcRemoved, bootstrapIncomplete, eusPath,
		notReachable, storedVersionDropped, configRefused, manifestRefused, quotaInTheWay, releaseFault,
	},
	Subject: cluster.ClusterVersions,
	Omits: func(scope checks.Scope, probed bool) []cluster.Kind {
		switch {
		case !scope.BeforeUpgrade():
			return append(manifestKinds(), cluster.ResourceQuotas, cluster.LimitRanges, cluster.Pods)
		case !probed:
			return manifestKinds()
		}
		return nil
	},
	Uses: append([]cluster.Kind{
		cluster.Releases, cluster.NodeFacts, cluster.ResourceQuotas, cluster.LimitRanges, cluster.DeclaredRisks, cluster.Pods,
		cluster.ClusterOperators, cluster.MachineConfigPools, cluster.Nodes, cluster.MachineConfigs, cluster.Networks, adminGates, adminAcks, bootstrapMarker, runcMarker,
	}, manifestKinds()...),
	Run: run,
}

func run(pass *checks.Pass) error {
	version := pass.Snapshot.ClusterVersion()
	if version == nil {
		pass.Unknown(checks.Gap{Cause: `no ClusterVersion is named "version"`, Remedy: "oc get clusterversion version -o yaml"})
		return nil
	}
	v := versionCheck{Pass: pass, version: version, ref: cluster.ClusterVersions.Ref(version)}
	v.failing()
	switch {
	case pass.Scope.Underway && pass.Scope.To != "":
	case pass.Scope.Phase == checks.Post && !pass.Scope.Underway:
		v.arrival()
	default:
		v.otherUpdate()
		v.overrides()
		v.graph()
		if update.Ahead(pass) {
			hops := update.Hops(pass)
			v.target(hops[0])
			if len(hops) > 1 {
				v.path(hops[0], hops[1])
				v.Caveat(update.ManifestsUnchecked)
			} else {
				v.manifests()
			}
			v.network()
			v.runtime()
			v.bootstrap()
			v.rules()
		}
		if update.MinorAhead(pass) {
			v.acknowledgements()
			v.upgradeable()
		}
	}
	return nil
}
