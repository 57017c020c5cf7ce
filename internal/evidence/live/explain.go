package live

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"example.com/flightgate/cluster"
)

// explain describes a failure. Kinds that failed for one reason get the same text, so that a report can show it once.
func explain(info cluster.KindInfo, err error) cluster.Coverage {
	coverage := cluster.Coverage{State: cluster.Missing, Cause: err.Error()}
	status, answered := errors.AsType[*apierrors.StatusError](err)
	request, unanswered := errors.AsType[*url.Error](err)
	switch {
	case apierrors.IsForbidden(err):
		coverage.Remedy = grant(info)
	case apierrors.IsUnauthorized(err):
		coverage.Cause = "the API server refuses the credentials (401 Unauthorized), which may have expired"
		coverage.Remedy = "oc login  # or renew the token, then run again"
	case answered:
		code := int(status.Status().Code)
		coverage.Cause = fmt.Sprintf("the API server answers %d %s: %.300s", code, http.StatusText(code), status.Status().Message)
		if code == http.StatusServiceUnavailable && info.Group != "" {
			coverage.Remedy = fmt.Sprintf("oc get apiservice %s.%s  # it must be Available", info.Version, info.Group)
		}
	case unanswered:
		coverage.Cause = "cannot reach the API server: " + request.Err.Error()
		coverage.Remedy = "oc whoami --show-server  # check the address, the network and the certificate"
	}
	return coverage
}

// grant states the RBAC rule that is missing, and the commands that add it.
func grant(info cluster.KindInfo) string {
	resource := info.GroupVersionResource().GroupResource().String()
	role, verb, where := "clusterrole", "list", ""
	if info.OnlyNamespace != "" {
		role, where = "role", " -n "+info.OnlyNamespace
	}
	rule, onlyName := "", ""
	if byName(info) {
		verb, rule, onlyName = "get", fmt.Sprintf(", resourceNames: [%q]", info.OnlyName), " --resource-name="+info.OnlyName
	}
	name := "flightgate-" + cmp.Or(info.OnlyName, resource)
	return strings.Join([]string{
		fmt.Sprintf("# Add the RBAC rule {apiGroups: [%q], resources: [%q]%s, verbs: [%q]}. As an administrator, with the account's name:", info.Group, info.Resource, rule, verb),
		fmt.Sprintf("oc create %s %s --verb=%s --resource=%s%s%s", role, name, verb, resource, onlyName, where),
		fmt.Sprintf("oc create %sbinding %s --%s=%s --user=ACCOUNT%s", role, name, role, name, where),
	}, "\n")
}
