package remediate

import (
	"strings"

	"example.com/flightgate/cluster"
)

// operatorOf names the controller that an object's spec belongs to, or returns "".
func operatorOf(object cluster.Object) string {
	labels := object.GetLabels()
	manager := labels["app.kubernetes.io/managed-by"]
	switch {
	case len(object.GetOwnerReferences()) > 0:
		owner := object.GetOwnerReferences()[0]
		return owner.Kind + " " + owner.Name
	case labels["olm.owner"] != "":
		return "the operator " + labels["olm.owner"]
	case strings.Contains(strings.ToLower(manager), "operator"):
		return manager
	case cluster.PlatformNamespace(object.GetNamespace()):
		return "an operator of the platform"
	}
	return ""
}

func refuseOperatorOwned(e evidence) error {
	if operator := operatorOf(e.object); operator != "" {
		return refuse("it belongs to %s; change it there", operator)
	}
	return nil
}

// managerOf names what may revert a change to an object, or returns "".
func managerOf(object cluster.Object) string {
	labels, annotations := object.GetLabels(), object.GetAnnotations()
	switch {
	case annotations["argocd.argoproj.io/tracking-id"] != "", labels["argocd.argoproj.io/instance"] != "":
		return "Argo CD"
	case labels["kustomize.toolkit.fluxcd.io/name"] != "", labels["helm.toolkit.fluxcd.io/name"] != "":
		return "Flux"
	case annotations["apps.open-cluster-management.io/hosting-subscription"] != "":
		return "Open Cluster Management"
	case operatorOf(object) != "":
		return operatorOf(object)
	// Before version 3 Argo CD tracks by this label alone. Charts set it too, but Helm marks what it installs itself.
	case labels["app.kubernetes.io/instance"] != "" && annotations["meta.helm.sh/release-name"] == "":
		return "Argo CD (going by its instance label)"
	}
	return ""
}
