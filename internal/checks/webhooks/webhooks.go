// Package webhooks finds admission webhooks and aggregated APIs that can stop a drain or keep pods from coming back.
package webhooks

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/rehearsal"
	"example.com/flightgate/internal/checks/internal/update"
)

var (
	noBackend = checks.Reason{
		Name: "NoBackend", Severity: checks.Block,
		Doc: "A fail-closed webhook has no ready backend, so every request that it matches is refused. It blocks when it matches pods or nodes of this rollout or the workloads that an upgrade writes, warns for other objects of the new release, and is `info` when it is about other resources.",
		Fix: "Bring its backend up. If it is left over from something uninstalled, delete the webhook configuration.",
	}
	guardsOwnPods = checks.Reason{
		Name: "GuardsOwnPods", Severity: checks.Block,
		Doc: "A fail-closed webhook must admit the pods that serve it, so once they are all gone none can be created. It blocks when one drain takes them all, and otherwise warns.",
		Fix: "Exclude its own namespace with a namespaceSelector.",
	}
	losesBackends = checks.Reason{
		Name: "LosesAllBackends", Severity: checks.Warn,
		Doc: "Every backend of a fail-closed webhook can be down at once, and the pods that it matches wait until one is back. It blocks when nothing will recreate them.",
		Fix: "Run two replicas on different nodes, with a PodDisruptionBudget.",
	}
	rewritesPlatformPods = checks.Reason{
		Name: "RewritesPlatformPods", Severity: checks.Warn,
		Doc: "A third party's mutating webhook is called for pods of the platform that this rollout recreates. What it adds can break them, the network's pods included.",
		Fix: "Exclude the openshift- namespaces with a namespaceSelector.",
	}
	vetsRelease = checks.Reason{
		Name: "VetsRelease", Severity: checks.Warn,
		Doc: "A third party's webhook is called for objects that an upgrade writes, such as SecurityContextConstraints, roles, CRDs and the platform's workloads. One refusal holds the upgrade.",
		Fix: "Exclude the openshift- namespaces, and let their service accounts through its policy.",
	}
	apiUnavailable = checks.Reason{
		Name: "APIServiceUnavailable", Severity: checks.Block,
		Doc: "An aggregated API is unavailable, which breaks discovery and namespace deletion. It blocks for OpenShift's own API servers, and before an upgrade also for metrics and OLM's packages. Any other warns.",
		Fix: "Bring its backend up. If it is left over from something uninstalled, delete the APIService.",
	}
)

// Check asks whether a webhook can stop pods from leaving or coming back.
var Check = checks.Check{
	ID: "webhooks", Category: "platform",
	Question: "Can a fail-closed webhook stop pods from coming back?",
	Doc: `Looks at webhooks with failurePolicy Fail whose rules cover creating, binding, evicting or deleting pods, or cordoning a node.
Their namespaceSelector, objectSelector and matchConditions are applied to the pods that this rollout moves. A match condition that
needs more than the request and the pod's metadata cannot be decided, and then the finding only warns.

Backends are down together when they share a node, or when their nodes fall within one maxUnavailable in the order in which MCO takes
them, and no PodDisruptionBudget keeps one up. A webhook that is called by URL, or through an ExternalName, is taken to be up.

A webhook that answers can do harm too, whatever its failurePolicy. The check warns of a third party's that rewrites the platform's
pods, or that vets what an upgrade writes. A third party's is one whose Service is outside the openshift- namespaces, or in
openshift-operators or Gatekeeper's. What its policy would answer is not known.`,
	Reasons:  []checks.Reason{noBackend, guardsOwnPods, losesBackends, rewritesPlatformPods, vetsRelease, apiUnavailable},
	Requires: []cluster.Kind{cluster.Nodes},
	Uses: append([]cluster.Kind{
		apiServices, cluster.Namespaces, cluster.Pods, cluster.Services, cluster.EndpointSlices, cluster.MachineConfigPools, cluster.Releases,
	}, rehearsal.Kinds...),
	Run: run,
}

// hookCheck is one pass over the webhooks.
type hookCheck struct {
	*checks.Pass
	patience update.Patience
	// fates says what the rollout does to each node that it has yet to reach.
	fates map[string]fate
	// fragilities gathers the findings whose fix has yet to be rehearsed.
	fragilities *[]fragility
	// subjects and releaseNamespaces are the same for every webhook, and are worked out when one first asks.
	subjects          map[operation][]subjectGroup
	releaseNamespaces func() []string
}

func run(pass *checks.Pass) error {
	// One of these that is missing leaves the others worth judging.
	for _, kind := range []cluster.Kind{cluster.ValidatingWebhooks, cluster.MutatingWebhooks, apiServices} {
		pass.Need(kind)
	}
	hc := hookCheck{
		Pass: pass, patience: update.PatienceOf(pass), fates: fates(pass), fragilities: new([]fragility), subjects: map[operation][]subjectGroup{},
		releaseNamespaces: sync.OnceValue(func() []string { return releaseNamespacesOf(pass.Snapshot) }),
	}
	for _, hook := range webhooksOf(pass.Snapshot) {
		if pass.Context.Err() != nil {
			break
		}
		if hook.failsClosed {
			hc.webhook(hook)
		}
		hc.interference(hook)
	}
	hc.aggregatedAPIs()
	return cmp.Or(hc.reportFragile(*hc.fragilities), pass.Context.Err())
}

func (hc hookCheck) webhook(hook *webhook) {
	service, judged := hc.serviceOf(hook)
	if !judged {
		return
	}
	if !hook.concernsRollout() {
		hc.bystander(hook, service)
		return
	}
	// Ask for every kind, so that the report lists everything to collect.
	known := hc.Need(cluster.Services, service.Namespace)
	if known = hc.Need(cluster.Pods, service.Namespace) && known; !known {
		return
	}
	hc.Need(cluster.EndpointSlices, service.Namespace)
	if backends := hc.backendsOf(service); backends.absent != "" {
		hc.dead(hook, backends)
	} else if len(backends.ready) > 0 && len(hc.fates) > 0 {
		hc.fragile(hook, backends)
	}
}

// bystander reports a dead webhook that no drain calls, when the evidence happens to be there.
func (hc hookCheck) bystander(hook *webhook, service serviceRef) {
	if written := hc.releaseVetted(hook); written.changes || hook.covers(updateDeployment) && written.match != never {
		// This one would hold an upgrade, so it must be seen to be up.
		hc.Need(cluster.Services, service.Namespace)
		hc.Need(cluster.Pods, service.Namespace)
		hc.Need(cluster.EndpointSlices, service.Namespace)
	}
	if !hc.sees(service.Namespace) {
		return
	}
	if backends := hc.backendsOf(service); backends.absent != "" && !hc.returning(backends) {
		finding := checks.Finding{
			Severity: checks.Info, Fix: reviveOrRemove(hook, backends),
			Message: fmt.Sprintf("%s, but %s; no drain calls it", hook, backends.absent),
		}
		hc.weighRelease(hook, backends, &finding)
		hc.report(noBackend, hook, backends, finding)
	}
}

// sees reports whether the backends in a namespace were collected.
func (hc hookCheck) sees(namespace string) bool {
	return hc.Snapshot.Coverage(cluster.Services).Covers(namespace) && hc.Snapshot.Coverage(cluster.Pods).Covers(namespace)
}

// weighRelease raises the severity of a dead webhook's finding when an upgrade would call it. Every release changes its
// workloads' images. Other objects it may leave as they are.
func (hc hookCheck) weighRelease(hook *webhook, backends backends, finding *checks.Finding) {
	if update.Ahead(hc.Pass) && cluster.Releases.Get(hc.Snapshot, "", hc.Scope.To) == nil {
		hc.Caveat(update.ManifestsUnchecked)
	}
	written := hc.releaseVetted(hook)
	if written.match == possible {
		hc.Need(cluster.Namespaces)
	}
	if written.match != certain {
		return
	}
	severity := checks.Warn
	if written.changes || hook.covers(updateDeployment) && slices.Contains(written.resources, updateDeployment.resource) {
		severity = checks.Block
	}
	if severity.Rank() > finding.Severity.Rank() {
		finding.Severity = severity
		finding.Message = fmt.Sprintf("%s, but %s, so the new release cannot write its %s", hook, backends.absent, checks.List(written.resources))
	}
}

func (hc hookCheck) dead(hook *webhook, backends backends) {
	finding := checks.Finding{Severity: checks.Warn, Fix: reviveOrRemove(hook, backends)}
	victims := hc.victimsOf(hook)
	finding.Message = fmt.Sprintf("%s, but %s, so %s", hook, backends.absent, victims)
	switch {
	case hc.returning(backends):
		if hc.Scope.Underway {
			return
		}
		finding.Message += "; a backend is on its way back"
	case victims.match == certain:
		finding.Severity = checks.Block
	default:
		hc.weighRelease(hook, backends, &finding)
	}
	for _, pod := range backends.unready {
		finding.Causes = append(finding.Causes, checks.Cause{Check: "pods", Object: cluster.Pods.Ref(pod)})
		if pod.Spec.NodeName != "" {
			finding.Causes = append(finding.Causes, checks.Cause{Check: "nodes", Reason: "NotReady", Node: pod.Spec.NodeName})
		}
	}
	hc.report(noBackend, hook, backends, finding)
}

func (hc hookCheck) fragile(hook *webhook, backends backends) {
	loss := hc.lossOf(backends)
	own := hc.guardsOwn(hook, backends)
	finding := checks.Finding{Severity: checks.Warn, Node: loss.node}
	if own != never {
		finding.Message = fmt.Sprintf("%s and must admit its own pods behind %s; if all of them are down at once, none can be created again", hook, backends.service)
		if loss.match != never {
			finding.Message += ", and " + loss.how
		}
		if min(own, loss.match) == certain {
			finding.Severity = checks.Block
		}
		finding.Fix = exemptOwnNamespace(hook, backends.service.Namespace)
		hc.report(guardsOwnPods, hook, backends, finding)
		return
	}
	if loss.match == never {
		return
	}
	victims := hc.victimsOf(hook)
	if victims.match == never {
		return
	}
	finding.Message = fmt.Sprintf("%s, and %s; until one is back %s", hook, loss.how, victims)
	if hc.goneForGood(backends) {
		finding.Message = fmt.Sprintf("%s, and its backends behind %s are bare pods that the drains delete for good; then %s", hook, backends.service, victims)
		if victims.match == certain {
			finding.Severity = checks.Block
		}
	}
	*hc.fragilities = append(*hc.fragilities, fragility{hook, backends, finding})
}

func (hc hookCheck) report(reason checks.Reason, hook *webhook, backends backends, finding checks.Finding) {
	finding.Object, finding.Identity = hook.configuration, hook.configuration.String()+" "+hook.name
	finding.Related = []cluster.Ref{backends.service.Ref}
	hc.Report(reason, finding)
}
