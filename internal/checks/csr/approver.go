package csr

import (
	"fmt"
	"slices"
	"strings"
	"time"

	machinev1beta1 "github.com/openshift/api/machine/v1beta1"
	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
)

// The limits of machine-approver.
const (
	approverNamespace = "openshift-cluster-machine-approver"
	// It counts the pending requests of the last hour, and halts when they pass the number of nodes by this many.
	surplusRequests = 100
	// A first request must come within this window around its Machine's creation.
	earliestRequest = -10 * time.Second
	latestRequest   = 2 * time.Hour
)

// approver explains why a request has not been approved.
type approver struct {
	snapshot *cluster.Snapshot
	machines machineIndex
	// stopped says why machine-approver approves nothing at all, or is "".
	stopped string
}

func newApprover(s *cluster.Snapshot, machines machineIndex, queues []*queue) *approver {
	a := &approver{snapshot: s, machines: machines}
	recent := 0
	for _, queue := range queues {
		for _, r := range queue.requests {
			if r.isPending() && s.Age(r.CreationTimestamp.Time) < time.Hour {
				recent++
			}
		}
	}
	limit := max(len(cluster.Machines.All(s)), len(cluster.Nodes.All(s))) + surplusRequests
	pods := cluster.Pods.In(s, approverNamespace)
	if len(pods) > 0 && !slices.ContainsFunc(pods, cluster.PodReady) {
		a.stopped = "machine-approver has no ready pod in " + approverNamespace
	} else if recent > limit {
		a.stopped = fmt.Sprintf("machine-approver has halted, because %d requests are pending and its limit is %d", recent, limit)
	}
	return a
}

func (a *approver) whyNot(r request, node *corev1.Node) string {
	machine := a.machines[r.node()]
	switch {
	case r.problem() != "":
		return "no approver accepts " + r.Name + ", because " + r.problem()
	case !r.serving && r.renewal():
		return "kube-controller-manager approves renewals, and has not"
	case a.snapshot.Lacks(cluster.ClusterVersions) && r.serving:
		return "Kubernetes approves no serving request by itself"
	case a.snapshot.Lacks(cluster.ClusterVersions):
		return "kube-controller-manager approves these only for a bootstrapper that RBAC allows, and has not"
	case !r.serving && node != nil:
		return "machine-approver never approves a bootstrap request for a node that already exists"
	case a.stopped != "":
		return a.stopped
	case machine == nil && !a.snapshot.Coverage(cluster.Machines).Covers(machineNamespace):
		return "machine-approver checks it against the Machines, which were not collected"
	case machine == nil && r.serving:
		return "the node has no Machine, so machine-approver can only renew a valid certificate with the same names"
	case machine == nil:
		return "no Machine has that name as its InternalDNS address, so it must be approved by hand"
	}
	if why := mismatch(r, machine); why != "" {
		return why
	}
	return "it fits Machine " + machine.Name + ", so read the log of machine-approver in " + approverNamespace
}

func mismatch(r request, machine *machinev1beta1.Machine) string {
	if r.serving {
		foreign := slices.DeleteFunc(r.names(), func(name string) bool {
			return slices.ContainsFunc(machine.Status.Addresses, func(own corev1.NodeAddress) bool {
				return strings.EqualFold(strings.TrimSuffix(own.Address, "."), name)
			})
		})
		if len(foreign) > 0 {
			return fmt.Sprintf("it names %s, which Machine %s does not have", checks.List(foreign), machine.Name)
		}
		return ""
	}
	switch delay := r.CreationTimestamp.Sub(machine.CreationTimestamp.Time); {
	case machine.Status.NodeRef != nil:
		return fmt.Sprintf("Machine %s is already linked to a node, and machine-approver approves only its first", machine.Name)
	case delay < earliestRequest || delay > latestRequest:
		return fmt.Sprintf("machine-approver accepts it only in the 2 hours after Machine %s was made", machine.Name)
	}
	return ""
}
