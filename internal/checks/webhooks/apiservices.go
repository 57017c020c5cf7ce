package webhooks

import (
	"fmt"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"example.com/flightgate/checks"
	"example.com/flightgate/cluster"
	"example.com/flightgate/internal/checks/internal/update"
)

type apiService struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`

	Spec struct {
		// Service is nil for an API that kube-apiserver serves itself.
		Service *struct {
			Namespace string `json:"namespace"`
			Name      string `json:"name"`
			Port      *int32 `json:"port,omitempty"`
		} `json:"service,omitempty"`
	} `json:"spec"`
	Status struct {
		Conditions []metav1.Condition `json:"conditions,omitempty"`
	} `json:"status"`
}

var apiServices = cluster.Typed[apiService](cluster.KindInfo{
	ID: "apiservices/availability", Group: "apiregistration.k8s.io", Version: "v1", Kind: "APIService", Resource: "apiservices",
})

// platformAPIs maps the namespace of each API server in the release to its operator, and to whether pods and logins depend on it.
var platformAPIs = map[string]struct {
	operator  string
	essential bool
}{
	"openshift-apiserver":                  {"openshift-apiserver", true},
	"openshift-oauth-apiserver":            {"authentication", true},
	"openshift-monitoring":                 {"monitoring", false},
	"openshift-operator-lifecycle-manager": {"operator-lifecycle-manager-packageserver", false},
}

func (hc hookCheck) aggregatedAPIs() {
	for _, api := range apiServices.All(hc.Snapshot) {
		available := meta.FindStatusCondition(api.Status.Conditions, "Available")
		if api.Spec.Service == nil || available == nil || available.Status == metav1.ConditionTrue {
			continue
		}
		since, service, ref := available.LastTransitionTime.Time, api.Spec.Service, apiServices.Ref(api)
		young := hc.patience.Covers(since)
		if young && hc.Scope.Underway {
			continue
		}
		finding := checks.Finding{
			Object: ref, Severity: checks.Warn, Related: []cluster.Ref{{Kind: "Service", Namespace: service.Namespace, Name: service.Name}},
			Message: fmt.Sprintf("aggregated API %s, served by %s/%s, has been unavailable%s%s",
				api.Name, service.Namespace, service.Name, update.For(hc.Snapshot, since), update.Because(available.Reason, available.Message)),
			Fix: checks.Advise("Find out why it has no backend:", checks.Command("oc", "get", "services,endpointslices,pods", "-n", service.Namespace)),
		}
		platform, inRelease := platformAPIs[service.Namespace]
		if inRelease {
			finding.Causes = []checks.Cause{{Check: "operators", Object: cluster.Ref{Kind: "ClusterOperator", Name: platform.operator}}}
		} else {
			finding.Fix += "\n" + checks.Advise("If it is left over from something uninstalled: "+checks.CommandOn("delete", ref))
		}
		if platform.essential || inRelease && update.Target(hc.Pass) != "" {
			if young {
				// In a cluster that is still installing it would block.
				hc.Need(cluster.ClusterVersions)
			} else {
				finding.Severity = checks.Block
			}
		}
		hc.Report(apiUnavailable, finding)
	}
}
