// Package csr finds nodes that are waiting for a certificate.
package csr

import (
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/nodestate"
)

// Check is the csr check.
var Check = checks.Check{
	ID:       "csr",
	Category: "nodes",
	Question: "Is a node waiting for a certificate?",
	Doc: `A kubelet needs a client certificate to reach the API server, and a serving certificate for logs, exec and metrics.
Pending requests are grouped by node, and the finding says why the approver is not acting, by machine-approver's own rules.
A node that has yet to join counts towards the pool of its Machine's role, else towards the worker pool.

These are fine: requests within the grace, requests that a later approved one has superseded, client requests from before
the node last became Ready, serving requests of a node that is gone, and requests to any other signer, such as Multus's and OVN's.

Issued requests are deleted after an hour and pending ones after a day, so a superseded request can remain after the one that replaced it is gone.
The finding says when the kubelet has stopped asking.`,
	Reasons:  []checks.Reason{clientPending, servingPending, notIssued, noRequest, foreignRequest},
	Requires: []cluster.Kind{cluster.Nodes, cluster.CSRs},
	Uses:     []cluster.Kind{cluster.Machines, cluster.Pods},
	Run:      run,
}

var (
	clientPending = checks.Reason{
		Name: "ClientPending", Severity: checks.Block,
		Doc: "A kubelet's request for a client certificate has been pending past the grace. Without it the node cannot join, or come back.",
		Fix: "Make sure that the request comes from that host, then approve the newest.",
	}
	servingPending = checks.Reason{
		Name: "ServingPending", Severity: checks.Block,
		Doc: "A kubelet's request for a serving certificate has been pending past the grace. Without it logs, exec and metrics fail on the node.",
		Fix: "Make sure that every name and address in the request is that node's, then approve the newest.",
	}
	notIssued = checks.Reason{
		Name: "NotIssued", Severity: checks.Warn,
		Doc: "A kubelet's last request was denied, failed, or was approved and never signed. It is information while the node is Ready.",
		Fix: "Read the request's conditions. kube-controller-manager signs approved requests.",
	}
	noRequest = checks.Reason{
		Name: "NoRequest", Severity: checks.Block,
		Doc: "A Machine or a node is waiting to join and has asked for no certificate. It warns for a node that once reported and is now silent.",
		Fix: "Read the host's console and its kubelet's journal: it has not got its Ignition config, cannot reach the API server, or has no valid bootstrap credentials.",
	}
	foreignRequest = checks.Reason{
		Name: "ForeignRequest", Severity: checks.Warn,
		Doc: "Somebody who is neither that node nor a bootstrapper has asked for a kubelet's certificate.",
		Fix: "Do not approve it. Find out who made it, and deny it.",
	}
)

// stillAsking is the age up to which a request counts as current. A waiting kubelet makes a new one every 15 minutes.
const stillAsking = time.Hour

func run(pass *checks.Pass) error {
	pass.Need(cluster.Machines, machineNamespace)
	machines := indexMachines(pass.Snapshot)
	queues, foreign := gather(pass.Snapshot)
	approver := newApprover(pass.Snapshot, machines, queues)
	asked := map[string]bool{}
	for _, queue := range queues {
		asked[queue.node] = true
		checkQueue(pass, queue, approver)
	}
	for _, request := range foreign {
		ref := cluster.CSRs.Ref(request.CertificateSigningRequest)
		pass.Report(foreignRequest, checks.Finding{
			Object:  ref,
			Message: fmt.Sprintf("%s asks for a kubelet's certificate as %q, but was made by %s", request.Name, request.commonName(), request.Spec.Username),
			Fix:     checks.Advise(foreignRequest.Fix, checks.Command("oc", "adm", "certificate", "deny", request.Name)),
		})
	}
	// A request may seem to be missing only because it was not collected.
	if pass.Snapshot.Coverage(cluster.CSRs).Whole() {
		reportSilentMachines(pass, asked)
		reportSilentNodes(pass, asked)
	}
	return nil
}

func checkQueue(pass *checks.Pass, queue *queue, approver *approver) {
	node := cluster.Nodes.Get(pass.Snapshot, "", queue.node)
	if node == nil && queue.serving {
		return
	}
	pending := queue.pending(node)
	if len(pending) == 0 {
		checkLastAnswer(pass, queue, node)
		return
	}
	newest := pending[len(pending)-1]
	waited, quiet := pass.Snapshot.Age(pending[0].CreationTimestamp.Time), pass.Snapshot.Age(newest.CreationTimestamp.Time)
	if waited <= pass.Settings.CSRGrace {
		return
	}
	reason := clientPending
	if queue.serving {
		reason = servingPending
	}
	newestRef := cluster.CSRs.Ref(newest.CertificateSigningRequest)
	finding := checks.Finding{
		Node: queue.node, Object: cluster.NodeRef(queue.node), Severity: pass.Touched(queue.node, checks.Block),
		Message: fmt.Sprintf("%s has waited %s for a %s certificate, with %s pending: %s",
			queue.node, checks.Duration(waited), queue.purpose(), checks.Count(len(pending), "request"), approver.whyNot(newest, node)),
		Fix:      checks.Advise(reason.Fix, checks.Command("oc", "adm", "certificate", "approve", newest.Name)),
		Remedies: []checks.Remedy{{Action: checks.ApproveCSR, Object: newestRef}},
		Causes:   append(nodestate.CannotRejoin(queue.node), causes(queue, node)...),
	}
	for _, request := range pending {
		finding.Related = append(finding.Related, cluster.CSRs.Ref(request.CertificateSigningRequest))
	}
	if newest.problem() != "" {
		finding.Fix = checks.Advise("A kubelet makes no such request. Do not approve it before you know who did.", checks.CommandOn("describe", newestRef))
	}
	if quiet > stillAsking {
		finding.Message += fmt.Sprintf(". It has not asked for %s: if it has its certificate by now, delete these requests", checks.Duration(quiet))
	}
	if node == nil {
		machine := approver.machines[queue.node]
		finding.Severity = nodestate.InPool(pass, poolToJoin(pass.Snapshot, machine), checks.Block)
		if machine == nil && quiet > stillAsking {
			finding.Severity = checks.Warn
		}
	}
	if queue.node == "" {
		finding.Object, finding.Message = newestRef, "an unnamed host"+finding.Message
	}
	pass.Report(reason, finding)
}

// causes leaves out an unreachable node that lacks its client certificate: there the certificate is the root cause.
func causes(queue *queue, node *corev1.Node) []checks.Cause {
	if node == nil || cluster.NodeReady(node) || nodestate.Unreachable(node) && !queue.serving {
		return nil
	}
	return []checks.Cause{nodestate.NodeDown(node.Name), {Check: "cni", Node: node.Name}}
}

func checkLastAnswer(pass *checks.Pass, queue *queue, node *corev1.Node) {
	last := queue.requests[len(queue.requests)-1]
	outcome := last.refusal()
	if outcome == "" || pass.Snapshot.Age(last.CreationTimestamp.Time) <= pass.Settings.CSRGrace {
		return
	}
	ref := cluster.CSRs.Ref(last.CertificateSigningRequest)
	finding := checks.Finding{
		Node: queue.node, Object: ref, Identity: queue.node + "/" + queue.purpose(),
		Message: fmt.Sprintf("%s, the last request of %s for a %s certificate, %s", last.Name, queue.node, queue.purpose(), outcome),
		Fix:     checks.Advise(notIssued.Fix, checks.CommandOn("describe", ref)),
	}
	if node != nil && cluster.NodeReady(node) {
		finding.Severity = checks.Info
	}
	pass.Report(notIssued, finding)
}
