// Package etcd says whether etcd keeps its quorum while a master reboots.
package etcd

import (
	"fmt"
	"slices"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// Check is the etcd check.
var Check = checks.Check{
	ID:       "etcd",
	Category: "platform",
	Question: "Does etcd keep its quorum with one master down?",
	Doc: `The check counts the members and the healthy ones from etcd's pods, else from the masters and the etcd operator's conditions.
It does not connect to etcd.

Having no member to spare blocks a rollout that reboots masters, and warns in any other. A lost quorum blocks them all.
A member that is rebooting on schedule counts as healthy, and one that has only just gone down warns.
The check is skipped where the control plane runs outside the cluster.`,
	Reasons:  []checks.Reason{quorumLost, quorumAtRisk, memberDown, tooManyAtOnce, noRedundancy, slowDisk},
	Requires: []cluster.Kind{cluster.Nodes},
	Uses:     []cluster.Kind{cluster.Pods, cluster.ClusterOperators, cluster.NodeMetrics},
	Run:      run,
}

var (
	quorumLost = checks.Reason{
		Name: "QuorumLost", Severity: checks.Block,
		Doc: "Too few members are healthy for a quorum.",
		Fix: "Bring the members back, or follow the disaster recovery procedure.",
	}
	quorumAtRisk = checks.Reason{
		Name: "QuorumAtRisk", Severity: checks.Block,
		Doc: "Rebooting one more master would lose the quorum. OpenShift's guard pods stall the drain instead.",
		Fix: "Bring back or replace the missing member before any master reboots.",
	}
	memberDown = checks.Reason{
		Name: "MemberDown", Severity: checks.Warn,
		Doc: "A member is down, and the quorum survives one more.",
		Fix: "Bring back or replace the member.",
	}
	tooManyAtOnce = checks.Reason{
		Name: "TooManyAtOnce", Severity: checks.Warn,
		Doc: "The master pool's maxUnavailable lets more masters go down than the quorum can spare, so only the guard pods protect it.",
		Fix: "Set maxUnavailable to 1 on the master pool.",
	}
	noRedundancy = checks.Reason{
		Name: "NoRedundancy", Severity: checks.Info,
		Doc: "The control plane was built with one or two members, so the API may be down while a master reboots.",
		Fix: "Take an etcd backup first, and plan for the outage.",
	}
)

func run(pass *checks.Pass) error {
	members := findMembers(pass)
	if pass.Snapshot.Hosted() || len(members) == 0 {
		pass.Skip("the control plane runs outside the cluster")
		return nil
	}
	rolls := slices.ContainsFunc(members, func(m member) bool { return pass.Rolls(m.node) })
	if rolls {
		pass.Need(cluster.Pods, namespaceOf(pass.Snapshot))
	}
	count := countMembers(pass, members, rolls)
	quorum := count.total/2 + 1
	finding := count.finding(pass.Snapshot, quorum)
	switch {
	case count.healthy+count.transient < quorum:
		finding.Message = "etcd has no quorum: " + finding.Message
		pass.Report(quorumLost, finding)
	case count.healthy == count.total && count.total <= 2 && smallByDesign(pass.Snapshot, count.total):
		if rolls {
			finding.Message = fmt.Sprintf("etcd has %s, so the API may be down while a master reboots", checks.Count(count.total, "member"))
			finding.Fix = ""
			pass.Report(noRedundancy, finding)
		}
	case count.healthy <= quorum:
		finding.Message = "etcd would lose its quorum with one more master down: " + finding.Message
		if !rolls || count.healthy+count.transient > quorum {
			finding.Severity = checks.Warn
		}
		pass.Report(quorumAtRisk, finding)
	case count.healthy < count.total:
		pass.Report(memberDown, finding)
	}
	if rolls {
		checkWidth(pass, count.total-quorum)
		checkDisks(pass)
	}
	return nil
}

// smallByDesign tells a one- or two-node control plane from a larger one that has lost a master's Node.
func smallByDesign(s *cluster.Snapshot, members int) bool {
	infrastructure := cluster.Infrastructures.Get(s, "", "cluster")
	if infrastructure != nil && infrastructure.Status.ControlPlaneTopology == "DualReplica" {
		return true
	}
	return members == 1
}

func checkWidth(pass *checks.Pass, spare int) {
	pool := pass.Snapshot.Pool("master")
	if pool == nil || pool.Config == nil {
		return
	}
	if width, _ := pool.MaxUnavailable(); width > max(1, spare) {
		ref := cluster.MachineConfigPools.Ref(pool.Config)
		pass.Report(tooManyAtOnce, checks.Finding{
			Object:  ref,
			Message: fmt.Sprintf("pool master updates %d nodes at once, and etcd can spare %d", width, spare),
			Fix:     checks.CommandOn("patch", ref, "--type=merge", "-p", `{"spec":{"maxUnavailable":1}}`),
		})
	}
}
