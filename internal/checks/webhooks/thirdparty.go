package webhooks

import (
	"fmt"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/update"
)

const versionOperator = "system:serviceaccount:openshift-cluster-version:default"

var updateDeployment = operation{verb: admissionv1.Update, group: "apps", resource: "deployments", kind: "Deployment"}

// releaseWrites lists the kinds that a release's manifests create and update.
var releaseWrites = []operation{
	updateDeployment,
	{group: "apps", resource: "daemonsets", kind: "DaemonSet"},
	{group: "security.openshift.io", resource: "securitycontextconstraints", kind: "SecurityContextConstraints", clusterWide: true},
	{group: "apiextensions.k8s.io", resource: "customresourcedefinitions", kind: "CustomResourceDefinition", clusterWide: true},
	{group: "rbac.authorization.k8s.io", resource: "clusterroles", kind: "ClusterRole", clusterWide: true},
	{group: "rbac.authorization.k8s.io", resource: "clusterrolebindings", kind: "ClusterRoleBinding", clusterWide: true},
	{group: "rbac.authorization.k8s.io", resource: "roles", kind: "Role"},
	{group: "rbac.authorization.k8s.io", resource: "rolebindings", kind: "RoleBinding"},
	{group: "machineconfiguration.openshift.io", resource: "machineconfigs", kind: "MachineConfig", clusterWide: true},
	{group: "apiregistration.k8s.io", resource: "apiservices", kind: "APIService", clusterWide: true},
	{group: "networking.k8s.io", resource: "networkpolicies", kind: "NetworkPolicy"},
	{resource: "namespaces", kind: "Namespace", clusterWide: true},
	{resource: "configmaps", kind: "ConfigMap"},
	{resource: "secrets", kind: "Secret"},
	{resource: "services", kind: "Service"},
	{resource: "serviceaccounts", kind: "ServiceAccount"},
}

// releaseNamespace leaves out the namespaces with OpenShift's prefix that hold what users install.
func releaseNamespace(name string) bool {
	return strings.HasPrefix(name, "openshift-") && !strings.HasPrefix(name, "openshift-operators") && !strings.HasPrefix(name, "openshift-gatekeeper")
}

// thirdParty reports whether a webhook is served by something other than OpenShift and its add-ons.
func (hc hookCheck) thirdParty(hook *webhook) bool {
	if service, judged := hc.serviceOf(hook); judged {
		return !releaseNamespace(service.Namespace)
	}
	return !strings.HasSuffix(hook.name, ".openshift.io")
}

// reach is what of the platform a webhook is called for.
type reach struct {
	match                 likelihood
	resources, namespaces []string
	// clusterWide is set when no namespaceSelector would keep it out.
	clusterWide bool
	// changes is set when one of the objects is known to be written: a workload of the release, or a new CRD.
	changes bool
}

func (r *reach) add(match likelihood, op operation, namespace string) {
	if match > r.match {
		*r = reach{match: match}
	}
	if match == never || match < r.match {
		return
	}
	if !slices.Contains(r.resources, op.resource) {
		r.resources = append(r.resources, op.resource)
	}
	if namespace == "" {
		r.clusterWide = true
	} else if !slices.Contains(r.namespaces, namespace) {
		r.namespaces = append(r.namespaces, namespace)
	}
}

// interference warns of a third party's webhook that answers, and can change or refuse what the platform writes.
// Failing open makes no difference to that.
func (hc hookCheck) interference(hook *webhook) {
	if hc.Scope.Phase != checks.Pre || !hc.thirdParty(hook) || hc.knownDead(hook) {
		return
	}
	who := fmt.Sprintf("webhook %s of %s", hook.name, hook.configuration.Name)
	reason, found := rewritesPlatformPods, hc.podsRewritten(hook)
	message := fmt.Sprintf("%s can rewrite the pods in %s, which this rollout recreates", who, checks.List(found.namespaces))
	if written := hc.releaseVetted(hook); written.match > found.match {
		reason, found = vetsRelease, written
		message = fmt.Sprintf("%s can refuse or change the %s that the new release writes", who, checks.List(found.resources))
	}
	if found.match == never {
		return
	}
	finding := checks.Finding{Object: hook.configuration, Identity: hook.configuration.String() + " " + hook.name, Message: message}
	if found.match == possible {
		finding.Severity = checks.Info
		finding.Message += ", unless its selectors or matchConditions leave them out, which could not be decided"
	}
	if found.clusterWide {
		finding.Fix = checks.Advise("Make sure that its policy lets the service accounts of the openshift- namespaces through:", checks.CommandOn("get", hook.configuration, "-o", "yaml"))
	} else {
		finding.Fix = checks.Advise("Unless it is meant for the platform, exempt these namespaces, here or in whatever manages it:", exempting(hook, found.namespaces...))
	}
	hc.Report(reason, finding)
}

func (hc hookCheck) knownDead(hook *webhook) bool {
	service, judged := hc.serviceOf(hook)
	return judged && hc.sees(service.Namespace) && hc.backendsOf(service).absent != ""
}

func (hc hookCheck) podsRewritten(hook *webhook) (found reach) {
	if !hook.mutating || !hook.covers(createPod) {
		return found
	}
	if !hc.Snapshot.Coverage(cluster.Pods).Whole() {
		hc.Note("which of the platform's pods a webhook rewrites was judged only on the pods that were collected")
	}
	for _, group := range hc.subjectGroups(createPod) {
		if releaseNamespace(group.place) {
			found.add(hc.quietly().interceptsAny(hook, createPod, group), createPod, group.place)
		}
	}
	return found
}

// releaseVetted judges the release's own objects. It also takes ones with no name and no labels.
func (hc hookCheck) releaseVetted(hook *webhook) (found reach) {
	if !update.Ahead(hc.Pass) {
		return found
	}
	quiet := hc.quietly()
	if release := cluster.Releases.Get(hc.Snapshot, "", hc.Scope.To); release != nil {
		found = quiet.manifestsVetted(hook, release)
	}
	// The release's operators write more, which is in no manifest.
	for _, op := range releaseWrites {
		op.user = versionOperator
		for _, op.verb = range []admissionv1.OperationType{admissionv1.Update, admissionv1.Create} {
			if !hook.covers(op) {
				continue
			}
			if op.clusterWide && op.resource != "namespaces" {
				found.add(quiet.intercepts(hook, op, &metav1.ObjectMeta{}), op, "")
				continue
			}
			// A namespaceSelector applies to a Namespace too.
			for _, namespace := range hc.releaseNamespaces() {
				found.add(quiet.intercepts(hook, op, &metav1.ObjectMeta{Namespace: namespace}), op, namespace)
			}
		}
	}
	return found
}

func (hc hookCheck) manifestsVetted(hook *webhook, release *cluster.Release) (found reach) {
	for _, written := range release.Objects {
		ref := written.Object
		op := operation{verb: admissionv1.Update, group: written.Group, resource: written.Resource, kind: ref.Kind, clusterWide: ref.Namespace == "", user: versionOperator}
		isCRD := ref.Kind == cluster.CRDs.Info().Kind
		isNew := isCRD && hc.Snapshot.Coverage(cluster.CRDs).Whole() && cluster.CRDs.Get(hc.Snapshot, "", ref.Name) == nil
		if isNew {
			op.verb = admissionv1.Create
		}
		if !hook.covers(op) || op.resource == "namespaces" {
			continue
		}
		match := hc.intercepts(hook, op, &metav1.ObjectMeta{Namespace: ref.Namespace, Name: ref.Name, Labels: written.Labels})
		found.add(match, op, ref.Namespace)
		found.changes = found.changes || match == certain && (isNew || written.Pod != nil)
	}
	return found
}

func releaseNamespacesOf(snapshot *cluster.Snapshot) []string {
	var names []string
	for _, namespace := range cluster.Namespaces.All(snapshot) {
		if releaseNamespace(namespace.Name) {
			names = append(names, namespace.Name)
		}
	}
	if len(names) == 0 {
		// Every release has this one.
		return []string{"openshift-cluster-version"}
	}
	return names
}

// quietly is for what serves only a warning, so that a missing namespace does not make the check unknown.
func (hc hookCheck) quietly() hookCheck {
	hc.Pass = hc.Fork(hc.Snapshot)
	return hc
}
